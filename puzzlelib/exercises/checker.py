"""Judge a learner's function, and say something useful about it."""

import ast
import contextlib
import copy
import inspect
import io
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any

from puzzlelib.draw.theme import GREEN, GREY, RED
from puzzlelib.exercises.exercise import Answer, Case, Exercise
from puzzlelib.exercises.guard import Endless, explain, limited
from puzzlelib.markup import say

HEADINGS = {
    "right": ("✓ Right!", GREEN),
    "wrong": ("✗ Not yet.", RED),
    "untried": ("Not tried yet.", GREY),
}


KINDS = [
    (bool, "`True` or `False`"),
    (int, "a number"),
    (str, "a string"),
    (dict, "a dict"),
    (Collection, "a list or set"),
]
ODD_VALUE = TypeError, AttributeError, ValueError, LookupError  # from testing an unforeseen answer


@dataclass(repr=False)
class Verdict:
    status: str  # right, wrong or untried
    sentences: list[str]
    picture: str = ""

    def __repr__(self) -> str:
        return " ".join([HEADINGS[self.status][0], *self.sentences])

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.status]
        bar = f"border-left: 4px solid {colour}; padding: 2px 12px"
        return f'<div style="{bar}"><b>{heading}</b>{say(*self.sentences)}{self.picture}</div>'


def judge(exercise: Exercise, answer: Answer) -> Verdict:
    cases = list(exercise.cases())
    for case in cases:
        if not (faults := _faults(exercise, answer, case)):
            continue
        stage, setting = _stage(exercise, answer), f"I tried {exercise.describe(case)}."
        if stage == "blank":
            way_on = (
                "Replace each `...` with your code and run both cells again. Stuck? "
                f'`hint("{exercise.name}")`'
            )
            return Verdict("untried", [way_on])
        if stage == "buggy":  # the symptom is a fair clue, but the diagnosis would spoil the hunt
            return Verdict("untried", [f"A clue: {setting}", faults[0]])
        picture = exercise.draw(*case)._repr_html_() if exercise.draw else ""
        return Verdict("wrong", [setting, *faults], picture)
    tests = f"It passed all {len(cases)} tests. " * (len(cases) > 1)
    return Verdict("right", [f'{tests}Compare it with `solution("{exercise.name}")`.'])


def _faults(exercise: Exercise, answer: Answer, case: Case) -> list[str]:
    """What is wrong with the answer on this case; nothing if it is right."""
    expected = exercise.run(exercise.solution, *copy.deepcopy(case))
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), limited():
            got = exercise.run(_eager(answer), *copy.deepcopy(case))
    except (Exception, Endless) as error:
        return [explain(error)]
    with contextlib.suppress(*ODD_VALUE):
        if exercise.accept(got, expected, *case):
            return []
    diagnosis = f"It has to return {_kind(expected)}, and this is {_kind(got)}."
    if got is None:
        diagnosis = "The function ended without returning anything. Is a `return` missing?"
    elif _kind(got) == _kind(expected):
        diagnosis = "Look at what is inside it: those are not the kind of values asked for."
        with contextlib.suppress(*ODD_VALUE):
            diagnosis = exercise.diagnose(got, expected, *case)
    comparison = (
        f"Expected `{expected!r:.300}` but got `{got!r:.300}`."
        if case
        else f"You gave `{got!r:.300}`."
    )
    echo = f"It printed `{printed.getvalue().strip():.200}`." if printed.getvalue().strip() else ""
    return list(filter(None, [comparison, diagnosis, echo]))


def _kind(value: object) -> str:
    return next((name for kind, name in KINDS if isinstance(value, kind)), "something else")


def _eager(answer: Answer) -> Answer:
    """A generator is as good as a list."""

    @wraps(answer)
    def listed(*arguments: Any) -> Any:
        result = answer(*arguments)
        return list(result) if isinstance(result, Iterator) else result

    return listed


def _stage(exercise: Exercise, answer: Answer) -> str:
    """Is the function still as the lesson gave it?"""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(answer)))
    except (OSError, SyntaxError):  # there is no source to read
        return "changed"
    if exercise.buggy_source:
        return (
            "buggy" if ast.dump(tree) == ast.dump(ast.parse(exercise.buggy_source)) else "changed"
        )
    gaps = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node.value is ...)
    return "blank" if any(gaps) else "changed"
