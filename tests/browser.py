"""A real browser for tests. Use it with `from browser import browser  # noqa: F401`."""

import pytest
from playwright.sync_api import sync_playwright

from puzzlelib.publish.pdf import QUIET, find_browser


def chromium():
    """The path of a Chromium or Chrome. Skips the test if there is none."""
    try:
        return find_browser()
    except FileNotFoundError as error:
        pytest.skip(str(error))


# One a module: Playwright holds the thread's event loop, which nbval and other modules need too.
@pytest.fixture(scope="module")
def browser():
    path = chromium()
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()
