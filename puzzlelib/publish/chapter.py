"""A notebook that has been run, as the HTML of a chapter."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Comment
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from puzzlelib import widgets
from puzzlelib.exercises import EXERCISES
from puzzlelib.markup import to_html
from puzzlelib.publish.edition import defined

TEMPLATES = Path(__file__).parent / "templates"
STILLS = {f"<{name}>" for name in widgets.__all__} - {"<Player>"}  # as each is in plain text


class Renderer(IPythonRenderer):
    """Markdown with its formulas as MathML, which a browser sets with no script."""

    def inline_html(self, html: str) -> str:
        # nbconvert looks for pictures in each tag on its own, which closes a <b> as it opens.
        return super().inline_html(html) if html.lower().startswith("<img") else html

    def inline_math(self, body: str) -> str:
        return self._mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return self._mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self._mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def _mathml(self, latex: str, display: str) -> str:
        try:
            mathml = convert(latex, display=display)
        except Exception:  # latex2mathml's errors have no common base
            return f"<code>{self.escape_html(latex)}</code>"
        return re.sub(r"<mi>(?=\w\w)", '<mi class="name">', mathml)  # log, max: not variables


def markdown(text: str, folder: Path, attachments: dict[str, dict[str, str]] | None = None) -> str:
    """`text` as HTML, with the pictures that it takes from `folder` or `attachments` inside."""
    renderer = Renderer(
        escape=False, embed_images=True, exclude_anchor_links=True, path=str(folder),
        attachments=attachments,
    )  # fmt: skip
    return MarkdownWithMath(renderer).render(text)


def chapter(notebook: NotebookNode, path: Path, teacher: bool) -> BeautifulSoup:
    exporter = HTMLExporter(template_file="cells.html.j2", extra_template_paths=[str(TEMPLATES)])
    exporter.register_filter("prose", lambda text, files=None: markdown(text, path.parent, files))
    exporter.register_filter("defined", defined)
    exporter.register_filter("sentence", to_html)
    resources = {"answers": EXERCISES if teacher else {}, "stills": STILLS}
    try:
        html, _ = exporter.from_notebook_node(notebook, resources)
    except InvalidNotebook as error:
        raise ValueError(f"{path.name}: {error}") from None
    page = BeautifulSoup(html, "html.parser")
    for comment in page.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()  # hidden in Jupyter, so a likely place for an answer
    for words in page.select(".prose span.live"):
        words.extract()  # they make sense only in a running notebook
    for option in page.select(".quiz details") if teacher else ():
        option["open"] = ""
    return page


def notes(path: Path, heading: str) -> BeautifulSoup:
    """A page of teacher's notes, as a section under `heading`."""
    text = markdown(path.read_text(encoding="utf-8"), path.parent)
    page = BeautifulSoup(f'<section class="notes prose">{text}</section>', "html.parser")
    for title in page.find_all(re.compile("^h[1-5]$")):
        title.name = f"h{int(title.name[1]) + 1}"
    for title in page.select("h2")[:1]:
        title.string = heading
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
    for picture in page.select('img:not([src^="data:"])'):
        link = page.new_tag("a", href=str(picture.get("src", "")))
        link.string = f"[Picture: {picture.get('alt') or link['href']}]"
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
