"""One notebook with an answer in every place that a teacher might put one."""

import base64
import re
import subprocess
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from browser import browser, chromium, started  # noqa: F401
from bs4 import BeautifulSoup

from puzzlelib.cli import main
from puzzlelib.exercises import EXERCISES

MARKED = """\
import warnings
ages = [3, 9]  # our data

def double(n):
    assert n >= 0  # our start
    ### BEGIN SOLUTION
    SECRET_variable = n + n  # SECRET_comment
    if n == 0:
        raise ValueError("SECRET_error")
    if n == 1:
        warnings.warn("odd")  # SECRET_warning
    return SECRET_variable
    ### END SOLUTION

print(double(4321))
check(double, examples=[((2,), 4)])
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text>SECRET_attachment</text></svg>'
KEY = {"key.svg": {"image/svg+xml": base64.b64encode(SVG.encode()).decode()}}
STORED = {"outputs": [{"output_type": "stream", "name": "stdout", "text": "SECRET_stored"}]}
SECRETS = r"SECRET\w*|秘密|u79d8\\+u5bc6|\b7777\b|\b8642\b|\.teacher\.html"
CELLS = [
    ("# Mine <!-- SECRET_html_comment -->\n\n[//]: # (SECRET_markdown_comment)", "md"),
    ('Why? <span hidden>SECRET_hidden</span><p style="display: none">SECRET_none</p>', "md"),
    ('<div hidden><div></div>SECRET_nested</div><b class="teacher">SECRET_class</b>', "md"),
    ("Ask.\n### BEGIN SOLUTION\nSECRET_prose ![](attachment:key.svg)\n### END SOLUTION\nGo on.",
     "md", {"attachments": KEY}),
    ("<!-- begin solution -->\nSECRET_between_comments\n<!-- end solution -->", "md"),
    ("## SECRET_heading 秘密", "md", "Teacher"),
    ("who = 'everyone'", STORED, {"metadata": {"note": "SECRET_cell_metadata"}}),
    ("who = 'SECRET_state'", "teacher-only"),
    ("print('SECRET_tagged')", "solution"),
    ("graded = 'SECRET_nbgrader'", {"metadata": {"nbgrader": {"solution": True}}}),
    "import inspect\nfrom puzzlelib.exercises import EXERCISES, check, hint, solution\n"
    "from puzzlelib.widgets import Player, quiz, show_source, watch",
    ("def add_word(root, word):\n    return 'SECRET_filled_in'", "exercise", {"id": "01-17"}),
    ("def mine():\n    return 'SECRET_unmarked'\nmine()", "exercise"),
    (MARKED, "exercise"),
    "def twice(w):\n    return w + w  # SECRET_untagged\ncheck(twice, examples=[('a', 'aa')])",
    "def thrice(w):\n    return 'SECRET_checked_later'",
    "check(\n    thrice, hints=[], examples=[('a', 'aaa')]\n)",
    "### BEGIN SOLUTION\nbest = 1111 * 7\n### END SOLUTION",
    "pass\n### BEGIN HIDDEN TESTS\nassert mine() != 'SECRET_test'\n### END HIDDEN TESTS",
    "import operator\n### BEGIN SOLUTION\noperator.add(1, 2)\ntwice(who)\n### END SOLUTION",
    "print(who, len(mine()), double(operator.abs(21)))",
    "mine()",
    "print(best)",
    "same = best + 0",
    "same",
    "found = []\n### BEGIN SOLUTION\nfound.append(1111 * 7)\n### END SOLUTION",
    "found",
    "marks, rows = {}, []",
    "### BEGIN SOLUTION\nmarks['best'] = 1111 * 7\n### END SOLUTION",
    "marks",
    "rows.append(best)",
    "rows",
    ("TABLE = {'a': 'SECRET_table'}\ndef size(w): return len(TABLE[w])  # SECRET_aid", "teacher"),
    "def score(w):\n    ### BEGIN SOLUTION\n    return size(w) * 1001\n    ### END SOLUTION",
    "score('a')",
    "TABLE",
    "show_source(size)",
    "def tell():\n    print(best)",
    "tell()",
    "best = 'a new value'\nprint(best.title())",
    ("double(0)", "raises-exception"),
    "double(1)",
    "show_source(double)",
    "watch(double, 2)",
    "print(inspect.getsource(globals()['dou' + 'ble']))",
    "%history",
    "check(add_word)",
    "hint('add_word')",
    "print(solution('add_word'))",
    "from puzzlelib.exercises import solution as peek\npeek('add_word')",
    "print(peek('add_word'))",
    "print(EXERCISES['add_word'].solution_source)",
    "from puzzlelib import Trie\nshow_source(Trie.add, spoiler=True)",
    "from puzzlelib.trie import insertion_steps\nPlayer(insertion_steps('at an'), code=True)",
    "quiz('Which?', right={'this': 'So.'}, wrong={'that': 'No.'})",
    ("print('on the' + ' real puzzle')", "yours"),
    ("1 / 0", "check"),
]  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_notebook):
    chromium()
    folder = tmp_path_factory.mktemp("secrets")
    state = {"application/vnd.jupyter.widget-state+json": {"state": "SECRET_widget"}}
    kernel = {"name": "gone", "display_name": "SECRET_metadata"}
    path = write_notebook(folder / "授業 1.ipynb", *CELLS, widgets=state, kernelspec=kernel)
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_raw_cell("SECRET_raw"))
    nbformat.write(notebook, path)
    before = path.read_bytes()
    assert main(["handouts", str(path), "--out", f"{folder}/students", "--pdf", "--notebooks"]) == 0
    assert main(["handouts", str(path), "--out", f"{folder}/runnable", "--runnable"]) == 0
    assert main(["handouts", str(path), "--out", f"{folder}/teacher", "--teacher"]) == 0
    assert path.read_bytes() == before
    return folder


def everything_in(file):
    """A file as it is, as a browser shows it, and with whatever it has in base64 decoded."""
    if file.suffix == ".pdf":
        return subprocess.check_output(["pdftotext", "-layout", file, "-"], encoding="utf-8")
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".js":  # the library, whose Japanese dictionary has 秘密 in its own right
        archive = ZipFile(BytesIO(base64.b64decode(text.split('"')[3])))
        names = [name for name in archive.namelist() if not re.match("networkx|.*/lists/", name)]
        return "".join(archive.read(name).decode() for name in names)
    packed = re.findall(r"base64,([\w+/=]+)", text) + re.findall(r'"(PHN2[\w+/=]+)', text)
    unpacked = [base64.b64decode(data).decode(errors="replace") for data in packed]
    return "\n".join([text, re.sub(r"<[^<>]*>|\\u003c[^>]*>", "", text), *unpacked])


def test_no_file_for_students_holds_an_answer(folder):
    files = list((folder / "students").iterdir())
    assert {".html", ".pdf", ".ipynb"} <= {file.suffix for file in files}
    answer = EXERCISES["add_word"]
    for file in files:
        text = everything_in(file)
        assert re.findall(SECRETS, text) == [], file
        for secret in ("node.children[letter]", answer.hints[-1].replace("`", "")):
            assert secret not in text, file


def test_a_runnable_folder_and_the_work_saved_from_it_hold_no_teachers_answer(folder, browser):  # noqa: F811
    page = browser.new_page(offline=True)
    page.goto((folder / "runnable" / "授業 1.html").as_uri())
    started(page)
    assert "assert n >= 0" in page.get_by_label("Your code for double").input_value()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work").click()
    download.value.save_as(folder / "runnable" / "saved.ipynb")
    files = list((folder / "runnable").iterdir())
    assert {".html", ".js", ".ipynb"} <= {file.suffix for file in files}
    for file in files:
        assert re.findall(SECRETS, everything_in(file)) == [], file


def test_students_get_all_the_rest(folder):
    for suffix in ("html", "pdf", "ipynb"):
        text = " ".join(everything_in(folder / "students" / f"授業 1.{suffix}").split())
        for kept in ("ages = [3, 9] # our data", "assert n >= 0 # our start", "Ask.", "Go on."):
            assert kept in text.replace("&gt;", ">")
        assert ("everyone 15 42" in text) == ("A New Value" in text) == (suffix != "ipynb")
        assert ("12012" in text) == (suffix != "ipynb")  # an answer ran with its private helper
        assert ("check(double" in text) == ("real puzzle" in text) == (suffix == "ipynb")
        assert ("right=" in text) == (suffix == "ipynb")
    notebook = nbformat.read(folder / "students" / "授業 1.ipynb", 4)
    nbformat.validate(notebook)
    assert "01-17" in [cell.id for cell in notebook.cells]


def test_the_teacher_gets_the_answers(folder):
    file = folder / "teacher" / "授業 1.teacher.html"
    found = set(re.findall(r"SECRET_(\w+)", everything_in(file)))
    assert found >= {"prose", "attachment", "heading", "state", "tagged", "filled_in", "variable"}
    assert "7777" in everything_in(file)
    page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
    assert EXERCISES["add_word"].solution_source in page.select_one(".answer").text
