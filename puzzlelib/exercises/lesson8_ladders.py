"""Lesson 8."""

from collections import deque
from functools import partial
from itertools import pairwise, product
from random import Random
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, Mistake, Picture
from puzzlelib.exercises.samples import made_up, shuffled
from puzzlelib.exercises.trials import steps_taken
from puzzlelib.sentences import plural, ticked
from puzzlelib.words.wordlist import WordList, Words

Graph = dict[str, list[str]]
Parents = dict[str, Any]  # the word that each was reached from, and None for the start

POOL = """
    bad bag bat bed beg bet bid big bit bog bud bug but cap cat cod cog cop cot cup cut
    dig dip dog dot dug had hat hid hip hop hot hug hut mad map mat met mop mud mug
""".split()  # noqa: SIM905
LISTS = [
    ["cat"],
    ["cat", "cot"],
    ["cat", "cot", "dot"],
    ["cat", "cot", "cut", "dog"],
    ["cat", "cot", "hat", "dot", "hot", "had"],
    ["cat", "cot", "bat", "dot", "bag", "bog", "dog"],
]


def one_apart(a: str, b: str) -> bool:
    """Can a turn into b by a change of exactly one letter?"""
    if len(a) != len(b):
        return False
    changes = 0
    for i in range(len(a)):
        if a[i] != b[i]:
            changes += 1
    return changes == 1


def ladder_to(goal: str, came_from: Parents) -> list[str]:
    """The ladder from the start to the goal, with both of them in it."""
    ladder = []
    word = goal
    while word is not None:
        ladder.append(word)
        word = came_from[word]
    ladder.reverse()
    return ladder


def breadth_first(start: str, graph: Graph) -> Parents:
    """For each word that start can reach, the word before it on a shortest ladder."""
    came_from: Parents = {start: None}
    queue = deque([start])
    while queue:
        word = queue.popleft()
        for neighbour in graph[word]:
            if neighbour not in came_from:
                came_from[neighbour] = word
                queue.append(neighbour)
    return came_from


def link_up(words: list[str]) -> Graph:
    """For each word, the list of its neighbours."""
    graph: Graph = {}
    groups: dict[str, list[str]] = {}
    for word in words:
        graph[word] = []
        for i in range(len(word)):
            pattern = word[:i] + "_" + word[i + 1 :]
            if pattern not in groups:
                groups[pattern] = []
            for other in groups[pattern]:
                graph[word].append(other)
                graph[other].append(word)
            groups[pattern].append(word)
    return graph


def word_graph(words: Words) -> Graph:
    """The lesson's graph, for cells that cannot wait for the learner's `link_up`."""
    return link_up(list(WordList(words).keys))


def small_graph(words: Words, most: int = 30) -> Graph:
    """As much of the graph as fits in a picture, beginning with its largest island."""
    graph, islands, placed = word_graph(words), [], set[str]()
    for word in graph:
        if word not in placed:
            islands.append(breadth_first(word, graph))
            placed.update(islands[-1])
    islands.sort(key=len, reverse=True)
    return link_up([word for island in islands for word in island][:most])


def rungs(ladder: list[str], goal: str) -> tuple[list[str], dict[str, Any]]:
    """A ladder as rows to draw, with a gap above the goal until it gets there."""
    changed = [
        (row, i)
        for row, (above, word) in enumerate(pairwise(ladder), 1)
        for i, letter in enumerate(word)
        if letter != above[i : i + 1]
    ]
    gap = [] if [*ladder][-1:] == [goal] else [" " * len(goal), goal]
    return [*ladder, *gap], {"changed": changed} if changed else {}


def how_far(ladder: list[str], goal: str, graph: Graph) -> str:
    """What to tell someone who has climbed this ladder by hand."""
    if not ladder:
        return "Put a first word between the quotes."
    for word in [*ladder, goal]:
        if word not in graph:
            return f"{word} is not in our list of four-letter words."
    for above, word in pairwise(ladder):
        if word not in graph[above]:
            return f"From {above} to {word} is not a change of one letter."
    if ladder[-1] == goal:
        return f"You reached {goal} in {plural(len(ladder) - 1, 'step')}."
    onward = ", ".join(sorted(set(graph[ladder[-1]]) - set(ladder)))
    return f"From {ladder[-1]} you can go to: {onward or 'no new word'}."


