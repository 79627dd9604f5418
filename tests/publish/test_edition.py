"""Which cells students get, and what is left of each. No kernel is needed."""

import json
import re

import pytest

from puzzlelib.exercises import EXERCISES
from puzzlelib.publish import edition
from puzzlelib.publish.students import notebook_of

OWN = """\
ages = [3, 9]  # ours

def label(age):
    if age < 0:
        return None
{}
    return "SECRET"
{}
"""


@pytest.fixture
def given(notebook):
    """The sources of the student edition."""
    return lambda *cells: [cell.source for cell in edition.select(notebook(*cells), teacher=False)]


def test_an_answer_tag_may_be_spelt_in_many_ways(given):
    tags = "teacher,Teacher,TEACHERS,teacher-only,Teacher only,teacher_only,teacherOnly,for-teacher"
    tags += ",solution,Solutions,answer,answer-key,instructor,解答"
    assert given(*[("SECRET", tag) for tag in tags.split(",")], ("1", "resolution")) == ["1"]


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("    ### BEGIN SOLUTION", "    ### END SOLUTION"),
        ("#begin solution", "#end solution"),
        ("    # Begin_Solution ###", "    # End-Solution ###\r"),
        ("    # --- BEGIN ANSWER (part 1)", "    # --- END ANSWER"),
        ("    ＃ ＢＥＧＩＮ　ＳＯＬＵＴＩＯＮ", "    # END SOLUTION"),
    ],
)
@pytest.mark.parametrize("tags", [(), ("exercise",)])
def test_all_but_the_marked_answer_reaches_students(given, begin, end, tags):
    expected = OWN.partition("{}")[0] + "    ...\n"
    assert given((OWN.format(begin, end), *tags)) == [expected]


@pytest.mark.parametrize("tags", [(), ("md",)])
@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("### BEGIN SOLUTION", ""),
        ("", "### END SOLUTION"),
        ("### BEGIN SOLUTION", "### BEGIN SOLUTION"),
        ("### BEGIN SOLUTION", "### EDN SOLUTION"),
        ("### BEGIN SOLUTOIN", "### END SOLUTOIN"),
        ("# beign soluton", "# end soluton"),
        ("# SOLUTION BEGIN", "# SOLUTION END"),
        ("<!-- BEGIN SOLUTION --> 42 <!-- END SOLUTION -->", ""),
        ("# begin solution here", "# end solution here"),
    ],
)
def test_a_marker_that_is_unclear_is_refused(given, begin, end, tags):
    with pytest.raises(ValueError, match=r"my lesson.ipynb, cell 2: .*(BEGIN|END)"):
        given("1", (OWN.format(begin, end), *tags))


def test_ordinary_words_are_not_markers(given):
    text = "## Find solutions\n# Best solution\nBegin solving.\n# the end solution is long"
    assert given(text, (text, "md")) == [text, text]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('def f(n):\n    """Twice n."""\n    return 42', 'def f(n):\n    """Twice n."""\n    ...'),
        (
            "class A:\n    def f(self):\n        return 42",
            "class A:\n\n    def f(self):\n        ...",
        ),
        ("import math\nbest: int = 42  # it is 42\nprint(42)", "import math\nbest: int = ..."),
        ("x = 42\n### BEGIN HIDDEN TESTS\ny = 42\n### END HIDDEN TESTS", "x = ..."),
        ("%time 42", "..."),
        ("def f(:\n    42", "..."),
    ],
)
def test_an_exercise_with_no_marker_is_blanked(given, source, shown):
    assert given((source, "Exercise")) == [shown]


def test_every_filled_in_exercise_goes_back_to_its_stub(given):
    stubs = edition.stubs()
    names = {key: edition.defined(stub)[-1] for key, stub in stubs.items()}
    assert set(names.values()) <= set(EXERCISES)
    answers = {key: EXERCISES[name].solution_source for key, name in names.items()}
    filled = [(f"def helper(:\n{text}", "exercise", {"id": key}) for key, text in answers.items()]
    assert given(*filled) == list(stubs.values())


def test_a_course_exercise_is_known_by_its_cell(given):
    own, other = "def label(age):\n    return 42", "def mine():\n    return 42"
    copy = edition.stubs()["01-26"]
    cells = (own, "exercise"), (other, "exercise", {"id": "07-09"}), (copy, "exercise")
    assert given(*cells) == ["def label(age):\n    ...", "def mine():\n    ...", copy]


