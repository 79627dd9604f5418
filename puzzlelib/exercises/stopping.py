"""What can stop a learner's code, and how to say on which of their own lines it stopped."""

import linecache
import sysconfig
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType

from puzzlelib.sentences import ticked

LIBRARIES = (
    str(Path(__file__).parents[1]),
    str(Path(sysconfig.__file__).parent).removesuffix("sysconfig"),  # a zip file, in Pyodide
    "<frozen",
    "<class",  # the wrappers that networkx compiles
    *map(sysconfig.get_path, ["stdlib", "purelib", "platlib"]),
)

Place = tuple[CodeType, int]


class Stopped(BaseException):
    """The guard, or its listener, ended the run. No `except` in the learner's code can hold it."""


class Endless(Stopped):
    """The run reached a limit."""


class Slow(Endless):
    """It was a limit of time or size, so another run would be as long a wait."""


class MistakeError(Exception):
    """Raised by an exercise that sees a mistake before there is any result to judge."""


FAILURES = Exception, Stopped  # all but the learner's own press of the stop button


@cache
def is_own(file: str) -> bool:
    """Is this file the learner's, and not a library's?"""
    return not file.startswith(LIBRARIES)


def explain(error: BaseException) -> str:
    """What happened, and on which of the learner's own lines."""
    if isinstance(error, Stopped | MistakeError):
        return str(error)
    places = own_places(walk_tb(error.__traceback__))
    place = places[-1] if places else None
    if isinstance(error, SystemExit):
        return exit_sentence(place)
    if isinstance(error, RecursionError):
        return recursion_sentence(places)
    sentence = f"Your code raised {error_name(error)}{where(place)}."
    if type(error) is NameError:
        sentence += (
            " Check the spelling. If another cell defines that name, it must be above this one and "
            "have run: choose Run ▸ Run All Above Selected Cell, mend any error that stops it, "
            "and run this cell again."
        )
    return sentence


def error_name(error: BaseException) -> str:
    return ticked(f"{type(error).__name__}: {error!s:.200}".removesuffix(": "))


def exit_sentence(place: Place | None) -> str:
    return f"Your code tries to close Python{where(place)}. To leave a function, use `return`."


def recursion_sentence(places: list[Place]) -> str:
    commonest = max(counts := Counter(places), key=counts.__getitem__, default=None)
    return f"I stopped your code{where(commonest)}: it kept calling itself, hundreds of calls deep."


def own_places(frames: Iterator[tuple[FrameType, int]]) -> list[Place]:
    return [(at.f_code, line) for at, line in frames if line and is_own(at.f_code.co_filename)]


def caller(frame: FrameType) -> Place | None:
    return next(iter(own_places(walk_stack(frame))), None)


def where(place: Place | None) -> str:
    if place is None:
        return ""
    code, number = place
    line = linecache.getline(code.co_filename, number).strip()
    return f" on line {number}" + (f", {ticked(line)}" if line else "")
