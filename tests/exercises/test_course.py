"""Every exercise of the course is judged rightly, whatever a learner writes.

Each has a table in answers/, in the file named after its lesson's module:
  right     bodies of the function, written otherwise than the solution
  wrong     pairs: a piece of the diagnosis ("" if there must be none), and a body
  harmless  the slips of slips.py that leave the solution right
"""

import ast
import json
import tomllib
from dataclasses import replace
from pathlib import Path
from textwrap import indent

import pytest
from exercises.slips import slips

from puzzlelib.exercises import EXERCISES, check, trials
from puzzlelib.exercises.checker import fault

HERE = Path(__file__).parent
ANSWERS = {
    name: table
    for path in HERE.glob("answers/*.toml")
    for name, table in tomllib.loads(path.read_text("utf-8")).items()
}
IMPORTS = """
import networkx as nx
from itertools import permutations, product, combinations
from puzzlelib import is_word_square, letter_graph
"""

every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@pytest.fixture
def no_luck(monkeypatch):
    """The cases that every check tries have to be enough."""
    monkeypatch.setattr(trials, "FRESH", 0)


def with_body(exercise, body):
    heading = exercise.solution_source.splitlines()[0]
    return exercise.compiled(f"{heading}\n{indent(body, '    ')}\n{IMPORTS}")


@every_exercise
def test_right_answers_pass(exercise):
    assert check(exercise.compiled(exercise.solution_source))
    assert ANSWERS[exercise.name]["right"]
    for body in ANSWERS[exercise.name]["right"]:
        assert check(with_body(exercise, body))


@every_exercise
def test_wrong_answers_get_their_own_diagnosis_or_none(exercise, no_luck):
    assert len(ANSWERS[exercise.name]["wrong"]) >= 2
    for diagnosis, body in ANSWERS[exercise.name]["wrong"]:
        verdict = check(with_body(exercise, body))
        assert verdict.status == "wrong", body
        assert diagnosis in (verdict.mistake or "") and bool(diagnosis) == bool(verdict.mistake)


@every_exercise
def test_no_slip_passes_or_gets_another_mistakes_diagnosis(exercise, no_luck):
    unseen = exercise.random_cases(100, seed=99)
    passed = []
    for slip, source in slips(exercise.solution_source).items():
        verdict = check(answer := exercise.compiled(source))
        if verdict:
            passed.append(slip)
        models = [m for m in exercise.mistakes if m.diagnosis == verdict.mistake]
        alike = (trials.behave_alike(exercise, answer, exercise.faulty(m), unseen) for m in models)
        assert not models or any(alike), slip
    assert passed == ANSWERS[exercise.name].get("harmless", [])


@every_exercise
def test_each_known_mistake_is_wrong_and_is_told_from_the_others(exercise, no_luck):
    for mistake in exercise.mistakes:
        answer = exercise.faulty(mistake)
        failure = trials.first_failure(exercise, answer, exercise.cases)
        failure = failure or trials.random_failure(exercise, answer)
        assert failure, mistake
        assert trials.diagnosis(exercise, answer, failure) == mistake.diagnosis


@every_exercise
def test_untouched_is_not_wrong_and_nonsense_is(exercise):
    for starter in exercise.starters:
        assert check(exercise.compiled(starter)).status == "untried"
    for nonsense in ("'yes'", "[[1]]", "{1: 2}", "[]", "None", "-7.5", "object", "[None]"):
        assert check(with_body(exercise, f"return {nonsense}")).status == "wrong"


@every_exercise
def test_looking_up_the_cases_of_an_earlier_check_fails(exercise):
    """The cheat is right on every case that one check tried, and gives up on any other."""
    met = set()

    def run(answer, *case):
        if answer is not exercise.solution:
            if learning:
                met.add(repr(case))
            elif repr(case) not in met:
                raise KeyError
        return exercise.run(answer, *case)

    remembering = replace(exercise, run=run)
    learning = True
    assert fault(remembering, exercise.solution) is None
    learning = False
    assert fault(remembering, exercise.solution) or exercise.cases == [()]


def test_the_lessons_give_the_stubs_that_the_judge_knows():
    for path in HERE.parents[1].glob("notebooks/*.ipynb"):
        for cell in json.loads(path.read_text("utf-8"))["cells"]:
            if "exercise" in cell["metadata"].get("tags", []):
                for node in ast.parse("".join(cell["source"])).body:
                    if isinstance(node, ast.FunctionDef) and node.name in EXERCISES:
                        assert EXERCISES[node.name].is_untouched(node), node.name
