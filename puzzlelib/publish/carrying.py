"""Carrying a learner's answers, edits and added cells into a newer version of their lesson."""

import ast
import json
from collections.abc import Container
from itertools import chain

from nbformat.v4 import new_code_cell

from puzzlelib.exercises.handin import Cell, Notebook, exercise_name, tags
from puzzlelib.exercises.needs import made_by, names_in, needed
from puzzlelib.exercises.statements import Code, defined, statements
from puzzlelib.publish.saving import hashed

Version = dict[str, str]  # the digest of each cell, by its id
SUPPLIED = "# From the earlier lesson, for your next cell."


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
    old, theirs = list(map(_code, mine["cells"])), set[ast.stmt]()
    needs = {}  # the code that each carried cell used to run after
    ids = _ids_in_base(mine, base, lesson)
    for number, (known, cell) in enumerate(zip(ids, mine["cells"], strict=True)):
        here = places.get(known, here)
        if not cell["source"].strip() or _digest(cell) == base.get(known):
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
        theirs.update(old[number])
        needs[cell["id"]] = list(chain(*needed(old[: number + 1])))
    cells: list[Cell] = []
    for cell in chain(opening, *places.values()):
        cells += [*_supplied(needs.get(cell["id"], []), cells, theirs), cell]
    return lesson | {"cells": cells, "metadata": lesson["metadata"] | mine.get("metadata", {})}


def _supplied(old: Code, earlier: list[Cell], theirs: set[ast.stmt]) -> list[Cell]:
    """A cell of the old lesson's code for names that are gone, or no longer come from `theirs`."""
    new = list(chain(*map(_code, earlier))) if old else []
    made = made_by(new)
    kept, from_theirs, lost = set(map(ast.dump, new)), set[str](), set[str]()
    sets = {s: names_in(s).made | names_in(s).changed | names_in(s).passed for s in old}
    for statement in old:
        used = names_in(statement).used
        if statement in theirs or used & from_theirs:
            from_theirs |= sets[statement]
        if used & lost or (used & from_theirs and ast.dump(statement) not in kept):
            lost |= sets[statement]
        lost |= names_in(statement).made - made
    code = "\n".join(ast.unparse(s) for s in old if s not in theirs and sets[s] & lost)
    return [new_code_cell(f"{SUPPLIED}\n{code}")] if code else []


def _code(cell: Cell) -> Code:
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
