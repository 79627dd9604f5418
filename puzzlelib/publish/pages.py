"""Chapters as whole pages, linked to each other and to an index."""

import html
import re
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup

from puzzlelib.publish import course
from puzzlelib.publish.chapter import contents, notes, relink
from puzzlelib.publish.fonts import EVERY_KANA, font_css, symbol_css
from puzzlelib.publish.rendering import template
from puzzlelib.widgets.static import module

MARK = " | puzzlelib handout"  # ends the title of each page, so that a later index can list it
INDEX, TEACHER = "index", ".teacher"
NOT_A_CHAPTER = re.compile(r"^index$|\.(teacher|new\d*)$", re.IGNORECASE)
IN_VERDICTS = "✓✗→" + EVERY_KANA


@dataclass
class Chapter:
    body: BeautifulSoup = field(default_factory=lambda: BeautifulSoup("", "html.parser"))
    lists: set[str] = field(default_factory=set)  # the dictionaries to credit
    notebook: str = ""  # for "Save my work", if its exercises run


@dataclass
class Folder:
    """The pages of one edition. Those from earlier runs stay in its index."""

    path: Path
    teacher: bool
    python: dict[str, object] | None = None  # where runnable pages find it

    def file(self, stem: str, suffix: str = ".html") -> Path:
        return self.path / f"{stem}{TEACHER if self.teacher else ''}{suffix}"

    def pages(self, chapters: dict[str, Chapter]) -> dict[str, str]:
        """The HTML of the index and of each chapter, by its notebook's stem."""
        titles = self._earlier_titles()
        for stem, chapter in chapters.items():
            heading = chapter.body.select_one(".prose h1")
            titles[stem] = " ".join(heading.get_text().split()) if heading else stem
        titles, chapters = dict(sorted(titles.items())), {INDEX: Chapter(), **chapters}
        return {stem: self._page(stem, chapter, titles) for stem, chapter in chapters.items()}

    def _earlier_titles(self) -> dict[str, str]:
        titles = {}
        for file in filter(Path.is_file, self.path.glob("*.html")):
            stem = file.stem.removesuffix(TEACHER)
            title = re.search(f"<title>(.*){re.escape(MARK)}", file.read_text("utf-8", "replace"))
            if title and file == self.file(stem) and not NOT_A_CHAPTER.search(stem):
                titles[stem] = html.unescape(title[1])
        return titles

    def _page(self, stem: str, chapter: Chapter, titles: dict[str, str]) -> str:
        body, guide = chapter.body, course.NOTES / f"{'README' if stem == INDEX else stem}.md"
        if self.teacher and guide.exists():
            body.append(notes(guide))
        files = {name: self.file(name).name for name in titles} | {"README": self.file(INDEX).name}
        relink(body, files)
        sections, heading = contents(body), body.select_one(".prose h1")
        page = template("handout.html.j2").render(
            stem=stem, titles=titles, files=files, index=files["README"],
            mark=MARK, sections=sections, heading=heading and heading.extract(), body=body,
            lists=chapter.lists, notebook=chapter.notebook, python=self.python,
            lesson=self.file(stem).stem, module=module, teacher=self.teacher,
        )  # fmt: skip
        formulas = "".join(formula.get_text() for formula in body.select("math"))
        text = page + IN_VERDICTS if chapter.notebook else page
        return page.replace("/* fonts */", font_css(text) + symbol_css(text, formulas), 1)
