"""`check`, `hint`, `solution` and `ready`, as a notebook uses them."""

import inspect
import linecache
import subprocess
import sys
from itertools import count
from textwrap import dedent

import nbformat
import pytest
from nbclient import NotebookClient

from puzzlelib import Trie, exercises
from puzzlelib.exercises import (
    ANSWER_TYPE,
    EXERCISES,
    VERDICT_TYPE,
    case_for,
    check,
    guard,
    hint,
    solution,
    trials,
)
from puzzlelib.exercises.checker import judge
from puzzlelib.exercises.exercise import Exercise, Mistake
from puzzlelib.exercises.handin import attempts
from puzzlelib.exercises.source import digest

CELLS = count()
AT = Trie("at").root


@pytest.fixture
def run(monkeypatch):
    """Runs a cell, and gives the notebook's names."""
    monkeypatch.setattr(exercises, "_own", {})
    names = {"__name__": "__main__", "In": []}

    def run(source):
        cell = f"<cell {next(CELLS)}>"
        linecache.cache[cell] = len(source), None, source.splitlines(keepends=True), cell
        names["In"].append(source)
        exec(compile(source, cell, "exec"), names)
        return names

    return run


def edited(name, old="", new=""):
    exercise = EXERCISES[name]
    return exercise.compiled(exercise.solution_source.replace(old, new))


def test_a_verdict_is_true_only_when_right_and_carries_its_record(run):
    source = "def label(moves):\n    return 'won' if 'won' in moves else 'lost'"
    verdict = check(run(source)["label"])
    assert not verdict
    assert "`watch(label)`" in repr(verdict)
    assert verdict._repr_mimebundle_()[VERDICT_TYPE] == {
        "exercise": "label",
        "status": "wrong",
        "digest": digest(source, "label"),
        "helpers": [],
        "mistake": EXERCISES["label"].mistakes[0].diagnosis,
        "own": False,
    }
    assert not check(run("def label(moves): ...")["label"])
    assert check(edited("label"))


def test_a_digest_follows_the_code_and_its_helpers_and_nothing_else():
    cell = "def helper(x):\n    return f'{x!r:>3}é', None\ndef f(x):\n    return helper(x)\n"
    assert digest(cell, "f") == "75447aee647ee077"  # on every version of Python
    assert digest(f"%time 1\n# mine\n{cell}\ndef other(): pass\ncheck(f)", "f") == digest(cell, "f")
    assert digest(cell.replace(">3", ">4"), "f") != digest(cell, "f")
    assert digest(cell, "g") is digest(cell + "if", "f") is None


def test_a_failure_on_a_random_case_is_shrunk_and_its_message_repeats():
    answer = edited("with_prefix", "in words:", "in words[:4]:")
    assert len({repr(check(answer)) for _ in range(5)}) == 1
    words, _ = case_for(answer)[1]
    assert len(words) == 5


def test_an_answer_that_is_endless_only_on_fresh_cases_is_wrong(monkeypatch):
    monkeypatch.setattr(guard, "MOST_SECONDS", 0.03)
    exercise = EXERCISES["label"]
    known = [after for (after,) in [*exercise.cases, *exercise.seeded]]
    endless = f"    while after_each_move not in {known}: pass\n    if "
    assert "I stopped your code" in repr(check(edited("label", "    if ", endless)))


def test_a_slow_answer_does_not_fail_by_the_luck_of_a_random_case(monkeypatch):
    monkeypatch.setattr(guard, "MOST_SECONDS", 60)  # so that only its steps count
    monkeypatch.setattr(trials, "_for_a_second", lambda cases: cases[-1:])  # seeded, then fresh
    slow = "    for _ in range(300_000 * (len(after_each_move) > 3)):\n        pass\n    if "
    assert check(edited("label", "    if ", slow))


