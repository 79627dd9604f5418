"""Every checker must pass two right answers, and fail wrong ones for the right reason."""

import inspect

import pytest

from puzzlelib.exercises import EXERCISES, check, hint, solution

# name -> a differently written right answer (the body of the function).
RIGHT = {
    "with_prefix": "return {w for w in words if w[:len(prefix)] == prefix}",
    "add_word": "for c in word: root = root.children.setdefault(c, Node())\nroot.word = word",
    "has_prefix": "return not prefix or prefix[0] in root.children and has_prefix(root.children[prefix[0]], prefix[1:])",
    "words_below": "for c in node.children.values(): yield from words_below(c)\nif node.word: yield node.word",
    "is_square": "return {len(r) for r in rows} == {len(rows)} and rows == list(map(''.join, zip(*rows)))",
    "every_grid": "found += product(words, repeat=size)",
    "find_squares": "if len(rows) == size: return found.append(rows)\nfor w in trie.starting_with(column(rows, len(rows))): find_squares(rows + [w], trie, size, found)",
    "words_tried": "return [s.kind for s in steps].count('place')",
    "promising": "return all(trie.has_prefix(''.join(c)) for c in zip(*rows))",
    "could_be_first": "return set(word) <= {w[0] for w in words}",
    "cell_letters": "return [c for c in 'abcdefghijklmnopqrstuvwxyz' if trie.has_prefix(across + c) and trie.has_prefix(down + c)]",
    "is_legal": "return all(a[-1] == b[0] and chain.count(a) == 1 for a, b in zip(chain, chain[1:]))",
    "leaving": "return {c: [w for w in sorted(words) if w[0] == c] for c in 'adenprtz'}",
    "last_kana": "return word.rstrip('ー')[-1].translate(str.maketrans('ャュョィ', 'ヤユヨイ'))",
    "reachable": "return nx.descendants(letter_graph(words), start) | {start}",
    "greedy_trap": "return 'ab bc cx cy bd de ef'",
    "count_chains": "return sum(1 + count_chains(w[-1], words, used | {w}) for w in set(words) - used if w[0] == letter)",
    "longest_from": "return max([longest_from(chain + [w], words) for w in words[::-1] if w[0] == chain[-1][-1] and w not in chain], key=len, default=chain)",
    "longest_of": "return max((longest_from([w], words) for w in words[::-1]), key=len)",
    "surplus_at": "return sum((w[0] == letter) - (w[-1] == letter) for w in words)",
    "all_fit": "return nx.has_eulerian_path(letter_graph(words))",
    "at_most": "return min(len(words), 1 + (Counter(w[0] for w in words) & Counter(w[-1] for w in words)).total())",
    "walk_all": "return [w for *_, w in nx.eulerian_path(letter_graph(unused), letter, keys=True)]",
    "label": "return 'lost' if all(x == 'won' for x in after_each_move) else 'won'",
    "can_win": "return not all(can_win(w[-1], words - {w}) for w in words if w[0] == letter)",
    "can_win_fast": "key = letter, *sorted(words)\nif key not in known: known[key] = any(w[0] == letter and not can_win_fast(w[-1], words - {w}, known) for w in words)\nreturn known[key]",
    "cancel": "for a, b in combinations(words[::-1], 2):\n  if (a[0], a[-1]) == (b[-1], b[0]): return cancel([w for w in words if w not in (a, b)])\nreturn words",
}

