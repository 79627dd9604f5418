"""The library's live source, for a lesson to show. The two cannot drift apart."""

from collections.abc import Callable
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from puzzlelib.draw.film import source_of


def highlighted(code: str) -> str:
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    return str(highlight(code, PythonLexer(), formatter))


def code_block(code: str) -> str:
    look = (
        "background: #f6f8fa; color: #1b1f24; padding: 10px; line-height: 1.4; white-space: "
        "pre-wrap"
    )
    return f'<pre style="{look}">{highlighted(code).rstrip()}</pre>'


class Html:
    """A piece of a page, as the value of a cell."""

    def __init__(self, html: str, plain: str) -> None:
        self.html, self.plain = html, plain

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.plain


def show_source(*definitions: Callable[..., Any], spoiler: bool = False) -> Html:
    """The source of functions or classes. A `spoiler` is folded, and not printed."""
    names = ", ".join(definition.__qualname__ for definition in definitions)
    html = code_block("\n\n".join(map(source_of, definitions)))
    if spoiler:
        summary = f"<summary>The library's <code>{names}</code> (try the exercise first)</summary>"
        html = f'<details class="spoiler">{summary}{html}</details>'
    return Html(html, f"<source of {names}>")
