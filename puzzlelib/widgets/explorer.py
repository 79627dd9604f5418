"""An explorer is a word box, some controls, and a view that follows both."""

from collections.abc import Sequence

import ipywidgets as ipw

from puzzlelib.markup import complain, say
from puzzlelib.widgets.controls import row
from puzzlelib.widgets.shown import Shown
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.wordlist import WordList, Words

SECONDS = 1.0  # that any one search behind a widget may take


class Explorer(Shown, ipw.VBox):
    """Takes words, and makes a box for them; or takes a `WordBox` to share with other explorers."""

    def __init__(
        self, words: Words | WordBox, controls: Sequence[ipw.Widget] = (), *more: ipw.Widget
    ) -> None:
        self.box = words if isinstance(words, WordBox) else WordBox(words)
        self.view, self.credit = ipw.HTML(), ipw.HTML()
        parts = [row(*controls), self.view, *more]
        super().__init__([*parts, self.credit] if self.box is words else [self.box, *parts])
        self.on_show = True  # while it is not, it does no work
        self._started_on: WordList | None = None
        self.box.observe(self.catch_up, "words")
        for control in controls:
            control.observe(self.refresh, "value")
        self.refresh()
        self.replace_last_run()

    @property
    def words(self) -> WordList:
        words: WordList = self.box.words
        return words

    def start(self) -> None:
        """Get ready for a new list of words."""

    def draw(self) -> str:
        """The view, as HTML."""
        raise NotImplementedError

    def catch_up(self, change: object = None) -> None:
        if self._started_on is not self.words:
            self.refresh()

    def refresh(self, change: object = None) -> None:
        if self.comm is None or not self.on_show:  # a closed explorer's word box may live on
            return
        self.credit.value = self.words.credit and f"<small>{say(self.words.credit)}</small>"
        try:
            if self._started_on is not self.words:
                self._started_on = self.words
                self.start()
            self.view.value = self.draw() if self.words else say("Give me some words to begin.")
        except ValueError as error:
            self._started_on = None
            self.view.value = complain(error)

    def still(self) -> str:
        if self.box in self.children:
            return self.box.still() + self.still_view()
        return self.still_view() + str(self.credit.value)

    def still_view(self) -> str:
        return str(self.view.value)
