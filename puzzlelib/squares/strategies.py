"""Ways to search for squares. Each answers the two questions that backtracking asks:

which words are worth trying as the next row, and is anything wrong with the rows so far?
"""

from typing import NamedTuple

from puzzlelib.squares.definition import column
from puzzlelib.trie import Trie


class Flaw(NamedTuple):
    """Why some rows can never become a square, and the column that shows it."""

    column: int
    reason: str


class BruteForce:
    """Try every word in every row, and only look at the grid once it is full."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.size = len(words[0])
        self.trie = Trie(words)
        self._position = {word: i for i, word in enumerate(words)}
        self._starting_with: dict[str, list[str]] = {}

    def candidates(self, rows: list[str]) -> list[str]:
        return self.words

    def flaw(self, rows: list[str]) -> Flaw | None:
        return self.mismatch(rows) if len(rows) == self.size else None

    def starting_with(self, prefix: str) -> list[str]:
        """The trie's answer, in the list's order. The same prefixes come up again and again."""
        if prefix not in self._starting_with:
            found = self.trie.starting_with(prefix)
            self._starting_with[prefix] = sorted(found, key=self._position.__getitem__)
        return self._starting_with[prefix]

    def mismatch(self, rows: list[str]) -> Flaw | None:
        """The first row that does not start the way its column does."""
        for k, row in enumerate(rows):
            if not row.startswith(down := column(rows, k)):
                return Flaw(k, f"Column {k + 1} reads `{down}` but row {k + 1} is `{row}`")
        return None

    def dead_column(self, rows: list[str], columns: range) -> Flaw | None:
        """The first of these columns that is the start of no word."""
        for k in columns:
            if not self.starting_with(prefix := column(rows, k)):
                return Flaw(k, f"No word starts with `{prefix}`")
        return None


class CheckEachRow(BruteForce):
    """Try every word in every row, but give up as soon as one does not fit."""

    def flaw(self, rows: list[str]) -> Flaw | None:
        return self.mismatch(rows)


class NextColumn(BruteForce):
    """The classic: read the next row's prefix down its column, and ask the trie who fits."""

    def candidates(self, rows: list[str]) -> list[str]:
        return self.starting_with(column(rows, len(rows)))

    def flaw(self, rows: list[str]) -> Flaw | None:
        unfilled = range(len(rows), self.size)
        return self.dead_column(rows, unfilled[:1])


class EveryColumn(NextColumn):
    """Look ahead: every unfilled column must be the start of some word, not just the next."""

    def flaw(self, rows: list[str]) -> Flaw | None:
        unfilled = range(len(rows), self.size)
        return self.dead_column(rows, unfilled)


class Double(BruteForce):
    """For double squares: any word may come next, but every column must stay a prefix."""

    def flaw(self, rows: list[str]) -> Flaw | None:
        return self.dead_column(rows, range(self.size))
