"""Ways to search for squares. Each answers the two questions that backtracking asks:

which words are worth trying as the next row, and is anything wrong with the rows so far?
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from puzzlelib.sentences import ticked
from puzzlelib.squares.definition import column
from puzzlelib.trie import Trie


class Flaw(NamedTuple):
    """Why some rows can never become a square, and the column that shows it."""

    column: int
    reason: str


class Strategy(ABC):
    """A way to search among words of one length."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.size = len(words[0])
        self.columns = list(range(self.size))
        # The same prefixes come up again and again, so the answers are remembered.
        self.starting_with = cache(self._starting_with)
        self.next_letters = cache(self._next_letters)

    def candidates(self, rows: list[str]) -> list[str]:
        """The words worth trying as the next row."""
        return self.words

    @abstractmethod
    def flaw(self, rows: list[str]) -> Flaw | None:
        """What is wrong with these rows, if anything."""

    @cached_property
    def trie(self) -> Trie:
        return Trie(self.words)

    @cached_property
    def _position(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    def _starting_with(self, prefix: str) -> list[str]:
        """The trie's answer, in the list's order."""
        return sorted(self.trie.starting_with(prefix), key=self._position.__getitem__)

    def _next_letters(self, prefix: str) -> set[str]:
        return {word[len(prefix)] for word in self.starting_with(prefix)}

    def mismatch(self, rows: list[str]) -> Flaw | None:
        """The first row that does not start the way its column does."""
        for k, row in enumerate(rows):
            down = column(rows, k)
            if not row.startswith(down):
                reads = f"Column {k + 1} reads {ticked(down)}"
                return Flaw(k, f"{reads} but row {k + 1} is {ticked(row)}")
        return None

    def dead_column(self, rows: list[str], columns: Iterable[int]) -> Flaw | None:
        """The first of these columns that is the start of no word."""
        for k in columns:
            if not self.starting_with(prefix := column(rows, k)):
                return Flaw(k, f"No word starts with {ticked(prefix)}")
        return None


class BruteForce(Strategy):
    """Try every word in every row, and only look at the grid once it is full."""

    def flaw(self, rows: list[str]) -> Flaw | None:
        return self.mismatch(rows) if len(rows) == self.size else None


class CheckEachRow(Strategy):
    """Try every word in every row, but give up as soon as one does not fit."""

    def flaw(self, rows: list[str]) -> Flaw | None:
        return self.mismatch(rows)


class NextColumn(Strategy):
    """The classic: read the next row's prefix down its column, and ask the trie who fits."""

    def candidates(self, rows: list[str]) -> list[str]:
        return self.starting_with(column(rows, len(rows)))

    def flaw(self, rows: list[str]) -> Flaw | None:
        unfilled = self.columns[len(rows) :]
        return self.dead_column(rows, unfilled[:1])


class EveryColumn(NextColumn):
    """Look ahead: every unfilled column must be the start of some word, not just the next."""

    def flaw(self, rows: list[str]) -> Flaw | None:
        unfilled = self.columns[len(rows) :]
        return self.dead_column(rows, unfilled)


class Foresight(Strategy):
    """Look ahead before choosing: offer no word that `EveryColumn` would have to take back."""

    def candidates(self, rows: list[str]) -> list[str]:
        words = self.starting_with(column(rows, len(rows)))
        for k in self.columns[len(rows) + 1 :]:
            letters = self.next_letters(column(rows, k))
            words = [word for word in words if word[k] in letters]
        return words

    def flaw(self, rows: list[str]) -> Flaw | None:
        return None


class Double(Strategy):
    """For double squares: any word may come next, but every column must stay a prefix."""

    def flaw(self, rows: list[str]) -> Flaw | None:
        return self.dead_column(rows, self.columns)


class Distinct(Strategy):
    """Another strategy, with one more rule: no word may be there twice."""

    def __init__(self, strategy: Strategy) -> None:
        super().__init__(strategy.words)
        self.strategy = strategy

    def candidates(self, rows: list[str]) -> list[str]:
        return self.strategy.candidates(rows)

    def flaw(self, rows: list[str]) -> Flaw | None:
        used = list(rows)
        if isinstance(self.strategy, Double) and len(rows) == self.size:
            used += [column(rows, k) for k in self.columns]
        if len(set(used)) < len(used):
            return Flaw(len(rows) - 1, f"{ticked(max(used, key=used.count))} is there twice")
        return self.strategy.flaw(rows)
