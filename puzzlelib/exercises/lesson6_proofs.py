"""Lesson 6."""

from collections import Counter
from random import Random
from typing import Any

from puzzlelib.exercises.exercise import Case, Mistake
from puzzlelib.exercises.lesson1_tries import FIRST_ONLY
from puzzlelib.exercises.lesson4_graphs import graph_exercise
from puzzlelib.exercises.lesson5_longest import flaw, longest_of, their_chain
from puzzlelib.exercises.samples import LISTS, a_chain, letter_and_words, linked_words, shuffled
from puzzlelib.sentences import ticked
from puzzlelib.shiritori.euler import surplus
from puzzlelib.shiritori.graph import letter_graph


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
    import networkx as nx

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


def may_all_fit(random: Random) -> Case:
    """Any words, or a chain, or two chains."""
    two = a_chain(random, 4) + a_chain(random, 3)
    return (shuffled(random, random.choice([linked_words(random), a_chain(random), two])),)


def why_not_all_fit(got: bool, expected: bool, words: list[str]) -> str:
    if expected:
        return f"They do fit: {ticked(' → '.join(longest_of(words)))}."
    if sum(extra for extra in surplus(words).values() if extra > 0) > 1:
        return "These words need more than one start."
    return "This graph is in separate pieces, and no word leads from one to another."


def is_bound(got: int, expected: int, words: list[str]) -> bool:
    """A tighter bound than the solution's is right too."""
    return got == expected or len(longest_of(words)) <= got < expected


def why_no_bound(got: int, expected: int, words: list[str]) -> str:
    if got < len(longest := longest_of(words)):
        chain = ticked(" → ".join(longest))
        return f"That is too low for a bound: {chain} is a chain of {len(longest)}."
    if got > len(words):
        return "No chain has more words than the list does."
    return "No chain is longer than that, but counting joints gives a smaller number."


def walkable(random: Random) -> Case:
    chain = a_chain(random, 10)
    return chain[0][0], shuffled(random, chain)


def walk_flaw(got: Any, letter: str, words: list[str]) -> str | None:
    if fault := flaw(got, words, []):
        return fault
    if left := [word for word in words if word not in got]:
        return f"{ticked(left[0])} is left over."
    return None if got[0][0] == letter else f"It has to start from {ticked(letter)}."


DETOUR = "chain = [word, *walk_all(word[-1], unused), *chain]"
JOINTS = "It gives the number of joints. A chain has one more word than it has joints."

