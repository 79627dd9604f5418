"""Lesson 1."""

from random import Random
from typing import Any

from puzzlelib.exercises.exercise import Answer, Case, Exercise, Mistake, Picture, same_items
from puzzlelib.exercises.samples import made_up, made_up_words
from puzzlelib.exercises.stopping import MistakeError
from puzzlelib.sentences import ticked
from puzzlelib.trie import Node, Trie

CARS = ["cat", "at", "car", "cart"]
LISTS = [["at"], ["at", "to"], ["at", "an"], ["are", "area"], ["area", "are"], CARS]
PREFIXES = ["a", "ax", "t", "at", "ar", "xa", "areas", "car"]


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


def words_and_prefix(random: Random) -> Case:
    """The prefix is the start of a word, perhaps with a stray letter at one end."""
    words = made_up_words(random, 8)
    start, stray = random.choice(words)[: random.randint(1, 5)], made_up(random, 1)
    return words, random.choice([start, start, start + stray, stray + start, start[:-1] + stray])


def words_and_path(random: Random) -> Case:
    words = made_up_words(random, 12, letters=random.choice(["ab", "abcdefgh"]))
    return words, random.choice(words)[: random.randint(0, 2)]


def grown(answer: Answer, words: list[str]) -> dict[str, str | None]:
    """Each node of the learner's trie, as its path and its word."""
    root = Node()
    for word in words:
        answer(root, word)
    nodes = [("", root)]
    for path, node in nodes:
        if not isinstance(node, Node):
            raise MistakeError(f"What hangs at {ticked(path)} is not a node. `Node()` makes one.")
        if not isinstance(node.children, dict):
            raise MistakeError("A node's `children` has to stay a dict, from letters to nodes.")
        if [other for _, other in nodes].count(node) > 1:
            raise MistakeError("One node hangs in two places. Each branch needs a new `Node()`.")
        nodes += [(f"{path}{letter}", child) for letter, child in node.children.items()]
    return {path: node.word for path, node in sorted(nodes, key=str) if path or node.word}


def their_trie(got: dict[str, Any], words: list[str]) -> Picture:
    nodes = {"": Node()}
    for path in sorted(got.keys() - {""}):
        nodes[path] = nodes[path[:-1]].children[path[-1]] = Node()
    for path, word in got.items():
        nodes[path].word = word
    return Picture("The trie that your code built:", "draw_trie", [nodes[""]])


def given_trie(got: Any, words: list[str], *_: str) -> Picture:
    return Picture("The trie that your code was given:", "draw_trie", [words])


LETTERS = "It collects the letters of each word, one by one. `append` adds a whole word."
FIRST_ONLY = "It looks at only the first word. Does it return before the loop has ended?"

