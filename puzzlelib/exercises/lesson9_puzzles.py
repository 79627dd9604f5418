"""Lesson 9."""

from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, Mistake, Picture, same_items
from puzzlelib.exercises.lesson2_squares import collect
from puzzlelib.exercises.samples import made_up, made_up_words, shuffled
from puzzlelib.exercises.trials import steps_taken
from puzzlelib.sentences import ticked
from puzzlelib.trie import Node, Trie
from puzzlelib.words.wordlist import WordList, Words

# A winding way over a Boggle board: each number touches the next.
ROUTE = [[0, 2, 3, 5], [1, 9, 4, 6], [10, 8, 7, 14], [11, 12, 13, 15]]


def is_safe(queens: list[int], column: int) -> bool:
    """Can a queen go in this column of the next row, out of reach of all the others?"""
    for row in range(len(queens)):
        down = len(queens) - row
        across = abs(column - queens[row])
        if across == 0 or across == down:
            return False
    return True


def place_queens(queens: list[int], size: int, found: list[list[int]]) -> None:
    """Add to found every full board that starts with these queens."""
    if len(queens) == size:
        found.append(queens.copy())
        return
    for column in range(size):
        if is_safe(queens, column):
            queens.append(column)
            place_queens(queens, size, found)
            queens.pop()


def ways_to_pay(amount: int, coins: list[int]) -> int:
    """How many different handfuls make the amount, with any number of each coin."""
    if amount == 0:
        return 1
    count = 0
    for i in range(len(coins)):
        if coins[i] <= amount:
            count += ways_to_pay(amount - coins[i], coins[i:])
    return count


def boggle(board: list[str], trie: Trie) -> set[str]:
    """The set of the trie's words that can be traced on the board."""
    found = set()
    path: list[tuple[int, int]] = []

    # A function inside another can use its variables: here board, trie, found and path.
    def explore(row: int, column: int, text: str) -> None:
        text += board[row][column]
        if (row, column) in path or not trie.has_prefix(text):
            return
        path.append((row, column))
        if text in trie:
            found.add(text)
        for r in range(max(row - 1, 0), min(row + 2, len(board))):
            for c in range(max(column - 1, 0), min(column + 2, len(board[0]))):
                explore(r, c, text)
        path.pop()

    for row in range(len(board)):
        for column in range(len(board[0])):
            explore(row, column, "")
    return found


def matching(node: Node, pattern: str) -> list[str]:
    """The words below this node whose remaining letters fit the pattern. A ? is any letter."""
    if pattern == "":
        return [] if node.word is None else [node.word]
    found = []
    for letter in node.children:
        if pattern[0] == "?" or pattern[0] == letter:
            found += matching(node.children[letter], pattern[1:])
    return found


def queens_board(queens: list[int], size: int) -> tuple[list[list[str]], dict[str, Any]]:
    """Rows to draw, with a cross on each square that a queen higher up attacks, and their marks."""
    if len(queens) > size or any(column not in range(size) for column in queens):
        raise ValueError(f"Give at most {size} columns, each a number from 0 to {size - 1}.")

    def is_attacked(row: int, column: int) -> bool:
        return any(abs(column - at) in (0, row - above) for above, at in enumerate(queens[:row]))

    rows = [
        ["×" if is_attacked(row, column) else "" for column in range(size)] for row in range(size)
    ]
    for row, column in enumerate(queens):
        rows[row][column] = "Q"
    placed = list(enumerate(queens))
    attacked = [at for at in placed if is_attacked(*at)]
    return rows, {"queens under attack": attacked, "safe queens": placed}


@cache
def safe_boards(size: int) -> list[list[int]]:
    """Every board that the search visits, from the empty one to the full ones."""
    boards: list[list[int]] = [[]]
    for queens in boards:
        boards += [[*queens, column] for column in range(size) if is_safe(queens, column)]
    return boards


def board_of(words: Words) -> list[str]:
    """A Boggle board with the first sixteen letters of the words wound through it."""
    letters = list(islice(cycle("".join(WordList(words).keys) or " "), 16))
    return ["".join(letters[place] for place in row) for row in ROUTE]