def test_a_result_is_shown_as_it_was_and_a_kept_list_is_noticed(run):
    source = "def with_prefix(words, prefix, found=[]):\n    found += words\n    return found"
    said = repr(check(run(source)["with_prefix"]))
    assert "Expected `[]` but got `['at', 'at']`. It changes `found`, which lasts" in said
    assert "lasts" not in repr(check(edited("with_prefix", "word.startswith(prefix)", "True")))


@pytest.mark.parametrize(
    ("kept", "body"),
    [
        ("{}", "return kept.setdefault(len(moves), 'won' if 'lost' in moves else 'lost')"),
        ("0", "global kept; kept += moves.count('lost'); return 'won' if kept else 'lost'"),
    ],
)
def test_a_variable_that_carries_over_from_an_earlier_call_is_named(run, kept, body):
    run(f"kept = {kept}")
    assert "It changes `kept`" in repr(check(run(f"def label(moves): {body}")["label"]))


def test_a_missing_return_is_suggested_only_where_there_could_be_one():
    assert "without a `return`" in repr(check(edited("cancel", "return left", "print(left)")))
    assert "`return`" not in repr(check(edited("cancel", "return left", "return left.sort()")))


@pytest.mark.parametrize(
    ("inside", "said"),
    [
        ("if x: return 1\n        else: return 2", True),
        ("if x: return 1", False),
        ("if x: continue\n        return 2", False),
    ],
)
def test_a_loop_that_cannot_go_round_is_pointed_out(run, inside, said):
    label = run(f"def label(moves):\n    for x in moves:\n        {inside}")["label"]
    assert ("`for x in moves:` never gets to a second turn" in repr(check(label))) == said


def test_watch_is_offered_with_its_import_where_the_notebook_lacks_it(run):
    label = run("def label(moves): return 1")["label"]
    assert "`from puzzlelib.widgets import watch` and `watch(label)`" in repr(check(label))
    run("watch = print")
    assert "run `watch(label)`" in repr(check(label))


def test_a_diagnosis_minds_order_where_the_exercise_does(run):
    def best_so_far(scores):
        return [max(scores[: n + 1]) for n in range(len(scores))]

    unchanged = Mistake("max(scores[: n + 1])", "scores[n]", "It changes nothing.")
    exercise = Exercise(best_so_far, cases=[([3, 1],)], hints=[], mistakes=[unchanged])
    vars(exercise)["solution_source"] = dedent(inspect.getsource(best_so_far))
    assert judge(exercise, list).mistake == "It changes nothing."
    assert judge(exercise, sorted).mistake is None


def test_a_teachers_examples_may_be_long_or_deep(run):
    names = run("def f(n):\n    for i in range(n):\n        n += 1\n    return n")
    assert check(names["f"], examples=[(300_000, 600_000)])
    assert check(run("def g(n): return n and 1 + g(n - 1)")["g"], examples=[(400, 400)])


def statuses(sources, verdict):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    cells[-1]["outputs"] = [{"data": verdict._repr_mimebundle_()}]
    return [each.status for each in attempts({"cells": cells})]


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("def two(): return 2", "two()"),
        ("def two(_): return 2", "max(map(two, 'a'))"),
        ("class Rate:\n    now = 2", "Rate.now"),
        ("rate = 2", "rate"),
        ("rate = 2", "(lambda rate=rate: rate)()"),
        ("low, rate = 0, 2", "rate"),
        ("base: int = 2\nrate = base", "rate"),
        ("rates = {}\nfor key in 'ab':\n    rates[key] = 2", "rates['a']"),
    ],
)
def test_a_verdict_goes_stale_when_what_it_used_in_another_cell_is_edited(run, given, used):
    sources = [given, f"def twice(n): return {used} * n", "def f(n): return twice(n)"]
    names = [run(source) for source in [given.replace("2", "7"), *sources]][-1]
    verdict = check(names["f"], examples=[(1, 2)])
    assert statuses(sources, verdict) == ["right"]
    assert statuses([given.replace("2", "3"), *sources[1:]], verdict) == ["stale"]


