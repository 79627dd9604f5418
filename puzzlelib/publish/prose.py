"""Markdown as HTML that needs nothing else: formulas as MathML, and pictures inside."""

import base64
import mimetypes
import re
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

Attachments = dict[str, dict[str, str]]
PICTURE = re.compile(
    r"""!\[[^\]]*\]\( *<?(?P<markdown>(?:[^()<>\n]|\([^()]*\))+?)>?(?: +"[^"]*")? *\)"""
    r"""|<img\s[^>]*?\bsrc *= *(["'])?(?P<html>(?(2).*?(?=\2)|[^\s>]+))"""
    r"""|^\[[^\]]+\]: *<?(?P<reference>.+?\.(?:png|jpe?g|gif|svg|webp))>? *$"""
    r"""|(?s:(`+).*?\5)""",  # code, in which a picture is only an example
    re.IGNORECASE | re.MULTILINE,
)


def with_pictures(text: str, path: Path, attachments: Attachments) -> str:
    """Markdown from the file at `path`, with the pictures beside it or attached put inside."""

    def embedded(match: re.Match[str]) -> str:
        group = match.lastgroup
        if not group or urlsplit(match[group]).scheme in ("http", "https", "data"):
            return match[0]
        address = _picture(unquote(match[group]), path.parent, attachments)
        if not address:
            print(f"{path.name}: found no picture `{match[group]}`.", file=sys.stderr)
            return match[0]
        start, end = match.span(group)
        return text[match.start() : start] + address + text[end : match.end()]

    return PICTURE.sub(embedded, text)


def _picture(name: str, folder: Path, attachments: Attachments) -> str:
    attached = {f"attachment:{unquote(key)}": forms for key, forms in attachments.items()}
    for kind, data in attached.get(name, {}).items():
        return f"data:{kind};base64,{''.join(data.split())}"
    kind = mimetypes.guess_type(name)[0] or ""
    if kind.startswith("image/") and (folder / name).is_file():
        return f"data:{kind};base64,{base64.b64encode((folder / name).read_bytes()).decode()}"
    return ""


class Renderer(IPythonRenderer):
    """Markdown with its formulas as MathML, which a browser sets with no script."""

    def _embed_image_or_attachment(self, src: str) -> str:
        return src  # `with_pictures` has done it, and has named any that is missing

    def inline_math(self, body: str) -> str:
        return self.block_math(body, "inline")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def block_math(self, body: str, display: str = "block") -> str:
        try:
            mathml = convert(body, display=display)
        except Exception:  # latex2mathml's errors have no common base
            return f"<code>{self.escape_html(body)}</code>"
        return re.sub(r"<mi>(?=\w\w)", '<mi class="name">', mathml)  # log, max: not variables


def markdown(text: str, path: Path, attachments: Attachments | None = None) -> str:
    renderer = Renderer(escape=False, exclude_anchor_links=True)
    page = MarkdownWithMath(renderer).render(with_pictures(text, path, attachments or {}))
    return str(BeautifulSoup(page, "html.parser"))  # so that a tag left open ends with its cell
