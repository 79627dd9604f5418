"""A real JupyterLab, started as a learner starts it, for browser tests and benchmarks."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import nbformat


def announced(server, runtime):
    """What a Jupyter server writes down about itself, once it listens. It writes first."""
    for _ in range(2400):
        assert server.poll() is None, f"JupyterLab stopped; see {runtime.parent}"
        for file in runtime.glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError, ConnectionRefusedError):
                about = json.loads(file.read_text(encoding="utf-8"))
                socket.create_connection(("127.0.0.1", about["port"])).close()
                return about
        time.sleep(0.05)
    raise TimeoutError("JupyterLab did not start")


@contextmanager
def jupyterlab(folder):
    """Yields a function that makes the address of a notebook in `folder / "lessons"`."""
    token = secrets.token_hex()
    homes = ("CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR")
    own = {f"JUPYTER_{home}": str(folder / home) for home in homes} | {"JUPYTER_TOKEN": token}
    start = "from puzzlelib.cli import main; main()"
    command = [sys.executable, "-c", start, "lab", folder / "lessons", "--no-browser", "--port=0"]
    command.append("--expose-app-in-browser")  # as `jupyterapp`, for the scripts below
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, env=os.environ | own, stdout=log, stderr=log)
    try:
        url = announced(server, folder / "RUNTIME_DIR")["url"]
        yield lambda name: f"{url}doc/tree/{name}?token={token}&reset"
    finally:
        server.terminate()
        server.wait()


def write_notebook(path, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def open_notebook(browser, address, height=3000):
    page = browser.new_page(viewport={"width": 1280, "height": height})
    page.set_default_timeout(60_000)
    page.goto(address)
    wait_for_kernel(page)
    return page


def switch_to(page, name, height):
    """Close what is open, kernel and all, and open another notebook, without loading the page."""
    page.evaluate("""async () => {
      for (const panel of [...jupyterapp.shell.widgets("main")]) {
        await panel.sessionContext?.shutdown();
        panel.dispose();
      }
    }""")
    page.set_viewport_size({"width": 1280, "height": height})
    page.evaluate(
        "async (path) => void await jupyterapp.commands.execute('docmanager:open', {path})", name
    )
    wait_for_kernel(page)


def wait_for_kernel(page):
    """A cell that is run while the kernel is still connecting is dropped."""
    page.wait_for_selector(".jp-Cell")
    page.wait_for_function(
        """() => {
      const context = jupyterapp.shell.currentWidget?.sessionContext;
      return context?.isReady && context.kernelDisplayStatus === "idle";
    }""",
        polling=100,
    )
    page.evaluate("jupyterapp.restored.then(() => {})")


def run_all(page):
    page.click('.lm-MenuBar-itemLabel:text-is("Run")')
    page.click('.lm-Menu-itemLabel:text-is("Run All Cells")')
