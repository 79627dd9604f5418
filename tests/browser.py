"""A real browser for tests. Use it with `from browser import browser  # noqa: F401`."""

import pytest
from playwright.sync_api import expect, sync_playwright

from puzzlelib.publish.pdf import QUIET, find_browser

# For every window, Chromium would load its own toolbar and a spare tab, at more cost than the page.
# This list replaces Playwright's, so it repeats those of its features that go online or lose input.
# With RenderDocument, a tab that reloads itself while Playwright drives it may crash.
OFF = """RenderDocument InitialWebUI WebUIReloadButton WebUIOmniboxPopup WebUIOmniboxAimPopup
SpareRendererForSitePerProcess PaintHolding DestroyProfileOnBrowserClose AimEnabled LensOverlay
MediaRouter NetworkTimeServiceQuerying OptimizationHints AvoidUnnecessaryBeforeUnloadCheckSync"""
LEAN = [*QUIET, "--disable-gpu", f"--disable-features={','.join(OFF.split())}"]

STARTED = "() => window.storageReady?.then(() => new Promise((started) => setTimeout(started)))"

expect.set_options(timeout=60_000)


def started(page):
    """The page, once its scripts have started, which is a frame after it has loaded."""
    page.evaluate(STARTED)
    return page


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
        launched = playwright.chromium.launch(executable_path=path, args=LEAN)
        yield launched
        launched.close()
