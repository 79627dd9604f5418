"""What every stand-alone page needs."""

import base64
import io

from fontTools import subset
from fontTools.ttLib import TTFont

from puzzlelib.draw.fonts import japanese_font

FIRST_JAPANESE = 0x3000  # before this come the letters that any machine's fonts have


def font_css(text: str) -> str:
    """The font family "Puzzlelib Kana", with just the kana and kanji of `text`.

    Name it before `system-ui`. The letters are IPAexGothic's, whose licence (Article 2.5) lets a
    document be passed on freely with the font embedded for that document's own text.

    >>> font_css("no Japanese here")
    ''
    """
    letters = {code for code in map(ord, text) if code >= FIRST_JAPANESE}
    if not letters:
        return ""
    file = io.BytesIO()
    with TTFont(japanese_font(), recalcTimestamp=False) as font:  # same text, same bytes
        subsetter = subset.Subsetter(subset.Options(hinting=False, name_IDs=[0, 13, 14]))
        subsetter.populate(unicodes=letters)
        subsetter.subset(font)  # keeps the copyright and licence notices, and not the font's name
        font.flavor = "woff"
        font.save(file)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    return (
        f'@font-face {{ font-family: "Puzzlelib Kana"; src: {source}; '
        f"unicode-range: U+{FIRST_JAPANESE:X}-10FFFF; }}"
    )
