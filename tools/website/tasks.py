"""Which tasks the site can mark, and what their page gives them to work with."""

import ast
import json
import sys
from functools import cache

from mlcourse.book import contents
from mlcourse.book.progress import tasks
from mlcourse.book.translations import cellTexts

from .shell import ROOT, run

IN_BROWSER = {"numpy", "mlcourse", *sys.stdlib_module_names}
# Marks the requests on its standard input, where no other library can be imported.
REHEARSAL = """
import json, sys
absent = "scipy pandas matplotlib nbformat threadpoolctl nltk sklearn PIL tqdm"
sys.modules.update(dict.fromkeys(absent.split()))
from mlcourse.book.browser import markAnswer
print(json.dumps([json.loads(markAnswer(x))["status"] for x in json.load(sys.stdin)]))
"""


def prelude(page: str) -> str:
    """The imports and the ready-made functions of a page's other cells."""
    kept = []
    for name, text in cellTexts(page).items():
        if name.endswith(("-start", "-solution")) or name in ("declarations", "sheet", "score"):
            continue
        for node in ast.parse(text).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name)
                if module.partition(".")[0] in IN_BROWSER:
                    kept.append(ast.unparse(node))
            elif isinstance(node, ast.FunctionDef):
                kept.append(ast.unparse(node))
    return "\n".join(kept)


@cache
def offered() -> dict[str, list[str]]:
    """For each page, the tasks whose solutions pass with NumPy alone."""
    asked, requests = [], []
    for page in contents.worksheets():
        answers = {task: cellTexts(page)[f"{task}-solution"] for task in tasks(page)}
        for task, name in tasks(page).items():
            others = {other: code for other, code in answers.items() if other != task}
            request = {"task": task, "name": name, "code": answers[task], "answers": others}
            requests.append(json.dumps(request | {"lang": "en", "prelude": prelude(page)}))
            asked.append((page, task))
    statuses = json.loads(run([sys.executable, "-c", REHEARSAL], ROOT, json.dumps(requests)))
    found: dict[str, list[str]] = {page: [] for page in contents.worksheets()}
    for (page, task), status in zip(asked, statuses, strict=True):
        if status == "passed":
            found[page].append(task)
    return found
