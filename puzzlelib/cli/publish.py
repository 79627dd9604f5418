"""The subcommands that get the course to people: `lab`, `handouts` and `worksheet`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from puzzlelib.cli.options import (
    AddCommand,
    add_rule_options,
    add_word_options,
    natural,
    rules_of,
    words_of,
)

WORKSHEETS = {
    "square": "complete the word square",
    "chain": "reach a chain of so many words",
    "cards": "word cards to cut out",
}


def lab(options: Namespace) -> None:
    from puzzlelib.publish.lab import copy_lessons, start_lab

    added = copy_lessons(options.folder)
    print(f"Your lessons are in {options.folder.resolve()}")
    print("Added:", ", ".join(path.stem for path in added) or "nothing new")
    print("Your work is never overwritten. For a fresh copy of a lesson, rename or delete yours")
    print("and run this command again.", flush=True)
    if not options.copy_only:
        start_lab(options.folder, options.for_jupyter)


def handouts(options: Namespace) -> None:
    from puzzlelib.publish.handouts import handouts

    paper = options.paper if options.pdf else None
    print(*handouts(options.notebooks, options.out, teacher=options.teacher, paper=paper), sep="\n")


def worksheet(options: Namespace) -> None:
    from puzzlelib.publish.worksheet import worksheet

    settings = {
        name: getattr(options, name)
        for name in ("level", "seed", "variants", "out", "pdf", "paper")
    }
    print(worksheet(options.kind, words_of(options), rules=rules_of(options), **settings))


def add_output_options(command: ArgumentParser, folder: str) -> None:
    command.add_argument(
        "--out", type=Path, default=folder, metavar="FOLDER", help=f"default: {folder}"
    )
    command.add_argument("--pdf", action="store_true", help="PDFs too; needs Chromium or Chrome")
    command.add_argument(
        "--paper", choices=("A4", "Letter"), default="A4", help="for --pdf; default: A4"
    )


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

    command = add("handouts", help="write the lessons as pages to e-mail or print")
    command.set_defaults(run=handouts)
    command.add_argument(
        "notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: every lesson"
    )
    command.add_argument("--teacher", action="store_true", help="the edition with the answers")
    add_output_options(command, "handouts")

    command = add("worksheet", help="make puzzles to print, and an answer key")
    command.set_defaults(run=worksheet)
    kinds = command.add_subparsers(required=True, dest="kind")
    for kind, task in WORKSHEETS.items():
        command = kinds.add_parser(kind, help=task)
        add_word_options(command)
        command.add_argument("--level", choices=("easy", "medium", "hard"), default="medium")
        command.add_argument("--seed", type=int, default=0, help="another gives other puzzles")
        command.add_argument("--variants", type=natural, default=1, help="so neighbours differ")
        add_rule_options(command)
        add_output_options(command, "worksheets")
