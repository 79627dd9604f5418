import copy
import csv
import io
import zipfile
from pathlib import PurePosixPath

import first_release
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from puzzlelib.cli import main
from puzzlelib.exercises import EXERCISES
from puzzlelib.exercises.handin import UNCHECKED, attempts, exercise_name
from puzzlelib.exercises.progress import my_progress
from puzzlelib.publish import course, report_files
from puzzlelib.publish.report import read_class

INSIDE = (
    "def with_prefix(words, prefix):\n    return [w for w in words if prefix in w]  # </pre><i>"
)
OWN = "def label(n):\n    return 2 * n\n\n\ncheck(label, examples=[((1,), 2)])"


def cells(notebook):
    return {name: cell for cell in notebook.cells if (name := exercise_name(cell))}


def answered(notebook, **answers):
    for name, answer in answers.items():
        cell = cells(notebook)[name]
        imports = cell.source.partition("def ")[0]
        cell.source = f"{imports}{answer}\n\n\ncheck({name})"
    return notebook


@pytest.fixture(scope="module")
def ran():
    """Notebooks whose exercises were really run, in one kernel."""
    right = {name: exercise.solution_source for name, exercise in EXERCISES.items()}

    def lesson(number):
        return nbformat.read(course.lessons()[number], as_version=4)

    own = [new_markdown_cell("# Doubling"), new_code_cell(OWN, metadata={"tags": ["exercise"]})]
    notebooks = {
        "untouched": lesson(1),
        "done": answered(lesson(1), **{name: right[name] for name in cells(lesson(1))}),
        "mixed": answered(
            lesson(1),
            with_prefix=INSIDE,
            add_word=right["add_word"],
            words_below="def words_below(n)",
        ),
        "squares": answered(lesson(2), is_square=right["is_square"]),
        "own": new_notebook(cells=own),
        "old": first_release.lesson("01_tries"),
    }
    first_release.exercises(notebooks["old"])["add_word"].source = right["add_word"]
    wanted = {"exercise", "check"}
    run = new_notebook()
    run.cells = [
        c for n in notebooks.values() for c in n.cells if wanted & {*c.metadata.get("tags", [])}
    ]
    NotebookClient(run).execute()
    return notebooks


@pytest.fixture
def notebooks(ran):
    return copy.deepcopy(ran)


def statuses(notebook):
    return [attempt.status for attempt in attempts(notebook)]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(
                name, content if isinstance(content, bytes) else nbformat.writes(content)
            )
    return data.getvalue()


def test_each_status(notebooks):
    mixed = notebooks["mixed"]
    assert statuses(notebooks["untouched"]) == ["untried"] * 4
    assert statuses(mixed) == ["wrong", "right", "untried", "wrong"]
    assert "SyntaxError" in attempts(mixed)[3].message
    cells(mixed)["add_word"].source += "\n# a remark"
    assert statuses(mixed)[1] == "right"
    cells(mixed)["add_word"].source = cells(mixed)["add_word"].source.replace("not in", "in")
    assert statuses(mixed)[1] == "stale"
    for cell in cells(mixed).values():
        cell.outputs = []
    assert statuses(mixed) == [UNCHECKED, UNCHECKED, "untried", UNCHECKED]


def test_an_answer_in_a_cell_of_its_own_counts(notebooks):
    scratch = cells(notebooks["done"])["add_word"]
    scratch.metadata = {}
    notebooks["untouched"].cells.append(scratch)
    assert statuses(notebooks["untouched"]) == ["untried", "right", "untried", "untried"]


def test_the_first_releases_notebooks(notebooks):
    old = notebooks["old"]
    assert statuses(old) == ["untried", "right", "untried", "untried"]
    for cell in old.cells:
        if cell.get("outputs"):
            cell.outputs = [new_output("execute_result", {"text/plain": "✓ Right!"})]
    assert statuses(old) == [UNCHECKED] * 4


