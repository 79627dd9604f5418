"""nbval runs the lessons as shipped. Here they are run as a learner would leave them."""

import ast
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from puzzlelib.exercises import EXERCISES
from puzzlelib.publish.stored import LIVE

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.stem)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def exercise_of(cell):
    return EXERCISES[ast.parse(cell.source).body[0].name]


def verdicts(notebook):
    return [cell.outputs[0].data["text/plain"] for cell in tagged(notebook, "check")]


@each_lesson
def test_every_check_passes_with_the_solutions_filled_in(path):
    notebook = nbformat.read(path, as_version=4)
    for cell in tagged(notebook, "exercise"):
        cell.source = exercise_of(cell).solution_source
    NotebookClient(notebook).execute()
    assert [verdict[:8] for verdict in verdicts(notebook)] == ["✓ Right!"] * len(
        tagged(notebook, "exercise")
    )


@each_lesson
def test_a_lesson_has_the_shape_of_the_course(path):
    notebook = nbformat.read(path, as_version=4)
    exercises = [exercise_of(cell) for cell in tagged(notebook, "exercise")]
    assert 30 <= len(notebook.cells) <= 50
    assert len(exercises) >= 3
    assert any(exercise.bug for exercise in exercises)
    assert len(tagged(notebook, "quiz")) >= 3
    assert all(verdict.startswith("Not tried yet") for verdict in verdicts(notebook))
    plan = (ROOT / "docs/teaching" / f"{path.stem}.md").read_text(encoding="utf-8")
    assert sum(map(int, re.findall(r"^\| (\d+) \|", plan, flags=re.MULTILINE))) == 50


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_outputs_are_small_quiet_and_need_no_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert path.stat().st_size < 1_000_000
    assert not any(output.get("name") == "stderr" for output in outputs)
    assert not any(LIVE in output.get("data", {}) for output in outputs)
    assert "widgets" not in notebook.metadata
    assert any("<img" in output.get("data", {}).get("text/html", "") for output in outputs)


def test_every_exercise_is_in_one_lesson():
    cells = [c for path in NOTEBOOKS for c in tagged(nbformat.read(path, as_version=4), "exercise")]
    assert sorted(exercise_of(cell).name for cell in cells) == sorted(EXERCISES)
