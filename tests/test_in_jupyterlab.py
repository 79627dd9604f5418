"""Lessons and widgets in a real JupyterLab. It is slow to load, so the tests share one page."""

import re
import shutil

import nbformat
import pytest
from browser import browser  # noqa: F401
from playwright.sync_api import expect
from real_lab import jupyterlab, open_notebook, run_all, switch_to, wait_for_kernel, write_notebook

from puzzlelib.exercises import EXERCISES
from puzzlelib.publish import course

LESSON = course.lessons()[2]
CELLS = nbformat.read(LESSON, as_version=4).cells
VERIFIER, BRUTE_FORCE, GENERATOR = "02-08", "02-12", "02-34"
WHOLE_LESSON = 14_000  # pixels. JupyterLab renders only the cells in view.


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    return tmp_path_factory.mktemp("lab") / "lessons"


@pytest.fixture(scope="module")
def page(lessons, browser):  # noqa: F811
    with jupyterlab(lessons.parent) as address:
        page = open_notebook(browser, address("00_playground.ipynb"), height=720)
        yield page
        page.close()


@pytest.fixture
def lab(page, lessons):
    """Opens a notebook with a kernel that has run nothing, and no words from an earlier test."""

    def opened(name, *cells, height=3000):
        if cells:
            write_notebook(lessons / name, *cells)
        switch_to(page, name, height)
        shutil.rmtree(lessons / "my-words", ignore_errors=True)
        return page

    return opened


def test_the_playground_from_unrun_to_a_learners_own_words(lab):
    page = lab("00_playground.ipynb")
    still = page.get_by_alt_text("A trie of 11 words")  # untrusted, and no cell has run
    expect(still).to_be_visible()
    assert still.evaluate("img => img.naturalWidth") > 100
    run_all(page)
    box = page.locator(".jupyter-widgets textarea")
    box.fill("cat tiger <b>rat</b>")
    page.get_by_role("button", name="Use these words").click()
    expect(page.get_by_text("3 words: cat tiger <b>rat</b>")).to_be_visible()
    page.get_by_label("Prefix").press_sequentially("ti")
    expect(page.get_by_text("ti leads to 1 word: tiger")).to_be_visible()
    page.get_by_role("tab", name="The longest chain").click()
    expect(page.get_by_alt_text("A chain of 2 is marked")).to_be_visible()
    page.get_by_role("tab", name="Watch a search").click()
    expect(page.get_by_role("group", name="Step player")).to_contain_text("cat")

    box.fill("")
    ime = page.context.new_cdp_session(page)
    for fragment in ("ｒ", "り", "りｎ", "りんｇ", "りんご"):
        ime.send(
            "Input.imeSetComposition", {"text": fragment, "selectionStart": 1, "selectionEnd": 1}
        )
        page.wait_for_timeout(100)
    ime.send("Input.insertText", {"text": "りんご"})
    page.get_by_role("button", name="Use these words").click()
    expect(page.get_by_text("1 word: りんご (ringo)")).to_be_visible()
    expect(box).to_have_value("りんご")


COUNT_WHAT_IS_LEFT = """
import gc, ipywidgets, matplotlib.figure as mf; gc.collect()
figures = sum(isinstance(thing, mf.Figure) for thing in gc.get_objects())
runs = [*globals().get('runs', []), len(ipywidgets.widgets.widget._instances)]
print(f'run {len(runs)}: {figures} figures, {runs[-1] - runs[0]} more widgets')
"""


def test_two_players_step_on_their_own_and_a_second_run_leaks_nothing(lab):
    player = "Player(square_steps('area lead wall lady ball'))"
    first = "from puzzlelib import *; from puzzlelib.widgets import *; Playground('cat tiger')"
    page = lab("players.ipynb", first, player, player, COUNT_WHAT_IS_LEFT)
    for run in (1, 2):
        run_all(page)
        left = page.locator(".jp-OutputArea-output").last
        expect(left).to_have_text(f"run {run}: 0 figures, 0 more widgets")
    one, other = (page.get_by_role("group", name="Step player").nth(n) for n in (0, 1))
    expect(other.locator(".sentence")).to_have_text("Try area in row 1.")
    before = one.locator(".stage").screenshot()
    one.get_by_text("Forward").click()
    expect(one.locator(".sentence")).to_have_text("No word starts with r, so take back area.")
    expect(one.locator(".now")).to_contain_text('"reject"')
    assert one.locator(".stage").screenshot() != before
    one.get_by_text("Next solution").click()
    expect(one.locator(".sentence")).to_contain_text("Found wall area lead lady")
    one.get_by_text("Back", exact=True).click()
    one.get_by_role("slider").press("ArrowLeft")
    expect(one.locator(".counts")).to_contain_text("Step 9 of")
    for key, step in (("ArrowDown", 8), ("ArrowUp", 9)):  # and the notebook stays on this cell
        page.keyboard.press(key)
        expect(one.locator(".counts")).to_contain_text(f"Step {step} of")
        expect(one.get_by_role("slider")).to_be_focused()
    one.get_by_label("Speed").select_option("fast")
    one.get_by_text("Play", exact=True).click()
    expect(one.locator(".counts")).to_contain_text("Step 29 of 29")
    one.get_by_text("Filmstrip").click()
    expect(one.locator("figure")).to_have_count(6)
    expect(other.locator(".counts")).to_contain_text("Step 1 of")


