import random
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

import puzzlelib as pl
from puzzlelib import draw
from puzzlelib.draw.chains import graph_picture
from puzzlelib.draw.shapes import Curve
from puzzlelib.draw.svg import svg
from puzzlelib.shiritori.graph import build_graph
from puzzlelib.trie import Node
from puzzlelib.words.bundled import LISTS

pytestmark = pytest.mark.filterwarnings("error")  # a missing glyph is a warning
FIVE = "area lead wall lady ball"
SMALL_LISTS = [name for name in LISTS if not name.startswith("english") and name != "japanese"]


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def assert_legible(figure):
    """No text touches another text or its neighbours' boxes, and none leaves the page."""
    FigureCanvasAgg(figure).draw()
    ax = figure.axes[0]
    boxes = [text.get_window_extent() for text in ax.texts]
    assert boxes
    assert [(a, b) for a, b in combinations(boxes, 2) if a.fully_overlaps(b)] == []
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in (box.min, box.max))
    for frame in (p.get_window_extent() for p in ax.patches if isinstance(p, FancyBboxPatch)):
        for box in filter(frame.padded(-1).fully_overlaps, boxes):
            assert frame.padded(1).contains(*box.min) and frame.padded(1).contains(*box.max)
    assert len(figure.alt) > 20


def sample(seed):
    pick = random.Random(seed)
    source = pl.load_words(["english-10", "japanese-easy", "countries"][seed % 3])
    return source.pick(pick.sample(range(len(source)), pick.randint(2, 45)))


@pytest.mark.parametrize("words", [*SMALL_LISTS, *range(9)])
def test_graphs_and_tries_are_legible(words):
    words = pl.load_words(words) if isinstance(words, str) else sample(words)
    assert_legible(draw.draw_graph(words, chain=pl.longest_chain(words), romaji=True))
    assert_legible(draw.draw_trie(words, words.keys[0][:2]))


def test_squares_trees_and_dictionaries_are_legible():
    assert_legible(draw.draw_square("wall area"))
    assert_legible(draw.draw_squares(pl.word_squares(pl.load_words("japanese"), 3)))
    assert_legible(draw.draw_search_tree(pl.square_steps(pl.load_words("square-words"))))
    assert_legible(draw.draw_search_tree(pl.chain_steps(pl.load_words("code-quest"))))
    assert_legible(draw.draw_heat_map(pl.load_words("japanese")))


@pytest.mark.parametrize("prefix", [None, "p", "pre", "qx"])
def test_a_folded_trie_accounts_for_every_word(prefix):
    words = pl.load_words("english-10")
    figure = draw.draw_trie(words, prefix)
    hidden = sum(int(t[1:].replace(",", "")) for t in texts(figure) if t.startswith("+"))
    ends = sum(text.get_color() == "#ffffff" for text in figure.axes[0].texts)
    assert hidden + ends == len(words)


def test_parallel_edges_opposites_and_loops_each_have_an_arrow():
    words = "rat rot tar tot toot tent"
    shapes = graph_picture(build_graph(words)).shapes
    assert len({shape.points for shape in shapes if isinstance(shape, Curve)}) == 6
    assert sorted(texts(draw.draw_graph(words))) == sorted([*words.split(), "r", "t"])


def test_a_chain_is_numbered_in_order():
    shown = texts(draw.draw_graph("tiger cat dog", chain="CAT tiger"))
    assert [shown[shown.index(word) + 1] for word in ("cat", "tiger")] == ["1", "2"]


def test_crowded_lists_merge_and_then_become_a_heat_map():
    assert "+59 more" in texts(draw.draw_graph([f"a{n}b" for n in range(60)]))
    assert draw.draw_graph(pl.load_words("countries")).alt.startswith("A heat map")


@pytest.mark.parametrize("word", ["<b>x</b>", "$a_b$", r"$\frac$", 'a"-->'])
def test_a_word_is_drawn_as_typed(word):
    figure = draw.draw_graph([word])
    assert word in texts(figure)
    assert_legible(figure)
    assert figure._repr_html_().count("<") == 1


