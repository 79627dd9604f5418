"""Play shiritori against the computer, which says why it moved."""

from contextlib import suppress

from puzzlelib.draw.chains import can_be_mapped, graph_picture
from puzzlelib.markup import say
from puzzlelib.sentences import plural
from puzzlelib.shiritori.game import Advice, Game
from puzzlelib.shiritori.graph import Graph, build_graph
from puzzlelib.shiritori.rules import FINAL_N, Rules
from puzzlelib.widgets.by_hand import ByHand, Puzzle
from puzzlelib.widgets.chains import chain_puzzle, ending, markable
from puzzlelib.widgets.controls import switch
from puzzlelib.widgets.explain import explained
from puzzlelib.widgets.shown import Shown, show
from puzzlelib.widgets.word_box import WordBox
from puzzlelib.words.wordlist import Words


def reason(advice: Advice, graph: Graph) -> str:
    letter, few = ending(advice.word, graph), plural(advice.answers, "answer")
    if graph.edge(advice.word).last == FINAL_N:
        return f"Every word that is left ends in {letter}."
    if advice.wins is None:
        return f"There are too many games to check, so this is a guess: it leaves just {few}."
    if not advice.wins:
        return f"Every move of mine loses against perfect play. This one leaves just {few}."
    if advice.answers:
        return f"I have checked that every reply from {letter} loses."
    return f"You have no good word that starts with {letter}."


def outlook(game: Game) -> str:
    if game.letter is None:
        return "Your move: choose any word."
    letter, loser = ending(game.played[-1], game.graph), game.loser()
    if loser is None:
        return f"Your move: a word that starts with {letter}."
    why = "That word ends in" if game.letter == FINAL_N else "No unused word starts with"
    return f"{why} {letter}. {'You win!' if loser else 'The computer wins.'}"


class GameBoard(ByHand):
    """You move first. The computer plays perfectly when it can, and says when it is guessing."""

    for_handout = Shown.for_handout  # with no kernel there is nobody to play against

    def __init__(self, words: Words | WordBox, rules: Rules = Rules()) -> None:
        self.given_rules, self.why = rules, switch("Say why the computer moved", True)
        super().__init__(words, self.why)
        self.board.observe(self.refresh, "played")

    def puzzle(self) -> Puzzle:
        self.game = Game(self.words, self.rules)
        self.reasons: dict[tuple[str, ...], str] = {}  # by the game up to and with the move
        return chain_puzzle(self.game.graph, opponent=True, map=markable(self.game.graph))

    def draw(self) -> str:
        game = self.game
        game.played.clear()
        with suppress(ValueError):  # new words may have made a move illegal; the board says so
            for word in self.board.played or ():
                game.play(word)
        if len(game.played) % 2 and game.loser() is None:
            self._answer()
            self.board.played = [self.words.keys[self.words.index(word)] for word in game.played]
        last_turns = range(len(game.played))[-2:]
        self.board.remark = say(*map(self._told, last_turns), outlook(game))
        return ""

    def _answer(self) -> None:
        advice = self.game.advice()
        self.game.play(advice.word)
        self.reasons[tuple(self.game.played)] = reason(advice, self.game.graph)

    def _told(self, turn: int) -> str:
        played = tuple(self.game.played[: turn + 1])
        move = f"{'Computer' if turn % 2 else 'You'}: {explained(played[-1], self.words)}"
        why = self.why.value and self.reasons.get(played)
        return f"{move}. “{why}”" if why else move

    def opening(self) -> str:
        """The graph or, if it is too large to read, a few moves of the computer against itself."""
        game = self.game
        if can_be_mapped(game.graph) or not game.graph.words:
            return show(graph_picture(game.graph, romaji=True)) + say("Your move: choose any word.")
        game.played[:] = [game.graph.words[0]]  # the board keeps the real game's moves
        moves = [explained(game.played[0], self.words)]
        while len(moves) < 4 and game.loser() is None:
            advice = game.advice(budget=2000)  # a still is not worth a wait
            game.play(advice.word)
            moves.append(f"{explained(advice.word, self.words)} {reason(advice, game.graph)}")
        sample = game.played
        return show(graph_picture(build_graph(sample, self.rules), sample, True)) + say(*moves)
