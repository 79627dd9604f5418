"""What a lesson's picture function returns, copied so that it outlasts its step."""

from collections.abc import Callable, Hashable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from puzzlelib.exercises.recording.values import Now

MOST_CELLS = 20  # along one side of a board
MOST_NODES = 48  # of a larger graph, the marked nodes are drawn, or else the first
MOST_MARKS = 400


class Sketch(NamedTuple):
    board: tuple[tuple[str, ...], ...] = ()
    nodes: tuple[Hashable, ...] = ()
    edges: tuple[tuple[Hashable, Hashable], ...] = ()
    directed: bool = False
    marks: tuple[tuple[str, tuple[Hashable, ...]], ...] = ()  # each name, and its cells or nodes
    error: Exception | None = None
    size: int = 0  # how many nodes the whole graph has


def sketched(picture: Callable[[Now], Any], now: Now) -> Sketch:
    """A wrong run may hold values that `picture` cannot draw, and it still has to be watched."""
    try:
        drawn = picture(now)
        is_marked = isinstance(drawn, tuple) and isinstance(drawn[-1], dict)
        return sketch_of(*drawn) if is_marked else sketch_of(drawn, {})
    except Exception as error:
        return Sketch(error=error)


def sketch_of(drawn: Any, named: Mapping[str, Any]) -> Sketch:
    """Rows of text, or a graph: networkx's, or a dict of each node's neighbours."""
    marks = tuple((name, _places(marked)) for name, marked in named.items())
    if not isinstance(drawn, Mapping) and not hasattr(drawn, "edges"):
        rows = (islice(row, MOST_CELLS) for row in islice(drawn, MOST_CELLS))
        return Sketch(tuple(tuple(map(str, row)) for row in rows), marks=marks)
    marked = [node for _, nodes in marks for node in nodes if node in drawn]
    is_whole = len(drawn) <= MOST_NODES or not marks
    nodes = dict.fromkeys(islice(drawn if is_whole else marked, 2 * MOST_NODES))
    edges = tuple((a, b) for a in nodes for b in drawn[a] if b in nodes)
    directed = any(a not in drawn[b] for a, b in edges)
    return Sketch((), tuple(nodes), edges, directed, marks, size=len(drawn))


def _places(marked: Any) -> tuple[Hashable, ...]:
    """One word, or any collection of nodes or of (row, column) pairs."""
    places = [marked] if isinstance(marked, str) else islice(marked, MOST_MARKS)
    frozen = [tuple(place) if isinstance(place, list) else place for place in places]
    return tuple(sorted(frozen, key=str) if isinstance(marked, set) else dict.fromkeys(frozen))
