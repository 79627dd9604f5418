"""A learner's values, known by what they are and never by their names."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import islice
from types import ModuleType, UnionType
from typing import Any, get_args, get_origin

from puzzlelib.trie import Trie

ROOM = 110  # characters for one value
MOST_ITEMS = 60  # of a collection, that are ever looked at
MOST_NODES = 150  # a larger trie is walked once, and not after every line
BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]", dict: "{}"}

Path = tuple[str, ...]  # the letters that lead to a node
Words = tuple[str, ...] | frozenset[str]


def is_data(value: object) -> bool:
    return not (callable(value) or isinstance(value, ModuleType))


def is_large(value: object) -> bool:
    try:
        return isinstance(value, Sized) and len(value) > MOST_ITEMS
    except Exception:  # the learner's own len, perhaps of an object that is half made
        return False


def is_node(value: Any) -> bool:
    """Is it a trie's node? The learner may have written the class."""
    return isinstance(getattr(value, "children", None), dict) and hasattr(value, "word")


def as_words(value: Any) -> Words | None:
    """A lasting copy of a small collection of strings. None for anything else."""
    small = isinstance(value, list | tuple | set | frozenset | deque) and len(value) <= MOST_ITEMS
    if not small or not all(isinstance(item, str) for item in value):
        return None
    return frozenset(value) if isinstance(value, set | frozenset) else tuple(value)


def shown(value: Any, room: int = ROOM, node: Callable[[Any], str] = lambda _: "Node") -> str:
    """Like repr, but as short and as quick for a huge value as for a small one.

    >>> shown({"b", "a"}), shown(list(range(10**5)), 12)
    ("{'a', 'b'}", '[0, 1, 2, 3, … 100,000 in all]')
    """
    kind = next((kind for kind in BRACKETS if isinstance(value, kind)), None)
    if is_node(value):
        return node(value)
    if kind is None and room > 0 and (fields := _fields(value)):
        parts = [f"{name}={shown(field, room // 2 - 4, node)}" for name, field in fields]
        return _cut(f"{type(value).__name__}({', '.join(parts)})", max(room, 24))
    if kind is None or not value:
        return _cut(_plain(value), max(room, 24))
    items = list(islice(value, MOST_ITEMS))
    if kind in (set, frozenset):  # whose own order differs from run to run
        items.sort(key=lambda item: shown(item, 10))
    parts = []
    for item in items:
        if room <= 0:
            break
        part = shown(item, room - 4, node)
        parts.append(f"{part}: {shown(value[item], room - 4, node)}" if kind is dict else part)
        room -= len(parts[-1]) + 2
    if len(parts) < len(value):
        parts.append(f"… {len(value):,} in all")
    opening, closing = BRACKETS[kind][0], BRACKETS[kind][1]
    if kind is tuple and len(value) == 1:
        closing = ",)"
    return opening + ", ".join(parts) + closing


def _fields(value: Any) -> list[tuple[str, Any]]:
    """What is in a plain object, such as one of the learner's own class."""
    if isinstance(value, Sized) or not is_data(value):
        return []
    return [pair for pair in getattr(value, "__dict__", {}).items() if pair[0][0] != "_"][:4]


def _plain(value: Any) -> str:
    name = type(value).__name__
    if isinstance(value, str | bytes):
        return repr(value[:ROOM])
    if isinstance(value, int) and value.bit_length() > 4 * ROOM:
        return "<a huge number>"
    if is_large(value) and not isinstance(value, range):
        return f"<{name} of {len(value):,}>"
    try:
        text = repr(value)
    except Exception:  # it may be the learner's own repr
        return f"<{name}>"
    return f"<{name}>" if " at 0x" in text else text


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def sharing(variables: Mapping[str, Any]) -> dict[str, str]:
    """For each variable that is, or holds, the very collection of another: the other's name."""
    names: dict[int, str] = {}
    for name, value in variables.items():
        if isinstance(value, list | set | dict):
            names.setdefault(id(value), name)
    return {
        name: names[id(part)]
        for name, value in variables.items()
        for part in [*(value[-MOST_ITEMS:] if isinstance(value, list) else []), value]
        if names.get(id(part), name) != name
    }


class TrieWatch:
    """The first trie that a run meets, and where each node is in it."""

    def __init__(self) -> None:
        self.root: Any = None
        self.marks: dict[Path, str | None] | None = {}  # each node's word; None for a large trie
        self._places: dict[int, tuple[Path, Any]] = {}  # holding a node keeps its id its own

    def look(self, values: Iterable[Any]) -> None:
        if self.root is None:
            roots = (value.root if isinstance(value, Trie) else value for value in values)
            self.root = next(filter(is_node, roots), None)
        if self.root is None or len(self._places) > MOST_NODES:
            return
        nodes: list[tuple[Path, Any]] = [((), self.root)]
        self._places = {id(self.root): nodes[0]}
        for path, node in nodes:
            for letter, child in node.children.items():
                if id(child) not in self._places and is_node(child):  # a faulty trie may loop
                    nodes.append(((*path, str(letter)), child))
                    self._places[id(child)] = nodes[-1]
        marks = {path: None if n.word is None else str(n.word) for path, n in nodes[:MOST_NODES]}
        if marks != self.marks:  # or else the steps share one copy
            self.marks = marks if len(nodes) <= MOST_NODES else None

    def path(self, node: Any) -> Path | None:
        return self._places.get(id(node), (None,))[0]

    def name(self, node: Any) -> str:
        path = self.path(node)
        if path is None:
            return "<a node>" if len(self._places) > MOST_NODES else "<a node outside the trie>"
        return f"<node {''.join(path)}>" if path else "<the root>"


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
        self._found: dict[Any, set[str]] = {}

    def find(self, kind: Any) -> Any:
        """The first value of this kind, whatever it is called. An empty list if there is none."""
        known = self._found.setdefault(kind, set())
        for name, value in self.variables.items():
            # An empty list might be a list of anything, so go by what the variable last held.
            if _is_a(value, kind) and (name in known or not _is_empty(value)):
                known.add(name)
                return value
        return []


def _is_empty(value: Any) -> bool:
    return isinstance(value, Sized) and len(value) == 0


def _is_a(value: Any, kind: Any) -> bool:
    if isinstance(kind, UnionType):
        return any(_is_a(value, option) for option in get_args(kind))
    if not isinstance(value, get_origin(kind) or kind):
        return False
    return all(_is_a(item, inner) for inner in get_args(kind)[:1] for item in islice(value, 5))
