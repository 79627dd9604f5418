"""What the exact solver gives back: a chain, and how much is known about it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from puzzlelib.sentences import plural
from puzzlelib.words.wordlist import WordList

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
        from puzzlelib.markup import escaped, say

        words = self.words if len(self) <= SHOWN else [*self.words[:20], "…", *self.words[-5:]]
        return say(self.verdict) + escaped(" → ".join(words))
