"""A notebook as students or teachers get it: which cells are kept, and what each says."""

import ast
import re
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from puzzlelib.exercises.needs import made_by, needed, used_by
from puzzlelib.exercises.statements import Code, defined, statements
from puzzlelib.publish import answers, course

SPELLINGS = {
    "student": "^(student|your)s?-?(answer|solution)s?$|^(answer|solution)-?(here|box)$|^解答欄$",
    "teacher": "teacher|instructor|(?<!re)solution|answer|解答|答え|先生|教師|教員",
    "exercise": "exercise",
    "hide-code": "^(hide|remove)-?(code|input)$",
    "notebook-only": "^notebook-?only$|^(hide|remove)-?cell$",
}
OWN_CHECK = re.compile(r"\bcheck\(\s*(\w+)\s*,")  # with examples: an exercise, tagged or not


@dataclass
class Cell:
    """One cell of an edition."""

    original: NotebookNode  # answers and all
    number: int  # counting every cell of the notebook from 1
    id: str
    is_code: bool
    tags: set[str]
    source: str  # what this edition's readers may see
    answer: str = ""  # the teacher's code, if `source` keeps some of it from them
    exercise: str = ""  # its name, if this is one of the course's
    notice: str = ""  # what students get, where the teacher may not expect it
    outputs: list[dict[str, Any]] = field(default_factory=list)

    @property
    def kinds(self) -> set[str]:
        """The MIME types of its outputs."""
        return {kind for output in self.outputs for kind in output.get("data", {})}


def read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a Jupyter notebook.") from None
    return notebook


def tags(cell: NotebookNode) -> set[str]:
    """A cell's tags, each in the one spelling that the docs use."""
    typed = {re.sub(r"[\s_]+", "-", tag.strip().lower()) for tag in cell.metadata.get("tags", ())}
    if cell.metadata.get("nbgrader", {}).get("solution"):
        typed.add("exercise" if cell.cell_type == "code" else "teacher")
    return {next((n for n, way in SPELLINGS.items() if re.search(way, tag)), tag) for tag in typed}


@cache
def stubs() -> dict[str, str]:
    """The course's exercise cells as a learner first meets them, by their ids."""
    cells = (cell for lesson in course.lessons() for cell in read(lesson).cells)
    return {cell.id: cell.source for cell in cells if "exercise" in tags(cell)}


def select(path: Path, teacher: bool) -> list[Cell]:
    """The cells of one edition. Of those left out, only what an answer needs is ever run."""
    cells, private, originals = list[Cell](), Code(), read(path).cells
    own = set(OWN_CHECK.findall("\n".join(c.source for c in originals if c.cell_type == "code")))
    # A scratch cell that defines an exercise's function again holds its answer too.
    own.update(name for c in originals if "exercise" in tags(c) for name in defined(c.source)[-1:])
    for number, original in enumerate(originals, 1):
        name, is_code = original.get("id", f"cell-{number}"), original.cell_type == "code"
        cell = Cell(original, number, name, is_code, tags(original), original.source)
        hidden, typed = "teacher" in cell.tags and not teacher, original.metadata.get("tags", [])
        if hidden and typed and "teacher" not in typed:
            how = f"tagged {', '.join(typed)}, so students do not get it"
            print(f"{path.name}, cell {number}: {how}.", file=sys.stderr)
        if hidden or original.cell_type == "raw":
            private += statements(cell.source) if is_code else []
            continue
        try:
            if cell.is_code:
                _choose_code(cell, teacher, own)
            else:
                cell.source = answers.prose_for(cell.source, teacher)
        except ValueError as error:
            raise ValueError(f"{path.name}, cell {number}: {error}") from None
        cells.append(cell)
        if is_code and private:
            _supply(cell, cells, private)
    return cells


def _supply(cell: Cell, cells: list[Cell], private: Code) -> None:
    """An answer may use what only the teacher's cells define. Students' code cannot."""
    code = [each for each in cells if each.is_code]
    if lacking := _only_in(private, [each.source for each in code]):
        cell.notice = f"it uses `{lacking[0]}`, which students lack: it is in a teacher's cell."
    if cell.answer and (used := _only_in(private, [each.answer or each.source for each in code])):
        helpers, *_ = needed([private, statements("; ".join(used))])
        cell.answer = "\n".join([*map(ast.unparse, helpers), cell.answer])


def _only_in(private: Code, sources: list[str]) -> list[str]:
    """The names that the last of `sources` uses, and that `private` makes but they do not."""
    made = made_by(s for source in sources for s in statements(source))
    return sorted(used_by(statements(sources[-1])) & (made_by(private) - made))


def _choose_code(cell: Cell, teacher: bool, own: set[str]) -> None:
    given, stub = answers.code_without_answers(cell.source), ""
    if answers.is_marked(cell.source) or own.intersection(defined(cell.source)):
        cell.tags.add("exercise")
    if "exercise" in cell.tags and (stub := _stub_of(cell.original)):
        cell.exercise = defined(stub)[-1]
    if teacher:
        return
    if "exercise" in cell.tags and not answers.is_marked(cell.source):
        outline = answers.blanked(given)
        given = stub or outline
        if not stub or set(outline.split("\n")) - set(answers.blanked(stub).split("\n")):
            instead = "the course's stub" if stub else "only an outline"
            cell.notice = f"it has no `### BEGIN SOLUTION`, so students get {instead}."
    if given not in (cell.source, stub):
        cell.answer = cell.source
    cell.source = given


def _stub_of(cell: NotebookNode) -> str:
    """The course's cell that this is, or is an untouched copy of. Else it is a teacher's own."""
    copied = next((stub for stub in stubs().values() if cell.source.strip() in stub), "")
    stub = stubs().get(cell.get("id", ""), copied)
    return stub if set(defined(stub)[-1:]) & set(defined(cell.source)) else ""
