"""`watch` on every exercise, on other functions, and on runs that go badly."""

import json
import subprocess
import sys
from collections import deque
from functools import cache

import networkx as nx
import pytest
from exercises.test_course import ANSWERS, with_body

from puzzlelib import Trie, load_words
from puzzlelib.draw.shapes import Label
from puzzlelib.exercises import EXERCISES, check
from puzzlelib.exercises.checker import fault
from puzzlelib.exercises.exercise import Exercise
from puzzlelib.exercises.recording.values import shown
from puzzlelib.widgets import watch


def written(name, body):
    return with_body(EXERCISES[name], body)


def changed(name, old="", new=""):
    exercise = EXERCISES[name]
    assert old in exercise.solution_source
    return exercise.compiled(exercise.solution_source.replace(old, new))


def sentences(player):
    return list(map(str, player.steps))


def wrong_step(player):
    (number,) = [n for n, step in enumerate(player.steps) if step.wrong]
    return number


def lit_line(player, number):
    return player.code.splitlines()[player.film["frames"][number]["line"]].strip()


def labels(player, number, style):
    shapes = player.picture(number).shapes
    return [s.text for s in shapes if isinstance(s, Label) and s.style == style and s.text]


@pytest.mark.parametrize("name", EXERCISES)
def test_every_exercise_right_and_wrong(name):
    for right in (changed(name), *(written(name, body) for body in ANSWERS[name]["right"])):
        player = watch(right)
        assert player.film["title"].endswith("The result is right.")
        assert lit_line(player, 0).startswith("def ")
        assert not any(step.wrong for step in player.steps)
    exercise = EXERCISES[name]
    wrong = [written(name, body) for _, body in ANSWERS[name]["wrong"][:2]]
    for answer in [*wrong, exercise.compiled(exercise.starters[0])]:
        player = watch(answer)
        only_wasteful = isinstance(fault(exercise, answer), str)
        assert player.film["title"].endswith("does not accept the result.") != only_wasteful
        assert lit_line(player, 0).startswith("def ")


# The slip, the line on which it shows, what is said there, and what the picture marks.
SLIPS = [
    (
        "add_word",
        "letter not in node.children",
        "True",
        "node.children[letter] = Node()",
        "loses the node",
        1,
    ),
    (
        "add_word",
        "    node.word = word",
        "        node.word = word",
        "node.word = word",
        "not what the path to it spells",
        1,
    ),
    (
        "add_word",
        "node = node.children[letter]",
        "pass",
        "node.children[letter] = Node()",
        "does not start with",
        1,
    ),
    ("add_word", "node.word = word", "pass", "pass", "no node is marked", 1),
    ("every_grid", "rows.copy()", "rows", "rows.pop()", "`rows` itself, not a copy", 0),
    (
        "find_squares",
        "rows.pop()",
        "pass",
        "for word in trie.starting_with(prefix):",
        "is still in `rows`",
        2,
    ),
    (
        "find_squares",
        "column(rows, len(rows))",
        '""',
        "def find_squares(rows, trie, size, found):",
        "and row 2 does not",
        2,
    ),
    ("longest_from", "chain.pop()", "pass", "return best", "is still in `chain`", 1),
    (
        "longest_from",
        "chain.copy()",
        "chain",
        "chain.append(word)",
        "`chain` itself, not a copy",
        0,
    ),
    (
        "longest_from",
        " and word not in chain",
        "",
        "def longest_from(chain, words):",
        "in the chain twice",
        1,
    ),
    ("longest_from", "chain[-1][-1]", "chain[0][-1]", None, "", None),
    (
        "words_below",
        "found += words_below(child)",
        "words_below(child)",
        "return found",
        "would be right",
        0,
    ),
]


@pytest.mark.parametrize(("name", "old", "new", "line", "said", "marked"), SLIPS)
def test_the_step_where_it_goes_wrong(name, old, new, line, said, marked):
    player = watch(changed(name, old, new))
    number = wrong_step(player)
    assert said in sentences(player)[number]
    assert line in (None, lit_line(player, number))
    assert marked in (None, len(labels(player, number, "dead")))
    assert number in player.film["strip"]