@pytest.mark.parametrize(
    "change",
    [
        "kept.append(2)",
        "kept += [2]",
        "kept = kept + [2]",
        "if kept: kept[-1] = 2",
        "nothing = kept.append(2)",
        "import heapq\nheapq.heappush(kept, 2)",
        "same = kept\nsame.append(2)",
        "for row in [0]:\n    row = kept\n    row.append(2)",
        "def fill(items): items.append(2)\nfill(kept)",
        "def add(n): kept.append(n); return n\nprint(add(2))",
        "def swap(n):\n    global kept\n    kept = [n]\nswap(2)",
    ],
)
def test_a_verdict_goes_stale_when_another_cell_changes_what_it_used(run, change):
    given, answer = "kept = [0]", "def f(n): return kept[-1] * n"
    tries = [given, change.replace("2", "1"), "len(kept)", change, answer]
    verdict = check([run(source) for source in tries][-1]["f"], examples=[(1, 2)])
    looks = "print(kept, kept.count(1))\ndraw_trie(kept)\n[kept for kept in 'ab']"
    assert statuses([given, change, looks, answer], verdict) == ["right"]
    assert statuses([given, change.replace("2", "3"), answer], verdict) == ["stale"]
    assert statuses([given, change, "kept.clear()", answer], verdict) == ["stale"]


def test_a_verdict_goes_stale_when_its_helper_is_deleted(run):
    helper, answer = "def two(): return 2", "def f(): return abs(two())"
    verdict = check([run(source) for source in (helper, answer)][-1]["f"], examples=[((), 2)])
    assert statuses([helper, answer], verdict) == ["right"]
    assert statuses([answer], verdict) == ["stale"]


def test_a_verdict_is_of_the_helper_that_ran(run):
    old, new, answer = "def two(): return 2", "def two(): return 3", "def f(): return two()"
    for source in (new, answer, old):
        names = run(source)
    with pytest.raises(ZeroDivisionError):
        run(f"1 / 0\n{new}")
    verdict = check(names["f"], examples=[((), 2)])
    assert [statuses([two, answer], verdict) for two in (old, new)] == [["right"], ["stale"]]


def test_a_variable_that_only_shares_a_parameters_name_may_be_edited(run):
    sources = ["n = 5", "def f(n):\n    m = n\n    return m\nm = 5"]
    verdict = check([run(source) for source in sources][-1]["f"], examples=[(1, 1)])
    assert statuses([source.replace("5", "6") for source in sources], verdict) == ["right"]


@pytest.mark.parametrize(
    "source",
    [
        "label = lambda moves: mine(moves)",
        "label = mine",
        "import functools\nlabel = functools.partial(mine)",
        "@logged\ndef label(moves): return mine(moves)",
        "class Label:\n    __call__ = staticmethod(mine)\nlabel = Label()",
    ],
)
def test_an_answer_goes_by_the_variable_that_holds_it(run, source):
    run("from puzzlelib.exercises import check")
    run(logged := "def logged(f): return lambda *given: f(*given)")
    run(mine := "def mine(moves): return 'won' if 'lost' in moves else 'lost'")
    verdict = run(f"{source}\nverdict = check(label)")["verdict"]
    assert verdict.exercise == "label"
    assert statuses([logged, mine, source], verdict) == ["right"]
    assert statuses([logged, mine.replace(" in ", " not in "), source], verdict) == ["stale"]


@pytest.mark.parametrize("kind", ["tuple", "deque"])
def test_the_course_takes_another_sequence_for_a_list(kind):
    assert check(edited("ladder_to", "return ladder", f"return {kind}(ladder)"))
    assert not check(edited("ladder_to", "return ladder", f"return {kind}(ladder[::-1])"))


def test_the_dots_of_an_annotation_are_no_gap(run):
    assert "`...`" not in repr(check(run("def label(m: tuple[str, ...]): return 1")["label"]))
    assert "`...`" in repr(check(run("def label(m): return m[...] if m else 1")["label"]))


