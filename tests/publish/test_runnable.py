"""`handouts --runnable`, opened from disk in a browser that is offline.

Pyodide is slow to start, so the tests share one export and, where they can, one open page.
"""

import csv
import io
import random
import re
import shutil
import tarfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from browser import browser, started  # noqa: F401
from firefox import firefox
from nbclient import NotebookClient

from puzzlelib.cli import main
from puzzlelib.exercises import EXERCISES, VERDICT_TYPE
from puzzlelib.exercises.handin import attempts, read_notebook
from puzzlelib.publish import course, edition, runnable, running

LESSONS = course.lessons()
OWN = [
    ("# Mine\n</script><b>", "md"),
    "from puzzlelib.exercises import check\nfrom puzzlelib.draw import draw_square",
    "from puzzlelib import word_squares, parse_words\nages = [len(parse_words('a b c'))]",
    "ages.append(9)\narray = __import__('numpy').array(ages)",
    "import sys, time\ntime.sleep(1000 * (sys.platform == 'emscripten'))",
    ("def double(n):\n    ### BEGIN SOLUTION\n    return n + n\n    ### END SOLUTION\n"
     "check(double, examples=[((2,), 4)], hints=['Add.'])", {"id": "double"}),
    ("def total():\n    return 24", "exercise", {"id": "total"}),
    ("def unchecked(): ...", "exercise", {"id": "02-08"}),  # the same id as in lesson 2
    ("examples = [((), 24)]\ncheck(total, examples=examples)", "check"),
    ("draw_square(['at', 'to'])\nprint(total(), '</script>')", "yours", {"id": "real"}),
]  # fmt: skip
DOUBLE = "def double(n):\n    return 2 * n"
TOTAL = "def total():\n    return double(sum(ages))"


def export(out, *arguments):
    with patch.object(running, "run"):  # no test here looks at what a kernel would have shown
        return main(["handouts", "--out", str(out), *map(str, arguments)])


@pytest.fixture(scope="module")
def mine(tmp_path_factory, write_notebook):
    return write_notebook(tmp_path_factory.mktemp("mine") / "私の.ipynb", *OWN)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, mine, pyodide):
    """Has a page with every lesson's cells, one with lesson 2's, and a teacher's own."""
    out = tmp_path_factory.mktemp("USB #1")
    for name, lessons in {"all": LESSONS, "02": LESSONS[2:3]}.items():
        cells = [cell for path in lessons for cell in edition.read(path).cells]
        for cell in cells:
            if not edition.tags(cell) & {"exercise", "yours"}:  # so that the page is short
                cell.metadata.tags = sorted(edition.tags(cell) | {"notebook-only"})
        nbformat.write(nbformat.v4.new_notebook(cells=cells), mine.with_stem(name))
    assert export(out, mine.parent, "--runnable", "--runtime", pyodide) == 0
    return out


@pytest.fixture(scope="module")
def online(tmp_path_factory, mine):
    out = tmp_path_factory.mktemp("online")
    assert export(out, mine, "--runnable") == 0
    return out


