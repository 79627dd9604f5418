"""Nothing that a learner writes can hang the judge. These tests need only plain Python."""

import builtins
import itertools
import sys
import time
from textwrap import indent

import pytest

from puzzlelib.exercises import EXERCISES, check, guard, stopping

RIGHT = "return 'won' if 'lost' in moves else 'lost'"


def learners(body):
    return EXERCISES["label"].compiled(f"def label(moves):\n{indent(body, '    ')}")


@pytest.fixture
def short_limits(monkeypatch):
    monkeypatch.setattr(guard, "MOST_SECONDS", 0.1)
    monkeypatch.setattr(guard, "LONGEST_WAIT", 0.5)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("while True: pass", 2),
        ("while True:\n  pass", 2),
        ("while not moves: continue", 2),
        ("while True: yield 1", 2),
        ("n = 0\nwhile True:\n  moves.append(n)\n  print(moves)", 3),
        ("moves = [1]\nwhile True:\n  moves = moves + moves", 3),
        ("n = 3\nwhile True:\n  n *= n", 3),
        ("moves = [1]\nfor move in moves:\n  moves.append(move)", 3),
        ("while True:\n  try:\n    moves[0]\n  except:\n    pass", 2),
        ("while True:\n  try:\n    while True: pass\n  except BaseException: continue", 4),
        ("while True:\n  try: moves[0]\n  finally: continue", 2),
        ("try:\n  while True: n = 1\nexcept: return 'lost'", 3),
        ("def helper():\n  return 1\nwhile True:\n  for i in range(9):\n    helper()", 4),
        ("import itertools\nreturn [n for n in itertools.count()]", 3),
        ("import time\nwhile True:\n  time.sleep(60)", 3),
        ("import threading\nwhile True:\n  threading.Event().wait(0.05)", 3),
    ],
)
def test_an_endless_loop_is_stopped_and_its_line_named(body, line, short_limits):
    said = repr(check(learners(body)))
    assert "endless loop" in said
    assert f"on line {line}, `{body.splitlines()[line - 2].strip()}`" in said


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("n = 1\nreturn label(moves)", "kept calling itself"),
        ("try:\n  label(moves)\nexcept:\n  label(moves)", "kept calling itself"),
        ("n = 1\nexit()", "close Python"),
        ("try:\n  quit()\nexcept: return 'lost'", "close Python"),
        ("import sys\nsys.exit(1)", "close Python"),
        ("n = 1\ninput('Your move?')", "waits for someone"),
        ("while True:\n  try: input()\n  except: pass", "waits for someone"),
        ("n = 1\nbreakpoint()", "waits for someone"),
        ("import json\njson.loads('`')", "JSONDecodeError"),
        ("n = 1\nraise BaseException('no')", "BaseException: no"),
        ("n = 1\nreturn Nod()", "Run All Above"),
    ],
)
def test_other_ways_out_end_in_a_message_and_leave_python_as_it_was(body, words):
    before = sys.gettrace(), sys.stdout, builtins.input
    said = repr(check(learners(body)))
    assert words in said
    assert "on line 3, `" in said
    assert (sys.gettrace(), sys.stdout, builtins.input) == before
    assert not sys.stdin.closed


def test_a_listener_hears_the_learners_lines_and_may_stop_the_run():
    lines = []

    def listener(frame, event, _):
        lines.append((event, frame.f_lineno))
        if len(lines) == 4:
            raise stopping.Stopped("Enough.")

    answer = learners("print(sorted('ba'))\ntry:\n  n = 1\nexcept:\n  pass")
    with pytest.raises(stopping.Stopped, match="Enough"), guard.Guard(listener) as printed:
        answer([])
    assert lines == [("call", 1), ("line", 2), ("line", 3), ("line", 4)]
    assert printed.getvalue() == "['a', 'b']\n"


def test_one_long_pause_is_not_taken_for_an_endless_loop(short_limits):
    answer = learners("import threading\nthreading.Event().wait(0.6)\nreturn 'awake'")
    with guard.Guard():
        assert answer([]) == "awake"


def test_a_right_answer_may_sleep_however_it_was_imported():
    answer = learners(f"import time\nnap(0.02)\ntime.sleep(0.02)\n{RIGHT}")
    answer.__globals__["nap"] = sleep = time.sleep
    with guard.Guard():
        answer([])
        assert answer.__globals__["nap"] is time.sleep is not sleep
    assert answer.__globals__["nap"] is time.sleep is sleep
    assert check(answer)


# These end of themselves, so that a guard that fails does not take the machine with it.
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("sum(itertools.islice(itertools.count(), 10**6))", "count"),
        ("max(orders(range(10)))", "permutations"),
        ("try: max(itertools.product('ab', repeat=20))\nexcept: pass", "product"),
    ],
)
def test_a_vast_iterator_is_stopped_though_no_line_runs(line, name):
    answer = learners(f"import itertools\n{line}\n{RIGHT}")
    answer.__globals__["orders"] = real = itertools.permutations
    said = repr(check(answer))
    assert "on line 3" in said and f"500,000 items from `{name}`" in said
    assert answer.__globals__["orders"] is itertools.permutations is real


def test_an_iterator_within_its_ration_is_whole_and_a_library_has_none(monkeypatch):
    monkeypatch.setattr(guard, "MOST_STEPS", 6)
    answer = learners("import itertools\nreturn list(itertools.permutations(moves))")
    library = {}
    exec(compile("import itertools\nf = lambda: itertools.count()", "<frozen>", "exec"), library)
    with guard.Guard():
        orders, counter = answer("abc"), library["f"]()
    assert orders == list(itertools.permutations("abc"))
    assert type(counter) is itertools.count


def test_the_stop_button_still_works():
    with pytest.raises(KeyboardInterrupt):
        check(learners("raise KeyboardInterrupt"))
