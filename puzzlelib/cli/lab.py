"""`puzzlelib lab`: a learner's own copy of the lessons, in JupyterLab."""

from argparse import Namespace
from pathlib import Path

from puzzlelib.cli.options import AddCommand


def lab(options: Namespace) -> None:
    from puzzlelib.publish.lab import copy_lessons, start_lab

    added = copy_lessons(options.folder)
    print(f"Your lessons are in {options.folder.resolve()}")
    print("Added:", ", ".join(path.stem for path in added) or "nothing new")
    print("Your work is never overwritten. For a fresh copy of a lesson, rename or delete yours")
    print("and run this command again.", flush=True)
    if not options.copy_only:
        start_lab(options.folder, options.for_jupyter)


def add_commands(add: AddCommand) -> None:
    command = add(
        "lab",
        help="open your own copy of the lessons in JupyterLab",
        epilog="Any further options, such as --no-browser or --port 8900, go to JupyterLab.",
    )
    command.set_defaults(run=lab)
    command.add_argument(
        "folder", nargs="?", type=Path, default="puzzlelib-lessons", help="default: %(default)s"
    )
    command.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
