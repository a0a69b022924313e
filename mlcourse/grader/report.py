"""The grader's verdict, as text or HTML in the edition's language."""

import html
import re
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mlcourse.core.languages import systemLanguage, words
from mlcourse.core.text import encodable, forConsole, printable

MARKS = {
    "passed": ("✓", "#009E73"),
    "failed": ("✗", "#D55E00"),
    "waiting": ("…", "#E69F00"),  # for another function, which it calls
    "blank": ("…", "#888888"),
    "unchecked": ("?", "#888888"),
}
chosen: list[str] = []


def useLanguage(lang: str) -> None:
    """Give the grader's feedback in this language ("zh", "ja" or "en"), not the system's.

    Parameters
    ----------
    lang : str
        The language's code.

    Examples
    --------
    >>> ml.useLanguage("en")
    >>> ml.check(ml.sigmoid).heading()
    '✓ sigmoid: passed'
    """
    words(lang)  # refuses an unknown one
    chosen[:] = [lang]


def language() -> str:
    """The language of the feedback."""
    return chosen[0] if chosen else systemLanguage()


class Verbatim(str):
    """A teacher's message, which is no key even if it is spelt like one."""

    __slots__ = ()


class Finding(NamedTuple):
    """One thing to tell the learner: a message's key, its values, and a verbatim block."""

    key: str
    values: dict[str, Any] | None = None
    block: list[tuple[str, str]] | None = None  # labelled values, such as the failing input


def box(colour: str, body: str) -> str:
    """HTML that suits light and dark themes, and that MathJax leaves alone."""
    style = f"border-left:4px solid {colour};padding:.3em 1em;line-height:1.6"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'


@dataclass(repr=False, kw_only=True)
class Report:
    """The verdict on one function. `str(report)` explains it."""

    name: str  # of the exercise
    status: str  # a key of MARKS
    problems: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    right: str = ""  # an output that is right although another is not
    called: str = ""  # the function's own name
    checked_as: str = ""  # the exercise, where the grader had to choose it
    usable: bool = False  # whether its results have the right form, even if they are wrong
    lang: str = field(default_factory=language)

    @property
    def passed(self) -> bool:
        """Whether the function is right."""
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def problemKeys(self) -> list[str]:
        """The key of each problem."""
        return list(dict.fromkeys(finding.key for finding in self.problems))

    def heading(self) -> str:
        """The verdict in one line."""
        verdict = words(self.lang, "grader")["verdicts"][self.status]
        name = self.called or self.name.rpartition(".")[2]
        return f"{MARKS[self.status][0]} {verdict.format(name=name)}"

    def paragraphs(self) -> list[tuple[str, str]]:
        """Each finding's sentence and its verbatim block."""
        say, paragraphs = words(self.lang, "grader"), []
        if self.passed and self.notes:
            paragraphs.append((say["verdicts"]["notes"], ""))
        for k, (key, values, block) in enumerate(self.problems + self.notes):
            values = dict(values or {})
            if "output" in values:
                values["output"] = say["labels"].get(values["output"], values["output"])
            text = key if isinstance(key, Verbatim) else say["messages"][key].format(**values)
            if k == 0 and self.right:
                text = text[0].lower() + text[1:] if text[1].islower() else text
                text = say["verdicts"]["but"].format(output=say["labels"][self.right], problem=text)
            lines = []
            for label, value in block or []:
                lead = f"{say['labels'][label[1:]]}:" if label[:1] == "@" else label
                lines.append(
                    f"{lead}\n  " + value.replace("\n", "\n  ")
                    if "\n" in value
                    else f"{lead} {value}".strip()
                )
            if (text, "") not in paragraphs or lines:  # one mistake may spoil two outputs
                paragraphs.append((text, "\n".join(lines)))
        if self.checked_as:
            what = say["exercises"][self.checked_as]
            paragraphs.append((say["verdicts"]["as"].format(name=self.checked_as, what=what), ""))
        return paragraphs

    def legible(self) -> "Report":
        """This report, in English if standard output cannot show its language."""
        if encodable(words(self.lang, "grader")["verdicts"]["failed"]):
            return self
        return replace(self, lang="en")

    def __repr__(self) -> str:
        return forConsole(self.legible().text())

    def text(self) -> str:
        """The whole report, as plain text."""
        lines = [self.heading()]
        for text, block in self.paragraphs():
            lines += [f"- {text}", *(f"    {line}" for line in block.splitlines())]
        # A learner's exception could carry codes that steer the terminal.
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        body = f"<strong>{html.escape(self.heading())}</strong>"
        for text, block in self.paragraphs():
            text = re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text))
            body += f'<p style="margin:.4em 0">{text}</p>'
            if block:
                body += f"<pre>{html.escape(block)}</pre>"
        return box(MARKS[self.status][1], body)


@dataclass(repr=False)
class Scoreboard:
    """The verdicts on several functions, one a line."""

    reports: list[Report]

    def __repr__(self) -> str:
        return forConsole(Scoreboard([report.legible() for report in self.reports]).text())

    def text(self) -> str:
        """The count, and then each verdict."""
        total = words(self.reports[0].lang, "grader")["verdicts"]["total"]
        count = total.format(passed=sum(map(bool, self.reports)), total=len(self.reports))
        return "\n".join([count, *(report.heading() for report in self.reports)])

    def _repr_html_(self) -> str:
        count, *lines = html.escape(self.text()).splitlines()
        colour = MARKS["passed" if all(self.reports) else "blank"][1]
        return box(colour, "<br>".join([f"<strong>{count}</strong>", *lines]))