def test_a_teacher_is_told_when_their_own_wording_is_lost(notebook):
    stub = edition.stubs()["01-04"]
    for source, told in (
        (stub.replace("...", "return 1"), False),
        (stub.replace("The", "Our"), True),
    ):
        (cell,) = edition.select(notebook((source, "exercise", {"id": "01-04"})), teacher=False)
        assert (cell.source, "the course's stub" in cell.notice) == (stub, told)


def test_a_tag_for_the_students_answer_hides_nothing(given):
    tags = "student-answer", "Your_Answer", "answer here", "studentSolution", "解答欄"
    assert given(*[(f"# {tag}", tag) for tag in tags]) == [f"# {tag}" for tag in tags]


@pytest.mark.parametrize("tag", ["answer-format", "ask-teacher", "no-solution", "exercise-answer"])
def test_a_tag_that_may_mark_an_answer_hides_its_cell_and_says_so(given, tag, capsys):
    assert given("1", ("2", tag), ("3", "teacher")) == ["1"]
    assert re.findall("cell .*", capsys.readouterr().err) == [
        f"cell 2: tagged {tag}, so students do not get it."
    ]


def test_a_list_that_cannot_go_inside_is_named(notebook, capsys):
    path = notebook(("words = read_words(name)", "words"))
    assert "read_words(name)" in notebook_of(edition.select(path, teacher=False), path)
    assert "give students the file for `read_words(name)`" in capsys.readouterr().err


def test_a_data_file_that_the_students_code_names_is_named(notebook, tmp_path, capsys):
    for name in ("ages.csv", "key.csv", "a"):
        (tmp_path / name).touch()
    path = notebook("ages = open('ages.csv')", ("open('key.csv')", "teacher"))
    notebook_of(edition.select(path, teacher=False), path)
    assert (
        capsys.readouterr().err
        == "my lesson.ipynb: give students the file `ages.csv` too. No page can open it.\n"
    )


def test_the_teacher_is_told_of_a_name_that_students_lack(notebook):
    path = notebook(
        ("EX = [(1, 2)]\nwords = 'secret'\ndef aid(): ...", "teacher"),
        "words = 'cat'",
        "def f(n):\n    ### BEGIN SOLUTION\n    return aid()\n    ### END SOLUTION\nlen(words)",
        "check(f, examples=EX)",
    )
    _, answer, checking = edition.select(path, teacher=False)
    assert (answer.notice, "secret" in answer.answer) == ("", False)
    assert "`EX`, which students lack" in checking.notice


def test_an_own_exercise_keeps_its_examples_and_cannot_stop_run_all(notebook):
    path = notebook("def f(n):\n    return 77\nbest = 77\nsome = [(1, 2)]\ncheck(f, examples=some)")
    (cell,) = json.loads(notebook_of(edition.select(path, teacher=False), path))["cells"]
    assert "77" not in "".join(cell["source"])
    assert "some = [(1, 2)]\n" in cell["source"]
    assert cell["metadata"]["tags"] == ["exercise", "raises-exception"]


def test_a_cell_that_may_need_the_teachers_answer_cannot_stop_run_all(notebook):
    path = notebook("n = 1", ("def f(n):\n    return [n]", "exercise"), "len(f(n))")
    cells = json.loads(notebook_of(edition.select(path, teacher=False), path))["cells"]
    assert ["raises-exception" in cell["metadata"]["tags"] for cell in cells] == [False, True, True]


@pytest.mark.parametrize("call", ["read_words('組.csv')", "read_words(\n '組.csv', column=1)"])
def test_the_students_notebook_carries_the_words_of_the_teachers_file(notebook, tmp_path, call):
    table = 'Word,Meaning\n机(つくえ),"a ""desk"" \\n"\nりんご,apple\n'
    (tmp_path / "組.csv").write_text(table, encoding="utf-8")
    path = notebook((f"from puzzlelib import read_words\nwords = {call}[:2]", "words"))
    (cell,) = json.loads(notebook_of(edition.select(path, teacher=False), path))["cells"]
    exec("".join(cell["source"]), names := {})  # in a folder without the file
    assert list(names["words"]) == ["机(つくえ)", "りんご"]
    assert names["words"].gloss("つくえ") == 'a "desk" \\n'


def test_a_scratch_cell_that_solves_an_exercise_is_kept_from_students(given):
    exercise = 'def label(age):\n    """Its label."""\n    ...', "exercise"
    sources = given(exercise, ('def label(age):\n    return "SECRET"',))
    assert sources[1] == "def label(age):\n    ..."
