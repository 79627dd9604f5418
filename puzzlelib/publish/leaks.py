"""Keeping answers out of the outputs that students get.

A later cell may call the teacher's answer and show the result. It may not show the answer itself.
"""

import ast
import html
import re
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from puzzlelib.exercises import EXERCISES
from puzzlelib.exercises.needs import made_by, names_in
from puzzlelib.exercises.statements import DEFINITION, IMPORT, statements
from puzzlelib.publish.edition import Cell
from puzzlelib.publish.forms import FORM, PIECE, SHOWING

SHORTEST_LINE, SHORTEST_CONSTANT = 12, 5  # anything shorter turns up by chance
SPOILER = 'class="spoiler"'
NOTE = '<p class="aside">This is in the notebook. Here it would give an exercise away.</p>'


def withhold(cells: list[Cell]) -> None:
    """Take the answers out of the outputs of a student edition."""
    given = _text([cell.source for cell in cells])
    phrases = {phrase for phrase in map(_squashed, _phrases(cells)) if phrase not in given}
    names: dict[str, bool] = {}
    code = [s for cell in cells if cell.is_code for s in statements(cell.answer or cell.source)]
    data = made_by(s for s in code if not isinstance(s, IMPORT))
    for cell in filter(attrgetter("is_code"), cells):
        _hide_players_code(cell, cells)
        text, reads_answer = _text(cell.outputs), _follow(cell, names, data)
        if cell.answer:
            cell.outputs = []
        elif SPOILER in text:
            cell.outputs = _note(cell)
        elif cell.outputs and (reads_answer or any(phrase in text for phrase in phrases)):
            cell.outputs = _note(cell)
            cell.notice = "its output shows an answer, so students do not get it."


def _note(cell: Cell) -> list[dict[str, Any]]:
    """What stands in for the outputs. In place of a widget, it too has its code hidden."""
    return [{"data": {"text/html": NOTE} | ({PIECE: {}} if cell.kinds & SHOWING else {})}]


def _phrases(cells: list[Cell]) -> Iterator[str]:
    """What would show that an output is quoting an answer."""
    for exercise in EXERCISES.values():
        yield from (exercise.solution_source, *exercise.hints)
    for cell in cells:
        lines = cell.answer.split("\n")
        yield from (line for line in lines if len(_squashed(line)) >= SHORTEST_LINE)
        nodes = (node for statement in statements(cell.answer) for node in ast.walk(statement))
        constants = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
        yield from (text for text in constants if len(_squashed(text)) >= SHORTEST_CONSTANT)


def _follow(cell: Cell, names: dict[str, bool], data: set[str]) -> bool:
    """Does the cell read an answer? `names` has those that hold one, and which may be called."""
    given, found = set(map(ast.dump, statements(cell.source))), False
    code = statements(cell.answer or cell.source)
    own = made_by(code)
    for statement in code:
        made, read, called, changed, passed, _ = names_in(statement)
        # What a call is given counts only if this cell made it: `solve(words)` hides no words.
        filled = set() if isinstance(statement, DEFINITION) else changed & data | passed & own
        if ast.dump(statement) not in given:
            names |= dict.fromkeys(made | filled, True)
        elif read & names.keys() or not all(names.get(name, True) for name in called):
            names |= dict.fromkeys(made | filled, False)
            found = True
        else:
            for name in made:
                names.pop(name, None)
    return found


def _hide_players_code(cell: Cell, cells: list[Cell]) -> None:
    """A player keeps its code only if students can read that elsewhere on the page."""
    for output in cell.outputs:
        state = output.get("data", {}).get(FORM, {}).get("state", {})
        if "code" in state:
            pieces = [o for c in cells for o in c.outputs if PIECE in o.get("data", {})]
            open_pieces = [piece for piece in pieces if SPOILER not in _text(piece)]
            if _squashed(state["code"]) not in _text([[c.source for c in cells], open_pieces]):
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
