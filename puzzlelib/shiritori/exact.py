"""The longest chain, with a proof: choose balanced words, cut off detached loops, walk the rest."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from puzzlelib.markup import to_html
from puzzlelib.progress import Progress
from puzzlelib.sentences import plural
from puzzlelib.shiritori.euler import counting_bound, euler_trail
from puzzlelib.shiritori.graph import Graph, build_graph
from puzzlelib.shiritori.program import Numbers, Plan, Program
from puzzlelib.shiritori.rules import Rules
from puzzlelib.steps import Step
from puzzlelib.words.wordlist import WordList, Words, as_words

SHORT = 200  # words; the cut for a longer piece is large and seldom needed
SHOWN = 100  # words in a chain's display; a dictionary's chain has tens of thousands


@dataclass(frozen=True)
class Chain:
    """A legal chain, and a length that no chain of the list can exceed."""

    words: WordList
    upper_bound: int
    left_out: dict[str, str] = field(default_factory=dict)  # word -> why the rules keep it out

    @property
    def proved(self) -> bool:
        """Is it certain that no chain is longer?"""
        return len(self) == self.upper_bound

    @property
    def verdict(self) -> str:
        limit = "proved the longest" if self.proved else f"not proved: at most {self.upper_bound:,}"
        return f"{plural(len(self), 'word')}, {limit}"

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __repr__(self) -> str:
        return f"<Chain of {self.verdict}>"

    def _repr_html_(self) -> str:
        words = (
            list(self.words) if len(self) <= SHOWN else [*self.words[:20], "…", *self.words[-5:]]
        )
        return f"<p><b>{self.verdict}</b><br>{to_html(' → '.join(words))}</p>"


@dataclass(slots=True)
class Round(Step):
    """One answer of the integer program: a chain (`words`), and maybe detached loops."""

    loops: list[tuple[str, ...]]
    best: int  # the longest chain of any round so far
    bound: int
    graph: Graph = field(repr=False)

    def __str__(self) -> str:
        if self.kind == "found":
            return f"A chain of {self.best} meets the bound of {self.bound}, so none can be longer."
        if self.kind == "cut":
            return (
                f"Cut, with a new rule: `{' '.join(self.loops[0])}` counts only if the chain "
                "starts in that loop or gets into it. Likewise for every piece. Solve again."
            )
        chosen = len(self.words) + sum(map(len, self.loops))
        loops = " and ".join(f"`{' '.join(loop)}`" for loop in self.loops[:2])
        joined = f"but the chain never reaches {loops}" if loops else "and they all join up"
        return f"{plural(chosen, 'word')} can be balanced, {joined}."


@dataclass
class Search:
    """The rounds of one search, on numbered words and letters."""

    graph: Graph
    start: int | None = None
    end: int | None = None
    best: list[int] | None = None
    bound: int = 0

    def rounds(self, time_limit: float, progress: Progress | None) -> Iterator[list[list[int]]]:
        """Solve and cut until the best chain meets the bound. Yields each plan's pieces."""
        began = time.monotonic()
        graph, letters = self.graph, len(self.graph.letters)
        pairs, by_pair, supply = _group(
            np.array(graph.first, int) * letters + np.array(graph.last, int)
        )
        program = Program(pairs // letters, pairs % letters, supply, letters)
        program.fix(self.start, self.end)
        self.bound = counting_bound(graph)

        def tick() -> None:
            if progress:
                progress(min((time.monotonic() - began) / time_limit, 1))

        while time.monotonic() < began + time_limit:
            plan, bound = program.solve(began + time_limit, tick)
            self.bound = math.floor(min(self.bound, bound + 1e-3))
            if plan is None:
                return
            pieces = self._pieces(plan, by_pair, supply)
            # A loop is a chain too, unless the chain has to start or end at a given letter.
            free = self.start is None and self.end is None
            self.offer(max(pieces, key=len) if free else pieces[0])
            yield pieces
            if len(self.best or []) >= self.bound:
                return
            # Cutting a short chain too stops the next plan from just trading it for a loop.
            short = len(pieces[0]) < SHORT
            for piece in filter(None, pieces if short else pieces[1:]):
                program.cut(letters=np.array([graph.first[word] for word in piece]))

    def offer(self, chain: list[int]) -> None:
        if self.best is None or len(chain) > len(self.best):
            self.best = chain

    def _pieces(self, plan: Plan, by_pair: Numbers, supply: Numbers) -> list[list[int]]:
        """The plan's words in order: the chain from its start, then each detached loop."""
        # Of each pair's words, take the ones that come first in the list.
        cutoff = np.cumsum(supply) - supply + plan.counts
        chosen = by_pair[np.arange(len(by_pair)) < np.repeat(cutoff, supply)]
        unused, last = self._unused(chosen), self.graph.last
        trail = euler_trail(plan.start, unused, last)
        return [trail] + [euler_trail(a, unused, last) for a, left in enumerate(unused) if left]

    def _unused(self, words: Numbers) -> list[list[int]]:
        """`words`, which are sorted by first letter, as a list for each letter."""
        cuts = np.searchsorted(
            np.array(self.graph.first)[words], np.arange(1, len(self.graph.letters))
        )
        return [group[::-1].tolist() for group in np.split(words, cuts)]

    def walk_greedily(self) -> None:
        """Offer a quick chain, for when time ran out before the program found a good one."""
        unused, last = (
            self._unused(np.argsort(self.graph.first, kind="stable")),
            self.graph.last,
        )
        letter = self.start
        if letter is None:
            letter = max(range(len(unused)), key=lambda letter: len(unused[letter]))
        walk, start = [], letter
        while options := unused[letter]:
            i = max(range(-min(len(options), 30), 0), key=lambda i: len(unused[last[options[i]]]))
            walk.append(options.pop(i))
            letter = last[walk[-1]]
        while walk and self.end not in (None, last[walk[-1]]):
            walk.pop()
        if walk or self.start is None or self.end in (None, start):
            self.offer(walk)


def _group(values: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The distinct values, the positions in order of value, and how many there are of each."""
    small = values.astype(np.min_scalar_type(values.max(initial=0)))  # small numbers sort faster
    order = np.argsort(small, kind="stable")
    starts = np.flatnonzero(np.diff(values[order], prepend=-1))
    return values[order[starts]], order, np.diff(starts, append=len(values))


def longest_chain(
    words: Words,
    rules: Rules = Rules(),
    *,
    first: str | None = None,
    last: str | None = None,
    time_limit: float = 30,
    progress: Progress | None = None,
) -> Chain:
    """The longest chain, optionally from the word `first` or to the word `last`.

    After `time_limit` seconds it returns the best chain so far, and an honest upper bound.

    >>> chain = longest_chain("ゴリラ ラッパ リンゴ")
    >>> chain, list(chain)
    (<Chain of 3 words, proved the longest>, ['リンゴ', 'ゴリラ', 'ラッパ'])
    """
    if not time_limit >= 0:
        raise ValueError(f"time_limit is a number of seconds from 0 up, not {time_limit!r}.")
    words = as_words(words)
    graph = build_graph(words, rules)
    given = [None if word is None else words[words.index(word)] for word in (first, last)]
    if not graph.words or any(word in graph.left_out for word in given):
        return Chain(WordList(), 0, graph.left_out)
    head, tail = ([] if word is None else [graph.words.index(word)] for word in given)
    if head and head == tail:
        return Chain(graph.words.pick(head), 1, graph.left_out)

    search = Search(graph)
    if head or tail:  # set the given words aside, and search for what goes between them
        rest = np.delete(np.arange(len(graph.words)), head + tail)
        search.graph = replace(
            graph,
            words=graph.words.pick(rest.tolist()),
            first=[graph.first[word] for word in rest.tolist()],
            last=[graph.last[word] for word in rest.tolist()],
        )
        search.start = int(graph.last[head[0]]) if head else None
        search.end = int(graph.first[tail[0]]) if tail else None
    for _ in search.rounds(time_limit, progress):
        pass
    if (-1 if search.best is None else len(search.best)) < search.bound:
        search.walk_greedily()
    bound = 0 if search.bound < 0 else search.bound + len(head + tail)
    if search.best is None:
        return Chain(WordList(), bound, graph.left_out)
    middle = rest[search.best].tolist() if head or tail else search.best
    return Chain(graph.words.pick(head + middle + tail), bound, graph.left_out)


def proof_steps(words: Words, rules: Rules = Rules(), *, time_limit: float = 30) -> Iterator[Round]:
    """The rounds by which `longest_chain` reaches its proof.

    >>> [(step.kind, step.bound) for step in proof_steps("ab ba cd de ec")]
    [('solve', 5), ('cut', 5), ('solve', 3), ('found', 3)]
    """
    search = Search(build_graph(words, rules))
    names = search.graph.words
    for pieces in search.rounds(time_limit, None) if names else []:
        chain, *loops = (tuple(names.pick(piece)) for piece in pieces)
        best = tuple(names.pick(search.best or []))
        yield Round("solve", chain, loops, len(best), search.bound, search.graph)
        if len(best) == search.bound:
            yield Round("found", best, [], len(best), search.bound, search.graph)
        elif loops:
            yield Round("cut", chain, loops, len(best), search.bound, search.graph)