EXERCISES = [
    Exercise(
        with_prefix,
        hints=[
            "Start with an empty list, and look at each word in turn.",
            '`"area".startswith("ar")` is `True`.',
        ],
        cases=[(words, prefix) for words in LISTS for prefix in PREFIXES],
        random_case=words_and_prefix,
        accept=same_items,
        mistakes=[
            Mistake(
                "word.startswith(prefix)",
                "prefix in word",
                "It takes a word that has the prefix anywhere in it, not only at the start.",
            ),
            Mistake(
                "word.startswith(prefix)",
                "word[0] == prefix[0]",
                "It compares only the first letter. Compare the whole prefix.",
            ),
            Mistake(
                "word.startswith(prefix)",
                "prefix.startswith(word)",
                "It asks whether the prefix starts with the word. Turn that round.",
            ),
            Mistake(
                "word.startswith(prefix)",
                "word == prefix",
                "It finds only a word that is the prefix itself, and no longer one.",
            ),
            Mistake("    return found", "        return found", FIRST_ONLY),
            Mistake(
                "found.append(word)",
                "return [word]",
                "It stops at the first word that fits. Collect them all, and then return.",
            ),
            Mistake("found.append(word)", "found += word", LETTERS),
        ],
    ),
    Exercise(
        add_word,
        promises=["adds"],
        hints=[
            "For each letter there are two jobs: make sure that the branch exists, then go down "
            "it.",
            "`node.children[letter] = Node()` grows a branch. Do it only if `letter not in "
            "node.children`.",
            "`node = node.children[letter]` moves down. After the loop, `node` is where the word "
            "ends.",
        ],
        stubs=["node = root\nfor letter in word:\n    ...\n..."],
        cases=[(words,) for words in LISTS],
        random_case=lambda random: (made_up_words(random, 6),),
        run=grown,
        setting="adding `{0}` to an empty trie, then listed each node's path and word",
        picture=their_trie,
        mistakes=[
            Mistake(
                "node.word = word",
                "pass",
                "The nodes are right, but none is marked. The last one needs its `word` set.",
            ),
            Mistake(
                "node.word = word",
                "node.word = True",
                "The right node is marked, but with `True`. Store the word itself.",
            ),
            Mistake(
                "node.word = word",
                "node.word = letter",
                "The right node is marked, but with its letter. Store the whole word.",
            ),
            Mistake(
                "node.word = word",
                "root.word = word",
                "The nodes are right, but the mark goes on the root, not on the word's last node.",
            ),
            Mistake(
                "    node.word = word",
                "        node.word = word",
                "Every node on the way gets marked. Mark only the last, after the loop.",
            ),
            Mistake(
                "letter not in node.children",
                "True",
                "A branch that is already there gets replaced, and all below it is lost. Make a "
                "new node only if there is none yet.",
            ),
            Mistake(
                "node = node.children[letter]",
                "pass",
                "Every letter hangs from the root: it never moves down to the next node.",
            ),
            Mistake(
                "        node = node.children",
                "            node = node.children",
                "It moves down only when it has grown a branch. It has to move down a branch that "
                "is already there, too.",
            ),
        ],
    ),
    Exercise(
        has_prefix,
        hints=[
            "Follow the clue by hand. What is `matched` at the end?",
            "How much of the prefix has to be matched?",
        ],
        bug=("matched == prefix", 'matched != ""'),
        cases=[(words, prefix) for words in LISTS for prefix in PREFIXES],
        random_case=words_and_prefix,
        run=lambda answer, words, prefix: answer(Trie(words).root, prefix),
        setting="the prefix `{1}` on a trie of `{0}`",
        picture=given_trie,
        mistakes=[
            Mistake(
                "matched == prefix",
                'matched != ""',
                "It says `True` when any one letter matches. Every letter has to.",
            ),
            Mistake(
                "matched == prefix",
                "node.word == prefix",
                "It says `True` only for whole words. For a prefix, it is enough that its path "
                "exists.",
            ),
            Mistake(
                "matched += letter",
                "matched += letter\n        return matched != ''",
                "It decides on the first letter alone. Every letter has to match.",
            ),
        ],
    ),
    Exercise(
        words_below,
        promises=["recurses"],
        hints=[
            "It has the same shape as `count_nodes`: deal with this node, then ask each child.",
            "This node adds `node.word`, unless that is `None`.",
            "Each child adds a whole list: `found += words_below(child)`.",
        ],
        stubs=["found = []\n...\nreturn found"],
        cases=[(["at"], ""), (["at"], "at"), *((words, "") for words in LISTS[1:])],
        random_case=words_and_path,
        valid=lambda words, path: Trie(words).has_prefix(path),
        accept=same_items,
        run=lambda answer, words, path: answer(Trie(words).find(path)),
        setting=lambda words, path: (
            (f"the node at {ticked(path)} in" if path else "the root of")
            + f" a trie of {ticked(words)}"
        ),
        picture=given_trie,
        mistakes=[
            Mistake(
                "node.word is not None",
                "True",
                "It collects `None` from the nodes where no word ends.",
            ),
            Mistake("found.append(node.word)", "found += node.word", LETTERS),
            Mistake(
                "found.append(node.word)",
                "return [node.word]",
                "It stops at the first word on each path, but more words may lie below that one.",
            ),
            Mistake(
                "found += words_below(child)",
                "words_below(child)",
                "It calls itself, but the words from below never reach the answer. Is the result "
                "of each call kept?",
            ),
            Mistake(
                "found += words_below(child)",
                "found.append(words_below(child))",
                "Each child's list goes in as one item, which makes lists within lists. `+=` "
                "joins two lists.",
            ),
            Mistake(
                "    return found",
                "        break\n    return found",
                "It follows only the first child of each node.",
            ),
            Mistake(
                "found += words_below(child)",
                "found = words_below(child)",
                "Each child's words replace those found so far. Add them instead.",
            ),
        ],
    ),
]
