"""Which puzzle a recorded run is about, and which of its variables is the answer so far."""

from collections import defaultdict
from itertools import pairwise
from types import CodeType

from puzzlelib.exercises.recording.recorder import Moment
from puzzlelib.exercises.recording.values import Words


def follow_the_answer(steps: list[Moment], puzzle: str) -> None:
    """Give each step its `words`, from the variable that holds the most different lists of them."""
    run, held = steps[0].run, defaultdict[tuple[CodeType | None, str], dict[Words, None]](dict)
    for step in steps:
        for name, some in step.collections.items():
            held[step.code, name][some] = None
    if not held:
        return
    given = [some for name, some in steps[0].collections.items() if name in run.calls[0].given]
    run.words = tuple(sorted({word for some in given for word in some}))
    code, run.answer = max(held, key=lambda name: (len(held[name]), _grows([*held[name]])))
    answers = [*held[code, run.answer]]
    run.ordered = all(isinstance(answer, tuple) for answer in answers)
    run.puzzle = puzzle or (_puzzle_of(answers, steps[0]) if run.ordered else "")
    words: Words = ()
    for step in steps:
        if step.code is code:
            words = step.collections.get(run.answer, words)
        step.words = words if isinstance(words, tuple) else tuple(sorted(words))


def _grows(answers: list[Words]) -> bool:
    """A search's answer does, and what is left to choose from does not."""
    return max(map(len, answers)) > len(answers[0])


def _puzzle_of(answers: list[Words], first: Moment) -> str:
    """Any function may be filling a square of a size that it was given, or building a chain."""
    words = set[str]().union(*answers)
    if not _grows(answers) or not all(len(word) > 1 and word.isalpha() for word in words):
        return ""
    lengths = {str(len(word)) for word in words}
    if len(lengths) == 1 and lengths <= set(first.variables.values()):
        return "grid"
    joints = [a[-1:] == b[:1] for answer in answers for a, b in pairwise(answer)]
    return "graph" if joints and all(joints) else ""
