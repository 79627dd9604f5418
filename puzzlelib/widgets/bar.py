"""A progress bar for a notebook."""

from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets as ipw
from IPython.display import display

from puzzlelib.progress import Progress
from puzzlelib.widgets.controls import close
from puzzlelib.widgets.shown import live_view


@contextmanager
def progress_bar(task: str) -> Iterator[Progress]:
    """A bar that shows while the `with` block runs. Pass it to a search as `progress`."""
    bar = ipw.FloatProgress(max=1, description=task, style={"description_width": "auto"})
    shown = display(live_view(bar), raw=True, display_id=True)
    try:
        yield lambda done: setattr(bar, "value", done)
    finally:
        if shown:  # there is none outside a notebook
            shown.update({}, raw=True)
        close(bar)
