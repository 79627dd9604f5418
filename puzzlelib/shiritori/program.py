"""The longest chain as an integer program, for the HiGHS solver.

The method is that of Inui, Shinano, Kounoike and Kotani, "Solving the Longest Word-Chain Problem"
(2004). Words with the same first and last letter are interchangeable, so the unknowns are just:

    how many words to use from each (first, last) pair, where the chain starts and where it ends.

Every letter must be left as often as it is reached. Starting at a letter counts as reaching it,
and ending there as leaving it.
"""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain
from typing import Any

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlelib.shiritori.euler import pieces
from puzzlelib.shiritori.graph import Graph

Numbers = NDArray[np.intp]
Term = tuple[ArrayLike, ArrayLike, ArrayLike]  # rows, unknowns, factors
Status = highspy.HighsModelStatus
SMALL = 1000  # with fewer letters than this and no cuts, HiGHS needs no watching
LATE = 0.1  # seconds after the deadline that HiGHS has to hand in what it has
OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "presolve": "off",  # on these programs it costs more than it saves
    "mip_heuristic_run_feasibility_jump": False,  # and so does this
    "simplex_dual_edge_weight_strategy": 1,  # Devex: up to twice as fast on thousands of letters
    "mip_rel_gap": 0,  # or "optimal" may be several words short
}


def line_ends(text: str) -> tuple[str, str]:
    """The same as `graph.line_ends`, ten times as fast."""
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
    breaks = np.flatnonzero(codes == ord("\n"))
    first, last = codes.take(breaks[:-1] + 1), codes.take(breaks[1:] - 1)
    return first.tobytes().decode("utf-32-le"), last.tobytes().decode("utf-32-le")


