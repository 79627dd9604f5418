"""Run a function under the guard, and tell what it did as steps."""

import copy
import dataclasses
from collections.abc import Callable
from contextlib import suppress
from traceback import walk_tb
from typing import Any

from puzzlelib.exercises import EXERCISES, case_for, guard, trials
from puzzlelib.exercises.checker import fault
from puzzlelib.exercises.exercise import Answer
from puzzlelib.exercises.recording import clues
from puzzlelib.exercises.recording.puzzle import follow_the_answer
from puzzlelib.exercises.recording.recorder import Moment, Recorder, error_name
from puzzlelib.exercises.recording.values import Now

MOST_LINES = 20_000  # past its last step a run goes on for a while, to see how it ends


def record(
    function: Answer, *arguments: Any, picture: Callable[[Now], Any] | None = None
) -> list[Moment]:
    """The steps of `function(*arguments)`. With no arguments, an exercise chooses its own."""
    if not callable(function):
        raise ValueError("Give the function itself and then its arguments, as in watch(fib, 5).")
    name = getattr(function, "__name__", "The function")
    exercise, case = EXERCISES.get(name), None
    if not arguments:
        with suppress(ValueError):  # it is no exercise, so it simply takes no arguments
            exercise, case = case_for(function)
    referee = clues.Referee(exercise if case is not None else None)
    recorder, answer = Recorder(picture, referee.ask), trials.eager(function)
    if exercise and case is not None:
        wrong = not trials.attempt(exercise, function, case).passed
        verdict = "`check` does not accept the result." if wrong else "The result is right."
        recorder.run.title = f"I tried {exercise.describe(case)}. {verdict}"
        answer, arguments = exercise.run, (answer, *copy.deepcopy(case))
    getattr(function, "cache_clear", lambda: None)()  # or functools.cache would skip the run
    error = _run(recorder, answer, arguments, name)
    steps = recorder.steps
    follow_the_answer(steps, name if exercise and not exercise.own else None)
    found = [*clues.of_exercise(steps, name), *referee.wrong_answers(steps)] if exercise else []
    # A right function may pass through any state at all, so only a wrong one gets these clues.
    if exercise and found and not (fault(exercise, function) if case is None else wrong):
        found = []
    _mark_the_first(steps, [*found, *clues.of_error(steps, error)])
    return [*steps, _ending(steps[-1], error)]


def _run(
    recorder: Recorder, function: Answer, arguments: tuple[Any, ...], name: str
) -> BaseException | None:
    """What stopped the run, if anything did."""
    try:
        with guard.limited(recorder, MOST_LINES) as recorder.printed:
            function(*arguments)
    except guard.FAILURES as error:
        if recorder.steps:
            return error
        raise ValueError(
            f"{name} did not start: {error}. Its arguments come after it, as in watch(fib, 5)."
        ) from None
    if not recorder.steps:
        raise ValueError(f"{name} belongs to a library, and watch follows only your own code.")
    return None


def _mark_the_first(steps: list[Moment], found: list[clues.Clue]) -> None:
    numbers = {id(step): number for number, step in enumerate(steps)}
    if found:
        step, sentence, culprit = min(found, key=lambda clue: numbers[id(clue.step)])
        step.wrong, step.culprit = True, culprit
        step.sentence = f"{step.sentence} {sentence}".strip()


def _ending(last: Moment, error: BaseException | None) -> Moment:
    cut = "The player stops here, at its limit. " if last.run.cut_short else ""
    if isinstance(error, guard.Endless):
        deep = len(list(walk_tb(error.__traceback__))) > guard.DEEPEST
        said = "I stopped the run: " + (
            "its calls went hundreds deep." if deep else "it is a long one, or an endless loop."
        )
    elif isinstance(error, guard.Stopped | guard.MistakeError):
        said = str(error)
    elif error:
        said = f"The run ended with {error_name(error)}."
    else:
        said = "The run went on to its end." if cut else "The run is over."
    ending = dataclasses.replace(
        last, kind="end", sentence=cut + said, changed=[], wrong=False, culprit=None
    )
    return ending.at(last.code, last.line)
