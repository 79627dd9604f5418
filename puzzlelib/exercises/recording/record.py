"""Run a function under the guard, and tell what it did as steps."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from traceback import walk_tb
from typing import Any

from puzzlelib.exercises import EXERCISES, case_for, guard, stopping, trials
from puzzlelib.exercises.checker import fault
from puzzlelib.exercises.exercise import Answer
from puzzlelib.exercises.recording.clues import PROMISES, going_round
from puzzlelib.exercises.recording.puzzle import follow_the_answer
from puzzlelib.exercises.recording.recorder import Moment, Recorder
from puzzlelib.exercises.recording.sketch import Now

MOST_LINES = 20_000  # past its last step a run goes on for a while, to see how it ends


def record(
    function: Answer, /, *arguments: Any, picture: Callable[[Now], Any] | None = None, **named: Any
) -> list[Moment]:
    """The steps of `function(*arguments, **named)`. With no arguments, an exercise has its own."""
    if not callable(function):
        raise ValueError("Give the function itself and then its arguments, as in watch(fib, 5).")
    exercise, case = EXERCISES.get(getattr(function, "__name__", "")), None
    if not arguments and not named:
        with suppress(ValueError):  # it is no exercise, so it simply takes no arguments
            exercise, case = case_for(function)

    def eager(*given: Any) -> Any:
        return trials.listed(function(*given, **named))

    recorder = Recorder(picture)
    if exercise and case is not None:
        wrong = not trials.attempt(exercise, function, case).passed
        verdict = "`check` does not accept the result." if wrong else "The result is right."
        recorder.run.title = f"I tried {exercise.describe(case)}. {verdict}"
        recorder.solution = exercise.solution if "recurses" in exercise.promises else None
        action = partial(exercise.run, eager, *deepcopy(case))
    else:
        wrong = bool(exercise and exercise.promises and fault(exercise, function))
        action = partial(eager, *arguments)
    getattr(function, "cache_clear", lambda: None)()  # or functools.cache would skip the run
    error, steps = _run(recorder, action), recorder.steps
    follow_the_answer(steps, exercise.puzzle if exercise else "")
    # A right function may pass through any state at all, so only a wrong one is held to promises.
    _mark_the_first(steps, exercise.promises if exercise and wrong else (), error)
    return [*steps, _ending(steps[-1], error)]


def _run(recorder: Recorder, action: Callable[[], object]) -> BaseException | None:
    """What stopped the run, if anything did."""
    try:
        with guard.Guard(recorder, MOST_LINES) as recorder.printed:
            action()
    except stopping.FAILURES as error:
        if recorder.steps:
            return error
        advice = "Its arguments come after it, as in watch(fib, 5)."
        raise ValueError(f"The function did not start: {error}. {advice}") from None
    if not recorder.steps:
        raise ValueError("No line of your own ran, and watch does not follow a library.")
    return None


def _mark_the_first(
    steps: list[Moment], promises: Sequence[str], error: BaseException | None
) -> None:
    endless = isinstance(error, stopping.Endless | RecursionError)
    finders = [*(PROMISES[name] for name in promises), *([going_round] if endless else [])]
    for number, step in enumerate(steps[1:], 1):
        clues = [clue for finder in finders for clue in finder(step, steps[:number])]
        if step.kind == "raise" and step.call.raised is error and not endless:  # never caught
            clues.append(("", None))
        if clues:
            step.wrong, (sentence, step.culprit) = True, clues[0]
            step.sentence = f"{step.sentence} {sentence}".strip()
            return


def _ending(last: Moment, error: BaseException | None) -> Moment:
    cut = "The player stops here, at its limit. " if last.run.cut_short else ""
    if isinstance(error, stopping.Endless):
        deep = len(list(walk_tb(error.__traceback__))) > guard.DEEPEST
        why = "its calls went hundreds deep" if deep else "it is a long one, or an endless loop"
        said = f"I stopped the run: {why}."
    elif isinstance(error, stopping.Stopped | stopping.MistakeError):
        said = str(error)
    elif error:
        said = f"The run ended with {stopping.error_name(error)}."
    else:
        said = "The run went on to its end." if cut else "The run is over."
    ending = replace(last, kind="end", sentence=cut + said, changed=[], wrong=False, culprit=None)
    return ending.at(last.code, last.line)
