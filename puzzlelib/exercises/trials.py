"""Trying an answer: on one case, on many, and beside the known mistakes."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import dataclass
from itertools import combinations, islice, takewhile
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, shown
from puzzlelib.exercises.guard import LARGEST, MOST_STEPS, Guard
from puzzlelib.exercises.stopping import FAILURES, Endless, Slow

FRESH = 80  # random cases that no answer can have met before
FEW_STEPS = 20_000  # for the many runs that only sharpen a message
OWN_ROOM = 10  # times the usual limits, as a teacher's examples may not be small like ours
# From testing an unforeseen result.
ODD_VALUE = TypeError, AttributeError, ValueError, LookupError, OverflowError, RecursionError


@dataclass
class Trial:
    """One run of an answer."""

    case: Case
    got: Any = None
    error: BaseException | None = None
    printed: str = ""
    recursed: bool = False
    expected: Any = None  # these two are known once it is marked
    passed: bool = False


def attempt(exercise: Exercise, answer: Answer, case: Case, steps: int = MOST_STEPS) -> Trial:
    return _marked(exercise, _run(exercise, answer, case, steps))


def _run(exercise: Exercise, answer: Answer, case: Case, steps: int = FEW_STEPS) -> Trial:
    trial, guard = Trial(case), Guard(steps=steps * (OWN_ROOM if exercise.own else 1))
    guard.deepest = min(guard.deepest, guard.steps_left // 200)  # a short run is a shallow one too

    def guarded(*arguments: Any) -> Any:
        with guard:  # only now, as the guard would slow the making of its arguments
            return listed(answer(*arguments))

    arguments = deepcopy(case)
    try:
        trial.got = exercise.run(guarded, *arguments)
        if isinstance(trial.got, list | set | dict):  # a later run may add to the very same one
            trial.got = copy(trial.got)
    except FAILURES as error:
        trial.error = error
    trial.printed = guard.printed.getvalue().strip()
    trial.recursed = exercise.name in guard.recursed
    return trial


def _marked(exercise: Exercise, trial: Trial) -> Trial:
    trial.expected = exercise.expected(trial.case)
    wants_a_list = isinstance(trial.expected, list) and not exercise.own
    if wants_a_list and isinstance(trial.got, tuple | deque):  # in the course, these are as good
        trial.got = list(trial.got)
    try:
        trial.passed = not trial.error and exercise.accept(trial.got, trial.expected, *trial.case)
    except ODD_VALUE:
        pass
    except FAILURES as error:
        trial.error = error
    return trial


def listed(result: Any) -> Any:
    """A generator is as good as a list."""
    return list(islice(result, LARGEST)) if isinstance(result, Iterator) else result


def steps_taken(action: Callable[[], object], most: int = MOST_STEPS) -> int:
    """How many of the learner's lines the action runs, up to `most`."""
    guard = Guard(steps=most)
    try:
        with guard:
            action()
    except Endless:
        return most
    except FAILURES:  # not a matter of work: the cases will show it
        return 0
    return most - guard.steps_left


def first_failure(exercise: Exercise, answer: Answer, cases: Iterable[Case]) -> Trial | None:
    trials = (attempt(exercise, answer, case) for case in cases)
    return next((trial for trial in trials if not trial.passed), None)


def random_failure(exercise: Exercise, answer: Answer) -> Trial | None:
    """A failure among the seeded cases if there is one, so that the message repeats."""

    def among(cases: list[Case]) -> Trial | None:
        trials = (_patiently(exercise, answer, case) for case in _for_a_second(cases))
        return next((trial for trial in trials if not trial.passed), None)

    if failure := among(exercise.seeded):
        return failure
    fresh = among(exercise.random_cases(FRESH, seed=None))
    if not fresh or isinstance(fresh.error, Endless):
        return fresh
    return among(exercise.random_cases(1000, seed=1)) or fresh


def _patiently(exercise: Exercise, answer: Answer, case: Case) -> Trial:
    """A slow but right answer may run out on a rare, large case, so it gets longer there."""
    trial = attempt(exercise, answer, case)
    ran_out = isinstance(trial.error, Endless)
    return attempt(exercise, answer, case, 10 * MOST_STEPS) if ran_out else trial


def _for_a_second(cases: Iterable[Case]) -> Iterator[Case]:
    """A slow answer gets fewer cases, and not a long wait."""
    deadline = time.process_time() + 1
    return takewhile(lambda _: time.process_time() <= deadline, cases)


def shrunk(exercise: Exercise, answer: Answer, failure: Trial) -> Trial:
    """The same kind of failure, on a case from which nothing more can be left out."""
    if exercise.own or isinstance(failure.error, Endless):
        return failure
    for case in _for_a_second(_smaller(failure.case)):
        if exercise.valid(*case):
            trial = attempt(exercise, answer, case, FEW_STEPS)
            if not trial.passed and type(trial.error) is type(failure.error):
                return shrunk(exercise, answer, trial)
    return failure


def _smaller(case: Case) -> Iterator[Case]:
    """The case with an item left out of one of its lists, and then with two."""
    for count in (1, 2):
        for i, items in enumerate(case):
            if isinstance(items, list) and len(items) > count:
                for out in combinations(reversed(range(len(items))), count):
                    kept = [item for k, item in enumerate(items) if k not in out]
                    yield (*case[:i], kept, *case[i + 1 :])


def diagnosis(exercise: Exercise, answer: Answer, failure: Trial) -> str | None:
    """What to say of the known mistake that the answer behaves like on every case, if any."""
    if isinstance(failure.error, Slow):
        return None
    cases = [*exercise.cases, *exercise.seeded]
    for mistake in exercise.mistakes:
        faulty = exercise.faulty(mistake)
        trial = _run(exercise, faulty, failure.case)
        with suppress(*ODD_VALUE):  # a result that cannot be written down is like no other
            if _alike(exercise, trial, failure) and behave_alike(exercise, answer, faulty, cases):
                return mistake.diagnosis
    return None


def behave_alike(exercise: Exercise, one: Answer, other: Answer, cases: Iterable[Case]) -> bool:
    endless = 0
    for case in cases:
        a, b = _run(exercise, one, case), _run(exercise, other, case)
        if isinstance(a.error, Endless) != isinstance(b.error, Endless):  # or just more wordy?
            a, b = (_run(exercise, answer, case, 3 * FEW_STEPS) for answer in (one, other))
        if not _alike(exercise, a, b):
            return False
        endless += isinstance(a.error, Endless)
        if endless > 5:  # these are slow, and the larger cases would only end the same way
            break
    return True


def _alike(exercise: Exercise, a: Trial, b: Trial) -> bool:
    """Two wrong results may differ in order only if the exercise takes one for the other."""
    if repr((a.got, a.error, a.recursed)) == repr((b.got, b.error, b.recursed)):
        return True  # with no need to work out what is right
    if _behaviour(_marked(exercise, a)) != _behaviour(_marked(exercise, b)):
        return False
    with suppress(*ODD_VALUE):
        return a.passed or shown(a.got) == shown(b.got) or exercise.accept(a.got, b.got, *a.case)
    return True


def _behaviour(trial: Trial) -> object:
    if trial.passed:
        return "passed"
    if isinstance(trial.error, Endless):  # its words name a line, which is the answer's own affair
        return "endless", trial.recursed
    return repr(trial.error), trial.recursed, _unordered(trial.got)


def _unordered(value: Any) -> str:
    if isinstance(value, dict):
        value = [(key, _unordered(each)) for key, each in value.items()]
    return repr(sorted(map(repr, value)) if isinstance(value, list | tuple | set) else value)
