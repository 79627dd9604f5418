"""The longest chain, with a proof: choose balanced words, cut off detached loops, walk the rest."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from puzzlelib.progress import Progress
from puzzlelib.sentences import plural, ticked
from puzzlelib.shiritori.chain import Chain
from puzzlelib.shiritori.euler import counting_bound
from puzzlelib.shiritori.graph import Graph, build_graph
from puzzlelib.shiritori.quick import quick_pieces
from puzzlelib.shiritori.rules import Rules
from puzzlelib.steps import Step
from puzzlelib.words.wordlist import WordList, Words, as_words

SHORT = 200  # words; the cut for a longer piece is large and seldom needed
MANY_LETTERS = 1000  # with fewer, the first round takes milliseconds
WALK_SECONDS = 2e-6  # for each word: the time kept back to put a chain together


class Proof:
    """The best chain so far and a bound on its length, which close in on each other."""

    def __init__(self, graph: Graph, head: Sequence[int] = (), tail: Sequence[int] = ()) -> None:
        """Words are numbers here. `head` and `tail` hold the first and last word, if given."""
        self.graph, self.head, self.tail = graph, list(head), list(tail)
        self.start = graph.last[head[0]] if head else None
        self.end = graph.first[tail[0]] if tail else None
        self.best: list[int] = []
        self.bound = len(graph.words)

    def chain(self, time_limit: float, progress: Progress | None = None) -> Chain:
        """The best chain that `time_limit` seconds can find."""
        began = time.monotonic()
        deadline = began + time_limit - WALK_SECONDS * len(self.graph.words)

        def tick() -> None:
            if progress:
                progress(min((time.monotonic() - began) / time_limit, 1))

        hard = len(self.graph.letters) >= MANY_LETTERS
        if hard:  # time may well run out, so have a chain in hand first
            self.hurry()
        if len(self.best) < self.bound and time.monotonic() < deadline:
            for _ in self.rounds(deadline, tick):
                pass
        if len(self.best) < self.bound and not hard:
            self.hurry()
        return Chain(self.graph.words.pick(self.best), self.bound, self.graph.left_out)

    def rounds(
        self, deadline: float, tick: Callable[[], None]
    ) -> Iterator[tuple[str, list[list[int]]]]:
        """Solve and cut until the best chain meets the bound. Yields what it did, and to what."""
        from puzzlelib.shiritori.program import Program  # numpy and HiGHS are slow to load

        program = Program(self.graph, self.head + self.tail, self.start, self.end)
        while time.monotonic() < deadline:
            plan, bound = program.solve(deadline, tick)
            self.bound = min(self.bound, bound)
            if not plan:
                return
            self.offer(plan)
            yield "solve", plan
            if len(self.best) >= self.bound:
                yield "found", [self.best]
                return
            chain, *loops = plan
            if not loops:  # the solver ran out of time
                return
            # Cutting a short chain too stops the next plan from just trading it for a loop.
            for piece in plan if 0 < len(chain) < SHORT else loops:
                if time.monotonic() < deadline:
                    program.cut(piece)
            yield "cut", plan

    def offer(self, found: list[list[int]]) -> None:
        """Keep the chain, if it is a record. A loop is a chain too, unless an end is given."""
        for piece in found[:1] if self.head or self.tail else found:
            self.best = max(self.best, self.head + piece + self.tail, key=len)

    def hurry(self) -> None:
        """Do what can be done for the chain and the bound without the program."""
        found = quick_pieces(self.graph, self.head + self.tail, self.start, self.end)
        self.offer(found)
        self.bound = min(self.bound, counting_bound(self.graph)) if found else 0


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
    began, words = time.monotonic(), as_words(words)
    from puzzlelib.shiritori.program import line_ends

    graph = build_graph(words, rules, line_ends)
    given = [None if word is None else words[words.index(word)] for word in (first, last)]
    if any(word in graph.left_out for word in given):
        return Chain(WordList(), 0, graph.left_out)
    head, tail = ([] if word is None else [graph.words.index(word)] for word in given)
    if head and head == tail:
        return Chain(graph.words.pick(head), 1, graph.left_out)
    return Proof(graph, head, tail).chain(time_limit - (time.monotonic() - began), progress)


@dataclass(slots=True)
class Round(Step):
    """One answer of the integer program: a chain (`words`), and maybe detached loops."""

    loops: list[tuple[str, ...]]
    best: int  # the longest chain of any round so far
    bound: int
    graph: Graph = field(repr=False)

    def __str__(self) -> str:
        loops = [ticked(" ".join(loop)) for loop in self.loops[:2]]
        if self.kind == "found":
            return f"A chain of {self.best} meets the bound of {self.bound}, so none can be longer."
        if self.kind == "cut":
            return (
                f"Cut, with a new rule: {loops[0]} counts only if the chain "
                "starts in that loop or gets into it. Likewise for every piece. Solve again."
            )
        chosen = plural(len(self.words) + sum(map(len, self.loops)), "word")
        if loops:
            return f"{chosen} can be balanced, but the chain never reaches {' and '.join(loops)}."
        return f"{chosen} can be balanced, and they all join up."


def proof_steps(words: Words, rules: Rules = Rules(), *, time_limit: float = 30) -> Iterator[Round]:
    """The rounds by which `longest_chain` reaches its proof.

    >>> [(step.kind, step.bound) for step in proof_steps("ab ba cd de ec")]
    [('solve', 5), ('cut', 5), ('solve', 3), ('found', 3)]
    """
    graph = build_graph(words, rules)
    proof = Proof(graph)
    rounds: Any = proof.rounds(time.monotonic() + time_limit, lambda: None)
    for kind, found in rounds if graph.words else []:
        chain, *loops = (tuple(graph.words.pick(piece)) for piece in found)
        step = Round(kind, chain, loops, len(proof.best), proof.bound, graph)
        yield step.at(rounds.gi_code, rounds.gi_frame.f_lineno)
