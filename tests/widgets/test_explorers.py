import re
from html import unescape

import ipywidgets as ipw
import pytest

import puzzlelib as pl
from puzzlelib import widgets
from puzzlelib.markup import to_html
from puzzlelib.widgets import bar, squares
from puzzlelib.widgets.explain import explained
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
    """What a reader gets from HTML, or an HTML widget: its text and its pictures' alt text."""
    html = getattr(html, "value", html)
    text = re.sub(r'<img[^>]* alt="([^"]*)"[^>]*>', r"\1", html)
    return unescape(re.sub("<[^>]*>", "", text))


def turn_to(playground, title):
    playground.tabs.selected_index = playground.tabs.titles.index(title)
    return playground.parts[playground.tabs.selected_index]


def test_the_playground_answers_for_typed_words():
    playground = widgets.Playground("")
    playground.box.text.value = FIVE
    assert "A trie of 5 words" in said(playground.still())
    assert "2 squares" in said(turn_to(playground, "Word squares").view)
    playground.box.preset.value = "code-quest"
    assert "20 words, proved the longest" in said(turn_to(playground, "The longest chain").view)
    assert playground.for_handout()["still"].count("<img") == 3


def test_the_playground_works_only_on_the_tab_on_show(monkeypatch):
    playground = widgets.Playground(FIVE)
    found = turn_to(playground, "Word squares")
    turn_to(playground, "The trie")
    with monkeypatch.context() as patch:
        patch.setattr(squares, "word_squares", None)
        playground.box.text.value = f"{FIVE} tall"
    assert "3 squares" in said(turn_to(playground, "Word squares").view) == said(found.view)


def test_the_playground_plays_a_search_on_the_words_in_the_box():
    playground = widgets.Playground("bit ice ten")
    watching = turn_to(playground, "Watch a search")
    assert "bit ice ten" in said(watching.screen.children[0].still())
    playground.box.preset.value = "english"
    for search in watching.search.options:
        watching.search.value = search
        assert "uses 45 of your words" in said(watching.view)
        assert len(watching.screen.children) == 1


def test_bad_input_gets_a_message_and_loses_nothing():
    explorer = widgets.ChainExplorer(FIVE)
    box = explorer.box
    box.text.value = "ice cream\nhot dog"
    assert "one entry or several" in said(box.understood)
    assert (box.text.value, list(box.words)) == ("ice cream\nhot dog", FIVE.split())
    box.text.value = "学校 校長"
    assert "no reading" in said(explorer.view)
    box.as_written = True
    assert "2 words, proved" in said(explorer.view)
    box.preset.value = "english"
    box.preset.value = MINE
    assert box.text.value == "学校 校長"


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
    view = said(widgets.ChainExplorer(pl.load_words("tangle")).view)
    assert ("not proved" in view, "Why no longer" in view) == (True, False)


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


def test_a_long_chain_can_be_read_and_copied_whole():
    words = pl.load_words("english-10")
    view = widgets.ChainExplorer(words).view.value
    copied = pl.parse_words(said(view.split("</summary>")[1].split("</details>")[0]))
    assert pl.is_chain(copied)
    assert said(view).startswith(f"{len(copied):,} words")
    assert not re.search(r"\d{4}", said(view))


def test_the_squares_on_show_are_not_single_letters():
    view = said(widgets.SquareExplorer(pl.load_words("japanese")[:3000]).view)
    shown = view.split("10 word squares: ")[1].split("; ")
    assert min(len(square.split()) for square in shown) > 2
    assert "A 8 ×" not in said(widgets.SquareExplorer("absolute bachelor").view)


def test_kanji_link_as_written_by_the_rules_or_the_box():
    board = widgets.GameBoard("学校 校長", pl.Rules(kanji="as_written"))
    assert "Computer: 校長" in answer(board, "学校")
    board.box.as_written = False
    assert ("no reading" in said(board.view), board.board.puzzle) == (True, {})


def answer(board, *moves):
    board.board.played = list(moves)
    return said(board.board.remark)


