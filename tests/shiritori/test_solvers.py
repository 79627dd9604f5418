import random
import re
import subprocess
import sys
import threading
from dataclasses import fields
from itertools import pairwise, permutations
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlelib as pl
from puzzlelib.sentences import pieces
from puzzlelib.shiritori.euler import walk_steps
from puzzlelib.shiritori.exact import proof_steps

any_rules = st.builds(
    pl.Rules, **{rule.name: st.sampled_from(get_args(rule.type)) for rule in fields(pl.Rules)}
)
kana_lists = st.lists(st.text("アカガシャヤンーかゞヂ", min_size=1, max_size=3), max_size=6)
# Mostly loops, so that detached pieces are the rule and not the exception.
loop_lists = st.lists(st.text("abcdefghi", min_size=1, max_size=4), max_size=4).map(
    lambda loops: [
        f"{a}{n}{b}" for n, loop in enumerate(loops) for a, b in pairwise(loop + loop[0])
    ][:10]
)


def table(pairs):
    return dict(pairs.split())


VOICED = table("カガ シジ ガガ ジジ")
VOWEL = table("アア カア ガア ャア ヤア シイ ジイ ヂイ イイ ンン")


def sounds(word, rules):
    """The rules for the letters that these tests use, with none of the library's code."""
    spelled = ""
    for letter in word.replace("か", "カ"):
        before = spelled[-1:]
        if letter == "ゞ":
            letter = VOICED.get(before, before)
        elif letter == "ー":
            letter = VOWEL.get(before, "") if rules.long_mark == "vowel" else ""
        spelled += letter
    heads = table("ャヤ ガカ ジシ ヂチ" if rules.voicing == "ignore" else "ャヤ ヂジ")
    parts = re.findall("[^ン]ャ|." if rules.small_kana == "join" else ".", spelled)
    return [heads.get(part[0], part[0]) + part[1:] for part in parts]


def every_chain(words, rules):
    said = {word: sounds(word, rules) for word in pl.WordList(words)}
    words = [word for word, parts in said.items() if parts and parts[0] != "ン"]
    words = [word for word in words if said[word][-1] != "ン" or rules.final_n == "ends"]
    chains = [[word] for word in words]
    for chain in chains:
        end = said[chain[-1]][-1]
        chains += [[*chain, word] for word in words if said[word][0] == end and word not in chain]
    return chains


def proved_length(words, rules=pl.Rules(), **options):
    chain = pl.longest_chain(words, rules, **options)
    assert chain.proved
    assert chain.upper_bound == len(chain)
    assert pl.is_chain(chain.words, rules)
    assert set(chain) <= set(pl.WordList(words))
    return len(chain)


@pytest.mark.parametrize(
    ("words", "options", "length"),
    [
        ("アイ イア カキ キク クカ", {}, 3),
        ("アイ イウ カキ キク クカ", {}, 3),
        ("aa aba bb", {}, 2),
        ("ゴリラ ラッパ リンゴ", {}, 3),
        ("ゴリラ ラッパ リンゴ", {"first": "ゴリラ"}, 2),
        ("ゴリラ ラッパ リンゴ", {"last": "りんご"}, 1),
        ("ゴリラ ラッパ リンゴ", {"first": "ラッパ", "last": "リンゴ"}, 0),
        ("リンゴ ゴリラ", {"first": "リンゴ", "last": "ゴリラ"}, 2),
        ("机(つくえ) えき", {"first": "机"}, 2),
        ("りんご ゴリラ らっぱ", {}, 3),
        ("トマト とまと", {}, 1),
        ("スキー キツネ", {}, 2),
        ("スパゲッティ イカ", {}, 2),
        ("はなぢ じかん", {}, 2),
        ("すいか かばん ンジャメナ", {}, 2),
        ("ﾘﾝｺﾞ ごりら", {}, 2),
        ("いすゞ ずこう", {}, 2),
        ("Yahoo! Oslo", {}, 2),
        ("", {}, 0),
    ],
)
def test_known_lengths(words, options, length):
    assert proved_length(words.split(), **options) == length


@pytest.mark.parametrize(
    ("words", "rule", "usual", "other"),
    [
        ("カレー エビ", {"long_mark": "vowel"}, 1, 2),
        ("でんしゃ しゃしん", {"small_kana": "join"}, 1, 2),
        ("すいか かばん", {"final_n": "forbid"}, 2, 1),
        (pl.load_words("code-quest"), {"voicing": "ignore"}, 20, 24),
    ],
)
def test_a_rule_changes_the_length(words, rule, usual, other):
    assert (proved_length(words), proved_length(words, pl.Rules(**rule))) == (usual, other)


def test_kanji_as_written():
    assert proved_length("学校 校長 長男", pl.Rules(kanji="as_written")) == 3


def test_the_classic_search_reaches_20():
    chain = pl.classic_chain(pl.load_words("code-quest"))
    assert len(chain) == 20
    assert pl.is_chain(chain)


def test_a_first_word_must_be_in_the_list():
    with pytest.raises(pl.WordListError, match="ねこ"):
        pl.longest_chain("りんご ゴリラ", first="ねこ")


@given(kana_lists, any_rules)
def test_solvers_agree_with_trying_every_order(words, rules):
    words = list(pl.WordList(words))
    orders = (order for n in range(len(words[:4]) + 1) for order in permutations(words[:4], n))
    assert proved_length(words[:4], rules) == max(len(o) for o in orders if pl.is_chain(o, rules))
    longest = max(map(len, every_chain(words, rules)), default=0)
    assert proved_length(words, rules) == len(pl.classic_chain(words, rules)) == longest
    assert pl.is_chain(pl.greedy_chain(words, rules), rules)


