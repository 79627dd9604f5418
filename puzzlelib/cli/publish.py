"""The subcommands that get the course to a class and back: lab, handouts, worksheet and report."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from puzzlelib.cli.options import Add, add_rules, add_words, natural, picked, rules_of, words_of

DEFAULT = "default: %(default)s"
LESSONS = Path("puzzlelib-lessons")
WORKSHEETS = {
    "square": "complete the word square",
    "chain": "reach a chain of so many words",
    "cards": "word cards to cut out",
    "trace": "draw the trie, and follow the searches by hand",
}


def lab(options: Namespace) -> None:
    from puzzlelib.publish.copies import copy_lessons
    from puzzlelib.publish.lab import start_lab

    print(f"Your lessons are in {options.folder.resolve()}")
    for name, news in copy_lessons(options.folder, options.update).items():
        print(f"  {name}: {news}")
    print("For a fresh copy of a lesson, rename yours and run this command again.", flush=True)
    if not options.copy_only:
        start_lab(options.folder, options.for_jupyter)


def handouts(options: Namespace) -> None:
    from puzzlelib.publish.handouts import handouts

    if not options.paths and (LESSONS.is_dir() or any(Path().glob("*.ipynb"))):
        print("These are the lessons as shipped. For your own, name their folder.", file=sys.stderr)
    settings = picked(options, "paths", "out", "teacher", "notebooks", "runtime")
    paper = options.paper if options.pdf else None
    print(*handouts(paper=paper, runs=options.runnable, **settings), sep="\n")


def worksheet(options: Namespace) -> None:
    from puzzlelib.publish.worksheet import worksheet

    settings = picked(options, "level", "seed", "variants", "out", "pdf", "paper")
    print(worksheet(options.kind, words_of(options), rules=rules_of(options), **settings))


def report(options: Namespace) -> None:
    from puzzlelib.publish.report import read_class
    from puzzlelib.publish.saving import save

    found = read_class(options.hand_ins)
    for path, why in found.left_out.items():
        print(f"Left out {path}. {why}")
    print(save(options.out, found.page().encode(errors="replace")))
    if options.csv:
        print(save(options.csv, found.table()))


def add_output(command: ArgumentParser, folder: str) -> None:
    command.add_argument("--out", type=Path, metavar="FOLDER", help=f"default: {folder}")
    command.add_argument("--pdf", action="store_true", help="PDFs too; needs Chromium or Chrome")
    command.add_argument(
        "--paper", choices=("A4", "Letter"), default="A4", help="for --pdf; default: A4"
    )


def add_commands(add: Add) -> None:
    command = add(lab, "open your own copy of the lessons in JupyterLab")
    command.epilog = "Any further options, such as --no-browser or --port 8900, go to JupyterLab."
    command.add_argument("folder", nargs="?", type=Path, default=LESSONS, help=DEFAULT)
    command.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    command.add_argument("--update", action="store_true", help="carry your work into newer lessons")

    command = add(handouts, "write the lessons as pages to e-mail or print")
    command.add_argument(
        "paths", nargs="*", type=Path, metavar="NOTEBOOK", help="or a folder; default: as shipped"
    )
    edition = command.add_mutually_exclusive_group()
    edition.add_argument("--teacher", action="store_true", help="with answers, in teacher-handouts")
    edition.add_argument("--notebooks", action="store_true", help="the students' notebooks too")
    command.add_argument("--runnable", action="store_true", help="check exercises in the page")
    command.add_argument(
        "--runtime", type=Path, metavar="PATH", help="Pyodide's archive or folder, to run offline"
    )
    add_output(command, "handouts")

    command = add(worksheet, "make puzzles to print, and an answer key")
    kinds = command.add_subparsers(required=True, dest="kind")
    for kind, task in WORKSHEETS.items():
        command = kinds.add_parser(kind, help=task)
        add_words(command)
        command.add_argument("--level", choices=("easy", "medium", "hard"), default="medium")
        command.add_argument("--seed", type=int, default=0, help="another gives other puzzles")
        command.add_argument("--variants", type=natural, default=1, help="so neighbours differ")
        add_rules(command)
        add_output(command, "worksheets")
        command.set_defaults(out="worksheets")

    command = add(report, "see how a class is doing; runs none of its code")
    command.add_argument("hand_ins", type=Path, metavar="FOLDER_OR_ZIP")
    command.add_argument("--out", type=Path, default="report.html", metavar="FILE", help=DEFAULT)
    command.add_argument("--csv", type=Path, metavar="FILE", help="a table for a spreadsheet too")
