"""Settings for the whole suite."""

import gc
import os
import sys
from functools import cache

import pytest
from hypothesis import settings

from puzzlelib.publish import fonts

# These start first, so that no worker is left to finish one alone.
LONGEST = {
    "test_runnable", "test_in_jupyterlab", "test_course_handouts", "test_lessons", "test_course",
    "test_first_release",
}  # fmt: skip

sys.modules["rfc3987_syntax"] = None  # as the command does, in puzzlelib/cli
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or each kernel's numpy starts threads that only spin

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    fonts._font_face = cache(fonts._font_face)  # many tests cut the same letters from a large font
    if sys.platform == "linux":  # elsewhere, a fork is unsafe or impossible
        import forked_kernels

        forked_kernels.use()


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in LONGEST)


def pytest_collection_finish():
    gc.freeze()  # the modules and tests are here to stay, so the collector need not visit them


def pytest_terminal_summary(terminalreporter):
    if os.environ.get("CI") and terminalreporter.stats.get("skipped"):
        pytest.exit("Tests were skipped, and in CI every one must run.", returncode=1)