@settings(max_examples=250)
@given(loop_lists | kana_lists, any_rules, st.data())
def test_any_first_and_last_word(words, rules, data):
    words = pl.WordList(words)
    first, last = (data.draw(st.sampled_from([None, *words[:4]])) for _ in range(2))
    fitting = [
        c for c in every_chain(words, rules) if first in (None, c[0]) and last in (None, c[-1])
    ]
    longest = max(map(len, fitting), default=0)
    assert proved_length(words, rules, first=first, last=last) == longest
    assert list(pl.longest_chain(words, rules, first=first, last=last)) in (fitting or [[]])
    hurried = pl.longest_chain(words, rules, first=first, last=last, time_limit=0)
    assert list(hurried) in (fitting or [[]])
    assert len(hurried) <= longest <= hurried.upper_bound


@given(loop_lists)
def test_the_search_visits_every_chain_once(words):
    placed = [list(step.words) for step in pl.chain_steps(words[:7]) if step.kind == "place"]
    assert sorted(placed) == sorted(every_chain(words[:7], pl.Rules()))


@given(loop_lists.filter(len))
def test_proof_and_walk_steps(words):
    rounds = list(proof_steps(words))
    assert all(step.best <= rounds[-1].best <= step.bound and str(step) for step in rounds)
    assert rounds[-1].kind == "found"
    chain = sorted(rounds[-1].words)
    walk = list(walk_steps(chain))
    assert pl.work(walk) == {"walk": len(chain), "settle": len(chain), "found": 1}
    assert pl.is_chain(walk[-1].settled)
    assert all(pl.is_chain(step.words) and str(step) for step in walk)


def test_the_walk_refuses_words_that_do_not_fit():
    with pytest.raises(ValueError, match="one chain"):
        list(walk_steps("ab ba cd dc"))


def letter(n):
    return chr(0xAC00 + n)  # Hangul has thousands


def islands(count, bridges):
    """Loops of 3 to 7 words; with `bridges`, a hub has a one-way road to each."""
    words = []
    for n in range(count):
        ring = [letter(10 * n + i + 1) for i in range(3 + n % 5)]
        words += [a + b for a, b in pairwise([*ring, ring[0]])]
        words += [letter(0) + ring[0]] * bridges
    return words


@pytest.mark.parametrize(("bridges", "length"), [(False, 7), (True, 8)])
def test_hundreds_of_islands(bridges, length):
    assert proved_length(islands(200, bridges)) == length


def test_a_long_chain_needs_no_recursion():
    words = [letter(n) + letter(n + 1) for n in range(3000)]
    assert proved_length(words) == 3000
    with pytest.raises(pl.WordListError, match="stops at chains of 500"):
        pl.classic_chain(words)


def sparse_words():
    pick = random.Random(1).randrange
    return [letter(pick(9000)) + letter(pick(9000)) for _ in range(40_000)]


def test_out_of_time_gives_a_legal_chain_and_a_true_bound():
    words = islands(50, bridges=True)
    chain = pl.longest_chain(words, time_limit=0)
    assert not chain.proved
    assert pl.is_chain(chain.words)
    assert 0 < len(chain) <= 8 <= chain.upper_bound


@pytest.mark.parametrize("ends", [(), ("first",), ("last",), ("first", "last")])
def test_with_no_time_a_sparse_list_still_gets_a_long_chain(ends):
    words = sparse_words()  # its longest chain has about 25,800
    given = dict(zip(ends, words, strict=False))
    chain = pl.longest_chain(words, time_limit=0, **given)
    assert pl.is_chain(chain.words)
    assert 19_000 < len(chain) < 25_000 < chain.upper_bound
    assert given.items() <= {"first": chain.words[0], "last": chain.words[-1]}.items()


def test_a_solver_that_overruns_is_not_waited_for(monkeypatch):
    returned, overran = threading.Event(), []
    monkeypatch.setattr("highspy.Highs.run", lambda _: overran.append(returned.wait(20)))
    monkeypatch.setattr("puzzlelib.shiritori.program.SMALL", 0)
    before = set(threading.enumerate())
    chain = pl.longest_chain("cat tiger rat bat", time_limit=0.3)
    returned.set()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert overran == [True]
    assert len(chain) >= 2


@given(loop_lists.filter(len))
def test_greedy_takes_the_earliest_word_that_leaves_most_replies(words):
    unused = list(pl.WordList(words))
    options, expected = list(unused), []
    while options:
        word = max(options, key=lambda word: sum(reply[0] == word[-1] for reply in unused))
        expected.append(word)
        unused.remove(word)
        options = [reply for reply in unused if reply[0] == word[-1]]
    assert pl.greedy_chain(words) == expected


def test_only_the_fast_solvers_load_numpy():
    program = """if True:
        import sys, puzzlelib as pl, puzzlelib.shiritori.exact
        pl.classic_chain("cat toad"), pl.greedy_chain("cat toad"), pl.Game("cat toad").advice()
        list(pl.classic_squares("at to"))
        print({"numpy", "highspy"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_sentences_keep_a_words_own_backticks():
    words = ["a`b", "b`a", "c`d", "d`c"]
    for steps in (pl.chain_steps(words), walk_steps(words[:2]), proof_steps(words)):
        told = {word for step in steps for part in pieces(str(step))[1::2] for word in part.split()}
        assert told & set(words)
        assert told <= {*words, *"abcd"}


def test_an_interrupt_leaves_no_thread():
    def interrupt(fraction):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        pl.longest_chain(sparse_words(), progress=interrupt)
    assert threading.active_count() == before


def test_words_stay_text_in_the_html():
    assert "&lt;b&gt;x" in pl.longest_chain(["<b>x</b>"])._repr_html_()
