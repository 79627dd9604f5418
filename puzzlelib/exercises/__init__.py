"""Exercises that answer back: give your function to `check`, `hint` or `solution`."""

from collections import Counter

from puzzlelib.exercises import game, graphs, longest, proofs, pruning, squares, tries
from puzzlelib.exercises.checker import Verdict, judge
from puzzlelib.exercises.exercise import Answer, Exercise
from puzzlelib.markup import Html, code_block, say

__all__ = ["EXERCISES", "check", "hint", "solution"]

LESSONS = [tries, squares, pruning, graphs, longest, proofs, game]
EXERCISES: dict[str, Exercise] = {e.name: e for lesson in LESSONS for e in lesson.EXERCISES}
_hints_given: Counter[str] = Counter()


def _exercise(which: Answer | str) -> Exercise:
    name = which if isinstance(which, str) else getattr(which, "__name__", repr(which))
    if name not in EXERCISES:
        raise ValueError(
            f"No exercise is called {name:.40}. Give the function's name as the lesson has it, "
            "with no brackets after it: check(add_word)."
        )
    return EXERCISES[name]


def check(answer: Answer) -> Verdict:
    """Test your function, and show the smallest input on which it goes wrong."""
    exercise = _exercise(answer)
    if isinstance(answer, str):
        raise ValueError(f"Give the function itself, with no quotes: check({answer}).")
    return judge(exercise, answer)


def hint(which: Answer | str) -> Html:
    """One more hint each time that you ask."""
    exercise = _exercise(which)
    _hints_given[exercise.name] += 1
    hints = exercise.hints[: _hints_given[exercise.name]]
    lines = [f"Hint {number}: {text}" for number, text in enumerate(hints, 1)]
    more = len(hints) < len(exercise.hints)
    lines.append(
        "Run this again for another."
        if more
        else f'That is all. Next comes `solution("{exercise.name}")`.'
    )
    return Html(say(*lines), "\n".join(lines))


def solution(which: Answer | str) -> Html:
    """One way to write it. Yours may differ and be just as right."""
    source = _exercise(which).solution_source
    return Html(code_block(source), source)
