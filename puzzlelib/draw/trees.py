"""Tidy trees: the trie, and the tree of a search."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from puzzlelib.draw.shapes import Curve, Label, Picture, Shape, caption, disc, word_box
from puzzlelib.sentences import plural
from puzzlelib.steps import Step
from puzzlelib.trie import Node, Trie, letters
from puzzlelib.words import kana
from puzzlelib.words.entries import reading

Path = tuple[str, ...]  # a node of a tree is the path to it; () is the root
FOLD = ""  # the last part of the path to a "+12" that stands for hidden words
LEAVES, DEEPEST = 30, 12  # how wide and how deep a trie is drawn
MARKS = {"found": "✓", "reject": "✗"}
S = TypeVar("S", bound=Step)


def tidy(labels: Mapping[Path, Label], *, sideways: bool = False) -> dict[Path, Label]:
    """The labels, placed with leaves side by side and parents midway over their children."""
    children: dict[Path, list[Path]] = {path: [] for path in labels}
    for path in filter(None, labels):
        children[path[:-1]].append(path)
    step = max(label.width for label in labels.values()) + 20 if sideways else 40
    room: dict[Path, float] = {}
    for path in sorted(labels, key=len, reverse=True):
        own = 27 if sideways else labels[path].width + 6
        room[path] = max(own, sum(room[child] for child in children[path]))
    start: dict[Path, float] = {(): 0}
    placed = {}
    for path in sorted(labels, key=len):
        edge = start[path] + (room[path] - sum(room[child] for child in children[path])) / 2
        for child in children[path]:
            start[child], edge = edge, edge + room[child]
        if sideways:  # level with its first child, so that it grows downwards like an outline
            placed[path] = labels[path].at(step * len(path), start[path] + 13)
        else:
            placed[path] = labels[path].at(start[path] + room[path] / 2, step * len(path))
    return placed


def fold_trie(root: Node, prefix: str = "", leaves: int = LEAVES) -> dict[Path, Label]:
    """The nodes that fit into about `leaves` columns, those around `prefix` first."""
    some = list(islice(_words(root), 200))
    goal, crowded = _path(root, prefix), len(some) > leaves
    script = "".join(map(reading, some))
    labels: dict[Path, Label] = {(): disc("", "letter", size=8)}
    aside: dict[Path, Label] = {}
    waiting: deque[tuple[Path, Node]] = deque([((), root)])
    leaves -= 1
    while waiting:
        path, node = waiting.popleft()
        shown = sorted(node.children)
        on_the_way = len(path) < len(goal) and path == goal[: len(path)]
        if on_the_way and crowded:
            shown = [letter for letter in shown if letter == goal[len(path)]]
        elif len(path) >= DEEPEST + len(goal) or len(shown) > leaves + 1:
            shown = shown[: max(leaves, 0)] if path == goal else []
        hidden = _count([child for letter, child in node.children.items() if letter not in shown])
        leaves -= max(len(shown) + bool(hidden) - 1, 0)
        for letter in shown:
            child = node.children[letter]
            style = "plain" if child.word is None else "solid"
            labels[*path, letter] = disc(kana.in_script_of(script, letter), style)
            waiting.append(((*path, letter), child))
        if hidden:
            folds = aside if on_the_way and crowded else labels
            folds[*path, FOLD] = disc(f"+{hidden:,}", "faint", size=12)
    # The way down to the prefix is a straight stem, with what it passes by folded at its side.
    placed = tidy(labels)
    for path, label in aside.items():
        stem = placed[goal[: len(path)]]
        placed[path] = label.at(stem.x + 26 + label.width / 2, stem.y)
    return placed


def _path(node: Node, prefix: str) -> Path:
    """The way to `prefix`, up to where it breaks off."""
    path: list[str] = []
    for letter in letters(prefix):
        if letter not in node.children:
            break
        path.append(letter)
        node = node.children[letter]
    return tuple(path)


def _words(root: Node) -> Iterator[str]:
    """The words below `root`, in order. A learner's trie may have a loop, or `True` for a word."""
    waiting, seen = [root], set()
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            if node.word is not None:
                yield str(node.word)
            waiting += [node.children[letter] for letter in sorted(node.children, reverse=True)]


def _count(nodes: list[Node]) -> int:
    """How many words end at or below `nodes`."""
    seen = set(nodes)
    for node in nodes:
        for child in node.children.values():
            if child not in seen:
                seen.add(child)
                nodes.append(child)
    return sum(node.word is not None for node in nodes)


