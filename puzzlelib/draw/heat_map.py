"""A list too large for arrows: how many words lead from each first letter to each last letter."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from puzzlelib.draw.fonts import text_width
from puzzlelib.draw.shapes import NOTE_SIZE, Cells, Curve, Label, Picture, Shape, caption
from puzzlelib.sentences import plural
from puzzlelib.shiritori.graph import Graph
from puzzlelib.words import kana

MOST_LETTERS = 72  # enough for every kana
LEGIBLE = 16  # pixels: a smaller cell has no room for a number or romaji


class HeatMap:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.rows, self.columns = graph, _busiest(graph.first), _busiest(graph.last)
        rows, columns = len(self.rows), len(self.columns)
        on_a_screen, on_paper = 640 // max(rows, columns), min(800 // columns, 1000 // rows)
        least = 14 * max(map(len, graph.letters))  # しゃ may be one letter
        self.side = max(min(on_a_screen, 34), min(on_paper, 19), least)
        pairs = Counter(zip(graph.first, graph.last, strict=True))
        self.counts = np.array([[pairs[a, b] for b in self.columns] for a in self.rows])
        self.shades = 0.9 * np.log1p(self.counts) / np.log1p(max(self.counts.max(), 1))
        widest = max(text_width(str(self.counts.max()), NOTE_SIZE) + 3, LEGIBLE)
        self.has_numbers = np.count_nonzero(self.counts) <= 200 and self.side >= widest

    def lettered(self, text: str, row: float, column: float, style: str = "text") -> Label:
        side, size = self.side, 14 if self.side > 20 else NOTE_SIZE
        x, y = side * (column + 0.5), side * (row + 0.5)
        return Label(x, y, max(side - 1, text_width(text, size)), side - 1, text, style, size, 2)

    def grid(self, romaji: bool) -> Iterator[Shape]:
        height, width = self.side * len(self.rows), self.side * len(self.columns)
        yield Cells(width / 2, height / 2, width, height, tuple(map(tuple, self.shades.tolist())))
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

    def names(self, letters: list[int], romaji: bool) -> Iterator[tuple[str, str]]:
        for letter in (self.graph.letters[n] for n in letters):
            spelt = romaji and self.side >= LEGIBLE and kana.is_kana(letter)
            yield self.graph.shown(letter), kana.romaji(letter) if spelt else ""

    def marks(self, chain: Sequence[str]) -> Iterator[Shape]:
        """The cells' numbers, with a ring where the chain goes. With no room for them, its dots."""
        graph, side = self.graph, self.side
        used = {(graph.first[word], graph.last[word]) for word in map(graph.words.index, chain)}
        for i, j in np.argwhere(self.counts).tolist():
            is_used = (self.rows[i], self.columns[j]) in used
            if self.has_numbers:
                style = "lit" if is_used else "reversed" if self.shades[i, j] > 0.6 else "text"
                yield self.lettered(str(self.counts[i, j]), i, j, style)
            elif is_used:
                x, y = side * (j + 0.5), side * (i + 0.5)
                yield Label(x, y, side / 2, side / 2, "", "halo", corner=side / 4)


def _busiest(letters: Sequence[int]) -> list[int]:
    distinct, counts = np.unique(letters, return_counts=True)
    return sorted(distinct[np.argsort(-counts, kind="stable")[:MOST_LETTERS]].tolist())


def heat_map_picture(graph: Graph, chain: Sequence[str] = (), romaji: bool = False) -> Picture:
    if not graph.words:
        return Picture([caption("No words to draw.", 0, 0)], "An empty graph.")
    table = HeatMap(graph)
    shapes = [*table.grid(romaji), *table.marks(chain)]
    notes = ["Rows are first letters and columns are last letters."]
    notes += [f"Darker means more words, up to {table.counts.max():,} in a cell."]
    if chain:
        mark = "ring" if table.has_numbers else "dot"
        notes += [f"The chain uses the cells with a yellow {mark}."]
    if hidden := len(graph.words) - table.counts.sum():
        notes += [f"Not shown: {plural(hidden, 'word')} with rare letters."]
    bottom = table.side * len(table.rows)
    shapes += [caption(note, -table.side, bottom + 18 * n) for n, note in enumerate(notes, 1)]
    return Picture(shapes, f"A heat map of {plural(len(graph.words), 'word')}. {' '.join(notes)}")
