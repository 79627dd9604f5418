"""What a saved notebook says about its exercises. None of its code is run."""

import ast
import json
import re
from typing import Any, NamedTuple

from puzzlelib.exercises import EXERCISES, VERDICT_TYPE
from puzzlelib.exercises.source import digest, digests, lacks_a_name
from puzzlelib.exercises.statements import defined, statements
from puzzlelib.sentences import prose

Cell = dict[str, Any]
Notebook = dict[str, Any]

UNCHECKED = "run the checks again"  # there may be work in it, but no verdict was recorded
MARKS = {"right": "✓", "wrong": "✗", "stale": "~", UNCHECKED: "?", "untried": "○"}  # best first
DAMAGE = ValueError, LookupError, TypeError, AttributeError, RecursionError  # from odd JSON

CHECKED = re.compile(r"^[^#\n]*?\bcheck\(\s*(\w+)", re.MULTILINE)
GAP = re.compile(r"^\s+((return |\w+ = )?\.\.\.|pass\b|raise NotImplementedError)", re.MULTILINE)


class Attempt(NamedTuple):
    exercise: str
    own: bool  # a teacher's exercise, not the course's
    status: str  # one of MARKS
    code: str
    message: str = ""
    mistake: str = ""


def read_notebook(data: bytes) -> Notebook:
    """A notebook with each source as one string, or DAMAGE. nbformat is too slow for a class."""
    notebook: Notebook = json.loads(data)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def tags(cell: Cell) -> list[str]:
    return list(cell.get("metadata", {}).get("tags", []))


def exercise_name(cell: Cell) -> str:
    """The function that an exercise's cell asks for, though the cell may not parse."""
    if "exercise" not in map(str.lower, tags(cell)):
        return ""
    names = defined(cell["source"])
    checked = [name for name in CHECKED.findall(cell["source"]) if name in names]
    return str([*checked[-1:], *filter(EXERCISES.get, names), *names, ""][0])


def attempts(notebook: Notebook) -> list[Attempt]:
    """How each exercise stands, in the notebook's order. Of several tries, the best counts."""
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    sources = [cell["source"] for cell in cells]
    tries: dict[tuple[str, bool], list[Attempt]] = {}
    for place, cell in enumerate(cells):
        above, below = sources[: place + 1], sources[place + 1 :]
        found = [_judged(data, above, below) for data in _results(cell)]
        if (name := exercise_name(cell)) and name not in [each.exercise for each in found]:
            found.append(_unjudged(name, cell, cells[place:]))
        for each in found:
            tries.setdefault((each.exercise, each.own), []).append(each)
    return [min(each, key=_rank) for each in tries.values()]


def _rank(attempt: Attempt) -> tuple[bool, int]:
    return not attempt.message, list(MARKS).index(attempt.status)


def _results(cell: Cell) -> list[dict[str, Any]]:
    shown = (output.get("data", {}) for output in cell.get("outputs", []))
    return [data for data in shown if VERDICT_TYPE in data]


def _judged(data: dict[str, Any], above: list[str], below: list[str]) -> Attempt:
    """A verdict holds until the answer uses code that its check did not run, or a helper goes."""
    verdict, message = data[VERDICT_TYPE], "".join(data.get("text/plain", ""))
    name, own = str(verdict["exercise"]), bool(verdict.get("own"))
    # Even a cell that does not parse, to show it.
    sources = [cell for cell in above[::-1] + below if name in defined(cell) or digest(cell, name)]
    seen = {verdict["digest"], *verdict.get("helpers", ())}
    orders = below + above, above + below  # a cell below may have been run first, or last
    edited = len(seen) > 1 and all(_differs(name, cells, seen) for cells in orders)
    for source in sources:
        if verdict["digest"] and not edited and digest(source, name) == verdict["digest"]:
            mistake = str(verdict.get("mistake") or "")
            return Attempt(name, own, verdict["status"], source, message, mistake)
    return Attempt(name, own, "stale", [*sources, ""][0], message)


def _differs(name: str, cells: list[str], seen: set[str]) -> bool:
    now = {*digests(name, cells, EXERCISES)}
    return bool(now - seen) or (now != seen and lacks_a_name(name, cells))


def _unjudged(name: str, cell: Cell, from_here: list[Cell]) -> Attempt:
    """An exercise whose own cell has no verdict."""
    source = cell["source"]
    checks = [each for each in from_here if name in CHECKED.findall(each["source"])]
    own = name not in EXERCISES or any(
        "examples=" in each["source"] for each in [cell, *checks[:1]]
    )
    for error in (output for output in cell.get("outputs", []) if "ename" in output):
        unreadable = error["ename"] in ("SyntaxError", "IndentationError", "TabError")
        status = "wrong" if unreadable and not digest(source, name) else UNCHECKED
        return Attempt(name, own, status, source, prose(f"{error['ename']}: {error['evalue']}"))
    untouched = GAP.search(source) if own else _is_as_given(source, name)
    ran = any(each.get("outputs") for each in checks)
    return Attempt(name, own, "untried" if untouched and not ran else UNCHECKED, source)


def _is_as_given(source: str, name: str) -> bool:
    functions = [node for node in statements(source) if isinstance(node, ast.FunctionDef)]
    return [f.name for f in functions] == [name] and EXERCISES[name].is_untouched(functions[0])
