"""Following a function as it runs, a line at a time."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

# Hears of each "call", each "line" that is about to run, each "return" and each "exception".
Listener = Callable[[FrameType, str, Any], None]


class _Comeback:
    """When a listener raises, Python stops tracing and throws away the frame's `f_trace`.

    Code that caught the error would then run on unheard. So we leave this to be thrown away, and
    as it goes it turns tracing back on.
    """

    def __init__(self, frame: FrameType, trace: Listener) -> None:
        self.frame, self.trace = frame, trace

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        self.trace(frame, event, value)

    def __del__(self) -> None:
        self.frame.f_trace = self.trace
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
        try:
            listener(frame, event, value)
        except BaseException:
            frame.f_trace = _Comeback(frame, trace)
            raise
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)
