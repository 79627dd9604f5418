"""Keeping answers, and what they would give, out of the outputs that students get."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from puzzlelib.exercises import EXERCISES
from puzzlelib.publish import running
from puzzlelib.publish.edition import Cell
from puzzlelib.publish.forms import FORM, PIECE, SHOWING, Opened
from puzzlelib.publish.statements import IMPORT, changed_by, names_in, statements

SHORTEST_LINE = 12  # anything shorter turns up by chance
SPOILER = 'class="spoiler"'
NOTE = '<p class="aside">This is in the notebook. Here it would give an exercise away.</p>'
GAP = re.compile(r"^([ \t]+)\.\.\.$", re.MULTILINE)
UNANSWERED = r"\1raise NotImplementedError"  # a gap that gave None might keep a later loop going


def run_unanswered(cells: list[Cell], path: Path, opened: Opened) -> None:
    """Give the cells the outputs of a kernel that never had an answer, nor a file that one wrote.

    Those that they had show which cells need an answer, and so have nothing true to show.
    """
    cells = [cell for cell in cells if cell.is_code]
    sources = (GAP.sub(UNANSWERED, c.source) if c.answer else c.source for c in cells)
    code = [(c, running.without_judging(s, cells)) for c, s in zip(cells, sources, strict=True)]
    made = [name for name in opened if opened[name]]
    beside = (path.parent / name for name in made if not Path(name).anchor)
    contents = {file: file.read_bytes() for file in beside if file.is_file()}
    again, _ = running.rehearse(code, path, made)
    for file, data in contents.items():  # the teacher keeps what the answers wrote
        file.write_bytes(data)
    for cell, bare, uses in zip(cells, again, _use_answers(cells), strict=True):
        failed = any("ename" in output for output in bare.outputs)
        if cell.answer:
            cell.outputs = []
        elif "show-result" in cell.tags or not cell.outputs:
            continue
        elif (uses or failed) and _results(bare) != _results(cell):
            cell.outputs = _note(cell)
            cell.notice = "it needs an answer, so students get no output. Or tag it `show-result`."
        else:
            cell.outputs = bare.outputs


def _use_answers(cells: list[Cell]) -> Iterator[bool]:
    """Does each cell use one that has an answer? If not, its output can differ only by chance."""
    names: set[str] = set()  # those that may hold something from an answer
    for cell in cells:
        code = [s for s in statements(cell.answer or cell.source) if not isinstance(s, IMPORT)]
        yield (uses := bool(cell.answer) or any(names & names_in(s)[1] for s in code))
        names.update(*(names_in(s)[0] | changed_by(s) for s in code if uses))


def _results(cell: Cell) -> list[object]:
    return [o.get("data") or o.get("text") or o.get("evalue") for o in cell.outputs]


def withhold(cells: list[Cell]) -> None:
    """Take out of a student edition the outputs that quote an answer, ours or the teacher's."""
    given = _text([cell.source for cell in cells])
    lines = (_squashed(line) for cell in cells for line in cell.answer.split("\n"))
    ours = (_squashed(text) for e in EXERCISES.values() for text in (e.solution_source, *e.hints))
    quotes = [text for text in (*ours, *lines) if len(text) >= SHORTEST_LINE and text not in given]
    _hide_players_code(cells)
    for cell in cells:
        if SPOILER in (text := _text(cell.outputs)):
            cell.outputs = _note(cell)
        elif any(quote in text for quote in quotes):
            cell.outputs = _note(cell)
            cell.notice = "its output shows an answer, so students do not get it."


def _note(cell: Cell) -> list[dict[str, Any]]:
    """What stands in for the outputs. In place of a widget, it too has its code hidden."""
    return [{"data": {"text/html": NOTE} | ({PIECE: {}} if cell.kinds & SHOWING else {})}]


def _hide_players_code(cells: list[Cell]) -> None:
    """A player keeps its code only if students can read that elsewhere on the page."""
    shown = [output.get("data", {}) for cell in cells for output in cell.outputs]
    pieces = [data for data in shown if PIECE in data and SPOILER not in _text(data)]
    public = _text([[cell.source for cell in cells], pieces])
    for state in (data[FORM]["state"] for data in shown if FORM in data):
        if _squashed(state.get("code", "")) not in public:
            del state["code"]
            state.pop("source", None)


def _text(value: Any) -> str:
    """Every string in `value`, both as it is and as a browser would show it."""
    if isinstance(value, dict):
        return _text([part for key, part in value.items() if not key.startswith("image/")])
    if isinstance(value, list):
        return "\0".join(map(_text, value))
    text = re.sub(r"base64,[\w+/=]*|\x1b\[[\d;]*m", "", str(value))
    return _squashed(f"{text}\0{html.unescape(re.sub('<[^<>]*>', '', text))}")


def _squashed(text: str) -> str:
    return "".join(text.split())
