"""The subcommands that solve a puzzle: `squares` and `chain`."""

import json
import sys
from argparse import Namespace
from itertools import islice

import puzzlelib as pl
from puzzlelib.cli.options import Add, add_rules, add_words, natural, picked, rules_of, words_of
from puzzlelib.progress import progress_bar


def squares(options: Namespace) -> None:
    words, kind = words_of(options), picked(options, "double", "distinct")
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
    words, limits = words_of(options), picked(options, "first", "last", "time_limit")
    with progress_bar("Time used") as progress:
        found = pl.longest_chain(words, rules_of(options), progress=progress, **limits)
    if options.json:
        facts = picked(found, "proved", "upper_bound", "left_out")
        print(json.dumps({"words": list(found), "length": len(found), **facts}, ensure_ascii=False))
        return
    sys.stdout.writelines(word + "\n" for word in found)
    sys.stdout.flush()
    print(found.verdict, file=sys.stderr)
    for word, why in islice(found.left_out.items(), 10):
        print(f"Left out {word}: {why}", file=sys.stderr)
    if len(found.left_out) > 10:
        print(f"and {len(found.left_out) - 10:,} more; --json lists them all", file=sys.stderr)


def add_commands(add: Add) -> None:
    command = add(squares, "find the word squares in a list")
    add_words(command)
    command.add_argument("--size", type=natural, help="letters a side; every size if not given")
    command.add_argument("--double", action="store_true", help="columns may differ from rows")
    command.add_argument("--distinct", action="store_true", help="no word twice in a square")
    command.add_argument("--count", action="store_true", help="only say how many there are")
    command.add_argument("--limit", type=natural, metavar="N", help="stop after N squares")
    command.add_argument("--json", action="store_true")

    command = add(chain, "find the longest shiritori chain in a list")
    add_words(command)
    add_rules(command)
    command.add_argument("--first", metavar="WORD")
    command.add_argument("--last", metavar="WORD")
    command.add_argument("--time-limit", type=float, default=30, metavar="SECONDS")
    command.add_argument("--json", action="store_true")
