"""Two things to do with a search's `progress` callback: show a bar, or keep to a budget."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[float], None]  # told the fraction done; it may raise to stop the work


@contextmanager
def progress_bar(task: str) -> Iterator[Progress]:
    """A bar for the terminal. It appears only if the work takes over a second."""
    from tqdm import tqdm

    layout = "{desc} {bar} {percentage:3.0f}% {elapsed}"
    with tqdm(desc=task, total=1, delay=1, leave=False, disable=None, bar_format=layout) as bar:
        yield lambda done: bar.update(done - bar.n)


def budget(seconds: float) -> Progress:
    """A callback that raises `TimeoutError` once the time is up."""
    deadline = time.monotonic() + seconds

    def check(done: float) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError(f"stopped after {seconds:g} s, {done:.0%} of the way through")

    return check