EXERCISES = [
    graph_exercise(
        surplus_at,
        hints=[
            "Add 1 for a word that starts there, and take 1 for a word that ends there.",
            "One word can do both.",
        ],
        cases=[
            ("r", ["rat"]),
            ("t", ["rat"]),
            ("t", ["tent"]),
            ("t", ["rat", "toad", "tent", "tea"]),
        ],
        random_case=letter_and_words,
        mistakes=[
            Mistake(
                "if word[-1]",
                "elif word[-1]",
                "A word that starts and ends with the letter is counted only as a start. It "
                "counts both ways.",
            ),
            Mistake(
                "return extra",
                "return -extra",
                "The sign is the wrong way round: it is starts minus ends.",
            ),
            Mistake(
                "extra -= 1",
                "extra += 1",
                "It adds the words that end with the letter. Take them away.",
            ),
            Mistake(
                "extra -= 1",
                "pass",
                "It counts only the words that start with the letter. Take away those that end "
                "with it.",
            ),
            Mistake("    return extra", "        return extra", FIRST_ONLY),
        ],
    ),
    graph_exercise(
        all_fit,
        hints=[
            "Draw the words in the clue. Euler's condition has two parts.",
            "`nx.is_weakly_connected(graph)` says whether a graph is in one piece.",
        ],
        bug=(
            "    import networkx as nx\n\n    graph = letter_graph(words)\n"
            "    return starts_needed <= 1 and nx.is_weakly_connected(graph)",
            "    return starts_needed <= 1",
        ),
        cases=[(["rat", "tar", "den"],), (["rat", "rabbit"],), *((words,) for words in LISTS)],
        random_case=may_all_fit,
        fact=why_not_all_fit,
        mistakes=[
            Mistake(
                "nx.is_weakly_connected(graph)",
                "True",
                "It counts the starts, but does not ask whether the graph is in one piece.",
            ),
            Mistake(
                "starts_needed <= 1 and ",
                "",
                "It asks only whether the graph is in one piece. The count of starts matters too.",
            ),
            Mistake(
                "<= 1 and",
                "<= 1 or",
                "It is content with either part of Euler's condition. Both have to hold.",
            ),
            Mistake(
                "is_weakly",
                "is_strongly",
                "It wants a way back from every letter. But a chain need not end where it began.",
            ),
        ],
    ),
    graph_exercise(
        at_most,
        hints=[
            "At each letter, the number of joints is at most `min(starts[letter], ends[letter])`.",
            "Add those up. A chain has one more word than joints, but never more than "
            "`len(words)`.",
        ],
        stubs=[
            "starts = Counter([word[0] for word in words])\n"
            "ends = Counter([word[-1] for word in words])\n..."
        ],
        cases=[(words,) for words in LISTS],
        random_case=lambda random: (linked_words(random),),
        accept=is_bound,
        fact=why_no_bound,
        mistakes=[
            Mistake("joints + 1", "joints", JOINTS),
            Mistake("min(joints + 1, len(words))", "joints", JOINTS),
            Mistake(
                "min(joints + 1, len(words))",
                "joints + 1",
                "It counts the joints rightly, but does not hold the answer to `len(words)`.",
            ),
            Mistake(
                "min(starts",
                "max(starts",
                "It always gives the number of words. A joint needs a word in and a word out, so "
                "at each letter take the smaller count.",
            ),
        ],
    ),
    graph_exercise(
        walk_all,
        hints=[
            "For each unused word that leaves the letter: remove it, and walk on from its last "
            "letter.",
            "Never put a word back. Loop over a copy, and check that the word is still in "
            "`unused`.",
            "The first walk runs to the end of the chain. Any later one is a loop, and goes in "
            "front.",
        ],
        stubs=["chain = []\n...\nreturn chain"],
        cases=[
            ("r", ["rat"]),
            ("r", ["toad", "rat"]),
            ("t", ["toad", "tent"]),
            ("r", ["rat", "toad", "tiger", "rabbit", "dog"]),
        ],
        random_case=walkable,
        valid=lambda letter, words: not walk_flaw(walk_all(letter, words.copy()), letter, words),
        accept=lambda got, expected, letter, words: not walk_flaw(got, letter, words),
        fact=lambda got, expected, letter, words: walk_flaw(got, letter, words),
        picture=their_chain,
        mistakes=[
            Mistake(
                DETOUR,
                "return [word, *walk_all(word[-1], unused)]",
                "It stops when it first gets stuck. The words left over are a detour from a "
                "letter that it passed.",
            ),
            Mistake(
                DETOUR,
                "chain = [*chain, word, *walk_all(word[-1], unused)]",
                "A detour goes on the end, where the chain is already stuck. It has to go in "
                "front.",
            ),
            Mistake(
                DETOUR,
                "chain = [word, *walk_all(word[-1], unused)]",
                "A detour replaces the words that were found before it. Keep them, after the "
                "detour.",
            ),
            Mistake(
                "unused.copy()",
                "unused",
                "It misses words, as a loop does when its list shrinks under it. Does it loop "
                "over a copy of `unused`?",
            ),
            Mistake(
                " and word in unused",
                "",
                "It comes to a word that a deeper call has used in the meantime. Check that it is "
                "still in `unused`.",
            ),
        ],
    ),
]
