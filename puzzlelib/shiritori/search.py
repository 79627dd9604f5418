"""The classic solvers: a greedy walk, and a depth-first search through every chain."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from puzzlelib.sentences import plural, ticked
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
        word, length = ticked(self.edge.word), len(self.words)
        first, last = (ticked(self.graph.shown(end)) for end in (self.edge.first, self.edge.last))
        if self.kind == "found":
            return f"A chain of {plural(length, 'word')}: the longest so far."
        if self.kind == "reject":
            return f"No unused word starts with {last}, so this is a dead end."
        if self.kind == "undo":
            return f"Take back {word}, which leaves it free for other chains."
        if length == 1:
            return f"Start a new chain with {word}, which leads to {last}."
        return f"{word} starts with {first} and is unused, so play it and move to {last}."


def chain_steps(words: Words, rules: Rules = Rules()) -> Iterator[ChainStep]:
    """Every step of a depth-first search through every chain, from every first word.

    >>> [step.kind for step in chain_steps("cat tiger")][:5]
    ['place', 'place', 'found', 'reject', 'undo']
    """
    graph = build_graph(words, rules)
    chain: list[str] = []
    used: set[Edge] = set()
    record = 0  # the length of the longest chain so far

    def extend(options: list[Edge]) -> Iterator[ChainStep]:
        nonlocal record
        for edge in options:
            chain.append(edge.word)  # choose
            used.add(edge)
            yield ChainStep("place", tuple(chain), edge, graph)
            onward = [reply for reply in graph.leaving[edge.last] if reply not in used]
            if onward:
                _check_depth(chain)
                yield from extend(onward)  # explore
            else:  # a dead end, where a chain is as long as it can get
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
    # Words with the same two ends are as good as each other, so only the earliest is weighed.
    unused: list[dict[int, deque[int]]] = [{} for _ in graph.letters]
    for word in range(len(graph.words)):
        unused[graph.first[word]].setdefault(graph.last[word], deque()).append(word)
    replies = Counter(graph.first)
    options = list(range(len(graph.words))) if first is None else [graph.words.index(first)]
    chain = []
    while options:
        word = max(options, key=lambda word: (replies[graph.last[word]], -word))
        chain.append(word)
        replies[graph.first[word]] -= 1
        unused[graph.first[word]][graph.last[word]].remove(word)
        options = [alike[0] for alike in unused[graph.last[word]].values() if alike]
    return graph.words.pick(chain)
