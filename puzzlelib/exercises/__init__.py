"""Exercises that answer back: give your function to `check`, `hint` or `solution`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from puzzlelib.exercises.checker import fault, judge
from puzzlelib.exercises.course import EXERCISES
from puzzlelib.exercises.exercise import Answer, Case, Exercise
from puzzlelib.exercises.own import Examples, own_exercise
from puzzlelib.exercises.source import calling_notebook, history, names_used, notebook_of
from puzzlelib.exercises.trials import Trial
from puzzlelib.exercises.verdict import ANSWER_TYPE, VERDICT_TYPE, Help, Verdict
from puzzlelib.sentences import ticked

__all__ = [
    "ANSWER_TYPE",
    "EXERCISES",
    "VERDICT_TYPE",
    "Verdict",
    "case_for",
    "check",
    "hint",
    "ready",
    "solution",
]

_own: dict[str, Exercise] = {}  # names that were last checked against a teacher's examples
_hints_given: Counter[tuple[str, ...]] = Counter()


def check(
    answer: Answer, *, examples: Examples | None = None, hints: Sequence[str] = ()
) -> Verdict:
    """Test your function, and show the smallest input on which it goes wrong.

    With `examples`, a list of (arguments, expected), it is an exercise of your own.

    >>> def double(n):
    ...     return 2 * n
    >>> check(double, examples=[((1,), 2), ((5,), 10)])
    ✓ Right! It passed 2 examples.
    """
    if isinstance(answer, str):
        raise ValueError(f"Give the function itself, with no quotes: check({answer}).")
    _own.pop(_name(answer), None)
    exercise = _exercise(answer, examples, hints)
    verdict = judge(exercise, answer)
    may_lend = verdict.status == "wrong" and not exercise.own
    return _with_loans(exercise, answer, verdict) if may_lend else verdict


def hint(
    which: Answer | str, *, examples: Examples | None = None, hints: Sequence[str] = ()
) -> Help:
    """One more hint each time that you ask."""
    exercise = _exercise(which, examples, hints)
    name, asked = exercise.name, (exercise.name, *exercise.hints)
    _hints_given[asked] += 1
    given = exercise.hints[: _hints_given[asked]]
    lines = [f"Hint {number}: {text}" for number, text in enumerate(given, 1)]
    if len(given) < len(exercise.hints):
        lines.append("Run this again for another.")
    elif exercise.own:
        lines.append("That is all." if given else "This exercise has no hints.")
    else:
        lines.append(f'That is all. Next comes `solution("{name}")`.')
    return Help(name, "\n".join(lines))


def solution(
    which: Answer | str, *, examples: Examples | None = None, hints: Sequence[str] = ()
) -> Help:
    """One way to write it. Yours may differ and be just as right."""
    exercise = _exercise(which, examples, hints)
    if exercise.own:
        return Help(exercise.name, "This exercise is your teacher's own, so ask them for that.")
    return Help(exercise.name, exercise.solution_source, is_code=True)


def ready(*names: str) -> bool:
    """Are your functions with these names all right? If not, say so in a sentence."""
    defined = calling_notebook()
    for name in names:
        if not _is_right(name, defined):
            state = _state(name, defined)
            print(f"This cell uses your {name}, which {state}. Carry on, and come back later.")
            return False
    return True


def case_for(answer: Answer) -> tuple[Exercise, Case]:
    """The smallest case that the answer fails on, or a telling one if there is none."""
    exercise = _exercise(answer)
    found = fault(exercise, answer)
    return exercise, found.case if isinstance(found, Trial) else exercise.cases[-1]


def _name(which: object) -> str:
    """A lambda, or what a decorator gives back, goes by the variable that holds it."""
    own = which if isinstance(which, str) else getattr(which, "__name__", repr(which))
    held = [name for name, f in calling_notebook().items() if f is which and callable(f)]
    return max([own, *held], key=lambda name: (name in EXERCISES, name in held and name[0] != "_"))


def _exercise(
    which: Answer | str, examples: Examples | None = None, hints: Sequence[str] = ()
) -> Exercise:
    name = _name(which)
    if examples is not None and callable(which):
        _own[name] = own_exercise(name, which, examples, hints)
    elif hints and name not in _own:
        raise ValueError("Hints of your own go with examples of your own: give examples=[...] too.")
    if exercise := _own.get(name) or EXERCISES.get(name):
        return exercise
    raise ValueError(
        f"No exercise is called {name:.40}. Give the function's name as the lesson has it, with "
        "no brackets after it: check(add_word). An exercise of your own needs examples=[...]."
    )


def _with_loans(exercise: Exercise, answer: Answer, verdict: Verdict) -> Verdict:
    """The verdict if the course lends its solutions to the earlier exercises that the answer uses.

    Then a fault in one of those is not blamed on this one.
    """
    names = notebook_of(answer)
    used = sorted(names_used(exercise.name, history(answer)))
    # Another lesson's name, or one that holds no function, is the learner's own invention.
    home = exercise.solution.__module__
    lesson = {n for n in EXERCISES if EXERCISES[n].solution.__module__ == home} - _own.keys()
    earlier = [n for n in used if n in lesson and (n not in names or callable(names[n]))]
    lent = [name for name in earlier if not _is_right(name, names)]
    if not lent:
        return verdict
    theirs = {name: names[name] for name in lent if name in names}
    names.update({name: EXERCISES[name].solution for name in lent})
    try:
        verdict = judge(exercise, answer)
    finally:
        for name in lent:
            del names[name]
        names.update(theirs)
    notes = [
        f"I used the course's {ticked(name)}, since yours {_state(name, names)}." for name in lent
    ]
    return replace(verdict, sentences=[*notes, *verdict.sentences])


def _is_right(name: str, names: dict[str, Any]) -> bool:
    exercise = _exercise(name)
    return callable(names.get(name)) and not fault(exercise, names[name])


def _state(name: str, names: dict[str, Any]) -> str:
    return "is not right yet" if name in names else "has not been run since the kernel started"
