"""A good chain for when there is no time to find the best: one path, and many loops."""

from collections.abc import Iterable
from dataclasses import replace

from puzzlelib.shiritori.euler import joints, pieces
from puzzlelib.shiritori.graph import Graph


def quick_pieces(
    graph: Graph, given: list[int], start: int | None, end: int | None
) -> list[list[int]]:
    """A chain from `start` to `end` without the `given` words, and loops that it does not touch.

    There are no pieces if no chain joins the two letters.
    """
    words = _without(range(len(graph.words)), given)
    backwards = replace(graph, first=graph.last, last=graph.first)
    between = set(range(len(graph.letters)))
    for direction, letter in ((graph, start), (backwards, end)):
        if letter is not None:
            between &= _ways_in(direction, words, letter).keys()
    if not between:
        return []
    # Most loops hang together at the busiest letter, so go by way of it if the words allow.
    hub = max(between, key=joints(graph).__getitem__)
    there = _path(backwards, words, hub, start) or []
    onward = _path(graph, _without(words, there), hub, end)
    if onward is None:  # the way there used up the way on, so go straight to the end
        hub = hub if start is None else start
        there, onward = [], _path(graph, words, hub, end) or []
    path = there + onward
    chosen = graph.stacks(path + _loops(graph, _without(words, path)))
    return pieces(graph.first[there[0]] if there else hub, chosen, graph.last)


def _without(words: Iterable[int], unwanted: list[int]) -> list[int]:
    gone = set(unwanted)
    return [word for word in words if word not in gone]


def _ways_in(graph: Graph, words: list[int], start: int) -> dict[int, int | None]:
    """The letters that `start` leads to, nearest first, and the word that gets to each."""
    leaving, queue = graph.stacks(words), [start]
    way_in: dict[int, int | None] = {start: None}
    for letter in queue:
        for word in leaving[letter]:
            if graph.last[word] not in way_in:
                way_in[graph.last[word]] = word
                queue.append(graph.last[word])
    return way_in


def _path(graph: Graph, words: list[int], start: int, end: int | None) -> list[int] | None:
    """The words of a shortest way from `start` to `end`, or to the farthest letter; last first."""
    way_in = _ways_in(graph, words, start)
    letter = list(way_in)[-1] if end is None else end
    if letter not in way_in:
        return None
    path = []
    while (word := way_in[letter]) is not None:
        path.append(word)
        letter = graph.first[word]
    return path


def _loops(graph: Graph, words: list[int]) -> list[int]:
    """Walk on and on. Keep each loop as it closes, and drop each word that meets a dead end."""
    unused, kept = graph.stacks(words), []
    for letter in range(len(unused)):
        walk: list[int] = []
        passed: dict[int, None] = {}  # the letter that each word of the walk left, in order
        while unused[letter] or walk:
            if unused[letter]:
                passed[letter] = None
                walk.append(unused[letter].pop())
                letter = graph.last[walk[-1]]
                while letter in passed:
                    kept.append(walk.pop())
                    passed.popitem()
            else:
                walk.pop()
                letter = passed.popitem()[0]
    return kept
