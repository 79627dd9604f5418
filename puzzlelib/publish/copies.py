"""A learner's copies of the lessons, and how they move on to a newer version.

Running a lesson changes its file, so a copy is compared cell by cell with the versions that we
know: those once copied to its folder, and the first release, which kept no such record.
"""

import ast
import json
import os
from hashlib import sha256
from itertools import count
from pathlib import Path

from puzzlelib.exercises.handin import DAMAGE, Cell, Notebook, exercise_name, read_notebook, tags
from puzzlelib.publish import course
from puzzlelib.publish.saving import read_ledger, write_whole

Version = dict[str, str]  # the digest of each cell, by its id

FIRST_RELEASE = Path(__file__).with_name("first_release.json")
LEDGER = ".puzzlelib-lessons.json"


def copy_lessons(folder: Path, update: bool = False) -> dict[str, str]:
    """Bring `folder` up to date as far as no work is lost. Returns the news of each lesson."""
    folder.mkdir(parents=True, exist_ok=True)
    first, ledger = read_ledger(FIRST_RELEASE), read_ledger(folder / LEDGER)
    news = {}
    for lesson in course.lessons():
        newest = version_of(read_notebook(lesson.read_bytes()))
        if newest not in (copied := ledger.setdefault(lesson.name, [])):
            copied.append(newest)
            write_whole(folder / LEDGER, json.dumps(ledger).encode())
        versions = [newest, *reversed(copied), first.get(lesson.name, newest)]
        news[lesson.name] = _refresh(folder / lesson.name, lesson, versions, update)
    return {name: sentence for name, sentence in news.items() if sentence}


def _refresh(copy: Path, lesson: Path, versions: list[Version], update: bool) -> str:
    shipped = lesson.read_bytes()
    if not os.path.lexists(copy):
        write_whole(copy, shipped)
        return "added"
    if copy.is_symlink() or not copy.is_file():
        return ""
    try:
        cells = version_of(mine := read_notebook(data := copy.read_bytes()))
    except DAMAGE:
        if update or data.lstrip(b"\0")[:1] in b"{":  # the start of a notebook, or nothing
            return f"was damaged, so this is a fresh copy; yours is now {_replace(copy, shipped)}"
        return "is not a notebook; --update sets it aside for a fresh copy"
    base = min(versions, key=lambda version: _distance(version, cells))
    if base is versions[0]:
        return ""
    if list(cells.values()) == list(base.values()):
        write_whole(copy, shipped)
        return "replaced by the newer lesson; you had not changed it"
    if not update:
        return "a newer lesson exists; add --update to carry your work into it"
    merged = carry_over(mine, base, read_notebook(shipped))
    kept = _replace(copy, json.dumps(merged, indent=1, ensure_ascii=False).encode())
    return f"updated with your work in it, ready for Run All; the old file is now {kept}"


def _replace(copy: Path, data: bytes) -> str:
    """Replace the copy once it is safe under another name. Returns that name."""
    names = (copy.with_stem(f"{copy.stem}.old{number or ''}") for number in count())
    kept = next(name for name in names if not os.path.lexists(name))
    write_whole(kept, copy.read_bytes())
    write_whole(copy, data)
    return kept.name


def version_of(notebook: Notebook) -> Version:
    """Empty cells do not count: Shift+Enter on the last cell makes one."""
    cells = enumerate(notebook["cells"])
    return {_id(cell, place): _digest(cell) for place, cell in cells if cell["source"].strip()}


def _distance(one: Version, other: Version) -> int:
    return len({*one, *one.values()} ^ {*other, *other.values()})


def _id(cell: Cell, place: int) -> str:
    return str(cell.get("id", place))


def _digest(cell: Cell) -> str:
    return sha256(json.dumps([cell["source"], sorted(tags(cell))]).encode()).hexdigest()[:12]


def carry_over(mine: Notebook, base: Version, lesson: Notebook) -> Notebook:
    """The lesson, with all that the learner has changed or added since `base`."""
    places = {cell["id"]: [cell] for cell in lesson["cells"]}  # each cell, and what follows it
    here = opening = list[Cell]()
    ids = _ids_in_base(mine, base, lesson)
    for number, (known, cell) in enumerate(zip(ids, mine["cells"], strict=True)):
        here = places.get(known, here)
        if not cell["source"].strip() or _digest(cell) == base.get(known):
            continue
        own_id = f"own-{_digest(cell)}-{number}"
        if known not in places:
            here.append(cell | {"id": own_id})
        elif exercise_name(new := here[0]):
            here[0] = _tagged_like(new, cell) | {"id": known, "source": _answer_in(new, cell)}
        elif _digest(new) in (base.get(known), _digest(cell)):
            here[0] = cell | {"id": known}
        else:  # we changed it too. Theirs runs after ours, so that their words are the ones used.
            here.append(_tagged_like(new, cell) | {"id": own_id})
    cells = [cell for place in [opening, *places.values()] for cell in place]
    return lesson | {"cells": cells, "metadata": lesson["metadata"] | mine.get("metadata", {})}


def _tagged_like(new: Cell, mine: Cell) -> Cell:
    both = list(dict.fromkeys(tags(new) + tags(mine)))
    return mine | {"metadata": mine.get("metadata", {}) | {"tags": both}}


def _ids_in_base(mine: Notebook, base: Version, lesson: Notebook) -> list[str]:
    """Pasting a cell, or saving in some editors, gives it a new id. Then go by its content."""
    ids = [_id(cell, place) for place, cell in enumerate(mine["cells"])]
    lost = {digest: known for known, digest in base.items() if known not in ids}
    lost |= {exercise_name(new): new["id"] for new in lesson["cells"] if new["id"] not in ids}
    lost.pop("", "")
    return [
        known
        if known in base
        else lost.pop(_digest(cell), "") or lost.pop(exercise_name(cell), known)
        for known, cell in zip(ids, mine["cells"], strict=True)
    ]


def _answer_in(exercise: Cell, mine: Cell) -> str:
    """The learner's cell as it is, between the imports and the check that it lacks."""
    source, answer = exercise["source"], mine["source"].rstrip()
    before: list[str] = []
    after: list[str] = []
    lines = before
    for statement in ast.parse(source).body:
        text = ast.get_source_segment(source, statement) or ""
        if getattr(statement, "name", None) == exercise_name(exercise):
            lines = after
        elif f"\n{text}\n" not in f"\n{answer}\n":
            lines.append(text)
    return "\n\n\n".join(filter(None, ["\n".join(before), answer, "\n".join(after)]))
