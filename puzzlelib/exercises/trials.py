"""Trying an answer: on one case, on many, and beside the known mistakes."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import dataclass
from functools import wraps
from itertools import combinations, islice
from types import FrameType
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, shown
from puzzlelib.exercises.guard import LARGEST, MOST_STEPS, limited
from puzzlelib.exercises.stopping import FAILURES, Endless, Slow

FRESH = 80  # random cases that no answer can have met before
FEW_STEPS = 20_000  # for the many runs that only sharpen a message
OWN_ROOM = 10  # times the usual limits, as a teacher's examples may not be small like ours
ODD_VALUE = TypeError, AttributeError, ValueError, LookupError  # from testing an unforeseen result


@dataclass
class Trial:
    """One run of an answer."""

    case: Case
    expected: Any
    got: Any = None
    error: BaseException | None = None
    printed: str = ""
    passed: bool = False
    recursed: bool = False


def attempt(exercise: Exercise, answer: Answer, case: Case, steps: int = MOST_STEPS) -> Trial:
    trial = Trial(case, exercise.expected(case))

    def notice_recursion(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_name == exercise.name and not trial.recursed:
            while not trial.recursed and frame.f_back:
                frame = frame.f_back
                trial.recursed = frame.f_code.co_name == exercise.name

    arguments = deepcopy(case)
    steps *= OWN_ROOM if exercise.own else 1
    try:
        with limited(notice_recursion, steps) as printed:
            trial.got = exercise.run(eager(answer), *arguments)
        if isinstance(trial.got, list | set | dict):  # a later run may add to the very same one
            trial.got = copy(trial.got)
        with suppress(*ODD_VALUE):
            trial.passed = exercise.accept(trial.got, trial.expected, *case)
    except FAILURES as error:
        trial.error = error
    trial.printed = printed.getvalue().strip()
    return trial


def eager(answer: Answer) -> Answer:
    """A generator is as good as a list."""

    @wraps(answer)
    def listed(*arguments: Any) -> Any:
        result = answer(*arguments)
        return list(islice(result, LARGEST)) if isinstance(result, Iterator) else result

    return listed


def steps_taken(action: Callable[[], object], most: int = MOST_STEPS) -> int:
    """How many of the learner's lines the action runs, up to `most`."""
    events: list[str] = []
    try:
        with limited(lambda _, event, __: events.append(event), most):
            action()
    except Endless:
        return most
    except FAILURES:  # not a matter of work: the cases will show it
        return 0
    return events.count("line")


def first_failure(exercise: Exercise, answer: Answer, cases: Iterable[Case]) -> Trial | None:
    trials = (attempt(exercise, answer, case) for case in cases)
    return next((trial for trial in trials if not trial.passed), None)


def random_failure(exercise: Exercise, answer: Answer) -> Trial | None:
    """A failure among the seeded cases if there is one, so that the message repeats."""

    def among(cases: list[Case]) -> Trial | None:
        return first_failure(exercise, answer, _for_a_second(cases))

    if failure := among(exercise.seeded):
        return failure
    fresh = among(exercise.random_cases(FRESH, seed=None))
    if fresh and isinstance(fresh.error, Endless):
        # A slow but right answer may run out on a rare, large case, so give it longer there.
        longer = attempt(exercise, answer, fresh.case, 10 * MOST_STEPS)
        return None if longer.passed else longer
    return fresh and (among(exercise.random_cases(1000, seed=1)) or fresh)


def _for_a_second(cases: Iterable[Case]) -> Iterator[Case]:
    """A slow answer gets fewer cases, and not a long wait."""
    deadline = time.process_time() + 1
    for case in cases:
        if time.process_time() > deadline:
            return
        yield case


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
        trial = attempt(exercise, faulty, failure.case, FEW_STEPS)
        if _alike(exercise, trial, failure) and behave_alike(exercise, answer, faulty, cases):
            return mistake.diagnosis
    return None


def remembers(exercise: Exercise, answer: Answer, failure: Trial) -> bool:
    """Does its result grow when it is asked the same again?"""
    if not isinstance(failure.got, list | set | dict):
        return False
    again = attempt(exercise, answer, failure.case, FEW_STEPS).got
    return type(again) is type(failure.got) and len(again) > len(failure.got)


def behave_alike(exercise: Exercise, one: Answer, other: Answer, cases: Iterable[Case]) -> bool:
    endless = 0
    for case in cases:
        a, b = (attempt(exercise, answer, case, FEW_STEPS) for answer in (one, other))
        if isinstance(a.error, Endless) != isinstance(b.error, Endless):  # or just more wordy?
            a, b = (attempt(exercise, answer, case, 3 * FEW_STEPS) for answer in (one, other))
        if not _alike(exercise, a, b):
            return False
        endless += isinstance(a.error, Endless)
        if endless > 5:  # these are slow, and the larger cases would only end the same way
            break
    return True


def _alike(exercise: Exercise, a: Trial, b: Trial) -> bool:
    """Two wrong results may differ in order only if the exercise takes one for the other."""
    if _behaviour(a) != _behaviour(b):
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
