"""`puzzlelib handouts`, and the options of every subcommand that writes pages."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from puzzlelib.cli.options import AddCommand


def handouts(options: Namespace) -> None:
    from puzzlelib.publish.handouts import handouts

    paper = options.paper if options.pdf else None
    settings = {"teacher": options.teacher, "paper": paper, "notebooks": options.notebooks}
    settings |= {"runs": options.runnable or bool(options.runtime), "runtime": options.runtime}
    print(*handouts(options.paths, options.out, **settings), sep="\n")


def add_output_options(command: ArgumentParser, folder: str) -> None:
    command.add_argument(
        "--out", type=Path, default=folder, metavar="FOLDER", help=f"default: {folder}"
    )
    command.add_argument("--pdf", action="store_true", help="PDFs too; needs Chromium or Chrome")
    command.add_argument(
        "--paper", choices=("A4", "Letter"), default="A4", help="for --pdf; default: A4"
    )


def add_commands(add: AddCommand) -> None:
    command = add("handouts", help="write the lessons as pages to e-mail or print")
    command.add_argument(
        "paths", nargs="*", type=Path, metavar="NOTEBOOK", help="or a folder; default: every lesson"
    )
    edition = command.add_mutually_exclusive_group()
    edition.add_argument("--teacher", action="store_true", help="with answers, in teacher-handouts")
    edition.add_argument("--notebooks", action="store_true", help="the students' notebooks too")
    command.add_argument("--runnable", action="store_true", help="check exercises in the page")
    command.add_argument(
        "--runtime", type=Path, metavar="PATH", help="Pyodide's archive or folder, to run offline"
    )
    add_output_options(command, "handouts")
    command.set_defaults(run=handouts, out=None)  # which folder depends on the edition
