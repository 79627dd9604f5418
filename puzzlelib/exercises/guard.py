"""Run a learner's code so that it cannot hang, flood or end the kernel, and say what stopped it."""

import builtins
import dis
import io
import itertools
import linecache
import sys
import sysconfig
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache, lru_cache
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from puzzlelib.sentences import ticked
from puzzlelib.tracing import Listener, following

# Steps are the main limit, since they are the same on a slow laptop. The others catch a loop whose
# steps grow ever slower or larger.
MOST_STEPS = 500_000
MOST_SECONDS = 1.5  # of computing
LONGEST_WAIT = 10  # seconds on the clock, for code that waits. A busy machine must not reach it.
DEEPEST = 300
LARGEST = 2_000_000  # items in one variable
SIZE: dict[type, Callable[[Any], int]] = {list: len, tuple: len, str: len, int: int.bit_length}
MOST_PRINTED = 10_000  # letters that are kept

LIBRARIES = (
    str(Path(__file__).parents[1]),
    str(Path(sysconfig.__file__).parent).removesuffix("sysconfig"),  # a zip file, in Pyodide
    "<frozen",
    "<class",  # the wrappers that networkx compiles
    *map(sysconfig.get_path, ["stdlib", "purelib", "platlib"]),
)
# `exit` and `quit`, in Python and in IPython. They do their harm before they raise anything.
EXITS = ("Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__")
# The iterators that make a vast or endless run of items out of a few.
VAST = "count cycle repeat product permutations combinations combinations_with_replacement".split()  # noqa: SIM905

STEPS = "line", "opcode"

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


def is_own(code: CodeType) -> bool:
    """Is this the learner's code, and not a library's?"""
    return _is_own_file(code.co_filename)