def test_playing_the_computer():
    board = widgets.GameBoard("ねこ(cat), こま(top), まど(window), みかん")
    assert "Computer: こま (koma, top). “Every move of mine loses" in answer(board, "ねこ")
    assert board.board.played == ["ねこ", "こま"]
    board.why.value = False
    assert "Every move of mine loses" not in said(board.board.remark)
    assert "No unused word starts with ど (do). You win!" in answer(board, "ねこ", "こま", "まど")
    assert "That word ends in ん (n). The computer wins" in answer(board, "みかん")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("ab bc", "You have no good word that starts with c."),
        ("ab bc cd de", "I have checked that every reply from c loses."),
        ("ねこ こばん", "Every word that is left ends in ん (n)."),
        (pl.load_words("english-10"), "so this is a guess"),
    ],
)
def test_the_computer_says_why(words, why):
    board = widgets.GameBoard(words)
    assert why in answer(board, board.words.keys[0])


def test_a_letter_is_named_in_the_script_of_the_word_that_it_ends():
    board = widgets.GameBoard("とこ コップ ぷりんと")
    assert "a word that starts with プ (pu)." in answer(board, "とこ")
    assert "ぷ" not in said(board.board.remark)


def test_adding_a_word_does_not_restart_the_game():
    board = widgets.GameBoard("cat tiger rat")
    assert "You win!" in answer(board, "cat", "tiger", "rat")
    board.box.text.value += " toad"
    assert board.board.played == ["cat", "tiger", "rat", "toad"]


@pytest.mark.parametrize("explorer", EXPLORERS)
def test_any_words_give_a_view_and_a_still(explorer):
    shown = explorer(["<b>x</b>", "$a_b$"])
    assert "<b>x</b> $a_b$" in said(shown.still())
    assert not re.search(r"<b>x|\$a_b", re.sub('alt="[^"]*"', "", shown.still()))
    for text in ("", "!!", "a" * 150, " ".join(pl.load_words("english")[:10_000])):
        shown.box.text.value = text
        assert said(shown.still_view())
    assert "<img" in shown.still()


@pytest.mark.parametrize("explorer", [*EXPLORERS, widgets.Playground])
def test_credit_goes_with_the_words(explorer):
    words = pl.load_words("japanese")[:5]
    assert said(explorer(words).still()).count(words.credit) == 1
    if explorer in EXPLORERS:
        assert said(explorer(widgets.WordBox(words)).credit) == words.credit


def test_backticks_stay_text():
    words = pl.WordList(["a`b`c", "c`"], {"c`": "the `x` key"})
    assert to_html(explained("c`", words)) == "<code>c`</code> (the `x` key)"
    assert "a`b`c → c`" in said(widgets.ChainExplorer(words).view)
    assert "You: a`b`cComputer: c` (the `x` key)" in answer(widgets.GameBoard(words), "a`b`c")


def test_a_quiz_gives_no_clue_by_its_order():
    def order(question, right):
        wrong = dict.fromkeys({"10", "100", "1,000"} - {right}, "")
        html = widgets.quiz(question, {right: ""}, wrong).html
        return re.findall(">([^<]*)</summary>", html)

    assert {order(f"Question {n}?", "1,000").index("1,000") for n in range(12)} == {0, 1, 2}
    assert order("How many?", "10") == order("How many?", "1,000")


def test_redrawing_leaks_no_widgets():
    playground = widgets.Playground(FIVE)
    turn_to(playground, "Watch a search")
    alive = ipw.widgets.widget._instances
    before = len(alive)
    playground.box.text.value = "bit ice ten"
    playground.for_handout()
    assert len(alive) == before


def test_the_progress_bar_follows_the_search(monkeypatch):
    bars, told, shown = [], [], []
    monkeypatch.setattr(bar, "live_view", lambda widget: bars.append(widget) or {})
    with widgets.progress_bar("Counting") as progress:

        def listen(done):
            progress(done)
            told.append(done)
            shown.append(bars[0].value)

        pl.count_word_squares(pl.load_words("english-10"), progress=listen)
    assert shown == told
    assert any(0 < done < 1 for done in shown)
    assert bars[0].comm is None
