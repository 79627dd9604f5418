"""An explorer is a word box, some controls, and a view that follows both."""

from collections.abc import Sequence

import ipywidgets as ipw

from puzzlelib.markup import complain, say
from puzzlelib.widgets.controls import Choices, button, row
from puzzlelib.widgets.shown import Shown
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words import kana
from puzzlelib.words.wordlist import WordList, Words

SECONDS = 1.0  # that any one search behind a widget may take


class Explorer(Shown, ipw.VBox):
    """Takes words, and makes a box for them; or takes a `WordBox` to share with other explorers."""

    def __init__(
        self, words: Words | WordBox, controls: Sequence[ipw.Widget], *more: ipw.Widget
    ) -> None:
        self.box = words if isinstance(words, WordBox) else WordBox(words)
        self.view = ipw.HTML()
        own_box = [] if self.box is words else [self.box]
        super().__init__([*own_box, row(*controls), self.view, *more])
        self.box.observe(self._on_words, "words")
        for control in controls:
            if control.has_trait("value"):
                control.observe(self.refresh, "value")
        self._on_words()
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

    def _on_words(self, change: object = None) -> None:
        self._started = False
        self.refresh()

    def refresh(self, change: object = None) -> None:
        if self.comm is None:  # closed, but its word box lives on
            return
        try:
            if not self._started:
                self._started = True
                self.start()
            self.view.value = self.draw() if self.words else say("Give me some words to begin.")
        except ValueError as error:
            self._started = False
            self.view.value = complain(error)

    def still(self) -> str:
        words = self.box.still() if self.box in self.children else ""
        return words + str(self.view.value)

    def as_typed(self, text: str, *, unfinished: bool = False) -> str:
        """Lets a learner with no Japanese keyboard type `ringo` for りんご."""
        japanese = any(map(kana.has_japanese, self.words.keys[:20]))
        if not (japanese and text.isascii() and text) or text in self.words:
            return text
        # While the typing goes on, a consonant at the end is half a syllable.
        spelled = kana.from_romaji(text.lower().rstrip("bcdfghjkmprstvwyz") if unfinished else text)
        initial = {spelled[:1], kana.to_katakana(spelled[:1])}
        alike = (key for key in self.words.keys if key[0] in initial and "ー" in key)
        return next((key for key in alike if kana.romaji(key) == text.lower()), spelled)


class Builder(Explorer):
    """An explorer in which the learner plays one word after another, by button or by typing."""

    def __init__(self, words: Words | WordBox, *controls: ipw.Widget) -> None:
        self.played: list[str] = []
        self.entry = ipw.Text(
            placeholder="or type a word, then Enter",
            continuous_update=False,
            layout={"width": "14em"},
        )
        self.back = button("Take back", self.take_back)
        self.again = button("Start again", self._on_words)
        self.choices, self.notice = Choices(self.pick), ipw.HTML()
        self.entry.observe(self._on_entry, "value")
        super().__init__(
            words, [self.back, self.again, row(self.entry), *controls], self.choices, self.notice
        )

    def start(self) -> None:
        self.played, self.notice.value = [], ""
        self.choices.offer([])

    def play(self, word: str) -> None:
        """Add `word` to what is played, or raise a `ValueError` that says why not."""
        raise NotImplementedError

    def pick(self, word: str) -> bool:
        if not self._started:
            return False
        try:
            self.play(word)
        except ValueError as error:
            self.notice.value = complain(error)
            return False
        self.notice.value = ""
        self.refresh()
        return True

    def take_back(self) -> None:
        del self.played[-1:]
        self.notice.value = ""
        self.refresh()

    def _on_entry(self, change: object) -> None:
        if (text := self.entry.value.strip()) and self.pick(self.as_typed(text)):
            self.entry.value = ""