# name, a piece of the solution, what a learner might write instead, and what they must be told.
WRONG = [
    ("with_prefix", "found.append(word)", "return word", "this is a string"),
    ("add_word", "node.word = word", "node.word = True", "the word itself"),
    ("words_below", "found.append(node.word)", "found += node.word", "one by one"),
    ("words_below", "node.word is not None", "True", "`None` is not a word"),
    ("is_square", "range(len(rows))", "range(1, len(rows))", "`balls` is the wrong length"),
    ("every_grid", "rows.copy()", "rows.copy", "Add `()`"),
    ("find_squares", "rows.pop()", "rows.remove(word)", "taken back"),
    ("all_fit", "is_weakly_connected", "is_connected", "on line 8, `return starts_needed"),
    ("label", 'return "lost"', "return False", "has to return a string"),
    ("can_win_fast", "(letter, frozenset(words))", "frozenset(words)", "share an entry"),
    ("can_win_fast", "    position = ", "    known = {}\n    position = ", "Nothing was written"),
    ("with_prefix", "word.startswith(prefix)", "prefix in word", "does not start with it"),
    ("with_prefix", "word.startswith(prefix)", "word[0] == prefix[0]", "whole prefix"),
    ("with_prefix", "return found", "print(found)", "`return` missing"),
    ("add_word", "letter not in node.children", "True", "lost `at`"),
    ("add_word", "node.word = word", "pass", "none is marked"),
    ("add_word", "    node.word = word", "        node.word = word", "A prefix is marked"),
    ("add_word", "node = node.children[letter]", "pass", "move down"),
    ("has_prefix", "matched == prefix", "len(matched) > 0", "Only part of `ax`"),
    ("has_prefix", "matched == prefix", "node.word == prefix", "need not be a word"),
    ("words_below", "found.append(node.word)", "return [node.word]", "stop at the first word end"),
    ("words_below", "found += words_below", "words_below", "Keep what each recursive call"),
    ("words_below", "words_below(child)", "words_below(node)", "kept calling itself on line 7"),
    ("is_square", "range(len(rows))", "[0]", "before the loop has checked every row"),
    ("is_square", "rows[k] !=", "rows[k][:len(rows)] !=", "`ladybug` is the wrong length"),
    ("every_grid", "rows.copy()", "(rows or rows)", "live list"),
    ("every_grid", "for word in words", "for word in set(words) - set(rows)", "more than once"),
    ("find_squares", "rows.copy()", "rows", "live list"),
    ("find_squares", "rows.pop()", "pass", "undo the choice"),
    ("words_tried", 'step.kind == "place"', "step", "every step"),
    ("words_tried", "count += 1", "return 1", "when the loop has ended"),
    ("promising", "range(len(rows), size)", "[len(rows)]", "in column 3"),
    ("promising", "not trie.has_prefix(column(rows, k))", "column(rows, k) not in trie", "only be a prefix"),
    ("could_be_first", "in words]", "in set(words) - {word}]", "prunes too much"),
    ("could_be_first", "word[1:]", "word[1:2]", "prunes too little"),
    ("cell_letters", "&", "|", "not just one"),
    ("cell_letters", "row is None or col is None", "False", "AttributeError"),
    ("is_legal", "len(set(chain)) == len(chain)", "True", "used already"),
    ("is_legal", "range(1, len(chain))", "range(len(chain))", "This chain is legal"),
    ("leaving", "word[0] not in arrows", "True", "one replaced the other"),
    ("leaving", "word[0]", "word[-1]", "first letter"),
    ("last_kana", "word[-2]", "word[-1]", "long mark `ー` is no letter"),
    ("last_kana", "letter in large", "word[-1] in large", "has to be enlarged"),
    ("reachable", " and word[-1] not in seen", "", "endless loop"),
    ("reachable", "to_visit.append(word[-1])", "pass", "each new letter"),
    ("greedy_trap", '"cat", ', '"cow", ', "no choice"),
    ("greedy_trap", '"boy", "tiger", "red", "dog"', '"boy"', "nothing beats that"),
    ("count_chains", "used.remove(word)", "pass", "free again"),
    ("count_chains", "used.remove(word)", "used.discard(word); count += 1", "Too many"),
    ("longest_from", "chain.copy()", "chain", "keep a copy"),
    ("longest_from", "chain.pop()", "return attempt", "there is a longer one"),
    ("longest_from", " and word not in chain", "", "kept calling itself"),
    ("longest_of", "for word in words", "for word in words[:1]", "Try every start"),
    ("longest_of", "len(attempt) > len(best)", "True", "best of all the starts"),
    ("surplus_at", "if word[-1]", "elif word[-1]", "both ways"),
    ("surplus_at", "return extra", "return -extra", "wrong way round"),
    ("all_fit", "nx.is_weakly_connected(graph)", "True", "separate pieces"),
    ("all_fit", "is_weakly", "is_strongly", "need not end where it began"),
    ("at_most", "joints + 1", "joints", "one more word"),
    ("at_most", "min(starts", "max(starts", "loose"),
    ("walk_all", "chain = [word, *walk_all(word[-1], unused), *chain]", "return [word, *walk_all(word[-1], unused)]", "left over"),
    ("walk_all", "[word, *walk_all(word[-1], unused), *chain]", "[*chain, word, *walk_all(word[-1], unused)]", "go earlier"),
    ("label", '"lost" in', '"won" in', "for your opponent"),
    ("label", '"lost" in', '"won" not in', "no move has lost"),
    ("can_win", "not can_win", "can_win", "wins: it leaves the opponent lost"),
    ("can_win", " and not can_win(word[-1], words - {word})", "", "answers for them"),
    ("can_win_fast", "frozenset(words)", "len(words) > 0", "share an entry"),
    ("can_win_fast", "frozenset(words)", "words", "unhashable"),
    ("cancel", "for other in left if", "for other in left if word[0] != word[-1] and", "self-loops"),
    ("cancel", " and other[-1] == word[0]", "", "Too much has gone"),
]  # fmt: skip


