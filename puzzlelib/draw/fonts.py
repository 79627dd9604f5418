"""Fonts that have the letters we draw, kana included, without changing matplotlib's settings."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

USUAL = ("DejaVu Sans", "IPAexGothic")


@cache
def _add_japanese_font() -> None:
    # Importing matplotlib_fontja would change the font of every plot, so only find its file.
    package = find_spec("matplotlib_fontja")
    assert package and package.origin
    font_manager.fontManager.addfont(next(Path(package.origin).parent.rglob("*.ttf")))


def japanese_font() -> Path:
    _add_japanese_font()
    return Path(font_manager.findfont(USUAL[1]))


@cache
def _letters_of(family: str) -> frozenset[int]:
    _add_japanese_font()
    path = font_manager.findfont(FontProperties(family=[family]))
    return frozenset(font_manager.get_font(path).get_charmap())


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


@cache
def _advance(letter: str) -> float:
    font = FontProperties(family=families(letter), size=100)
    between, bare = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return float(between - bare) / 100


def text_width(text: str, size: float) -> float:
    return size * sum(map(_advance, drawable(text)))
