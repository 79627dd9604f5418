"""Run a learner's code so that it cannot run for ever, and say where it went wrong."""

import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

MOST_STEPS = 1_000_000  # the cases are tiny: a solution takes some thousands
LIBRARIES = (
    str(Path(__file__).parents[1]),
    "<frozen",
    "<class",  # the wrappers that networkx compiles
    *map(sysconfig.get_path, ["stdlib", "purelib"]),
)


class Endless(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


class MistakeError(Exception):
    """Raised by an exercise that sees a mistake before there is any result to judge."""


@contextmanager
def limited() -> Iterator[None]:
    """Counts steps and not seconds: the same on a slow laptop, and it needs no Unix signals."""
    steps = 0

    def count(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        if frame.f_code.co_filename.startswith(LIBRARIES):
            return None
        frame.f_trace_opcodes = True  # a loop on one line may never report a new line
        if (steps := steps + 1) > MOST_STEPS:
            raise Endless
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def explain(error: BaseException) -> str:
    """What happened, and on which of the learner's own lines."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    if isinstance(error, RecursionError):
        own = own[: len(own) // 2]  # the last line to run is chance; any before it is the call
    place = f" on line {own[-1].lineno}, `{own[-1].line}`" if own else ""
    if isinstance(error, Endless):
        return (
            f"I stopped your code{place}: it looks like an endless loop. "
            "What should change each time round, so that it ends?"
        )
    if isinstance(error, RecursionError):
        return (
            f"Your function kept calling itself{place}. Each call needs a smaller job than the "
            "last. In a search, skip the words that are in use, and undo the choice afterwards."
        )
    if isinstance(error, MistakeError):
        return str(error)
    return f"Your code raised `{type(error).__name__}: {error}`{place}."
