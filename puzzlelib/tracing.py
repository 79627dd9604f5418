"""Following a function as it runs, a line at a time."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

# Hears of each "call", each "line" that is about to run, each "return" and each "exception".
Listener = Callable[[FrameType, str, Any], None]


class Comeback:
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


@contextmanager
def following(listener: Listener, wanted: Callable[[CodeType], bool]) -> Iterator[None]:
    """Within the `with` block, tell `listener` of all that the `wanted` code does.

    >>> def double(n):
    ...     return 2 * n
    >>> heard = []
    >>> with following(lambda _, event, __: heard.append(event), lambda c: c is double.__code__):
    ...     double(4)
    8
    >>> heard
    ['call', 'line', 'return']
    """

    def trace(frame: FrameType, event: str, value: Any) -> Any:
        if event == "call" and not wanted(frame.f_code):
            return None
        listener(frame, event, value)
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)
