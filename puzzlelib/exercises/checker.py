"""Judge a learner's function, and say only what is known to be true of it."""

import ast
import inspect
from collections.abc import Container, Set
from contextlib import suppress
from functools import partial

from puzzlelib.exercises import source, trials
from puzzlelib.exercises.course import EXERCISES
from puzzlelib.exercises.exercise import Answer, Exercise, Picture, shown
from puzzlelib.exercises.stopping import explain
from puzzlelib.exercises.trials import ODD_VALUE, Trial
from puzzlelib.exercises.verdict import Verdict
from puzzlelib.sentences import plural, ticked

KINDS = {
    bool: "`True` or `False`",
    int | float: "a number",
    str: "a string",
    dict: "a dict",
    Set: "a set",
    list: "a list",
    tuple: "a tuple",
}
NO_RETURN = "A function gives `None` if it ends without a `return`."
KEEPS = "It changes {}, which lasts from one call to the next. Does an earlier call spoil this one?"


def fault(exercise: Exercise, answer: Answer) -> Trial | str | None:
    """The smallest failure, or a sentence on wasted work, or nothing if the answer is right."""
    failure = trials.first_failure(exercise, answer, exercise.cases)
    # Work comes before the random cases, which a wasteful answer might never get through.
    if not failure and exercise.waste and (sentence := exercise.waste(answer)):
        return sentence
    failure = failure or trials.random_failure(exercise, answer)
    return failure and trials.shrunk(exercise, answer, failure)


def judge(exercise: Exercise, answer: Answer) -> Verdict:
    name, function = exercise.name, source.definition(answer)
    cells = source.history(answer)
    judged, used = source.latest_digest(name, cells), source.names_used(name, cells)
    # An earlier exercise is left out, since it has a verdict of its own.
    helpers = sorted(set(source.digests(name, cells, EXERCISES)) - {judged})
    verdict = partial(Verdict, name, digest=judged, helpers=helpers, own=exercise.own)
    before = _lasting(answer, used)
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
    kept = [ticked(each) for each, *_ in sorted(_lasting(answer, used) - before)]
    sentences = [
        setting,
        _symptom(found),
        _fact(exercise, found),
        not mistake and _fell_off(function, found) and NO_RETURN,
        not mistake and function and _one_turn(function),
        mistake or (kept and KEEPS.format(kept[0])),
        function and _gap(function) and "There is still a `...` in your code.",
        found.printed and f"It printed {ticked(' '.join(found.printed.split())[:200])}.",
        _ways_on(exercise, answer),
    ]
    said = [sentence for sentence in sentences if sentence and isinstance(sentence, str)]
    return verdict("wrong", said, mistake=mistake, picture=_picture(exercise, found))


def _lasting(answer: Answer, names: Container[str]) -> set[tuple[str, int, int]]:
    """The variables that outlive a call, outside it or as defaults: each name, object and size."""
    values = [pair for pair in source.notebook_of(answer).items() if pair[0] in names]
    for function in filter(inspect.isfunction, [answer, *dict(values).values()]):
        values += ((n, each.default) for n, each in inspect.signature(function).parameters.items())
    return {(n, id(v), len(v) if isinstance(v, list | set | dict) else 0) for n, v in values}


def _praise(exercise: Exercise) -> str:
    if exercise.own:
        return f"It passed {plural(len(exercise.cases), 'example')}."
    tests = "It passed every test, fresh random ones too. " if exercise.random_case else ""
    return f'{tests}Compare it with `solution("{exercise.name}")`.'


def _ways_on(exercise: Exercise, answer: Answer) -> str:
    name = exercise.name
    first = (
        ""
        if "watch" in source.notebook_of(answer)
        else "`from puzzlelib.widgets import watch` and "
    )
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
    may_do = not exercise.own and {wanted, given} <= {"a list", "a set", "a tuple"}
    if wanted and given and wanted != given and not may_do:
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
    return next((name for kind, name in KINDS.items() if isinstance(value, kind)), None)


def _gap(function: ast.FunctionDef) -> bool:
    """Not the `...` of `tuple[str, ...]`."""
    nodes = list(ast.walk(function))
    pairs = (node.slice for node in nodes if isinstance(node, ast.Subscript))
    typed = [item for pair in pairs if isinstance(pair, ast.Tuple) for item in pair.elts]
    return any(getattr(node, "value", None) is ... and node not in typed for node in nodes)


def _picture(exercise: Exercise, trial: Trial) -> Picture | None:
    with suppress(*ODD_VALUE):
        return exercise.picture(trial.got, *trial.case) if exercise.picture else None
    return None
