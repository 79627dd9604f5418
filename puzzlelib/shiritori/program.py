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
from typing import Any, NamedTuple

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.intp]
Term = tuple[ArrayLike, ArrayLike, ArrayLike]  # rows, unknowns, factors
Status = highspy.HighsModelStatus
SMALL = 10_000  # with fewer unknowns than this and no cuts, an answer takes milliseconds


class Plan(NamedTuple):
    """A balanced choice of words. It may still fall into separate pieces."""

    counts: Numbers  # how many words of each pair
    start: int


class Program:
    def __init__(self, first: Numbers, last: Numbers, supply: Numbers, letters: int) -> None:
        """Pair `p` has `supply[p]` words from the letter `first[p]` to the letter `last[p]`."""
        self.first, self.last, self.supply = first, last, supply
        self.starts = len(supply) + np.arange(letters)  # the numbers of these unknowns
        self.ends = self.starts + letters
        self.has_cuts = False
        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue(
            "presolve", "off"
        )  # on these programs it costs more than it saves
        self.highs.setOptionValue("mip_heuristic_run_feasibility_jump", False)  # and so does this
        self.highs.setOptionValue("mip_rel_gap", 0)  # or "optimal" may be several words short
        self.highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        pairs, every = np.arange(len(supply)), np.arange(letters)
        self._add_unknowns(supply, worth=1)
        self._add_unknowns(np.ones(2 * letters), worth=0)
        moves = pairs[first != last]  # a word that ends where it starts upsets no balance
        balance = [
            (last[moves], moves, 1),
            (first[moves], moves, -1),
            (every, self.starts, 1),
            (every, self.ends, -1),
        ]
        self._add_rows(letters, 0, 0, balance)
        self._add_rows(1, 1, 1, [(0, self.starts, 1)])

    def fix(self, start: int | None, end: int | None) -> None:
        """Make the chain start or end at these letters."""
        for unknowns, letter in ((self.starts, start), (self.ends, end)):
            if letter is not None:
                self.highs.changeColBounds(int(unknowns[letter]), 1, 1)

    def cut(self, letters: Numbers) -> None:
        """Words that leave these letters may be used only if the chain starts in or enters them."""
        self.has_cuts = True
        inside = np.isin(np.arange(len(self.starts)), letters)
        reached = self._add_unknowns(np.ones(1), worth=0)
        entering = np.flatnonzero(~inside[self.first] & inside[self.last])
        self._add_rows(
            1, 0, math.inf, [(0, entering, 1), (0, self.starts[inside], 1), (0, reached, -1)]
        )
        leaving = np.flatnonzero(inside[self.first])
        rows = np.arange(len(leaving))
        self._add_rows(
            len(rows), 0, math.inf, [(rows, reached, self.supply[leaving]), (rows, leaving, -1)]
        )

    def solve(self, deadline: float, tick: Callable[[], None]) -> tuple[Plan | None, float]:
        """The best plan found by the deadline, and a number of words that no plan exceeds."""
        # Allowing fractions of words is far quicker, and the best answer seldom has any.
        status = self._run(deadline, tick, whole=False)
        if status != Status.kOptimal:
            return None, -1 if status == Status.kInfeasible else math.inf
        bound = self.highs.getObjectiveValue()
        values = np.array(self.highs.getSolution().col_value)
        if not np.allclose(values, np.rint(values), rtol=0, atol=1e-6):
            status, info = self._run(deadline, tick, whole=True), self.highs.getInfo()
            if status == Status.kInfeasible:
                return None, -1
            bound = min(bound, abs(info.mip_dual_bound)) if info.mip_node_count > 0 else bound
            if info.primal_solution_status != highspy.kSolutionStatusFeasible:
                return None, bound
            bound = info.objective_function_value if status == Status.kOptimal else bound
            values = np.array(self.highs.getSolution().col_value)
        counts = np.rint(values[: len(self.supply)]).astype(np.intp)
        return Plan(counts, int(values[self.starts].argmax())), bound

    def _run(self, deadline: float, tick: Callable[[], None], *, whole: bool) -> Status:
        if self.has_cuts:
            count = self.highs.getNumCol()
            self.highs.changeColsIntegrality(count, np.arange(count), np.full(count, whole, "u1"))
        # HiGHS times a search for whole numbers afresh, but adds up the time of all other runs.
        spent = 0 if whole else self.highs.getRunTime()
        self.highs.setOptionValue("time_limit", spent + max(deadline - time.monotonic(), 0))
        if self.has_cuts or len(self.supply) > SMALL:
            self._run_watched(tick)
        else:
            self.highs.run()
        return self.highs.getModelStatus()

    def _run_watched(self, tick: Callable[[], None]) -> None:
        """Solve on another thread, so that this one can show progress and hear an interrupt."""
        self.highs.HandleUserInterrupt = True
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(self.highs.run)
            try:
                while wait([running], timeout=0.1).not_done:
                    tick()
            except BaseException:
                self.highs.cancelSolve()
                raise
            finally:
                pool.submit(highspy.Highs.resetGlobalScheduler, True)  # ends HiGHS's own threads
        running.result()
        self.highs.HandleUserInterrupt = False

    def _add_unknowns(self, most: NDArray[Any], worth: int) -> Numbers:
        count, before = len(most), self.highs.getNumCol()
        nothing = np.zeros(0, dtype=np.int32)
        self.highs.addCols(
            count, np.full(count, worth), np.zeros(count), most, 0, nothing, nothing, np.zeros(0)
        )
        return before + np.arange(count)

    def _add_rows(
        self,
        count: int,
        low: float,
        high: float,
        terms: Sequence[Term],
    ) -> None:
        """`count` sums that must lie from `low` to `high`."""
        rows, unknowns, factors = np.hstack([np.broadcast_arrays(*term) for term in terms])
        order = np.argsort(rows, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(count))
        limits = np.full(count, low), np.full(count, high)
        self.highs.addRows(count, *limits, len(order), starts, unknowns[order], factors[order])