@pytest.fixture
def learner(tmp_path):
    """Defines a function as a notebook would: from a file of the learner's own."""

    def define(name, source):
        path = tmp_path / "cell.py"
        path.write_text(source, encoding="utf-8")
        names = dict(vars(inspect.getmodule(EXERCISES[name].solution)))
        exec("import networkx as nx; from itertools import *; from puzzlelib import *", names)
        exec(compile(source, str(path), "exec"), names)
        return names[name]

    return define


def with_body(name, body):
    header = EXERCISES[name].solution_source.splitlines()[0]
    return "\n    ".join([header, *body.splitlines()])


@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass(name, learner):
    assert check(learner(name, solution(name).plain)).status == "right"
    assert check(learner(name, with_body(name, RIGHT[name]))).status == "right"


@pytest.mark.parametrize(("name", "right", "wrong", "diagnosis"), WRONG)
def test_wrong_answers_are_diagnosed(name, right, wrong, diagnosis, learner):
    verdict = check(learner(name, solution(name).plain.replace(right, wrong)))
    assert verdict.status == "wrong"
    assert diagnosis in repr(verdict)
    assert ("<img" in verdict._repr_html_()) == bool(EXERCISES[name].draw)


@pytest.mark.parametrize("name", EXERCISES)
def test_untouched_is_not_wrong_and_nonsense_is(name, learner):
    assert [row[0] for row in WRONG].count(name) >= 2
    starter = EXERCISES[name].buggy_source or with_body(name, "...")
    assert check(learner(name, starter)).status == "untried"
    for nonsense in ("return 'yes'", "return [[1]]", "return {1: 2}", "return []", "pass"):
        assert check(learner(name, with_body(name, nonsense))).status == "wrong"


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: yield 1",
        "while True:\n  try: print(1)\n  except Exception: pass",
    ],
)
def test_an_endless_loop_is_stopped(body, learner):
    assert "endless loop" in repr(check(learner("label", with_body("label", body))))


def test_an_exception_points_at_the_learners_line(learner):
    verdict = check(learner("promising", with_body("promising", "size = 3\ncolumn(None, size)")))
    assert "TypeError" in repr(verdict)
    assert "line 3, `column(None, size)`" in repr(verdict)


def test_hints_come_one_at_a_time():
    assert [hint("add_word").plain.count("Hint") for _ in range(4)] == [1, 2, 3, 3]


@pytest.mark.parametrize("mistake", [True, print, "add_word"])
def test_check_explains_how_to_call_it(mistake):
    with pytest.raises(ValueError, match=r"check\(add_word\)"):
        check(mistake)
