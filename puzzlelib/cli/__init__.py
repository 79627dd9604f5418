"""The `puzzlelib` command. Each subcommand imports what it needs, so that all start quickly."""

import ctypes
import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from itertools import takewhile
from typing import NoReturn

from puzzlelib.cli import publish, solve
from puzzlelib.words.errors import UnclearError


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def parse(arguments: list[str]) -> Namespace:
    top = Parser(prog="puzzlelib", description="A Jupyter course on word squares and shiritori.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def add(run: Callable[[Namespace], None], task: str) -> ArgumentParser:
        command = commands.add_parser(run.__name__, help=task)
        command.set_defaults(run=run)
        return command

    publish.add_commands(add)
    solve.add_commands(add)
    ours = arguments
    if arguments[:1] == ["lab"]:  # argparse would take the 8900 of `--port 8900` for the folder
        own = ("-h", "--help", "--copy-only", "--update")
        ours = list(takewhile(lambda word: word in own or not word.startswith("-"), arguments))
    return top.parse_args(ours, Namespace(for_jupyter=arguments[len(ours) :]))


def set_encoding(stream: io.TextIOWrapper) -> None:
    """Write what the reader expects, and spell out any letter that its encoding lacks."""
    encoding = None
    if sys.platform == "win32" and not stream.isatty() and not os.getenv("PYTHONIOENCODING"):
        # PowerShell and cmd read a pipe in the console's code page, which is not Python's default.
        page = ctypes.windll.kernel32.GetConsoleOutputCP()
        encoding = f"cp{page}" if page else "utf-8"
    stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main(arguments: list[str] | None = None) -> int:
    # Jupyter loads jsonschema, which would spend a second on this grammar for IRIs. We have none.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            set_encoding(stream)
    options = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # piped into `head`, which has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        why = error.for_command() if isinstance(error, UnclearError) else error
        print(f"puzzlelib: {why}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