@cache
def _is_own_file(name: str) -> bool:
    return not name.startswith(LIBRARIES)


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass`, on one line, does. Python 3.11 then reports no line."""
    jumps = (each for each in dis.get_instructions(code) if each.opname == "JUMP_BACKWARD")
    return any(jump.argval == jump.offset for jump in jumps)


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


class _Clock:
    """Leaves out the longest pause, which may be a collection of garbage or a closed laptop."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.now, self.longest = now, 0.0
        self.began = self.last = now()

    def read(self) -> float:
        before, self.last = self.last, self.now()
        self.longest = max(self.longest, self.last - before)
        return self.last - self.began - self.longest


class _Guard:
    def __init__(self, listener: Listener | None, steps: int) -> None:
        self.listener, self.steps_left, self.depth = listener, steps, 0
        self.room = max(1, steps // MOST_STEPS)  # more steps need more time and depth
        self.deepest = min(DEEPEST * self.room, sys.getrecursionlimit() - 200)  # we need some too
        self.stopped: Stopped | None = None
        self.recent: deque[tuple[FrameType, int]] = deque(maxlen=2000)
        self.stand_ins, self.notebooks = _StandIns(), set[int]()
        # Most runs end before the first look, so the clocks start only then.
        self.modules, self.next_look = 0, time.monotonic() + 0.002

    def start_clocks(self) -> None:
        self.modules = len(sys.modules)
        self.waited, self.computed = _Clock(time.monotonic), _Clock(time.process_time)

    def hear(self, frame: FrameType, event: str, value: Any) -> None:
        if self.stopped:
            if event in STEPS:  # the learner's code has caught it, so throw it again
                raise self.stopped
            return
        if event == "exception" and isinstance(value[1], Stopped):  # by a stand-in
            self.stopped = value[1]
            return
        try:
            self.count(frame, event)
            if self.listener and event != "opcode":
                self.listener(frame, event, value)
        except Stopped as stopped:
            self.stopped = stopped
            raise

    def count(self, frame: FrameType, event: str) -> None:
        if event in STEPS:
            self.recent.append((frame, frame.f_lineno or frame.f_code.co_firstlineno))
            self.steps_left -= 1
            if self.steps_left < 0 or (time.monotonic() > self.next_look and self.is_spent(frame)):
                raise (Endless if self.steps_left < 0 else Slow)(
                    f"I stopped your code{_at(self.loop(frame))}: it was still going, long after "
                    "it should have ended. If that is an endless loop, what should change each "
                    "time round?"
                )
        elif event == "return":
            self.depth -= 1
        elif event == "call":
            self.depth += 1
            if id(frame.f_globals) not in self.notebooks:  # it may say `from time import sleep`
                self.notebooks.add(id(frame.f_globals))
                self.stand_ins.put(frame.f_globals)
            if sys.version_info < (3, 12) and _jumps_on_the_spot(frame.f_code):
                frame.f_trace_opcodes = True
            if frame.f_code.co_qualname in EXITS:
                raise Stopped(_exit_sentence(_caller(frame)))
            if self.depth > self.deepest:
                raise Endless(_recursion_sentence(_own(walk_stack(frame))))

    def is_spent(self, frame: FrameType) -> bool:
        if len(sys.modules) != self.modules:  # the time went on an import
            self.start_clocks()
        self.next_look = time.monotonic() + 0.002
        sizes = (SIZE[type(v)](v) for v in frame.f_locals.values() if type(v) in SIZE)
        return (
            self.computed.read() > MOST_SECONDS * self.room
            or self.waited.read() > LONGEST_WAIT
            or max(sizes, default=0) > LARGEST
        )

    def loop(self, frame: FrameType) -> Place:
        """The top line of late, in the outermost call that is still busy."""
        lately = list(self.recent)[len(self.recent) // 2 :]
        busy = {each for each, _ in lately}
        outermost = [each for each, _ in walk_stack(frame) if each in busy][-1]
        return outermost.f_code, min(line for each, line in lately if each is outermost)


def _refuse_to_wait(*_: object, **__: object) -> NoReturn:
    raise Stopped(
        f"Your code waits for someone to type{_at(_caller(sys._getframe()))}. Nobody will: "
        "all that it needs is in its parameters."
    )


def _no_sleep(seconds: float) -> None:
    """Nobody sees the pause. Without it, a loop that sleeps runs out of steps like any other."""


def _rationed(make: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    """`list(count())` runs no line of Python, so only the iterator itself can stop it."""

    def stop() -> NoReturn:
        raise Slow(
            f"I stopped your code{_at(_caller(sys._getframe()))}: it took {MOST_STEPS:,} items "
            f"from `{make.__name__}`, and wanted more."
        )

    def stand_in(*arguments: Any, **named: Any) -> Iterator[Any]:
        items = make(*arguments, **named)
        if not is_own(sys._getframe(1).f_code):
            return items
        return itertools.chain(itertools.islice(items, MOST_STEPS), (stop() for _ in items))

    return stand_in


STAND_INS: dict[tuple[ModuleType, str], object] = {
    (builtins, "input"): _refuse_to_wait,
    (sys, "breakpointhook"): _refuse_to_wait,
    (time, "sleep"): _no_sleep,
    **{(itertools, name): _rationed(getattr(itertools, name)) for name in VAST},
}


class _StandIns:
    """Until they are taken back, the stand-ins are in their modules and wherever they are `put`."""

    def __init__(self) -> None:
        self.real = [(vars(home), name, getattr(home, name)) for home, name in STAND_INS]
        self.of = {id(getattr(*home)): stand_in for home, stand_in in STAND_INS.items()}
        for (home, name), stand_in in STAND_INS.items():
            setattr(home, name, stand_in)

    def put(self, scope: dict[str, Any]) -> None:
        for name in [name for name, value in scope.items() if id(value) in self.of]:
            self.real.append((scope, name, scope[name]))
            scope[name] = self.of[id(scope[name])]

    def take_back(self) -> None:
        for scope, name, value in reversed(self.real):
            scope[name] = value


@contextmanager
def limited(listener: Listener | None = None, steps: int = MOST_STEPS) -> Iterator[io.StringIO]:
    """Guard the learner's code within the `with` block, and tell `listener` of all that it does.

    What it prints goes to the value of the `with`. This needs no signals and no threads.
    """
    guard, printed = _Guard(listener, steps), _Printed()
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(printed),
            following(guard.hear, lambda code: is_own(code) or code.co_qualname in EXITS),
        ):
            yield printed
    except (Exception, Stopped, KeyboardInterrupt):
        raise
    except BaseException as error:  # such as `sys.exit` raises
        raise Stopped(explain(error)) from None
    finally:
        guard.stand_ins.take_back()
        guard.recent.clear()  # or its frames, which lead back to it, would wait to be collected
    if guard.stopped:
        raise guard.stopped


def explain(error: BaseException) -> str:
    """What happened, and on which of the learner's own lines."""
    if isinstance(error, Stopped | MistakeError):
        return str(error)
    places = _own(walk_tb(error.__traceback__))
    place = places[-1] if places else None
    if isinstance(error, SystemExit):
        return _exit_sentence(place)
    if isinstance(error, RecursionError):
        return _recursion_sentence(places)
    sentence = f"Your code raised {error_name(error)}{_at(place)}."
    if type(error) is NameError:
        sentence += (
            " Check the spelling. If an earlier cell defines that name, it has not run since the "
            "kernel started: choose Run ▸ Run All Above Selected Cell, then run this cell again."
        )
    return sentence


def error_name(error: BaseException) -> str:
    return ticked(f"{type(error).__name__}: {error!s:.200}".removesuffix(": "))


def _exit_sentence(place: Place | None) -> str:
    return f"Your code tries to close Python{_at(place)}. To leave a function, use `return`."


def _recursion_sentence(places: list[Place]) -> str:
    commonest = max(places, key=places.count, default=None)
    return f"I stopped your code{_at(commonest)}: it kept calling itself, hundreds of calls deep."


def _own(frames: Iterator[tuple[FrameType, int]]) -> list[Place]:
    return [(frame.f_code, line) for frame, line in frames if line and is_own(frame.f_code)]


def _caller(frame: FrameType) -> Place | None:
    return next(iter(_own(walk_stack(frame))), None)


def _at(place: Place | None) -> str:
    if place is None:
        return ""
    code, number = place
    line = linecache.getline(code.co_filename, number).strip()
    return f" on line {number}" + (f", {ticked(line)}" if line else "")
