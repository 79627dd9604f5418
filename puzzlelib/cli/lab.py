"""`puzzlelib lab`: a learner's own copy of the lessons, in JupyterLab."""

from argparse import Namespace
from pathlib import Path

from puzzlelib.cli.options import AddCommand


def lab(options: Namespace) -> None:
    from puzzlelib.publish.copies import copy_lessons
    from puzzlelib.publish.lab import start_lab

    print(f"Your lessons are in {options.folder.resolve()}")
    for name, news in copy_lessons(options.folder, options.update).items():
        print(f"  {name}: {news}")
    print("For a fresh copy of a lesson, rename yours and run this command again.", flush=True)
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
    command.add_argument("--update", action="store_true", help="carry your work into newer lessons")
