import json
import os

import first_release
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from puzzlelib.cli import main
from puzzlelib.publish import course
from puzzlelib.publish.carrying import version_of
from puzzlelib.publish.copies import FIRST_RELEASE, copy_lessons

STUB, ANSWER = "def f(x):\n    ...", "def helper():\n    pass\n\ndef f(x):  # mine\n    return [x"
FRAME = "from here import check\n\n\n{}\n\n\ncheck(f)"


def cell(id, source, *tags):
    return new_code_cell(source, id=id, metadata={"tags": list(tags)})


def sources(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


@pytest.fixture
def upgraded(tmp_path, monkeypatch):
    """A copy of a small lesson that has since changed. Gives its path and its notebook."""
    lesson, copy = tmp_path / "01_a.ipynb", tmp_path / "mine" / "01_a.ipynb"
    monkeypatch.setattr(course, "lessons", lambda: [lesson])
    old = [cell("a", "same"), cell("b", "words = 1"), cell("c", STUB, "exercise")]
    nbformat.write(new_notebook(cells=[*old, cell("d", "check(f)"), cell("e", "end")]), lesson)
    copy_lessons(copy.parent)
    new = [
        cell("b", "words = 2", "teacher"),
        cell("c", FRAME.format(STUB), "exercise", "raises-exception"),
    ]
    nbformat.write(new_notebook(cells=[old[0], *new, cell("n", "new"), cell("e", "end")]), lesson)
    return copy, nbformat.read(copy, as_version=4)


def test_a_copy_just_as_we_wrote_it_is_replaced(upgraded):
    copy, _ = upgraded
    assert "replaced" in copy_lessons(copy.parent)[copy.name]
    assert copy.read_bytes() == course.lessons()[0].read_bytes()
    assert list(copy.parent.glob("*.ipynb")) == [copy]


def test_a_copy_that_was_only_run_is_replaced_and_its_outputs_are_kept(upgraded):
    copy, mine = upgraded
    mine.cells[0].outputs = [new_output("stream", text="ran")]
    mine.cells.append(new_code_cell(""))
    nbformat.write(mine, copy)
    before = copy.read_bytes()
    assert "replaced" in copy_lessons(copy.parent)[copy.name]
    assert copy.read_bytes() == course.lessons()[0].read_bytes()
    assert copy.with_stem("01_a.old").read_bytes() == before
    assert copy_lessons(copy.parent) == {}


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells.pop(),
        lambda cells: cells.reverse(),
        lambda cells: cells.append(cell("x", "same")),
        lambda cells: cells[0].metadata.tags.append("teacher"),
        lambda cells: cells[2].update(source=ANSWER),
    ],
)
def test_an_edited_copy_is_only_told_of_the_newer_lesson(upgraded, edit):
    copy, mine = upgraded
    edit(mine.cells)
    nbformat.write(mine, copy)
    before = copy.read_bytes()
    assert "--update" in copy_lessons(copy.parent)[copy.name]
    assert copy.read_bytes() == before


def test_update_carries_answers_edits_and_added_cells(upgraded):
    copy, mine = upgraded
    for old, source in zip(mine.cells, ["edited", "words = 3", ANSWER, "hint(f)"], strict=False):
        old.source = source
    mine.cells[4:4] = [cell("x", "added")]
    mine.cells[:0] = [new_markdown_cell("My name")]
    nbformat.write(mine, copy)
    before = copy.read_bytes()
    copy.with_stem("01_a.old").write_text("an older one")
    assert "01_a.old2.ipynb" in copy_lessons(copy.parent, update=True)[copy.name]
    assert sources(copy) == [
        *("My name", "edited", "words = 2", "words = 3", FRAME.format(ANSWER)),
        *("hint(f)", "added", "new", "end"),
    ]
    assert nbformat.read(copy, as_version=4).cells[3].metadata.tags == ["teacher"]
    assert copy.with_stem("01_a.old2").read_bytes() == before
    assert copy_lessons(copy.parent, update=True) == {}


def test_an_added_cell_keeps_the_names_that_only_the_old_lesson_had(tmp_path, monkeypatch):
    lesson, copy = tmp_path / "01_a.ipynb", tmp_path / "mine" / "01_a.ipynb"
    monkeypatch.setattr(course, "lessons", lambda: [lesson])
    old = cell("a", "from math import floor\nn = 2.5\nold = [n]\nold.append(1)\nunused = 0")
    nbformat.write(new_notebook(cells=[old]), lesson)
    copy_lessons(copy.parent)
    added = [cell("x", "secret = 1", "teacher"), cell("y", "total = floor(sum(old)) + secret")]
    nbformat.write(new_notebook(cells=[old, *added, cell("z", "old.clear()")]), copy)
    nbformat.write(new_notebook(cells=[cell("a", "n = 4.5")]), lesson)
    copy_lessons(copy.parent, update=True)
    exec(code := "\n".join(sources(copy)), names := {})
    assert (names["total"], names["old"], "unused" in names) == (6, [], False)
    assert code.count("secret =") == code.count("old =") == 1


