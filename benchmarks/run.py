"""Time puzzlelib, and print tables in Markdown. A ratio above 1 means that puzzlelib is faster.

python benchmarks/run.py                           all that needs no earlier version
python benchmarks/run.py squares --words FILE      one part, with a list of your own as well
python benchmarks/run.py --release DIR --record    everything, written into docs/performance.md
"""

import argparse
import os
import platform
import tempfile
from importlib.metadata import version
from pathlib import Path

from growth import growth
from in_browser import browser
from solvers import chains, limits, squares
from timing import PROJECT, Row, Setting
from waits import peers, release, suite

import puzzlelib as pl

PAGE, HEADING = PROJECT / "docs/performance.md", "## Figures\n"
TABLES = {
    "Job | Beside | Time | Ratio | Goal": [peers, browser, release, suite, chains],
    "Count squares | Of | Time | One core | Two cores": [squares],
    "`longest_chain` on | `time_limit` | Took | Result": [limits],
    "Growth of | Usual size | CPU time | At ten times | Factor": [growth],
}


def lines(chosen, lists, earlier):
    tools = ", ".join(f"{name} {version(name)}" for name in ("numpy", "highspy"))
    machine = f"{platform.system()}, {os.cpu_count()} cores"
    yield f"{machine}, Python {platform.python_version()}, {tools}."
    for heading, parts in TABLES.items():
        parts = [part for part in parts if part.__name__ in chosen]
        if parts:
            yield f"\n| {heading} |\n|---|---|{'--:|' * (heading.count('|') - 1)}"
        for part in parts:
            with tempfile.TemporaryDirectory() as folder:
                for row in part(Setting(lists, earlier, Path(folder))):
                    yield f"| {' | '.join(row.cells() if isinstance(row, Row) else row)} |"


def main():
    names = [part.__name__ for parts in TABLES.values() for part in parts]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=", ".join(names))
    parser.add_argument("--words", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument("--release", type=Path, metavar="DIR", help="a checkout to compare with")
    parser.add_argument("--record", action="store_true", help="replace the page's figures")
    options = parser.parse_args()
    possible = set(names) - (set() if options.release else {"release", "suite"})
    if unknown := set(options.parts) - possible:
        parser.error(f"cannot run {', '.join(unknown)}: release and suite need --release")
    lists = {name: pl.load_words(name) for name in ("english", "japanese")}
    lists |= {path.stem: pl.read_words(path) for path in options.words}
    figures = []
    for line in lines(
        options.parts or possible, lists, options.release and options.release.resolve()
    ):
        print(line, flush=True)
        figures.append(line)
    if options.record:
        prose = PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
        PAGE.write_text("\n".join([prose + HEADING, *figures, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
