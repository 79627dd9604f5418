"""Play shiritori against the computer."""

from puzzlelib.draw.chains import MOST_ARROWS, graph_picture
from puzzlelib.markup import say
from puzzlelib.shiritori.game import Game
from puzzlelib.shiritori.graph import build_graph
from puzzlelib.shiritori.rules import FINAL_N, Rules
from puzzlelib.widgets.chains import offer_moves, spoken, written
from puzzlelib.widgets.controls import switch
from puzzlelib.widgets.explain import explained
from puzzlelib.widgets.explorer import Builder
from puzzlelib.widgets.shown import show
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.wordlist import Words


class GameBoard(Builder):
    """You move first. The computer plays perfectly when it can, and says when it is guessing."""

    def __init__(self, words: Words | WordBox, rules: Rules = Rules()) -> None:
        self.rules, self.why = rules, switch("Say why the computer moved", True)
        super().__init__(words, self.why)

    def start(self) -> None:
        super().start()
        self.game = Game(self.words, self.rules)
        self.played = self.game.played
        self.reasons: dict[str, str] = {}

    def play(self, word: str) -> None:
        if self.game.loser() is not None:
            raise ValueError("The game is over. Take a move back, or start again.")
        self.game.play(word)
        if self.game.loser() is None:
            advice = self.game.advice()
            self.game.play(advice.word)
            self.reasons[advice.word] = advice.why

    def take_back(self) -> None:
        if len(self.played) % 2 == 0:
            del self.played[-1:]  # the computer's answer goes too
        super().take_back()

    def draw(self) -> str:
        game = self.game
        offer_moves(self.choices, game)
        moves = [
            f"{'Computer' if turn % 2 else 'You'}: {explained(word, self.words)}"
            + (f". “{self.reasons[word]}”" if turn % 2 and self.why.value else "")
            for turn, word in enumerate(self.played)
        ]
        # With too many words for a graph, the chain so far is the picture.
        picture = say(written(self.played))
        if len(game.graph.words) <= MOST_ARROWS:
            picture = show(graph_picture(game.graph, self.played, romaji=True, playing=True))
        return picture + say(*moves[-2:], self._verdict())

    def still(self) -> str:
        """A few moves of the computer against itself, where the view has no picture."""
        if self.played or len(self.game.graph.words) <= MOST_ARROWS:
            return super().still()
        game = Game(self.words, self.rules)
        moves: list[str] = []
        while len(moves) < 4 and game.loser() is None:
            word, _, why = game.advice() if moves else (game.moves()[0].word, None, "")
            game.play(word)
            moves.append(f"{explained(word, self.words)} {why}")
        return show(graph_picture(build_graph(game.played, self.rules), game.played, True)) + say(
            *moves
        )

    def _verdict(self) -> str:
        letter, loser = self.game.letter, self.game.loser()
        if letter is None:
            return "Your move: choose any word."
        if loser is None:
            return f"Your move: a word that starts with {spoken(letter, self.game.graph)}."
        why = f"No unused word starts with {spoken(letter, self.game.graph)}."
        if letter == FINAL_N:
            why = "That word ends in `ン` (n)."
        return f"{why} {'You win!' if loser else 'The computer wins.'}"
