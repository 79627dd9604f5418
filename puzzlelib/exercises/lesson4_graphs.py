"""Lesson 4."""

from itertools import product
from typing import Any

from puzzlelib.exercises.exercise import Case, Exercise, same_items
from puzzlelib.exercises.samples import word_lists
from puzzlelib.shiritori.graph import chain_fault


def is_legal(chain: list[str]) -> bool:
    """Does each word start where the last one ended, with no word used twice?"""
    for i in range(1, len(chain)):
        if chain[i][0] != chain[i - 1][-1]:
            return False
    return len(set(chain)) == len(chain)


def leaving(words: list[str]) -> dict[str, list[str]]:
    """For each first letter, the list of words that start with it."""
    arrows: dict[str, list[str]] = {}
    for word in words:
        if word[0] not in arrows:
            arrows[word[0]] = []
        arrows[word[0]].append(word)
    return arrows


def last_kana(word: str) -> str:
    """The letter that a word ends with: skip a long mark, and enlarge a small kana."""
    large = {"ャ": "ヤ", "ュ": "ユ", "ョ": "ヨ", "ィ": "イ"}
    letter = word[-1]
    if letter == "ー":
        letter = word[-2]
    if letter in large:
        letter = large[letter]
    return letter


def reachable(start: str, words: list[str]) -> set[str]:
    """Every letter that can be reached from start by following words, start included."""
    seen = {start}
    to_visit = [start]
    while to_visit:
        letter = to_visit.pop()
        for word in words:
            if word[0] == letter and word[-1] not in seen:
                seen.add(word[-1])
                to_visit.append(word[-1])
    return seen


def chain_cases() -> list[Case]:
    words = ["rat", "tar", "tent", "dog"]
    return [(list(chain),) for length in range(1, 5) for chain in product(words, repeat=length)]


def diagnose_is_legal(got: Any, expected: bool, chain: list[str]) -> str:
    return (
        chain_fault(chain)
        or "This chain is legal. Compare each last letter with the next word's first."
    )


def same_arrows(got: Any, expected: dict[str, list[str]], words: list[str]) -> bool:
    filled = {letter: sorted(found) for letter, found in got.items() if found}
    return filled == {letter: sorted(found) for letter, found in expected.items()}


def diagnose_leaving(got: Any, expected: dict[str, list[str]], words: list[str]) -> str:
    if any(isinstance(found, str) for found in got.values()):
        return "Each letter needs a list of words, even if the list has only one."
    if got.keys() != expected.keys():
        return "File each word under its first letter, `word[0]`."
    return "Two words start with the same letter, and one replaced the other. Add to the list."


def diagnose_last_kana(got: Any, expected: str, word: str) -> str:
    if got == "ー":
        return "The long mark `ー` is no letter: look at the one before it."
    return f"The small `{got}` has to be enlarged, even when a long mark came after it."


def diagnose_reachable(got: Any, expected: set[str], start: str, words: list[str]) -> str:
    if start not in got:
        return "The start itself counts as reached."
    if extra := sorted(set(got) - expected):
        return f"No arrows lead from `{start}` to `{extra[0]}`. Arrows are one-way."
    return "Go on from each new letter that you reach, until there are no new ones."


KANA = ["ゴリラ", "カレー", "キンギョ", "シチュー", "パーティー"]

EXERCISES = [
    Exercise(
        is_legal,
        cases=list((chain_cases)()),
        hints=[
            "There are two rules. For the first, compare `chain[i][0]` with `chain[i - 1][-1]`.",
            "A set drops repeats, so compare `len(set(chain))` with `len(chain)`.",
        ],
    ),
    Exercise(
        leaving,
        cases=list((lambda: zip(word_lists(4)))()),
        hints=[
            "Start with an empty dict, and file each word under `word[0]`.",
            "The first time that you meet a letter, give it an empty list. Then append.",
        ],
        accept=same_arrows,
    ),
    Exercise(
        last_kana,
        cases=list((lambda: zip(KANA))()),
        hints=[
            "The word in the clue needs both rules, one after the other.",
            "When does an `elif` run?",
        ],
        bug=("    if letter in large", "    elif letter in large"),
    ),
    Exercise(
        reachable,
        cases=list((lambda: ((words[0][0], words) for words in word_lists()))()),
        hints=[
            (
                "Keep a set of letters seen, and a list of letters still to visit. "
                "Both begin with `start`."
            ),
            "While the list is not empty, pop a letter and look at the words that start with it.",
            (
                "Add a word's last letter only if it is not in `seen`, "
                "or a loop will go round for ever."
            ),
        ],
        accept=same_items,
    ),
]
