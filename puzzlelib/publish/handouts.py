"""`puzzlelib handouts`: a folder of pages that need no Python, no network and no fonts."""

import html
import os
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from pygments.formatters.html import HtmlFormatter

from puzzlelib.progress import progress_bar
from puzzlelib.publish import course, edition
from puzzlelib.publish.chapter import TEMPLATES, chapter, contents, notes, relink
from puzzlelib.publish.fonts import font_css, symbol_css
from puzzlelib.publish.pdf import find_browser, print_pdf

MARK = " | puzzlelib handout"  # ends the title of each page and PDF, so we know them as ours
INDEX, TEACHER = "index", ".teacher"


def handouts(
    notebooks: Sequence[Path] = (),
    out: Path = Path("handouts"),
    *,
    teacher: bool = False,
    paper: str | None = None,
) -> list[Path]:
    """Write a page for each notebook and an index, and PDFs if `paper` is "A4" or "Letter".

    A notebook that fails keeps its last page. The rest are written before the error is raised.
    """
    notebooks = list(dict.fromkeys(notebooks or course.lessons()))
    folder = Folder(out, teacher)
    _look_before_running(notebooks, folder, paper)
    chapters, failures = {}, []
    for number, path in enumerate(notebooks, 1):
        print(f"[{number}/{len(notebooks)}] Running {path.name}", file=sys.stderr, flush=True)
        try:
            with progress_bar(path.stem) as progress:
                chapters[path.stem] = chapter(edition.run(path, teacher, progress), path, teacher)
        except ValueError as error:
            failures.append(f"{error}\nThat notebook's last handout, if any, is unchanged.")
    written = folder.write(chapters) if chapters else []
    for page in [page for page in written if paper and page != folder.page(INDEX)]:
        print(f"Printing {page.name}", file=sys.stderr, flush=True)
        written.append(print_pdf(page, paper))
    if failures:
        raise ValueError("\n".join(failures))
    return written


def _look_before_running(notebooks: list[Path], folder: "Folder", paper: str | None) -> None:
    """Running takes a while, so first find every fault that can be found at once."""
    if paper:
        find_browser()
    taken = {INDEX}
    for path in notebooks:
        edition.read(path)
        if path.stem.lower() in taken or path.stem.lower().endswith(TEACHER):
            raise ValueError(f"Rename {path}: its handout would have another page's name.")
        taken.add(path.stem.lower())
    pages = [folder.page(path.stem) for path in notebooks]
    for file in [folder.page(INDEX), *pages, *(p.with_suffix(".pdf") for p in pages if paper)]:
        if file.exists() and not _is_ours(file):
            raise FileExistsError(f"{file} is not a handout. Move it, or choose another --out.")
    folder.path.mkdir(parents=True, exist_ok=True)


def _is_ours(file: Path) -> bool:
    # A PDF spells its title in hexadecimal unless it is all ASCII.
    spellings = MARK, MARK.encode("utf-16-be").hex().upper()
    return file.is_file() and any(mark.encode() in file.read_bytes() for mark in spellings)


class Folder:
    """The pages of one edition. Those from earlier runs stay in its index."""

    def __init__(self, path: Path, teacher: bool) -> None:
        self.path, self.teacher = path, teacher

    def page(self, stem: str) -> Path:
        return self.path / f"{stem}{TEACHER * self.teacher}.html"

    def titles(self) -> dict[str, str]:
        """The title of each chapter that is here already, by its notebook's stem."""
        titles = {}
        for file in filter(_is_ours, self.path.glob("*.html")):
            stem = file.stem.removesuffix(TEACHER)
            title = re.search(f"<title>(.*){re.escape(MARK)}", file.read_text("utf-8", "replace"))
            if title and stem != INDEX and file == self.page(stem):
                titles[stem] = html.unescape(title[1])
        return titles

    def write(self, chapters: dict[str, BeautifulSoup]) -> list[Path]:
        titles = self.titles() | {stem: _title(body, stem) for stem, body in chapters.items()}
        titles = dict(sorted(titles.items()))
        pages = {INDEX: BeautifulSoup("", "html.parser"), **chapters}
        return [self._write_page(stem, body, titles) for stem, body in pages.items()]

    def _write_page(self, stem: str, body: BeautifulSoup, titles: dict[str, str]) -> Path:
        guide = course.NOTES / f"{'README' if stem == INDEX else stem}.md"
        if self.teacher and guide.exists():
            body.append(notes(guide, "Teacher's notes"))
        files = {name: self.page(name).name for name in titles} | {"README": self.page(INDEX).name}
        relink(body, files)
        sections, heading = contents(body), body.select_one(".prose h1")
        environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
        render = partial(
            environment.get_template("handout.html.j2").render,
            stem=stem, titles=titles, files=files, index=files["README"], teacher=self.teacher,
            mark=MARK, sections=sections, heading=heading and heading.extract(), body=body,
            code_css=HtmlFormatter(style="xcode").get_token_style_defs(".highlight"),
        )  # fmt: skip
        text, formulas = render(), "".join(formula.get_text() for formula in body.select("math"))
        _replace(self.page(stem), render(fonts=font_css(text) + symbol_css(text, formulas)))
        return self.page(stem)


def _title(body: BeautifulSoup, stem: str) -> str:
    heading = body.select_one(".prose h1")
    return " ".join(heading.get_text().split()) if heading else stem


def _replace(file: Path, text: str) -> None:
    """Write all of `text` or none: a full disk must not cost the last good page."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
