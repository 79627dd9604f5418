"""One look for every picture: dark on white, so it survives a projector, a copier or a dark page.

Colours are from Okabe and Ito's palette for colour-blind readers, and no meaning rests on colour
alone: each style also differs in lightness, weight or dashes.
"""

from typing import NamedTuple

INK, GREY, PALE, PAPER = "#1b1f24", "#59636e", "#b1b9c2", "#ffffff"
BLUE, ORANGE, GREEN, RED = "#005a8d", "#e69f00", "#00694c", "#b84a00"
SHADES = "Blues"  # matplotlib's colours for a heat map
SERIES = [(BLUE, "o-"), (RED, "s--"), (GREEN, "^-."), (INK, "D:")]  # with markers and dashes


class Style(NamedTuple):
    fill: str
    line: str
    ink: str = INK
    weight: float = 1.2
    dashed: bool = False
    layer: int = 0  # higher is drawn on top


STYLES = {
    "plain": Style(PAPER, GREY),
    "faint": Style(PAPER, PALE, GREY),
    "rule": Style(PAPER, PALE, weight=0.4),
    "letter": Style("#e9edf1", INK, weight=1.4),
    "solid": Style(BLUE, BLUE, PAPER, weight=1.4, layer=2),  # a word's end; a place in a chain
    "chosen": Style("#d9ecf8", BLUE, weight=2.6, layer=1),
    "lit": Style("#ffe3a3", ORANGE, weight=3.2, layer=1),  # where the action is
    "halo": Style("#ffd166", ORANGE, layer=-1),
    "dead": Style("#fdeee4", RED, weight=1.8, dashed=True, layer=1),
    "found": Style(GREEN, GREEN, PAPER, weight=2.6, layer=1),
    "text": Style("none", "none"),
    "note": Style("none", "none", GREY),
    "reversed": Style("none", "none", PAPER),
}
