"""Widgets in a page with no kernel. They run the very files that JupyterLab runs."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

FRONTS = Path(__file__).parent  # each is an anywidget module, NAME.js, and perhaps a NAME.css
IMPORT = re.compile(r'^import .*"\./(.*)";$', re.MULTILINE)
OWN_LINKS = re.compile(r"^(import .*|export )", re.MULTILINE)


class Form(TypedDict):
    still: str  # HTML, for as long as no script has run
    front: str | None
    state: dict[str, Any]  # what the front end finds in its model


def embed(form: Form) -> str:
    """The still, which `scripts` brings to life if the form has a front end."""
    still = f'<div class="still">{form["still"]}</div>'
    if not form["front"]:
        return f'<div class="shown">{still}</div>'
    state = json.dumps(form["state"], ensure_ascii=False, separators=(",", ":"))
    state = state.replace("<", r"\u003c")  # so that no word can end the script
    return (
        f'<div class="shown" data-front="{form["front"]}">{still}'
        f'<script type="application/json">{state}</script></div>'
    )


def lists_once(page: str) -> str:
    """`page`, with each repeat of a packed list of words cut down to the checksum at its end."""
    for packed in dict.fromkeys(re.findall(r'"packed":"([^"]+)"', page)):
        before, _, after = page.partition(packed)
        page = before + packed + after.replace(packed, packed[-16:])
    return page


def scripts(fronts: Iterable[str | None]) -> str:
    """What a page needs, once and anywhere in it, for the forms that have these front ends."""
    names = sorted(set(filter(None, fronts)))
    if not names:
        return ""
    css = "".join(_read(f"{name}.css") for name in ["static", *names])
    # A page on disk cannot import a module, so each becomes a function that returns its export.
    starts = "".join(
        f'start("{name}", () => {{\n{module(name).replace("export default", "return")}}});\n'
        for name in names
    )
    return f'<style>{css}</style><script type="module">{module("static")}{starts}</script>'


def module(front: str) -> str:
    """A front end as the one file that anywidget wants: its imports give way to their files."""
    return IMPORT.sub(lambda line: OWN_LINKS.sub("", _read(line[1])), _read(f"{front}.js"))


def _read(name: str) -> str:
    return (FRONTS / name).read_text(encoding="utf-8") if (FRONTS / name).exists() else ""
