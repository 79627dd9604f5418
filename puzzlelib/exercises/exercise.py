"""What an exercise is made of."""

import ast
import linecache
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from operator import call
from random import Random
from textwrap import indent
from typing import Any, NamedTuple

from puzzlelib.exercises.source import as_a_learner_writes, code_lines
from puzzlelib.sentences import ticked

Case = tuple[Any, ...]
Answer = Callable[..., Any]


class Mistake(NamedTuple):
    """A known slip: the solution with `new` in place of `old`.

    An answer hears the diagnosis only if it behaves like that on every case. Other slips may
    behave the same, so the diagnosis says what the function does, and asks about the cause.
    """

    old: str
    new: str
    diagnosis: str


class Picture(NamedTuple):
    """A drawing to make later, if the verdict is shown and matplotlib is there."""

    caption: str  # says whether this is the input or the learner's result
    drawing: str  # the name of a function in puzzlelib.draw
    arguments: Sequence[Any]
    options: Mapping[str, Any] = {}


def same_items(got: Any, expected: Any, *case: Any) -> bool:
    """Equal but for order, and for the choice of list, tuple or set."""
    return not isinstance(got, str | dict) and sorted(got) == sorted(expected)


def shown(value: object) -> str:
    """A value as Python writes it, but cut short, and with a set in the same order on every run."""
    try:
        text = repr(value)
    except Exception:  # from a learner's own `__repr__`, or a number with thousands of digits
        return object.__repr__(value)
    if isinstance(value, set) and value:
        text = "{" + ", ".join(sorted(map(repr, value))) + "}"
    return text if len(text) <= 300 else text[:300] + "…"


@dataclass(frozen=True)
class Exercise:
    solution: Answer  # the learner's function has the same name
    _: KW_ONLY
    cases: Sequence[Case]  # small, telling ones; `watch` shows the last
    hints: Sequence[str]
    random_case: Callable[[Random], Case] | None = None  # needed, unless it takes no input
    valid: Callable[..., bool] = lambda *case: True  # is it still a fair case, with items left out?
    mistakes: Sequence[Mistake] = ()
    stubs: Sequence[str] = ()  # the body that the lesson gives, if more than `...`; then older ones
    bug: tuple[str, str] | None = None  # a bug hunt: this text of the solution, and its faulty twin
    run: Callable[..., Any] = call  # (answer, *case) -> what to judge
    setting: str | Callable[..., str] = ""  # words a case, where `run` is more than a call
    accept: Callable[..., bool] = lambda got, expected, *case: bool(got == expected)  # is it right?
    fact: Callable[..., str | None] | None = None  # (got, expected, *case) -> why got is wrong
    waste: Callable[[Answer], str | None] | None = None  # says so, if it does too much work
    picture: Callable[..., Picture | None] | None = None  # (got, *case); got is None after an error
    puzzle: str = ""  # what `watch` draws the words on: "grid" or "graph"
    promises: Sequence[str] = ()  # that right answers keep as they run; see recording/clues.py

    own = False

    @property
    def name(self) -> str:
        return self.solution.__name__

    @cached_property
    def solution_source(self) -> str:
        return as_a_learner_writes(self.solution)

    @property
    def buggy_source(self) -> str | None:
        return self.solution_source.replace(*self.bug) if self.bug else None

    @property
    def starters(self) -> list[str]:
        """The function as the lesson gives it, and as earlier editions gave it."""
        heading = self.solution_source.splitlines()[:2]
        stubs = self.stubs or ([] if self.bug else ["..."])
        written = ["\n".join([*heading, indent(stub, "    ")]) for stub in stubs]
        return [*written, self.buggy_source] if self.buggy_source else written

    def is_untouched(self, function: ast.FunctionDef) -> bool:
        trees: list[Any] = [ast.parse(starter).body[0] for starter in self.starters]
        return code_lines(function) in map(code_lines, trees)

    def compiled(self, source: str) -> Answer:
        """A version of the solution, defined as a learner's cell would be."""
        cell = f"<{self.name} {hash(source):x}>"
        linecache.cache[cell] = len(source), None, source.splitlines(keepends=True), cell
        names = dict(self.solution.__globals__)
        exec(compile(source, cell, "exec"), names)
        answer: Answer = names[self.name]
        return answer

    def faulty(self, mistake: Mistake) -> Answer:
        return self.compiled(self.solution_source.replace(mistake.old, mistake.new))

    def random_cases(self, count: int, seed: int | None) -> list[Case]:
        """Smallest first. With no seed they are fresh."""
        random = Random(seed)
        cases = [self.random_case(random) for _ in range(count)] if self.random_case else []
        return sorted(cases, key=lambda case: len(repr(case)))

    @cached_property
    def seeded(self) -> list[Case]:
        """The random cases that every check tries."""
        return self.random_cases(120, seed=0)

    def expected(self, case: Case) -> Any:
        return self.run(self.solution, *deepcopy(case))

    def describe(self, case: Case) -> str:
        if callable(self.setting):
            return self.setting(*case)
        return self.setting.format(*case) or ticked(f"{self.name}({', '.join(map(shown, case))})")
