"""Which puzzle a recorded run is about, and which of its variables is the answer so far."""

from collections import defaultdict
from itertools import pairwise
from types import CodeType

from puzzlelib.exercises.recording.recorder import Moment
from puzzlelib.exercises.recording.values import Items


def follow_the_answer(steps: list[Moment], puzzle: str) -> None:
    """Give each step its `words`, from the variable that holds the most different lists of them."""
    run, held = steps[0].run, defaultdict[tuple[CodeType | None, str], dict[Items, None]](dict)
    for step in steps:
        for name, some in step.collections.items():
            if not puzzle or _are_words(some):
                held[step.code, name][some] = None
    if not held:
        return
    given = [some for name, some in steps[0].collections.items() if name in run.calls[0].given]
    run.words = tuple(sorted({word for some in given if _are_words(some) for word in some}))
    code, run.answer = max(held, key=lambda name: (len(held[name]), _grows([*held[name]])))
    answers = [*held[code, run.answer]]
    run.ordered = all(isinstance(answer, tuple) for answer in answers)
    is_a_search = run.ordered and _grows(answers) and all(map(_are_words, answers))
    run.puzzle = puzzle or (_puzzle_of(answers, steps[0]) if is_a_search else "")
    words: Items = ()
    for step in steps:
        if step.code is code and _are_words(some := step.collections.get(run.answer, words)):
            words = some
        step.words = words if isinstance(words, tuple) else tuple(sorted(words))


def _are_words(items: Items) -> bool:
    return all(isinstance(item, str) for item in items)


def _grows(answers: list[Items]) -> bool:
    """A search's answer does, and what is left to choose from does not."""
    return max(map(len, answers)) > len(answers[0])


def _puzzle_of(answers: list[Items], first: Moment) -> str:
    """Any function may be filling a square of a size that it was given, or building a chain."""
    lengths = {str(len(word)) for answer in answers for word in answer}
    if lengths <= {"0", "1"}:
        return ""
    if len(lengths) == 1 and lengths <= set(first.variables.values()):
        return "grid"
    joints = [a[-1:] == b[:1] for answer in answers for a, b in pairwise(answer)]
    return "graph" if joints and all(joints) else ""