def test_an_added_cell_keeps_what_the_old_lesson_made_from_the_learners_words(tmp_path):
    mine, copy = first_release.lesson("02_word_squares"), tmp_path / "02_word_squares.ipynb"
    places = {old.id: at for at, old in enumerate(mine.cells)}
    words = mine.cells[places["02-02"]]
    words.source = words.source.replace('"ball"', '"ball", "leap"')
    mine.cells.insert(places["02-23"] + 1, cell("x", "mine = list(trie.starting_with(prefix))"))
    nbformat.write(mine, copy)
    copy_lessons(tmp_path, update=True)
    names = {}
    for each in nbformat.read(copy, as_version=4).cells:
        if each.cell_type == "code" and "mine" not in names:
            exec(each.source, names)
    assert names["mine"] == ["lead", "leap"]


def test_update_brings_back_a_deleted_cell_of_the_current_lesson(tmp_path):
    copy_lessons(tmp_path)
    mine = nbformat.read(copy := tmp_path / "01_tries.ipynb", as_version=4)
    mine.cells[0].source += " Mine."
    nbformat.write(mine, copy)
    assert copy_lessons(tmp_path, update=True) == {}
    mine.cells = [each for each in mine.cells if each.id != "01-17"]
    nbformat.write(mine, copy)
    assert copy_lessons(tmp_path) == {}
    assert list(copy_lessons(tmp_path, update=True)) == [copy.name]
    cells = nbformat.read(copy, as_version=4).cells
    assert cells[0].source.endswith(" Mine.") and "01-17" in [each.id for each in cells]


def test_update_finds_cells_whose_ids_are_gone(upgraded):
    copy, mine = upgraded
    mine.cells[2].source = FRAME.format(ANSWER)
    for old in mine.cells:
        del old["id"]
    copy.write_text(json.dumps(mine))
    copy_lessons(copy.parent, update=True)
    assert sources(copy) == ["same", "words = 2", FRAME.format(ANSWER), "new", "end"]


@pytest.mark.parametrize("stub", [[], [FRAME.format(STUB)]], ids=["deleted", "kept"])
def test_an_answer_in_a_cell_of_its_own_is_checked_and_comes_last(upgraded, stub):
    copy, mine = upgraded
    mine.cells[2 + len(stub) : 3] = [cell("x", answer := "def f(x):\n    return x")]
    nbformat.write(mine, copy)
    copy_lessons(copy.parent, update=True)
    assert sources(copy) == ["same", "words = 2", *stub, FRAME.format(answer), "new", "end"]


@pytest.mark.parametrize("size", [0, 200])
def test_a_copy_cut_short_is_set_aside(upgraded, size):
    copy, _ = upgraded
    copy.write_bytes(start := copy.read_bytes()[:size])
    assert "damaged" in copy_lessons(copy.parent)[copy.name]
    assert copy.read_bytes() == course.lessons()[0].read_bytes()
    assert copy.with_stem("01_a.old").read_bytes() == start


def test_a_full_disk_leaves_the_copy_whole(upgraded, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    copy, _ = upgraded
    before = copy.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert main(["lab", str(copy.parent), "--copy-only", "--update"]) == 1
    assert copy.read_bytes() == before


def test_the_first_release_is_known_as_it_was_shipped():
    shipped = {f"{s}.ipynb": version_of(first_release.lesson(s)) for s in first_release.STEMS}
    known = json.loads(FIRST_RELEASE.read_bytes())
    assert {name: version for name in known for version in known[name].values()} == shipped


def test_a_learner_of_the_first_release_loses_nothing(tmp_path):
    work = {}
    for number, stem in enumerate(first_release.STEMS):
        notebook = first_release.lesson(stem)
        if number in (1, 4, 7):
            for name, exercise in first_release.exercises(notebook).items():
                exercise.source = first_release.SOLUTIONS[name].strip() + "  # mine"
            notebook.cells.insert(9, new_markdown_cell("My note"))
            work[stem] = first_release.exercises(notebook)
        nbformat.write(notebook, tmp_path / f"{stem}.ipynb")
    assert main(["lab", str(tmp_path), "--copy-only", "--update"]) == 0
    for lesson in course.lessons():
        now, shipped = sources(tmp_path / lesson.name), sources(lesson)
        if lesson.stem not in work:
            assert now == shipped
            continue
        now.remove("My note")
        answers = {name: old.source for name, old in work[lesson.stem].items()}
        assert all(any(answer in source for source in now) for answer in answers.values())
        for source, new in zip(now, shipped, strict=True):
            assert source == new or "# mine" in source
            assert source.splitlines()[-1] == new.splitlines()[-1] or "check(" not in new
