import itertools
import re

import pytest

import puzzlelib as pl
from puzzlelib.draw.film import Film
from puzzlelib.draw.shapes import Label
from puzzlelib.draw.trees import search_picture
from puzzlelib.markup import to_html
from puzzlelib.shiritori.euler import walk_steps
from puzzlelib.shiritori.exact import proof_steps
from puzzlelib.steps import Step
from puzzlelib.trie import insertion_steps, lookup_steps
from puzzlelib.widgets import Player, quiz, show_source
from puzzlelib.widgets.static import embed

FIVE = "area lead wall lady ball"
CHAIN = "cat toad dog tiger rat"


@pytest.mark.parametrize(
    ("steps", "kind", "line"),
    [
        (insertion_steps("at an"), "grow", "node.children[letter] = Node()"),
        (lookup_steps(pl.Trie("at"), "ax a at"), "stuck", "return None"),
        (pl.square_steps(FIVE), "undo", '"undo"'),
        (pl.square_steps("at to aba bob", double=True), "found", '"found"'),
        (pl.chain_steps(CHAIN), "place", '"place"'),
        (walk_steps(CHAIN), "settle", "settled.append("),
        (proof_steps("ab ba cd de ec"), "cut", '"cut"'),
    ],
)
def test_each_step_has_its_sentence_line_and_picture(steps, kind, line):
    steps = list(steps)
    player = Player(steps)
    film, source = player.film, player.code.splitlines()
    shown, shapes = set(), Film(steps).shapes
    for number, (step, frame) in enumerate(zip(steps, film["frames"], strict=True)):
        assert film["texts"][frame["say"]] == to_html(str(step))
        assert step.kind != kind or line in source[frame["line"]]
        shown ^= set(frame["flip"])
        assert {shapes[n] for n in shown} == set(player.picture(number).shapes) != set()
    assert kind in [step.kind for step in steps]
    assert 'alt="' in player.still()


def test_the_grid_the_trie_and_the_tree_move_together():
    player = Player(pl.square_steps(FIVE))
    number = next(n for n, step in enumerate(player.steps) if "starts with `de`" in str(step))
    labels = [shape for shape in player.picture(number).shapes if isinstance(shape, Label)]
    dead = sorted(label.text for label in labels if label.style == "dead")
    assert dead == ["area", "area", "d", "e", "lead"]
    assert player.film["frames"][number]["counts"] == "words tried: 8 · dead ends: 3 · squares: 1"


def test_the_player_and_the_search_tree_count_the_same_dead_ends():
    steps = list(pl.chain_steps(CHAIN))
    count = re.search(r"dead ends: (\d+)", Player(steps).film["frames"][-1]["counts"])[1]
    assert f" {count} dead ends" in search_picture(steps).alt


def test_a_step_of_a_new_kind_has_its_caption_and_code():
    class Hop(Step):
        def __str__(self):
            return "Hop!"

    def hops():
        yield Hop("hop", ())
        yield Step("land", ("here",))

    player = Player(hops())
    assert player.film["texts"] == ["Hop!", "Land: <code>here</code>."]
    lines = [player.code.splitlines()[frame["line"]].strip() for frame in player.film["frames"]]
    assert lines == ['yield Hop("hop", ())', 'yield Step("land", ("here",))']
    assert "Hop!" in player.still()


def test_the_filmstrip_has_the_steps_asked_for():
    strip = Player(pl.square_steps(FIVE), show=[20, 29, 500]).film["strip"]
    assert (strip[0], strip[-2:], len(strip)) == (0, [19, 28], 6)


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
    page = embed(Player(pl.chain_steps(["</script><b>x</b>", "$a_b$"])).for_handout())
    assert page.count("</script>") == 1
    assert "<b>x" not in page
    assert "<b>x" not in quiz("<b>x", {"<b>x": "<b>x"}, {})._repr_html_()


def test_source_is_the_librarys_own():
    html = show_source(pl.Trie.find, spoiler=True)._repr_html_()
    assert html.startswith("<details")
    assert "the path breaks off" in html
