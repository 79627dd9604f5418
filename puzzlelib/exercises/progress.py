"""A learner's own progress through the course, read from their saved lessons."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from puzzlelib.exercises.handin import DAMAGE, MARKS, UNCHECKED, Attempt, attempts, read_notebook
from puzzlelib.markup import Html, escaped, say

MEANINGS = {"stale": "edited since its check", UNCHECKED: "run its check again"}


def my_progress(folder: str | Path = ".") -> Html:
    """Which exercises you have done, and where to go on."""
    lessons: dict[Path, list[Attempt]] = {}
    for path in sorted(Path(folder).glob("[0-9][0-9]_*.ipynb")):
        with suppress(OSError, *DAMAGE):
            if ".old" not in path.stem and (found := attempts(read_notebook(path.read_bytes()))):
                lessons[path] = found
    if not lessons:
        return Html(say(nothing := "There are no saved lessons in this folder."), nothing)
    every = [(path, attempt) for path, found in lessons.items() for attempt in found]
    to_do = [(path, attempt) for path, attempt in every if attempt.status != "right"]
    plain = f"You have {len(every) - len(to_do)} of the {len(every)} exercises right."
    page = f"<b>{plain}</b>"
    for path, attempt in to_do[:1]:
        plain += f" Go on with {attempt.exercise} in {path.stem}."
        page += f" Go on with <code>{escaped(attempt.exercise)}</code> in {_link(path)}."
    rows = "".join(_row(path, found) for path, found in lessons.items())
    key = ", ".join(f"{mark} {MEANINGS.get(status, status)}" for status, mark in MARKS.items())
    note = say(f"{key}. This reads your saved files: save a lesson, then run this cell again.")
    return Html(f"<p>{page}</p><table>{rows}</table>{note}", plain)


def _link(path: Path) -> str:
    return f'<a href="{quote(path.as_posix())}">{escaped(path.stem)}</a>'


def _row(path: Path, found: list[Attempt]) -> str:
    marks = " &emsp;".join(f"{MARKS[each.status]}&nbsp;{escaped(each.exercise)}" for each in found)
    cells = (f'<td style="text-align: left">{cell}</td>' for cell in (_link(path), marks))
    return f"<tr>{''.join(cells)}</tr>"
