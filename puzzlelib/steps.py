"""A search tells its story as a stream of steps. Answers, work counts and players all read it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(slots=True)
class Step:
    """One thing that an algorithm did. In a search, `kind` is place, reject, undo or found."""

    kind: str
    words: tuple[str, ...]  # the answer so far, after this step

    def __str__(self) -> str:
        """A sentence that says what happened and why, with words in `backticks`."""
        raise NotImplementedError


def work(steps: Iterable[Step]) -> Counter[str]:
    """How many steps there are of each kind. Unlike seconds, these counts repeat."""
    return Counter(step.kind for step in steps)
