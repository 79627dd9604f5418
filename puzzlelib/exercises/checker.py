"""Judge a learner's function, and say only what is known to be true of it."""

import ast
from collections.abc import Collection, Set
from contextlib import suppress
from functools import partial

from puzzlelib.exercises import trials
from puzzlelib.exercises.course import EXERCISES
from puzzlelib.exercises.exercise import Answer, Exercise, Picture, shown
from puzzlelib.exercises.source import cell_of, definition, digest, helpers_of, notebook_of
from puzzlelib.exercises.stopping import explain
from puzzlelib.exercises.trials import ODD_VALUE, Trial
from puzzlelib.exercises.verdict import Verdict
from puzzlelib.sentences import plural, ticked

KINDS = [
    (bool, "`True` or `False`"),
    (int | float, "a number"),
    (str, "a string"),
    (dict, "a dict"),
    (Set, "a set"),
    (Collection, "a list"),
]
NO_RETURN = "A function gives `None` if it ends without a `return`."
REMEMBERS = (
    "Asked the same again, it gives more. Is something kept from one call to the next, in a "
    "default argument or outside the function?"
)


def fault(exercise: Exercise, answer: Answer) -> Trial | str | None:
    """The smallest failure, or a sentence on wasted work, or nothing if the answer is right."""
    failure = trials.first_failure(exercise, answer, exercise.cases)
    # Work comes before the random cases, which a wasteful answer might never get through.
    if not failure and exercise.waste and (sentence := exercise.waste(answer)):
        return sentence
    failure = failure or trials.random_failure(exercise, answer)
    return failure and trials.shrunk(exercise, answer, failure)


def judge(exercise: Exercise, answer: Answer) -> Verdict:
    name, function = exercise.name, definition(answer)
    judged, helpers = digest(cell_of(answer), name), _helper_digests(answer)
    verdict = partial(Verdict, name, digest=judged, helpers=helpers, own=exercise.own)
    found = fault(exercise, answer)
    if found is None:
        return verdict("right", [_praise(exercise)])
    if isinstance(found, str):
        return verdict("wrong", [found, _ways_on(exercise, answer)], mistake=found)
    setting = f"I tried {exercise.describe(found.case)}."
    if function and exercise.is_untouched(function):
        if exercise.bug:  # the symptom is a fair clue, but the diagnosis would spoil the hunt
            return verdict("untried", [f"A clue: {setting}", _symptom(found)])
        start = "Write your code in place of each `...`" if _gap(function) else "Write your code"
        stuck = f' Stuck? Run `hint("{name}")` in a new cell.' if exercise.hints else ""
        return verdict("untried", [f"{start}, and run this cell again.{stuck}"])
    mistake = trials.diagnosis(exercise, answer, found)
    sentences = [
        setting,
        _symptom(found),
        _fact(exercise, found),
        not mistake and _fell_off(function, found) and NO_RETURN,
        not mistake and function and _one_turn(function),
        mistake or (trials.remembers(exercise, answer, found) and REMEMBERS),
        function and _gap(function) and "There is still a `...` in your code.",
        found.printed and f"It printed {ticked(' '.join(found.printed.split())[:200])}.",
        _ways_on(exercise, answer),
    ]
    said = [sentence for sentence in sentences if sentence and isinstance(sentence, str)]
    return verdict("wrong", said, mistake=mistake, picture=_picture(exercise, found))


def _helper_digests(answer: Answer) -> dict[str, str | None]:
    """An earlier exercise is left out, since it has a verdict of its own."""
    helpers = (each for each in helpers_of(answer) if each.__name__ not in EXERCISES)
    return {each.__name__: digest(cell_of(each), each.__name__) for each in helpers}


def _praise(exercise: Exercise) -> str:
    if exercise.own:
        return f"It passed {plural(len(exercise.cases), 'example')}."
    tests = "It passed every test, fresh random ones too. " if exercise.random_case else ""
    return f'{tests}Compare it with `solution("{exercise.name}")`.'


def _ways_on(exercise: Exercise, answer: Answer) -> str:
    name = exercise.name
    first = "" if "watch" in notebook_of(answer) else "`from puzzlelib.widgets import watch` and "
    hint = f', or `hint("{name}")` for a hint' if exercise.hints else ""
    return f"In a new cell, run {first}`watch({name})` to see it step by step{hint}."


def _symptom(trial: Trial) -> str:
    if trial.error:
        return explain(trial.error)
    got = ticked(shown(trial.got))
    if not trial.case and trial.got is not None and not isinstance(trial.expected, int | str):
        return f"It gave {got}."  # with no input, what is expected would be the solution itself
    return f"Expected {ticked(shown(trial.expected))} but got {got}."


def _fact(exercise: Exercise, trial: Trial) -> str | None:
    """Something that is plainly so of this one result, whatever its cause."""
    if trial.error or trial.got is None:
        return None
    wanted, given = _kind(trial.expected), _kind(trial.got)
    if wanted and given and wanted != given and {wanted, given} != {"a list", "a set"}:
        return f"It has to return {wanted}, and this is {given}."
    with suppress(*ODD_VALUE):
        return exercise.fact and exercise.fact(trial.got, trial.expected, *trial.case)
    return None


def _fell_off(function: ast.FunctionDef | None, trial: Trial) -> bool:
    may = function and not isinstance(function.body[-1], ast.Return)
    return bool(may) and not trial.error and trial.got is None


def _one_turn(function: ast.FunctionDef) -> str | None:
    for loop in (node for node in ast.walk(function) if isinstance(node, ast.For)):
        may_skip = any(isinstance(node, ast.Continue | ast.Break) for node in ast.walk(loop))
        if _always_returns(loop.body) and not may_skip:
            heading = ticked(ast.unparse(loop).splitlines()[0])
            return f"The loop {heading} never gets to a second turn: it returns in the first."
    return None


def _always_returns(block: list[ast.stmt]) -> bool:
    match block:
        case [*_, ast.If(body=then, orelse=otherwise)]:
            return _always_returns(then) and _always_returns(otherwise)
        case [*_, ast.Return()]:
            return True
    return False


def _kind(value: object) -> str | None:
    return next((name for kind, name in KINDS if isinstance(value, kind)), None)


def _gap(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(function))


def _picture(exercise: Exercise, trial: Trial) -> Picture | None:
    with suppress(*ODD_VALUE):
        return exercise.picture(trial.got, *trial.case) if exercise.picture else None
    return None
