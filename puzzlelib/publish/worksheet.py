"""Puzzles for paper or a screen: a sheet for the class, and an answer key for the teacher."""

import html
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from puzzlelib.markup import escaped, to_html
from puzzlelib.publish.chain_maker import ChainPuzzle, card_deck, chain_puzzles
from puzzlelib.publish.fonts import EVERY_KANA, font_css
from puzzlelib.publish.pdf import pdf_of
from puzzlelib.publish.rendering import template
from puzzlelib.publish.saving import save
from puzzlelib.publish.square_maker import SquarePuzzle, square_puzzles
from puzzlelib.publish.trace_maker import trace_puzzle
from puzzlelib.shiritori.rules import Rules
from puzzlelib.widgets.chains import chain_form
from puzzlelib.widgets.squares import square_form
from puzzlelib.widgets.static import embed, scripts
from puzzlelib.words import entries, kana
from puzzlelib.words.wordlist import WordList, WordListError, Words, as_words

KINDS = ("square", "chain", "cards", "trace")
LEVELS = ("easy", "medium", "hard")
MAX_VARIANTS = 100


@dataclass(frozen=True, repr=False)
class Worksheet:
    """The files of one worksheet. A notebook shows the sheet, but not the answers."""

    sheet: Path
    key: Path
    pdfs: tuple[Path, ...]
    note: str  # anything that the teacher might not expect

    def __repr__(self) -> str:
        files = [f"Sheet: {self.sheet}", f"Answer key: {self.key}"]
        return "\n".join([*files, *(f"PDF: {pdf}" for pdf in self.pdfs), self.note]).strip()

    def _repr_html_(self) -> str:
        # A frame keeps the sheet's styles out of the notebook.
        page = html.escape(self.sheet.read_text(encoding="utf-8"))
        return (
            f"<p>{'<br>'.join(map(escaped, repr(self).splitlines()))}</p>"
            f'<iframe title="Worksheet" sandbox srcdoc="{page}" width="100%" height="600"></iframe>'
        )


def worksheet(
    kind: str,
    words: Words,
    *,
    level: str = "medium",
    seed: int = 0,
    variants: int = 1,
    rules: Rules = Rules(),
    out: str | Path = "worksheets",
    pdf: bool = False,
    paper: str = "A4",
) -> Worksheet:
    """Write a sheet of one of the `KINDS`, and its key, into the folder `out`."""
    chosen = ("kind", kind, KINDS), ("level", level, LEVELS), ("paper", paper, ("A4", "Letter"))
    for name, value, choices in chosen:
        if value not in choices:
            raise ValueError(f"{name} is one of {', '.join(choices)}, not {value!r}.")
    if not isinstance(variants, int) or not 1 <= variants <= MAX_VARIANTS:
        raise ValueError(f"variants is a whole number from 1 to {MAX_VARIANTS}, not {variants!r}.")
    if not (words := as_words(words)):
        raise WordListError("There are no words in the list. Add some, or use a bundled list.")
    puzzles, notes = _puzzles(kind, words, level, variants, Random(str(seed)), rules)
    facts = {"kind": kind, "level": level, "seed": seed, "variants": puzzles, "rules": rules}
    code, pages = _render(words, facts | {"paper": paper})
    name = f"{kind}-{level}-{code}"
    paths = [Path(out, f"{name}{end}.html").expanduser() for end in ("", "-key")]
    sheet, key = map(save, paths, pages)
    printed = (pdf_of(page, paper) for page in pages if pdf)
    pdfs = map(save, (path.with_suffix(".pdf") for path in paths), printed)
    return Worksheet(sheet, key, tuple(pdfs), " ".join(notes))


def _puzzles(
    kind: str, words: WordList, level: str, variants: int, random: Random, rules: Rules
) -> tuple[list[Any], list[str]]:
    """What goes on each variant, and notes on what became of the list."""
    puzzles: list[Any]
    notes: list[str] = []
    if kind == "cards":
        puzzles = [card_deck(words, random, rules) for _ in range(variants)]
        notes = list(dict.fromkeys(note for deck in puzzles for note in deck.merged))
        if (size := len(puzzles[0].cards)) < len(words):
            notes.append(f"A deck has {size} of the {len(words):,} words.")
        return puzzles, notes
    if kind == "square":
        puzzles = list(islice(square_puzzles(words, level, random), variants))
        answers = len({frozenset(puzzle.answer for puzzle in page) for page in puzzles})
    elif kind == "chain":
        puzzles = chain_puzzles(words, level, variants, random, rules)
        answers = len({frozenset(puzzle.answer) for puzzle in puzzles})
    else:
        puzzles = [trace_puzzle(words, level, random, rules) for _ in range(variants)]
        answers = len({frozenset(puzzle.cards) for puzzle in puzzles})
        notes = [
            f"The search for a {name} is left out where too few words fit together."
            for name in ("square", "chain")
            if any(name not in puzzle.searches for puzzle in puzzles)
        ]
    note = f"Answers repeat: {answers} different among {variants} variants. Add words for more."
    return puzzles, [*notes, note] if answers < variants else notes


def _render(words: WordList, facts: dict[str, Any]) -> tuple[str, list[str]]:
    """A code that tells this worksheet from others, and the HTML of the sheet and the key."""
    fronts: set[str | None] = set()

    def on_screen(puzzle: SquarePuzzle | ChainPuzzle, paper: str) -> str:
        """The paper layout, which a browser swaps for the lessons' builder. It has no answer."""
        if isinstance(puzzle, SquarePuzzle):
            given = {(i, j): puzzle.answer[i][j] for i, j in sorted(puzzle.given)}
            form = square_form(words.pick(map(words.index, puzzle.bank)), len(puzzle.answer), given)
        elif facts["kind"] == "chain":
            form = chain_form(puzzle.cards, facts["rules"], len(puzzle.answer))
        else:
            cards = WordList(list(puzzle.cards)) if facts["level"] == "hard" else puzzle.cards
            form = chain_form(cards, facts["rules"], None)  # a hard deck has no meanings
        fronts.add(form["front"])
        return embed(form | {"still": str(paper)})

    has_kana = bool(kana.has_japanese(words.letters))
    facts |= {"has_kana": has_kana, "has_latin": any(map(str.isascii, words.keys))}
    facts |= {"entries": entries, "kana": kana, "words": words, "to_html": to_html}
    page = partial(template("worksheet.html.j2").render, **facts, on_screen=on_screen)
    text = "".join(page(key=key) for key in (False, True))
    code = sha256(text.encode()).hexdigest()[:6]
    font = font_css(text + EVERY_KANA if has_kana else text)
    sheet = page(key=False, code=code, font=font, scripts=scripts(fronts))
    return code, [sheet, page(key=True, code=code, font=font)]
