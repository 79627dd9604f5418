"""The player's front end in a real browser, on screen and on paper."""

import pytest
from browser import browser, started  # noqa: F401
from playwright.sync_api import expect

import puzzlelib as pl
from puzzlelib.draw.shapes import Label
from puzzlelib.exercises import EXERCISES
from puzzlelib.exercises.recording.record import record
from puzzlelib.exercises.recording.state import packed
from puzzlelib.trie import insertion_steps
from puzzlelib.widgets import Player, watch
from puzzlelib.widgets.static import embed, scripts

FIVE = "area lead wall lady ball"
SQUARES = EXERCISES["find_squares"]
NO_UNDO = SQUARES.compiled(SQUARES.solution_source.replace("rows.pop()", "pass"))
A4 = 680  # pixels between its margins


@pytest.fixture(scope="module")
def opened(browser):  # noqa: F811
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def show(form, width=1280, height=720):
        page.goto("about:blank")
        page.emulate_media(media="null")
        page.set_viewport_size({"width": width, "height": height})
        page.set_content(f'<body style="margin: 0">{embed(form)}{scripts(["player"])}')
        started(page)
        expect(page.locator(".counts")).to_contain_text("Step 1 of")
        return page

    yield show
    page.close()
    assert not errors


def test_a_wrong_run_leads_to_its_mistake(opened):
    page = opened(watch(NO_UNDO).for_handout())
    expect(page.locator(".calls div:visible")).to_have_count(1)
    page.get_by_label("Speed").select_option("fast")
    page.get_by_text("Play", exact=True).click()
    expect(page.locator(".wrong .sentence")).to_contain_text("is still in rows")
    expect(page.get_by_text("Play", exact=True)).to_be_visible()
    expect(page.locator(".calls div:visible")).to_have_count(3)
    expect(page.locator("dd").first).to_have_text("['at', 'to']")
    page.locator(".calls div").nth(1).click()
    expect(page.locator(".sentence")).to_contain_text("Call find_squares(['at']")
    page.get_by_text("Goes wrong at step").click()
    expect(page.locator(".wrong .sentence")).to_be_visible()


def long_function(n):
    for _ in range(2):
        n += 1
    # fmt: off
    n += sum([
        1,
        2,
        3,
        4,
        5,
        6,
        7,
        8,
        9,
        10,
        11,
        12,
        13,
        14,
        15,
        16,
    ])
    # fmt: on
    return n


@pytest.mark.parametrize(
    "player",
    [
        lambda: Player(pl.square_steps(FIVE), code=True),
        lambda: Player(pl.chain_steps(pl.load_words("countries")[:30]), 12, code=True),
        lambda: watch(long_function, 1),
    ],
)
@pytest.mark.parametrize("width", [360, 1100])
def test_the_lit_line_stays_in_view_and_only_code_scrolls_sideways(opened, player, width):
    player = player()
    page = opened(player.for_handout(), width, 560)  # what JupyterLab leaves of 720
    for _ in player.steps[:12]:
        expect(page.locator(".listing .lit")).to_be_in_viewport(ratio=0.95)
        page.get_by_role("slider").press("ArrowUp")
    page.get_by_text("Filmstrip").click()
    sideways = """[...document.querySelectorAll("*")]
        .filter((e) => e.clientWidth && e.scrollWidth > e.clientWidth + 1)
        .filter((e) => !e.closest(".listing, .calls div")).map((e) => e.className)"""
    assert page.evaluate(sideways) == []


def test_it_plays_without_its_code_and_without_its_picture(opened):
    form = watch(NO_UNDO).for_handout()
    page = opened(form | {"state": {"film": form["state"]["film"]}})
    page.get_by_text("Goes wrong at step").click()
    expect(page.locator(".stage svg")).to_be_visible()
    expect(page.locator("details")).to_be_hidden()
    page = opened(form | {"state": packed(record(NO_UNDO))})
    page.get_by_text("Forward").click()
    expect(page.locator(".listing .lit")).to_have_text("if len(rows) == size:")
    expect(page.locator("dt").first).to_have_text("rows")


def test_values_stay_text(opened):
    page = opened(watch(lambda text: [text], "<img src=x>").for_handout())
    page.get_by_role("slider").press("End")
    page.get_by_text("Filmstrip").click()
    expect(page.locator(".calls")).to_contain_text("<img src=x>")
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    "player",
    [
        lambda: Player(insertion_steps("area art are lady lead lean"), show=[20]),
        lambda: Player(pl.square_steps(FIVE), show=[20]),
        lambda: Player(pl.square_steps(pl.load_words("english"), 4), 60, show=[20]),
        lambda: Player(pl.chain_steps(pl.load_words("countries")[:30]), 60, show=[20]),
        lambda: watch(NO_UNDO, show=[20]),
    ],
)
def test_paper_has_the_step_asked_for_and_no_label_under_7_points(opened, player):
    player = player()
    page = opened(player.for_handout(), A4)
    page.emulate_media(media="print")
    expect(page.get_by_text("Step 20.")).to_be_visible()
    expect(page.get_by_text("Forward")).to_be_hidden()
    scale = page.locator("figure svg").first.evaluate("svg => svg.getScreenCTM().a")
    shapes = (shape for step in player.film["strip"] for shape in player.picture(step).shapes)
    sizes = [size for shape in shapes if isinstance(shape, Label) for _, size, _ in shape.lines()]
    assert min(sizes) * scale * 72 / 96 >= 7
