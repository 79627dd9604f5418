"""Lesson 2 in a real JupyterLab, as a new learner meets it."""

import re
from pathlib import Path

import nbformat
import pytest
from browser import browser  # noqa: F401
from playwright.sync_api import expect
from real_lab import jupyterlab, open_notebook, run_all

from puzzlelib.exercises import EXERCISES

LESSON = Path(__file__).parents[1] / "notebooks" / "02_word_squares.ipynb"
CELLS = nbformat.read(LESSON, as_version=4).cells
VERIFIER, BRUTE_FORCE, GENERATOR = "02-08", "02-12", "02-34"
WHOLE_LESSON = 14_000  # pixels. JupyterLab renders only the cells in view.

expect.set_options(timeout=60_000)


@pytest.fixture
def page(tmp_path, browser):  # noqa: F811
    """The lesson as it is first opened, with a kernel that has run nothing."""
    with jupyterlab(tmp_path) as address:
        yield open_notebook(browser, address(LESSON.name), WHOLE_LESSON)


def cell(page, id):
    index = [cell.id for cell in CELLS].index(id)
    return page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')


def output(page, id):
    return cell(page, id).locator(".jp-Cell-outputWrapper")


def answer(page, definition):
    """Type a function into the verifier's cell, between its imports and its check."""
    imports = next(cell.source for cell in CELLS if cell.id == VERIFIER).partition("def ")[0]
    cell(page, VERIFIER).locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(f"{imports}{definition}\n\n\ncheck(is_square)")


def test_a_learner_works_through_a_lesson(page):
    """One visit, because JupyterLab is slow to open."""
    prediction, result = output(page, BRUTE_FORCE), re.compile("wall|625")
    expect(cell(page, BRUTE_FORCE)).to_contain_text("grids checked")  # its code
    expect(prediction).not_to_contain_text(result)

    # One Shift+Enter defines and checks, with no earlier cell run.
    right = EXERCISES["is_square"].solution_source
    answer(page, right)
    page.keyboard.press("Shift+Enter")
    expect(output(page, VERIFIER)).to_contain_text("✓ Right!")

    # A half-typed answer shows its error, and no verdict on the older function.
    answer(page, "def is_square(rows):\n    for k in")
    page.keyboard.press("Shift+Enter")
    expect(output(page, VERIFIER)).to_contain_text("SyntaxError")
    expect(output(page, VERIFIER)).not_to_contain_text("Right!")

    # Coming back wakes the cells above, and gives nothing below away.
    cell(page, BRUTE_FORCE).locator(".cm-content").click()
    page.click('.lm-MenuBar-itemLabel:text-is("Run")')
    page.click('.lm-Menu-itemLabel:text-is("Run All Above Selected Cell")')
    expect(page.get_by_role("button", name="Take back")).to_be_visible()
    expect(prediction).not_to_contain_text(result)
    cell(page, BRUTE_FORCE).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(prediction).to_contain_text("625 grids checked")

    # The half-typed answer does not stop Run All.
    run_all(page)
    expect(page.get_by_text("This cell uses your find_squares")).to_be_visible()
    expect(output(page, GENERATOR)).to_contain_text("got ball")
