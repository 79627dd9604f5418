"""Autocomplete and the builders in a page on disk, with no kernel and no network."""

import base64
import json
import zlib
from random import Random

import pytest
from browser import browser, started  # noqa: F401
from playwright.sync_api import expect

import puzzlelib as pl
from puzzlelib.shiritori.game import Game
from puzzlelib.widgets import ChainBuilder, Playground, SquareBuilder, TrieExplorer
from puzzlelib.widgets.chains import chain_form
from puzzlelib.widgets.squares import square_form
from puzzlelib.widgets.static import embed, lists_once, scripts
from puzzlelib.words import kana

FIVE = "area lead wall lady ball"
HOSTILE = ["<b>x</b>", "b</script><!--", "a`b`c", "$a_b$"]


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):  # noqa: F811
    """Opens widgets or forms in the one tab of a phone or a laptop, and returns the page."""
    file, faults = tmp_path_factory.mktemp("page") / "page.html", []
    tabs = {}
    for phone, (width, height) in {False: (1280, 720), True: (360, 640)}.items():
        size = {"width": width, "height": height}
        tabs[phone] = tab = browser.new_page(viewport=size, has_touch=phone, offline=True)
        tab.add_init_script("sessionStorage.clear()")  # where a board keeps its moves
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda sent: sent.url == file.as_uri() or faults.append(sent.url))

    def open_page(*shown, phone=False):
        forms = [one if isinstance(one, dict) else one.for_handout() for one in shown]
        body = lists_once("".join(map(embed, forms))) + scripts(form["front"] for form in forms)
        file.write_text(f'<!doctype html><meta charset="utf-8">{body}', encoding="utf-8")
        assert file.stat().st_size < 1_500_000
        tabs[phone].goto(file.as_uri())
        started(tabs[phone])
        expect(tabs[phone].locator(".board")).to_have_count(len(forms))
        return tabs[phone]

    yield open_page
    assert faults == []


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label).first.click()


def enter(page, *words):
    for word in words:
        page.get_by_role("textbox").fill(word)
        page.keyboard.press("Enter")


def offered(page):
    return page.locator(".choices button").evaluate_all("all => all.map(b => b.firstChild.data)")


def status(page):
    return page.get_by_role("status").inner_text()


def notice(page):
    return page.get_by_role("alert").inner_text()


def rows(page):
    return page.locator(".grid > *").all_text_contents()


def suggested(page, typed):
    page.get_by_label("Prefix").fill(typed)
    return status(page)


def test_autocomplete(opened):
    page = opened(TrieExplorer("lead area are", "l"))
    assert status(page) == "l leads to 1 word: lead"
    assert suggested(page, "ＡR") == "ar leads to 2 words: are area"
    assert page.locator(".trie g.lit").all_text_contents() == ["r", "a", ""]
    assert page.locator(".trie g.ends").all_text_contents() == ["a", "e", "d"]
    assert suggested(page, "ax") == "No word starts with ax."
    assert page.locator(".trie g.lit").all_text_contents() == ["a", ""]
    page.locator(".trie g", has_text="d").click()
    assert status(page) == "lead leads to 1 word: lead"


def test_autocomplete_agrees_with_the_trie_on_a_dictionary(opened):
    english = pl.load_words("english")
    page, trie = opened(TrieExplorer(english)), pl.Trie(english)
    for prefix in ("s", "co", "puz", "inter"):
        below = list(trie.starting_with(prefix))
        start = f"{prefix} leads to {len(below):,} words: {' '.join(below[:12])}"
        assert suggested(page, prefix).startswith(start)
        folds = page.locator(".trie g.fold").all_text_contents()
        hidden = sum(int(fold.replace(",", "")) for fold in folds)
        assert hidden + page.locator(".trie g.ends").count() == len(english)
    assert "not shown" in page.locator(".key").inner_text()


def test_romaji_is_followed_as_it_is_typed(opened):
    page = opened(TrieExplorer("りんご りす カレー きって きつね"))
    assert "not shown" not in page.locator(".key").inner_text()
    meant = {"rin": "りん", "ring": "りん", "ringo": "りんご", "リン": "りん", "karee": "かれー"}
    for typed, prefix in (meant | {"kit": "き", "kitt": "きっ", "kitun": "きつ"}).items():
        assert suggested(page, typed).startswith(f"{prefix} leads to")


def test_what_was_typed_comes_before_what_might_have_been_left_out(opened):
    words = "とまと とうふ きんえん きんねん しょう しよう みづ みず"
    page = opened(TrieExplorer(words), ChainBuilder(words))
    page.get_by_label("Prefix").fill("tom")
    expect(page.get_by_role("status").first).to_contain_text("とまと")
    meant = {"kinnen": "きんねん", "shiyou": "しよう", "shou": "しょう", "mizu": "みず"}
    assert played_by(page, list(meant)) == meant


