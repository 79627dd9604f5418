"""A teacher's own exercise: examples and hints, and no solution."""

import ast
import inspect
import math
import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise
from puzzlelib.exercises.source import code_lines

Examples = Iterable[tuple[Any, Any]]

# We do not have the teacher's stub. But it has a gap, and around that only lines that do no work.
GAP = re.compile(r"(return |\w+ = )?\.\.\.|pass|raise NotImplementedError.*")
FRAME = re.compile(r"\w+ = (\w+|\[\]|\{\}|''|set\(\))|for .*:|return \w+")


@dataclass(frozen=True, kw_only=True)
class OwnExercise(Exercise):
    """Its `solution` is the learner's function, and is never run."""

    called: str
    examples: list[tuple[Case, Any]]

    own = True

    @property
    def name(self) -> str:
        return self.called

    def expected(self, case: Case) -> Any:
        return next(expected for arguments, expected in self.examples if arguments is case)

    def is_untouched(self, function: ast.FunctionDef) -> bool:
        lines = [line.strip() for line in code_lines(function)] or ["..."]
        return any(map(GAP.fullmatch, lines)) and all(
            GAP.fullmatch(line) or FRAME.fullmatch(line) for line in lines
        )


def own_exercise(
    name: str, answer: Answer, examples: Examples, hints: Sequence[str]
) -> OwnExercise:
    pairs = list(examples) if isinstance(examples, Iterable) else []
    if not pairs or not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise ValueError(
            "Give the examples as a list of pairs, (arguments, expected). For a function that "
            "adds two numbers: examples=[((1, 2), 3), ((0, 0), 0)]."
        )
    known = [(_arguments(answer, given), expected) for given, expected in pairs]
    cases = [case for case, _ in known]
    try:
        deepcopy(cases)
    except TypeError as error:
        why = f"Each run gets a copy of the arguments, but Python {error}. Give a list instead."
        raise ValueError(why) from None
    return OwnExercise(
        answer,
        cases=cases,
        hints=[hints] if isinstance(hints, str) else list(hints),
        accept=_matches,
        examples=known,
        called=name,
    )


def _arguments(answer: Answer, given: Any) -> Case:
    """A tuple holds the arguments, and anything else is the only one, if the function agrees."""
    readings = [(given,)]
    if isinstance(given, tuple | list):
        readings.insert(isinstance(given, list), (*given,))
    return next((case for case in readings if _takes(answer, case)), readings[0])


def _takes(answer: Answer, case: Case) -> bool:
    try:
        inspect.signature(answer).bind(*case)
    except (TypeError, ValueError):
        return False
    return True


def _matches(got: Any, expected: Any, *case: Any) -> bool:
    """Equal, but for the rounding of floats. Objects with no `==` go by what they hold."""
    got, expected = (v.tolist() if hasattr(v, "tolist") else v for v in (got, expected))
    match got, expected:
        case float(), int() if abs(got - expected) >= 0.5:  # however large, a count is exact
            return False
        case (float(), _) | (_, float()):
            close = math.isclose(got, expected, abs_tol=0 if expected else 1e-12)
            return close or str(got) == str(expected) == "nan"
        case (list(), list()) | (tuple(), tuple()):
            return len(got) == len(expected) and all(map(_matches, got, expected))
        case dict(), dict():
            return got.keys() == expected.keys() and all(_matches(got[k], expected[k]) for k in got)
    plain = type(got) is type(expected) and not callable(got)
    if plain and got.__eq__(expected) is NotImplemented and (state := expected.__getstate__()):
        return _matches(got.__getstate__(), state)
    return bool(got == expected)
