"""Shiritori for two: whoever has no word to play, or plays one that ends in ン, loses."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlelib.collector import collector_paused
from puzzlelib.shiritori.graph import Edge, build_graph, chain_fault
from puzzlelib.shiritori.rules import FINAL_N, Rules
from puzzlelib.words.wordlist import Words, as_words

Pair = tuple[str, str]  # to the game, a word is only its first and last letter
Pairs = tuple[Pair, ...]  # sorted, so that equal positions look equal
MAX_WORDS = 300  # that can still be reached; beyond this, a search would not finish


class TooHardError(Exception):
    """The exact search would need more positions than its budget."""


def cancel_pairs(pairs: Iterable[Pair]) -> Pairs:
    """The words left when each a→b is cancelled against a b→a.

    The winner stays the same: if the loser plays one of the two, the winner answers with the other.

    >>> cancel_pairs([("a", "b"), ("b", "a"), ("a", "b"), ("c", "c"), ("c", "c")])
    (('a', 'b'),)
    """
    count = Counter(pairs)
    left = Counter({(a, b): n % 2 if a == b else n - count[b, a] for (a, b), n in count.items()})
    return tuple(sorted(left.elements()))


def reachable(letter: str, pairs: Pairs) -> Pairs:
    """The words that a game could still get to from `letter`."""
    onward = defaultdict(set)
    for first, last in pairs:
        onward[first].add(last)
    letters, frontier = {letter}, {letter}
    while frontier:
        frontier = {last for first in frontier for last in onward[first]} - letters
        letters |= frontier
    return tuple(pair for pair in pairs if pair[0] in letters)


@dataclass
class Minimax:
    """Decides who wins with perfect play, and counts the positions that it had to work out."""

    memoise: bool = True
    cancel: bool = True
    budget: int = 200_000
    positions: int = 0
    known: dict[tuple[str, Pairs], bool] = field(default_factory=dict, repr=False)

    def wins(self, letter: str, pairs: Iterable[Pair]) -> bool:
        """Does the player who must start with `letter` win?

        >>> Minimax().wins("a", [("a", "b"), ("b", "c")])
        False
        """
        pairs = reachable(letter, cancel_pairs(pairs) if self.cancel else tuple(sorted(pairs)))
        if len(pairs) > MAX_WORDS:
            raise TooHardError(f"More than {MAX_WORDS} words are in play.")
        return self._wins(letter, pairs)

    def _wins(self, letter: str, pairs: Pairs) -> bool:
        if self.memoise and (won := self.known.get((letter, pairs))) is not None:
            return won
        self.positions += 1
        if self.positions > self.budget:
            raise TooHardError(f"The search gave up after {self.budget:,} positions.")
        moves = {last: i for i, (first, last) in enumerate(pairs) if first == letter}
        won = False
        for last, i in moves.items():
            if not self._wins(last, pairs[:i] + pairs[i + 1 :]):  # it leaves the other player lost
                won = True
                break
        self.known[letter, pairs] = won
        return won


class Advice(NamedTuple):
    word: str
    wins: bool | None  # None when it is only a guess
    answers: int  # how many words the other player can answer it with, not counting those in ン


class Game:
    """A game in progress.

    >>> game = Game("cat tiger toad dog")
    >>> game.play("cat")
    >>> game.advice().word
    'tiger'
    """

    def __init__(self, words: Words, rules: Rules = Rules()) -> None:
        self.words, self.rules = as_words(words), rules
        self.graph = build_graph(self.words, rules)
        self.played: list[str] = []

    @property
    def letter(self) -> str | None:
        """What the next word must start with; None before the first."""
        return self.graph.edge(self.played[-1]).last if self.played else None

    def moves(self) -> list[Edge]:
        """The words that can be played now."""
        options = self.graph.edges if self.letter is None else self.graph.leaving[self.letter]
        played = set(self.played)
        return [edge for edge in options if edge.word not in played]

    def loser(self) -> int | None:
        """Who has lost: 0 for the player who began, 1 for the other, None while the game is on."""
        if self.letter == FINAL_N:
            return (len(self.played) - 1) % 2
        return None if self.moves() else len(self.played) % 2

    def play(self, word: str) -> None:
        """Make a move, or raise a `ValueError` that says why it is refused."""
        word = self.words[self.words.index(word)]
        if fault := chain_fault([*self.played, word], self.rules, self.graph):
            raise ValueError(fault)
        self.played.append(word)

    @collector_paused()
    def advice(self, budget: int = 20_000) -> Advice:
        """The best move that a search of `budget` positions can find."""
        if not (playable := self.moves()):
            raise ValueError("The game is over.")
        pairs = Counter((e.first, e.last) for e in self.graph.edges if e.last != FINAL_N)
        pairs -= Counter(self.graph.edge(word)[1:] for word in self.played)
        replies = Counter(first for first, _ in pairs.elements())

        def answers(edge: Edge) -> int:
            return replies[edge.last] - (edge.first == edge.last)  # a loop is no answer to itself

        # One word stands for all with the same ends. Those that leave few answers come first.
        moves = list({e[1:]: e for e in reversed(playable) if e.last != FINAL_N}.values())
        moves.sort(key=answers)
        if not moves:
            return Advice(playable[0].word, False, 0)
        search = Minimax(budget=budget)
        for edge in moves:
            try:
                if not search.wins(edge.last, (pairs - Counter([edge[1:]])).elements()):
                    return Advice(edge.word, True, answers(edge))
            except TooHardError:
                return Advice(edge.word, None, answers(edge))
        return Advice(moves[0].word, False, answers(moves[0]))
