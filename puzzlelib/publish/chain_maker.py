"""Puzzles that ask for the longest chain in a hand of cards."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from puzzlelib.sentences import plural
from puzzlelib.shiritori.chain import Chain
from puzzlelib.shiritori.exact import longest_chain
from puzzlelib.shiritori.graph import build_graph
from puzzlelib.shiritori.rules import FINAL_N, Rules
from puzzlelib.shiritori.search import greedy_chain
from puzzlelib.words.wordlist import WordList, WordListError

COMMON = 3000  # a dictionary lists its commonest words first
POOL = 200  # words to deal from; a list no longer than this is used whole
PATIENCE = 400  # hands in a row that may be no good
TRIES = 8  # hands for each variant, in the hope of an answer that no other variant has


class HandRecipe(NamedTuple):
    cards: int
    planted: int  # the length of the chain that is put among the cards
    shortest: int = 0  # a list with no chain this long is too poor


LEVELS = {
    "easy": HandRecipe(cards=8, planted=5, shortest=3),
    "medium": HandRecipe(cards=12, planted=8, shortest=5),
    "hard": HandRecipe(cards=16, planted=11, shortest=6),
}
DECK = HandRecipe(cards=40, planted=30)  # to cut out, when the list is too long to print


class ChainPuzzle(NamedTuple):
    cards: WordList
    answer: Chain

    def ends(self, rules: Rules) -> dict[str, tuple[str, str]]:
        """The letters by which each playable card links."""
        graph = build_graph(self.cards, rules)
        return {word: (graph.shown(first), graph.shown(last)) for word, first, last in graph.edges}

    @property
    def merged(self) -> list[str]:
        """A sentence for each card that stands for more than one entry of the list."""
        return [
            f"{kept} is listed twice, and has one card."
            if lost == kept
            else f"{kept} and {lost} are played alike, so they are one card."
            for lost, kept in self.cards.merged.items()
            if kept in self.cards
        ]


def chain_puzzles(
    words: WordList, level: str, count: int, random: Random, rules: Rules = Rules()
) -> list[ChainPuzzle]:
    """`count` puzzles, with different answers as far as the list allows.

    >>> [puzzle] = chain_puzzles(WordList("rat cat tiger emu"), "easy", 1, Random(0))
    >>> len(puzzle.cards), puzzle.answer
    (4, <Chain of 3 words, proved the longest>)
    """
    fresh: dict[frozenset[str], ChainPuzzle] = {}
    repeats = []
    for puzzle in _good_hands(build_graph(words, rules).words, level, random, rules):
        if fresh.setdefault(frozenset(puzzle.answer), puzzle) is not puzzle:
            repeats.append(puzzle)
        if len(fresh) == count or len(repeats) == TRIES * count:
            break
    if not fresh:
        raise WordListError(
            "No hard puzzle was found in these words: a greedy player solved every hand. "
            f"{advice(words, rules)} Or choose the medium level."
        )
    return ([*fresh.values(), *repeats] * count)[:count]


def _good_hands(words: WordList, name: str, random: Random, rules: Rules) -> Iterator[ChainPuzzle]:
    level, misses = LEVELS[name], 0
    while misses < PATIENCE:
        if misses % 20 == 0:  # finding the chain is the slow part, so it serves several hands
            pool, chain = _pool(words, level.shortest, random, rules)
        if len(chain) < level.shortest:
            raise WordListError(
                f"The longest chain in these words has {plural(len(chain), 'word')}, and the "
                f"{name} level needs {level.shortest}. {advice(pool, rules)}"
            )
        cards = _deal(pool, chain, level, random, rules)
        answer = longest_chain(cards, rules)
        greedy = (len(greedy_chain(cards, rules, first=card)) for card in cards)
        misses += 1
        if answer.proved and (name != "hard" or len(answer) not in greedy):
            misses = 0
            yield ChainPuzzle(cards, answer)


def card_deck(words: WordList, random: Random, rules: Rules = Rules()) -> ChainPuzzle:
    """The whole list shuffled, or of a long list, a deck in which most cards join up."""
    pool, chain = _pool(words, 0, random, rules)
    if len(words) > POOL:
        pool = _deal(pool, chain, DECK, random, rules)
    return ChainPuzzle(pool, longest_chain(pool, rules))


def _pool(words: WordList, shortest: int, random: Random, rules: Rules) -> tuple[WordList, Chain]:
    """A shuffled sample and its longest chain; the whole list if that chain is too short."""
    common = min(len(words), COMMON)
    pool = words.pick(random.sample(range(common), min(common, POOL)))
    chain = longest_chain(pool, rules)
    if len(chain) < shortest and len(pool) < len(words):
        return words, longest_chain(words, rules)
    return pool, chain


def _deal(pool: WordList, chain: Chain, size: HandRecipe, random: Random, rules: Rules) -> WordList:
    """A stretch of `chain`, shuffled in with decoys that branch off it or lead into it."""
    start = random.randint(0, max(len(chain) - size.planted, 0))
    hand = list(chain)[start : start + size.planted]
    edges = build_graph(pool, rules).edges
    letters = {letter for edge in edges if edge.word in hand for letter in (edge.first, edge.last)}
    decoys = [edge for edge in edges if edge.word not in hand]
    random.shuffle(decoys)
    decoys.sort(key=lambda edge: letters.isdisjoint((edge.first, edge.last)))
    hand += [edge.word for edge in decoys[: size.cards - len(hand)]]
    return pool.pick(map(pool.index, random.sample(hand, len(hand))))


def advice(words: WordList, rules: Rules) -> str:
    """Describe the word that would join the list's two best chains.

    >>> advice(WordList("cat tiger dog goose emu"), Rules())
    "Add words that link others, such as one from 'u' to 'c', to join 'emu' to 'cat'."
    """
    graph = build_graph(words, rules)
    can_go_on = [edge.word for edge in graph.edges if edge.last != FINAL_N]
    before = longest_chain(can_go_on, rules).words
    after = longest_chain(graph.words.without(before), rules).words
    if not (before and after):
        return "Add words that start with the letters that others end with."
    end, start = graph.edge(before[-1]), graph.edge(after[0])
    return (
        f"Add words that link others, such as one from {graph.shown(end.last)!r} to "
        f"{graph.shown(start.first)!r}, to join {end.word!r} to {start.word!r}."
    )
