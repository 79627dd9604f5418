"""An explorer is a word box, some controls, and a view that follows both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as ipw

from puzzlelib.markup import complain, say
from puzzlelib.shiritori.rules import Rules
from puzzlelib.widgets.controls import row
from puzzlelib.widgets.shown import Shown
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.widgets.word_table import credit
from puzzlelib.words.wordlist import WordList, Words, as_words

SECONDS = 1.0  # that any one search behind a widget may take


class Explorer(Shown, ipw.VBox):
    """Takes words, and makes a box for them; or takes a `WordBox` to share with other explorers."""

    given_rules = Rules()

    def __init__(
        self, words: Words | WordBox, controls: Sequence[ipw.Widget] = (), *more: ipw.Widget
    ) -> None:
        if isinstance(words, WordBox):
            self.box = words
        else:
            self.box = WordBox(given := as_words(words), folded=bool(given))
        self.view, self.credit = ipw.HTML(), ipw.HTML()
        parts = [row(*controls), self.view, *more]
        super().__init__([*parts, self.credit] if self.box is words else [self.box, *parts])
        self.on_show = True  # while it is not, it does no work
        self.started = False
        self.box.as_written |= self.given_rules.kanji == "as_written"
        self.box.observe(self._on_words, ["words", "as_written"])
        for control in controls:
            control.observe(self.refresh, "value")
        self.refresh()
        self.replace_last_run()

    @property
    def words(self) -> WordList:
        words: WordList = self.box.words
        return words

    @property
    def rules(self) -> Rules:
        """The box asks about kanji with no reading, so it has the last word on them."""
        kanji: Any = "as_written" if self.box.as_written else "need_reading"
        return replace(self.given_rules, kanji=kanji)

    def start(self) -> None:
        """Get ready for a new list of words."""

    def draw(self) -> str:
        """The view, as HTML."""
        raise NotImplementedError

    def _on_words(self, change: object) -> None:
        self.started = False
        self.refresh()

    def refresh(self, change: object = None) -> None:
        if self.comm is None or not self.on_show:  # a closed explorer's word box may live on
            return
        self.credit.value = credit(self.words)
        try:
            if not self.started:
                self.started = True
                self.start()
            self.view.value = self.draw() if self.words else say("Give me some words to begin.")
        except ValueError as error:
            self.started = False
            self.view.value = complain(error)

    def still(self) -> str:
        if self.box in self.children:
            return self.box.still() + self.still_view()
        return self.still_view() + str(self.credit.value)

    def still_view(self) -> str:
        return str(self.view.value)
