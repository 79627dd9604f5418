"""Lends the browser a Japanese font if it has none, so that the page shows kana and not boxes."""

import anywidget

from puzzlelib.draw.fonts import japanese_font
from puzzlelib.widgets.static import FRONTS


class KanaFont(anywidget.AnyWidget):
    _esm = FRONTS / "font.js"

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda *_: self.send({}, buffers=[japanese_font().read_bytes()]))
