"""Where a wrong run first goes visibly wrong. Each clue is a fact about that very step."""

import copy
import inspect
from collections import Counter
from collections.abc import Iterator, Sized
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from puzzlelib.exercises.exercise import Exercise
from puzzlelib.exercises.guard import Endless
from puzzlelib.exercises.recording.recorder import Call, Moment
from puzzlelib.exercises.recording.values import shown
from puzzlelib.sentences import ticked


class Clue(NamedTuple):
    step: Moment
    sentence: str = ""
    culprit: str | None = None  # the word or the node to mark in the picture


Clues = Iterator[Clue]

# The exercises in which a call has to leave the answer so far as it found it,
UNDOING = {"every_grid", "find_squares", "count_chains", "longest_from", "longest_of", "can_win"}
# and those in which every call, however deep, has an answer that the solution can vouch for.
RECURSIVE = {"words_below", "count_chains", "longest_from", "can_win", "can_win_fast"}


class Referee:
    """Asks an exercise's solution what each call should return, before its arguments change."""

    def __init__(self, exercise: Exercise | None) -> None:
        self.solution = exercise.solution if exercise and not exercise.own else None
        self.expected: dict[Call, Any] = {}

    def ask(self, call: Call) -> None:
        name = call.code.co_name
        lazy = call.code.co_flags & inspect.CO_GENERATOR
        if self.solution and name == self.solution.__name__ and name in RECURSIVE and not lazy:
            with suppress(Exception):  # then the call is not one that the exercise describes
                self.expected[call] = self.solution(*copy.deepcopy(list(call.given.values())))

    def wrong_answers(self, steps: list[Moment]) -> Clues:
        for step in steps:
            if step.kind == "return" and step.call in self.expected:
                expected = self.expected[step.call]
                if _size(expected) != _size(step.call.result):  # there may be many right lists
                    yield Clue(step, f"For this call, {ticked(shown(expected))} would be right.")


def _size(answer: Any) -> Any:
    return len(answer) if isinstance(answer, Sized) else answer


def not_undone(steps: list[Moment]) -> Clues:
    """A call returns, and the list that it shares with its caller is not as it was."""
    name = steps[0].run.answer
    # Only a search lends its list to a call of itself. A helper may be meant to change one.
    lent = Counter((call.code, id(call.given.get(name))) for call in steps[0].run.calls)
    searches = {c.code for c in steps[0].run.calls if c.caller and c.caller.code is c.code}
    for step in steps:
        entry = steps[step.call.start]
        if step.kind != "return" or not (name in entry.collections and name in step.collections):
            continue
        if step.code not in searches or lent[step.call.code, id(step.call.given.get(name))] < 2:
            continue
        was, now = Counter(entry.collections[name]), Counter(step.collections[name])
        for word in sorted(now - was):
            yield Clue(
                step,
                f"{ticked(word)} is still in {ticked(name)}, though this call put it there.",
                word,
            )
        for word in sorted(was - now):
            yield Clue(
                step,
                f"{ticked(word)} was in {ticked(name)} when this call began, and is gone.",
                word,
            )


def shared_lists(steps: list[Moment]) -> Clues:
    """The answer so far changes, and so does a variable that was meant to remember it."""
    name = steps[0].run.answer
    for before, step in pairwise(steps):
        if step.kind == "line" and name in step.changed:
            for other in step.changed:
                if step.shared.get(other) == name == before.shared.get(other):
                    yield Clue(
                        step,
                        (
                            f"{ticked(other)} changed too: it has the list {ticked(name)} itself, "
                            "not a copy."
                        ),
                    )


def broken_chains(steps: list[Moment]) -> Clues:
    for step in steps:
        if step.kind == "call" and step.call.caller and step.call.code is step.call.caller.code:
            for word, times in Counter(step.words).items():
                if times > 1:
                    yield Clue(step, f"{ticked(word)} is in the chain twice.", word)
            for a, b in pairwise(step.words):
                if a[-1:] != b[:1]:
                    yield Clue(
                        step, f"{ticked(b)} does not start with the last letter of {ticked(a)}.", b
                    )


def broken_squares(steps: list[Moment]) -> Clues:
    for step in steps:
        rows = step.words
        if step.kind == "call" and rows:
            k = len(rows) - 1
            down = "".join(row[k : k + 1] for row in rows[:k])
            if k >= len(rows[0]):
                yield Clue(
                    step, f"There are more rows than {ticked(rows[0])} has letters.", rows[k]
                )
            elif not rows[k].startswith(down):
                yield Clue(
                    step,
                    f"Column {k + 1} starts with {ticked(down)}, and row {k + 1} does not.",
                    rows[k],
                )


def damaged_trie(steps: list[Moment]) -> Clues:
    for before, step in pairwise(steps):
        was, now = before.trie or {}, step.trie or {}
        for path, word in was.items() if was is not now else ():
            if path not in now:
                yield Clue(step)  # its sentence says so already
            elif word is not None and now[path] is None:
                yield Clue(step, f"The trie has lost the word {ticked(word)}.", "".join(path))
        for path, word in now.items() if was is not now else ():
            if word not in (None, "".join(path)):
                yield Clue(
                    step, f"But {ticked(word)} is not what the path to it spells.", "".join(path)
                )


def misplaced_word(steps: list[Moment]) -> Clues:
    """Of `add_word`: a node grows off the word's path, or the call ends with the word not in."""
    word = ""
    for before, step in pairwise([steps[0], *steps]):
        if step.kind == "call" and not step.call.caller:
            word = next(iter(step.strings.values()), "")
        for path in (step.trie or {}).keys() - (before.trie or {}).keys():
            if not word.startswith("".join(path)):
                yield Clue(
                    step,
                    f"But {ticked(word)} does not start with {ticked(''.join(path))}.",
                    "".join(path),
                )
        ended = step.kind == "return" and not step.call.caller
        if ended and step.trie and step.trie.get(tuple(word)) is None:
            yield Clue(step, f"But no node is marked as the end of {ticked(word)}.", word)


def going_round(steps: list[Moment]) -> Clues:
    """In a run that never ended: it is somewhere that it has been, and nothing shows a change."""
    been = set()
    for step in steps:
        state = tuple(step.variables.items())
        if any(mark in text for _, text in state for mark in "…<"):  # not all of it is shown
            continue
        caller = step.call.caller
        if step.kind == "call" and caller and caller.code is step.code:
            if steps[caller.start].variables == step.variables:
                yield Clue(step, "Its caller was given just the same.")
        elif step.kind == "while" and (step.call, step.line, state) in been:
            yield Clue(step, "Every variable is as it was at an earlier turn of this loop.")
        been.add((step.call, step.line, state))


def of_error(steps: list[Moment], error: BaseException | None) -> Clues:
    """Where the error that ended the run came from, as against one that was caught."""
    if isinstance(error, Endless | RecursionError):
        return going_round(steps)
    return (Clue(step) for step in steps if step.kind == "raise" and step.call.raised is error)


FOR_EXERCISE = {
    "add_word": [damaged_trie, misplaced_word],
    "find_squares": [broken_squares],
    "longest_from": [broken_chains],
    "longest_of": [broken_chains],
}


def of_exercise(steps: list[Moment], name: str) -> Clues:
    undoing = [not_undone, shared_lists] if name in UNDOING else []
    for finder in [*FOR_EXERCISE.get(name, []), *undoing]:
        yield from finder(steps)