def trie_shapes(nodes: Mapping[Path, Label], prefix: str | None) -> Iterator[Shape]:
    """The nodes and their branches, lit as far as `prefix` goes."""
    goal = tuple(letters(prefix or ""))
    wide = {path[:-1] for path, label in nodes.items() if abs(label.x - nodes[path[:-1]].x) > 70}
    for path, label in nodes.items():
        lit = prefix is not None and path == goal[: len(path)]
        if path:
            parent = nodes[path[:-1]]
            style = "lit" if lit else "faint" if path[-1] == FOLD else "plain"
            # In a wide fan, straight branches would run behind their neighbours.
            elbow = [(x, parent.y + 20) for x in (parent.x, label.x)] if path[:-1] in wide else []
            yield Curve(((parent.x, parent.y), *elbow, (label.x, label.y)), style)
        if lit:
            yield label.halo()
        yield label


def trie_picture(trie: Trie | Node, prefix: str | None = None) -> Picture:
    root = trie.root if isinstance(trie, Trie) else trie
    nodes = fold_trie(root, prefix or "")
    shapes = list(trie_shapes(nodes, prefix))
    y = max(label.y for label in nodes.values()) + 34
    is_folded = any(FOLD in path for path in nodes)
    key = "a word ends here" + ("    +n: words not shown" if is_folded else "")
    shapes += [disc("", "solid", size=7).at(10, y), caption(key, 22, y, size=12)]
    size = len(trie) if isinstance(trie, Trie) else _count([root])
    alt = f"A trie of {plural(size, 'word')}: {', '.join(islice(_words(root), 8))}"
    alt += " and more." if size > 8 else "."
    if prefix:
        whole = _path(root, prefix) == tuple(letters(prefix))
        alt += f" The path for {prefix} is lit{'' if whole else ', as far as it goes'}."
    return Picture(shapes, alt)


class SearchTree:
    """The tree that a run of steps grows. Each node is a partial answer."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.marks: dict[Path, str] = {(): ""}
        for step in steps:
            for depth in range(len(step.words)):
                self.marks.setdefault(step.words[: depth + 1], "")
            if step.kind in MARKS:  # a record chain is a dead end too, and gets both marks
                self.marks[step.words] += MARKS[step.kind]
        labels = {path: word_box(reading(path[-1])) for path in self.marks if path}
        self.nodes = tidy({(): disc("", "letter", size=8)} | labels, sideways=True)

    def shapes(
        self, grown: Collection[Path], current: Path = (), judged: bool = True
    ) -> Iterator[Shape]:
        """The nodes in `grown`, with the way to `current` lit. It may not be judged yet."""
        for path, label in self.nodes.items():
            if path and path not in grown:
                continue
            marks = self.marks[path] if judged or path != current else ""
            style = "found" if "✓" in marks else "dead" if marks else label.style
            lit = bool(path) and path == current[: len(path)]
            if path:
                parent = self.nodes[path[:-1]]
                start, end = parent.x + parent.width / 2, label.x - label.width / 2
                turns = (start + 8, parent.y), (start + 8, label.y)
                yield Curve(((start, parent.y), *turns, (end, label.y)), "lit" if lit else "plain")
            yield label.styled("lit" if lit and style == "plain" else style)
            if marks:
                yield caption(marks, label.x + label.width / 2 + 4, label.y, "text")


def pages(steps: Iterable[S], leaves: int) -> Iterator[list[S]]:
    """The steps, in runs whose trees have at most `leaves` leaves."""
    page: list[S] = []
    count = 1
    for step in steps:
        if page and (page[-1].kind, step.kind) == ("undo", "place"):  # a new branch
            count += 1
        if count > max(leaves, 1):
            yield page
            page, count = [], 1
        page.append(step)
    yield page


def search_picture(steps: Iterable[Step], leaves: int = 24) -> Picture:
    runs = pages(steps, leaves)
    tree = SearchTree(next(runs))
    marks = "".join(tree.marks.values())
    summary = (
        f"{plural(len(tree.marks) - 1, 'word')} tried, "
        f"{plural(marks.count('✗'), 'dead end')} ✗, {marks.count('✓')} found ✓"
    )
    if next(runs, None):
        summary += "; the search goes on"
    y = max(label.y for label in tree.nodes.values()) + 30
    shapes = [*tree.shapes(tree.nodes), caption(summary, -8, y)]
    return Picture(shapes, f"A search tree: {summary}.")
