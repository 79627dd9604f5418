"""The letters that a stand-alone page carries with it, for a machine that lacks them."""

import base64
import io
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from matplotlib.font_manager import findfont

from puzzlelib.draw.fonts import japanese_font

FIRST_SIGN, FIRST_JAPANESE = 0x2070, 0x3000  # before these come letters that any font has
NOTICES = [0, 13, 14]  # of a font's name table: its copyright and licence stay, its name does not
EVERY_KANA = "".join(map(chr, range(ord("ぁ"), ord("ー") + 1)))  # for text that a page gets later
# Kerning and ligatures are slow to cut down, and fontTools warns of time stamps.
UNUSED = ["GPOS", "GSUB", "GDEF", "kern", "FFTM"]


def font_css(text: str) -> str:
    """The font family "Puzzlelib Kana", with just the kana and kanji of `text`.

    Name it before `system-ui`. The letters are IPAexGothic's, whose licence (Article 2.5) lets a
    document be passed on freely with the font embedded for that document's own text.

    >>> font_css("no Japanese here")
    ''
    """
    letters = frozenset(code for code in map(ord, text) if code >= FIRST_JAPANESE)
    return _font_face("Puzzlelib Kana", japanese_font(), letters)


def symbol_css(text: str, formulas: str) -> str:
    """DejaVu Sans: "Puzzlelib Symbols" for the signs in `text`, "Puzzlelib Maths" for formulas."""
    font = Path(findfont("DejaVu Sans"))
    signs = frozenset(code for code in map(ord, text) if FIRST_SIGN <= code < FIRST_JAPANESE)
    maths = frozenset(map(ord, formulas and formulas + "√"))  # a root's sign is not in them
    return _font_face("Puzzlelib Symbols", font, signs) + _font_face("Puzzlelib Maths", font, maths)


def _font_face(family: str, path: Path, letters: frozenset[int]) -> str:
    if not letters:
        return ""
    options = subset.Options(hinting=False, name_IDs=NOTICES)
    options.drop_tables += UNUSED
    subsetter, file = subset.Subsetter(options), io.BytesIO()
    subsetter.populate(unicodes=letters)
    with TTFont(path, recalcTimestamp=False) as font:  # same text, same bytes
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    # It claims every weight, because a faked bold would blot ば and ぱ together.
    scope = f"unicode-range: U+{min(letters):X}-{max(letters):X}; font-weight: 100 900"
    return f'@font-face {{ font-family: "{family}"; src: {source}; {scope}; }}'
