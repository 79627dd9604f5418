"""The types of output that a handout treats specially, and how its kernel comes to send them."""

import os
import sys
from typing import Any

from IPython.core.formatters import JSONFormatter
from IPython.display import display

from puzzlelib.exercises import ANSWER_TYPE, VERDICT_TYPE
from puzzlelib.publish.stored import LIVE

FORM = "application/vnd.puzzlelib.form+json"  # a widget's `for_handout()`
PIECE = "application/vnd.puzzlelib.piece+json"  # beside the HTML of a quiz, or of `show_source`
OPENED = "application/vnd.puzzlelib.opened+json"
JUDGED = {VERDICT_TYPE, ANSWER_TYPE}
SHOWING = {FORM, PIECE, LIVE, *JUDGED}  # the line of code that shows one of these teaches nothing

Opened = dict[str, bool]  # the paths that a lesson tried to open, and whether it made each
_opened: Opened = {}


def register(shell: Any) -> None:
    """Runs in the kernel, before the notebook's first cell."""
    shell.display_formatter.ipython_display_formatter.for_type(
        "puzzlelib.widgets.shown.Shown",
        lambda widget: display({FORM: widget.for_handout()}, raw=True),
    )
    pieces = JSONFormatter(parent=shell.display_formatter, print_method="_repr_piece_")
    pieces.for_type("puzzlelib.markup.Html", lambda _: {})
    shell.display_formatter.formatters[PIECE] = pieces


def note_files(absent: list[str]) -> None:
    """Runs in the kernel. From now on it notes what is opened, and cannot read what is `absent`."""

    def heard(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "import":
            for end in (".py", f"{os.sep}__init__.py"):
                _opened.setdefault(arguments[0].replace(".", os.sep) + end, False)
        elif event == "open":
            name = os.path.normpath(str(arguments[0]))
            if not _opened.setdefault(name, bool(arguments[2] & os.O_CREAT)) and name in absent:
                raise FileNotFoundError(name)

    sys.addaudithook(heard)


def show_files() -> None:
    display({OPENED: dict(_opened)}, raw=True)
