"""`puzzlelib worksheet`: puzzles to print."""

from argparse import Namespace

from puzzlelib.cli.options import (
    AddCommand,
    add_rule_options,
    add_word_options,
    natural,
    rules_of,
    words_of,
)
from puzzlelib.cli.publish import add_output_options

WORKSHEETS = {
    "square": "complete the word square",
    "chain": "reach a chain of so many words",
    "cards": "word cards to cut out",
    "trace": "draw the trie, and follow the searches by hand",
}


def worksheet(options: Namespace) -> None:
    from puzzlelib.publish.worksheet import worksheet

    settings = {
        name: getattr(options, name)
        for name in ("level", "seed", "variants", "out", "pdf", "paper")
    }
    print(worksheet(options.kind, words_of(options), rules=rules_of(options), **settings))


def add_commands(add: AddCommand) -> None:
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
