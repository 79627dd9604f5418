"""Lesson 4."""

from functools import partial
from itertools import pairwise, product
from random import Random
from typing import Any

from puzzlelib.exercises.exercise import Case, Exercise, Mistake, Picture, same_items
from puzzlelib.exercises.samples import (
    POOL,
    a_chain,
    linked_words,
    made_up,
    made_up_words,
    shuffled,
)
from puzzlelib.shiritori.graph import chain_fault

KANA = ["ゴリラ", "カレー", "キンギョ", "シチュー", "パーティー"]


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


def nearly_a_chain(random: Random) -> Case:
    """A chain, perhaps with a stranger in it, or with some of its words played again."""
    chain = a_chain(random)
    i = random.randrange(len(chain))
    again = [word for word in chain if word[0] == chain[-1][-1]][:1]
    strange = [*chain[:i], random.choice(POOL), *chain[i + 1 :]]
    return (random.choice([chain, strange, chain + again]),)


def same_arrows(got: Any, expected: dict[str, list[str]], words: list[str]) -> bool:
    filled = {letter: sorted(found) for letter, found in got.items() if found}
    return filled == {letter: sorted(found) for letter, found in expected.items()}


def kana_word(random: Random) -> Case:
    syllables = [
        made_up(random, 1, "キシチテリ")
        + random.choice(["", "", *"ャュョィ"])
        + random.choice(["", "ー"])
        for _ in range(random.randint(2, 3))
    ]
    return ("".join(syllables),)


def long_path(random: Random) -> Case:
    """A path in any order, among other arrows."""
    path = random.sample("abcdefghij", random.randint(2, 9))
    others = made_up_words(random, 6, random.randint(2, 3), "abcdefghij")
    return path[0], shuffled(random, [a + b for a, b in pairwise(path)] + others)


def given_graph(got: Any, *case: Any) -> Picture:
    """For an exercise whose cases end with the words."""
    return Picture("The words that your code was given:", "draw_graph", [case[-1]])


graph_exercise = partial(Exercise, puzzle="graph", picture=given_graph)

