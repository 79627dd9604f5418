"""Every lesson's handout, in a real browser with no network."""

import json
import re
import subprocess

import pytest
from browser import browser, started  # noqa: F401
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from puzzlelib.draw.fonts import EM
from puzzlelib.exercises import EXERCISES
from puzzlelib.publish import course, edition
from puzzlelib.publish.handouts import NOT_ON_A_PAGE, handouts

STEMS = [lesson.stem for lesson in course.lessons()]
every_handout = pytest.mark.parametrize("stem", STEMS, scope="module")
QUIZZED = [path.stem for path in course.lessons() if '"quiz"' in path.read_text(encoding="utf-8")]

CLIPPED = """e.getBoundingClientRect().right > innerWidth + 1
  || (getComputedStyle(e).overflowX !== "visible" && e.scrollWidth > e.clientWidth + 1)"""
SCROLLS = """!e.closest("pre, .listing") && e.scrollWidth > e.clientWidth + 1
  && ["auto", "scroll"].includes(getComputedStyle(e).overflowX)"""
DRAWN = "(panels) => (panels.querySelector('.stage').shadowRoot ?? panels).innerHTML"
NEEDS_A_FONT = """[...e.childNodes].some((node) => /[ぁ-鿿]/.test(node.nodeValue))
  && !(getComputedStyle(e).fontFamily.startsWith('"Puzzlelib Kana"')
    && [...document.fonts].some((f) => f.family.includes("Kana") && f.status === "loaded"))"""
# A picture's letters are outlines, scaled from an em. A plot's smallest are 12 units high.
SMALL_PRINT = f"""(() => {{
  const drawn = e.matches("img[src*=svg]") ? atob(e.src.split(",")[1])
    : e.matches("svg") && e.outerHTML;
  if (!drawn) return [...e.childNodes].some((node) => node.nodeValue?.trim())
    && !e.closest("math, sub, sup") && parseFloat(getComputedStyle(e).fontSize) * .75 < 6.99;
  const [, , width, height] = drawn.match(/viewBox="(.*?)"/)[1].split(" ");
  const box = e.getBoundingClientRect(), scale = Math.min(box.width / width, box.height / height);
  const sizes = [...drawn.matchAll(/\\)scale\\(([\\d.]+)\\)"><use/g)]
    .map((found) => found[1] * {EM});
  return Math.min(...(sizes.length ? sizes : [12])) * scale * .75 < 6.95;
}})()"""


def elements(page, fault):
    """Each visible element `e`, in a player or out, that has the `fault`."""
    script = f"""(all) => all.filter((e) => e.checkVisibility() && ({fault}))
      .map((e) => e.alt || e.ariaLabel || e.outerHTML.slice(0, 100))"""
    return page.locator("body *:not(svg *)").evaluate_all(script)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("handouts")
    handouts(out=out)
    return out


@pytest.fixture(scope="module")
def opened(browser, folder, stem):  # noqa: F811
    """A handout, opened once for all its tests."""
    page, requests, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))  # a blocked request, say
    page.goto((folder / f"{stem}.html").as_uri())
    started(page)
    yield page, requests, errors
    page.close()


@pytest.fixture
def visit(opened):
    """Whatever a test does to the page must cause no request and no error."""
    page, requests, errors = opened

    def visit(width=1000, media="screen"):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=media)
        page.evaluate("new Promise((laid) => requestAnimationFrame(() => setTimeout(laid)))")
        return page

    yield visit
    assert (requests, errors) == ([page.url], [])


def test_the_largest_page_is_still_small_when_it_runs(folder, tmp_path):
    largest = max(course.lessons(), key=lambda path: (folder / f"{path.stem}.html").stat().st_size)
    _, page = handouts([largest], tmp_path, runs=True)
    assert b"<textarea" in page.read_bytes()
    assert page.stat().st_size < 1_500_000


