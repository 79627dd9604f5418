"""The types of output that a handout treats specially, and how its kernel comes to send them."""

from typing import Any

from IPython.core.formatters import JSONFormatter
from IPython.display import display

from puzzlelib.exercises import ANSWER_TYPE, VERDICT_TYPE
from puzzlelib.publish.lab import LIVE

FORM = "application/vnd.puzzlelib.form+json"  # a widget's `for_handout()`
PIECE = "application/vnd.puzzlelib.piece+json"  # beside the HTML of a quiz, or of `show_source`
JUDGED = {VERDICT_TYPE, ANSWER_TYPE}
SHOWING = {FORM, PIECE, LIVE, *JUDGED}  # the line of code that shows one of these teaches nothing


def register(shell: Any) -> None:
    """Runs in the kernel, before the notebook's first cell."""
    shell.display_formatter.ipython_display_formatter.for_type(
        "puzzlelib.widgets.shown.Shown",
        lambda widget: display({FORM: widget.for_handout()}, raw=True),
    )
    pieces = JSONFormatter(parent=shell.display_formatter, print_method="_repr_piece_")
    pieces.for_type("puzzlelib.markup.Html", lambda _: {})
    shell.display_formatter.formatters[PIECE] = pieces
