"""`puzzlelib handouts` on a teacher's own notebooks. test_course_handouts.py has the lessons."""

import ast
import base64
import io
import re
import signal
import subprocess
import sys
import threading
import time

import pytest
from browser import chromium
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from PIL import Image

from puzzlelib.cli import main
from puzzlelib.exercises.statements import statements
from puzzlelib.publish import course
from puzzlelib.publish.fonts import font_css
from puzzlelib.publish.saving import LEDGER


@pytest.fixture
def out(tmp_path):
    return tmp_path / "配布 folder"


def make(out, *arguments):
    return main(["handouts", "--out", str(out), *map(str, arguments)])


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def names(out):
    return {path.name for path in out.iterdir()} - {LEDGER}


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
        "from IPython.display import IFrame, Image\nIFrame('https://example.invalid/film', 9, 9)",
        "Image('dot.png', width=200)",
    )
    assert make(out, path) == 0
    made = page(out / "my lesson.html").main
    assert [(p["src"][:14], bool(p["alt"])) for p in made("img")] == [("data:image/png", True)] * 3
    assert [p.get("width") for p in made("img")] == [None, None, "200"]
    assert [a["href"] for a in made("a")] == [
        "https://example.invalid/a.png",
        "my%20lesson.html#A",
        "https://example.invalid/film",
    ]
    assert made.select_one("math msup").text == "n2"
    for text in ("<b>beside</b>", "something to play with", "KeyError: '<key>'", "x^", "gone"):
        assert text in made.text
    assert page(out / "index.html").select_one(".lessons a").text == "A &<i>"
    assert not re.search("EDICT|SCOWL", (out / "my lesson.html").read_text("utf-8"))


def test_pictures_are_embedded_and_a_missing_one_is_named(notebook, out, tmp_path, capsys):
    for name in ("a dot.png", "てん (1).png"):
        Image.new("RGB", (4, 4)).save(tmp_path / name)
    data = base64.b64encode((tmp_path / "a dot.png").read_bytes()).decode()
    ways = [
        "![](a%20dot.png)", "![](<a dot.png>)", '![](a dot.png "Dot")', "![](てん%20(1).png)",
        "See <img width=9 src='てん (1).png'> here", '<p><img src="attachment:my dot.png"></p>',
        "![](attachment:my%20dot.png)", "![][dot]\n\n[dot]: a%20dot.png",
    ]  # fmt: skip
    text = "\n\n".join([*ways, "![](gone.png) ![](attachment:lost.png) `![](example.png)`"])
    path = notebook((text, "md", {"attachments": {"my dot.png": {"image/png": data}}}))
    assert make(out, path, "--notebooks") == 0
    pictures = [picture["src"] for picture in page(out / "my lesson.html")("img")]
    assert pictures == [f"data:image/png;base64,{data}"] * len(ways)
    assert (out / "my lesson.ipynb").read_text("utf-8").count(data) == len(ways)
    missing = set(re.findall("no picture `(.*)`", capsys.readouterr().err))
    assert missing == {"gone.png", "attachment:lost.png"}


def test_a_folder_stands_for_its_notebooks(notebook, out, tmp_path, monkeypatch):
    monkeypatch.setattr(course, "NOTES", tmp_path)
    (tmp_path / "a.md").write_text("# Plan\nOur notes", encoding="utf-8")
    loads = "from puzzlelib import load_words\nload_words('{}')[0]".format
    paths = notebook(loads("japanese"), name="a"), notebook(loads("english-10"), name="b")
    notebook("1", name="a.old2")
    assert make(out, tmp_path, paths[0], "--teacher") == 0
    assert names(out) == {"index.teacher.html", "a.teacher.html", "b.teacher.html"}
    assert "Our notes" in page(out / "a.teacher.html").text
    credits = [
        re.findall("EDICT|SCOWL", page(out / name).footer.text) for name in sorted(names(out))
    ]
    assert credits == [["EDICT"], ["SCOWL"], []]


def test_a_failure_names_its_cell_and_keeps_the_last_good_page(notebook, out, capsys):
    assert make(out, notebook(("# First", "md"), name="a")) == 0
    good = (out / "a.html").read_bytes()
    (out / "mine.html").write_text("mine")
    broken = notebook(("# First", "md"), ("skipped", "teacher"), "x = 1\nx / 0", name="a")
    assert make(out, broken, notebook(("# Second", "md"), name="b")) == 1
    assert "a.ipynb, cell 3 (`x = 1`): ZeroDivisionError" in capsys.readouterr().err
    assert (out / "a.html").read_bytes() == good
    assert [a.text for a in page(out / "index.html").select(".lessons a")] == ["First", "Second"]
    assert names(out) == {"a.html", "b.html", "index.html", "mine.html"}


def test_a_kernel_that_dies_is_reported(notebook, out, capsys):
    assert make(out, notebook("import os; os._exit(1)")) == 1
    assert "cell 1" in capsys.readouterr().err


def test_code_is_parsed_in_one_thread(notebook, out, monkeypatch):
    """In Python 3.11, two threads that parse at once may raise SystemError."""
    threads, parse = set(), ast.parse

    def noted(*arguments, **named):
        threads.add(threading.current_thread())
        return parse(*arguments, **named)

    monkeypatch.setattr(ast, "parse", noted)
    statements.cache_clear()  # another test may have had the same cell
    assert make(out, notebook("from puzzlelib.exercises import check")) == 0
    assert threads == {threading.current_thread()}


