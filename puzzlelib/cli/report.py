"""`puzzlelib report`: one page on a class's hand-ins."""

from argparse import Namespace
from pathlib import Path

from puzzlelib.cli.options import AddCommand


def report(options: Namespace) -> None:
    from puzzlelib.publish.report import read_class
    from puzzlelib.publish.saving import save

    found = read_class(options.hand_ins)
    for path, why in found.left_out.items():
        print(f"Left out {path}. {why}")
    print(save(options.out, found.page().encode(errors="replace")))
    if options.csv:
        print(save(options.csv, found.table()))


def add_commands(add: AddCommand) -> None:
    command = add("report", help="see how a class is doing; runs none of its code")
    command.set_defaults(run=report)
    command.add_argument("hand_ins", type=Path, metavar="FOLDER_OR_ZIP")
    command.add_argument(
        "--out", type=Path, default="report.html", metavar="FILE", help="default: %(default)s"
    )
    command.add_argument("--csv", type=Path, metavar="FILE", help="a table for a spreadsheet too")
