"""Lesson 5."""

from functools import cache
from random import Random
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, Mistake, Picture
from puzzlelib.exercises.lesson4_graphs import given_graph, graph_exercise, is_legal
from puzzlelib.exercises.samples import LISTS, letter_and_words, linked_words
from puzzlelib.exercises.stopping import MistakeError
from puzzlelib.sentences import ticked
from puzzlelib.shiritori.graph import build_graph, chain_fault
from puzzlelib.shiritori.search import greedy_chain
from puzzlelib.words.errors import WordListError
from puzzlelib.words.wordlist import WordList

MOST_POSITIONS = 50_000  # that the search through a learner's trap may visit


def greedy_trap() -> list[str]:
    """Words on which the greedy player, starting with the first, misses the longest chain."""
    # After "cat", greedy takes "tub" for its two replies. But both of those are dead ends.
    return ["cat", "tub", "box", "boy", "tiger", "red", "dog"]


def count_chains(letter: str, words: list[str], used: set[str]) -> int:
    """How many different chains start from this letter, using no word in used."""
    count = 0
    for word in words:
        if word[0] == letter and word not in used:
            used.add(word)
            count += 1 + count_chains(word[-1], words, used)
            used.remove(word)
    return count


def longest_from(chain: list[str], words: list[str]) -> list[str]:
    """The longest chain that begins with the words already in chain."""
    best = chain.copy()
    for word in words:
        if word[0] == chain[-1][-1] and word not in chain:
            chain.append(word)
            attempt = longest_from(chain, words)
            chain.pop()
            if len(attempt) > len(best):
                best = attempt
    return best


def longest_of(words: list[str]) -> list[str]:
    """The longest chain of all."""
    best: list[str] = []
    for word in words:
        attempt = longest_from([word], words)
        if len(attempt) > len(best):
            best = attempt
    return best


def trap_of(answer: Answer) -> Any:
    words = answer()
    if not isinstance(words, str | list | tuple | WordList):
        return words
    if not words or not all(isinstance(word, str) for word in words):
        raise MistakeError(
            f"It gave {ticked(repr(words))}. It has to return a list of words, each in quotes."
        )
    try:
        greedy_chain(words, first=WordList(words)[0])
    except WordListError as error:
        raise MistakeError(str(error)) from None
    return list(WordList(words))


def traps_greedy(got: list[str], expected: list[str]) -> bool:
    """Is there a chain from the first word with one word more than greedy's?"""
    goal, graph = len(greedy_chain(got, first=got[0])) + 1, build_graph(got)

    @cache
    def reaches_goal(letter: str, used: frozenset[str]) -> bool:
        if reaches_goal.cache_info().currsize > MOST_POSITIONS:
            raise MistakeError(
                "That list has too many chains for me to try. Seven words are enough for a trap."
            )
        options = (edge for edge in graph.leaving[letter] if edge.word not in used)
        return len(used) == goal or any(reaches_goal(e.last, used | {e.word}) for e in options)

    has_spare_words = isinstance(got, list) and goal <= len(got)
    return has_spare_words and reaches_goal(graph.edge(got[0]).last, frozenset(got[:1]))


def greedy_plays(got: list[str], expected: list[str]) -> str:
    greedy = greedy_chain(got, first=got[0])
    if len(greedy) < 2:
        return "No word can follow your first, so greedy has no choice to get wrong."
    return (
        f"Greedy plays {ticked(' → '.join(greedy))}, and no chain from your first word is longer. "
        "Tempt it with many replies that lead nowhere."
    )


def started_chain(random: Random) -> Case:
    words = linked_words(random)
    longest = longest_from([random.choice(words)], words)
    return longest[: random.choice([1, 1, 2, 3])], words


def flaw(got: Any, words: list[str], start: list[str]) -> str | None:
    """Why this is no chain of these words that begins with `start`."""
    if strangers := [word for word in got if word not in words]:
        return f"{ticked(repr(strangers[0]))} is not one of the words."
    if not is_legal(got):
        return f"That is no chain: {chain_fault(got)}"
    if list(got[: len(start)]) != start:
        return "It has to begin with the words that are already in the chain."
    return None


def their_chain(got: Any, *case: Any) -> Picture:
    words = case[-1]
    if not got or not isinstance(got, list) or flaw(got, words, []):
        return given_graph(got, words)
    return Picture("The words, with your chain numbered:", "draw_graph", [words], {"chain": got})


SHORTER = "That chain is legal, but it is not the longest."

