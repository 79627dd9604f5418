"""Drawings. Each returns a matplotlib Figure with alt text, or draws into the axes `ax`."""

from collections.abc import Iterable, Mapping
from itertools import islice
from textwrap import wrap
from typing import Any

from matplotlib.axes import Axes

from puzzlelib.draw.chains import graph_picture
from puzzlelib.draw.figure import render
from puzzlelib.draw.heat_map import heat_map_picture
from puzzlelib.draw.shapes import Picture, bounds, caption
from puzzlelib.draw.squares import square_picture, squares_picture
from puzzlelib.draw.trees import search_picture, trie_picture
from puzzlelib.draw.watching import sketch_frames
from puzzlelib.exercises.recording.sketch import sketch_of
from puzzlelib.shiritori.graph import build_graph
from puzzlelib.shiritori.rules import Rules
from puzzlelib.steps import Step
from puzzlelib.trie import Node, Trie
from puzzlelib.words.entries import keys
from puzzlelib.words.wordlist import WordList, Words, listed


def draw_trie(words: Words | Node, prefix: str | None = None, *, ax: Axes | None = None) -> Any:
    """Words, or a root `Node`, with the path of `prefix` lit. A large trie is folded around it."""
    picture = trie_picture(words if isinstance(words, Trie | Node) else Trie(words), prefix)
    return render(_credited(picture, words), ax)


def draw_square(rows: Words, size: int | None = None, *, ax: Axes | None = None) -> Any:
    """Rows as tiles. If the square is unfinished, the next row shows the prefix it must have."""
    return render(square_picture(keys(listed(rows)), size), ax)


def draw_squares(squares: Iterable[Words], limit: int = 10, *, ax: Axes | None = None) -> Any:
    """The first `limit` squares, side by side."""
    return render(squares_picture([keys(listed(rows)) for rows in islice(squares, limit)]), ax)


def draw_search_tree(steps: Iterable[Step], leaves: int = 24, *, ax: Axes | None = None) -> Any:
    """What a search tried, with its dead ends and solutions, up to the first `leaves` leaves."""
    return render(search_picture(steps, leaves), ax)


def draw_graph(
    words: Words,
    rules: Rules = Rules(),
    *,
    chain: Words = (),
    romaji: bool = False,
    ax: Axes | None = None,
) -> Any:
    """The letter graph, with `chain` numbered. A list too large to read becomes a heat map."""
    picture = graph_picture(build_graph(words, rules), listed(chain), romaji)
    return render(_credited(picture, words), ax)


def draw_heat_map(words: Words, rules: Rules = Rules(), *, ax: Axes | None = None) -> Any:
    """How many words lead from each first letter to each last letter."""
    return render(heat_map_picture(build_graph(words, rules)), ax)


def draw_sketch(drawn: Any, marks: Mapping[str, Any] = {}, *, ax: Axes | None = None) -> Any:
    """Rows of text, or a graph, with a colour for each named set of (row, column) or of nodes."""
    sketch = sketch_of(drawn, marks)
    rows = "; ".join(" ".join(text or "blank" for text in row) for row in sketch.board)
    links = ", ".join(f"{a} to {b}" for a, b in sketch.edges if sketch.directed or str(a) < str(b))
    alt = f"A board with the rows {rows}." if rows else f"A graph that links {links or 'nothing'}."
    alt += "".join(f" {name}: {', '.join(map(str, at)) or 'none'}." for name, at in sketch.marks)
    return render(Picture(next(sketch_frames([sketch])), alt), ax)


def _credited(picture: Picture, words: object) -> Picture:
    """A dictionary's licence may ask to be named wherever its words are shown."""
    left, _, _, bottom = bounds(picture.shapes)
    lines = wrap(words.credit, 90) if isinstance(words, WordList) else []
    credit = [caption(line, left, bottom + 16 * n, size=12) for n, line in enumerate(lines, 1)]
    return Picture([*picture.shapes, *credit], picture.alt)
