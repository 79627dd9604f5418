"""The fast search against brute force, the classic solver and counts known by formula."""

import multiprocessing
import random
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from itertools import islice, product
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelib.squares import fast, parallel
from puzzlelib.squares.backtracking import classic_squares
from puzzlelib.squares.definition import is_word_square
from puzzlelib.squares.fast import count_word_squares, word_squares
from puzzlelib.words.errors import WordListError

every_option = pytest.mark.parametrize(
    "options",
    [{"double": a, "distinct": b} for a, b in product([False, True], repeat=2)],
    ids=["plain", "distinct", "double", "double-distinct"],
)


class Stop(Exception):
    pass


def every_word(letters, size):
    return ["".join(word) for word in product(letters, repeat=size)]


def some_words(letters, size, count):
    choose = random.Random(0).choices
    return sorted({"".join(choose(letters, k=size)) for _ in range(count)})


@cache
def endless():
    """Far too long a search to finish, and no square is found early in it."""
    return some_words("abcd", 16, 20_000)


def word_lists(size, most):
    word = st.sampled_from(["ab", "abc"]).flatmap(
        lambda s: st.text(s, min_size=size, max_size=size)
    )
    return st.lists(word, max_size=most)


def brute_force(words, size, double, distinct):
    for rows in product(sorted(set(words)), repeat=size):
        columns = tuple(map("".join, zip(*rows, strict=True)))
        used = rows + columns if double else rows
        fits = set(columns) <= set(words) if double else columns == rows
        if fits and not (distinct and len(set(used)) < len(used)):
            yield rows


def assert_finds(expected, words, **options):
    expected = sorted(expected, key=lambda rows: (len(rows), rows))
    assert list(word_squares(words, **options)) == expected
    assert count_word_squares(words, **options) == len(expected)


@pytest.fixture
def two_threads(monkeypatch):
    monkeypatch.setattr(fast.os, "sched_getaffinity", lambda _: {0, 1}, raising=False)


@every_option
@pytest.mark.parametrize("size", [1, 2, 3])
@settings(max_examples=25)
@given(data=st.data())
def test_agrees_with_brute_force(options, size, data):
    words = data.draw(word_lists(size, 20))
    assert_finds(brute_force(words, size, **options), words, **options)


@every_option
@settings(max_examples=50)
@given(st.tuples(*(word_lists(size, 12) for size in range(1, 6))))
def test_agrees_with_the_classic_solver_on_mixed_sizes(options, lists):
    words = [word for words in lists for word in words]
    assert_finds(classic_squares(words, **options), words, **options)


@every_option
@pytest.mark.parametrize(
    "setting", [{}, {"BATCH": 20}, {"ROW_TRIE_SLOTS": 0}, {"MANY_WORDS": 1}], ids=str
)
def test_tuning_changes_no_answer(options, setting, monkeypatch, two_threads):
    for name, value in setting.items():
        monkeypatch.setattr(fast, name, value)
    words = some_words("abc", 2, 9) + some_words("abcd", 3, 25) + some_words("abc", 4, 30)
    expected = list(classic_squares(words, **options))
    assert expected
    assert_finds(expected, words, **options)


@every_option
@pytest.mark.parametrize("setting", [{}, {"BATCH": 300}, {"ROW_TRIE_SLOTS": 0}], ids=str)
@pytest.mark.parametrize("rare_letters", [0, 40, 300])
def test_the_sieve_finds_what_the_trie_finds(options, setting, rare_letters, monkeypatch):
    rare = ["".join(chr(0x4E00 + n + i) for i in range(5)) for n in range(0, rare_letters, 5)]
    words = some_words("abcdefgh", 4, 150) + some_words("abcde", 5, 70) + rare
    monkeypatch.setattr(fast, "SIEVE_BITS", 0)
    expected = list(word_squares(words, **options))
    assert expected
    for name, value in {"SIEVE_BITS": 10**9, "SIEVE_WORDS": 0, **setting}.items():
        monkeypatch.setattr(fast, name, value)
    assert fast.Search(words[-20:], listing=True, **options).sieve(2)
    assert_finds(expected, words, **options)


@every_option
@pytest.mark.parametrize("alphabet", [32, 33, 64, 65, 128, 129, 256, 257])
def test_any_alphabet(options, alphabet):
    letters = [chr(0x20000 + i) for i in range(alphabet)]
    common = [*letters[:1], *letters[31::33][:2], *letters[-2:]]
    every_letter = ["".join((letters * 2)[i : i + 3]) for i in range(0, alphabet, 3)]
    words = some_words(common, 3, 40) + every_letter
    assert len(set("".join(words))) == alphabet
    expected = list(classic_squares(words, **options))
    assert expected
    assert_finds(expected, words, **options)


def test_words_are_cleaned_as_for_the_classic_solver():
    assert_finds([("ball", "area", "lead", "lady")], "Ball AREA lead lady ball at to", size=4)
    assert_finds([("あい", "いえ")], ["アイ", "いえ"])
    assert_finds([], "")


