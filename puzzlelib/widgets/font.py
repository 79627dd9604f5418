"""Lends the browser a Japanese font if it has none, so that the page shows kana and not boxes."""

import anywidget

from puzzlelib.draw.fonts import japanese_font

SCRIPT = """
function hasKana() {
  const pen = new OffscreenCanvas(20, 20).getContext("2d");
  const [a, i] = ["あ", "い"].map((letter) => {
    pen.clearRect(0, 0, 20, 20);
    pen.fillText(letter, 0, 15);
    return pen.getImageData(0, 0, 20, 20).data.join();
  });
  return a !== i;
}

export default {
  initialize({ model }) {
    if (window.puzzlelibKana || hasKana()) return;
    model.on("msg:custom", (_, [file]) => {
      if (window.puzzlelibKana) return;
      window.puzzlelibKana = new FontFace("Puzzlelib Kana", file, { unicodeRange: "U+3000-FFEF" });
      document.fonts.add(window.puzzlelibKana);
      for (const use of ["ui", "content", "code"]) {
        const name = `--jp-${use}-font-family`;
        const usual = getComputedStyle(document.body).getPropertyValue(name);
        document.body.style.setProperty(name, `"Puzzlelib Kana", ${usual}`);
      }
      const style = document.head.appendChild(document.createElement("style"));
      style.textContent = `.jupyter-widgets :is(input, textarea, select), .jupyter-button
        { font-family: var(--jp-ui-font-family) }
        .jupyter-widgets code { font-family: var(--jp-code-font-family) }`;
    });
    model.send("font");
  },
};"""


class KanaFont(anywidget.AnyWidget):
    _esm = SCRIPT

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda *_: self.send({}, buffers=[japanese_font().read_bytes()]))