def started_board(random: Random) -> Case:
    size = random.randint(4, 8)
    return random.choice([q for q in safe_boards(size) if len(q) >= size - 4]).copy(), size


def queens_and_column(random: Random) -> Case:
    queens, size = started_board(random)
    return queens[: random.randrange(size)], random.randrange(size)


def are_safe(queens: list[int], *_: Any) -> bool:
    return all(is_safe(queens[:row], column) for row, column in enumerate(queens))


def with_the_new_queen(got: Any, queens: list[int], column: int) -> Picture:
    board = [*queens, column]
    size = max(len(board), max(board) + 1)
    return Picture("The lowest queen is the new one:", "draw_sketch", queens_board(board, size))


def tests_too_late(answer: Answer) -> str | None:
    """Trying every way to fill six rows takes hundreds of thousands of steps."""
    if steps_taken(lambda: answer([], 6, []), most=100_000) == 100_000:
        return (
            "Its answers are right, but six queens take it 100,000 steps or more. Does it test "
            "each queen as she is placed, before it explores?"
        )
    return None


def board_and_words(random: Random) -> Case:
    """Some words come from a wander over the board, which may well cross its own tracks."""
    height, width = random.randint(1, 4), random.randint(1, 4)
    board = [made_up(random, width, "abcdefghij") for _ in range(height)]
    words = made_up_words(random, 4, letters="abcdefghij")
    for _ in range(3):
        row, column, word = random.randrange(height), random.randrange(width), ""
        for _ in range(random.randint(2, 7)):
            word += board[row % height][column % width]
            row, column = row + random.randint(-1, 1), column + random.randint(-1, 1)
        words.append(word)
    return board, shuffled(random, words)


def odd_word(got: Any, expected: set[str], board: list[str], words: list[str]) -> str | None:
    for word in sorted(set(got) - expected):
        why = "cannot be traced on this board" if word in words else "is not one of the words"
        return f"{ticked(str(word))} {why}."
    for word in sorted(expected - set(got)):
        return f"It misses {ticked(word)}."
    return "It gives a word twice. A set holds each word once."


def never_gives_up(answer: Answer) -> str | None:
    """This board has millions of paths, and hardly any of them begins a word."""
    board, trie = ["catx", "xxxx", "xxxx", "xxxx"], Trie(["cat", "caterpillar"])
    if steps_taken(lambda: answer(board, trie), most=50_000) == 50_000:
        return (
            "It is right on small boards, but on 4 × 4 tiles it takes 50,000 steps or more to look "
            "for two words. Does it give up on a path that no word starts with?"
        )
    return None


def words_and_pattern(random: Random) -> Case:
    return made_up_words(random, 12), made_up(random, random.randint(1, 4), "abc???")


def walks_the_whole_trie(answer: Answer) -> str | None:
    few, many = Trie(["cat"]), Trie(["cat", *(a + b + "t" for a in "bdfhmp" for b in "aeiou")])
    alone = steps_taken(lambda: answer(few.root, "c?t"))
    if steps_taken(lambda: answer(many.root, "c?t")) > alone + 60:
        return (
            "Its answers are right, but it does work for words that the pattern's first letter "
            "rules out. Does it follow only the branches that fit?"
        )
    return None


ONE_DIAGONAL = "It sees only one of the two diagonals. `abs` makes left and right alike."