def test_a_class_on_a_page_and_in_a_spreadsheet(notebooks, tmp_path, capsys):
    ran_code = tmp_path / "ran"
    notebooks["mixed"].cells.append(new_code_cell(f"open({str(ran_code)!r}, 'w')"))
    files = {
        "愛子/01_tries.ipynb": notebooks["untouched"],
        "愛子/01_tries (2).ipynb": notebooks["done"],
        "愛子/.ipynb_checkpoints/01_tries-checkpoint.ipynb": notebooks["mixed"],
        "愛子/own.ipynb": notebooks["own"],
        "=<b>Ben/01_tries.ipynb": notebooks["squares"],
        "=<b>Ben/homework.ipynb": notebooks["mixed"],
        "Cy.zip": zipped({"puzzlelib-lessons/01_tries.ipynb": notebooks["mixed"]}),
        "Di/cut.ipynb": nbformat.writes(notebooks["done"])[:500].encode(),
        "Di/odd.ipynb": b'{"cells": [{"source": "", "cell_type": "code", "outputs": [1]}]}',
        "Di/maths.ipynb": new_notebook(cells=[new_code_cell("1 + 1")]),
        "__MACOSX/Di/._cut.ipynb": b"",
    }
    source, out, table = (tmp_path / name for name in ("5A.zip", "page.html", "marks.csv"))
    source.write_bytes(zipped(files))
    assert main(["report", str(source), "--out", str(out), "--csv", str(table)]) == 0
    assert not ran_code.exists()

    assert table.read_bytes().startswith(b"\xef\xbb\xbfstudent,lesson,exercise,status\r\n")
    rows = [tuple(row) for row in csv.reader(table.read_text("utf-8-sig").splitlines())]
    assert {
        ("愛子", "01_tries", "words_below", "right"),
        ("愛子", "Doubling", "label", "right"),
        ("Cy", "01_tries", "with_prefix", "wrong"),
        ("'=<b>Ben", "02_word_squares", "is_square", "right"),
    } < set(rows)
    assert len(rows) == 1 + 3 * 4 + len(cells(notebooks["squares"])) + 1

    page = BeautifulSoup(out.read_text("utf-8"), "html.parser")
    assert not page.select("script, link, [src], i, th b")
    assert INSIDE in page.select_one(".wrong pre").text
    mistake = attempts(notebooks["mixed"])[0].mistake.replace("`", "")
    assert page.select_one(".mistakes dd").text.strip() == f"2 students: {mistake}"
    left_out = ["5A/Di/cut.ipynb", "5A/Di/odd.ipynb", "5A/Di/maths.ipynb", "5A/愛子/01_tries.ipynb"]
    assert [code.text for code in page.select("li code")] == left_out
    assert capsys.readouterr().out.count("Left out") == 4


@pytest.mark.parametrize(
    "names",
    [
        {"aiko/01_tries.ipynb": "aiko", "ben/x/01_tries.ipynb": "ben/x"},
        {"a/01_tries v1.ipynb": "a", "a/01_tries v2.ipynb": "a", "b/mine.ipynb": "b"},
        {"Aiko_Sato_01_tries.ipynb": "Aiko_Sato", "Ben 01_tries (2).ipynb": "Ben"},
        {"a_01_tries.ipynb": "a", "a_01_tries_final (2).ipynb": "a", "b_01_tries.ipynb": "b"},
        {"A Ng_01_tries.ipynb": "A Ng", "B Ng_01_tries.ipynb": "B Ng"},
        {"5A_01_tries_aiko.ipynb": "aiko", "5A_01_tries_ben.ipynb": "ben"},
        {"aiko-week1.ipynb": "aiko", "ben-week1.ipynb": "ben", "cy.ipynb": "cy"},
        {"01_tries.ipynb": "01_tries", "01_tries (2).ipynb": "01_tries (2)"},
        {"aiko/puzzlelib-lessons/01_tries.ipynb": "aiko"},
        {f"{n}/{n}{i}_01_tries.ipynb": f"{n}{i}" for n in "ab" for i in range(3)},
        {"week1/aiko/a.ipynb": "aiko", "Week 2/aiko/a.ipynb": "aiko", "第3課/ben/a.ipynb": "ben"},
        {"aiko/hw1/a.ipynb": "aiko", "aiko/2031-04-09/a.ipynb": "aiko", "ben/a.ipynb": "ben"},
        {f"{who}/a.ipynb": who for who in ("5A/aiko", "5B/aiko", "5B/ben")},
        {f"{who}/01_tries_{end}.ipynb": who for who in "ab" for end in ("v1", "v2", "final")},
        {"lesson4 Chloe.ipynb": "Chloe", "鈴木 第4課.ipynb": "鈴木", "Chw2.ipynb": "Chw2"},
        {"Ann Week_01_tries.ipynb": "Ann Week", "Ben_hw1_01_tries.ipynb": "Ben"},
        {  # Moodle, with and without folders, and with namesakes
            "Aiko Sato_101_assignsubmission_file_/01_tries.ipynb": "Aiko Sato",
            "Ben Ng_102_assignsubmission_file/a.ipynb": "Ben Ng (102)",
            "Ben Ng_103_assignsubmission_file_01_tries.ipynb": "Ben Ng (103)",
        },
        {  # Canvas
            "satoaiko_4410_991234_01_tries-1.ipynb": "satoaiko",
            "ngben_LATE_4411_991235_01_tries.ipynb": "ngben",
        },
        {  # Google Classroom
            "Tries/Aiko Sato - 01_tries.ipynb": "Aiko Sato",
            "Tries/01_tries - Ben Ng.ipynb": "Ben Ng",
            "Tries/01_tries (1) - Cy Oh(1).ipynb": "Cy Oh",
        },
    ],
)
def test_whose_a_file_is(names):
    paths = {PurePosixPath("class_2027_0105_a", name): who for name, who in names.items()}
    assert report_files.students(dict.fromkeys(paths, "01_tries")) == paths


