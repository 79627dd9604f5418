"""Both puzzles on one list of words."""

from collections.abc import Callable, Iterable

import ipywidgets as ipw

from puzzlelib.draw.chains import MOST_ARROWS
from puzzlelib.markup import say
from puzzlelib.shiritori.search import chain_steps
from puzzlelib.squares.backtracking import square_steps
from puzzlelib.steps import Step
from puzzlelib.trie import insertion_steps
from puzzlelib.widgets.chains import ChainExplorer
from puzzlelib.widgets.controls import close, menu
from puzzlelib.widgets.explorer import Explorer
from puzzlelib.widgets.player import Player
from puzzlelib.widgets.shown import Shown
from puzzlelib.widgets.squares import SquareExplorer, sizes_of
from puzzlelib.widgets.static import Form
from puzzlelib.widgets.tries import TrieExplorer
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.wordlist import Words

SQUARES = "the search for squares"
SEARCHES: dict[str, Callable[[Words], Iterable[Step]]] = {
    SQUARES: square_steps,
    "the search for a chain": chain_steps,
    "the trie growing": insertion_steps,
}


class SearchExplorer(Explorer):
    """A player on the words in the box, or on as many of them as can be followed by eye."""

    def __init__(self, words: Words | WordBox) -> None:
        self.search, self.screen = menu("Watch", list(SEARCHES)), ipw.VBox()
        super().__init__(words, [self.search], self.screen)

    def start(self) -> None:
        for player in self.screen.children:
            close(player)
        self.screen.children = []

    def draw(self) -> str:
        self.start()
        few = self.words[:MOST_ARROWS]
        if self.search.value == SQUARES and few != self.words:
            size = next(iter(sizes_of(self.words)), None)
            few = self.words.pick(i for i, key in enumerate(self.words.keys) if len(key) == size)
            few = few[:MOST_ARROWS]
        self.screen.children = [Player(SEARCHES[self.search.value](few))]
        cut = f"To fit the screen, this uses {len(few)} of your words."
        return "" if few == self.words else say(cut)


PARTS: dict[str, Callable[[WordBox], Explorer]] = {
    "The trie": TrieExplorer,
    "Word squares": SquareExplorer,
    "The longest chain": ChainExplorer,
    "Watch a search": SearchExplorer,
}


class Playground(Shown, ipw.VBox):
    """One word box over a tab for each of `PARTS`. Only the tab on show does any work."""

    def __init__(self, words: Words) -> None:
        self.box = WordBox(words)
        self.tabs = ipw.Tab([ipw.VBox() for _ in PARTS], titles=list(PARTS))
        self.parts: dict[int, Explorer] = {}
        super().__init__([self.box, self.tabs])
        self.tabs.observe(self._turn, "selected_index")
        self._turn()
        self.replace_last_run()

    def _turn(self, change: object = None) -> None:
        at = self.tabs.selected_index
        for number, part in self.parts.items():
            part.on_show = number == at
            if not part.started:
                part.refresh()
        if at not in self.parts:
            self.parts[at] = [*PARTS.values()][at](self.box)
            self.parts[at].credit.layout.display = "none"  # the box has it
            self.tabs.children[at].children = [self.parts[at]]

    def still(self) -> str:
        return self.box.still() + self.parts[0].still_view()

    def for_handout(self) -> Form:
        """A page has no tabs: autocomplete plays, and both puzzles' answers follow it."""
        answers = ""
        for title in ("Word squares", "The longest chain"):
            part = PARTS[title](self.box)
            answers += f"<h3>{title}</h3>{part.still_view()}"
            close(part)
        form = self.parts[0].for_handout()
        form["state"]["footer"] = answers + self.parts[0].credit.value
        return {**form, "still": self.still() + answers}
