"""Lesson 2 in a real JupyterLab, as a new learner meets it."""

import re
import shutil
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


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder) as address:
        yield folder, address


@pytest.fixture
def page(lab, browser, request):  # noqa: F811
    """A copy of its own, with a kernel that has run nothing."""
    folder, address = lab
    name = f"{request.node.name}.ipynb"
    shutil.copy(LESSON, folder / "lessons" / name)
    page = open_notebook(browser, address(name), WHOLE_LESSON)
    yield page
    page.close()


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


def test_one_shift_enter_checks_an_answer_and_never_an_older_one(page):
    right = EXERCISES["is_square"].solution_source
    answer(page, right)
    page.keyboard.press("Shift+Enter")
    expect(output(page, VERIFIER)).to_contain_text("✓ Right!")
    answer(page, right.replace("):", ")", 1))
    page.keyboard.press("Shift+Enter")
    expect(output(page, VERIFIER)).to_contain_text("SyntaxError")
    expect(output(page, VERIFIER)).not_to_contain_text("Right!")


def test_a_prediction_stays_folded_until_it_is_run_even_the_next_day(page):
    expect(cell(page, BRUTE_FORCE)).to_contain_text("grids checked")  # its code
    expect(output(page, BRUTE_FORCE)).not_to_contain_text(re.compile("wall|625"))
    answer(page, "def is_square(rows):\n    for k in")
    cell(page, BRUTE_FORCE).locator(".cm-content").click()
    page.click('.lm-MenuBar-itemLabel:text-is("Run")')
    page.click('.lm-Menu-itemLabel:text-is("Run All Above Selected Cell")')
    expect(output(page, VERIFIER)).to_contain_text("SyntaxError")
    expect(page.get_by_role("button", name="Take back")).to_be_visible()
    expect(output(page, BRUTE_FORCE)).not_to_contain_text(re.compile("wall|625"))
    cell(page, BRUTE_FORCE).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(output(page, BRUTE_FORCE)).to_contain_text("625 grids checked")


def test_a_half_typed_answer_does_not_stop_run_all(page):
    answer(page, "def is_square(rows):\n    for k in")
    run_all(page)
    expect(output(page, VERIFIER)).to_contain_text("SyntaxError")
    expect(page.get_by_text("This cell uses your find_squares")).to_be_visible()
    expect(output(page, GENERATOR)).to_contain_text("got ball")
