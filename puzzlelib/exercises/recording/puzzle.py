"""Which puzzle a recorded run is about, and which of its variables is the answer so far."""

from collections import defaultdict
from itertools import pairwise
from types import CodeType

from puzzlelib.exercises.recording.recorder import Moment, Run
from puzzlelib.exercises.recording.values import Words

GRIDS = {"is_square", "every_grid", "find_squares", "promising"}
GRAPHS = {"is_legal", "leaving", "reachable", "count_chains", "longest_from", "longest_of"}
GRAPHS |= {"surplus_at", "all_fit", "at_most", "walk_all", "can_win", "can_win_fast", "cancel"}


def follow_the_answer(steps: list[Moment], exercise: str | None) -> None:
    """Give each step its `words`, from the variable that holds the most different lists of them."""
    run, held = steps[0].run, defaultdict[tuple[CodeType | None, str], set[Words]](set)
    for step in steps:
        for name, some in step.collections.items():
            held[step.code, name].add(some)
    if not held:
        return
    given = [some for name, some in steps[0].collections.items() if name in run.calls[0].given]
    run.words = tuple(sorted({word for some in given for word in some}))
    code, run.answer = max(held, key=lambda variable: len(held[variable]))
    answers = held[code, run.answer]
    run.ordered = all(isinstance(answer, tuple) for answer in answers)
    if exercise:
        run.puzzle = "grid" if exercise in GRIDS else "graph" if exercise in GRAPHS else ""
    elif run.ordered and len(set(map(len, answers))) > 1:  # it grows, as a search's does
        run.puzzle = _puzzle_of(answers, run)
    words: Words = ()
    for step in steps:
        if step.code is code:
            words = step.collections.get(run.answer, words)
        step.words = words if isinstance(words, tuple) else tuple(sorted(words))


def _puzzle_of(answers: set[Words], run: Run) -> str:
    """A function that is no exercise may still be filling a square, or building a chain."""
    lengths = {len(word) for answer in answers for word in answer}
    numbers = {value for value in run.calls[0].given.values() if isinstance(value, int)}
    if len(lengths) == 1 and lengths <= numbers and 1 not in lengths:
        return "grid"
    joints = [a[-1:] == b[:1] for answer in answers for a, b in pairwise(answer)]
    return "graph" if joints and all(joints) and set[str]().union(*answers) <= {*run.words} else ""