@pytest.mark.parametrize(
    "body",
    [
        """
def go(sofar):
    if len(sofar) == size:
        return found.append(list(sofar))
    for w in trie.starting_with(column(sofar, len(sofar))):
        go((*sofar, w))
go(())""",
        """
todo = [[]]
while todo:
    grid = todo.pop()
    if len(grid) == size:
        found.append(grid)
    else:
        todo += [grid + [w] for w in trie.starting_with(column(grid, len(grid)))]""",
    ],
)
def test_the_grid_needs_no_particular_name_or_style(body):
    found = []
    player = watch(written("find_squares", body), [], Trie("at to"), 2, found)
    assert found == [["at", "to"]]
    full = next(n for n, step in enumerate(player.steps) if step.words == ("at", "to"))
    assert labels(player, full, "chosen") == ["t", "o"]


def test_a_right_function_that_leaves_its_list_full_is_not_blamed():
    body = """
def go(word):
    chain.append(word)
    best = chain.copy()
    for w in words:
        if w[0] == word[-1] and w not in chain:
            best = max(best, go(w), key=len)
            chain.pop()
    return best
return go(chain.pop())"""
    player = watch(written("longest_from", body), ["cat"], ["cat", "tar", "rat", "toe"])
    assert not any(step.wrong for step in player.steps)
    longest = max(range(len(player.steps)), key=lambda n: len(player.steps[n].words))
    assert sorted(labels(player, longest, "chosen")) == ["cat", "rat", "tar", "toe"]


def test_a_dictionary_is_folded_around_the_node():
    player = watch(changed("has_prefix"), Trie(load_words("english")).root, "zeb")
    assert "`node` is now `<node zeb>`." in sentences(player)
    assert labels(player, -1, "lit") == ["← node"]
    assert len(player.picture(-1).shapes) < 100


def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


def test_fib_has_code_variables_and_calls():
    player = watch(fib, 2)
    assert sentences(player) == [
        "Call `fib(2)`.",
        "The test is false.",
        *["Call `fib(1)`.", "The test is true.", "`fib` returns `1`."],
        *["Call `fib(0)`.", "The test is true.", "`fib` returns `0`."],
        "`fib` returns `1`.",
        "The run is over.",
    ]
    assert player.film["calls"] == [
        ["fib(2)", None, 0, 8, "1"],
        ["fib(1)", 0, 2, 4, "1"],
        ["fib(0)", 0, 5, 7, "0"],
    ]
    assert [lit_line(player, n) for n in (1, 4)] == ["if n < 2:", "return n"]
    assert "svg" not in player.film


def test_a_sort_shows_each_swap():
    def sort(items):
        for i in range(1, len(items)):
            while i and items[i - 1] > items[i]:
                items[i - 1 : i + 1] = [
                    items[i],
                    items[i - 1],
                ]
                i -= 1
        print("done")

    said = sentences(watch(sort, [3, 2, 1]))
    swaps = [sentence[-11:-2] for sentence in said if sentence.startswith("`items` is now")]
    assert swaps == ["[2, 3, 1]", "[2, 1, 3]", "[1, 2, 3]"]
    assert "It prints `done`." in said


def test_generators_caches_and_caught_errors():
    @cache
    def number(text):
        try:
            return int(text)
        except ValueError:
            return 0

    def numbers(texts):
        for text in texts:
            yield number(text)

    player = watch(numbers, ["7", "x"])
    told = [step.call.outcome for step in player.steps if step.kind == "return"]
    assert told == ["7", "7", "0", "0", ""]
    assert "`numbers` yields `7`." in sentences(player)
    assert any(
        sentence.startswith("This line raises `ValueError") for sentence in sentences(player)
    )
    assert not any(step.wrong for step in player.steps)
    assert sentences(watch(number, "7"))[0] == "Call `number('7')`."


def queens(placed, n):
    if len(placed) == n:
        return 1
    safe = [
        c
        for c in range(n)
        if all(abs(c - q) not in (0, len(placed) - r) for r, q in enumerate(placed))
    ]
    return sum(queens([*placed, c], n) for c in safe)


def test_a_board_from_a_lessons_own_picture():
    def board(now):
        placed, n = now.arguments
        rows = [["Q" if placed[r : r + 1] == [c] else "" for c in range(n)] for r in range(n)]
        return rows, {"newest": list(enumerate(placed))[-1:]}

    player = watch(queens, [], 4, picture=board)
    solved = sentences(player).index("Call `queens([1, 3, 0, 2], 4)`.")
    assert (labels(player, solved, "plain"), labels(player, solved, "lit")) == (["Q"] * 3, ["Q"])
    assert sentences(player)[-2] == "`queens` returns `2`."


