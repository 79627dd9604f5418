"""Printing a page to PDF, with a Chromium or Chrome that is already on the machine."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")
ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
QUIET = ("--disable-background-networking", "--disable-component-update", "--no-first-run")
SECONDS = 120


def find_browser() -> str:
    """The browser that PUZZLELIB_BROWSER names, or else the first that is found."""
    folders = filter(None, map(os.getenv, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    usual = [
        *COMMANDS,
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in ON_MACOS),
        *(str(Path(folder, program)) for folder in folders for program in ON_WINDOWS),
    ]
    named = os.getenv("PUZZLELIB_BROWSER")
    for program in filter(None, map(shutil.which, [named] if named else usual)):
        return program
    raise FileNotFoundError(
        f"Found no {named or 'browser'} to make a PDF with. Install Chromium or Google Chrome, or "
        "set PUZZLELIB_BROWSER to its path. Or leave out --pdf, and print from any browser."
    )


def pdf_of(page: str, paper: str | None = None) -> bytes:
    """Print self-contained HTML, on "A4" or "Letter" or else the paper that it asks for."""
    # A link to a neighbouring file would put this machine's folders into the PDF.
    page = re.sub(r'<a href="(?!#|\w+:)[^"]*"', "<a", page)
    page += f"<style>@page {{ size: {paper} }}</style>" if paper else ""
    try:
        return _print(page, None)
    except ChildProcessError:
        # A snap has a /tmp of its own, but can see what is in the home folder and not hidden.
        return _print(page, Path.home())


def _print(page: str, place: Path | None) -> bytes:
    deadline = time.monotonic() + SECONDS
    with tempfile.TemporaryDirectory("", "puzzlelib-", place, ignore_cleanup_errors=True) as here:
        copy, printed, log = (Path(here, f"page.{end}") for end in ("html", "pdf", "log"))
        copy.write_text(page, encoding="utf-8")
        # Its own profile keeps this run apart from a browser that is open already.
        command = [find_browser(), "--headless", *QUIET, f"--user-data-dir={here}"]
        command += ["--no-pdf-header-footer", f"--print-to-pdf={printed}", copy.as_uri()]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium will not start as root without it
        with log.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file) as browser:
            try:
                # Wait for the file and not for the browser: on macOS, Chrome may stay alive.
                while browser.poll() is None and not _is_whole(printed):
                    if time.monotonic() > deadline:
                        raise TimeoutError(f"The browser did not print the page in {SECONDS} s.")
                    time.sleep(0.05)
            finally:
                browser.terminate()
        if _is_whole(printed):
            return printed.read_bytes()
        why = log.read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise ChildProcessError(f"{command[0]} could not print the page. {why}".strip())


def _is_whole(pdf: Path) -> bool:
    return pdf.exists() and pdf.read_bytes().rstrip().endswith(b"%%EOF")