def test_every_way_to_type_a_word(opened):
    words = (
        "とうふ しんぶん きんようび きねん きんえん まっちゃ ジェット コーヒー 机(つくえ) ちぢみ"
    )
    page = opened(ChainBuilder(words))
    ways = {
        "とうふ": "tofu tōfu TOUHU トウフ ﾄｳﾌ",
        "しんぶん": "shimbun sinbunn",
        "きんようび": "kin'yōbi kinyoubi",
        "きねん": "kinen",
        "きんえん": "kin'en kinnenn",
        "まっちゃ": "matcha mattya",
        "ジェット": "jetto",
        "コーヒー": "ko-hi- kōhī kohi こーひー",
        "机(つくえ)": "机 机（つくえ） tukue",
        "ちぢみ": "chijimi tidimi",
    }
    for word, typed in ways.items():
        assert dict.fromkeys(typed.split(), word) == played_by(page, typed.split())
    assert played_by(page, ["tofus", "tof"]) == {"tofus": "", "tof": ""}


def played_by(page, texts):
    """The word that each text plays as the first of a chain."""
    script = """texts => texts.map((text) => {
      const [, again, entry, play] = document.querySelector(".controls").children;
      again.click(); entry.value = text; play.click();
      return document.querySelector(".trail").textContent;
    })"""
    return dict(zip(texts, page.evaluate(script, texts), strict=True))


@pytest.mark.parametrize("name", ["japanese-easy", "countries-ja"])
def test_the_romaji_on_show_can_be_typed(opened, name):
    words = pl.load_words(name)
    page = opened(chain_form(words[::3], pl.Rules(), None))
    shown = {kana.romaji(key): word for key, word in zip(words.keys, words, strict=True)}
    shown = {sound: word for sound, word in shown.items() if word in words[::3]}
    assert played_by(page, list(shown)) == shown


def test_filling_a_square_by_hand(opened):
    page = opened(SquareBuilder(f"at to {FIVE}"))
    press(page, "lady")
    assert (offered(page), rows(page)) == (["area"], ["lady", "a", "d", "y"])
    assert "Row 3 must start with d: no word does" in status(page)
    press(page, "Take back")
    enter(page, "WALL", "lead")
    assert notice(page) == "Column 2 starts with a, so row 2 must too."
    expect(page.get_by_role("textbox")).to_have_value("lead")
    enter(page, "at")
    assert notice(page) == "at has 2 letters, and a row has 4."
    press(page, "area", "lead", "lady")
    assert "A word square!" in status(page)
    page.get_by_label("Size").select_option("2")
    assert offered(page) == ["at", "to"]


def test_starting_again_keeps_the_row_that_was_given(opened):
    page = opened(SquareBuilder(f"at to {FIVE}", rows="Wall"))
    press(page, "area", "Start again")
    assert rows(page) == ["wall", "a", "l", "l"]
    page.get_by_label("Size").select_option("2")
    press(page, "Start again")
    assert rows(page) == ["wall", "a", "l", "l"]
    assert notice(opened(SquareBuilder(FIVE, rows="tall"))).startswith("tall is not in the list.")


def test_building_a_chain_by_keyboard_alone(opened):
    page = opened(ChainBuilder("cat tiger toad dog"))
    assert "Can you reach 3?" in status(page)
    for key in ["Tab"] * 5 + ["Enter", "Enter"]:
        page.keyboard.press(key)
    assert "Stuck at 2 of 3" in status(page)
    assert page.locator(".badges text").all_text_contents() == ["1", "2"]
    for key in ["Shift+Tab"] * 4 + ["Space"] + ["Tab"] * 5 + ["Enter", "Enter"]:
        page.keyboard.press(key)
    assert page.locator(".trail").inner_text() == "cat → toad → dog"
    assert "reached the target" in status(page)


def test_the_keyboards_place_stays_in_view_on_a_phone(opened):
    page = opened(SquareBuilder(FIVE), phone=True)
    page.evaluate("document.body.style.paddingTop = '100vh'")
    page.keyboard.press("Tab")
    page.get_by_role("button", name="ball").focus()
    page.evaluate("scrollTo(0, 0)")
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_be_in_viewport(timeout=5000)


def test_the_picture_marks_the_chain_and_its_words_can_be_pressed(opened):
    page = opened(ChainBuilder("cat tiger toad dog"))
    before = page.locator(".map [id^=shape]:visible").count()
    page.locator(".playable").first.click()
    assert offered(page) == ["tiger", "toad"]
    assert page.locator(".map [id^=shape]:visible").count() == before + 3  # arrow, word and halo
    press(page, "Start again")
    assert page.locator(".map [id^=shape]:visible").count() == before


@pytest.mark.parametrize(
    "rules", [pl.Rules(), pl.Rules("vowel", "join", "ignore", "forbid")], ids=["usual", "other"]
)
def test_the_moves_on_offer_are_those_of_the_rules(opened, rules):
    words, random = pl.load_words("japanese-easy"), Random(0)
    page, game = opened(ChainBuilder(words, rules)), Game(words, rules)
    for _ in range(8):
        word = random.choice([edge for edge in game.moves() if game.graph.leaving[edge.last]]).word
        game.play(word)
        enter(page, word)
        assert offered(page) == [edge.word for edge in game.moves()]


