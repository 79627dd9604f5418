"""A question whose every option explains itself. It is plain HTML, so it needs no kernel."""

import re
from collections.abc import Mapping

from puzzlelib.markup import Html, to_html

BOX = (
    "border-left: 4px solid #e69f00; padding: 2px 12px; margin: 4px 0; font-size: 15px; "
    "line-height: 1.5"
)


def _numbers_in_order(option: str) -> str:
    return re.sub(r"\d[\d,]*", lambda number: number[0].zfill(20), option)


def quiz(question: str, right: Mapping[str, str], wrong: Mapping[str, str]) -> Html:
    """`right` and `wrong` map options to their explanations. They are shown in sorted order."""
    verdicts = {option: f"<b>✓ Yes.</b> {to_html(why)}" for option, why in right.items()}
    verdicts |= {option: f"<b>✗ No.</b> {to_html(why)}" for option, why in wrong.items()}
    options = "".join(
        '<details style="margin: 4px 0"><summary style="cursor: '
        f'pointer">{to_html(option)}</summary>'
        f'<p style="margin: 2px 0 6px 18px">{verdicts[option]}</p></details>'
        for option in sorted(verdicts, key=_numbers_in_order)
    )
    html = (
        f'<div class="quiz" style="{BOX}"><p style="margin: '
        f'4px 0"><b>{to_html(question)}</b></p>{options}</div>'
    )
    return Html(html, question)
