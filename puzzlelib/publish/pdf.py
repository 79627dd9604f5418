"""Printing a page to PDF, with a Chromium or Chrome that is already on the machine."""

import os
import re
import shutil
import subprocess
import tempfile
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


def print_pdf(html_path: str | Path, paper: str | None = None) -> Path:
    """Print a self-contained page, on "A4" or "Letter" or else the paper that it asks for.

    Returns the PDF's path: the page's own, ending in .pdf.
    """
    page = Path(html_path)
    # A link to a neighbouring file would put this machine's folders into the PDF.
    text = re.sub(r'<a href="(?!#|\w+:)[^"]*"', "<a", page.read_text(encoding="utf-8"))
    text += f"<style>@page {{ size: {paper} }}</style>" if paper else ""
    # Its own profile keeps this run apart from a browser that is open already.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy, printed = Path(scratch, "page.html"), Path(scratch, "page.pdf")
        copy.write_text(text, encoding="utf-8")
        command = [find_browser(), "--headless", *QUIET, f"--user-data-dir={scratch}"]
        command += ["--no-pdf-header-footer", f"--print-to-pdf={printed}", copy.as_uri()]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium will not start as root without it
        try:
            run = subprocess.run(command, capture_output=True, timeout=SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"{command[0]} did not print {page.name} in {SECONDS} s.") from None
        if not printed.exists():
            why = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise OSError(f"{command[0]} could not print {page.name}. {why}".strip())
        return shutil.copyfile(printed, page.with_suffix(".pdf"))
