"""`puzzlelib report`: how a class is doing, by the verdicts stored in its notebooks."""

import csv
import io
import re
from collections import Counter
from itertools import product
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from puzzlelib.exercises.handin import DAMAGE, MARKS, Attempt, attempts, read_notebook
from puzzlelib.markup import to_html
from puzzlelib.publish import course
from puzzlelib.publish.fonts import font_css
from puzzlelib.publish.rendering import template
from puzzlelib.publish.report_files import UNREADABLE, files_in, students

ABSENT = Attempt("", False, "untried", "", "This exercise is not in the notebook.")
PAGE = "It is a web page. Ask for the .ipynb that its “Save my work”, or Jupyter's Download, makes."
DAMAGED = "It is damaged or locked. Ask for it again."
CAUSES = {".html": PAGE, ".htm": PAGE, ".mhtml": PAGE, ".ipynb": DAMAGED, ".zip": DAMAGED}
# What a spreadsheet would run as a formula, or change as a number or a date: =1+1, 007, 3-14.
NOT_TEXT = re.compile(r"\s*([=+@-]|(0\d+|\d{12,}|\d+([-/:.eE]\d+)+)$)")


class HandIn(NamedTuple):
    path: PurePosixPath
    title: str
    attempts: dict[str, Attempt]  # by the heading of the exercise's column

    def progress(self) -> list[int]:
        statuses = [attempt.status for attempt in self.attempts.values()]
        return [statuses.count(status) for status in MARKS]


class Lesson(NamedTuple):
    title: str
    hand_ins: dict[str, HandIn]  # by student

    def columns(self) -> dict[str, dict[str, Attempt]]:
        """Each exercise's attempts, by student."""
        fullest_first = sorted(self.hand_ins.values(), key=lambda each: -len(each.attempts))
        return {
            name: {who: each.attempts.get(name, ABSENT) for who, each in self.hand_ins.items()}
            for name in dict.fromkeys(name for each in fullest_first for name in each.attempts)
        }

    @property
    def untried(self) -> bool:
        return not any(any(each.progress()[:-1]) for each in self.hand_ins.values())


class Report(NamedTuple):
    lessons: dict[str, Lesson]
    left_out: dict[PurePosixPath, str]  # and why

    def page(self) -> str:
        # Students hand in whole folders, so lessons that nobody has begun go last.
        lessons = dict(sorted(self.lessons.items(), key=lambda named: named[1].untried))
        everyone = sorted({who for lesson in lessons.values() for who in lesson.hand_ins})
        values = {"everyone": everyone, "marks": MARKS, "mistakes": _mistakes, "to_html": to_html}
        page = template("report.html.j2").render(values, lessons=lessons, left_out=self.left_out)
        return page.replace("/* fonts */", font_css(page), 1)

    def table(self) -> bytes:
        """CSV, with the byte order mark without which Excel would garble kana."""
        writer = csv.writer(text := io.StringIO())
        writer.writerow(["student", "lesson", "exercise", "status"])
        for name, lesson in self.lessons.items():
            for who, (exercise, column) in product(lesson.hand_ins, lesson.columns().items()):
                row = who, name, exercise, column[who].status
                writer.writerow(f"'{field}" if NOT_TEXT.match(field) else field for field in row)
        return text.getvalue().encode("utf-8-sig", "replace")


def read_class(source: Path) -> Report:
    report, hand_ins, playground = Report({}, {}), [], course.lessons()[0].stem
    for path, read in list(files_in(source)):  # a zip too big is refused before any is read
        try:
            if (hand_in := _hand_in(path, read())).attempts:
                hand_ins.append(hand_in)
            elif path.stem != playground:
                report.left_out[path] = "It has no exercises."
        except (*DAMAGE, *UNREADABLE):
            report.left_out[path] = CAUSES.get(path.suffix.lower(), "It is not a notebook.")
    if not hand_ins:
        found = "".join(f"\n  {path}: {why}" for path, why in [*report.left_out.items()][:10])
        raise ValueError(f"Found no notebook with exercises in {source}.{found}")
    lessons = _lessons(hand_ins)
    owners = students({path: name for path, (name, _) in lessons.items()})
    hand_ins.sort(key=HandIn.progress, reverse=True)
    for each in sorted(hand_ins, key=lambda h: (lessons[h.path], owners[h.path].casefold())):
        (name, title), who = lessons[each.path], owners[each.path]
        used = report.lessons.setdefault(name, Lesson(title, {})).hand_ins.setdefault(who, each)
        if used is not each:
            why = f"{who} handed this lesson in twice. Shown, as no less complete: {used.path}"
            report.left_out[each.path] = why
    return report


def _hand_in(path: PurePosixPath, data: bytes) -> HandIn:
    notebook = read_notebook(data)
    found = attempts(notebook)
    ours = {attempt.exercise for attempt in found if not attempt.own}
    prose = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] != "code")
    title = re.search(r"^# +(.+)", prose, re.MULTILINE)
    columns = {
        f"{each.exercise} (own)" if each.own and each.exercise in ours else each.exercise: each
        for each in found
    }
    return HandIn(path, title[1].strip() if title else "Own exercises", columns)


def _lessons(hand_ins: list[HandIn]) -> dict[PurePosixPath, tuple[str, str]]:
    """Each file's lesson, as a name and a title. Files are renamed, so go by the exercises."""
    shipped = [_hand_in(PurePosixPath(path.stem), path.read_bytes()) for path in course.lessons()]
    known = {name: (str(each.path), each.title) for each in shipped for name in each.attempts}
    titles: dict[frozenset[str], Counter[str]] = {}  # a student may have edited the title
    for each in hand_ins:
        titles.setdefault(frozenset(each.attempts), Counter())[each.title] += 1
    lessons, fullest = {}, dict[str, set[str]]()
    for each in sorted(hand_ins, key=lambda each: -len(each.attempts)):
        [(title, _)] = titles[frozenset(each.attempts)].most_common(1)
        if fullest.setdefault(title, set(each.attempts)).isdisjoint(each.attempts):
            title += f" ({min(each.attempts)})"  # another lesson has the same heading
        ours = [name for name, attempt in each.attempts.items() if not attempt.own]
        votes = [known[name] for name in ours if name in known] or [(title, title)]
        [(lessons[each.path], _)] = Counter(votes).most_common(1)
    return lessons


def _mistakes(column: dict[str, Attempt]) -> list[tuple[str, int]]:
    return Counter(each.mistake for each in column.values() if each.mistake).most_common(3)
