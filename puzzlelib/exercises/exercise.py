"""What an exercise is made of."""

import ast
import random
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from puzzlelib.draw.film import source_of

Case = tuple[Any, ...]
Answer = Callable[..., Any]

# Real words on few letters, so that small samples are full of forks, loops and dead ends.
POOL = "ant art tea tar rat red dot den net ten eat end toe tent ear dad ape pan".split()  # noqa: SIM905


def call(answer: Answer, *case: Any) -> Any:
    return answer(*case)


def equal(got: Any, expected: Any, *case: Any) -> bool:
    return bool(got == expected)


def same_items(got: Any, expected: Any, *case: Any) -> bool:
    """Equal but for order, and for the choice of list, tuple or set."""
    return isinstance(got, list | tuple | set | frozenset) and sorted(got) == sorted(expected)


@dataclass(frozen=True)
class Exercise:
    solution: Answer  # the learner's function has the same name
    cases: Callable[
        [], Iterable[Case]
    ]  # smallest first, so that the first failure is easy to follow
    diagnose: Callable[..., str]  # (got, expected, *case) -> the likely mistake
    hints: list[str]
    accept: Callable[..., bool] = equal  # (got, expected, *case) -> is it right?
    run: Callable[..., Any] = call  # (answer, *case) -> what to judge
    setting: str = ""  # describes a case, where `run` does more than call the function
    draw: Callable[..., Any] | None = None  # (*case) -> a Figure
    bug: tuple[str, str] | None = None  # a bug hunt: this text of the solution, and its faulty twin

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def solution_source(self) -> str:
        """The solution as a learner would write it: with no type annotations."""
        source = source_of(self.solution)
        definition: Any = ast.parse(source).body[0]
        parameters = ", ".join(parameter.arg for parameter in definition.args.args)
        body = source.splitlines()[definition.body[0].lineno - 1 :]
        body = [re.sub(r"^(\s+\w+): .+ = ", r"\1 = ", line) for line in body]
        return "\n".join([f"def {self.name}({parameters}):", *body])

    @property
    def buggy_source(self) -> str | None:
        return self.solution_source.replace(*self.bug) if self.bug else None

    def describe(self, case: Case) -> str:
        return self.setting.format(*case) or f"`{self.name}({', '.join(map(repr, case))})`"


def word_lists(longest: int = 6, each: int = 25) -> Iterator[list[str]]:
    """Seeded samples of the pool, from one word up."""
    sample = random.Random(0).sample
    return (sample(POOL, size) for size in range(1, longest + 1) for _ in range(each))
