"""Carrying a learner's answers, edits and added cells into a newer version of their lesson."""

import ast
import json
from collections.abc import Container, Iterable, Iterator
from itertools import chain

from nbformat.v4 import new_code_cell

from puzzlelib.exercises.handin import Cell, Notebook, exercise_name, tags
from puzzlelib.publish.saving import hashed
from puzzlelib.publish.statements import defined, names_in, needed, statements

Version = dict[str, str]  # the digest of each cell, by its id


def version_of(notebook: Notebook) -> Version:
    """Empty cells do not count: Shift+Enter on the last cell makes one."""
    cells = enumerate(notebook["cells"])
    return {cell.get("id", str(at)): _digest(cell) for at, cell in cells if cell["source"].strip()}


def _digest(cell: Cell) -> str:
    return hashed(json.dumps([cell["source"], sorted(tags(cell))]).encode())[:12]


def carry_over(mine: Notebook, base: Version, lesson: Notebook) -> Notebook:
    """The lesson, with all that the learner has changed or added since `base`."""
    places = {cell["id"]: [cell] for cell in lesson["cells"]}  # each cell, and what follows it
    exercises = {exercise_name(cell): cell for cell in lesson["cells"]}
    here = opening = list[Cell]()
    given: list[ast.stmt] = []  # the old lesson's own code, so far
    needs = {}  # which of that each carried cell uses
    ids = _ids_in_base(mine, base, lesson)
    for number, (known, cell) in enumerate(zip(ids, mine["cells"], strict=True)):
        here, code = places.get(known, here), _code(cell)
        if not cell["source"].strip() or _digest(cell) == base.get(known):
            given += code
            continue
        cell["id"] = f"own-{_digest(cell)}-{number}"
        if known not in places:
            for name in _answered(cell, exercises)[-1:]:  # the check that followed it has moved
                cell = _as_exercise(exercises[name], cell)
            here.append(cell)
        elif exercise_name(new := here[0]):
            here[0] = cell = _as_exercise(new, cell) | {"id": known}
        elif _digest(new) in (base.get(known), _digest(cell)):
            here[0] = cell = cell | {"id": known}
        else:  # we changed it too. Theirs runs after ours, so that their words are the ones used.
            here.append(_tagged_like(new, cell))
        needs[cell["id"]] = needed(given + code, code)
    cells = list(_supplied(chain(opening, *places.values()), needs))
    return lesson | {"cells": cells, "metadata": lesson["metadata"] | mine.get("metadata", {})}


def _supplied(cells: Iterable[Cell], needs: dict[str, list[ast.stmt]]) -> Iterator[Cell]:
    """The cells, each after any code of the old lesson that it needs and the new one lacks."""
    made: set[str] = set()
    for cell in cells:
        names = {statement: names_in(statement) for statement in needs.get(cell["id"], [])}
        lost = {name for makes, _, _ in names.values() for name in makes} - made
        lines = [ast.unparse(s) for s, (makes, uses, _) in names.items() if (makes or uses) & lost]
        if lines:
            source = "\n".join(["# From the earlier lesson, for your next cell.", *lines])
            yield new_code_cell(source)
        yield cell
        made.update(lost, *(names_in(statement)[0] for statement in _code(cell)))


def _code(cell: Cell) -> list[ast.stmt]:
    return statements(cell["source"]) if cell["cell_type"] == "code" else []


def _answered(cell: Cell, names: Container[str]) -> list[str]:
    """Which of these functions it defines. An answer may be in a cell of the learner's own."""
    own = defined(cell["source"]) if cell["cell_type"] == "code" else []
    return [name for name in own if name in names]


def _tagged_like(new: Cell, mine: Cell) -> Cell:
    both = list(dict.fromkeys(tags(new) + tags(mine)))
    return mine | {"metadata": mine.get("metadata", {}) | {"tags": both}}


def _ids_in_base(mine: Notebook, base: Version, lesson: Notebook) -> list[str]:
    """Pasting a cell, or saving in some editors, gives it a new id. Then go by its content."""
    ids = [cell.get("id", "") for cell in mine["cells"]]
    lost = {digest: known for known, digest in base.items() if known not in ids}
    lost |= {exercise_name(new): new["id"] for new in lesson["cells"] if new["id"] not in ids}
    lost.pop("", "")
    for at, cell in enumerate(mine["cells"]):
        if ids[at] not in base:
            clues = [_digest(cell), exercise_name(cell), *_answered(cell, lost)]
            ids[at] = next((lost.pop(clue) for clue in clues if clue in lost), "")
    return ids


def _as_exercise(exercise: Cell, mine: Cell) -> Cell:
    """The learner's cell as it is, between the imports and the check that it lacks."""
    answer, before, after = mine["source"].rstrip(), list[str](), list[str]()
    lines = before
    for statement in _code(exercise):
        text = ast.get_source_segment(exercise["source"], statement) or ""
        if getattr(statement, "name", None) == exercise_name(exercise):
            lines = after
        elif f"\n{text}\n" not in f"\n{answer}\n":
            lines.append(text)
    source = "\n\n\n".join(filter(None, ["\n".join(before), answer, "\n".join(after)]))
    return _tagged_like(exercise, mine) | {"source": source}
