"""Lesson 7."""

from collections import Counter
from itertools import product
from typing import Any

from puzzlelib.exercises.exercise import Answer, Exercise, Mistake, shown
from puzzlelib.exercises.lesson4_graphs import graph_exercise
from puzzlelib.exercises.samples import LISTS, letter_and_words, linked_words
from puzzlelib.exercises.trials import steps_taken
from puzzlelib.sentences import ticked

Known = dict[tuple[str, frozenset[str]], bool]

POSITIONS = [("t", ["rat"]), *(("r", words) for words in LISTS)]
LOOPS = {"tent", "tot", "toast", "treat", "trout", "twist"}  # every order of play meets the others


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


def some_move_wins(letter: str, words: set[str], wins: Answer, known: Known) -> bool:
    """Is there a move after which `wins` says that the opponent loses?"""
    return any(w[0] == letter and not wins(w[-1], words - {w}, known) for w in sorted(words))


def who_wins(got: Any, expected: bool, letter: str, words: list[str]) -> str:
    moves = [word for word in words if word[0] == letter]
    for word in moves:
        if not can_win(word[-1], set(words) - {word}):
            return f"Playing {ticked(word)} wins: it leaves the opponent lost."
    if moves:
        return "Every move here leaves the opponent a win."
    return f"No word starts with {ticked(letter)}, and a player with no move has lost."


def letters_asked(letter: str, words: list[str]) -> list[str]:
    return [*sorted({word[0] for word in words} - {letter}), letter]


def with_one_memo(answer: Answer, letter: str, words: list[str]) -> Any:
    known: Known = {}
    return [answer(each, set(words), known) for each in letters_asked(letter, words)][-1]


def asked_with_one_memo(letter: str, words: list[str]) -> str:
    *earlier, _ = map(ticked, letters_asked(letter, words))
    after = f", with the `known` that it had filled for {' and '.join(earlier)}" if earlier else ""
    return f"`can_win_fast({letter!r}, {shown(set(words))}, known)`{after}"


def forgets(answer: Answer) -> str | None:
    """LOOPS is lost, so any search of it has to settle each position that is one move on."""

    def steps_from(words: set[str], known: Known) -> int:
        return steps_taken(lambda: answer("t", words, known))

    known: Known = {}
    steps_from(set(LOOPS), known)
    again = sum(steps_from(LOOPS - {word}, known) for word in LOOPS)
    afresh = sum(steps_from(LOOPS - {word}, {}) for word in LOOPS)
    if not known:
        return (
            "Its answers are right, but it writes nothing into `known`. Mend the memo; do not "
            "remove it."
        )
    if 3 * again > afresh:
        return (
            "Its answers are right, but it works out again a position that it has met before. "
            "Does it look in `known` first, and pass the same `known` on to each call?"
        )
    return None


def ends(words: list[str]) -> Counter[str]:
    return Counter(word[0] + word[-1] for word in words)


def dropped_too_many(got: Any, expected: list[str], words: list[str]) -> str | None:
    for first, last in map(tuple, ends(expected) - ends(got)):
        return f"A word from `{first}` to `{last}` is gone, with no opposite of its own to cancel."
    return None


