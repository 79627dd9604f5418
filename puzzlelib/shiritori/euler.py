"""Hierholzer's walk: put words that fit together into the order of a chain."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from puzzlelib.shiritori.graph import Edge, Graph, build_graph
from puzzlelib.shiritori.rules import Rules
from puzzlelib.steps import Step
from puzzlelib.words.wordlist import Words


def euler_trail(
    start: int, unused: Sequence[list[int]], last: Sequence[int] | Mapping[int, int]
) -> list[int]:
    """The words of a trail from the letter `start` that uses up every word it can reach.

    Words and letters are numbers here: `unused[letter]` has the words that start with a letter,
    and `last[word]` is the letter that a word ends with.

    >>> euler_trail(0, [[0], [2, 1], []], last=[1, 2, 1])
    [0, 2, 1]
    """
    walk: list[int] = []
    settled: list[int] = []
    options = unused[start]
    while options or walk:
        if options:
            walk.append(options.pop())  # walk on while there is a way
        else:
            settled.append(walk.pop())  # stuck: this word comes after all that are left
        options = unused[last[walk[-1]] if walk else start]
    return settled[::-1]


def surplus(words: Words, rules: Rules = Rules()) -> dict[str, int]:
    """For each letter, how many more words start with it than end with it.

    >>> surplus("cat tiger")
    {'c': 1, 'r': -1, 't': 0}
    """
    graph = build_graph(words, rules)
    arriving = Counter(edge.last for edge in graph.edges)
    return {letter: len(edges) - arriving[letter] for letter, edges in graph.leaving.items()}


def counting_bound(graph: Graph) -> int:
    """A length that no chain exceeds: each joint needs a word that arrives and one that leaves.

    >>> counting_bound(build_graph("cat bat rat toad"))
    2
    """
    leaving, arriving = (
        np.bincount(ends, minlength=len(graph.letters)) for ends in (graph.first, graph.last)
    )
    return min(int(np.minimum(leaving, arriving).sum()) + 1, len(graph.words))


@dataclass(slots=True)
class WalkStep(Step):
    """One move of the walk. `words` have been walked and are not settled yet."""

    edge: Edge
    settled: tuple[str, ...]  # the end of the chain, in order
    graph: Graph = field(repr=False)

    def __str__(self) -> str:
        word, first, last = self.edge.word, *map(self.graph.shown, self.edge[1:])
        if self.kind == "walk":
            return f"`{word}` leaves `{first}` and is unused, so walk along it to `{last}`."
        if self.kind == "found":
            return f"Every word is settled: a chain of {len(self.settled)}, with nothing undone."
        place = f"just before `{self.settled[1]}`" if self.settled[1:] else "at the very end"
        return (
            f"No unused word leaves `{last}`, so settle `{word}` {place} and back up to `{first}`."
        )


def walk_steps(words: Words, rules: Rules = Rules()) -> Iterator[WalkStep]:
    """What `euler_trail` does on words that all fit into one chain."""
    graph = build_graph(words, rules)
    extra = list(surplus(graph.words, rules).values())
    taken: list[int] = []

    class Watched(list[int]):
        def pop(self, index: object = -1) -> int:
            taken.append(super().pop())
            return taken[-1]

    unused = [Watched() for _ in graph.letters]
    for word in reversed(range(len(graph.words))):
        unused[graph.first[word]].append(word)
    start = extra.index(1) if 1 in extra else graph.first[:1].sum()
    trail = euler_trail(start, unused, graph.last.tolist()) if unused else []
    if len(trail) < len(graph.words) or sum(map(abs, extra)) > 2:
        raise ValueError("These words do not all fit into one chain. Try those of longest_chain.")
    # The order of taking and the order of settling are enough to replay the walk.
    walk: list[Edge] = []
    settled: tuple[str, ...] = ()
    to_take = (graph.edges[word] for word in taken)
    for edge in [graph.edges[word] for word in reversed(trail)]:
        while edge not in walk[-1:]:
            walk.append(next(to_take))
            yield WalkStep("walk", tuple(e.word for e in walk), walk[-1], settled, graph)
        settled = (walk.pop().word, *settled)
        yield WalkStep("settle", tuple(e.word for e in walk), edge, settled, graph)
    if settled:
        yield WalkStep("found", (), edge, settled, graph)