class Program:
    def __init__(self, graph: Graph, given: list[int], start: int | None, end: int | None) -> None:
        """The program for the words between the `given` ones, from letter `start` to `end`."""
        self.graph, self.given, letters = graph, len(given), len(graph.letters)
        # Pair `p` has `supply[p]` words from the letter `first[p]` to the letter `last[p]`.
        pairs = np.array(graph.first, np.intp) * letters + np.array(graph.last, np.intp)
        order = np.argsort(pairs.astype(np.min_scalar_type(letters**2)), kind="stable")
        self.by_pair = order[~np.isin(order, given)] if given else order
        pairs = pairs[self.by_pair]
        self.offsets = np.flatnonzero(np.diff(pairs, prepend=-1))
        self.supply = np.diff(self.offsets, append=len(pairs))
        self.first, self.last = np.divmod(pairs[self.offsets], letters)

        self.highs, self.has_cuts = highspy.Highs(), False
        for name, value in OPTIONS.items():
            self.highs.setOptionValue(name, value)
        self.highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        used = self._add_unknowns(self.supply)
        self.highs.changeColsCost(len(used), used, np.ones(len(used)))
        self.starts, ends = (self._add_unknowns(np.ones(letters)) for _ in range(2))
        moves = used[self.first != self.last]  # a word that ends where it starts upsets no balance
        every = np.arange(letters)
        reached: list[Term] = [(self.last[moves], moves, 1), (every, self.starts, 1)]
        left: list[Term] = [(self.first[moves], moves, -1), (every, ends, -1)]
        self._add_rows(letters, 0, 0, reached + left)
        self._add_rows(1, 1, 1, [(0, self.starts, 1)])
        for unknowns, letter in ((self.starts, start), (ends, end)):
            if letter is not None:
                self.highs.changeColBounds(int(unknowns[letter]), 1, 1)

    def cut(self, piece: list[int]) -> None:
        """Words may leave this piece's letters only if the chain starts in them or enters them."""
        self.has_cuts = True
        inside = np.isin(np.arange(len(self.starts)), [self.graph.first[word] for word in piece])
        reached = self._add_unknowns(np.ones(1))
        entering = np.flatnonzero(~inside[self.first] & inside[self.last])
        ways_in: list[Term] = [(0, entering, 1), (0, self.starts[inside], 1)]
        self._add_rows(1, 0, math.inf, [*ways_in, (0, reached, -1)])
        leaving = np.flatnonzero(inside[self.first])
        rows, supply = np.arange(len(leaving)), self.supply[leaving]
        self._add_rows(len(rows), 0, math.inf, [(rows, reached, supply), (rows, leaving, -1)])

    def solve(self, deadline: float, tick: Callable[[], None]) -> tuple[list[list[int]], int]:
        """The pieces of the best plan found in time, and a length that no chain exceeds."""
        bound = len(self.graph.words)
        # Allowing fractions of words is far quicker, and the best answer seldom has any.
        for whole in (False, True):
            status = self._run(deadline, tick, whole=whole)
            if status in (None, Status.kInfeasible):
                return [], bound if status is None else 0
            info, values = self.highs.getInfo(), np.array(self.highs.getSolution().col_value)
            if status == Status.kOptimal or (whole and info.mip_node_count > 0):
                most = abs(info.mip_dual_bound) if whole else info.objective_function_value
                bound = int(min(bound, most + self.given + 1e-3))
            if info.primal_solution_status != highspy.kSolutionStatusFeasible:
                break
            if np.allclose(values, np.rint(values), rtol=0, atol=1e-6):
                return self._pieces(values), bound
        return [], bound

    def _pieces(self, values: NDArray[Any]) -> list[list[int]]:
        """A plan's words in order: the chain, then each detached loop."""
        counts = np.rint(values[: len(self.supply)]).astype(np.intp)
        # Walk the pairs, which are few and so stay in the cache, and only then fill in the words.
        unused: list[list[int]] = [[] for _ in self.starts]
        plan = zip(self.first.tolist(), counts.tolist(), strict=True)
        for pair, (first, count) in reversed(list(enumerate(plan))):
            unused[first] += [pair] * count
        walks = pieces(int(values[self.starts].argmax()), unused, self.last.tolist())
        walked = np.fromiter(chain.from_iterable(walks), np.min_scalar_type(len(counts)))
        # Of each pair's words, take the ones that come first in the list.
        taken = np.arange(len(self.by_pair)) < np.repeat(self.offsets + counts, self.supply)
        words = np.empty(len(walked), np.intp)
        words[np.argsort(walked, kind="stable")] = self.by_pair[taken]
        return [part.tolist() for part in np.split(words, np.cumsum([*map(len, walks)])[:-1])]

    def _run(self, deadline: float, tick: Callable[[], None], *, whole: bool) -> Status | None:
        """How the solver ended, or None if it is late."""
        if self.has_cuts:
            count = self.highs.getNumCol()
            self.highs.changeColsIntegrality(count, np.arange(count), np.full(count, whole, "u1"))
        # HiGHS times a search for whole numbers afresh, but adds up the time of all other runs.
        spent = 0 if whole else self.highs.getRunTime()
        self.highs.setOptionValue("time_limit", spent + max(deadline - time.monotonic(), 0))
        if not self.has_cuts and len(self.starts) < SMALL:
            self.highs.run()
        elif not self._run_watched(deadline + LATE, tick):
            return None
        return self.highs.getModelStatus()

    def _run_watched(self, deadline: float, tick: Callable[[], None]) -> bool:
        """Solve on another thread, so that this one can show progress and hear an interrupt.

        HiGHS can go seconds without a look at its clock. If it is late, it is left to stop alone.
        """
        self.highs.HandleUserInterrupt = True
        pool = ThreadPoolExecutor(1)
        running = pool.submit(self.highs.run)
        pool.submit(highspy.Highs.resetGlobalScheduler, True)  # ends HiGHS's own threads
        try:
            while wait([running], timeout=0.02).not_done and time.monotonic() < deadline:
                tick()
        finally:
            if not (done := running.done()):
                self.highs.cancelSolve()
            pool.shutdown(wait=done or time.monotonic() < deadline)
        if done:
            running.result()
            self.highs.HandleUserInterrupt = False
        return done

    def _add_unknowns(self, most: NDArray[Any]) -> Numbers:
        """New unknowns, each from 0 up to its `most`."""
        unknowns = self.highs.getNumCol() + np.arange(len(most))
        self.highs.addVars(len(most), np.zeros(len(most)), most)
        return unknowns

    def _add_rows(self, count: int, low: float, high: float, terms: Sequence[Term]) -> None:
        """`count` sums that must lie from `low` to `high`."""
        rows, unknowns, factors = np.hstack([np.broadcast_arrays(*term) for term in terms])
        order = np.argsort(rows, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(count))
        limits = np.full(count, low), np.full(count, high)
        self.highs.addRows(count, *limits, len(order), starts, unknowns[order], factors[order])
