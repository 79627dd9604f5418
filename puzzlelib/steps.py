"""A search tells its story as a stream of steps. Answers, work counts and players all read it."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Self, TypeVar

from puzzlelib.sentences import ticked

T = TypeVar("T")


@dataclass(slots=True)
class Step:
    """One thing that an algorithm did. In a search, `kind` is place, reject, undo or found.

    `code` and `line` say where it happened: where the step was made, unless `at` says otherwise.
    """

    kind: str
    words: tuple[str, ...]  # the answer so far, after this step
    code: CodeType | None = field(init=False, repr=False, compare=False)
    line: int | None = field(init=False, repr=False, compare=False)

    def __new__(cls, *_: Any, **__: Any) -> Self:
        # Not in __init__, which every subclass has its own of.
        step, maker = object.__new__(cls), sys._getframe(1)
        step.code, step.line = maker.f_code, maker.f_lineno
        return step

    def at(self, code: CodeType | None, line: int | None) -> Self:
        """This step, as the work of a line that was followed from outside."""
        self.code, self.line = code, line
        return self

    def __str__(self) -> str:
        """A sentence that says what happened and why, with words in `backticks`."""
        return f"{self.kind.capitalize()}: {' '.join(map(ticked, self.words)) or 'no words'}."


def work(steps: Iterable[Step]) -> Counter[str]:
    """How many steps there are of each kind. Unlike seconds, these counts repeat."""
    return Counter(step.kind for step in steps)


def after_each_line(
    look: Callable[[dict[str, Any]], T], function: Callable[..., object], *arguments: object
) -> list[tuple[int, T]]:
    """Run `function`. For each line that ran: its number, and what `look` saw in the variables.

    >>> def double(n):
    ...     n += n
    ...     n += n
    >>> after_each_line(lambda variables: variables["n"], double, 1)
    [(2, 2), (3, 4)]
    """
    lines: list[int] = []
    seen: list[T] = []

    def listen(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code is not function.__code__:
            return None
        if lines:  # we hear of a line before it runs, so this is what the last one did
            seen.append(look(frame.f_locals))
        if event == "line":
            lines.append(frame.f_lineno)
        return listen

    before = sys.gettrace()
    sys.settrace(listen)
    try:
        function(*arguments)
    finally:
        sys.settrace(before)
    return list(zip(lines, seen, strict=True))