@pytest.mark.parametrize("result", ["10**5000", "Odd()", "circle"])
def test_a_result_that_cannot_be_written_down_is_just_wrong(run, result):
    run("class Odd:\n    def __repr__(self): return self.no\ncircle = {}\ncircle['r'] = circle")
    assert check(run(f"def leaving(words): return {result}")["leaving"]).status == "wrong"


def test_a_learners_backtick_stays_text():
    verdict = check(edited("add_word", "node.word = word", "root.children['`'] = 1"))
    assert "<code" in (page := verdict._repr_html_()) and ">`</code> is not a node" in page


def test_a_picture_is_labelled_as_the_learners_or_as_the_input():
    page = check(edited("add_word", "node.word = word", "pass"))._repr_html_()
    assert "your code built" in page and "<img" in page
    page = check(edited("longest_from", "chain.pop()", "pass"))._repr_html_()
    assert "your chain" in page and "<img" in page
    page = check(edited("longest_from", "return best", "return 1 / 0"))._repr_html_()
    assert "was given" in page and "<img" in page


def test_an_exercise_is_not_blamed_for_the_earlier_one_that_it_calls(run):
    names = run(EXERCISES["longest_of"].solution_source)
    assert "has not been run" in repr(verdict := check(names["longest_of"])) and verdict
    assert "longest_from" not in names
    stub = run(EXERCISES["longest_from"].starters[0])["longest_from"]
    assert "is not right yet" in repr(verdict := check(names["longest_of"])) and verdict
    assert names["longest_from"] is stub


def test_a_loan_reaches_a_helper_but_not_a_namesake_from_another_lesson(run):
    run("def best(word, words): return longest_from([word], words)")
    names = run("def longest_of(words): return max((best(w, words) for w in words), key=len)")
    assert check(names["longest_of"])
    run("def reachable(words): return True\ndef all_fit(words): return reachable(words)")
    assert repr(check(names["all_fit"])).startswith("✗ Not yet. I tried")


def test_ready_says_what_is_missing_and_lets_the_lesson_go_on(run, capsys):
    ask = "from puzzlelib.exercises import ready\nit_is = ready('label')"
    assert not run(ask)["it_is"]
    assert "has not been run" in capsys.readouterr().out
    assert not run(f"def label(moves): ...\n{ask}")["it_is"]
    assert "is not right yet" in capsys.readouterr().out
    assert run(f"{EXERCISES['label'].solution_source}\n{ask}")["it_is"]
    assert not capsys.readouterr().out


def test_hints_come_one_at_a_time_and_are_marked_as_answers(monkeypatch):
    monkeypatch.setattr(exercises, "_hints_given", exercises.Counter())
    assert [repr(hint("add_word")).count("Hint") for _ in range(4)] == [1, 2, 3, 3]
    assert ANSWER_TYPE in hint("add_word")._repr_mimebundle_()
    assert ANSWER_TYPE in solution("add_word")._repr_mimebundle_()


def test_your_own_exercise_is_never_taken_for_the_courses(run):
    label = run("def label(n):\n    return 'odd' if n % 2 else 'even'")["label"]
    verdict = check(label, examples=[((1,), "odd"), (2, "even")], hints=["Try `%`."])
    assert verdict and verdict.record["own"]
    assert repr(hint(label)) == "Hint 1: Try `%`.\nThat is all."
    assert "def" not in repr(solution(label)) + repr(solution("label"))
    wrong = check(label, examples=[((3,), "Odd")])
    assert "I tried `label(3)`. Expected `'Odd'` but got `'odd'`." in repr(wrong)
    assert "no hints" in repr(hint(label))
    assert not check(label).own


