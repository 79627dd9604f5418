"""What a lesson's picture function returns, copied so that it outlasts its step."""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, NamedTuple

from puzzlelib.exercises.recording.values import Now

MOST_CELLS = 20  # along one side of a board
MOST_NODES = 48  # of a larger graph, only the marked nodes are drawn
MOST_MARKS = 400


class Sketch(NamedTuple):
    board: tuple[tuple[str, ...], ...] = ()
    nodes: tuple[Hashable, ...] = ()
    edges: tuple[tuple[Hashable, Hashable], ...] = ()
    directed: bool = False
    marks: tuple[tuple[str, tuple[Hashable, ...]], ...] = ()  # each name, and its cells or nodes
    error: Exception | None = None


def sketched(picture: Callable[[Now], Any], now: Now) -> Sketch:
    """A wrong run may hold values that `picture` cannot draw, and it still has to be watched."""
    try:
        drawn, named = picture(now), {}
        if isinstance(drawn, tuple) and isinstance(drawn[-1], dict):
            drawn, named = drawn
        marks = tuple((name, _places(marked)) for name, marked in named.items())
        if not hasattr(drawn, "edges"):
            rows = (islice(row, MOST_CELLS) for row in islice(drawn, MOST_CELLS))
            return Sketch(tuple(tuple(map(str, row)) for row in rows), marks=marks)
        marked = (node for _, nodes in marks for node in nodes if node in drawn)
        nodes = dict.fromkeys(drawn if len(drawn) <= MOST_NODES else marked)
        nodes = dict.fromkeys(islice(nodes, 2 * MOST_NODES))
        edges = tuple((a, b) for a in nodes for b in drawn[a] if b in nodes)
        return Sketch((), tuple(nodes), edges, drawn.is_directed(), marks)
    except Exception as error:
        return Sketch(error=error)


def _places(marked: Any) -> tuple[Hashable, ...]:
    """One word, or any collection of nodes or of (row, column) pairs."""
    places = [marked] if isinstance(marked, str) else islice(marked, MOST_MARKS)
    frozen = [tuple(place) if isinstance(place, list) else place for place in places]
    return tuple(sorted(frozen, key=str) if isinstance(marked, set) else dict.fromkeys(frozen))
