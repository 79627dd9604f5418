"""The classic solvers: a greedy walk, and a depth-first search through every chain."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from puzzlelib.sentences import plural
from puzzlelib.shiritori.graph import Edge, Graph, build_graph
from puzzlelib.shiritori.rules import Rules
from puzzlelib.steps import Step
from puzzlelib.words.errors import WordListError
from puzzlelib.words.wordlist import WordList, Words

MAX_DEPTH = 500  # each word of a chain is one level of recursion, and Python allows about 1,000


@dataclass(slots=True)
class ChainStep(Step):
    """One move of the search. `words` are the chain so far."""

    edge: Edge  # the word that was played, or taken back
    graph: Graph = field(repr=False)

    def __str__(self) -> str:
        word, length = self.edge.word, len(self.words)
        first, last = self.graph.shown(self.edge.first), self.graph.shown(self.edge.last)
        if self.kind == "found":
            return f"A chain of {plural(length, 'word')}: the longest so far."
        if self.kind == "reject":
            return f"No unused word starts with `{last}`, so this is a dead end."
        if self.kind == "undo":
            return f"Take back `{word}`, which leaves it free for other chains."
        if length == 1:
            return f"Start a new chain with `{word}`, which leads to `{last}`."
        return f"`{word}` starts with `{first}` and is unused, so play it and move to `{last}`."


def chain_steps(words: Words, rules: Rules = Rules()) -> Iterator[ChainStep]:
    """Every step of a depth-first search through every chain, from every first word.

    >>> [step.kind for step in chain_steps("cat tiger")][:5]
    ['place', 'place', 'found', 'reject', 'undo']
    """
    graph = build_graph(words, rules)
    chain: list[str] = []
    used: set[Edge] = set()
    record = 0

    def extend(options: list[Edge]) -> Iterator[ChainStep]:
        nonlocal record
        for edge in options:
            chain.append(edge.word)  # choose
            used.add(edge)
            yield ChainStep("place", tuple(chain), edge, graph)
            if onward := [e for e in graph.leaving[edge.last] if e not in used]:
                _check_depth(chain)
                yield from extend(onward)  # explore
            else:
                if len(chain) > record:
                    record = len(chain)
                    yield ChainStep("found", tuple(chain), edge, graph)
                yield ChainStep("reject", tuple(chain), edge, graph)
            chain.pop()  # undo
            used.remove(edge)
            yield ChainStep("undo", tuple(chain), edge, graph)

    return extend(graph.edges)


def _check_depth(chain: list[str]) -> None:
    if len(chain) >= MAX_DEPTH:
        raise WordListError(
            f"The depth-first search stops at chains of {MAX_DEPTH} words, and this list has "
            "longer ones. Use longest_chain."
        )


def classic_chain(words: Words, rules: Rules = Rules()) -> WordList:
    """The longest chain, found by trying them all: fine for 30 words, hopeless for 100.

    >>> classic_chain("tiger cat rat")
    WordList(['cat', 'tiger', 'rat'])
    """
    longest: tuple[str, ...] = ()
    for step in chain_steps(words, rules):
        if step.kind == "found":
            longest = step.words
    return WordList(longest)


def greedy_chain(words: Words, rules: Rules = Rules(), *, first: str | None = None) -> WordList:
    """The chain of a player who keeps the most replies open, and never takes a word back.

    >>> greedy_chain("cat tiger toad dog", first="cat")
    WordList(['cat', 'toad', 'dog'])
    """
    graph = build_graph(words, rules)
    unused = {letter: list(edges) for letter, edges in graph.leaving.items()}
    options = graph.edges if first is None else [graph.edge(first)]
    chain = []
    while options:
        edge = max(options, key=lambda edge: len(unused[edge.last]))
        chain.append(edge.word)
        unused[edge.first].remove(edge)
        options = unused[edge.last]
    return graph.words.pick(map(graph.words.index, chain))