def test_what_the_teacher_has_edited_is_kept(notebook, out, capsys):
    chromium()
    assert make(out, notebook(("First", "md"), name="a"), "--pdf", "--notebooks") == 0
    edited = {path: path.read_bytes() + b" " for path in out.glob("a.*")}
    for path, data in edited.items():
        path.write_bytes(data)
    assert make(out, notebook(("Second", "md"), name="a"), "--pdf", "--notebooks") == 0
    assert {path: path.read_bytes() for path in edited} == edited
    assert {path.name for path in out.glob("*.new.*")} == {"a.new.html", "a.new.pdf", "a.new.ipynb"}
    said = capsys.readouterr().err
    assert [said.count(f"Kept {path}") for path in edited] == [1, 1, 1]


def test_a_new_index_leads_to_the_new_pages(notebook, out):
    out.mkdir()
    for name in ("index.html", "my lesson.html"):
        (out / name).write_text("from the last release")
    assert make(out, notebook(("# New", "md"))) == 0
    assert page(out / "index.new.html").select_one(".lessons a")["href"] == "my%20lesson.new.html"


def test_a_word_boxs_list_that_the_handout_does_not_use_is_named(notebook, out, tmp_path, capsys):
    (tmp_path / "my-words").mkdir()
    for name in ("used", "uploaded"):
        (tmp_path / "my-words" / f"{name}.txt").write_text("cat")
    assert make(out, notebook("file = 'my-words/used.txt'")) == 0
    assert "cell, not my-words/uploaded.txt. For" in capsys.readouterr().err


def test_an_answer_hidden_later_leaves_the_folder(notebook, out):
    chromium()
    assert make(out, path := notebook(("SECRET", "md")), "--pdf", "--notebooks") == 0
    assert make(out, path) == 0
    assert "my lesson.pdf" in names(out)  # it is still true
    assert make(out, notebook(("SECRET", "md", "teacher"))) == 0
    assert names(out) == {"index.html", "my lesson.html", "my lesson.ipynb"}
    assert not [name for name in names(out) if "SECRET" in (out / name).read_text("utf-8")]


def test_the_students_notebook_never_replaces_the_teachers(notebook, tmp_path, capsys):
    before = (path := notebook(("SECRET", "teacher"))).read_bytes()
    assert make(tmp_path, path, "--notebooks") == 1
    assert "another --out" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_by_default_the_teachers_edition_has_a_folder_of_its_own(notebook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = str(notebook(("SECRET", "md", "teacher"), name="a"))
    assert main(["handouts", path, "--teacher"]) == main(["handouts", path]) == 0
    found = [file for file in tmp_path.glob("*/*") if "SECRET" in file.read_text("utf-8")]
    assert found == [tmp_path / "teacher-handouts" / "a.teacher.html"]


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
    (tmp_path / "empty").mkdir()
    faults[tmp_path / "empty"] = "no notebook"
    faults[notebook("### BEGIN SOLUTION", name="open")] = "open.ipynb, cell 1"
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


def test_the_first_releases_teachers_pages_leave_the_students_folder(
    notebook, out, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    out.mkdir()
    for text in ("answers", "other answers"):
        for name in ("old.teacher.html", "old.teacher.pdf"):
            (out / name).write_text(text)
        assert make(out, notebook(("# Prose", "md"))) == 0
        assert "old.teacher.html has answers" in capsys.readouterr().err
    assert names(out) == {"index.html", "my lesson.html"}
    moved = sorted(file.read_text() for file in tmp_path.glob("teacher-handouts/*/*"))
    assert moved == ["answers", "answers", "other answers", "other answers"]


def test_a_teachers_page_put_there_on_purpose_is_named(notebook, out, capsys):
    assert make(out, path := notebook(("# Prose", "md")), "--teacher") == make(out, path) == 0
    assert "my lesson.teacher.html has answers" in capsys.readouterr().err
    assert "my lesson.teacher.html" in names(out)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals.")
def test_ctrl_c_ends_the_export_and_its_kernel_quietly(notebook, out, tmp_path):
    path = notebook("import os\nos.mkdir(f'{os.getpid()}.pid')\nwhile True: pass")
    script = "import sys; from puzzlelib.cli import main; sys.exit(main())"
    heeding = f"import signal; signal.signal(2, signal.default_int_handler); {script}"
    command = [sys.executable, "-c", heeding, "handouts", path, "--out", out]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as export:
        while export.poll() is None and not list(tmp_path.glob("*.pid")):
            time.sleep(0.05)
        export.send_signal(signal.SIGINT)
        _, said = export.communicate(timeout=60)  # the kernel holds the pipe until it ends
    assert export.returncode == 130
    assert "Traceback" not in said


def test_a_teacher_is_told_when_their_copies_are_not_the_ones_used(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("puzzlelib.publish.handouts.handouts", lambda **_: [])
    assert (main(["handouts"]), capsys.readouterr().err) == (0, "")
    (tmp_path / "puzzlelib-lessons").mkdir()
    assert main(["handouts"]) == 0
    assert "as shipped" in capsys.readouterr().err