@pytest.mark.parametrize("stem", [*STEMS, "index"], scope="module")
def test_it_is_small_and_whole_and_fits_a_phone(visit, folder, stem):
    assert (folder / f"{stem}.html").stat().st_size < 1_500_000
    page = visit(width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("[...document.images].every((i) => i.naturalWidth && i.alt.trim())")
    assert elements(page, NEEDS_A_FONT) == elements(page, SCROLLS) == []
    for link in page.locator("a:not([href^=http])").all():
        file, _, _ = link.get_attribute("href").partition("#")
        target = "(a) => document.getElementById(decodeURIComponent(a.hash.slice(1))) !== null"
        assert (folder / file).exists() if file else link.evaluate(target)
    turns = [link.get_attribute("href") for link in page.locator(".turn a, .lessons a").all()]
    near = [s for s in STEMS if stem == "index" or abs(STEMS.index(s) - STEMS.index(stem)) == 1]
    assert turns == [f"{s}.html" for s in near]


@every_handout
def test_it_holds_no_plumbing_and_no_solution(folder, stem):
    page = BeautifulSoup((folder / f"{stem}.html").read_text(encoding="utf-8"), "html.parser")
    code = "".join(cell.text for cell in page.select(".code"))
    for plumbing in ("check(", "hint(", "solution(", "quiz(", "Player(", "show_source("):
        assert plumbing not in code.replace("_" + plumbing, "")
    assert not page.select(".teacher, .notes, .spoiler")
    assert "Not tried" not in page.text
    players = page.select(".shown[data-front=player] > script")
    for code in filter(None, (json.loads(player.text).get("code") for player in players)):
        assert "".join(code.split()) in "".join(page.main.get_text().split())
    assert not [name for name, e in EXERCISES.items() if e.solution_source in page.text]


def players_in(stem):
    cells = edition.select(course.lessons()[STEMS.index(stem)], teacher=False)
    code = (cell.source for cell in cells if cell.is_code and not cell.tags & NOT_ON_A_PAGE)
    return sum(len(re.findall(r"\b(Player|watch)\(", source)) for source in code)


@every_handout
def test_it_prints_whole(visit, stem):
    page = visit(width=695, media="print")  # A4 less its margins; Letter is wider
    assert elements(page, CLIPPED) == []
    assert elements(page, SMALL_PRINT) == []
    assert page.locator(".spoiler:visible, button:visible, pre .lit:visible").count() == 0
    assert page.locator(".strip:visible:has(figure + figure)").count() == players_in(stem)
    assert page.locator(".room:visible").count() == page.locator(".exercise").count()


@every_handout
def test_players_work_by_mouse_and_keyboard(visit, stem):
    page = visit()
    players = page.get_by_role("group", name="Step player").all()
    assert len(players) == players_in(stem)
    for player in players:
        slider, counts = player.get_by_role("slider"), player.locator(".counts")
        stage, sentence = player.locator(".panels"), player.locator(".sentence")
        first = stage.evaluate(DRAWN), sentence.inner_text()
        player.get_by_role("button", name="Forward").click()
        assert counts.inner_text().startswith("Step 2 of")
        slider.press("End")
        assert stage.evaluate(DRAWN) != first[0]
        assert sentence.inner_text() != first[1]
        slider.press("Home")
        player.get_by_role("button", name="Play").press("Enter")
        expect(slider).not_to_have_value("0")
        slider.press("End")  # or it would play on


@every_handout
def test_a_quiz_answers_on_screen_and_not_on_paper(visit, stem):
    options = visit().locator(".quiz details").all()
    assert bool(options) == (stem in QUIZZED)
    for option in options[:1]:
        assert not option.locator("p").is_visible()
        option.locator("summary").press("Enter")
        assert option.locator("p").inner_text().startswith(("✓", "✗"))
        visit(media="print")
        assert not option.locator("p").is_visible()


def test_on_paper_the_result_of_a_prediction_is_at_the_end(browser, folder):  # noqa: F811
    page = browser.new_page(offline=True)
    page.goto((folder / "02_word_squares.html").as_uri())
    started(page)
    text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf(format="A4")).decode()
    assert re.search(r"at result 1, .*Going further.*Result 1.*625 grids checked", text, re.DOTALL)
    assert text.count("625 grids checked") == 1
    page.locator(".reveal summary").first.click()
    assert page.locator(".reveal + .revealed:visible").count() == 1
    page.close()
