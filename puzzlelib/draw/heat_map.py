"""A list too large for arrows: how many words lead from each first letter to each last letter."""

from collections.abc import Sequence

import numpy as np

from puzzlelib.draw.fonts import text_width
from puzzlelib.draw.shapes import Cells, Curve, Label, Picture, Shape, caption
from puzzlelib.shiritori.graph import Graph, Numbers
from puzzlelib.steps import plural

MOST_LETTERS = 72  # enough for every kana


def heat_map_picture(graph: Graph, chain: Sequence[str] = ()) -> Picture:
    busy = np.bincount(np.concatenate([graph.first, graph.last]))
    kept = np.sort(np.argsort(-busy, kind="stable")[:MOST_LETTERS])
    counts = _counts(graph, kept, np.arange(len(graph.words)))
    used = _counts(graph, kept, np.array([graph.words.index(word) for word in chain], dtype=int))
    side = min(34, max(12, 640 // max(len(kept), 1)))
    most = max(int(counts.max(initial=0)), 1)
    shades = np.log1p(counts) / np.log1p(most) * 0.9
    shapes: list[Shape] = (
        [Cells(0, 0, side, tuple(map(tuple, shades.tolist())))] if len(kept) else []
    )

    def lettered(text: str, row: float, column: float, style: str = "text") -> Label:
        size = min(14, side - 2.5, 14 * (side - 2) / max(text_width(text, 14), 1))
        return Label(side * (column + 0.5), side * (row + 0.5), side, side, text, style, size)

    for i, letter in enumerate(graph.shown(graph.letters[k]) for k in kept):
        shapes += [lettered(letter, i, -1), lettered(letter, -1, i)]
    for at in range(0, side * len(kept) + 1, side):
        rule = (at, 0), (at, side * len(kept))
        shapes += [Curve(rule, "rule"), Curve(tuple(end[::-1] for end in rule), "rule")]
    notes = ["Rows are first letters and columns are last letters."]
    notes += [f"Darker means more words, up to {most:,} in a cell."]
    if np.count_nonzero(counts) <= 200 and side >= 16:  # few enough to read
        for i, j in np.argwhere(counts).tolist():
            number = lettered(str(counts[i, j]), i, j, "reversed" if shades[i, j] > 0.6 else "text")
            shapes.append(
                number._replace(style="lit", width=side - 2, height=side - 2)
                if used[i, j]
                else number
            )
        notes += ["The chain uses the ringed cells."] * bool(chain)
    if len(kept) < len(graph.letters):
        notes += [f"Only the {len(kept)} busiest of {len(graph.letters):,} letters are shown."]
    shapes += [caption(note, -side, side * len(kept) + 18 * n) for n, note in enumerate(notes, 1)]
    return Picture(shapes, f"A heat map of {plural(len(graph.words), 'word')}. {' '.join(notes)}")


def _counts(graph: Graph, letters: Numbers, words: Numbers) -> Numbers:
    place = np.full(len(graph.letters), -1)  # the other letters go to a spare row and column
    place[letters] = np.arange(len(letters))
    counts = np.zeros((len(letters) + 1, len(letters) + 1), dtype=np.intp)
    np.add.at(counts, (place[graph.first[words]], place[graph.last[words]]), 1)
    return counts[:-1, :-1]