def two_words(random: Random) -> Case:
    word = made_up(random)
    size = max(1, len(word) + random.choice([-1, 0, 0, 0, 0, 1]))
    letters = zip(word + "a", made_up(random, size), strict=False)
    return word, "".join(random.choice([kept, kept, new]) for kept, new in letters)


def some_words(random: Random) -> list[str]:
    return random.sample(POOL, random.randint(2, 20))


def goal_and_parents(random: Random) -> Case:
    words = some_words(random)
    came_from = breadth_first(words[0], link_up(words))
    return random.choice(list(came_from)), came_from


def steps_back(word: str, came_from: Parents) -> int | None:
    """How many parents lead from the word to the start. None if they never get there."""
    for steps in range(len(came_from)):
        if word not in came_from:
            break
        if came_from[word] is None:
            return steps
        word = came_from[word]
    return None


def flaw(got: Parents, expected: Parents, words: list[str]) -> str | None:
    """Why these are not the parents of shortest ladders from the first word."""
    start = words[0]
    if got.get(start, start) is not None:
        return f"The start has no parent, so {ticked(f'came_from[{start!r}]')} has to be `None`."
    for word in got:
        if word not in expected:
            return f"No ladder leads from {ticked(start)} to {ticked(str(word))}."
    for word in list(expected)[1:]:
        if word not in got:
            return f"A ladder leads to {ticked(word)}, but your search has not noted it."
        if got[word] not in words or not one_apart(word, got[word]):
            return f"The parent of {ticked(word)} has to be one of its neighbours."
    for word in expected:
        steps, fewest = steps_back(word, got), steps_back(word, expected)
        if steps is None:
            return f"The parents of {ticked(word)} go round in a circle."
        if steps != fewest:
            ladder = ticked(" → ".join(ladder_to(word, got)))
            return f"Your parents give {ladder}, or {steps} steps. It can be done in {fewest}."
    return None


def the_graph(got: Any, words: list[str]) -> Picture:
    return Picture("The graph:", "draw_sketch", [link_up(words), {"start": words[0]}])


def same_neighbours(got: Any, expected: Graph, words: list[str]) -> bool:
    return set(got) == set(words) and all(sorted(got[w]) == sorted(expected[w]) for w in words)


def compares_every_pair(answer: Answer) -> str | None:
    """No two of these words are neighbours, so there is nothing in their pairs to find."""
    words = [(a + b) * 2 for a, b in product("abcdefghijkl", repeat=2)]
    few, many = (steps_taken(partial(answer, words[:size])) for size in (30, 120))
    if many > 8 * few:
        return (
            "Its answers are right, but four times the words take it over eight times the steps. "
            "Does it compare each word with every other?"
        )
    return None


