"""The word box: type, paste, pick or upload words. It keeps them, and asks what it must."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

import anywidget
import ipywidgets as ipw
import traitlets

from puzzlelib.markup import complain, say
from puzzlelib.widgets import my_words
from puzzlelib.widgets.controls import menu, row
from puzzlelib.widgets.font import KanaFont
from puzzlelib.widgets.my_words import MINE, Saved, as_given, as_text
from puzzlelib.widgets.shown import Shown, this_run
from puzzlelib.widgets.static import FRONTS, module
from puzzlelib.widgets.word_table import credit, echo, understood
from puzzlelib.words.bundled import LISTS, load_words
from puzzlelib.words.entries import spelling
from puzzlelib.words.errors import LinesError, Notes, SpacesError, UnclearError, quoted
from puzzlelib.words.files import read_bytes
from puzzlelib.words.readings import sounded, suggestions, unread
from puzzlelib.words.wordlist import WordList, Words, as_words

GIVEN = "This cell's words"
EDITABLE = 1000  # a longer list is used without being written into the box
ASKED = 300  # readings at a time


class Editor(anywidget.AnyWidget):
    """The text, its buttons, and the controls for whatever has to be asked."""

    _esm, _css = module("word_box"), FRONTS / "word_box.css"
    draft = traitlets.Unicode().tag(sync=True)  # changes with every key, and is saved
    value = traitlets.Unicode().tag(sync=True)  # changes when the typing is done, and is read
    kept: Any = traitlets.Dict().tag(sync=True)  # where the draft is saved, or why it is not
    asks: Any = traitlets.Dict().tag(sync=True)
    as_written = traitlets.Bool().tag(sync=True)


class WordBox(Shown, ipw.VBox):
    """`box.words` is always the last list that could be understood.

    A `folded` box starts as just its menu, which leaves the screen to the widget below it.
    """

    words: Any = traitlets.Any(WordList())
    as_written = traitlets.Bool()  # should kanji link as they are written?

    def __init__(self, words: Words = (), *, folded: bool = False) -> None:
        self._given = as_words(words)
        self._key, self._filling = _box_key(self._given), False
        self.text, self.preset, self.understood = Editor(), menu("List"), ipw.HTML()
        top = row(self.preset, KanaFont())
        super().__init__([top, self.text, self.understood])
        if folded:
            self.edit = ipw.ToggleButton(
                description="Type or upload words", layout={"width": "auto"}
            )
            self.edit.observe(self._fold, "value")
            top.children += (self.edit,)
            self._fold()
        self.add_class("puzzlelib-word-box")
        self._offer_lists(my_words.recall(self._key))
        self._open()
        traitlets.link((self, "as_written"), (self.text, "as_written"))
        self._on_user(self.preset, "value", self._open)
        self._on_user(self.text, "draft", self._save)
        self._on_user(self.text, "value", self._typed)
        self.text.on_msg(lambda _, message, buffers: self._on_message(*message, *buffers))
        self.replace_last_run()

    def _fold(self, change: object = None) -> None:
        (self.remove_class if self.edit.value else self.add_class)("folded")

    def _on_message(self, action: str, *details: Any) -> None:
        actions: dict[str, Any] = {
            "look": lambda: self._offer_lists(self.preset.value),
            "use": self._open if self.text.kept == {} else self._typed,
            "upload": self.upload,
            "choose": self.choose,
            "spaces": self.settle_spaces,
            "readings": self.give_readings,
        }
        actions[action](*details)

    def _on_user(self, widget: ipw.Widget, trait: str, act: Callable[[], None]) -> None:
        widget.observe(lambda _: None if self._filling else act(), trait)

    def _quietly(self, widget: ipw.Widget, **values: object) -> None:
        self._filling = True
        for name, value in values.items():
            setattr(widget, name, value)
        self._filling = False

    def _offer_lists(self, chosen: str) -> None:
        own = {name: f"My words: {name.removesuffix('.txt')}" for name in my_words.saved_lists()}
        titles = {GIVEN: GIVEN} | own | LISTS
        options = tuple((title, name) for name, title in titles.items())
        if options != self.preset.options:
            self._quietly(self.preset, options=options)
        self._quietly(self.preset, value=chosen if chosen in titles else GIVEN)

    def _open(self) -> None:
        """Show the chosen list. Editing one that is not the user's own starts a new file."""
        name = self.preset.value
        self._file, self._base = Saved(MINE if name == GIVEN else name), WordList()
        my_words.remember(self._key, name)
        if name == GIVEN or name in LISTS:
            words = self._base = self._given if name == GIVEN else load_words(name)
            text = as_text(words) if len(words) <= EDITABLE else ""
            self._quietly(self.text, draft=text, value=text, kept={})
            self._accept(words, {})
            return
        try:
            text = self._file.load(name)
        except (OSError, ValueError) as error:
            self._file = Saved(name)
            self.understood.value = complain(ValueError(f"That list cannot be opened: {error}"))
        else:
            self._quietly(self.text, draft=text, value=text)
            self._typed()

    def _save(self, *, finished: bool = False) -> None:
        text = self.text.draft
        kept = {"length": len(text.encode("utf-16-le", "replace")) // 2}  # as JavaScript counts
        try:
            self._file.save(text, finished=finished)
        except OSError as error:
            self.text.kept = kept | {"problem": error.strerror}
            return
        self.text.kept = kept | {"file": f"{my_words.FOLDER.name}/{self._file.path.name}"}
        if self.preset.value != self._file.path.name:
            self._offer_lists(self._file.path.name)
            my_words.remember(self._key, self._file.path.name)

    def _typed(self) -> None:
        self._quietly(self.text, draft=self.text.value)
        self._save(finished=True)
        self._read("", self.text.value.encode(errors="replace"), {})

    def upload(self, name: str, content: bytes) -> None:
        self._upload = Saved(name)
        self._read(name, bytes(content), {})

    def choose(self, option: str, value: str | int) -> None:
        """Answer the question of the sheet, the column or the encoding."""
        name, data, chosen = self._source
        others = {key: chosen[key] for key in chosen if key != "column"}  # it was another table's
        self._read(name, data, others | {option: value})

    def _read(self, name: str, data: bytes, chosen: dict[str, Any]) -> None:
        """Read an upload, or the typed text, which has no name."""
        self._source, notes = (name, data, chosen), Notes()
        try:
            words = read_bytes(data, name, notes, **chosen)
        except ValueError as error:
            self._ask(error, notes, uploaded=bool(name))
            return
        if name:
            self._file, self._base = self._upload, WordList()
        if name or chosen:
            self._write(as_text(words))
        if not self._base.glosses.items().isdisjoint(words.glosses.items()):  # edited, not replaced
            words.credit = self._base.credit
        self._lines = list(as_given(words))
        phrases = any(" " in spelling(word) for word in words if " " in word)
        self._accept(words, {"menus": _menus(notes), "spaces": int(phrases)})

    def _ask(self, error: ValueError, notes: Notes, uploaded: bool) -> None:
        """Show the question, with a way to answer it: a menu, buttons, or the lines to edit."""
        lines = [*error.lines] if isinstance(error, LinesError) else []
        if uploaded and len(lines) > EDITABLE:
            lines = []
        if uploaded and lines:
            self._file, self._base = self._upload, WordList()
            self._write("\n".join(lines))
        if isinstance(error, UnclearError):
            notes.choices[error.option] = {None: "Choose…", **error.choices}
        self._lines = lines if isinstance(error, SpacesError) else []
        self.text.asks = {"menus": _menus(notes), "spaces": 2 if self._lines else 0}
        self.understood.value = complain(error)

    def _write(self, text: str) -> None:
        self._quietly(self.text, draft=text, value=text)
        self._save(finished=True)

    def _accept(self, words: WordList, asks: dict[str, Any]) -> None:
        missing = unread(words)
        offers = [[word, suggestions(word)] for word in missing[:ASKED]]
        self.text.asks = asks | {"readings": offers, "unread": len(missing)}
        self.understood.value = understood(words)
        old, self.words = self.words, words
        if old == words and old.glosses != words.glosses:  # equal lists, so no one has been told
            self.notify_change(traitlets.Bunch(name="words", type="change", old=old, new=words))

    def settle_spaces(self, split: bool) -> None:
        """Take each word of a phrase as an entry, or else each line as one."""
        parts = [part for line in self._lines for part in (line.split() if split else [line])]
        self._write(as_text(WordList(parts, as_given(self.words))))
        self._typed()

    def give_readings(self, readings: dict[str, str]) -> None:
        said = {word: sounded(word, text, sure=True) for word, text in readings.items()}
        glosses = {
            f"{spelling(word)}({said[word]})" if said.get(word) else word: gloss
            for word, gloss in as_given(self.words).items()
        }
        words = WordList(glosses, glosses, credit=self.words.credit)
        self._write(as_text(words))
        self._accept(words, {})
        if refused := [text for word, text in readings.items() if text.strip() and not said[word]]:
            why = f"A reading is all kana or all romaji, and {quoted(refused[0])} is not."
            self.understood.value = complain(ValueError(why)) + self.understood.value

    def still(self) -> str:
        return say(echo(self.words)) + credit(self.words)


def _menus(notes: Notes) -> list[list[Any]]:
    return [[name, [*menu.items()], notes.made.get(name)] for name, menu in notes.choices.items()]


def _box_key(given: WordList) -> str:
    """What names this box from one run to the next, until its cell gives it other words."""
    cell, _ = this_run()
    return sha256(repr([cell, *given]).encode()).hexdigest()[:16] if cell else ""