EXERCISES = [
    Exercise(
        is_legal,
        puzzle="graph",
        hints=[
            "There are two rules. For the first, compare `chain[i][0]` with `chain[i - 1][-1]`.",
            "A set drops repeats, so compare `len(set(chain))` with `len(chain)`.",
        ],
        cases=[
            (list(chain),)
            for n in (1, 2, 3)
            for chain in product(["rat", "tar", "tent", "dog"], repeat=n)
        ]
        + [(["rat", "tent", "toad", "dog"],)],
        random_case=nearly_a_chain,
        fact=lambda got, expected, chain: chain_fault(chain) or "This chain is legal.",
        mistakes=[
            Mistake(
                "len(set(chain)) == len(chain)",
                "True",
                "It checks the links, but lets a word be used twice.",
            ),
            Mistake(
                "range(1, len(chain))",
                "range(len(chain))",
                "It also wants the first word to follow the last. At `i = 0`, `chain[i - 1]` is "
                "the last word.",
            ),
            Mistake(
                "range(1, len(chain))",
                "range(1, len(chain) + 1)",
                "It runs off the end of the chain. There is one link fewer than there are words.",
            ),
            Mistake(
                "range(1, len(chain))", "range(1, len(chain) - 1)", "It never checks the last link."
            ),
            Mistake(
                "            return False\n",
                "            return False\n        break\n",
                "It checks only the first link.",
            ),
            Mistake(
                "chain[i][0] != chain[i - 1][-1]",
                "chain[i][-1] != chain[i - 1][0]",
                "It reads the chain backwards. A word starts with the last letter of the one "
                "before.",
            ),
        ],
    ),
    graph_exercise(
        leaving,
        hints=[
            "Start with an empty dict, and file each word under `word[0]`.",
            "The first time that you meet a letter, give it an empty list. Then append.",
        ],
        stubs=["arrows = {}\n...\nreturn arrows"],
        cases=[(["rat"],), (["rat", "tiger"],), (["rat", "tiger", "rabbit"],)],
        random_case=lambda random: (linked_words(random, 10),),
        accept=same_arrows,
        mistakes=[
            Mistake(
                "word[0] not in arrows",
                "True",
                "Each letter keeps only its last word. Add to a list that is already there.",
            ),
            Mistake(
                "word[0] not in arrows",
                "False",
                "It looks up a letter that is not in the dict yet. Give it an empty list first.",
            ),
            Mistake(
                "arrows[word[0]].append(word)",
                "arrows[word[0]] = arrows[word[0]].append(word)",
                "A letter gets `None`. Does it store what `append` gives back? That changes "
                "the list, and gives `None`.",
            ),
            Mistake(
                "        arrows[word[0]].append",
                "            arrows[word[0]].append",
                "Each letter keeps only its first word. Add a word whether or not its letter is "
                "new.",
            ),
            Mistake(
                "        arrows[word[0]].append",
                "        else:\n            arrows[word[0]].append",
                "Each letter loses its first word. Add a word whether or not its letter is new.",
            ),
            Mistake(
                "word[0]",
                "word[-1]",
                "It files each word under its last letter, and not its first.",
            ),
            Mistake(
                "arrows[word[0]].append(word)",
                "arrows[word[0]] = word",
                "Each letter gets one word. It needs a list of words, even if the list has only "
                "one.",
            ),
            Mistake(
                "    return arrows",
                "        return arrows",
                "It files only the first word. Does it return before the loop has ended?",
            ),
        ],
    ),
    Exercise(
        last_kana,
        hints=[
            "The word in the clue needs both rules, one after the other.",
            "When does an `elif` run?",
        ],
        bug=("    if letter in large", "    elif letter in large"),
        cases=[(word,) for word in KANA],
        random_case=kana_word,
        mistakes=[
            Mistake(
                "letter in large",
                "word[-1] in large",
                "A small kana stays small when a long mark comes after it. Both rules can apply "
                "to one word.",
            ),
            Mistake('letter == "ー"', "False", "It never skips the long mark `ー`."),
            Mistake("letter in large", "False", "It never enlarges a small kana."),
        ],
    ),
    graph_exercise(
        reachable,
        hints=[
            "Keep a set of letters seen, and a list of letters still to visit. Both begin with "
            "`start`.",
            "While the list is not empty, pop a letter and look at the words that start with it.",
            "Add a word's last letter only if it is not in `seen`, or a loop will go round for "
            "ever.",
        ],
        stubs=["seen = {start}\nto_visit = [start]\n...\nreturn seen"],
        cases=[
            ("r", ["rat"]),
            ("t", ["rat"]),
            ("r", ["toad", "rat"]),
            ("r", ["rat", "tar"]),
            ("r", ["toad", "rat", "dog", "tar", "ear", "run"]),
        ],
        random_case=long_path,
        accept=same_items,
        mistakes=[
            Mistake(
                "to_visit.append(word[-1])",
                "pass",
                "It goes only one word from the start. Each new letter has to be visited in its "
                "turn.",
            ),
            Mistake(
                "word[0] == letter and word[-1] not in seen:\n                seen.add(word[-1])\n"
                "                to_visit.append(word[-1])",
                "word[0] in seen:\n                seen.add(word[-1])",
                "It misses a word that is listed before the one that leads to it. Go through the "
                "words again for each new letter.",
            ),
            Mistake(
                " and word[-1] not in seen",
                "",
                "It never ends where the words form a circle. Visit a letter only if it has not "
                "been seen.",
            ),
            Mistake(
                "word[0] == letter and ",
                "",
                "It takes every word, even one that starts at a letter that was never reached.",
            ),
            Mistake(
                "to_visit.append(word[-1])",
                "to_visit.append(word[-1])\n                break",
                "It follows only one word out of each letter.",
            ),
        ],
    ),
]