EXERCISES = [
    Exercise(
        one_apart,
        hints=[
            "Words of different lengths are never one apart. Deal with those first.",
            "Loop with `for i in range(len(a))`, and compare `a[i]` with `b[i]`.",
            "Count the positions that differ. After the loop, the count has to be exactly 1.",
        ],
        cases=[
            ("cat", "cot"),
            ("cat", "dog"),
            ("cat", "cat"),
            ("cat", "act"),
            ("cat", "cots"),
            ("cots", "cat"),
            ("see", "set"),
            ("cold", "cord"),
        ],
        random_case=two_words,
        mistakes=[
            Mistake(
                "changes == 1",
                "changes <= 1",
                "It takes a word to be one apart from itself. A step has to change a letter.",
            ),
            Mistake(
                "changes == 1",
                "changes >= 1",
                "It accepts any number of changes. Is the count exactly 1?",
            ),
            Mistake(
                "len(a) != len(b)",
                "False",
                "It goes wrong only where the lengths differ. Such words are never one apart.",
            ),
            Mistake(
                "if len(a) != len(b):\n        return False",
                "a = a[: len(b)]",
                "It overlooks the extra letters of a longer word. Compare the lengths first.",
            ),
        ],
    ),
    Exercise(
        ladder_to,
        hints=[
            "Follow it by hand for a ladder of two words. Which word is never appended?",
            "The loop stops when it gets to the start. It should stop one turn later.",
        ],
        bug=("while word is not None", "while came_from[word] is not None"),
        cases=[
            ("cot", {"cat": None, "cot": "cat"}),
            ("cat", {"cat": None, "cot": "cat"}),
            ("dot", {"cat": None, "cot": "cat", "bat": "cat", "dot": "cot"}),
        ],
        random_case=goal_and_parents,
        mistakes=[
            Mistake(
                "while word is not None",
                "while came_from[word] is not None",
                "It leaves out the start, which is the one word with no parent.",
            ),
            Mistake(
                "ladder.reverse()",
                "pass",
                "It has the right words, from the goal to the start. Turn them round.",
            ),
            Mistake(
                "word = goal",
                "word = came_from[goal]",
                "It has the start now, but it leaves out the goal.",
            ),
        ],
    ),
    Exercise(
        breadth_first,
        hints=[
            "Loop with `while queue:`. Each time round, begin with `word = queue.popleft()`.",
            "Go through `graph[word]`. A neighbour is new if it is not in `came_from`.",
            "For a new neighbour, note that it came from `word`, and append it to the queue.",
        ],
        stubs=["came_from = {start: None}\nqueue = deque([start])\n...\nreturn came_from"],
        cases=[(words,) for words in LISTS],
        random_case=lambda random: (some_words(random),),
        run=lambda answer, words: answer(words[0], link_up(words)),
        setting=lambda words: (
            f"{ticked(f'breadth_first({words[0]!r}, graph)')} on the graph of "
            f"{ticked(' '.join(words))}"
        ),
        accept=lambda got, expected, words: not flaw(got, expected, words),
        fact=flaw,
        picture=the_graph,
        mistakes=[
            Mistake(
                "queue.popleft()",
                "queue.pop()",
                "It goes on from the newest word first, as a stack does. A queue gives out the "
                "word that has waited longest.",
            ),
            Mistake(
                "queue.append(neighbour)",
                "pass",
                "It finds the start's neighbours and goes no further. Does each new word join the "
                "queue, and does the loop go on until the queue is empty?",
            ),
            Mistake(
                "neighbour not in came_from",
                "True",
                "It never ends once two words are neighbours. Does it take each word out of the "
                "queue, and skip a neighbour that it has met before?",
            ),
            Mistake(
                "came_from[neighbour] = word",
                "came_from[neighbour] = start",
                "It gives every word the start as its parent. The parent is the word that it was "
                "found from.",
            ),
        ],
    ),
    Exercise(
        link_up,
        hints=[
            'The pattern with a gap at position `i` is `word[:i] + "_" + word[i + 1 :]`.',
            "Keep a dict from each pattern to the list of words that fit it.",
            "A word's neighbours are the other words in the lists of its patterns.",
        ],
        cases=[
            (["cat"],),
            (["cat", "cot"],),
            (["bag", "beg", "big", "bog", "bug"],),
            (["at", "cat", "act", "cot", "dot"],),
        ],
        random_case=lambda random: (shuffled(random, [made_up(random) for _ in range(12)]),),
        accept=same_neighbours,
        waste=compares_every_pair,
        mistakes=[
            Mistake(
                "graph[word] = []",
                "graph[word] = [word] * len(word)",
                "It lists each word among its own neighbours, once for each of its patterns.",
            ),
            Mistake(
                "graph[other].append(word)",
                "pass",
                "It links a word only to those before it in the list. A link goes both ways.",
            ),
            Mistake(
                ' + "_" + ',
                " + ",
                "It links words that lose different letters, such as `cat` and `act`. Does a "
                "pattern show where its gap is?",
            ),
        ],
    ),
]
