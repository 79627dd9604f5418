// Asks the kernel for a Japanese font, but only if this browser has none.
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
};
