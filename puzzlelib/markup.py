"""Sentences and code for a web page. Whatever a word looks like, it stays text."""

import html
import re

from puzzlelib.sentences import pieces
from puzzlelib.words.errors import UnclearError


def escaped(text: str) -> str:
    """`text` with nothing that a browser would act on, or that Jupyter would take for a formula."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text, quote=False))


def to_html(sentence: str) -> str:
    """`sentence`, with its ticked words as code.

    >>> to_html("Try `<b>`.")
    'Try <code>&lt;b&gt;</code>.'
    """
    parts = enumerate(map(escaped, pieces(sentence)))
    return "".join(f"<code>{part}</code>" if i % 2 else part for i, part in parts)


def say(*sentences: str) -> str:
    """A paragraph for each sentence. Styles go inline, where an untrusted notebook keeps them."""
    opening = '<p style="margin: .3em 0; line-height: 1.6; overflow-wrap: anywhere">'
    page = "".join(f"{opening}{to_html(sentence)}</p>" for sentence in sentences if sentence)
    chip = "background: rgba(128, 128, 128, .16); padding: 1px 3px; word-break: keep-all"
    return page.replace("<code>", f'<code style="{chip}">')


def complain(error: Exception) -> str:
    bar = "border-left: 4px solid #b84a00; padding-left: .7em"
    why = error.for_widget() if isinstance(error, UnclearError) else str(error)
    return f'<div role="alert" style="{bar}">{say(why)}</div>'


def highlighted(code: str) -> str:
    from pygments import highlight  # slow to import, and a verdict shows no code
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    return str(highlight(code, PythonLexer(), formatter))


def code_block(code: str) -> str:
    look = "background: #f6f8fa; color: #1b1f24; padding: 10px; line-height: 1.4"
    return f'<pre style="{look}; white-space: pre-wrap">{highlighted(code).rstrip()}</pre>'


class Html:
    """A piece of a page, as the value of a cell."""

    def __init__(self, html: str, plain: str) -> None:
        self.html, self.plain = html, plain

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.plain
