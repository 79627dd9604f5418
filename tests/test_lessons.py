"""nbval runs the lessons as shipped. Here they are run as learners and teachers would leave them.

Every notebook in the folder is covered, so a new lesson needs no edit here. One that the syllabus
or the playground links to is part of the course, and must have its shape.
"""

import re
from itertools import pairwise, permutations
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

from puzzlelib import is_chain
from puzzlelib.exercises import EXERCISES, VERDICT_TYPE
from puzzlelib.publish import running
from puzzlelib.publish.forms import FORM
from puzzlelib.publish.handouts import handouts
from puzzlelib.publish.lab import LIVE

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
SYLLABUS = (ROOT / "docs/teaching/README.md").read_text(encoding="utf-8")
PLAYGROUND = NOTEBOOKS[0].read_text(encoding="utf-8")
COURSE = [path for path in NOTEBOOKS[1:] if f"({path.stem}." in SYLLABUS + PLAYGROUND]
each_of_the_course = pytest.mark.parametrize("path", COURSE, ids=lambda path: path.stem)
each_lesson = pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.stem)

NAMES = """Aaron Abel Ada Aisha Alan Amir Anna Ben Bo Carla Chen Dara David Dylan Edna Elena Emil
Eric Eva Farid Gail Hana Ian Ines Ivan Jo Kate Lars Lea Leon Lily Luca Maya Nadia Neil Nina Noah
Noel Olga Omar Pia Rami Rosa Sam Sara Tariq Una Yuki Zoë O'Neil Jean-Luc"""
LONG_ENGLISH = [*NAMES.split(), "Mary Ann"]
SHORT_JAPANESE = ["林檎(りんご)", "ゴリラ", "カレー", "でんしゃ", "みかん"]
REAL_RESULTS = {  # what the learner's own functions must achieve
    "01_tries": "['puzzle', 'puzzled', 'puzzles', 'puzzling']",
    "02_word_squares": "found 760 squares",
    "03_pruning": "81 words fit row 2, and you keep 14",
    "04_shiritori_graphs": "b f h j p v w x z",
    "05_longest_chain": "a chain of 20",
    "06_proving_the_longest": "more than 18,176 of",
    "07_playing_to_win": "Your function wins!",
    "08_word_ladders": "You reached warm in 4 steps",
    "09_new_puzzles": "found 92 ways",
}


def read(path):
    return nbformat.read(path, as_version=4)


def teachers_page(path):
    return (ROOT / "docs/teaching" / f"{path.stem}.md").read_text(encoding="utf-8")


def tags(cell):
    return set(cell.metadata.get("tags", []))


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in tags(cell) and cell.cell_type == "code"]


def exercise_of(cell):
    return EXERCISES[re.search(r"^check\((\w+)\)\Z", cell.source, re.MULTILINE)[1]]


def rewrite(cell, definition):
    """Replace the exercise's function, and keep the cell's imports and its check."""
    name = exercise_of(cell).name
    imports = cell.source.partition(f"def {name}(")[0]
    cell.source = f"{imports}{definition}\n\n\ncheck({name})"


def statuses(cell):
    data = (output.get("data", {}) for output in cell.outputs)
    return [forms[VERDICT_TYPE]["status"] for forms in data if VERDICT_TYPE in forms]


def printed(cells):
    return "".join(output.get("text", "") for cell in cells for output in cell.outputs)


def shown(cell):
    data = [output.get("data", {}) for output in cell.outputs]
    stills = (each.get("text/html") or each.get(FORM, {}).get("still", "") for each in data)
    return printed([cell]) + "".join(stills)