def test_letters_that_no_font_has_are_not_blank():
    assert_legible(draw.draw_graph(["한국", "국수", "a\U0001f9a9b", "\U00013000a"]))


def test_drawing_into_given_axes():
    figure = Figure(figsize=(5, 2))
    left, right = figure.subplots(1, 2)
    assert draw.draw_graph(pl.load_words("code-quest"), ax=left) is figure
    assert draw.draw_trie(FIVE, ax=right) is figure
    assert_legible(figure)


def test_no_words_still_draw():
    for drawing in (draw.draw_trie, draw.draw_graph, draw.draw_heat_map, draw.draw_square):
        assert "<img" in drawing([])._repr_html_()


def test_drawing_leaves_matplotlib_as_it_was():
    script = (
        "import matplotlib, sys; before = dict(dict.items(matplotlib.rcParams));"
        "from puzzlelib.widgets import Playground; Playground('りんご ごりら');"
        "assert dict(dict.items(matplotlib.rcParams)) == before;"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_learners_own_trie_is_drawn_even_with_a_loop_in_it():
    root = pl.Trie("at an").root
    assert draw.draw_trie(root).picture == draw.draw_trie("at an").picture
    root.children["x"] = node = Node()
    node.children["y"], node.word = node, True
    assert {"x", "y"} < set(texts(draw.draw_trie(root)))


@pytest.mark.parametrize("name", ["countries", "english-10"])
def test_a_heat_map_marks_the_cells_of_a_chain(name):
    words = pl.load_words(name)
    chain = pl.longest_chain(words).words[:12]
    shapes = graph_picture(build_graph(words), chain).shapes
    marked = [shape for shape in shapes if getattr(shape, "style", "") in ("lit", "halo")]
    assert len(marked) == len({(key[0], key[-1]) for key in chain.keys})


def test_a_search_tree_counts_a_record_among_the_dead_ends():
    alt = draw.draw_search_tree(pl.chain_steps("cat tiger toad")).alt
    assert alt == "A search tree: 5 words tried, 4 dead ends ✗, 1 found ✓."


def test_the_svg_has_every_shape_and_every_letter():
    picture = graph_picture(build_graph("cat tiger りんご"))
    drawing = ElementTree.fromstring(svg(picture))
    ids = {element.get("id") for element in drawing.iter()}
    uses = [use.get("href")[1:] for use in drawing.findall(".//{*}use")]
    assert {f"shape{n}-0" for n in range(len(picture.shapes))} | set(uses) <= ids
    assert len(uses) == len("cat" + "tiger" + "りんご" + "ctr" + "りご")


def test_a_figure_shows_what_was_drawn_on_it_afterwards():
    pages = set()
    for title in ("one", "two"):
        figure = draw.draw_square("wall area")
        figure.axes[0].text(0, 0, title)
        pages.add(figure._repr_html_())
    assert len(pages) == 2


def test_only_a_dictionarys_words_carry_its_credit():
    words = pl.load_words("japanese")[:5]
    assert "EDICT" in " ".join(texts(draw.draw_graph(words)))
    assert "EDICT" not in " ".join(texts(draw.draw_graph(list(words))))


def test_small_graphs_full_of_loops_keep_their_labels_apart():
    pool = sorted("otter raven newt toad deer rabbit tapir rat tot noon door dad".split())  # noqa: SIM905
    lists = [random.Random(seed).sample(pool, 1 + seed % 12) for seed in range(36)]
    for words in [sorted(set(pool) - {"tot", "noon", "door", "dad"}), *lists]:
        labels = [s for s in graph_picture(build_graph(words)).shapes if not isinstance(s, Curve)]
        for a, b in combinations(labels, 2):
            assert (
                2 * abs(a.x - b.x) > a.width + b.width or 2 * abs(a.y - b.y) > a.height + b.height
            )
