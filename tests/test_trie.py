from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import Trie
from puzzlelib.trie import insertion_steps, lookup_steps

words = st.text("abc", min_size=1, max_size=4)


@given(st.lists(st.tuples(st.booleans(), words)), st.text("abc", max_size=3))
def test_a_trie_behaves_like_a_set(changes, prefix):
    trie, model = Trie(), set()
    for adding, word in changes:
        for target in (trie, model):
            (target.add if adding else target.discard)(word)
    expected = sorted(word for word in model if word.startswith(prefix))
    assert list(trie.starting_with(prefix)) == expected
    assert trie.has_prefix(prefix) == bool(expected)
    assert (prefix in trie) == (prefix in model)
    assert trie == model


def test_published_faults():
    assert list(Trie(["area"]).starting_with("ax")) == []
    assert list(Trie(["area", "are"]).starting_with("ar")) == ["are", "area"]
    assert "are" not in Trie(["area"])
    assert "cat" not in Trie(["at"])


def test_a_word_is_found_however_it_is_typed():
    trie = Trie(["Cat", "リンゴ", "机(つくえ)"])
    assert all(word in trie for word in ["cAT", "りんご", "ﾘﾝｺﾞ", "つくえ"])
    assert list(trie.starting_with("ツ")) == ["机(つくえ)"]
    assert 7 not in trie


def test_set_operators_give_tries():
    assert (Trie("ab cd") & Trie("cd ef")).has_prefix("c")


def test_depth_needs_no_recursion():
    trie = Trie()
    trie.add("a" * 5000)
    assert list(trie) == ["a" * 5000]
    trie.discard("a" * 5000)
    assert not trie.root.children


def test_steps():
    kinds = [step.kind for step in insertion_steps("at an")]
    assert kinds == ["start", "grow", "grow", "mark", "start", "follow", "grow", "mark"]
    ends = [str(step) for step in lookup_steps(Trie("at"), "ax a at")][2::3]
    assert ["no word starts" in ends[0], "only a prefix" in ends[1]] == [True, True]
