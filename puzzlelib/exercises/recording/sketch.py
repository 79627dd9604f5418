"""A lesson's own picture function: what it is given, and a lasting copy of what it returns."""

from collections.abc import Callable, Hashable, Mapping, Sized
from itertools import islice
from textwrap import shorten
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

MOST_CELLS = 20  # along one side of a board
MOST_NODES = 48  # of a larger graph, the marked nodes are drawn, or else the first
MOST_MARKS = 400


class Now:
    """What a picture function is given: the run as it is at this step.

    >>> now = Now()
    >>> now.variables = {"n": 4, "found": [[1, 3]], "placed": [2, 0]}
    >>> now.find(list[int]), now.find(list[list]), now.find(dict | set)
    ([2, 0], [[1, 3]], [])
    """

    def __init__(self) -> None:
        self.arguments: list[Any] = []  # of the watched function's innermost call
        self.variables: dict[str, Any] = {}  # of all the calls under way, innermost first
        self._found: set[tuple[Any, str]] = set()

    def find(self, kind: Any) -> Any:
        """The first value of this kind, whatever it is called. An empty list if there is none."""
        for name, value in self.variables.items():
            # An empty list might be a list of anything, so go by what the variable last held.
            empty = isinstance(value, Sized) and len(value) == 0
            if _is_a(value, kind) and (not empty or (kind, name) in self._found):
                self._found.add((kind, name))
                return value
        return []


def _is_a(value: Any, kind: Any) -> bool:
    if isinstance(kind, UnionType):
        return any(_is_a(value, option) for option in get_args(kind))
    if not isinstance(value, get_origin(kind) or kind):
        return False
    return all(_is_a(item, inner) for inner in get_args(kind)[:1] for item in islice(value, 5))


class Sketch(NamedTuple):
    board: tuple[tuple[str, ...], ...] = ()
    nodes: tuple[Hashable, ...] = ()
    edges: tuple[tuple[Hashable, Hashable], ...] = ()
    directed: bool = False
    marks: tuple[tuple[str, tuple[Hashable, ...]], ...] = ()  # each name, and its cells or nodes
    note: str = ""  # on what is not drawn


def sketched(picture: Callable[[Now], Any], now: Now) -> Sketch:
    """A wrong run may hold values that `picture` cannot draw, and it still has to be watched."""
    try:
        drawn = picture(now)
        is_marked = isinstance(drawn, tuple) and isinstance(drawn[-1], dict)
        return sketch_of(*drawn) if is_marked else sketch_of(drawn, {})
    except Exception as error:
        return Sketch(note=shorten(f"No picture: {type(error).__name__}: {error}", 90))


def sketch_of(drawn: Any, named: Mapping[str, Any]) -> Sketch:
    """Rows of text, or a graph: networkx's, or a dict of each node's neighbours."""
    marks = tuple((name, _places(marked)) for name, marked in named.items())
    if not isinstance(drawn, Mapping) and not hasattr(drawn, "edges"):
        board = tuple(tuple(map(str, row[:MOST_CELLS])) for row in drawn[:MOST_CELLS])
        is_whole = max([len(drawn), *map(len, drawn)]) <= MOST_CELLS
        return Sketch(board, marks=marks, note="" if is_whole else "Only its corner is drawn.")
    marked = [node for _, nodes in marks for node in nodes if node in drawn]
    is_whole = len(drawn) <= MOST_NODES
    nodes = dict.fromkeys(islice(drawn if is_whole or not marks else marked, 2 * MOST_NODES))
    edges = tuple((a, b) for a in nodes for b in drawn[a] if b in nodes)
    note = "" if is_whole else f"Only some of its {len(drawn):,} nodes are drawn."
    return Sketch((), tuple(nodes), edges, any(a not in drawn[b] for a, b in edges), marks, note)


def _places(marked: Any) -> tuple[Hashable, ...]:
    """One word, or any collection of nodes or of (row, column) pairs."""
    places = [marked] if isinstance(marked, str) else islice(marked, MOST_MARKS)
    frozen = [tuple(place) if isinstance(place, list) else place for place in places]
    return tuple(sorted(frozen, key=str) if isinstance(marked, set) else dict.fromkeys(frozen))
