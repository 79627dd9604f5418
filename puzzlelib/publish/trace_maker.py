"""Puzzles that ask for an algorithm to be run by hand. The answers are the real code's steps."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from puzzlelib.draw.svg import img
from puzzlelib.draw.trees import trie_picture
from puzzlelib.shiritori.rules import Rules
from puzzlelib.shiritori.search import chain_steps
from puzzlelib.squares.backtracking import square_steps
from puzzlelib.squares.definition import rows_by_size
from puzzlelib.steps import Step
from puzzlelib.trie import Trie, insertion_steps, letters
from puzzlelib.words.wordlist import WordList, WordListError

COMMON, POOL = 1000, 200  # a dictionary lists its commonest words first; we deal from a sample
LONGEST = 10  # letters in a word of the trie, or it would not fit on the page
TRIES = 30  # hands to choose the most telling one from
MOVES = 11  # lines in a search's table
SIZES = {"easy": (4, 4), "medium": (5, 3), "hard": (6, 2)}  # words in a hand, and moves given


class Move(NamedTuple):
    placed: bool  # or else taken back
    word: str
    words: tuple[str, ...]  # the answer so far, after this move
    why: str


class Trace(NamedTuple):
    cards: WordList
    moves: list[Move]


class TracePuzzle(NamedTuple):
    cards: WordList  # for the trie
    grown: Counter[str]  # how many nodes each of their keys adds
    picture: str
    searches: dict[str, Trace]  # "square" and "chain", where the words allow
    given: int


def trace_puzzle(words: WordList, level: str, random: Random, rules: Rules) -> TracePuzzle:
    size, given = SIZES[level]
    short = [i for i, key in enumerate(words.keys[:COMMON]) if len(key) <= LONGEST]
    if len(short) < 2:
        raise WordListError(f"Add words: a trie to draw needs two of up to {LONGEST} letters.")
    pool = words.pick(random.sample(short, min(len(short), POOL)))
    cards = max((_neighbours(pool, size, random) for _ in range(TRIES)), key=_sharing)
    grown = Counter(step.word for step in insertion_steps(cards) if step.kind == "grow")
    rows = rows_by_size(pool)
    fitting = max((rows.get(side, []) for side in (3, 4, 5)), key=len)
    searches = {
        "square": _trace(WordList(fitting), square_steps, size, random),
        "chain": _trace(pool, partial(chain_steps, rules=rules), size, random),
    }
    traces = {name: trace for name, trace in searches.items() if len(trace.moves) > given + 2}
    return TracePuzzle(cards, grown, img(trie_picture(Trie(cards))), traces, given)


def _neighbours(pool: WordList, size: int, random: Random) -> WordList:
    """A hand from two places in the alphabet, so that its words share their beginnings."""
    order = sorted(range(len(pool)), key=lambda i: letters(pool[i]))
    hand: list[int] = []
    for count in (size // 2, size - size // 2):
        start = random.randint(0, max(len(order) - count, 0))
        hand += order[start : start + count]
        del order[start : start + count]
    return pool.pick(random.sample(hand, len(hand)))


def _sharing(cards: WordList) -> float:
    prefixes = [key[: i + 1] for key in map(letters, cards) for i in range(len(key))]
    return len(prefixes) / len(set(prefixes))


def _trace(
    pool: WordList, search: Callable[[WordList], Iterable[Step]], size: int, random: Random
) -> Trace:
    """A hand on which `search` goes deep and has to turn back. No moves, if no two words fit."""
    reached = (step.words for step in islice(search(pool), 2000))
    planted = {pool.index(word) for word in max(reached, key=len, default=())[: size - 1]}
    if len(planted) < 2:
        return Trace(pool, [])
    others = [i for i in range(len(pool)) if i not in planted]
    traces = []
    for _ in range(TRIES):
        hand = [*sorted(planted), *random.sample(others, min(len(others), size - len(planted)))]
        cards = pool.pick(random.sample(hand, len(hand)))
        traces.append(Trace(cards, _moves(search(cards))))
    return max(traces, key=_turns)


def _moves(steps: Iterable[Step]) -> list[Move]:
    """By hand, a search only places and takes back. A dead end is the reason for the latter."""
    moves = []
    for before, step in pairwise([Step("start", ()), *islice(steps, 3 * MOVES)]):
        if step.kind in ("place", "undo"):
            word = max(before.words, step.words, key=len)[-1]
            why = before if before.kind in ("reject", "found") else step
            moves.append(Move(step.kind == "place", word, step.words, str(why)))
    return moves[:MOVES]


def _turns(trace: Trace) -> tuple[int, int]:
    """Does it try another word where it took one back, mid-answer? And how deep does it go?"""
    pairs = pairwise(trace.moves)
    turns = any(move.placed and not last.placed and last.words for last, move in pairs)
    return turns, max((len(move.words) for move in trace.moves), default=0)