@pytest.mark.parametrize(
    ("source", "examples", "status"),
    [
        ("def f(a, b): return a + b", [((0.1, 0.2), 0.3), ([1, 2], 3)], "right"),
        ("def f(items): return items.pop()", [([1, 2], 2), (([3],), 3)], "right"),
        ("def f(pair): return pair[0]", [((1, 2), 1)], "right"),
        ("def f(n): yield from range(n)", [(2, [0, 1])], "right"),
        ("def f(): pass", [((), None)], "right"),
        ("def f(n): return n * float('inf')", [(0, float("nan"))], "right"),
        ("def f(node): return node.children['a']", [(AT, AT.children["a"])], "right"),
        ("def f(node): return node", [(AT, AT.children["a"])], "wrong"),
        ("def f(n): return lambda: n", [(1, lambda: 2)], "wrong"),
        ("def f(n): return n * (n + 1) / 2 + 1", [(10**6, 500000500000)], "wrong"),
        ("def f(n): return n * 3.2e-19", [(1, 1.6e-19)], "wrong"),
        ("def f(n): return 0.1 + 0.2 - 0.3", [(1, 0)], "right"),
        ("def f(n): return f(n)", [(1, 1)], "wrong"),
        ("def f(n): return 'a'", [(1, 1.5)], "wrong"),
        ("def f(n):\n  n += 1\n  ...", [(1, 2)], "wrong"),
        ("def f(n):\n  total = 0\n  ...\n  return total", [(1, 1)], "untried"),
        ("def f(n):\n  raise NotImplementedError()", [(1, 1)], "untried"),
    ],
)
def test_examples_as_teachers_write_them(run, source, examples, status):
    assert [check(run(source)["f"], examples=examples).status for _ in range(2)] == [status] * 2


def test_an_argument_that_one_run_would_use_up_is_explained():
    with pytest.raises(ValueError, match=r"generator.*Give a list"):
        check(sum, examples=[((n for n in (1, 2)), 3)])


def test_a_float_beside_a_vast_number_is_not_blamed_for_an_error(run):
    assert "but got `1.5`" in repr(check(run("def f(): return 1.5")["f"], examples=[((), 10**400)]))


def test_an_answer_hears_the_very_kind_that_the_teacher_expects(run):
    verdict = check(run("def f(n): return [n, n]")["f"], examples=[(1, (1, 1))])
    assert "It has to return a tuple, and this is a list." in repr(verdict)


@pytest.mark.parametrize("examples", [[], [1, 2], [(1, 2, 3)], 7])
def test_bad_examples_are_explained(examples):
    with pytest.raises(ValueError, match="list of pairs"):
        check(abs, examples=examples)


@pytest.mark.parametrize("mistake", [True, print, "add_word"])
def test_check_explains_how_to_call_it(mistake):
    with pytest.raises(ValueError, match=r"check\(add_word\)"):
        check(mistake)


def test_the_judge_works_with_plain_python():
    script = """if True:
        import sys
        absent = "numpy matplotlib ipywidgets highspy pygments bs4 IPython".split()
        sys.modules.update(dict.fromkeys(absent))
        from puzzlelib.exercises import EXERCISES, check
        for exercise in EXERCISES.values():
            assert check(exercise.compiled(exercise.solution_source)), exercise.name
            for mistake in exercise.mistakes[:1]:
                assert "<img" not in check(exercise.faulty(mistake))._repr_html_()
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_real_kernel_lives_through_exit_and_input():
    bodies = ["exit()", "quit()", "input()", "return 'won' if 'lost' in moves else 'lost'"]
    start = "from puzzlelib.exercises import check\ndef label(moves):"
    cells = [f"{start}\n    {body}\ncheck(label)" for body in bodies]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=60).execute()
    shown = [cell.outputs[0].data for cell in notebook.cells]
    assert all("on line 3, `" in data["text/plain"] for data in shown[:3])
    assert ["close Python" in data["text/plain"] for data in shown] == [True, True, False, False]
    assert "waits for someone" in shown[2]["text/plain"]
    assert shown[3][VERDICT_TYPE]["status"] == "right"
    assert [d[VERDICT_TYPE]["digest"] for d in shown] == [digest(cell, "label") for cell in cells]
