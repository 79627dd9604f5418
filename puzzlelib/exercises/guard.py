"""Run a learner's code so that it cannot hang, flood or end the kernel."""

import dis
import io
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import lru_cache
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from puzzlelib.exercises.stand_ins import StandIns
from puzzlelib.exercises.stopping import (
    Endless,
    Place,
    Slow,
    Stopped,
    caller,
    exit_sentence,
    explain,
    is_own,
    own_places,
    recursion_sentence,
    where,
)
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

# `exit` and `quit`, in Python and in IPython. They do their harm before they raise anything.
EXITS = ("Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__")
STEPS = "line", "opcode"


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
        self.stand_ins, self.notebooks = StandIns(MOST_STEPS * self.room), set[int]()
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
                    f"I stopped your code{where(self.loop(frame))}: it was still going, long after "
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
                raise Stopped(exit_sentence(caller(frame)))
            if self.depth > self.deepest:
                raise Endless(recursion_sentence(own_places(walk_stack(frame))))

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
