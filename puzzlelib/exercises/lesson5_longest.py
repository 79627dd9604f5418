"""Lesson 5."""

from typing import Any

from puzzlelib.exercises.exercise import Exercise
from puzzlelib.exercises.samples import word_lists
from puzzlelib.shiritori.exact import longest_chain
from puzzlelib.shiritori.graph import chain_fault, is_chain
from puzzlelib.shiritori.search import greedy_chain
from puzzlelib.words.wordlist import WordList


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


def traps_greedy(got: Any, expected: list[str]) -> bool:
    first = WordList(got)[0]
    return len(greedy_chain(got, first=first)) < len(longest_chain(got, first=first))


def diagnose_trap(got: Any, expected: list[str]) -> str:
    greedy = greedy_chain(got, first=WordList(got)[0])
    if len(greedy) < 2:
        return "No word can follow your first, so greedy has no choice to get wrong."
    chain = " → ".join(greedy)
    return (
        f"Greedy plays `{chain}`, and nothing beats that. "
        "Tempt it with many replies that lead nowhere."
    )


def diagnose_count(got: Any, expected: int, letter: str, words: list[str]) -> str:
    if got > expected:
        return "Too many: a word may be used only once in each chain."
    return "Too few. A word used in one chain must be free again for the next."


def as_long(got: Any, expected: list[str], words: list[str]) -> bool:
    return len(got) == len(expected) and is_chain(got) and set(got) <= set(words)


def diagnose_longest_from(got: Any, expected: list[str], chain: list[str], words: list[str]) -> str:
    if fault := chain_fault(got):
        return (
            f"That is no chain: {fault} Check each word before you choose it, and undo afterwards."
        )
    if list(got[: len(chain)]) != chain:
        return "The answer has to begin with the words already in the chain."
    if list(got) == chain:
        return (
            "Nothing was added. If `best` is the live list `chain`, undoing empties it: "
            "keep a copy."
        )
    return "That is legal, but there is a longer one. Try every word that fits, and keep the best."


def diagnose_longest_of(got: Any, expected: list[str], words: list[str]) -> str:
    if fault := chain_fault(got):
        return f"That is no chain: {fault}"
    if len(got) == 1:
        return "Try every start, and keep the best of all the starts. Does `longest_from` pass?"
    if got and got[0] == words[0]:
        return "The longest chain need not start with the first word. Try every start."
    return "That is legal, but there is a longer one. Keep the best of all the starts."


EXERCISES = [
    Exercise(
        greedy_trap,
        cases=list((lambda: [()])()),
        hints=[
            "Draw it first. After the first word there has to be a fork.",
            "Down one branch put a letter with two words leaving it, both to dead ends.",
            "Down the other put a single file of three words.",
        ],
        accept=traps_greedy,
    ),
    Exercise(
        count_chains,
        cases=list((lambda: ((words[0][0], words) for words in word_lists()))()),
        hints=[
            "Find the choose, the explore and the undo.",
            "What is in `used` when the loop tries its second word?",
        ],
        run=lambda answer, letter, words: answer(letter, words, set()),
        setting="`count_chains({0!r}, {1}, set())`",
        bug=("            used.remove(word)\n", ""),
    ),
    Exercise(
        longest_from,
        cases=list((lambda: ((words[:1], words) for words in word_lists(7)))()),
        hints=[
            "A word fits if it starts with `chain[-1][-1]` and is not in `chain`.",
            "Choose: append it. Explore: `attempt = longest_from(chain, words)`. Undo: pop it.",
            "If `attempt` is longer than `best`, it is the new best.",
        ],
        accept=lambda got, expected, chain, words: (
            as_long(got, expected, words) and got[0] == chain[0]
        ),
    ),
    Exercise(
        longest_of,
        cases=list((lambda: zip(word_lists()))()),
        hints=[
            "Any word may be the first.",
            "Call your `longest_from([word], words)` for each, and keep the longest.",
        ],
        accept=as_long,
    ),
]
