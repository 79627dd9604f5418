import itertools

import pytest

import puzzlelib as pl
from puzzlelib.draw.film import Film
from puzzlelib.draw.shapes import Label
from puzzlelib.shiritori.euler import walk_steps
from puzzlelib.shiritori.exact import proof_steps
from puzzlelib.trie import insertion_steps, lookup_steps
from puzzlelib.widgets import Player, quiz, show_source

FIVE = "area lead wall lady ball"
CHAIN = "cat toad dog tiger rat"


@pytest.mark.parametrize(
    ("steps", "kind", "line"),
    [
        (insertion_steps("at an"), "grow", "node.children[letter] = Node()"),
        (lookup_steps(pl.Trie("at"), "ax a at"), "stuck", "return None"),
        (pl.square_steps(FIVE), "undo", "rows.pop()"),
        (pl.square_steps("at to aba bob", double=True), "found", 'yield SquareStep("found"'),
        (pl.chain_steps(CHAIN), "place", "chain.append("),
        (walk_steps(CHAIN), "settle", "settled.append("),
        (proof_steps("ab ba cd de ec"), "cut", "program.cut("),
    ],
)
def test_each_step_has_its_sentence_line_and_picture(steps, kind, line):
    steps = list(steps)
    player = Player(steps)
    frames, source = player.film.frames, player.film.source.splitlines()
    assert [frame.sentence for frame in frames] == list(map(str, steps))
    lit = {
        source[f.line].strip() for f, step in zip(frames, steps, strict=True) if step.kind == kind
    }
    assert len(lit) == 1
    assert lit.pop().startswith(line)
    shown = set()
    for frame, packed in zip(frames, player.data["frames"], strict=True):
        shown ^= set(packed["flip"])
        assert shown == frame.shown
    assert 'alt="' in player.still()


def test_the_grid_the_trie_and_the_tree_move_together():
    film = Film(pl.square_steps(FIVE))
    frame = next(frame for frame in film.frames if "No word starts with `de`" in frame.sentence)
    labels = [shape for shape in film.picture(frame).shapes if isinstance(shape, Label)]
    assert sorted(label.text for label in labels if label.style == "dead") == [
        "area",
        "area",
        "d",
        "e",
        "lead",
    ]
    assert frame.counts == "words tried: 8 · dead ends: 3 · squares: 1"


def test_a_long_search_stops_at_its_budget():
    endless = itertools.cycle(pl.chain_steps(CHAIN))
    assert (len(Film(endless, 50).frames), Film(endless, 50).cut_short) == (50, True)
    assert Film(pl.square_steps(pl.load_words("english"), 5)).cut_short
    assert not Film(pl.chain_steps(CHAIN)).cut_short


@pytest.mark.parametrize(("words", "message"), [("", "no steps"), ("countries", "up to 45 words")])
def test_what_cannot_be_played(words, message):
    with pytest.raises(ValueError, match=message):
        Player(pl.chain_steps(words and pl.load_words(words)))


def test_words_stay_text():
    page = Player(pl.chain_steps(["</script><b>x</b>", "$a_b$"])).for_handout()
    assert page.count("</script>") == 1
    assert "<b>x" not in page
    assert "<b>x" not in quiz("<b>x", {"<b>x": "<b>x"}, {})._repr_html_()


def test_source_is_the_librarys_own():
    html = show_source(pl.Trie.find, spoiler=True)._repr_html_()
    assert html.startswith("<details")
    assert "the path breaks off" in html
