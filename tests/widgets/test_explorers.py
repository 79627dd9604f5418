import datetime
import re
from html import unescape

import ipywidgets as ipw
import pytest

import puzzlelib as pl
from puzzlelib import widgets
from puzzlelib.widgets import squares
from puzzlelib.widgets.word_box import MINE

FIVE = "area lead wall lady ball"
EXPLORERS = [
    widgets.TrieExplorer,
    widgets.SquareExplorer,
    widgets.SquareBuilder,
    widgets.ChainExplorer,
    widgets.ChainBuilder,
    widgets.GameBoard,
]


def said(html):
    """What a reader gets from an HTML widget: its text and its pictures' alt text."""
    text = re.sub(r'<img[^>]* alt="([^"]*)"[^>]*>', r"\1", html.value)
    return unescape(re.sub("<[^>]*>", "", text))


def buttons(builder):
    return {b.description: b for b in builder.choices.children if isinstance(b, ipw.Button)}


def upload(box, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    box.upload.value = [file | {"last_modified": datetime.datetime.now(datetime.UTC)}]


def test_the_playground_answers_for_typed_words():
    playground = widgets.Playground("")
    playground.box.text.value = FIVE
    assert "A trie of 5 words" in said(playground.trie.view)
    assert "2 squares" in said(playground.squares.view)
    playground.box.preset.value = "code-quest"
    assert "20 words, proved the longest" in said(playground.chain.view)
    assert playground.still().count("<img") == 3


def test_bad_input_gets_a_message_and_loses_nothing():
    explorer = widgets.ChainExplorer(FIVE)
    box = explorer.box
    box.text.value = "ice cream\nhot dog"
    assert "one entry or several" in said(box.understood)
    assert (box.text.value, list(box.words)) == ("ice cream\nhot dog", FIVE.split())
    box.text.value = "学校 校長"
    assert "no reading" in said(explorer.view)
    explorer.switches["kanji"].value = True
    assert "2 words, proved" in said(explorer.view)
    box.preset.value = "english"
    box.preset.value = MINE
    assert box.text.value == "学校 校長"


def test_uploads():
    box = widgets.WordBox("cat")
    upload(box, "組.csv", "単語,読み,意味\n机,つくえ,desk\n".encode("cp932"))
    assert "机(つくえ) (tsukue, desk)" in said(box.understood)
    upload(box, "photo.png", b"\x89PNG")
    assert "a picture" in said(box.understood)
    box.text.value += ", えき"
    assert (len(box.words), box.words.gloss("机")) == (2, "desk")


def test_autocomplete():
    explorer = widgets.TrieExplorer("are area lead")
    explorer.prefix.value = "AR"
    assert "2 words: are area" in said(explorer.view)
    explorer.prefix.value = "ax"
    assert "No word starts with ax" in said(explorer.view)
    explorer.box.text.value = "りんご りす"
    for typed in ("rin", "ring", "ringo"):
        explorer.prefix.value = typed
        assert "1 word: りんご" in said(explorer.view)
    explorer.box.text.value = "カレー"
    explorer.prefix.value = "karee"
    assert "1 word: カレー" in said(explorer.view)


def test_square_options_and_near_misses():
    explorer = widgets.SquareExplorer(f"aba bob {FIVE}")
    assert "3 squares" in said(explorer.view)
    explorer.size.value = 3
    assert "1 square." in said(explorer.view)
    explorer.distinct.value = True
    assert "aba is there twice" in said(explorer.view)
    explorer.box.text.value = "ab cd ac bd"
    assert "ab bd; ac cd" in said(explorer.view)
    explorer.double.value = True
    assert "ab cd; ac bd" in said(explorer.view)
    explorer.box.text.value = "card area rear"
    assert "No word starts with" in said(explorer.view)


def test_a_search_says_when_it_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(squares, "SECONDS", -1)
    assert "The search stopped after" in said(widgets.SquareExplorer(FIVE).view)
    monkeypatch.setattr(widgets.chains, "SECONDS", 0)
    assert "not proved" in said(widgets.ChainExplorer(pl.load_words("tangle")).view)


def test_filling_a_square_by_hand():
    builder = widgets.SquareBuilder(f"at to {FIVE}")
    buttons(builder)["lady"].click()
    assert list(buttons(builder)) == ["area"]
    assert "Row 3 must start with d: no word does" in said(builder.view)
    builder.back.click()
    for word in ("WALL", "lead"):
        builder.entry.value = word
    assert "starts with a, so row 2 must too" in said(builder.notice)
    assert builder.entry.value == "lead"
    for word in ("area", "lead", "lady"):
        buttons(builder)[word].click()
    assert "A word square!" in said(builder.view)
    builder.size.value = 2
    assert list(buttons(builder)) == ["at", "to"]


@pytest.mark.parametrize(
    ("words", "rule", "before", "after"),
    [
        ("カレー エビ", "long_mark", 1, 2),
        ("でんしゃ しゃしん", "small_kana", 1, 2),
        ("えのぐ くま", "voicing", 1, 2),
        ("すいか かばん", "final_n", 2, 1),
    ],
)
def test_rule_switches(words, rule, before, after):
    explorer, twin = widgets.ChainExplorer(words), widgets.ChainExplorer(words)
    explorer.switches[rule].value = True
    assert said(explorer.view).startswith(f"{after} word")
    assert said(twin.view).startswith(f"{before} word")


def test_the_graphs_other_switches_and_why_a_chain_is_short():
    explorer = widgets.ChainExplorer("ねこ たこ こま")
    assert "at こ (ko), for one, 2 can arrive and 1 can leave" in said(explorer.view)
    with_romaji = explorer.view.value
    explorer.romaji.value = False
    assert explorer.view.value != with_romaji
    explorer.longest.value = False
    assert "is marked" not in said(explorer.view)
    assert "separate loops" in said(widgets.ChainExplorer("ab ba cd dc").view)


def test_building_a_chain():
    builder = widgets.ChainBuilder("cat tiger toad dog")
    assert "Can you reach 3?" in said(builder.view)
    for word in ("cat", "tiger"):
        buttons(builder)[word].click()
    assert "Stuck at 2 of 3" in said(builder.view)
    builder.back.click()
    for word in ("toad", "dog"):
        buttons(builder)[word].click()
    assert "reached the target" in said(builder.view)
    builder.again.click()
    assert len(buttons(builder)) == 4


def test_playing_the_computer():
    board = widgets.GameBoard("ねこ(cat), こま(top), まど(window), みかん")
    board.entry.value = "nekos"
    assert "not in the list" in said(board.notice)
    board.entry.value = "neko"
    assert "Computer: こま (koma, top). “Every move of mine loses" in said(board.view)
    board.why.value = False
    assert "Every move of mine loses" not in said(board.view)
    board.entry.value = "mikan"
    assert "ends in ま" in said(board.notice)
    buttons(board)["まど (mado, window)"].click()
    assert "You win!" in said(board.view)
    board.back.click()
    board.back.click()
    board.entry.value = "みかん"
    assert "The computer wins" in said(board.view)


@pytest.mark.parametrize("explorer", EXPLORERS)
def test_any_words_give_a_view_and_a_still(explorer):
    shown = explorer(["<b>x</b>", "$a_b$"])
    assert "<b>x</b> $a_b$" in said(shown.box.understood)
    assert not re.search(
        r"<b>x|\$a_b", re.sub('alt="[^"]*"', "", shown.view.value + shown.box.understood.value)
    )
    for text in ("", "!!", "a" * 150, " ".join(pl.load_words("english")[:10_000])):
        shown.box.text.value = text
        assert said(shown.view)
    assert "<img" in shown.still()


def test_redrawing_leaks_no_widgets():
    builder = widgets.ChainBuilder("cat tiger toad dog")
    alive = ipw.widgets.widget._instances
    before = len(alive)
    buttons(builder)["cat"].click()
    builder.again.click()
    assert len(alive) == before


def test_the_progress_bar_follows_the_search(monkeypatch):
    values = []
    monkeypatch.setattr(
        ipw.FloatProgress, "notify_change", lambda self, change: values.append(change["new"])
    )
    with widgets.progress_bar("Counting") as progress:
        pl.count_word_squares(FIVE, progress=progress)
    assert 1.0 in values
