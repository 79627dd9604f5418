"""Run a learner's code so that it cannot hang, flood or end the kernel."""

import dis
import io
import sys
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from time import monotonic, process_time
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from puzzlelib.exercises import stopping
from puzzlelib.exercises.stand_ins import StandIns
from puzzlelib.exercises.stopping import FAILURES, Endless, Place, Slow, Stopped, is_own, where

# Hears of each "call", each "line" that is about to run, each "return" and each "exception".
Listener = Callable[[FrameType, str, Any], None]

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
EXITS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass`, on one line, does. Python 3.11 then reports no line."""
    jumps = (each for each in dis.get_instructions(code) if each.opname == "JUMP_BACKWARD")
    return any(jump.argval == jump.offset for jump in jumps)


class _Comeback:
    """When a listener raises, Python stops tracing and throws away the frame's `f_trace`.

    Code that caught the error would then run on unheard. So the listener leaves this there to be
    thrown away, and as it goes it turns tracing back on.
    """

    def __init__(self, frame: FrameType, listener: Listener) -> None:
        self.frame, self.listener, self.trace = frame, listener, sys.gettrace()

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        self.listener(frame, event, value)

    def __del__(self) -> None:
        self.frame.f_trace = self.listener
        sys.settrace(self.trace)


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


class Guard:
    """Guards the learner's code within a `with` block, and tells `listener` of all that it does.

    Several blocks share the one allowance. This needs no signals and no threads.
    """

    def __init__(self, listener: Listener | None = None, steps: int = MOST_STEPS) -> None:
        self.listener, self.steps_left, self.printed = listener, steps, _Printed()
        self.room = max(1, steps // MOST_STEPS)  # more steps need more time and depth
        self.deepest = min(DEEPEST * self.room, sys.getrecursionlimit() - 200)  # we need some too
        self.calls: list[str] = []  # the functions that are under way
        self.recursed: set[str] = set()  # and those that have called themselves
        self.stopped: Stopped | None = None
        self.recent: deque[tuple[FrameType, int | None]] = deque(maxlen=2000)
        # Most runs end before the first look, so the clocks start only then.
        self.modules, self.next_look = 0, monotonic() + 0.002

    def __enter__(self) -> io.StringIO:
        """Gives what the code prints."""
        self.stand_ins, self.before = StandIns(MOST_STEPS * self.room, self.printed), sys.gettrace()
        self.notebooks: set[int] = set()
        sys.settrace(self.meet)
        return self.printed

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        sys.settrace(self.before)
        self.stand_ins.take_back()
        self.recent.clear()  # or its frames, which lead back to it, would wait to be collected
        if self.stopped and not error:
            raise self.stopped
        if error and not isinstance(error, (*FAILURES, KeyboardInterrupt)):  # as from `sys.exit`
            raise Stopped(stopping.explain(error)) from None

    def meet(self, frame: FrameType, event: str, value: Any) -> Any:
        """Python tells this of every call. It follows only the learner's own."""
        code = frame.f_code
        if not is_own(code.co_filename) and code.co_qualname not in EXITS:
            return None
        self.hear(frame, event, value)
        return self.hear

    def hear(self, frame: FrameType, event: str, value: Any) -> None:
        """A check spends most of its time here, so a usual line costs no further call."""
        try:
            if event == "line" or event == "opcode":
                self.recent.append((frame, frame.f_lineno))
                self.steps_left -= 1
                if self.stopped or self.steps_left < 0 or monotonic() > self.next_look:
                    self.look(frame)
            elif self.stopped:
                return
            elif event == "call":
                self.called(frame)
            elif event == "return":
                self.calls.pop()
            elif isinstance(value[1], Stopped):  # by a stand-in
                self.stopped = value[1]
                return
            if self.listener and event != "opcode":
                self.listener(frame, event, value)
        except Stopped as stopped:
            self.stopped, frame.f_trace = stopped, _Comeback(frame, self.hear)
            raise

    def called(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name in self.calls:
            self.recursed.add(code.co_name)
        self.calls.append(code.co_name)
        if id(frame.f_globals) not in self.notebooks:  # it may say `from time import sleep`
            self.notebooks.add(id(frame.f_globals))
            self.stand_ins.put(frame.f_globals)
        if sys.version_info < (3, 12) and _jumps_on_the_spot(code):
            frame.f_trace_opcodes = True
        if code.co_qualname in EXITS:
            raise Stopped(stopping.exit_sentence(stopping.caller(frame)))
        if len(self.calls) > self.deepest:
            raise Endless(stopping.recursion_sentence(stopping.own_places(walk_stack(frame))))

    def look(self, frame: FrameType) -> None:
        if self.stopped:  # the learner's code has caught it, so throw it again
            raise self.stopped
        if self.steps_left < 0 or self.is_spent(frame):
            raise (Endless if self.steps_left < 0 else Slow)(
                f"I stopped your code{where(self.loop(frame))}: it was still going, long after it "
                "should have ended. If that is an endless loop, what should change each time round?"
            )

    def is_spent(self, frame: FrameType) -> bool:
        if len(sys.modules) != self.modules:  # the time went on an import
            self.modules = len(sys.modules)
            self.waited, self.computed = _Clock(monotonic), _Clock(process_time)
        self.next_look = monotonic() + 0.002
        sizes = (SIZE[type(v)](v) for v in frame.f_locals.values() if type(v) in SIZE)
        late = self.computed.read() > MOST_SECONDS * self.room or self.waited.read() > LONGEST_WAIT
        return late or max(sizes, default=0) > LARGEST

    def loop(self, frame: FrameType) -> Place:
        """The top line of late, in the outermost call that is still busy."""
        lately = list(self.recent)[len(self.recent) // 2 :]
        busy = {each for each, _ in lately}
        outermost = [each for each, _ in walk_stack(frame) if each in busy][-1]
        lines = (line for each, line in lately if line and each is outermost)
        return outermost.f_code, min(lines, default=outermost.f_code.co_firstlineno)