def test_a_folder_for_each_lesson_is_no_student():
    paths = [PurePosixPath("class", a, b, "x.ipynb") for a in ("Tries", "Graphs") for b in "AB"]
    found = report_files.students({path: f"0_{path.parts[1]}" for path in paths})
    assert found == {path: path.parent.name for path in paths}


def test_one_learners_folder_is_one_student():
    lessons = {PurePosixPath("puzzlelib-lessons", f"{stem}.ipynb"): stem for stem in ("1_a", "2_b")}
    assert set(report_files.students(lessons).values()) == {"puzzlelib-lessons"}


def test_whole_folders_and_own_lessons_with_one_heading(notebooks, tmp_path):
    other = new_notebook(cells=[copy.deepcopy(cell) for cell in notebooks["own"].cells])
    other.cells[1].update(source="def halve(n):\n    ...", outputs=[])
    files = {
        "007/00_playground.ipynb": course.lessons()[0].read_bytes(),
        "007/01_tries.ipynb": notebooks["untouched"],
        "007/02_word_squares.ipynb": notebooks["squares"],
        "3-14/a.ipynb": notebooks["own"],
        "3-14/b.ipynb": other,
    }
    (source := tmp_path / "a.zip").write_bytes(zipped(files))
    report = read_class(source)
    assert not report.left_out
    order = [link.text for link in BeautifulSoup(report.page(), "html.parser").select("nav a")]
    assert order == ["02_word_squares", "Doubling", "01_tries", "Doubling (halve)"]
    rows = list(csv.reader(report.table().decode().splitlines()))
    assert {row[0] for row in rows[1:]} == {"'007", "'3-14"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_names_in_a_zip_that_does_not_state_their_encoding(encoding, notebooks, tmp_path):
    name = "さとう".encode(encoding)
    data = zipped({f"{'#' * len(name)}_01_tries.ipynb": notebooks["done"]})
    (source := tmp_path / "a.zip").write_bytes(data.replace(b"#" * len(name), name))
    assert list(read_class(source).lessons["01_tries"].hand_ins) == ["さとう"]


def test_a_zip_past_the_limit_is_refused_even_inside_another(tmp_path, monkeypatch):
    monkeypatch.setattr(report_files, "MOST_MB", 1)
    (source := tmp_path / "a.zip").write_bytes(zipped({"b.zip": zipped({"c": bytes(2 * 10**6)})}))
    with pytest.raises(ValueError, match="over 1 MB"):
        read_class(source)


def test_nothing_is_written_for_a_folder_with_no_hand_ins(tmp_path, capsys):
    (tmp_path / "essay.docx").write_bytes(b"PK")
    (tmp_path / "Aiko_01_tries.HTML").write_text("<!DOCTYPE html>")
    (tmp_path / "cut.ipynb").write_text("{")
    assert main(["report", str(tmp_path), "--out", str(tmp_path / "page.html")]) == 1
    said = capsys.readouterr().err
    assert "essay.docx: It is not a notebook" in said
    assert "tries.HTML: It is a web page. Ask for the .ipynb" in said
    assert "cut.ipynb: It is damaged" in said
    assert not (tmp_path / "page.html").exists()


def test_a_learner_sees_where_to_go_on(notebooks, tmp_path):
    assert "no saved lessons" in repr(my_progress(tmp_path))
    for name, stem in {"done": "01_tries", "mixed": "01_tries.old", "squares": "02_b"}.items():
        nbformat.write(notebooks[name], tmp_path / f"{stem}.ipynb")
    (tmp_path / "03_cut.ipynb").write_text("{")
    shown, squares = my_progress(tmp_path), list(cells(notebooks["squares"]))
    total = 4 + len(squares)
    assert (
        repr(shown)
        == f"You have 5 of the {total} exercises right. Go on with {squares[1]} in 02_b."
    )
    assert "✓&nbsp;add_word" in shown.html
