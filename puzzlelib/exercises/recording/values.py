"""A learner's values, known by what they are and never by their names."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from itertools import islice
from types import ModuleType
from typing import Any

from puzzlelib.trie import Trie

ROOM = 110  # characters for one value
MOST_ITEMS = 60  # of a collection, that are ever looked at
MOST_NODES = 150  # a larger trie is walked once, and not after every line
BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]", dict: "{}"}

Path = tuple[str, ...]  # the letters that lead to a node
Marks = dict[Path, str | None]  # a copy of a trie: the word at each node
Items = tuple[Any, ...] | frozenset[Any]


def is_data(value: object) -> bool:
    return not (callable(value) or isinstance(value, ModuleType))


def is_node(value: Any) -> bool:
    """Is it a trie's node? The learner may have written the class."""
    return isinstance(getattr(value, "children", None), dict) and hasattr(value, "word")


def items_of(value: Any) -> Items | None:
    """A lasting copy of the start of a collection of words, numbers or pairs. Or else None."""
    if isinstance(value, str | range | Trie) or not isinstance(value, Sequence | Set):
        return None
    items = tuple(islice(value, MOST_ITEMS))
    parts = (part for item in items for part in (item if isinstance(item, tuple) else [item]))
    if not all(isinstance(part, str | int) for part in parts):
        return None
    return frozenset(items) if isinstance(value, Set) else items


def shown(value: Any, room: int = ROOM, node: Callable[[Any], str] = lambda _: "Node") -> str:
    """Like repr, but as short and as quick for a huge value as for a small one.

    >>> shown({"b", "a"}), shown(list(range(10**5)), 12)
    ("{'a', 'b'}", '[0, 1, 2, 3, … 100,000 in all]')
    """
    kind = next((kind for kind in BRACKETS if isinstance(value, kind)), None)
    if kind is None or not value:
        text, most = node(value) if is_node(value) else _single(value, room, node), max(room, 24)
        return text if len(text) <= most else text[: most - 1] + "…"
    items = list(islice(value, MOST_ITEMS))
    if kind in (set, frozenset):  # whose own order differs from run to run
        items.sort(key=lambda item: shown(item, 10))
    parts = []
    for item in items:
        if room <= 0:
            parts.append(f"… {len(value):,} in all")
            break
        part = shown(item, room - 4, node)
        parts.append(f"{part}: {shown(value[item], room - 4, node)}" if kind is dict else part)
        room -= len(parts[-1]) + 2
    comma = "," if kind is tuple and len(value) == 1 else ""
    return BRACKETS[kind][0] + ", ".join(parts) + comma + BRACKETS[kind][1]


def _single(value: Any, room: int, node: Callable[[Any], str]) -> str:
    name = type(value).__name__
    if isinstance(value, str | bytes):
        return repr(value[:ROOM])
    fields = getattr(value, "__dict__", {}) if room > 0 and is_data(value) else {}
    public = [field for field in fields if not field.startswith("_")][:4]
    if public and not isinstance(value, Sized):  # a plain object, perhaps of the learner's class
        parts = (f"{field}={shown(fields[field], room // 2 - 4, node)}" for field in public)
        return f"{name}({', '.join(parts)})"
    try:
        size = len(value) if isinstance(value, Sized) and not isinstance(value, range) else 0
        text = f"<{name} of {size:,}>" if size > MOST_ITEMS else " ".join(repr(value).split())
    except Exception:  # the learner's own len or repr, or a number with too many digits to write
        return f"<{name}>"
    return f"<{name}>" if " at 0x" in text else text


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
        self.marks: Marks | None = {}  # None for a large trie
        self._places: dict[int, tuple[Path, Any]] = {}  # holding a node keeps its id its own

    def look(self, values: Iterable[Any]) -> None:
        if self.root is None:
            roots = (value.root if isinstance(value, Trie) else value for value in values)
            self.root = next(filter(is_node, roots), None)
        if self.root is None or self.marks is None:
            return
        nodes: list[tuple[Path, Any]] = [((), self.root)]
        self._places = {id(self.root): nodes[0]}
        for path, node in nodes:
            for letter, child in node.children.items():
                if id(child) not in self._places and is_node(child):  # a faulty trie may loop
                    nodes.append(((*path, str(letter)), child))
                    self._places[id(child)] = nodes[-1]
        marks = {path: None if n.word is None else str(n.word) for path, n in nodes[:MOST_NODES]}
        self.marks = marks if len(nodes) <= MOST_NODES else None

    def path(self, node: Any) -> Path | None:
        return self._places.get(id(node), (None,))[0]

    def name(self, node: Any) -> str:
        path = self.path(node)
        if path is None:
            return "<a node outside the trie>" if self.marks else "<a node>"
        return f"<node {''.join(path)}>" if path else "<the root>"