EXERCISES = [
    Exercise(
        label,
        hints=[
            "After your move it is your opponent's turn. Which label do you want them to have?",
            'Is `"lost"` in the list?',
        ],
        cases=[(list(after),) for n in range(4) for after in product(["lost", "won"], repeat=n)]
        + [(["won", "lost", "won"],)],
        random_case=lambda random: (
            random.choices(["won", "lost"], [5, 1], k=random.randint(4, 12)),
        ),
        fact=lambda got, expected, after: (
            "A player with no move has lost." if got == "won" and not after else None
        ),
        mistakes=[
            Mistake(
                '"lost" in',
                '"won" in',
                "It looks for a move to a won position. But the labels are for your opponent, who "
                "moves next.",
            ),
            Mistake(
                '"lost" in',
                '"won" not in',
                "It wants every move to lead to a lost position. One such move is enough, and "
                "there has to be one.",
            ),
            Mistake(
                "in after_each_move",
                "in after_each_move[:1]",
                "It decides on the first move alone. A winning move may be anywhere in the list.",
            ),
            Mistake(
                '"lost" in',
                '"lost" not in',
                "It has the two labels the wrong way round. If you can leave your opponent lost, "
                "you have won.",
            ),
        ],
    ),
    graph_exercise(
        can_win,
        promises=["undoes", "recurses"],
        hints=[
            "After you play `word`, your opponent faces `word[-1]` with `words - {word}`.",
            "If `can_win` is `False` for them, it is `True` for you. If no word does that, you "
            "lose.",
        ],
        stubs=["for word in words:\n    ...\nreturn ..."],
        cases=POSITIONS,
        random_case=letter_and_words,
        run=lambda answer, letter, words: answer(letter, set(words)),
        setting=lambda letter, words: f"`can_win({letter!r}, {shown(set(words))})`",
        fact=who_wins,
        mistakes=[
            Mistake(
                "not can_win",
                "can_win",
                "It explores, but never finds a win. The call answers for your opponent: you win "
                "if it says `False`.",
            ),
            Mistake(
                " and not can_win(word[-1], words - {word})",
                "",
                "It takes any move for a win, and never asks what the opponent can do next.",
            ),
            Mistake(
                " and not can_win(word[-1], words - {word}):\n            return True",
                ":\n            return not can_win(word[-1], words - {word})",
                "It decides on the first move that it tries. If that one loses, another may win.",
            ),
            Mistake(
                "words - {word}",
                "words",
                "It never ends where the words form a circle. A word that is played has to leave "
                "the set.",
            ),
            Mistake(
                "words - {word}",
                "words - word",
                "Only a set can be taken from a set. `{word}` is a set of one word.",
            ),
            Mistake(
                "word[0] == letter and ",
                "",
                "It lets a player use any word, whatever letter that starts with.",
            ),
        ],
    ),
    graph_exercise(
        can_win_fast,
        promises=["recurses"],
        hints=[
            "Can a game reach the same letter twice, with a different winner each time?",
            "A set cannot be part of a dict's key, but `frozenset(words)` can.",
        ],
        bug=("(letter, frozenset(words))", "letter"),
        stubs=[
            "position = letter\nif position not in known:\n"
            "    known[position] = some_move_wins(letter, words, can_win_fast, known)\n"
            "return known[position]"
        ],
        cases=[*POSITIONS, ("t", ["tent", "tot", "toad"])],
        random_case=letter_and_words,
        run=with_one_memo,
        setting=asked_with_one_memo,
        fact=who_wins,
        waste=forgets,
        mistakes=[
            Mistake(
                "(letter, frozenset(words))",
                "frozenset(words)",
                "Positions with the same words left share an entry in `known`. The letter matters "
                "too.",
            ),
            Mistake(
                "frozenset(words)",
                "words",
                "A set cannot be part of a key, but `frozenset(words)` can.",
            ),
        ],
    ),
    graph_exercise(
        cancel,
        hints=[
            "Keep a list of the words left so far, and take the words one at a time.",
            "If the list holds an opposite of this word, remove that one. Otherwise add this one.",
        ],
        cases=[
            (["rat", "tar"],),
            (["tent"],),
            (["tent", "tot"],),
            (["rat", "toad"],),
            (["rat", "root", "dog", "tar"],),
        ],
        random_case=lambda random: (linked_words(random, 10),),
        accept=lambda got, expected, words: (
            ends(got) == ends(expected) and not Counter(got) - Counter(words)
        ),
        fact=dropped_too_many,
        mistakes=[
            Mistake(
                "in left if",
                "in left if word[0] != word[-1] and",
                "It leaves two self-loops on one letter. They are opposites as well.",
            ),
            Mistake(
                " and other[-1] == word[0]",
                "",
                "It cancels words that meet at only one end. Opposites match at both.",
            ),
            Mistake(
                "left.remove(opposites[0])",
                "pass",
                "It drops only one word of each pair. Both have to go.",
            ),
            Mistake(
                "        if opposites:\n            left.remove(opposites[0])\n        else:",
                "        if word[-1] + word[0] not in ends(words):",
                "It drops every word that has an opposite. Words cancel one for one, and a word "
                "is not its own opposite.",
            ),
        ],
    ),
]
