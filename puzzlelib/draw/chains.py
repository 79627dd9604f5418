"""The chain graph: letters as discs, and each word on an arrow between two of them."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from puzzlelib.draw.heat_map import heat_map_picture
from puzzlelib.draw.layout import arrange
from puzzlelib.draw.shapes import Curve, Label, Picture, Point, Shape, disc, word_box
from puzzlelib.sentences import plural
from puzzlelib.shiritori.graph import Edge, Graph
from puzzlelib.words import kana
from puzzlelib.words.entries import reading

MOST_ARROWS = 45  # past this no layout is easy to read
BADGE = 18  # the room left of a word for its place in the chain


def can_be_mapped(graph: Graph) -> bool:
    """Are there some arrows, and few enough once words with the same two ends share one?"""
    return 0 < len(set(zip(graph.first, graph.last, strict=True))) <= MOST_ARROWS


class Map:
    """A graph, laid out once and then marked in any number of ways."""

    def __init__(self, graph: Graph, romaji: bool = True) -> None:
        def said(text: str) -> str:
            return kana.romaji(text) if romaji and kana.is_kana(text) else ""

        crowded = len(graph.words) > MOST_ARROWS
        carried: dict[tuple[str, ...], list[Edge]] = {}  # the words on each arrow
        for edge in graph.edges:
            carried.setdefault(edge[1:] if crowded else edge, []).append(edge)
        names = list(dict.fromkeys(letter for arrow in carried for letter in arrow[-2:]))
        discs = [disc(graph.shown(letter), "letter", said(letter), size=16) for letter in names]
        boxes, links = [], []
        for number, (edge, *more) in enumerate(carried.values(), len(names)):
            word = reading(edge.word)
            boxes.append(word_box(word, note=f"+{len(more):,} more" if more else said(word)))
            links += [(names.index(edge.first), number), (number, names.index(edge.last))]
        sizes = [(d.width, d.height) for d in discs] + [(b.width + BADGE, b.height) for b in boxes]
        centres = arrange(tuple(sizes), tuple(links))
        self.letters = {name: d.at(*at) for name, d, at in zip(names, discs, centres, strict=False)}
        self.arrows = []
        for edges, box, (x, y) in zip(carried.values(), boxes, centres[len(names) :], strict=True):
            route = _route(self.letters[edges[0].first], (x, y), self.letters[edges[0].last])
            self.arrows.append(([edge.word for edge in edges], box.at(x + BADGE / 2, y), route))

    def shapes(
        self,
        styles: Mapping[str, str],
        places: Mapping[str, int],
        at: str | None = None,
        rest: str = "plain",
    ) -> Iterator[Shape]:
        """Some words have a style of their own, or a place in a chain. The letter `at` is lit."""
        for words, box, route in self.arrows:
            style = next((styles[word] for word in words if word in styles), rest)
            yield Curve(route, style, arrow=True)
            yield box.styled(style)
            if len(words) == 1 and words[0] in places:
                left = box.x - box.width / 2
                yield Label(left - 8, box.y, 20, 20, str(places[words[0]]), "solid", 12, 10)
        yield from self.letters.values()
        if at in self.letters:
            yield self.letters[at].halo()


def _route(first: Label, word: Point, last: Label) -> tuple[Point, ...]:
    """A smooth curve from one letter through the word to the rim of the other."""
    start, middle, end = complex(first.x, first.y), complex(*word), complex(last.x, last.y)
    heading = (end - start) or (middle - start) * 1j  # a loop passes through its word sideways
    heading /= abs(heading)
    t = np.linspace(0, 1, 10)
    reach_in, reach_out = (
        min(abs(middle - tip) / 4, 24) if start != end else 34 for tip in (start, end)
    )
    outward = (1 - t) ** 2 * start + 2 * t * (1 - t) * (middle - reach_in * heading) + t**2 * middle
    homeward = (1 - t) ** 2 * middle + 2 * t * (1 - t) * (middle + reach_out * heading) + t**2 * end
    rim = max(last.width, last.height) / 2 + 1
    homeward = homeward[abs(homeward - end) > rim + 1]
    before = homeward[-1] if len(homeward) else outward[-2]
    tip = end + (before - end) * rim / abs(before - end)
    return tuple((p.real, p.imag) for p in np.round([*outward[:-1], *homeward, tip], 1).tolist())


def numbered(chain: Sequence[str], start: int = 1) -> dict[str, int]:
    return {word: place for place, word in enumerate(chain, start)}


def graph_picture(graph: Graph, chain: Sequence[str] = (), romaji: bool = False) -> Picture:
    """The graph with `chain` marked, and the other words faded."""
    if not can_be_mapped(graph):
        return heat_map_picture(graph, chain, romaji)
    chain = [graph.edge(word).word for word in chain]
    styles = dict.fromkeys(chain, "chosen")
    shapes = Map(graph, romaji).shapes(styles, numbered(chain), rest="faint" if chain else "plain")
    letters, words = plural(len(graph.letters), "letter"), plural(len(graph.words), "word")
    alt = f"A graph of {letters} joined by {words}"
    if chain:
        alt += f". A chain of {len(chain)} is marked: {', '.join(chain[:MOST_ARROWS])}."
    else:
        some = (f"{e.word} from {e.first} to {e.last}" for e in graph.edges[:4])
        alt += f", such as {', '.join(some)}."
    return Picture(list(shapes), alt)
