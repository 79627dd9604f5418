"""The options that several subcommands share: the words, and the rules."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import fields
from typing import get_args

import puzzlelib as pl
from puzzlelib.words.bundled import LISTS
from puzzlelib.words.files import read_stream

AddCommand = Callable[..., ArgumentParser]  # argparse's add_parser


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