EXERCISES = [
    Exercise(
        greedy_trap,
        hints=[
            "Draw it first. After the first word there has to be a fork.",
            "Down one branch put a letter with two words leaving it, both to dead ends.",
            "Down the other put a single file of three words.",
        ],
        stubs=['return ["ab", ...]'],
        cases=[()],
        run=trap_of,
        setting="`greedy_trap()`, and took each word once",
        accept=traps_greedy,
        fact=greedy_plays,
        picture=lambda got: Picture(
            "Your words, with greedy's chain numbered:",
            "draw_graph",
            [got],
            {"chain": greedy_chain(got, first=got[0])},
        ),
    ),
    graph_exercise(
        count_chains,
        promises=["undoes", "recurses"],
        hints=[
            "Find the choose, the explore and the undo.",
            "What is in `used` when the loop tries its second word?",
        ],
        bug=("            used.remove(word)\n", ""),
        cases=[("r", words) for words in LISTS],
        random_case=letter_and_words,
        run=lambda answer, letter, words: answer(letter, words, set()),
        setting="`count_chains({0!r}, {1}, set())`",
        mistakes=[
            Mistake(
                "used.remove(word)",
                "pass",
                "Each word is counted in only one chain. A word has to be free again when its "
                "chain is done.",
            ),
            Mistake(
                " and word not in used",
                "",
                "It never ends where the words form a circle. A word has to stay in `used` while "
                "the search goes on from it.",
            ),
            Mistake(
                "1 + count_chains(word[-1], words, used)",
                "1",
                "It counts only the chains of one word, and never goes on from there.",
            ),
        ],
    ),
    graph_exercise(
        longest_from,
        promises=["chain", "undoes", "recurses"],
        hints=[
            "A word fits if it starts with `chain[-1][-1]` and is not in `chain`.",
            "Choose: append it. Explore: `attempt = longest_from(chain, words)`. Undo: pop it.",
            "If `attempt` is longer than `best`, it is the new best.",
        ],
        stubs=["best = chain.copy()\nfor word in words:\n    ...\nreturn best"],
        cases=[(words[:1], words) for words in LISTS],
        random_case=started_chain,
        valid=lambda chain, words: not flaw(chain, words, []),
        accept=lambda got, expected, chain, words: (
            len(got) == len(expected) and not flaw(got, words, chain)
        ),
        fact=lambda got, expected, chain, words: flaw(got, words, chain) or SHORTER,
        picture=their_chain,
        mistakes=[
            Mistake(
                "chain.pop()",
                "pass",
                "It follows the first word that fits, and never comes back to try another. Is "
                "each word taken back after exploring, and does the loop then go on?",
            ),
            Mistake(
                "chain.copy()",
                "chain",
                "It explores, but gives back only the chain that it began with. Is the longest "
                "attempt kept, in a list that undoing does not change?",
            ),
            Mistake(
                " and word not in chain",
                "",
                "It never ends where the words form a circle. Skip a word that is already in the "
                "chain.",
            ),
            Mistake(
                "len(attempt) > len(best)",
                "True",
                "It keeps the last attempt, and not the longest.",
            ),
            Mistake(
                "len(attempt) > len(best)",
                "attempt > best",
                "It keeps the attempt that comes last in the alphabet. Compare their lengths.",
            ),
            Mistake(
                "longest_from(chain, words)\n",
                "chain.copy()\n",
                "It adds one word at most, and never calls itself to go on from there.",
            ),
            Mistake(
                "longest_from(chain, words)\n",
                "longest_from(chain, words) and chain.copy()\n",
                "It calls itself, but its answer adds one word at most. Is the chain that the "
                "call gives back kept?",
            ),
        ],
    ),
    graph_exercise(
        longest_of,
        promises=["chain", "undoes"],
        hints=[
            "Any word may be the first.",
            "Call your `longest_from([word], words)` for each, and keep the longest.",
        ],
        cases=[(words,) for words in LISTS],
        random_case=lambda random: (linked_words(random, 6),),
        accept=lambda got, expected, words: len(got) == len(expected) and not flaw(got, words, []),
        fact=lambda got, expected, words: flaw(got, words, []) or (SHORTER if got else None),
        picture=their_chain,
        mistakes=[
            Mistake(
                "for word in words",
                "for word in words[:1]",
                "It starts only from the first word. The longest chain may start from any.",
            ),
            Mistake(
                "len(attempt) > len(best)",
                "True",
                "It keeps the chain from the last word, and not the longest of them all.",
            ),
            Mistake(
                "len(attempt) > len(best)",
                "attempt > best",
                "It keeps the chain that comes last in the alphabet. Compare their lengths.",
            ),
        ],
    ),
]
