"""Lesson 1."""

from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, same_items
from puzzlelib.trie import Node, Trie

LISTS = [
    ["at"],
    ["at", "to"],
    ["at", "an"],
    ["are", "area"],
    ["area", "are"],
    ["cat", "at", "car", "cart"],
]


def with_prefix(words: list[str], prefix: str) -> list[str]:
    """The words that start with the prefix."""
    found = []
    for word in words:
        if word.startswith(prefix):
            found.append(word)
    return found


def add_word(root: Node, word: str) -> None:
    """Put the word into the trie that hangs from root."""
    node = root
    for letter in word:
        if letter not in node.children:
            node.children[letter] = Node()
        node = node.children[letter]
    node.word = word


def has_prefix(root: Node, prefix: str) -> bool:
    """Does any word in the trie start with the prefix?"""
    node = root
    matched = ""
    for letter in prefix:
        if letter in node.children:
            node = node.children[letter]
            matched += letter
    return matched == prefix


def words_below(node: Node) -> list[str]:
    """Every word that ends at this node or anywhere below it."""
    found = []
    if node.word is not None:
        found.append(node.word)
    for child in node.children.values():
        found += words_below(child)
    return found


def prefix_cases() -> list[Case]:
    return [
        (words, p) for words in LISTS for p in ["a", "ax", "t", "at", "ar", "xa", "car", "areas"]
    ]


def diagnose_with_prefix(got: Any, expected: list[str], words: list[str], prefix: str) -> str:
    if not set(got) <= set(words):
        return "Collect whole words, with `append`."
    if extra := sorted(set(got) - set(expected)):
        if prefix in extra[0]:
            return f"`{extra[0]}` contains `{prefix}`, but does not start with it."
        return f"`{extra[0]}` does not start with `{prefix}`. Compare the whole prefix."
    if prefix in set(expected) - set(got):
        return "A word counts as starting with itself."
    return "Some words are missing. Do you return before the loop has seen them all?"


def grown(answer: Answer, words: list[str]) -> dict[str, str | None]:
    """Each node of the learner's trie, as its path and its word."""
    root = Node()
    for word in words:
        answer(root, word)
    nodes = [("", root)]
    for path, node in nodes:
        if len(path) < 8:  # a faulty trie may have a cycle
            nodes += [(path + letter, child) for letter, child in node.children.items()]
    return {path: node.word for path, node in sorted(nodes) if path or node.word}


def diagnose_add_word(got: Any, expected: dict[str, str | None], words: list[str]) -> str:
    if got.keys() == expected.keys() and not any(got.values()):
        return "The nodes are right, but none is marked. Set `node.word` at the end."
    if any(word and not isinstance(word, str) for word in got.values()):
        return "Mark a node by storing the word itself in `node.word`."
    if any(got.get(path) and not word for path, word in expected.items()) and len(words) == 1:
        return "A prefix is marked as a word. Mark only the last node, after the loop."
    if len(words) > 1 and words[0] not in got.values():
        return f"Adding `{words[-1]}` lost `{words[0]}`. Make a new node only if there is none yet."
    return "The nodes should hang one below another. Do you move down after each letter?"


def diagnose_has_prefix(got: Any, expected: bool, words: list[str], prefix: str) -> str:
    if got:
        return f"Only part of `{prefix}` is in the trie. Every letter has to match."
    return f"`{prefix}` need not be a word: it is enough that its path exists."


def diagnose_words_below(got: Any, expected: list[str], words: list[str]) -> str:
    lost = sorted(set(expected) - set(got))
    if None in got:
        return "`None` is not a word: only some nodes are marked."
    if any(len(word) == 1 for word in got):
        return "`found += node.word` adds a word's letters one by one. Use `append` for a word."
    if not got:
        return "No words came back. Keep what each recursive call returns, and the node's own word."
    if lost and any(lost[0].startswith(word) for word in got):
        return f"You stop at the first word end, but `{lost[0]}` lies below it."
    if lost and any(word.startswith(lost[0]) for word in got):
        return f"`{lost[0]}` is a word even though its node has children."
    return "Visit every child, and each just once."


EXERCISES = [
    Exercise(
        with_prefix,
        cases=list((prefix_cases)()),
        hints=[
            "Start with an empty list, and look at each word in turn.",
            '`"area".startswith("ar")` is `True`.',
        ],
        accept=same_items,
    ),
    Exercise(
        add_word,
        cases=list((lambda: [(words,) for words in LISTS])()),
        hints=[
            (
                "For each letter there are two jobs: make sure that the branch exists, "
                "then go down it."
            ),
            (
                "`node.children[letter] = Node()` grows a branch. "
                "Do it only if `letter not in node.children`."
            ),
            (
                "`node = node.children[letter]` moves down. After the loop, "
                "`node` is where the word ends."
            ),
        ],
        run=grown,
        setting="adding `{0}` to an empty trie, then listed each node's path and word",
    ),
    Exercise(
        has_prefix,
        cases=list((prefix_cases)()),
        hints=[
            "Follow the clue by hand. What is `matched` at the end?",
            "How much of the prefix has to be matched?",
        ],
        run=lambda answer, words, prefix: answer(Trie(words).root, prefix),
        setting="the prefix `{1}` on a trie of `{0}`",
        bug=("matched == prefix", 'matched != ""'),
    ),
    Exercise(
        words_below,
        cases=list((lambda: [(words,) for words in LISTS])()),
        hints=[
            "It has the same shape as `count_nodes`: deal with this node, then ask each child.",
            "This node adds `node.word`, unless that is `None`.",
            "Each child adds a whole list: `found += words_below(child)`.",
        ],
        accept=same_items,
        run=lambda answer, words: answer(Trie(words).root),
        setting="the root of a trie of `{0}`",
    ),
]
