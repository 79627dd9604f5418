"""The `puzzlelib` command. Each subcommand imports what it needs, so that all start quickly."""

import io
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from itertools import islice, takewhile
from pathlib import Path
from typing import NoReturn, get_args

import puzzlelib as pl
from puzzlelib.progress import progress_bar
from puzzlelib.words.bundled import LISTS
from puzzlelib.words.files import read_stream


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def add_word_options(command: ArgumentParser) -> None:
    source = command.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", help=".txt, .csv, .tsv or .xlsx; else standard input")
    source.add_argument("--list", choices=LISTS, metavar="NAME", help=", ".join(LISTS))
    command.add_argument("--encoding", help="the file's encoding, if it is an unusual one")
    command.add_argument("--column", help="the header or number of the column of words")
    command.add_argument("--exclude", default="", metavar="WORDS", help="words to leave out")


def words_of(options: Namespace) -> pl.WordList:
    column = int(options.column) if (options.column or "").isdecimal() else options.column
    if options.list:
        words = pl.load_words(options.list)
    elif options.file not in (None, "-"):
        words = pl.read_words(options.file, encoding=options.encoding, column=column)
    elif options.file is None and sys.stdin.isatty():
        raise pl.WordListError("Give a file of words, or a bundled list with --list.")
    else:
        words = read_stream(sys.stdin.buffer, encoding=options.encoding, column=column)
    if not (words := words.without(options.exclude)):
        raise pl.WordListError("There are no words in the list.")
    return words


def add_rule_options(command: ArgumentParser) -> None:
    for rule in fields(pl.Rules):
        flag = "--" + rule.name.replace("_", "-")
        command.add_argument(flag, choices=get_args(rule.type), default=rule.default)


def rules_of(options: Namespace) -> pl.Rules:
    return pl.Rules(**{rule.name: getattr(options, rule.name) for rule in fields(pl.Rules)})


def natural(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def squares(options: Namespace) -> None:
    words, kind = words_of(options), {"double": options.double, "distinct": options.distinct}
    with progress_bar("Searching") as progress:
        if options.count:
            count = pl.count_word_squares(words, options.size, progress=progress, **kind)
            print(json.dumps({"count": count}) if options.json else count)
            return
        shown = None if sys.stdout.isatty() else progress  # a bar would tear through the squares
        found = islice(pl.word_squares(words, options.size, progress=shown, **kind), options.limit)
        # Written as they come: there may be more squares than memory.
        count, write = 0, sys.stdout.write
        for count, rows in enumerate(found, 1):
            if options.json:
                write(("[" if count == 1 else ",\n ") + json.dumps(rows, ensure_ascii=False))
            else:
                write("\n".join(rows) + "\n\n")
    if options.json:
        print("]" if count else "[]")
    elif not count:
        print("These words make no square.", file=sys.stderr)


def chain(options: Namespace) -> None:
    words = words_of(options)
    with progress_bar("Time used") as progress:
        found = pl.longest_chain(
            words, rules_of(options), first=options.first, last=options.last,
            time_limit=options.time_limit, progress=progress,
        )  # fmt: skip
    if options.json:
        facts = {name: getattr(found, name) for name in ("proved", "upper_bound", "left_out")}
        print(json.dumps({"words": list(found), "length": len(found), **facts}, ensure_ascii=False))
        return
    sys.stdout.writelines(word + "\n" for word in found)
    sys.stdout.flush()
    print(found.verdict, file=sys.stderr)
    for word, why in islice(found.left_out.items(), 10):
        print(f"Left out {word}: {why}", file=sys.stderr)
    if len(found.left_out) > 10:
        print(f"and {len(found.left_out) - 10:,} more; --json lists them all", file=sys.stderr)


def lab(options: Namespace) -> None:
    from puzzlelib.publish.lab import copy_lessons, start_lab

    added = copy_lessons(options.folder)
    print(f"Your lessons are in {options.folder.resolve()}")
    print("Added:", ", ".join(path.stem for path in added) or "nothing new")
    print("Your work is never overwritten. For a fresh copy of a lesson, rename or delete yours")
    print("and run this command again.", flush=True)
    if not options.copy_only:
        start_lab(options.folder, options.for_jupyter)


def parser() -> Parser:
    top = Parser(prog="puzzlelib", description="A Jupyter course on word squares and shiritori.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser(
        "lab",
        help="open your own copy of the lessons in JupyterLab",
        epilog="Any further options, such as --no-browser or --port 8900, go to JupyterLab.",
    )
    command.set_defaults(run=lab)
    command.add_argument(
        "folder", nargs="?", type=Path, default="puzzlelib-lessons", help="default: %(default)s"
    )
    command.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    command = commands.add_parser("squares", help="find the word squares in a list")
    command.set_defaults(run=squares)
    add_word_options(command)
    command.add_argument("--size", type=natural, help="letters a side; every size if not given")
    command.add_argument("--double", action="store_true", help="columns may differ from rows")
    command.add_argument("--distinct", action="store_true", help="no word twice in a square")
    command.add_argument("--count", action="store_true", help="only say how many there are")
    command.add_argument("--limit", type=natural, metavar="N", help="stop after N squares")
    command.add_argument("--json", action="store_true")

    command = commands.add_parser("chain", help="find the longest shiritori chain in a list")
    command.set_defaults(run=chain)
    add_word_options(command)
    add_rule_options(command)
    command.add_argument("--first", metavar="WORD")
    command.add_argument("--last", metavar="WORD")
    command.add_argument("--time-limit", type=float, default=30, metavar="SECONDS")
    command.add_argument("--json", action="store_true")
    return top


def parse(arguments: list[str]) -> Namespace:
    ours = arguments
    if arguments[:1] == ["lab"]:  # argparse would take the 8900 of `--port 8900` for the folder
        own = ("-h", "--help", "--copy-only")
        ours = list(takewhile(lambda word: word in own or not word.startswith("-"), arguments))
    return parser().parse_args(ours, Namespace(for_jupyter=arguments[len(ours) :]))


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(
            stream, io.TextIOWrapper
        ):  # Windows would write a pipe in its local code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # piped into `head`, which has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        print(f"puzzlelib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
