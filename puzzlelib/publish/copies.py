"""A learner's copies of the lessons, and when they move on to a newer version.

Running a lesson changes its file, so a copy is compared cell by cell with the versions that we
know: those once copied to its folder, and the first release, which kept no such record.
"""

import json
import os
from pathlib import Path

from puzzlelib.disk import write_whole
from puzzlelib.exercises.handin import DAMAGE, read_notebook
from puzzlelib.publish import course
from puzzlelib.publish.carrying import Version, carry_over, version_of
from puzzlelib.publish.saving import free_name, hashed, read_ledger

# Both hold each lesson's versions, oldest first, by the digests of their files.
FIRST_RELEASE = Path(__file__).with_name("first_release.json")
LEDGER = ".puzzlelib-copied.json"


def copy_lessons(folder: Path, update: bool = False) -> dict[str, str]:
    """Bring `folder` up to date as far as no work is lost. Returns the news of each lesson."""
    folder.mkdir(parents=True, exist_ok=True)
    ledger = read_ledger(FIRST_RELEASE) | read_ledger(folder / LEDGER)
    news = {}
    for lesson in course.lessons():
        shipped, versions = lesson.read_bytes(), ledger.setdefault(lesson.name, {})
        if hashed(shipped) not in versions:
            versions[hashed(shipped)] = version_of(read_notebook(shipped))
            write_whole(folder / LEDGER, json.dumps(ledger).encode())
        news[lesson.name] = _refresh(folder / lesson.name, shipped, versions, update)
    return {name: sentence for name, sentence in news.items() if sentence}


def _refresh(copy: Path, shipped: bytes, versions: dict[str, Version], update: bool) -> str:
    if not os.path.lexists(copy):
        write_whole(copy, shipped)
        return "added"
    if copy.is_symlink() or not copy.is_file() or (data := copy.read_bytes()) == shipped:
        return ""
    if hashed(data) in versions:
        write_whole(copy, shipped)
        return "replaced by the newer lesson; you had not changed it"
    try:
        cells = version_of(mine := read_notebook(data))
    except DAMAGE:
        if update or data.lstrip(b"\0")[:1] in b"{":  # the start of a notebook, or nothing
            return _replace(copy, shipped, "was damaged, so this is a fresh copy")
        return "is not a notebook; --update sets it aside for a fresh copy"
    base = min(reversed(versions.values()), key=lambda version: _distance(version, cells))
    deleted = {*base.values()} - {*cells.values(), *map(base.get, cells)}
    if base == versions[hashed(shipped)] and not (update and deleted):
        return ""
    if list(cells.values()) == list(base.values()):
        return _replace(copy, shipped, "replaced by the newer lesson; you had edited no cell")
    if not update:
        return "a newer lesson exists; add --update to carry your work into it"
    merged = carry_over(mine, base, read_notebook(shipped))
    data = json.dumps(merged, indent=1, ensure_ascii=False).encode()
    return _replace(copy, data, "updated with your work in it, ready for Run All")


def _replace(copy: Path, data: bytes, news: str) -> str:
    """Replace the copy once it is safe under another name, and add that name to the news."""
    write_whole(kept := free_name(copy, "old"), copy.read_bytes())
    write_whole(copy, data)
    return f"{news}; your file is kept as {kept.name}"


def _distance(one: Version, other: Version) -> int:
    return len({*one, *one.values()} ^ {*other, *other.values()})