def test_refusals(opened):
    page = opened(ChainBuilder("コップ ぷーる るす すいか みかん", pl.Rules(final_n="forbid")))
    enter(page, "koppu", "rusu")
    assert status(page).endswith("The next word starts with プ (pu).")
    assert notice(page) == "コップ ends in プ (pu), but るす starts with る (ru)."
    press(page, "ぷーる")
    page.get_by_role("textbox").press("Enter")  # refused before, and legal now
    assert page.locator(".trail").inner_text() == "コップ → ぷーる → るす"
    enter(page, "rusu")
    assert notice(page) == "るす has been used already."
    enter(page, "mikan")
    assert notice(page).startswith("みかん cannot be played: it ends in")


def test_only_a_finished_word_is_played(opened):
    page = opened(ChainBuilder("りす りすく すいか"))
    box, trail = page.get_by_role("textbox"), page.locator(".trail")
    box.fill("りす")
    box.blur()
    assert trail.inner_text() == ""
    box.fill("")
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "りす", "selectionStart": 2, "selectionEnd": 2})
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    ime.send("Input.insertText", {"text": "りす"})
    # Safari's Enter comes after the composition has ended, and is known only by its key code.
    safari = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    ime.send("Input.dispatchKeyEvent", safari)
    assert (trail.inner_text(), box.input_value()) == ("", "りす")
    box.press("Enter")
    assert trail.inner_text() == "りす"


def test_a_square_worksheet_keeps_its_given_letters_and_its_secret(opened):
    bank = pl.WordList(sorted(FIVE.split()))
    form = square_form(bank, 4, {(0, 0): "w", (2, 3): "d"})
    packs = (base64.b64decode(form["state"]["puzzle"][part]) for part in ("packed", "facts"))
    state = {name: v for pack in packs for name, v in json.loads(zlib.decompress(pack)).items()}
    assert [name for name, value in state.items() if "wall" in str(value)] == ["keys"]
    page = opened(form)
    assert (rows(page), offered(page)) == (["w", "", "d", "d"], list(bank))
    press(page, "ball")
    assert notice(page) == "Box 1 of row 1 holds w, so ball does not fit there."
    press(page, "Row 3", "lead")
    assert (rows(page), offered(page)) == (["wl", "e", "lead", "d"], list(bank))
    press(page, "wall", "area", "lady")
    assert "A word square!" in status(page)


def test_a_chain_worksheet_offers_every_card(opened):
    page = opened(chain_form(pl.WordList("cat tiger toad dog"), pl.Rules(), 3))
    press(page, "cat", "dog")
    assert offered(page) == ["tiger", "toad", "dog"]
    assert notice(page) == "cat ends in t, but dog starts with d."
    press(page, "toad", "dog")
    assert "reached the target" in status(page)


def test_words_stay_text(opened):
    words = pl.WordList(HOSTILE, {"$a_b$": "the `x` <i>key</i>"})
    page = opened(TrieExplorer(words, "$"), ChainBuilder(words), SquareBuilder(words, 5))
    assert "$a_b$ (the `x` <i>key</i>)" in page.get_by_role("status").first.inner_text()
    assert offered(page) == [*HOSTILE, "$a_b$", "a`b`c"]
    assert page.locator("b, .status i, .choices i").count() == 0


def test_dictionaries_on_a_phone(opened):
    english, long = pl.load_words("english"), ["a" * 150, "ab" * 6]
    page = opened(
        ChainBuilder(pl.load_words("code-quest")),
        TrieExplorer(english),
        SquareBuilder(english, rows="game"),
        ChainBuilder(english),
        ChainBuilder(long),
        SquareBuilder(long),
        Playground(FIVE),
        phone=True,
    )
    for board in page.locator(".board:has(.choices)").all():
        before = board.get_by_role("status").inner_text()
        board.locator(".choices button").first.tap()
        assert board.get_by_role("status").inner_text() != before
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.get_by_text("2 squares.").last).to_be_visible()


def test_a_page_holds_a_dictionary_once(opened):
    words = pl.load_words("japanese")
    page = opened(TrieExplorer(words, "つくえ"), SquareBuilder(words), SquareBuilder(FIVE))
    assert "机(つくえ) (tsukue, desk" in page.get_by_role("status").first.inner_text()
    assert page.locator(".square .choices button").count() == 24 + 5
    assert len(page.content().encode()) < 900_000  # which leaves room for its kanji's font


def test_credit_on_screen_and_the_still_on_paper(opened):
    words = pl.load_words("japanese")[:20]
    page = opened(TrieExplorer(words))
    expect(page.locator(".by-hand").get_by_text(words.credit)).to_be_visible()
    expect(page.locator(".still")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".board")).to_be_hidden()
    expect(page.locator(".still").get_by_text(words.credit)).to_be_visible()
    page.emulate_media(media="screen")
