"""The library's live source, for a lesson to show. The two cannot drift apart."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from puzzlelib.markup import Html, code_block


def show_source(*definitions: Callable[..., Any], spoiler: bool = False) -> Html:
    """The source of functions or classes. A `spoiler` is folded, and not printed."""
    names = ", ".join(definition.__qualname__ for definition in definitions)
    html = code_block("\n\n".join(map(source_of, definitions)))
    if spoiler:
        summary = f"<summary>The library's <code>{names}</code> (try the exercise first)</summary>"
        html = f'<details class="spoiler">{summary}{html}</details>'
    return Html(html, f"<source of {names}>")


def source_of(function: Callable[..., Any]) -> str:
    """The live source of a function or class. Its docstring keeps only the first paragraph."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    definition: Any = ast.parse("\n".join(lines)).body[0]
    if text := ast.get_docstring(definition):
        quote, summary = definition.body[0], " ".join(text.split("\n\n")[0].split())
        lines[quote.lineno - 1 : quote.end_lineno] = [f'    """{summary}"""']
    return "\n".join(lines)
