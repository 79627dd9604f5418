"""The word box: type, paste, pick or upload words, and see what was understood."""

import io
from typing import Any

import ipywidgets as ipw
import traitlets

from puzzlelib.markup import complain, say
from puzzlelib.sentences import plural
from puzzlelib.widgets.controls import row
from puzzlelib.widgets.font import KanaFont
from puzzlelib.widgets.shown import Shown
from puzzlelib.words import kana
from puzzlelib.words.bundled import LISTS, load_words
from puzzlelib.words.entries import reading
from puzzlelib.words.files import read_stream
from puzzlelib.words.wordlist import WordList, Words, as_words

MINE, GIVEN = "My words", "This cell's words"
EDITABLE = 1000  # a longer list is used without being written into the box
ECHOED = 100


def explained(word: str, words: WordList | None = None, quote: str = "`") -> str:
    """`word` with its romaji, and its gloss from `words`, for a reader of no Japanese."""
    said = kana.romaji(reading(word)) if kana.is_kana(reading(word)) else ""
    notes = ", ".join(filter(None, [said, words.gloss(word) if words else ""]))
    return quote + word + quote + (f" ({notes})" if notes else "")


def echo(words: WordList) -> str:
    """A list that someone may have typed in full; of a longer one, just the start."""
    shown = words if len(words) <= ECHOED else words[:8]
    return " ".join(explained(word, words) for word in shown) + " …" * (len(shown) < len(words))


class WordBox(Shown, ipw.VBox):
    """`box.words` is always the last list that could be understood."""

    words: Any = traitlets.Any(WordList())

    def __init__(self, words: Words = ()) -> None:
        self._lists = {GIVEN: as_words(words)}  # and each upload, under its name
        self._typed = ""  # kept while a preset is on show
        self._filling = False
        # While an IME composes りんご the box holds fragments, so wait until the typing is done.
        self.text = ipw.Textarea(continuous_update=False, rows=2, layout={"width": "98%"})
        self.use = ipw.Button(
            description="Use these words", button_style="primary", layout={"width": "auto"}
        )
        self.preset = ipw.Dropdown(options=self._options(), layout={"width": "auto"})
        self.upload = ipw.FileUpload(
            accept=".txt,.csv,.tsv,.xlsx", description="Upload a file", layout={"width": "auto"}
        )
        self.understood = ipw.HTML()
        super().__init__(
            [self.text, row(self.use, self.preset, self.upload, KanaFont()), self.understood]
        )
        self.text.observe(self._on_typing, "value")  # pressing the button ends the typing, too
        self.preset.observe(self._on_preset, "value")
        self.upload.observe(self._on_upload, "value")
        self._on_preset()
        self.replace_last_run()

    def _options(self) -> list[tuple[str, str]]:
        return [(name, name) for name in [*self._lists, MINE]] + [
            (title, name) for name, title in LISTS.items()
        ]

    def _quietly(self, widget: ipw.Widget, **values: object) -> None:
        self._filling = True
        for name, value in values.items():
            setattr(widget, name, value)
        self._filling = False

    def _on_typing(self, change: object = None) -> None:
        if self._filling:
            return
        self._typed = self.text.value
        self._quietly(self.preset, value=MINE)
        try:
            typed = WordList(self._typed)
        except ValueError as error:
            self.understood.value = complain(error)
        else:
            self._accept(WordList(typed, {**self.words.glosses, **typed.glosses}))

    def _on_preset(self, change: object = None) -> None:
        if self._filling:
            return
        if (name := self.preset.value) == MINE:
            self._quietly(self.text, value=self._typed)
            self._on_typing()
            return
        words = self._lists[name] if name in self._lists else load_words(name)
        gap = ", " if any(" " in word for word in words) else " "
        self._quietly(self.text, value=gap.join(words) if len(words) <= EDITABLE else "")
        self._accept(words)

    def _on_upload(self, change: object = None) -> None:
        for file in self.upload.value:
            try:
                words = read_stream(io.BytesIO(file["content"]), file["name"])
            except ValueError as error:
                self.understood.value = complain(error)
                return
            self._lists[file["name"]] = words
            self._quietly(self.preset, options=self._options(), value=file["name"])
            self._on_preset()

    def _accept(self, words: WordList) -> None:
        self.text.placeholder = "Type or paste words" + (
            " to use in place of this list" if words else ""
        )
        sentence = say(f"{plural(len(words), 'word')}: {echo(words)}" if words else "No words yet.")
        self.understood.value = f'<div style="max-height: 5.2em; overflow-y: auto">{sentence}</div>'
        self.words = words

    def still(self) -> str:
        return say(echo(self.words))
