"""Messages to vectors: the course's counts, and real text in three languages."""

import csv

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml
from mlcourse.lesson import loadList, loadText
from mlcourse.spam import cleanText


def test_the_courses_filter(course, shared):
    vocabulary = loadList(shared / "course" / "vocab.txt")
    model = ml.svmTrain(*(train := course("spamTrain")), 0.1)
    for (X, y), right in [(train, 3993), (course("spamTest", "Xtest ytest"), 989)]:
        assert np.sum(model.predict(X) == y.ravel()) == right
    top = np.argsort(-model.w)[:7]
    assert " ".join(np.take(vocabulary, top)) == "our click remov guarante visit basenumb dollar"
    assert_allclose(
        model.w[top], [0.5006, 0.4659, 0.4229, 0.3837, 0.3677, 0.3451, 0.3236], atol=1e-3
    )
    counts = {"email": [(53, 45), (194, 131)], "spam": [(98, 50), (22, 20)]}
    for label, (kind, pairs) in enumerate(counts.items()):
        for k, pair in enumerate(pairs, 1):
            indices = ml.processEmail(
                loadText(shared / "course" / f"{kind}Sample{k}.txt"), vocabulary
            )
            x = ml.emailFeatures(indices, len(vocabulary))
            assert (len(indices), x.sum()) == pair and model.predict(x) == [label]
    first = np.add(ml.processEmail(loadText(shared / "course" / "emailSample1.txt"), vocabulary), 1)
    assert (first.sum(), *first[:5], *first[-3:]) == (
        56228,
        86,
        916,
        794,
        1077,
        883,
        530,
        1699,
        531,
    )


def heldOutAccuracy(texts, y):
    texts, y, folds, right = np.array(texts, object), np.array(y), ml.kFolds(y, 5), []
    for held in (folds == k for k in range(5)):
        words = ml.makeVocabulary(texts[~held])
        X = np.array([ml.emailFeatures(ml.processEmail(x, words), len(words)) for x in texts], bool)
        right += [*(ml.svmTrain(X[~held], y[~held], 0.1).predict(X[held]) == y[held])]
    return np.mean(right)


def test_real_text_messages(shared):
    path, options = shared / "real" / "sms_spam.tsv", {"quoting": csv.QUOTE_NONE, "header": None}
    table = pd.read_csv(path, sep="\t", **options).drop_duplicates()
    assert heldOutAccuracy(table[1], table[0] == "spam") > 0.975


@pytest.mark.parametrize("lang", ["zh", "ja"])
def test_real_sentences_without_spaces(shared, lang):
    table = pd.read_csv(shared / "real" / "sib200_en_zh_ja.csv")
    table = table[table.category.isin(["science/technology", "travel"])]
    assert heldOutAccuracy(table[lang], table.category == "travel") > 0.85


@pytest.mark.parametrize(
    "text, tokens",
    [
        ("ＦＲＥＥ　ｾｰﾙ", "free セ ー ル セー ール"),
        ("请写信到a.b@example.com谢谢", "请 写 信 到 请写 写信 信到 emailaddr 谢 谢 谢谢"),
        ("詳細はhttp://example.com/xへ。人々", "詳 細 は 詳細 細は httpaddr へ 人 々 人々"),
        ("I <3 you\r\nall :> <a\nhref='x'>café</a>", "i number you all café"),
        ("", ""),
    ],
)
def test_tokens(text, tokens):
    assert ml.emailTokens(text) == tokens.split()


@pytest.mark.parametrize("piece", ["a", "<a", "a.", "y", "http://", "a@"])
def test_no_text_takes_quadratic_time(piece):
    assert ml.processEmail(piece * 300_000, ["free"]) == []  # hours, if it did


def test_a_message_with_no_known_word_is_all_zeros():
    assert_array_equal(ml.emailFeatures(ml.processEmail("zzz", np.array(["free"])), 1), [0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_reads_alike_as_it_is_saved(tmp_path, encoding):
    text = "1 Misérables, Les (1995)\r\n\r\n2\tVéronique à côté \r\n"
    (tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert loadList(tmp_path / "list.txt") == ["Misérables, Les (1995)", "Véronique à côté"]


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_list_reads_alike_from_a_spreadsheet(tmp_path, separator, quoting):
    titles = ["Heat", "Birds, The", 'The "Road"; Part 2', "8 1/2"]
    with open(tmp_path / "list.txt", "w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(enumerate(titles, 1))
    assert loadList(tmp_path / "list.txt") == titles


def test_a_line_that_is_quoted_whole(tmp_path):
    (tmp_path / "list.txt").write_text('1 Heat\n"2 Birds, The"\n3 "Weird"\n')
    assert loadList(tmp_path / "list.txt") == ["Heat", "Birds, The", '"Weird"']


@pytest.mark.parametrize(
    "text, words",
    [
        ("<P>if x&lt;y then buy, as y&gt;z</P>", "if x<y then buy, as y>z"),
        ("if x<y then buy\n\n> reply", "if x<y then buy > reply"),
        ("<SCRIPT>for(i=0;i<n;i++){f()}</script>Hello", "hello"),
        ("see http://a.example/?id=x&region=eu&amp;c=d now", "see httpaddr now"),
    ],
)
def test_markup_goes_and_words_stay(text, words):
    assert " ".join(cleanText(text).split()) == words


BAD = [
    ("Decode it", lambda: ml.processEmail(b"free", ["free"])),
    ("not float", lambda: ml.makeVocabulary(["free", np.nan])),
    ("list of texts", lambda: ml.makeVocabulary("one message")),
    ("not a dict", lambda: ml.processEmail("free", {"free": 1})),
    ("twice", lambda: ml.processEmail("free", ["free", "free"])),
    ("not list", lambda: ml.processEmail("free", [[1, "free"]])),
    ("limit", lambda: ml.emailTokens("a" * 10_000_001)),
    ("subtract 1", lambda: ml.emailFeatures([1, 5], 5)),
    ("not -1", lambda: ml.emailFeatures([-1], 5)),
    ("expected the number 1", lambda: loadList(ml.dataset("sample_email"))),
]


@pytest.mark.parametrize("message, call", BAD)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "text, tokens",
    [
        ("to <bob@x.com> or <http://x.com/a>", "to emailaddr or httpaddr"),
        ("see www.x.com/buy", "see httpaddr"),
        ("free&nbsp;cash &amp; &#x41;rt", "free cash art"),
        ("<style>p{color:red}</style><a href='mailto:a@b.c'>hi</a>", "hi"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया"),
    ],
)
def test_ordinary_mail_neither_loses_nor_gains_words(text, tokens):
    assert ml.emailTokens(text) == tokens.split()


def test_a_table_is_not_taken_for_its_column_names():
    with pytest.raises(ValueError, match="one column"):
        ml.makeVocabulary(pd.DataFrame({"text": ["free cash"] * 5}))