@contextmanager
def offline(browser):  # noqa: F811
    context, errors = browser.new_context(offline=True), []
    context.set_default_timeout(120_000)
    context.requests = []
    context.on("request", lambda request: context.requests.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    yield context
    context.close()
    assert errors == []


@pytest.fixture
def context(browser):  # noqa: F811
    with offline(browser) as context:
        yield context


def visit(context, file):
    page = context.new_page()
    page.goto(file.as_uri())
    started(page)
    return page


def fetched(context):
    return [url for url in context.requests if url.startswith("http")]


# Chromium and Firefox both run this. It is far quicker than waiting from outside the page.
PRESS = """async (cell, button, code, stop) => {
  const host = document.querySelector(`[data-cell="${cell}"]`);
  const find = (selector) => host.querySelector(selector);
  if (code) {
    find("textarea").focus();
    find("textarea").select();
    document.execCommand("insertText", false, code);
  }
  [...host.querySelectorAll("button:not([hidden])")].find((b) => b.innerText === button).click();
  if (stop) setTimeout(() => find("[name=stop]").click(), 300);
  while (host.matches(".busy")) await new Promise((resolve) => setTimeout(resolve, 10));
  const place = /Check|Run/.test(button) ? ".result" : ".help";
  return find(".status").innerText || find(place).innerText;
}"""


def press(page, cell, button="Check", code=None, stop=False):
    """Returns what the page then says, which must not be about a notebook's cells or kernel."""
    said = page.evaluate(f"(given) => ({PRESS})(...given)", [cell, button, code, stop])
    assert not re.search(r"(?i:new|this|earlier) cell|kernel|(hint|solution)\(|this again", said)
    return said


def saved(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work").click()
    download.value.save_as(file := path / download.value.suggested_filename)
    return file


def verdicts(notebook):
    outputs = (o.get("data", {}) for cell in notebook.cells for o in cell.get("outputs", []))
    return [(data[VERDICT_TYPE], data["text/plain"]) for data in outputs if VERDICT_TYPE in data]


def written(cell, definition):
    return (
        f"{cell.source.partition(f'def {cell.exercise}(')[0]}{definition}\n\ncheck({cell.exercise})"
    )


def a_wrong_answer(exercise):
    source = exercise.solution_source
    slips = [source.replace(mistake.old, mistake.new) for mistake in exercise.mistakes]
    return slips[0] if slips and not exercise.bug else source.partition("\n")[0] + "\n    return 7"


@pytest.fixture(scope="module")
def in_jupyter():
    """The notebook's own verdict on a wrong answer to each exercise, from one kernel."""
    cells = [c for path in LESSONS for c in edition.select(path, teacher=False) if c.exercise]
    assert {cell.exercise for cell in cells} == set(EXERCISES)
    sources = [written(cell, a_wrong_answer(EXERCISES[cell.exercise])) for cell in cells]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    return {record["exercise"]: (record, message) for record, message in verdicts(notebook)}


def test_every_exercise_is_judged_as_in_jupyter(in_jupyter, folder, context, mine, tmp_path):
    path, page = mine.with_stem("all"), visit(context, folder / "all.html")
    assert context.requests == [page.url]
    cells = [cell for cell in edition.select(path, teacher=False) if cell.exercise]
    assert "Press Hint." in press(page, cells[0].id)
    assert "Press Hint again" in press(page, cells[0].id, "Hint")
    assert "NameError" in press(page, cells[0].id, code=f"def {cells[0].exercise}(*_): nameless")
    for cell in cells:
        wrong = written(cell, a_wrong_answer(EXERCISES[cell.exercise]))
        assert press(page, cell.id, code=wrong).startswith("✗ Not yet.")
    handed_in = edition.read(saved(page, tmp_path))
    nbformat.validate(handed_in)
    assert verdicts(handed_in) == [in_jupyter[cell.exercise] for cell in cells]
    assert [c.id for c in handed_in.cells] == [c.id for c in edition.select(path, teacher=False)]
    for cell in cells:
        solution = press(page, cell.id, "Solution")
        assert solution.strip() == EXERCISES[cell.exercise].solution_source
        right = written(cell, solution)
        assert press(page, cell.id, code=right).startswith("✓ Right!"), cell.exercise
    for host in page.locator(".yours[data-cell]").all():
        said = press(page, host.get_attribute("data-cell"), "Run")
        assert host.locator(".result > *").count(), said
        assert not re.search("Error|come back later", said)
    assert not fetched(context)


def test_firefox_judges_every_exercise_and_stops_and_keeps_answers(
    in_jupyter, folder, mine, tmp_path
):
    cells = [cell for cell in edition.select(mine.with_stem("all"), teacher=False) if cell.exercise]

    def check(cell, code, stop=False):
        return tab.call(PRESS, cell.id, "Check", code, stop)

    with firefox(tmp_path) as tab:
        tab.visit(folder / "all.html")
        for cell in cells:
            said = check(cell, written(cell, a_wrong_answer(EXERCISES[cell.exercise])))
            message = in_jupyter[cell.exercise][1].replace("`", "").partition("In a new cell")[0]
            assert "".join(said.split()).startswith("".join(f"{message}Press Watch".split()))
        for cell in cells:
            said = check(cell, written(cell, EXERCISES[cell.exercise].solution_source))
            assert said.startswith("✓ Right!"), said
        assert "calling itself" in check(cell, f"def {cell.exercise}(*a): {cell.exercise}()")
        assert check(cell, "while True: pass", stop=True) == "Stopped."
        tab.type(":\nx")
        typed = tab.call("() => document.activeElement.value")
        assert typed == "while True: pass:\n    x"
        tab.visit(folder / "all.html")
        assert tab.call("() => document.querySelectorAll('.edited').length") == len(cells)


@pytest.fixture(scope="module")
def downloaded(browser, online, pyodide):  # noqa: F811
    """A page that has got Python from a stand-in for the CDN, and what it said at each file."""
    with tarfile.open(pyodide) as archive:
        files = {name: archive.extractfile(f"package/{name}").read() for name in runnable.PYODIDE}
    said = []

    def serve(route):
        said.append(page.locator("[data-cell=double] .status").inner_text())
        body = files[route.request.url.removeprefix(runnable.CDN)]
        route.fulfill(body=body, headers={"Access-Control-Allow-Origin": "*"})

    with offline(browser) as context:
        page = visit(context, online / "私の.html")
        assert "first Check downloads Python" in page.locator("header").inner_text()
        assert context.requests == [page.url]
        context.route(f"{runnable.CDN}*", lambda route: route.abort())
        assert "--runtime" in press(page, "double")
        context.route(f"{runnable.CDN}*", serve)
        assert press(page, "double").startswith("Not tried yet.")
        yield page, said


def test_without_a_runtime_check_fetches_it_after_saying_so(downloaded):
    _, said = downloaded
    assert [text[:18] for text in said] == ["Downloading Python"] * len(runnable.PYODIDE)


def test_a_teachers_lesson_from_first_try_to_the_report(downloaded, tmp_path):
    page, _ = downloaded
    before = fetched(page.context)
    said = press(page, "double", code="def double(n:\n    return")
    assert said.startswith("On line 1")
    assert "SyntaxError" in said
    assert "`double` has a syntax error" in press(page, "total", code=TOTAL)
    assert "Add." in press(page, "double", "Hint")
    assert "your teacher's own" in press(page, "double", "Solution")
    endless = "def double(n):\n    while True:\n        pass"
    assert "I stopped your code on line 2" in press(page, "double", code=endless)
    assert "calling itself" in press(page, "double", code="def double(n):\n    return double(n)")

    # Outside a function, only Stop can end a loop.
    assert press(page, "double", code="while True:\n    print('on')", stop=True) == "Stopped."

    assert press(page, "double", code=DOUBLE).startswith("✓ Right!")
    assert press(page, "total", code=TOTAL).startswith("✓ Right!")
    assert "RecursionError" in press(page, "02-08", "Run", "def f(): f()\nf()")
    assert "No module named 'numpy'" in press(page, "02-08", "Run", "print(array)")
    press(page, "02-08", "Run", "def unchecked():\n    ...")
    assert press(page, "real", "Run").endswith("only in the notebook.)\n24 </script>\n")
    press(page, "total", "Watch")
    player = page.get_by_role("group", name="Step player")
    player.get_by_role("slider").press("ArrowRight")
    player.get_by_role("slider").press("ArrowRight")
    assert "return 2 * n" in player.locator(".listing").inner_text()
    assert "double(12)" in player.locator(".calls").inner_text()
    assert player.locator(".variables").inner_text().split() == ["n", "12"]

    page.locator("[data-cell=total] textarea").fill(TOTAL + " + 0")
    page.get_by_label("Your name").fill("Aiko")
    page.reload()
    started(page)
    host = page.locator("[data-cell=double]")
    assert host.locator("textarea").input_value() == DOUBLE
    assert host.locator(".result").inner_text().startswith("✓ Right!")
    file = saved(page, tmp_path / "class")
    assert file.name == "Aiko_私の.ipynb"
    assert "no name" not in page.locator(".saving").inner_text()
    assert "changed it: total." in page.locator(".saving").inner_text()
    table = tmp_path / "report.csv"
    assert main(["report", str(file.parent), "--csv", str(table), "--out", f"{table}.html"]) == 0
    rows = csv.DictReader(io.StringIO(table.read_text("utf-8-sig")))
    assert {row["exercise"]: row["status"] for row in rows} == {
        "double": "right",
        "total": "stale",
        "unchecked": "untried",
    }
    assert fetched(page.context) == before


def test_a_verdict_goes_stale_when_another_editor_changes_what_it_used(downloaded, tmp_path):
    page, _ = downloaded
    other = page.locator("[data-cell=double] textarea")
    other.fill(source := "ages.append(12)\ndef double(n): ...")
    assert press(page, "total", code="def total():\n    return sum(ages)").startswith("✓ Right!")
    for typed, status in ((source.replace("12", "13"), "stale"), (source, "right")):
        other.fill(typed)
        found = attempts(read_notebook(saved(page, tmp_path).read_bytes()))
        assert [each.status for each in found if each.exercise == "total"] == [status]
        assert ("total" in page.locator(".saving .status").inner_text()) == (status == "stale")
        assert page.locator("[data-cell=total].stale").count() == (status == "stale")


def test_the_saved_notebook_runs_in_jupyter(context, folder, tmp_path):
    path, page = LESSONS[2], visit(context, folder / "02.html")
    cells = [cell for cell in edition.select(path, teacher=False) if cell.exercise]
    for cell in cells:
        right = written(cell, EXERCISES[cell.exercise].solution_source)
        page.locator(f'[data-cell="{cell.id}"] textarea').fill(right)
    assert visit(context, folder / "私の.html").locator(".edited").count() == 0
    page.reload()
    started(page)
    notebook = edition.read(saved(page, tmp_path))
    assert "no name" in page.locator(".saving").inner_text()
    NotebookClient(notebook, store_widget_state=False).execute(cwd=tmp_path)
    assert [record["status"] for record, _ in verdicts(notebook)] == ["right"] * len(cells)


def test_work_can_be_saved_and_cleared_and_carried_on(online, context, tmp_path):
    page = visit(context, online / "私の.html")
    box, status = page.get_by_label("Your code for double"), page.locator(".saving .status")
    stub, asked = box.input_value(), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    box.fill(DOUBLE)
    page.get_by_label("Your name").fill("Aiko")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    download.value.save_as(file := tmp_path / "work.ipynb")
    page.get_by_role("button", name="Clear my work").click()
    status.get_by_text("are gone").wait_for()
    assert not re.search(r"Aiko|2 \* n", page.evaluate("JSON.stringify(localStorage)"))
    assert box.input_value() == stub

    for wrong in (LESSONS[1], course.NOTES / "README.md"):
        page.get_by_label("Carry on").set_input_files(wrong)
        status.get_by_text(f"{wrong.name} has no answers").wait_for()
    box.fill("newer")
    page.get_by_label("Your code for total").fill(TOTAL)
    page.get_by_label("Carry on").set_input_files(file)
    status.get_by_text("are in the page").wait_for()
    assert [message.split()[0] for message in asked] == ["Remove", "Replace"]
    page.reload()
    started(page)
    assert box.input_value() == DOUBLE
    assert page.get_by_label("Your code for total").input_value() == TOTAL  # the file had none


def test_a_page_on_its_own_and_a_browser_that_keeps_nothing(online, context, tmp_path):
    context.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 0 }})")
    page = visit(context, shutil.copy(online / "私の.html", tmp_path / "alone.html"))
    assert "will not keep your answers" in page.get_by_role("alert").inner_text()
    assert "Copy the whole folder" in press(page, "double", code=DOUBLE)
    assert DOUBLE in [cell.source for cell in edition.read(saved(page, tmp_path)).cells]
    assert not fetched(context)


