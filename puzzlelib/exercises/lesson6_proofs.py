"""Lesson 6."""

from collections import Counter
from typing import Any

import networkx as nx

from puzzlelib.exercises.exercise import Case, Exercise
from puzzlelib.exercises.lesson5_longest import as_long
from puzzlelib.exercises.samples import word_lists
from puzzlelib.shiritori.euler import surplus
from puzzlelib.shiritori.exact import longest_chain
from puzzlelib.shiritori.graph import chain_fault, letter_graph


def surplus_at(letter: str, words: list[str]) -> int:
    """How many more words start with the letter than end with it."""
    extra = 0
    for word in words:
        if word[0] == letter:
            extra += 1
        if word[-1] == letter:
            extra -= 1
    return extra


def all_fit(words: list[str]) -> bool:
    """Can one chain use every word?"""
    starts_needed = 0
    for extra in surplus(words).values():
        if extra > 0:
            starts_needed += extra
    graph = letter_graph(words)
    return starts_needed <= 1 and nx.is_weakly_connected(graph)


def at_most(words: list[str]) -> int:
    """A length that no chain can exceed, from counting joints."""
    starts = Counter([word[0] for word in words])
    ends = Counter([word[-1] for word in words])
    joints = 0
    for letter in starts:
        joints += min(starts[letter], ends[letter])
    return min(joints + 1, len(words))


def walk_all(letter: str, unused: list[str]) -> list[str]:
    """A chain from this letter through all the words in unused, which it empties."""
    chain: list[str] = []
    for word in unused.copy():
        if word[0] == letter and word in unused:
            unused.remove(word)
            # Whatever is found later is a detour, so it goes in front.
            chain = [word, *walk_all(word[-1], unused), *chain]
    return chain


def diagnose_surplus(got: Any, expected: int, letter: str, words: list[str]) -> str:
    if loops := [word for word in words if word[0] == word[-1] == letter]:
        return f"`{loops[0]}` both starts and ends with `{letter}`, so it counts both ways."
    if got == -expected:
        return "The sign is the wrong way round: starts minus ends."
    return "Count the words that start with the letter, then take away those that end with it."


def diagnose_all_fit(got: Any, expected: bool, words: list[str]) -> str:
    if expected:
        return "They do fit. A chain need not end where it began."
    if not nx.is_weakly_connected(letter_graph(words)):
        return "The graph is in separate pieces, and no word leads from one to another."
    return "The graph is in one piece, but it needs more than one start."


def diagnose_at_most(got: Any, expected: int, words: list[str]) -> str:
    if got < (longest := len(longest_chain(words))):
        return (
            f"That is no bound: there is a chain of {longest}. "
            "A chain has one more word than it has joints."
        )
    if got > len(words):
        return "A chain cannot have more words than the list does."
    return (
        "That is true, but loose. A joint needs a word in and a word out, "
        "so take the smaller count."
    )


def walk_cases() -> list[Case]:
    chains = (list(longest_chain(words)) for words in word_lists(10, 6))
    return sorted(((chain[0][0], sorted(chain)) for chain in chains), key=lambda case: len(case[1]))


def diagnose_walk(got: Any, expected: list[str], letter: str, words: list[str]) -> str:
    if len(got) < len(words):
        return (
            "You got stuck with words left over. They are a detour from a letter that you passed."
        )
    return (
        f"{chain_fault(got) or 'It starts at the wrong letter.'} A detour found later has to go "
        "earlier."
    )


EXERCISES = [
    Exercise(
        surplus_at,
        cases=list((lambda: ((letter, words) for words in word_lists(4) for letter in "tde"))()),
        hints=[
            "Add 1 for a word that starts there, and take 1 for a word that ends there.",
            "One word can do both.",
        ],
    ),
    Exercise(
        all_fit,
        cases=list((lambda: zip(word_lists(5)))()),
        hints=[
            "Draw the words in the clue. Euler's condition has two parts.",
            "`nx.is_weakly_connected(graph)` says whether a graph is in one piece.",
        ],
        bug=(
            (
                "    graph = letter_graph(words)\n    return starts_needed <= 1 and "
                "nx.is_weakly_connected(graph)"
            ),
            "    return starts_needed <= 1",
        ),
    ),
    Exercise(
        at_most,
        cases=list((lambda: zip(word_lists()))()),
        hints=[
            "At each letter, the number of joints is at most `min(starts[letter], ends[letter])`.",
            (
                "Add those up. A chain has one more word than joints, "
                "but never more than `len(words)`."
            ),
        ],
        accept=lambda got, expected, words: len(longest_chain(words)) <= got <= expected,
    ),
    Exercise(
        walk_all,
        cases=list((walk_cases)()),
        hints=[
            (
                "For each unused word that leaves the letter: remove it, "
                "and walk on from its last letter."
            ),
            (
                "Never put a word back. Loop over a copy, "
                "and check that the word is still in `unused`."
            ),
            (
                "The first walk runs to the end of the chain. Any later one is a loop, "
                "and goes in front."
            ),
        ],
        accept=lambda got, expected, letter, words: (
            as_long(got, expected, words) and got[0][0] == letter
        ),
    ),
]
