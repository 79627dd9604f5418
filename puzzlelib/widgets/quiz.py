"""A question whose every option explains itself. It is plain HTML, so it needs no kernel."""

from collections.abc import Mapping
from hashlib import sha256

from puzzlelib.markup import Html, to_html

BOX = (
    "border-left: 4px solid #e69f00; padding: 2px 12px; margin: 4px 0; font-size: 15px; "
    "line-height: 1.5"
)


def quiz(question: str, right: Mapping[str, str], wrong: Mapping[str, str]) -> Html:
    """`right` and `wrong` map options to their explanations.

    The options are shuffled, the same way each time. Sorted, the largest would always come last.
    """
    verdicts = {option: f"<b>✓ Yes.</b> {to_html(why)}" for option, why in right.items()}
    verdicts |= {option: f"<b>✗ No.</b> {to_html(why)}" for option, why in wrong.items()}
    shuffled = sorted(verdicts, key=lambda option: sha256(f"{question}{option}".encode()).digest())
    options = "".join(
        f'<details style="margin: 4px 0"><summary style="cursor: pointer">{to_html(option)}'
        f'</summary><p style="margin: 2px 0 6px 18px">{verdicts[option]}</p></details>'
        for option in shuffled
    )
    asked = f'<p style="margin: 4px 0"><b>{to_html(question)}</b></p>'
    return Html(f'<div class="quiz" style="{BOX}">{asked}{options}</div>', question)
