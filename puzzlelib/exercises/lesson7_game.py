"""Lesson 7."""

from collections import Counter
from itertools import product
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise
from puzzlelib.exercises.guard import MistakeError
from puzzlelib.exercises.samples import word_lists

Known = dict[tuple[str, frozenset[str]], bool]


def label(after_each_move: list[str]) -> str:
    """Is a position "won" or "lost", given the labels of the positions that its moves lead to?"""
    if "lost" in after_each_move:
        return "won"
    return "lost"


def can_win(letter: str, words: set[str]) -> bool:
    """True if the player who must start with this letter wins, with this set of words left."""
    for word in words:
        if word[0] == letter and not can_win(word[-1], words - {word}):
            return True
    return False


def can_win_fast(letter: str, words: set[str], known: Known) -> bool:
    """Like can_win, but it writes each answer down in the dict known."""
    position = (letter, frozenset(words))
    if position not in known:
        won = False
        for word in sorted(words):
            if word[0] == letter and not can_win_fast(word[-1], words - {word}, known):
                won = True
        known[position] = won
    return known[position]


def cancel(words: list[str]) -> list[str]:
    """What is left of a list of words when every pair of opposites is taken out."""
    left: list[str] = []
    for word in words:
        opposites = [other for other in left if other[0] == word[-1] and other[-1] == word[0]]
        if opposites:
            left.remove(opposites[0])
        else:
            left.append(word)
    return left


def diagnose_label(got: Any, expected: str, after: list[str]) -> str:
    if not after:
        return "A player with no move has lost."
    if expected == "won":
        return "One move to a lost position is enough to win, wherever it is in the list."
    return "The labels are for your opponent, who moves next. Here every move lets them win."


def positions() -> list[Case]:
    return [(letter, words) for words in word_lists(8) for letter in (words[0][0], words[0][-1])]


def diagnose_can_win(got: Any, expected: bool, letter: str, words: list[str]) -> str:
    moves = [word for word in words if word[0] == letter]
    if not moves:
        return f"No word starts with `{letter}`, and a player with no move has lost."
    if not expected:
        return (
            "Every move leaves the opponent a win. The recursive call answers for them, "
            "not for you."
        )
    best = next(word for word in moves if not can_win(word[-1], set(words) - {word}))
    return (
        f"Playing `{best}` wins: it leaves the opponent lost. One such move is enough, "
        "so try them all."
    )


def with_one_memo(answer: Answer, letter: str, words: list[str]) -> Any:
    known: Known = {}
    for other in sorted({word[0] for word in words} - {letter}):
        answer(other, set(words), known)
    won = answer(letter, set(words), known)
    if not known and any(word[0] == letter for word in words):
        raise MistakeError("Nothing was written into `known`. Mend the memo; do not remove it.")
    return won


def diagnose_can_win_fast(got: Any, expected: bool, letter: str, words: list[str]) -> str:
    return (
        "Two different positions share an entry in `known`. "
        "A position is a letter and the words left."
    )


def ends(words: list[str]) -> Counter[str]:
    return Counter(word[0] + word[-1] for word in words)


def diagnose_cancel(got: Any, expected: list[str], words: list[str]) -> str:
    if ends(got) - ends(expected):
        return (
            "Two opposite words are still there. "
            "Two self-loops on one letter are opposites as well."
        )
    return "Too much has gone. Words cancel one for one, and a word is not its own opposite."


EXERCISES = [
    Exercise(
        label,
        cases=list(
            (
                lambda: (
                    (list(after),) for n in range(4) for after in product(["won", "lost"], repeat=n)
                )
            )()
        ),
        hints=[
            "After your move it is your opponent's turn. Which label do you want them to have?",
            'Is `"lost"` in the list?',
        ],
    ),
    Exercise(
        can_win,
        cases=list((positions)()),
        hints=[
            "After you play `word`, your opponent faces `word[-1]` with `words - {word}`.",
            (
                "If `can_win` is `False` for them, it is `True` for you. If no word does that, "
                "you lose."
            ),
        ],
        run=lambda answer, letter, words: answer(letter, set(words)),
        setting="the letter `{0}` with the words `{1}`",
    ),
    Exercise(
        can_win_fast,
        cases=list((positions)()),
        hints=[
            "Can a game reach the same letter twice, with a different winner each time?",
            "A set cannot be part of a dict's key, but `frozenset(words)` can.",
        ],
        run=with_one_memo,
        setting="each letter in turn with the words `{1}` and one `known`, ending with `{0}`",
        bug=("(letter, frozenset(words))", "letter"),
    ),
    Exercise(
        cancel,
        cases=list(
            (lambda: zip([["tent"], ["tent", "tot"], ["rat", "tar", "rot"], *word_lists(8)]))()
        ),
        hints=[
            "Keep a list of the words left so far, and take the words one at a time.",
            "If the list holds an opposite of this word, remove that one. Otherwise add this one.",
        ],
        accept=lambda got, expected, words: (
            ends(got) == ends(expected) and not Counter(got) - Counter(words)
        ),
    ),
]


def some_move_wins(letter: str, words: set[str], wins: Answer, known: Known) -> bool:
    """Is there a move after which `wins` says that the opponent loses?"""
    return any(w[0] == letter and not wins(w[-1], words - {w}, known) for w in sorted(words))
