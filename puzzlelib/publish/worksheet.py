"""Puzzles on paper: a sheet for the class, and an answer key for the teacher."""

import html
from dataclasses import dataclass
from hashlib import sha256
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from puzzlelib.markup import to_html
from puzzlelib.publish.chain_maker import card_deck, chain_puzzles
from puzzlelib.publish.fonts import font_css
from puzzlelib.publish.pdf import print_pdf
from puzzlelib.publish.square_maker import square_puzzles
from puzzlelib.shiritori.graph import build_graph
from puzzlelib.shiritori.rules import Rules
from puzzlelib.words import entries, kana
from puzzlelib.words.bundled import load_words
from puzzlelib.words.wordlist import WordList, WordListError, Words, as_words

KINDS = ("square", "chain", "cards")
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
            f"<p>{'<br>'.join(map(to_html, repr(self).splitlines()))}</p>"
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
    """Write a sheet of `kind` "square", "chain" or "cards", and its key, into the folder `out`."""
    chosen = ("kind", kind, KINDS), ("level", level, LEVELS), ("paper", paper, ("A4", "Letter"))
    for name, value, choices in chosen:
        if value not in choices:
            raise ValueError(f"{name} is one of {', '.join(choices)}, not {value!r}.")
    if not isinstance(variants, int) or not 1 <= variants <= MAX_VARIANTS:
        raise ValueError(f"variants is a whole number from 1 to {MAX_VARIANTS}, not {variants!r}.")
    if not (words := as_words(words)):
        raise WordListError("There are no words in the list. Add some, or use a bundled list.")
    puzzles, note = _puzzles(kind, words, level, variants, Random(str(seed)), rules)
    facts = {"kind": kind, "level": level, "seed": seed, "variants": puzzles, "rules": rules}
    code, pages = _render(words, facts | {"paper": paper})
    sheet, key = paths = _save(pages, Path(out).expanduser(), f"{kind}-{level}-{code}")
    return Worksheet(
        sheet, key, tuple(_printed(path, paper) for path in paths) if pdf else (), note
    )


def _puzzles(
    kind: str, words: WordList, level: str, variants: int, random: Random, rules: Rules
) -> tuple[list[Any], str]:
    """What goes on each variant, and a note if the list was too short or too long for it."""
    if kind == "cards":
        decks = [card_deck(words, random, rules) for _ in range(variants)]
        size = len(decks[0].cards)
        return decks, f"A deck has {size} of the {len(words):,} words." if size < len(words) else ""
    puzzles: list[Any]
    if kind == "square":
        puzzles = list(islice(square_puzzles(words, level, random), variants))
        answers = {frozenset(puzzle.answer for puzzle in page) for page in puzzles}
    else:
        puzzles = chain_puzzles(words, level, variants, random, rules)
        answers = {frozenset(puzzle.answer) for puzzle in puzzles}
    note = (
        f"Answers repeat: {len(answers)} different among {variants} variants. Add words for more."
    )
    return puzzles, note if len(answers) < variants else ""


def _render(words: WordList, facts: dict[str, Any]) -> tuple[str, list[str]]:
    """A code that tells this worksheet from others, and the HTML of the sheet and the key."""
    environment = Environment(
        loader=PackageLoader("puzzlelib.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = {"entries": entries, "kana": kana, "build_graph": build_graph, "words": words}
    has_kana = bool(kana.has_japanese("".join(words.keys)))
    facts = {**facts, "has_kana": has_kana, "edict": has_kana and _from_edict(words)}
    render = environment.get_template("worksheet.html.j2", globals=helpers | facts).render
    text = "".join(render(key=key, code="", font="") for key in (False, True))
    code, font = sha256(text.encode()).hexdigest()[:6], font_css(text)
    return code, [render(key=key, code=code, font=font) for key in (False, True)]


def _from_edict(words: WordList) -> bool:
    """Are these words, or many of them, taken from the bundled `japanese` list?"""
    edict = load_words("japanese").glosses
    listed = dict.fromkeys(words, "") | dict(words.glosses)  # a part keeps the whole's glosses
    shared = sum(word in edict and gloss in ("", edict[word]) for word, gloss in listed.items())
    return shared >= min(0.8 * len(listed), 500)


def _save(pages: list[str], folder: Path, name: str) -> list[Path]:
    """Write the sheet and the key under the first name at which they replace nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    for copy in count(1):
        stem = name if copy == 1 else f"{name}-{copy}"
        paths = [folder / f"{stem}.html", folder / f"{stem}-key.html"]
        if all(map(_is_free, paths, pages)):
            break
    for path, page in zip(paths, pages, strict=True):
        if not path.exists():
            with path.open("xb") as file:
                file.write(page.encode())
    return paths


def _is_free(path: Path, page: str) -> bool:
    """Does `path` hold this very page, or else nothing, with no stray PDF beside it?"""
    if path.is_file():
        return path.read_bytes() == page.encode()
    return not any(p.exists() or p.is_symlink() for p in (path, path.with_suffix(".pdf")))


def _printed(path: Path, paper: str) -> Path:
    """The page's PDF. One from an earlier run is kept, since the teacher may have marked it."""
    return pdf if (pdf := path.with_suffix(".pdf")).exists() else print_pdf(path, paper)