def test_the_editor_indents_and_can_be_left_and_fits_a_phone(online, context):
    page = visit(context, online / "私の.html")
    page.set_viewport_size({"width": 360, "height": 700})
    box = page.get_by_label("Your code for double")
    box.fill("")
    page.keyboard.type("def f(x):\nif x:  # so\nreturn 1\n")
    for key in ("Backspace", "y", "Shift+Tab", "Tab", "Tab", "Control+z"):
        page.keyboard.press(key)
    assert box.input_value() == "def f(x):\n    if x:  # so\n        return 1\n    y"
    page.keyboard.press("Escape")
    for _ in range(2):
        page.keyboard.press("Tab")
        assert page.locator(":focus").inner_text() == "Check"
        page.keyboard.press("Shift+Tab")  # just passing through changes nothing
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.emulate_media(media="print")
    assert page.locator("button:visible, textarea:visible").count() == 0
    assert page.locator(".typed:visible").inner_text() == box.input_value()


@pytest.fixture
def small(tmp_path):
    """An archive that is laid out like npm's Pyodide, and is quicker to copy."""
    (package := tmp_path / "package").mkdir()
    for name in runnable.PYODIDE:
        (package / name).write_bytes(random.Random(name).randbytes(20_000))
    return Path(shutil.make_archive(tmp_path / "small", "gztar", tmp_path, "package"))


