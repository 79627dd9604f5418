"""Hierholzer's walk: put words that fit together into the order of a chain."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from puzzlelib.sentences import ticked
from puzzlelib.shiritori.graph import Edge, Graph, build_graph
from puzzlelib.shiritori.rules import Rules
from puzzlelib.steps import Step, after_each_line
from puzzlelib.words.wordlist import Words


def euler_trail(start: int, unused: Sequence[list[int]], last: Sequence[int]) -> list[int]:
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


def pieces(start: int, unused: Sequence[list[int]], last: Sequence[int]) -> list[list[int]]:
    """Balanced words in order: the chain from `start`, then each loop that it does not touch."""
    chain = euler_trail(start, unused, last)
    return [chain] + [euler_trail(a, unused, last) for a, left in enumerate(unused) if left]


def surplus(words: Words, rules: Rules = Rules()) -> dict[str, int]:
    """For each letter, how many more words start with it than end with it.

    >>> surplus("cat tiger")
    {'c': 1, 'r': -1, 't': 0}
    """
    graph = build_graph(words, rules)
    leaving, arriving = Counter(graph.first), Counter(graph.last)
    return {letter: leaving[i] - arriving[i] for i, letter in enumerate(graph.letters)}


def joints(graph: Graph) -> Counter[int]:
    """How often a chain could pass through each letter: it needs a word in, and a word out."""
    return Counter(graph.first) & Counter(graph.last)


def counting_bound(graph: Graph) -> int:
    """A length that no chain exceeds: it has one word more than it has joints.

    >>> counting_bound(build_graph("cat bat rat toad"))
    2
    """
    return min(joints(graph).total() + 1, len(graph.words))


@dataclass(slots=True)
class WalkStep(Step):
    """One move of the walk. `words` have been walked and are not settled yet."""

    edge: Edge
    settled: tuple[str, ...]  # the end of the chain, in order
    graph: Graph = field(repr=False)

    def __str__(self) -> str:
        word = ticked(self.edge.word)
        first, last = (ticked(self.graph.shown(end)) for end in (self.edge.first, self.edge.last))
        if self.kind == "walk":
            return f"{word} leaves {first} and is unused, so walk along it to {last}."
        if self.kind == "found":
            return f"Every word is settled: a chain of {len(self.settled)}, with nothing undone."
        place = f"just before {ticked(self.settled[1])}" if self.settled[1:] else "at the very end"
        return f"No unused word leaves {last}, so settle {word} {place} and back up to {first}."


def walk_steps(words: Words, rules: Rules = Rules()) -> Iterator[WalkStep]:
    """What `euler_trail` does on words that all fit into one chain."""
    graph = build_graph(words, rules)
    if not graph.words:
        return
    extra = list(surplus(graph.words, rules).values())
    start = extra.index(1) if 1 in extra else graph.first[0]
    unused = graph.stacks(range(len(graph.words)))

    def look(variables: dict[str, Any]) -> tuple[int, list[int]]:
        return len(variables["walk"]), variables["walk"][-1:]

    run = after_each_line(look, euler_trail, start, unused, graph.last)
    if any(unused) or sum(map(abs, extra)) > 2:
        raise ValueError("These words do not all fit into one chain. Try those of longest_chain.")
    code, walk, settled = euler_trail.__code__, tuple[str, ...](), tuple[str, ...]()
    for line, (length, newest) in run:
        if length > len(walk):
            edge = graph.edges[newest[0]]
            walk += (edge.word,)
            yield WalkStep("walk", walk, edge, settled, graph).at(code, line)
        elif length < len(walk):
            edge = graph.edge(walk[-1])
            walk, settled = walk[:-1], (edge.word, *settled)
            yield WalkStep("settle", walk, edge, settled, graph).at(code, line)
    yield WalkStep("found", walk, edge, settled, graph).at(code, line)
