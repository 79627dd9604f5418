"""The library's live source, for a lesson to show. The two cannot drift apart."""

from collections.abc import Callable
from typing import Any

from puzzlelib.draw.film import source_of
from puzzlelib.markup import Html, code_block


def show_source(*definitions: Callable[..., Any], spoiler: bool = False) -> Html:
    """The source of functions or classes. A `spoiler` is folded, and not printed."""
    names = ", ".join(definition.__qualname__ for definition in definitions)
    html = code_block("\n\n".join(map(source_of, definitions)))
    if spoiler:
        summary = f"<summary>The library's <code>{names}</code> (try the exercise first)</summary>"
        html = f'<details class="spoiler">{summary}{html}</details>'
    return Html(html, f"<source of {names}>")
