"""What cannot be run here, against stand-ins that behave as those systems' own docs say."""

import asyncio
import ctypes
import io
import os
import sys
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest

from puzzlelib.cli import set_encoding
from puzzlelib.publish import edition, pdf, running

BROWSER = """\
#!{python}
import os, sys, time
from pathlib import Path
target = Path(next(word for word in sys.argv if word.startswith("--print-to-pdf=")).split("=")[1])
{behaviour}
"""


@pytest.fixture
def browser_that(tmp_path, monkeypatch):
    def install(behaviour):
        program = tmp_path / "browser"
        program.write_text(BROWSER.format(python=sys.executable, behaviour=behaviour))
        program.chmod(0o755)
        monkeypatch.setenv("PUZZLELIB_BROWSER", str(program))
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        Path.home().mkdir()

    return install


def test_chrome_that_stays_alive_on_macos_is_ended(browser_that):
    browser_that(
        "with target.open('w') as file:\n"
        "    print('%PDF', os.getpid(), file=file, flush=True)\n"
        "    time.sleep(0.2)\n"
        "    print('%%EOF', file=file)\n"
        "time.sleep(600)"
    )
    _, process, end = pdf.pdf_of("page").split()
    assert end == b"%%EOF"
    with pytest.raises(ProcessLookupError):
        os.kill(int(process), 0)


def test_a_snap_sees_only_the_home_folder_and_nothing_hidden_there(browser_that):
    browser_that(
        "if target.is_relative_to(Path.home()) and '/.' not in str(target):\n"
        "    target.write_text(target.with_suffix('.html').read_text() + '%%EOF')"
    )
    assert pdf.pdf_of("page") == b"page%%EOF"
    assert list(Path.home().iterdir()) == []


def test_a_browser_that_fails_is_quoted(browser_that):
    browser_that("target.write_text('%PDF, cut short'); sys.exit('No room')")
    with pytest.raises(OSError, match="No room"):
        pdf.pdf_of("page")


@pytest.mark.parametrize(
    ("code_page", "read"), [(932, "りんご"), (65001, "りんご"), (437, r"\u308a\u3093\u3054")]
)
def test_powershell_reads_a_pipe_in_the_consoles_code_page(monkeypatch, code_page, read):
    kernel32 = SimpleNamespace(GetConsoleOutputCP=lambda: code_page)
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        windows.setattr(sys, "platform", "win32")
        windows.delenv("PYTHONIOENCODING", raising=False)
        set_encoding(pipe)
    print("りんご", end="", file=pipe, flush=True)
    assert pipe.buffer.getvalue().decode(f"cp{code_page}") == read


@pytest.mark.filterwarnings("error:Proactor")
def test_a_kernel_is_not_run_on_windows_proactor_loop(notebook, monkeypatch):
    """pyzmq's own Windows code runs, on a system whose default loop is a proactor."""
    import zmq.asyncio

    class Proactor(asyncio.SelectorEventLoop):
        pass

    monkeypatch.setattr(asyncio, "ProactorEventLoop", Proactor, raising=False)
    for module in (asyncio, asyncio.events):
        monkeypatch.setattr(module, "new_event_loop", Proactor)
    monkeypatch.setattr(zmq.asyncio, "_get_selector", zmq.asyncio._get_selector_windows)
    cells = edition.select(path := notebook("print(6 * 7)"), teacher=False)
    running.run(running.code_of(cells), path, Event())
    assert cells[0].outputs[0]["text"] == "42\n"
