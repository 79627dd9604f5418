"""A list too large for arrows: how many words lead from each first letter to each last letter."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from puzzlelib.draw.fonts import text_width
from puzzlelib.draw.shapes import NOTE_SIZE, Cells, Curve, Label, Picture, Shape, caption
from puzzlelib.sentences import plural
from puzzlelib.shiritori.graph import Graph
from puzzlelib.words import kana

Numbers = NDArray[np.intp]
MOST_LETTERS = 72  # enough for every kana
LEGIBLE = 16  # pixels: a smaller cell has no room for a number or romaji


class HeatMap:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.first, self.last = np.array(graph.first), np.array(graph.last)
        self.rows, self.columns = _busiest(self.first), _busiest(self.last)
        rows, columns = len(self.rows), len(self.columns)
        on_a_screen, on_paper = 640 // max(rows, columns), min(800 // columns, 1000 // rows)
        least = 14 * max(map(len, graph.letters))  # しゃ may be one letter
        self.side = max(min(on_a_screen, 34), min(on_paper, 19), least)
        self.counts = self.count(np.arange(len(graph.words)))
        self.shades = 0.9 * np.log1p(self.counts) / np.log1p(max(self.counts.max(), 1))

    def count(self, words: Numbers) -> Numbers:
        """How many of these words fall in each cell."""
        counts = np.zeros((len(self.rows), len(self.columns)), dtype=np.intp)
        first, last = self.first[words], self.last[words]
        shown = np.isin(first, self.rows) & np.isin(last, self.columns)
        cells = self.rows.searchsorted(first[shown]), self.columns.searchsorted(last[shown])
        np.add.at(counts, cells, 1)
        return counts

    def lettered(self, text: str, row: float, column: float, style: str = "text") -> Label:
        side, size = self.side, 14 if self.side > 20 else NOTE_SIZE
        x, y = side * (column + 0.5), side * (row + 0.5)
        return Label(x, y, max(side - 1, text_width(text, size)), side - 1, text, style, size, 2)

    def grid(self, romaji: bool) -> Iterator[Shape]:
        yield Cells(0, 0, self.side, tuple(map(tuple, self.shades.tolist())))
        height, width = self.side * len(self.rows), self.side * len(self.columns)
        yield from (Curve(((x, 0), (x, height)), "rule") for x in range(0, width + 1, self.side))
        yield from (Curve(((0, y), (width, y)), "rule") for y in range(0, height + 1, self.side))
        for i, (letter, said) in enumerate(self.names(self.rows, romaji)):
            yield self.lettered(letter, i, -1)
            if said:
                yield self.lettered(said, i, -2.5, "note")
        for j, (letter, said) in enumerate(self.names(self.columns, romaji)):
            yield self.lettered(letter, -1, j)
            if said:  # on two lines, to have twice the room
                yield self.lettered(said, -2 - j % 2, j, "note")

    def names(self, letters: Numbers, romaji: bool) -> Iterator[tuple[str, str]]:
        for letter in (self.graph.letters[n] for n in letters):
            spelt = romaji and self.side >= LEGIBLE and kana.is_kana(letter)
            yield self.graph.shown(letter), kana.romaji(letter) if spelt else ""

    def numbers(self, used: Numbers) -> Iterator[Shape]:
        for i, j in np.argwhere(self.counts).tolist():
            style = "lit" if used[i, j] else "reversed" if self.shades[i, j] > 0.6 else "text"
            yield self.lettered(str(self.counts[i, j]), i, j, style)

    def dots(self, used: Numbers) -> Iterator[Shape]:
        """Marks for a chain, where the cells have no numbers to ring."""
        for y, x in (self.side * (np.argwhere(used) + 0.5)).tolist():
            yield Label(x, y, self.side / 2, self.side / 2, "", "halo", corner=self.side / 4)


def _busiest(letters: Numbers) -> Numbers:
    distinct, counts = np.unique(letters, return_counts=True)
    return np.sort(distinct[np.argsort(-counts, kind="stable")[:MOST_LETTERS]])


def heat_map_picture(graph: Graph, chain: Sequence[str] = (), romaji: bool = False) -> Picture:
    if not graph.words:
        return Picture([caption("No words to draw.", 0, 0)], "An empty graph.")
    table = HeatMap(graph)
    shapes = list(table.grid(romaji))
    notes = ["Rows are first letters and columns are last letters."]
    notes += [f"Darker means more words, up to {table.counts.max():,} in a cell."]
    used = table.count(np.array([graph.words.index(word) for word in chain], dtype=int))
    widest = text_width(str(table.counts.max()), NOTE_SIZE)
    has_room = np.count_nonzero(table.counts) <= 200 and table.side >= max(widest + 3, LEGIBLE)
    shapes += table.numbers(used) if has_room else table.dots(used)
    if chain:
        notes += [f"The chain uses the cells with a yellow {'ring' if has_room else 'dot'}."]
    if hidden := len(graph.words) - table.counts.sum():
        notes += [f"Not shown: {plural(hidden, 'word')} with rare letters."]
    bottom = table.side * len(table.rows)
    shapes += [caption(note, -table.side, bottom + 18 * n) for n, note in enumerate(notes, 1)]
    return Picture(shapes, f"A heat map of {plural(len(graph.words), 'word')}. {' '.join(notes)}")