def test_the_runtime_may_be_either_archive_or_a_folder(small, tmp_path, capsys):
    expected = runnable.runtime_script(small)
    with tarfile.open(small) as archive:
        archive.extractall(tmp_path / "unpacked", filter="data")
    assert runnable.runtime_script(tmp_path / "unpacked") == expected
    assert runnable.runtime_script(tmp_path / "unpacked" / "package") == expected
    with tarfile.open(release := tmp_path / "core.tar.bz2", "w:bz2", compresslevel=1) as archive:
        archive.add(tmp_path / "unpacked" / "package", "pyodide")
    assert runnable.runtime_script(release) == expected
    (cut := tmp_path / "cut.tgz").write_bytes(small.read_bytes()[:-5_000])
    for wrong in (cut, LESSONS[0], course.NOTES):
        assert export(tmp_path / "out", "--runtime", wrong) == 1
        assert "is not a whole Pyodide" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_python_is_copied_once_and_solutions_leave_with_the_last_runnable_page(
    mine, small, tmp_path
):
    assert export(tmp_path, mine, "--runtime", small) == export(tmp_path, mine, "--runnable") == 0
    assert runnable.CDN not in (tmp_path / "私の.html").read_text("utf-8")
    assert {path.name for path in tmp_path.glob("*.js")} == {runnable.LIBRARY, runnable.RUNTIME}
    assert export(tmp_path, mine) == 0
    assert not (tmp_path / runnable.LIBRARY).exists()
