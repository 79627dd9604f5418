import pytest
from browser import browser  # noqa: F401
from playwright.sync_api import expect
from real_lab import jupyterlab, open_notebook, run_all, write_notebook

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):  # noqa: F811
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder) as address:

        def opened(name, *cells, height=3000):
            for context in browser.contexts:  # an open JupyterLab keeps the processor busy
                context.close()
            if cells:
                write_notebook(folder / "lessons" / name, *cells)
            return open_notebook(browser, address(name), height)

        yield opened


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
    cell = "Player(square_steps('area lead wall lady ball'))"
    first = "from puzzlelib import *; from puzzlelib.widgets import *; Playground('cat tiger')"
    page = lab("players.ipynb", first, cell, cell, COUNT_WHAT_IS_LEFT)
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