@pytest.mark.parametrize("others", [0, 5000])
def test_a_frontier_on_a_graph_is_found_by_its_kind(others):
    def spread(graph, start):
        todo, came_from = deque([start]), {start: None}
        while todo:
            here = todo.popleft()
            for there in graph[here]:
                if there not in came_from:
                    came_from[there] = here
                    todo.append(there)

    def frontier(now):
        return now.find(nx.Graph), {"queue": now.find(deque), "seen": now.find(dict)}

    graph = nx.Graph([("cold", "cord"), ("cold", "bold"), ("cord", "card")])
    graph.add_nodes_from(range(others))
    player = watch(spread, graph, "cold", picture=frontier)
    both = sentences(player).index("`todo` is now `['cord', 'bold']`.")
    assert sorted(labels(player, both, "lit")) == ["bold", "cord"]
    assert labels(player, both, "chosen") == ["cold"]


def test_a_picture_that_fails_does_not_stop_the_run():
    player = watch(fib, 3, picture=lambda now: [[6 // now.find(int)]])
    zero = sentences(player).index("Call `fib(0)`.")
    assert labels(player, 0, "plain") == ["2"]
    assert labels(player, zero, "note")[0].startswith("No picture: ZeroDivisionError")


def test_an_exception_is_marked_where_it_was_raised():
    def third(items):
        return items[2]

    def thirds(rows):
        return [third(row) for row in rows]

    player = watch(thirds, ["abc", "ab"])
    assert lit_line(player, wrong_step(player)) == "return items[2]"
    assert sentences(player)[-1] == "The run ended with `IndexError: string index out of range`."


def test_an_endless_loop_even_one_that_catches_everything():
    def stuck(n):
        while n:
            try:  # noqa: SIM105
                n = n % 7
            except BaseException:
                pass

    player = watch(stuck, 10)
    assert "as it was at an earlier turn" in sentences(player)[wrong_step(player)]
    assert sentences(player)[-1].endswith("it is a long one, or an endless loop.")
    assert len(player.steps) < 1010


def test_endless_recursion():
    def down(n):
        return down(n)

    player = watch(down, 1)
    assert wrong_step(player) == 1
    assert sentences(player)[-1].endswith("its calls went hundreds deep.")


@pytest.mark.parametrize(("n", "end"), [(14, "went on to its end."), (40, "or an endless loop.")])
def test_a_long_run_is_cut_and_not_blamed(n, end):
    player = watch(fib, n)
    assert sentences(player)[-1].startswith("The player stops here")
    assert sentences(player)[-1].endswith(end)
    assert not any(step.wrong for step in player.steps)


def test_huge_and_odd_values_stay_small():
    class Box:
        def __init__(self):
            self.inside = self

        def __repr__(self):
            raise AssertionError

    def hoard(numbers, text, table):
        box, loop, big = Box(), [], 10**10_000
        loop.append(loop)
        return box, big

    player = watch(hoard, list(range(10**6)), "x" * 10**6, dict.fromkeys(range(10**5)))
    assert len(json.dumps(player.film)) < 10_000
    assert player.steps[0].variables["numbers"].endswith("… 1,000,000 in all]")
    assert player.steps[-1].variables["box"].startswith("Box(inside=Box(")
    assert shown([(1,), (), {1: {2}}]) == "[(1,), (), {1: {2}}]"


def test_a_teachers_own_exercise():
    def double_it(n):
        return n + 2

    check(double_it, examples=[((2,), 4), ((5,), 10)])
    assert sentences(watch(double_it))[0] == "Call `double_it(5)`."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((8,), "the function itself"), ((fib,), "missing 1 required"), ((sorted, []), "a library")],
)
def test_what_cannot_be_watched(arguments, message):
    with pytest.raises(ValueError, match=message):
        watch(*arguments)


def test_only_code_and_source_hold_the_source():
    form = watch(changed("longest_from", " and word not in chain", "")).for_handout()
    assert "chain.append(word)" in form["state"].pop("code")
    del form["state"]["source"]
    assert "append" not in json.dumps(form)
    assert "[-1]" not in json.dumps(form)


def test_recording_is_plain_python():
    script = """
import json, sys
for name in ("numpy", "matplotlib", "pygments", "ipywidgets", "anywidget", "IPython"):
    sys.modules[name] = None
from puzzlelib.exercises import EXERCISES
from puzzlelib.exercises.recording.record import record
from puzzlelib.exercises.recording.state import packed
exercise = EXERCISES["longest_from"]
print(json.dumps(packed(record(exercise.compiled(exercise.solution_source)))))
"""
    state = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert state["code"].startswith("def longest_from")
    assert len(state["film"]["calls"]) > 2


@pytest.mark.parametrize(
    ("words", "size", "fits", "drawn"),
    [
        (["at", "to"], 2, lambda a, b: True, ["a", "t"]),
        (["cat", "toad", "dog"], 9, lambda a, b: a[-1] == b[0], ["cat"]),
        (["cat", "toad", "dog"], 2, lambda a, b: True, []),
    ],
)
def test_a_search_that_is_no_exercise_is_known_by_its_values(words, size, fits, drawn):
    def grow(sofar, pool, most):
        for word in pool:
            if len(sofar) < most and (not sofar or fits(sofar[-1], word)):
                grow([*sofar, word], pool, most)

    player = watch(grow, [], words, size)
    second_call = player.film["calls"][1][2]
    assert labels(player, second_call, "chosen") == drawn


def test_a_helper_that_adds_a_row_is_not_the_mistake():
    body = """
def put(rows, word):
    rows.append(word)
if len(rows) == size:
    return
for word in trie.starting_with(column(rows, len(rows))):
    put(rows, word)
    find_squares(rows, trie, size, found)
    rows.pop()"""
    player = watch(written("find_squares", body))
    assert player.film["title"].endswith("does not accept the result.")
    assert not any(step.wrong for step in player.steps)


def test_a_node_that_never_moves_is_seen_at_the_root():
    player = watch(changed("add_word", "node = node.children[letter]", "pass"))
    assert labels(player, wrong_step(player), "lit") == ["← node"]


def test_a_loop_on_one_line():
    spin = written("label", "n = 0\nwhile True: n += 1")
    assert sentences(watch(spin, []))[3] == "The test is true. `n` is now `2`."
    assert sentences(watch(written("label", "while True: pass"), []))[-1].endswith("endless loop.")


def test_keyword_arguments_and_printing():
    def greet(name, *, function="hi"):
        return print(function, name)

    said = sentences(watch(greet, "Ai", function="<b>"))
    assert said[:2] == [
        "Call `greet('Ai', function='<b>')`.",
        "It prints `<b> Ai`. `greet` returns `None`.",
    ]


def test_a_decorated_function_starts_at_its_def():
    @cache
    def double(n):
        return 2 * n

    assert lit_line(watch(double, 1), 0) == "def double(n):"


def test_a_generator_that_is_dropped_yields_nothing_more():
    def count():
        yield from range(9)

    def first():
        return next(count())

    assert [said for said in sentences(watch(first)) if "yields" in said] == ["`count` yields `0`."]


def test_a_search_on_many_words_draws_those_that_it_took_up():
    words = [*(f"x{n}z" for n in range(70)), "toad", "dog"]
    player = watch(changed("longest_from"), ["cat"], words)
    longest = max(range(len(player.steps)), key=lambda n: len(player.steps[n].words))
    assert labels(player, longest, "chosen") == ["cat", "toad", "dog"]
    assert labels(player, longest, "note")[0].startswith("Over 45 words do not fit.")


def test_a_board_that_is_cut_says_so():
    player = watch(fib, 1, picture=lambda now: ["x" * 30])
    assert labels(player, 0, "note") == ["Only its corner is drawn."]


def sums(taken, goal):
    """How many lists of numbers begin with these, and add up to the goal."""
    ways = int(sum(taken) == goal)
    for number in range(1, goal - sum(taken) + 1):
        taken.append(number)
        ways += sums(taken, goal)
        taken.pop()
    return ways


def test_a_new_exercise_gets_clues_by_what_it_promises(monkeypatch):
    exercise = Exercise(sums, cases=[([], 3)], hints=[], promises=["undoes"])
    monkeypatch.setitem(EXERCISES._exercises, "sums", exercise)
    player = watch(changed("sums", "taken.pop()", "pass"))
    assert "`1` is still in `taken`" in sentences(player)[wrong_step(player)]


def test_only_words_go_on_the_graph():
    body = "ends = []\nfor word in words:\n    ends.append((word[0], len(word)))"
    player = watch(written("leaving", body), ["rat", "toad"])
    drawn = [labels(player, -1, style) for style in ("plain", "lit", "chosen")]
    assert drawn == [["rat"], ["toad"], []]
