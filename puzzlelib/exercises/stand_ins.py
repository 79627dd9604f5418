"""What a guarded run gets in place of the calls that no tracer could interrupt."""

import builtins
import itertools
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NoReturn

from puzzlelib.exercises.stopping import Slow, Stopped, caller, is_own, where

# The iterators that make a vast or endless run of items out of a few.
NAMES = "count cycle repeat product permutations combinations combinations_with_replacement"
VAST = {name: getattr(itertools, name) for name in NAMES.split()}


def _refuse_to_wait(*_: object, **__: object) -> NoReturn:
    raise Stopped(
        f"Your code waits for someone to type{where(caller(sys._getframe()))}. Nobody will: "
        "all that it needs is in its parameters."
    )


def _no_sleep(seconds: float) -> None:
    """Nobody sees the pause. Without it, a loop that sleeps runs out of steps like any other."""


def _rationed(make: Callable[..., Iterator[Any]], most: int) -> Callable[..., Iterator[Any]]:
    """`list(count())` runs no line of Python, so only the iterator itself can stop it."""

    def stop() -> NoReturn:
        raise Slow(
            f"I stopped your code{where(caller(sys._getframe()))}: it took {most:,} items "
            f"from `{make.__name__}`, and wanted more."
        )

    def stand_in(*arguments: Any, **named: Any) -> Iterator[Any]:
        items = make(*arguments, **named)
        if not is_own(sys._getframe(1).f_code.co_filename):
            return items
        return itertools.chain(itertools.islice(items, most), (stop() for _ in items))

    return stand_in


@cache
def _stand_ins(most: int) -> list[tuple[dict[str, Any], str, object]]:
    return [
        (vars(builtins), "input", _refuse_to_wait),
        (vars(sys), "breakpointhook", _refuse_to_wait),
        (vars(time), "sleep", _no_sleep),
        *((vars(itertools), name, _rationed(make, most)) for name, make in VAST.items()),
    ]


class StandIns:
    """Until they are taken back, the stand-ins are in their modules and wherever they are `put`."""

    def __init__(self, most_items: int, printed: object) -> None:
        stand_ins = _stand_ins(most_items)
        self.of = {id(scope[name]): stand_in for scope, name, stand_in in stand_ins}
        swaps = [*stand_ins, (vars(sys), "stdout", printed), (vars(sys), "stderr", printed)]
        self.real = [(scope, name, scope[name]) for scope, name, _ in swaps]
        for scope, name, stand_in in swaps:
            scope[name] = stand_in

    def put(self, scope: dict[str, Any]) -> None:
        for name in [name for name, value in scope.items() if id(value) in self.of]:
            self.real.append((scope, name, scope[name]))
            scope[name] = self.of[id(scope[name])]

    def take_back(self) -> None:
        for scope, name, value in reversed(self.real):
            scope[name] = value
