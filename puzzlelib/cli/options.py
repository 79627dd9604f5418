"""The options that several subcommands share: the words, and the rules."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import fields
from typing import Any, get_args

import puzzlelib as pl
from puzzlelib.words.bundled import LISTS
from puzzlelib.words.errors import MAX_BYTES, Notes, briefly

Add = Callable[[Callable[[Namespace], None], str], ArgumentParser]  # a function, as a subcommand


def add_words(command: ArgumentParser) -> None:
    source = command.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", help="a text file or a workbook; else standard input")
    source.add_argument("--list", choices=LISTS, metavar="NAME", help=", ".join(LISTS))
    command.add_argument("--encoding", help="the file's encoding, if it is an unusual one")
    command.add_argument("--column", type=place, help="the words' column: name, number or 'all'")
    command.add_argument("--sheet", type=place, help="the words' sheet: a name or a number")
    command.add_argument("--exclude", default="", metavar="WORDS", help="words to leave out")


def words_of(options: Namespace) -> pl.WordList:
    from puzzlelib.words.files import read_bytes

    where = picked(options, "encoding", "column", "sheet")
    if options.list:
        words = pl.load_words(options.list)
    elif options.file not in (None, "-"):
        words = pl.read_words(options.file, **where)
    elif options.file is None and sys.stdin.isatty():
        raise pl.WordListError("Give a file of words, or a bundled list with --list.")
    else:
        words = read_bytes(sys.stdin.buffer.read(MAX_BYTES + 1), "", Notes(), **where)
    for note in filter(None, [*briefly(words.notes), words.credit]):
        print(note, file=sys.stderr)
    if not (words := words.without(options.exclude)):
        raise pl.WordListError("There are no words in the list.")
    return words


def add_rules(command: ArgumentParser) -> None:
    for rule in fields(pl.Rules):
        flag = "--" + rule.name.replace("_", "-")
        command.add_argument(flag, choices=get_args(rule.type), default=rule.default)


def rules_of(options: Namespace) -> pl.Rules:
    return pl.Rules(**picked(options, *(rule.name for rule in fields(pl.Rules))))


def picked(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def natural(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def place(text: str) -> str | int:
    return int(text) if text.isdecimal() else text
