import pytest

from puzzlelib.exercises import EXERCISES
from puzzlelib.publish import course, edition

IMPORTS = "from puzzlelib.widgets import Player, WordBox\nfrom puzzlelib.exercises import solution"


@pytest.fixture
def chosen(notebook):
    """The last cell of the student edition."""
    return lambda *cells: edition.select(edition.read(notebook(*cells)), teacher=False).cells[-1]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (IMPORTS, ""),
        ("from puzzlelib import Trie", "from puzzlelib import Trie"),
        ("from puzzlelib import Trie\n# Press Play\nPlayer(\n    Trie('a')\n)", ""),
        ("box = WordBox('cat')\nbox", ""),
        ("box = WordBox('cat')\nbox = 3\nbox", "box = 3\nbox"),
        ("display(Player(steps))", ""),
        ("import puzzlelib.widgets as w\nw.TrieExplorer('cat')", ""),
        ("pets = 'cat'  # mine\nWordBox(pets)", "pets = 'cat'  # mine"),
        ("def Player(): ...\nPlayer()", "def Player(): ...\nPlayer()"),
        ("%time sum(range(9))", "%time sum(range(9))"),
    ],
)
def test_plumbing_is_hidden_but_still_runs(chosen, source, shown):
    cell = chosen(IMPORTS, source)
    assert (cell.source, cell.metadata.shown) == (source, shown)


@pytest.mark.parametrize(
    "source",
    [
        "solution('add_word')",
        "print(solution('add_word'))",
        "for name in ['add_word']:\n    display(solution(name))",
        "%time solution('add_word')",
        "from puzzlelib.exercises import hint as nudge\nnudge('add_word')",
        "from puzzlelib.exercises import *\nhint('add_word')",
        "from puzzlelib import exercises\nexercises.solution('add_word')",
        "import puzzlelib.exercises\npuzzlelib.exercises.solution('add_word')",
        "from puzzlelib.exercises import EXERCISES\nEXERCISES['add_word'].solution_source",
    ],
)
def test_an_answer_is_not_run_however_it_is_asked_for(chosen, source):
    cell = chosen(IMPORTS, source)
    assert "add_word" not in cell.source + cell.metadata.shown


def test_a_teachers_own_function_may_be_called_check(chosen):
    assert chosen("def check(x): ...", "check(1)").metadata.shown == "check(1)"


def test_every_filled_in_exercise_goes_back_to_its_stub(chosen):
    cells = [cell for lesson in course.lessons() for cell in edition.read(lesson).cells]
    stubs = [cell.source for cell in cells if "exercise" in edition.tags(cell)]
    assert len(stubs) == len(EXERCISES)
    for stub in stubs:
        answer = EXERCISES[edition.defined(stub)[0]].solution_source
        cell = chosen((f"def my_helper(:\n{answer}", "exercise"))
        assert cell.source == cell.metadata.shown == stub


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('def f(n):\n    """Twice n."""\n    return 42', 'def f(n):\n    """Twice n."""\n    ...'),
        (
            "class A:\n    def f(self):\n        return 42",
            "class A:\n\n    def f(self):\n        ...",
        ),
        ("import math\nbest: int = 42  # it is 42\nprint(42)", "import math\nbest: int = ..."),
        ("%time 42", "..."),
    ],
)
def test_a_teachers_own_exercise_is_blanked(chosen, source, shown):
    assert chosen((source, "exercise")).metadata.shown == shown
