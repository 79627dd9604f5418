"""An edition that has been run, as the HTML of a chapter."""

import ast
import base64
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert.filters.ansi import strip_ansi

from puzzlelib.exercises import EXERCISES
from puzzlelib.exercises.statements import IMPORT, statements, without
from puzzlelib.markup import highlighted, to_html
from puzzlelib.publish.edition import Cell
from puzzlelib.publish.forms import FORM, JUDGED, SHOWING
from puzzlelib.publish.lab import LIVE
from puzzlelib.publish.prose import markdown
from puzzlelib.publish.rendering import template
from puzzlelib.publish.running import without_judging
from puzzlelib.widgets.static import embed, lists_once, scripts


def chapter(cells: list[Cell], path: Path, teacher: bool, runs: bool = False) -> BeautifulSoup:
    forms = (output.get("data", {}).get(FORM) for cell in cells for output in cell.outputs)
    html = template("cells.html.j2").render(
        cells=cells, answers=EXERCISES if teacher else {}, runs=runs, embed=embed,
        FORM=FORM, JUDGED=JUDGED, LIVE=LIVE, highlighted=highlighted, to_html=to_html,
        strip_ansi=strip_ansi, base64=base64, shown=lambda cell: shown_code(cell, cells),
        prose=lambda text, attached=None: markdown(text, path, attached),
        scripts=scripts([*(form["front"] for form in forms if form), "player" if runs else None]),
    )  # fmt: skip
    page = BeautifulSoup(lists_once(html), "html.parser")
    for words in page.select(".prose .live"):
        words.extract()  # they make sense only in a running notebook
    for option in page.select(".quiz details, details.reveal") if teacher else ():
        option["open"] = ""
    return page


def shown_code(cell: Cell, cells: list[Cell]) -> str:
    """A cell's code, less what only serves a widget or the judge."""
    if cell.tags & {"quiz", "hide-code"}:
        return ""
    code = without_judging(cell.source, cells)
    last = statements(code)[-1:] if cell.kinds & SHOWING else []
    showing = [statement.lineno for statement in last if isinstance(statement, ast.Expr)]
    ours = re.compile(r"(from|import) puzzlelib\.(widgets|exercises)\b")
    code = without(code, lambda s: s.lineno in showing or ours.match(ast.unparse(s)))
    only_imports = all(isinstance(s, IMPORT) for s in statements(code))
    return "" if showing and only_imports else code


def notes(path: Path) -> BeautifulSoup:
    """A page of teacher's notes, as a section of a chapter."""
    text = markdown(re.sub(r"\A# .*", "# Teacher's notes", path.read_text("utf-8")), path)
    page = BeautifulSoup(f'<section class="notes prose">{text}</section>', "html.parser")
    for title in page.find_all(re.compile("^h[1-5]$")):
        title.name = f"h{int(title.name[1]) + 1}"
    return page


def contents(page: BeautifulSoup) -> list[tuple[str, str]]:
    """Give each heading the id that Jupyter would. Returns the sections' ids and titles."""
    taken: set[str] = set()
    for heading in page.select(".prose :is(h1, h2, h3, h4)"):
        name = heading.get_text().strip().replace(" ", "-")
        while name in taken:
            name += "-"
        taken.add(name)
        heading["id"] = name
    return [(str(heading["id"]), heading.get_text()) for heading in page.select(".prose h2")]


def relink(page: BeautifulSoup, files: Mapping[str, str]) -> None:
    """Point links at the handouts in `files`, by stem, and leave nothing that needs fetching."""
    for picture in page.select(':is(img, iframe, video, audio)[src]:not([src^="data:"])'):
        link = page.new_tag("a", href=str(picture["src"]))
        link.string = f"[See: {picture.get('alt') or link['href']}]"
        picture.replace_with(link)
    for link in page.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme or not url.path:
            continue
        target = PurePosixPath(unquote(url.path))
        if target.suffix in (".ipynb", ".md") and target.stem in files:
            link["href"] = quote(files[target.stem]) + (url.fragment and f"#{url.fragment}")
        else:
            link.unwrap()  # that file does not travel with the handout