EXERCISES = [
    Exercise(
        is_safe,
        hints=[
            "The new queen's row is `len(queens)`. Compare her with each `row` above it.",
            "The queen in that row is `len(queens) - row` rows up, in the column `queens[row]`.",
            "She attacks if the columns are equal, or if `abs(column - queens[row])` equals that "
            "number of rows. Return `True` only after the loop.",
        ],
        cases=[([], 0), ([0], 0), ([0], 1), ([1], 0), ([0], 2), ([0, 3], 2), ([1, 3], 0)],
        random_case=queens_and_column,
        valid=are_safe,
        picture=with_the_new_queen,
        mistakes=[
            Mistake(" or across == down", "", "It sees the columns, but neither diagonal."),
            Mistake("across == 0 or ", "", "It sees the diagonals, but not the columns."),
            Mistake("abs(column - queens[row])", "column - queens[row]", ONE_DIAGONAL),
            Mistake("abs(column - queens[row])", "queens[row] - column", ONE_DIAGONAL),
            Mistake(
                "range(len(queens))",
                "range(len(queens))[:1]",
                "It looks at the first queen only. Does it return `True` before the loop is over?",
            ),
            Mistake(
                "range(len(queens))",
                "queens",
                "It takes a column for a row. `queens` holds columns, and the rows are "
                "`range(len(queens))`.",
            ),
            Mistake(
                "across == down",
                "across == down == 1",
                "It sees a diagonal attack only from the row just above.",
            ),
            Mistake(
                "len(queens) - row",
                "1",
                "It takes every queen to be one row up. How far up is the queen in each row?",
            ),
        ],
    ),
    Exercise(
        place_queens,
        hints=[
            "The goal: if `len(queens) == size`, add a copy of `queens` to `found`, and return.",
            "The choices are `range(size)`, and the test is `is_safe(queens, column)`.",
            "For a column that passes: append it, call `place_queens` again, and pop it.",
        ],
        cases=[([], 1), ([], 2), ([], 4), ([0], 5), ([1], 4)],
        random_case=started_board,
        valid=are_safe,
        run=collect,
        setting="`place_queens({0}, {1}, found)`, and looked in `found`",
        accept=same_items,
        waste=tests_too_late,
        promises=["undoes"],
        mistakes=[
            Mistake(
                "queens.copy()",
                "queens",
                "It finds the right number of boards, but undoing has changed them since. Does "
                "`found` get a copy?",
            ),
            Mistake(
                "queens.pop()",
                "pass",
                "It goes on as if each queen stayed on the board. Is she taken back after "
                "exploring?",
            ),
            Mistake(
                "is_safe(queens, column)",
                "True",
                "It keeps every board, safe or not. Test a column before you choose it.",
            ),
            Mistake(
                "is_safe(queens, column)",
                "False",
                "It never gets to call itself. Is a queen tested after she is placed? Then she is "
                "in her own way.",
            ),
            Mistake(
                "found.append(queens.copy())",
                "pass",
                "It never adds a board to `found`. Does it get as far as a full board, and append "
                "it there?",
            ),
        ],
    ),
    Exercise(
        ways_to_pay,
        hints=[
            "List the ways that it counts for 3, with the coins 1 and 2. Are they all different?",
            "The fault is in the choices. Make it pick a handful's coins in one order only.",
            "After choosing `coins[i]`, allow only that coin and those after it: `coins[i:]`.",
        ],
        bug=("coins[i:]", "coins"),
        promises=["recurses"],
        cases=[(1, [1]), (2, [1]), (1, [2]), (3, [1, 2]), (4, [2, 1])],
        random_case=lambda random: (
            random.randint(0, 12),
            random.sample(range(1, 9), random.randint(1, 4)),
        ),
        mistakes=[
            Mistake(
                "coins[i:]",
                "coins",
                "It counts a handful once for each order of its coins, as with 1 + 2 and 2 + 1.",
            ),
            Mistake(
                "coins[i:]",
                "coins[i + 1 :]",
                "It uses each coin once at most. The coin just chosen has to stay on offer.",
            ),
        ],
    ),
    Exercise(
        boggle,
        hints=[
            "The answer so far is a path: a list of `(row, column)` pairs, and the text that it "
            "spells. Write a second function that adds one tile, and calls itself.",
            "The choices: any tile to begin with, and then the tiles that touch the last one. Stay "
            "on the board: `board[-1]` is no error in Python, but the bottom row.",
            "The test: the tile is not in the path, and `trie.has_prefix` accepts the longer text.",
            "The goal: `text in trie`. Add it to the set, and go on: it may begin another word.",
        ],
        cases=[
            (["at"], ["at"]),
            (["at"], ["a", "at", "ta", "tat", "ate"]),
            (["tab"], ["bat", "bt"]),
            (["t", "a", "b"], ["tab", "tb"]),
            (["te", "na"], ["ten", "tea", "tan", "net", "tent"]),
            (["to", "ot"], ["toot"]),
            (["sa", "et"], ["seat", "east", "teas"]),
            (["ca", "rt"], ["car", "cart", "cat"]),
        ],
        random_case=board_and_words,
        run=lambda answer, board, words: answer(board, Trie(words)),
        setting="`boggle({0}, Trie({1}))`",
        accept=same_items,
        fact=odd_word,
        waste=never_gives_up,
        picture=lambda got, board, words: Picture("The board:", "draw_sketch", [board]),
        mistakes=[
            Mistake(
                "found.add(text)",
                "found.add(text)\n            path.pop()\n            return",
                "It stops at the first word on a path, and loses the longer words that begin so.",
            ),
            Mistake(
                "(row, column) in path",
                "(row, column) in path[-1:]",
                "It can come back to a tile that is already in the word.",
            ),
            Mistake(
                "(row, column) in path or ",
                "",
                "It can use a tile again, even twice running. Skip a tile that is in the path.",
            ),
            Mistake(
                "(row, column) in path",
                "text[-1] in text[:-1]",
                "It never uses a letter twice. It is the tiles that may not repeat.",
            ),
            Mistake(
                "max(row - 1, 0), min(row + 2, len(board))):\n"
                "            for c in range(max(column - 1, 0)",
                "row - 1, min(row + 2, len(board))):\n            for c in range(column - 1",
                "It walks off the top or the left of the board. Does it refuse a row or a column "
                "below 0?",
            ),
            Mistake(
                "path.pop()",
                "pass",
                "It never uses a tile again, even for another word. Is each tile taken back?",
            ),
            Mistake(
                "explore(r, c, text)",
                "if r == row or c == column: explore(r, c, text)",
                "It never moves diagonally. Tiles that meet at a corner touch too.",
            ),
            Mistake(
                "if text in trie",
                "if text",
                "It keeps every prefix that it can trace. Ask `text in trie` to tell a word.",
            ),
            Mistake(
                'explore(row, column, "")',
                'explore(0, 0, "")',
                "It starts only from the top left tile. A word may start from any.",
            ),
        ],
    ),
    Exercise(
        matching,
        hints=[
            "The goal: the pattern is empty. Then the answer is this node's word, if it has one.",
            "The choices are the node's children. The test: `pattern[0]` is that letter, or `?`.",
            "Ask each child that passes for its matches of `pattern[1:]`, and join the lists.",
        ],
        cases=[
            (["a"], "a"),
            (["a", "b"], "?"),
            (["a", "at"], "a"),
            (["at"], "a"),
            (["at"], "a??"),
            (["a", "b", "c", "d"], "?"),
            (["cat", "cot", "cots", "cup", "dot"], "c?t"),
        ],
        random_case=words_and_pattern,
        run=lambda answer, words, pattern: answer(Trie(words).root, pattern),
        setting="`matching(Trie({0}).root, {1!r})`",
        accept=same_items,
        waste=walks_the_whole_trie,
        promises=["recurses"],
        picture=lambda got, words, pattern: Picture("The trie:", "draw_trie", [words]),
        mistakes=[
            Mistake(
                "[] if node.word is None else [node.word]",
                "[node.word]",
                "It gives `None` where the pattern ends at a node that is only a prefix.",
            ),
            Mistake(
                'pattern[0] == "?" or ',
                "",
                "It finds nothing for a pattern with a `?` in it. A `?` fits every child.",
            ),
            Mistake(
                "for letter in node.children",
                'for letter in node.children if pattern[0] == "?" else pattern[0]',
                "It goes down a branch that is not there. Is the letter in `node.children`?",
            ),
            Mistake(
                "found += matching(node.children[letter], pattern[1:])",
                "found.append(matching(node.children[letter], pattern[1:]))",
                "It gives lists inside a list. `append` adds a list whole; `+=` adds its words.",
            ),
            Mistake(
                "found += ",
                "return ",
                "It follows only the first child that fits. Collect from all of them.",
            ),
        ],
    ),
]