def faults(cells):
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for every run, so that the libraries load once. nbval starts each lesson afresh."""
    manager = AsyncKernelManager()
    run_sync(manager.start_kernel)(cwd=str(tmp_path_factory.mktemp("lessons")))
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.fixture
def run_on(path, kernel, tmp_path, monkeypatch):
    def run_on(words, notebook, teacher):
        """Run the notebook with these words, and make its handout from that same run.

        It raises if a cell would stop Run All.
        """
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        using = [(cell, shown(cell)) for above, cell in pairwise(code) if "words" in tags(above)]
        for cell in tagged(notebook, "words"):
            cell.source = f"words = {words!r}"
        nbformat.write(notebook, tmp_path / path.name)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(f"%reset -f\n{running.SET_UP}"))
        client = NotebookClient(notebook, kernel, store_widget_state=False)
        try:
            client.execute()
        finally:
            client.kc.stop_channels()
        assert all(shown(cell) not in ("", shipped) for cell, shipped in using)

        def already_run(to_run, *_):
            outputs = {cell.id: cell.outputs for cell in code if "exercise" not in tags(cell)}
            for cell, _ in to_run:
                cell.outputs = outputs.get(cell.id, [])

        monkeypatch.setattr(running, "run", already_run)
        handouts([tmp_path / path.name], tmp_path / "out", teacher=teacher)
        (page,) = (tmp_path / "out").glob(f"{path.stem}*.html")
        assert (words[-1] in page.read_text(encoding="utf-8")) == bool(using)

    return run_on


@each_notebook
def test_with_right_answers_and_a_long_english_list(path, run_on):
    notebook = read(path)
    exercises = tagged(notebook, "exercise")
    for cell in exercises:
        rewrite(cell, exercise_of(cell).solution_source)
    run_on(LONG_ENGLISH, notebook, teacher=True)
    assert [statuses(cell) for cell in exercises] == [["right"]] * len(exercises)
    assert not faults(notebook.cells)
    yours = tagged(notebook, "yours")
    assert all(cell.outputs for cell in yours)
    assert "come back later" not in printed(yours)
    result = REAL_RESULTS.get(path.stem, "")
    assert result in printed(yours)
    assert all(number in teachers_page(path) for number in re.findall(r"\d[\d,]*\d", result))


@each_notebook
def test_with_broken_answers_and_a_short_japanese_list(path, run_on):
    bodies = ["for word in", "return 7", "while True:\n        pass", "return undefined"]
    notebook = read(path)
    exercises = tagged(notebook, "exercise")
    for number, cell in enumerate(exercises, int(path.name[:2])):
        signature = exercise_of(cell).solution_source.partition("\n")[0]
        rewrite(cell, f"{signature}\n    {bodies[number % len(bodies)]}")
    run_on(SHORT_JAPANESE, notebook, teacher=False)
    assert not any("right" in statuses(cell) for cell in exercises)
    assert not faults(cell for cell in notebook.cells if not tags(cell) & {"exercise", "yours"})
    guarded = [cell for cell in tagged(notebook, "yours") if "ready(" in cell.source]
    assert all("come back later" in printed([cell]) for cell in guarded)


@each_lesson
def test_an_exercise_needs_no_earlier_cell(path, tmp_path):
    for cell in tagged(read(path), "exercise"):
        exercise, names = exercise_of(cell), {}
        rewrite(cell, exercise.solution_source)
        file = tmp_path / f"{exercise.name}.py"  # check reads the answer's source
        file.write_text(cell.source, encoding="utf-8")
        exec(compile(cell.source.rpartition("\n")[0], file, "exec"), names)
        assert names["check"](names[exercise.name]), exercise.name
        assert {"hint", "solution"} <= set(names)


@each_lesson
def test_no_stub_spoils_an_earlier_exercise(path):
    def lines(source):
        return [line.partition("#")[0].strip() for line in source.splitlines()]

    keys = []  # for each exercise so far, the names in the longest line left to write
    for cell in tagged(read(path), "exercise"):
        stub = lines(cell.source)
        assert not [line for line in stub for key in keys if all(name in line for name in key)]
        missing = set(lines(exercise_of(cell).solution_source)) - set(stub)
        keys.append(re.findall(r"\w+", max(sorted(missing), key=len)))


@each_lesson
def test_exercises_are_stored_untried_and_never_stop_the_lesson(path):
    notebook = read(path)
    exercises = tagged(notebook, "exercise")
    assert all(statuses(cell) == ["untried"] for cell in exercises)
    assert all("raises-exception" in tags(cell) for cell in exercises + tagged(notebook, "yours"))


@each_of_the_course
def test_a_lesson_has_the_shape_of_the_course(path):
    notebook = read(path)
    exercises = tagged(notebook, "exercise")
    assert 30 <= len(notebook.cells) <= 50
    assert len(exercises) >= 3
    assert any(exercise_of(cell).buggy_source for cell in exercises)
    assert tagged(notebook, "yours")
    assert tagged(notebook, "reveal")
    assert len(tagged(notebook, "words")) == 1
    plan = teachers_page(path)
    assert sum(map(int, re.findall(r"^\| (\d+) \|", plan, flags=re.MULTILINE))) == 50


@each_of_the_course
def test_the_right_option_moves_about(path):
    quizzes = [cell.outputs[0].data["text/html"] for cell in tagged(read(path), "quiz")]
    marks = [re.findall("[✓✗]", quiz) for quiz in quizzes]
    assert len(marks) >= 3
    assert len({options.index("✓") for options in marks}) > 1
    assert len({options[::-1].index("✓") for options in marks}) > 1


@each_lesson
def test_predictions_are_stored_folded(path):
    notebook = read(path)
    assert all(cell.metadata.jupyter.outputs_hidden for cell in tagged(notebook, "reveal"))
    assert not any(cell.outputs[0].data for cell in tagged(notebook, "reveal"))  # the fold's label
    assert all(cell.metadata.jupyter.source_hidden for cell in tagged(notebook, "quiz"))


@each_notebook
def test_the_text_asks_for_no_control_that_its_reader_lacks(path):
    cells = (cell for cell in read(path).cells if not tags(cell) & {"yours", "notebook-only"})
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert "Run All Cells" not in text
    on_screen = re.sub(r'<span class="live">.*?</span>', "", text, flags=re.DOTALL)
    assert not re.findall(r"Shift\+Enter|Run ▸|[Rr]un (?:the|this) cell|menu|switches", on_screen)
    on_paper = re.sub(r'<span class="screen">.*?</span>', "", on_screen, flags=re.DOTALL)
    assert not re.findall(r"\b[Cc]lick|[Pp]ress \*\*|[Tt]ype in|\bbox\b|button", on_paper)


@each_notebook
def test_stored_outputs_are_small_quiet_and_need_no_kernel(path):
    notebook = read(path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert path.stat().st_size < 1_000_000
    assert not faults(notebook.cells)
    assert not any(LIVE in output.get("data", {}) for output in outputs)
    assert "widgets" not in notebook.metadata


@each_notebook
def test_every_picture_has_words_for_those_who_cannot_see_it(path):
    data = [o.get("data", {}) for cell in read(path).cells for o in cell.get("outputs", [])]
    assert not [each for each in data if any(kind.startswith("image/") for kind in each)]
    pictures = re.findall(r"<img [^>]*>", "".join(each.get("text/html", "") for each in data))
    assert pictures or path not in [NOTEBOOKS[0], *COURSE]
    assert all(re.search(r'alt="[^"]', picture) for picture in pictures)


def test_lesson_5s_tree_has_a_mark_for_each_dead_end():
    """The text says that a cross marks a dead end, and a tick one that set a record."""
    words = ["cat", "toad", "dog", "tiger", "rat"]
    chains = [list(chain) for n in range(1, 6) for chain in permutations(words, n)]
    chains = list(filter(is_chain, chains))
    dead_ends = [chain for chain in chains if not any(c[:-1] == chain for c in chains)]
    (tree,) = (cell for cell in read(NOTEBOOKS[5]).cells if cell.id == "05-15")
    assert f"{len(chains)} words tried, {len(dead_ends)} dead ends" in shown(tree)


def test_every_exercise_is_in_one_lesson():
    cells = [cell for path in NOTEBOOKS for cell in tagged(read(path), "exercise")]
    assert sorted(exercise_of(cell).name for cell in cells) == sorted(EXERCISES)


def test_no_two_cells_share_an_id():
    ids = [cell.id for path in NOTEBOOKS for cell in read(path).cells]
    assert len(set(ids)) == len(ids)


def test_every_lesson_is_linked_from_the_playground_the_syllabus_and_the_one_before():
    assert len(COURSE) >= 9
    for before, path in pairwise([NOTEBOOKS[0], *COURSE]):
        assert f"({path.stem}.md)" in SYLLABUS
        assert f"({path.name})" in PLAYGROUND
        assert any(f"({path.name})" in cell.source for cell in read(before).cells[-3:])
