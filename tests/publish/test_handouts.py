"""`puzzlelib handouts` on a teacher's own notebooks. test_course_handouts.py has the lessons."""

import base64
import io
import re

import pytest
from browser import chromium
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from PIL import Image

from puzzlelib.cli import main
from puzzlelib.exercises import EXERCISES
from puzzlelib.publish import course
from puzzlelib.publish.fonts import font_css


@pytest.fixture
def out(tmp_path):
    return tmp_path / "配布 folder"


def make(out, *arguments):
    return main(["handouts", "--out", str(out), *map(str, arguments)])


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_the_two_editions(notebook, out, tmp_path, monkeypatch):
    monkeypatch.setattr(course, "NOTES", tmp_path)
    (tmp_path / "授業 1.md").write_text("# Plan\nSECRET-notes", encoding="utf-8")
    path = notebook(
        ("# Mine <!-- SECRET-comment -->", "md"),
        ("## SECRET-heading 秘密", "md", "teacher"),
        "who = 'everyone'",
        ("who = 'SECRET-state'", "teacher"),
        ("def add_word(root, word):\n    return 'SECRET-filled-in'", "exercise"),
        ("def mine():\n    return 'SECRET-own'\nmine()", "exercise"),
        "from puzzlelib.exercises import solution\nprint(who, len(mine()), add_word)",
        "solution('add_word')",
        ("1 / 0", "check"),
        name="授業 1",
        kernelspec={"name": "gone", "display_name": "SECRET-metadata"},
    )
    before = path.read_bytes()
    assert make(out, path, "--teacher") == make(out, path) == 0
    assert path.read_bytes() == before

    for name in ("授業 1.html", "index.html"):
        assert not re.search(r"SECRET|秘密|\.teacher\.html", (out / name).read_text("utf-8"))
    student, teacher = (page(out / f"授業 1{end}.html").text for end in ("", ".teacher"))
    assert "everyone 10" in student
    for secret in ("notes", "heading", "state 10", "filled-in", "own"):
        assert f"SECRET-{secret}" in teacher
    answer = EXERCISES["add_word"].solution_source
    assert (answer in student, teacher.count(answer)) == (False, 1)


def test_what_a_teacher_may_put_in_a_notebook(notebook, out, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "dot.png")
    (tmp_path / "mine.txt").write_text("<b>beside</b>")
    prose = (
        r"# A <b>&amp;\<i\>" + "\n$n^2$ $x^$ ![dot](dot.png) ![far](https://example.invalid/a.png)"
    )
    path = notebook(
        (prose + " [here](my%20lesson.ipynb#A) [gone](other.ipynb)", "md"),
        "print(open('mine.txt').read())",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
        "import ipywidgets\nipywidgets.IntSlider()",
        ("{}['<key>']", "raises-exception"),
    )
    assert make(out, path) == 0
    made = page(out / "my lesson.html").main
    assert [(p["src"][:14], bool(p["alt"])) for p in made("img")] == [("data:image/png", True)] * 2
    assert [a["href"] for a in made("a")] == ["https://example.invalid/a.png", "my%20lesson.html#A"]
    assert made.select_one("math msup").text == "n2"
    for text in ("<b>beside</b>", "something to play with", "KeyError: '<key>'", "x^", "gone"):
        assert text in made.text
    assert page(out / "index.html").select_one(".lessons a").text == "A &<i>"


def test_a_failure_names_its_cell_and_keeps_the_last_good_page(notebook, out, capsys):
    assert make(out, notebook(("# First", "md"), name="a")) == 0
    good = (out / "a.html").read_bytes()
    (out / "mine.html").write_text("mine")
    broken = notebook(("# First", "md"), ("skipped", "teacher"), "x = 1\nx / 0", name="a")
    assert make(out, broken, notebook(("# Second", "md"), name="b")) == 1
    assert "a.ipynb, cell 3 (`x = 1`): ZeroDivisionError" in capsys.readouterr().err
    assert (out / "a.html").read_bytes() == good
    assert [a.text for a in page(out / "index.html").select(".lessons a")] == ["First", "Second"]
    assert {path.name for path in out.iterdir()} == {"a.html", "b.html", "index.html", "mine.html"}


def test_a_kernel_that_dies_is_reported(notebook, out, capsys):
    assert make(out, notebook("import os; os._exit(1)")) == 1
    assert "cell 1" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["index.html", "my lesson.html", "my lesson.pdf"])
def test_a_file_that_is_not_ours_is_never_replaced(notebook, out, capsys, name):
    chromium()
    out.mkdir()
    (out / name).write_text("mine")
    assert make(out, notebook("1"), "--pdf") == 1
    assert f"{name} is not a handout" in capsys.readouterr().err
    assert [path.read_text() for path in out.iterdir()] == ["mine"]


def test_our_own_pdfs_are_replaced(notebook, out):
    chromium()
    paths = [notebook(("# りんご [b](b.ipynb)", "md"), name="a"), notebook(("# B", "md"), name="b")]
    for paper, width in (("A4", 595), ("Letter", 612)):
        assert make(out, *paths, "--pdf", "--paper", paper) == 0
        pdf = (out / "a.pdf").read_bytes()
        assert round(float(re.search(rb"MediaBox \[0 0 ([\d.]+)", pdf)[1])) == width
        assert b"file:" not in pdf


def test_faults_are_found_before_anything_runs(notebook, out, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PUZZLELIB_BROWSER", str(tmp_path / "no browser"))
    faults = {"nowhere.ipynb": "nowhere", notebook(name="index"): "Rename", "--pdf": "Install"}
    for number, text in enumerate([b"words", b"[]", b"{}", b'{"nbformat": 4}', b"\xff\xfe"]):
        (path := tmp_path / f"{number}.ipynb").write_bytes(text)
        faults[path] = "not a Jupyter notebook"
    for argument, cause in faults.items():
        assert make(out, notebook("1"), argument) == 1
        assert cause in capsys.readouterr().err
    assert not out.exists()


def test_the_font_holds_just_the_letters_used():
    data = re.search("base64,(.*?)[)]", font_css("an apple, りんご, 机"))[1]
    assert set(map(chr, TTFont(io.BytesIO(base64.b64decode(data))).getBestCmap())) == set(
        "りんご机"
    )