def test_a_game_on_a_small_screen(lab):
    words = "コップ ぷりんと とら らくだ だちょう うし"
    page = lab("game.ipynb", f"from puzzlelib.widgets import *; GameBoard({words!r})", height=720)
    run_all(page)
    entry, trail = page.get_by_label("Type a word"), page.locator(".trail")
    refusal = page.locator(".board").get_by_role("alert")
    for typed in ("koppu", "rakuda"):
        expect(page.get_by_text("Your move")).to_be_visible()
        entry.fill(typed)
        entry.press("Enter")
    expect(refusal).to_have_text("ぷりんと ends in と (to), but らくだ starts with ら (ra).")
    expect(refusal).to_be_in_viewport(ratio=1)

    entry.fill("tokei")
    entry.press("Enter")
    expect(refusal).to_have_text("tokei is not in the list.")
    page.get_by_role("button", name="Type or upload words").click()
    page.locator(".jupyter-widgets textarea").fill(f"{words} とけい いくら")
    page.get_by_role("button", name="Use these words").click()
    expect(page.get_by_role("button", name="とけい")).to_be_visible()
    expect(trail).to_have_text("コップ → ぷりんと")
    entry.press("Enter")
    expect(trail).to_have_text("コップ → ぷりんと → とけい → いくら")

    page.get_by_role("button", name="Take back").press("Enter")
    expect(trail).to_have_text("コップ → ぷりんと")
    page.get_by_role("button", name="とら").press("Space")
    expect(trail).to_have_text("コップ → ぷりんと → とら → らくだ")


def test_typed_words_outlive_a_reload_and_a_restart(lab, lessons):
    code = "import os, puzzlelib.widgets as w; print('kernel', os.getpid()); w.WordBox('owl')"
    page = lab("mine.ipynb", code, height=720)
    run_all(page)
    box = page.get_by_label("Words", exact=True)
    box.fill("")
    box.press_sequentially("cat tiger rat")  # and never leaves the box
    saved = lessons / "my-words" / "my-words.txt"
    expect(page.get_by_text("Saved in my-words/my-words.txt")).to_be_visible()
    first_kernel = page.locator(".jp-OutputArea-output").first.inner_text()

    page.reload()
    wait_for_kernel(page)
    page.click('.lm-MenuBar-itemLabel:text-is("Kernel")')
    page.click('.lm-Menu-itemLabel:text-is("Restart Kernel and Run All Cells…")')
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(page.get_by_text("3 words: cat tiger rat")).to_be_in_viewport()
    assert page.locator(".jp-OutputArea-output").first.inner_text() != first_kernel
    assert saved.read_text(encoding="utf-8") == "cat tiger rat"

    def upload(content):
        (file := lessons.parent / "class.csv").write_bytes(content)
        page.locator(".puzzlelib-word-box input[type=file]").set_input_files(file)

    upload(b"cat\n" * 3_250_000)
    expect(page.get_by_text("class.csv is 13 MB")).to_be_in_viewport()
    for _ in range(2):  # the same file again
        upload("机,駅\n猫,犬\n".encode())
        expect(page.get_by_text("Which column holds the words?")).to_be_in_viewport()
        page.get_by_label("Column").select_option(label="Every cell is a word")
        page.get_by_role("button", name="Use these readings").click()
        expect(page.get_by_role("cell", name="つくえ tsukue")).to_be_in_viewport()
        expect(page.get_by_role("alert")).to_have_count(0)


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


def test_a_learner_works_through_a_lesson(lab):
    page = lab(LESSON.name, height=WHOLE_LESSON)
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
