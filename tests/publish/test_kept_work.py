"""What a page keeps of a student's work, and who else gets to see it."""

import re
from unittest.mock import patch

import pytest
from browser import browser, started  # noqa: F401
from firefox import firefox
from playwright.sync_api import expect

from puzzlelib import load_words
from puzzlelib.publish import running
from puzzlelib.publish.forms import FORM
from puzzlelib.publish.handouts import handouts
from puzzlelib.publish.worksheet import worksheet
from puzzlelib.widgets.chains import ChainBuilder

ANSWER = "def double(n): return 'by Aiko'"


def draw_a_board(code, *_):
    """Stands in for the kernel, which is slow to start."""
    form = ChainBuilder("cat toad dog").for_handout()
    code[-1][0].outputs = [{"output_type": "display_data", "data": {FORM: form}}]
    return {}


@pytest.fixture
def export(tmp_path, write_notebook):
    def export(folder, stem="lesson", title="Doubling", name="double", says="Twice n.", before=()):
        stub = f'def {name}(n):\n    """{says}"""\n    ...'
        cells = (f"# {title}\n{says}", "md"), *before, (stub, "exercise", {"id": "one"}), "board"
        path = write_notebook(tmp_path / f"{stem}.ipynb", *cells)
        with patch.object(running, "run", draw_a_board):
            handouts([path], tmp_path / folder, runs=True)
        return tmp_path / folder / f"{stem}.html"

    return export


@pytest.fixture
def context(browser):  # noqa: F811
    with browser.new_context(offline=True) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context
        assert errors == []


def visit(tab, file):
    tab.goto(file.as_uri())
    started(tab)
    return tab


def work_on(tab):
    tab.locator("[data-cell=one] textarea").fill(ANSWER)
    tab.get_by_label("Your name").fill("Aiko")
    tab.get_by_role("button", name="toad").click()
    return tab


def expect_work(tab):
    expect(tab.locator("[data-cell=one] textarea")).to_have_value(ANSWER)
    expect(tab.get_by_label("Your name")).to_have_value("Aiko")


def expect_no_work(tab):
    expect(tab.locator(".board .status")).to_contain_text("Choose any word to start")
    expect(tab.locator("[data-cell=one] textarea")).to_have_value(re.compile("Twice n"))
    expect(tab.get_by_label("Your name")).to_have_value("")


def test_a_corrected_lesson_keeps_the_work_and_a_namesake_does_not_get_it(export, context):
    tab = work_on(visit(context.new_page(), export("first")))
    expect_no_work(visit(tab, export("other title", title="Halving")))
    expect_no_work(visit(tab, export("other exercise", name="halve")))
    added = [("def warm_up(): ...", "exercise")]
    expect_work(visit(tab, export("corrected", says="Two times n.", before=added)))


def test_storage_is_left_alone_until_the_page_has_loaded(export, context):
    """Any sooner, Chromium may show a page on disk an empty one."""
    context.add_init_script("""window.touched = new Set();
      const { getItem } = Storage.prototype;
      Storage.prototype.getItem = function (key) {
        touched.add(document.readyState);
        return getItem.call(this, key);
      };""")
    tab = work_on(visit(context.new_page(), export("a")))
    assert tab.evaluate("[...touched]") == ["complete"]


def test_clearing_asks_first_and_then_reaches_every_page(export, context):
    behind, beside, here = export("a", "behind"), export("b", "beside"), export("a", "here")
    other_tab = work_on(visit(context.new_page(), beside))
    tab = work_on(visit(work_on(visit(context.new_page(), behind)), here))
    tab.evaluate("localStorage.notOurs = 'stays'")
    asked = []
    tab.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    tab.get_by_role("button", name="Clear my work").click()
    assert re.search("every lesson.*lose whatever you have not saved", asked[0], re.DOTALL)
    tab.reload()
    started(tab)
    expect_work(tab)
    expect(tab.locator(".trail")).to_have_text("toad")

    tab.once("dialog", lambda dialog: dialog.accept())
    tab.get_by_role("button", name="Clear my work").click()
    expect(tab.locator(".saving .status")).to_contain_text("are gone from every lesson")
    expect_no_work(tab)
    expect_no_work(other_tab)
    tab.go_back()
    expect_no_work(tab)
    for each in (tab, other_tab):
        stored = each.evaluate("JSON.stringify([localStorage, sessionStorage])")
        assert not re.search("Aiko|toad", stored)
        assert "notOurs" in stored


def test_clearing_reaches_other_folders_though_firefox_keeps_each_file_apart(export, tmp_path):
    first, later = export("USB #1", "週 1"), export("USB #1", "週 #2")  # only the index knows both
    before, since = export("last; term=1/a", "before"), export("next", "since")
    unheard = export("last year", "unheard")  # it clears itself when it is next opened
    name = "() => document.querySelector('[name=who]').value"
    # Left to itself, a Firefox under remote control lets all files share one storage.
    (tmp_path / "prefs.js").write_text('user_pref("remote.prefs.recommended", false);')

    def sign(tab, *pages):
        for page in pages:
            tab.visit(page)
            tab.call("() => document.querySelector('[name=who]').focus()")
            tab.type("Aiko")

    with firefox(tmp_path) as tab:
        sign(tab, unheard)
        tab.send("storage.deleteCookies")
        sign(tab, before, first)
        tab.send("storage.deleteCookies")  # as a restart does to those of files
        sign(tab, later, since)
        tab.visit(first)
        assert tab.call(name) == "Aiko"
        tab.call("() => { confirm = () => true; return document.forms.save.clear.onclick() }")
        for page in (later, first, before, since, unheard):
            tab.visit(page)
            assert tab.call(name) == ""
        sign(tab, unheard)  # the next student's work stays
        tab.visit(unheard)
        assert tab.call(name) == "Aiko"


@pytest.mark.parametrize(("kind", "words"), [("square", "square-words"), ("chain", "animals")])
def test_each_puzzle_of_a_worksheet_outlasts_a_reload_but_not_its_tab(
    kind, words, context, tmp_path
):
    sheet = worksheet(kind, load_words(words), level="easy", variants=2, out=tmp_path).sheet
    tab = visit(context.new_page(), sheet)
    boards = tab.locator(".board")
    expect(boards).to_have_count(tab.locator(".shown").count())
    fresh = boards.all_inner_texts()
    if kind == "square":
        boards.last.get_by_role("button", name="Row 3").click()
    for word in boards.last.locator(".choices button").all():
        word.click()
        if boards.last.get_by_role("button", name="Take back", disabled=False).count():
            break
    played = boards.all_inner_texts()
    assert played != fresh
    tab.reload()
    started(tab)
    expect(boards).to_have_text([*fresh[:-1], played[-1]], use_inner_text=True)
    expect(visit(context.new_page(), sheet).locator(".board")).to_have_text(
        fresh, use_inner_text=True
    )
    boards.last.get_by_role("button", name="Start again").click()
    tab.reload()
    started(tab)
    expect(boards).to_have_text(fresh, use_inner_text=True)


def test_a_browser_that_keeps_nothing_still_plays_and_clears(export, context):
    for storage in ("localStorage", "sessionStorage"):
        context.add_init_script(
            f"Object.defineProperty(window, '{storage}', {{get() {{throw 0}}}})"
        )
    tab = work_on(visit(context.new_page(), export("first")))
    expect(tab.locator(".trail")).to_have_text("toad")
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.get_by_role("button", name="Clear my work").click()
    expect_no_work(tab)
