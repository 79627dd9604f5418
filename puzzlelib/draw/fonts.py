"""Fonts that have the letters we draw, kana included, without changing matplotlib's settings."""

import unicodedata
import zlib
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path

USUAL = ("DejaVu Sans", "IPAexGothic")
EM = 100  # the size at which letters are measured and outlined


@cache
def _add_japanese_font() -> None:
    # Importing matplotlib_fontja would change the font of every plot, so only find its file.
    package = find_spec("matplotlib_fontja")
    assert package and package.origin
    font_manager.fontManager.addfont(next(Path(package.origin).parent.rglob("*.ttf")))


@cache
def _file(family: str) -> str:
    _add_japanese_font()
    return font_manager.findfont(FontProperties(family=[family]))


def japanese_font() -> Path:
    return Path(_file(USUAL[1]))


@cache
def _letters_of(family: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(_file(family)).get_charmap())


@cache
def _family_with(letter: str) -> str | None:
    installed = {font.name for font in font_manager.fontManager.ttflist if font.weight == 400}
    others = sorted(
        name for name in installed if not name.startswith(("Last Resort", "cm", "STIX"))
    )
    return next((name for name in (*USUAL, *others) if ord(letter) in _letters_of(name)), None)


def drawable(text: str) -> str:
    """`text`, with the code of any letter that no font on this machine has."""
    text = unicodedata.normalize("NFC", text)
    return "".join(c if _family_with(c) else f"[{ord(c):X}]" for c in text)


def families(text: str) -> list[str]:
    """The fonts that `text` needs, in the order to try them."""
    return list(dict.fromkeys([USUAL[0], *filter(None, map(_family_with, text))]))


def _font(text: str) -> FT2Font:
    """The fonts for `text`, as one, at the size EM."""
    font = font_manager.get_font([_file(family) for family in families(text)])
    font.set_size(EM, 72)
    return font


@cache
def _advance(letter: str) -> float:
    font, widths = _font(letter), []
    for text in (f"|{letter}|", "||"):  # a letter's own width would leave out the space around it
        font.set_text(text, flags=LoadFlags.NO_HINTING)
        widths.append(font.get_width_height()[0] / 64)
    return (widths[0] - widths[1]) / EM


def text_width(text: str, size: float) -> float:
    return size * sum(map(_advance, drawable(text)))


class Glyph(NamedTuple):
    name: str
    path: str  # in SVG's notation
    x: int
    y: int


_outlines: dict[str, Any] = {}  # matplotlib adds each glyph that it meets


@lru_cache(maxsize=4096)
def outlines(text: str) -> list[Glyph]:
    """The glyphs of `text` at the size EM, centred on x = 0 and standing on y = 0."""
    placed, _, _ = text_to_path.get_glyphs_with_font(_font(text), drawable(text), _outlines)
    right = max((x + _outlines[name][0][:, 0].max(initial=0) for name, x, *_ in placed), default=0)
    return [Glyph(*_path(name), round(x - 3 - right / 2), round(-y)) for name, x, y, _ in placed]


@cache
def _path(name: str) -> tuple[str, str]:
    """A short name for a glyph, the same in every picture, and its outline."""
    points, codes = _outlines[name]
    path = "".join(
        "Z" if code == Outline.CLOSEPOLY else " MLQC"[code] + " ".join(f"{n:.4g}" for n in xy)
        for xy, code in Outline((points * (1, -1)).round(1), codes).iter_segments(simplify=False)
    )
    return f"g{zlib.crc32(name.encode()):x}", path