@pytest.mark.parametrize("double", [False, True])
def test_the_longest_words(double):
    assert_finds([("a" * 200,) * 200], ["a" * 200, "b" + "c" * 199], double=double)


@pytest.mark.parametrize(
    ("letters", "size", "double", "free_cells"),
    [("ab", 12, False, 78), ("abc", 9, False, 45), ("ab", 9, True, 81), ("abcdefg", 3, True, 9)],
)
def test_huge_counts_are_exact(letters, size, double, free_cells):
    count = count_word_squares(every_word(letters, size), double=double)
    assert count == len(letters) ** free_cells
    assert type(count) is int


def test_words_one_letter_from_each_other():
    words = ["a" * i + letter + "a" * (4 - i) for i in range(5) for letter in ascii_lowercase]
    # Each row has nothing but a, or 25 choices on the diagonal, or shares 25 with another row.
    assert count_word_squares(words) == 26**5 + 10 * 25 * 26**3 + 15 * 25**2 * 26


@pytest.mark.parametrize("distinct", [False, True])
def test_listing_is_lazy_and_small(distinct):
    words = every_word("ab", 10)  # 2 ** 55 squares
    tracemalloc.start()
    try:
        first = list(islice(word_squares(words, distinct=distinct), 3))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert first[0][0] == "a" * 10
    assert all(map(is_word_square, first))
    assert peak < 100e6


@pytest.mark.parametrize("solve", [word_squares, count_word_squares])
def test_bad_arguments_raise_at_the_call(solve):
    with pytest.raises(ValueError, match="size"):
        solve("at to", 0)
    with pytest.raises(WordListError):
        solve(["at", 2])
    with pytest.raises(TypeError):
        solve("at to", progress=True)


def list_squares(words, **options):
    return list(word_squares(words, **options))


@pytest.mark.parametrize("solve", [list_squares, count_word_squares])
@pytest.mark.parametrize("many_words", [1, 10**6])
def test_progress_climbs_to_one_in_the_callers_thread(solve, many_words, monkeypatch, two_threads):
    for name, value in {"REPORT_SECONDS": 0, "BATCH": 500, "MANY_WORDS": many_words}.items():
        monkeypatch.setattr(fast, name, value)
    monkeypatch.setattr(parallel, "REPORT_SECONDS", 0)
    calls = []
    words = some_words("abcdefgh", 3, 100) + some_words("abcdefgh", 5, 400)
    solve(words, progress=lambda done: calls.append((done, threading.get_ident())))
    fractions, threads = zip(*calls, strict=True)
    assert list(fractions) == sorted(fractions)
    assert 0 <= fractions[0] < 0.5
    assert fractions[-2] == pytest.approx(1)  # the shares add up
    assert fractions[-1] == 1
    assert set(threads) == {threading.get_ident()}


@pytest.mark.parametrize("solve", [list_squares, count_word_squares])
@pytest.mark.parametrize("error", [Stop, KeyboardInterrupt])
def test_stopping_leaves_no_thread(solve, error, two_threads):
    def progress(done):
        if done > 0:
            raise error

    before = threading.enumerate()
    with pytest.raises(error):
        solve(endless(), progress=progress)
    assert threading.enumerate() == before


def test_threads_are_only_for_long_lists(two_threads):
    def threads_used(words):
        seen = []
        count_word_squares(words, progress=lambda _: seen.append(threading.active_count()))
        return max(seen) - threading.active_count()

    assert threads_used(some_words(ascii_lowercase, 4, 30)) == 0
    assert threads_used(some_words(ascii_lowercase, 5, 9000)) > 0


@every_option
def test_counts_on_a_thread_pool(options):
    words = some_words("abcd", 1, 3) + some_words("abcd", 2, 12) + some_words("abcd", 3, 40)
    with ThreadPoolExecutor(3) as pool:
        count = count_word_squares(words, executor=pool, **options)
    assert count == len(list_squares(words, **options))


def test_counts_on_a_process_pool():
    words = some_words("abcd", 3, 40)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for double in (False, True):
            count = count_word_squares(words, double=double, executor=pool)
            assert count == len(list_squares(words, double=double))


def test_a_stopped_count_frees_the_callers_executor():
    def progress(done):
        if done > 0:
            raise Stop

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(Stop):
            count_word_squares(endless(), executor=pool, progress=progress)
        assert count_word_squares("at to", executor=pool) == 1


def test_a_failed_part_is_not_counted_as_nothing(monkeypatch):
    def fail(search, tick, part, parts):
        if part == 1:
            raise MemoryError
        return 0

    monkeypatch.setattr(fast.Search, "count", fail)
    with ThreadPoolExecutor(2) as pool, pytest.raises(MemoryError):
        count_word_squares("at to", executor=pool)
