import unicodedata

import pytest

from puzzlelib import Rules, WordListError, is_chain, letter_graph, longest_chain, romaji
from puzzlelib.shiritori.graph import build_graph, chain_fault

VOWEL, JOIN, IGNORE = {"long_mark": "vowel"}, {"small_kana": "join"}, {"voicing": "ignore"}


@pytest.mark.parametrize(
    ("word", "rules", "first", "last"),
    [
        ("カレー", {}, "カ", "レ"),
        ("カレー", VOWEL, "カ", "エ"),
        ("かれー", VOWEL, "カ", "エ"),
        ("スキ－", {}, "ス", "キ"),
        ("スキ-", VOWEL, "ス", "イ"),
        ("ｽｷｰ", VOWEL, "ス", "イ"),
        ("ミキサーー", {}, "ミ", "サ"),
        ("ブーンー", VOWEL, "ブ", "ン"),
        ("でんしゃ", {}, "デ", "ヤ"),
        ("でんしゃ", JOIN, "デ", "シャ"),
        ("しゃしん", JOIN, "シャ", "ン"),
        ("パーティー", {}, "パ", "イ"),
        ("パーティー", JOIN, "パ", "ティ"),
        ("シチュー", JOIN | VOWEL, "シ", "ウ"),
        ("ジャンボ", JOIN | IGNORE, "シャ", "ホ"),
        ("カップ", JOIN, "カ", "プ"),
        ("あっ", JOIN, "ア", "ツ"),
        ("パンダ", IGNORE, "ハ", "タ"),
        ("ヴィラ", IGNORE, "ウ", "ラ"),
        ("はなぢ", {}, "ハ", "ジ"),
        ("はなぢ", IGNORE, "ハ", "チ"),
        ("をとゐ", {}, "オ", "イ"),
        ("いすゞ", {}, "イ", "ズ"),
        ("こゝ", {}, "コ", "コ"),
        ("りんこ゛", {}, "リ", "ゴ"),
        (unicodedata.normalize("NFD", "リンゴ"), {}, "リ", "ゴ"),
        ("¡Yahoo!", {}, "y", "o"),
        ("R2D2", {}, "r", "2"),
        ("Éclair", IGNORE, "é", "r"),
        ("한국", IGNORE, "한", "국"),
        ("σοφός", {}, "σ", "σ"),
        ("机（つくえ）", {}, "ツ", "エ"),
        ("お茶(ちゃ)", {}, "オ", "ヤ"),
        ("食(た)べ物(もの)", {}, "タ", "ノ"),
        ("人々", {"kanji": "as_written"}, "人", "人"),
    ],
)
def test_a_words_ends(word, rules, first, last):
    assert build_graph([word], Rules(**rules)).edges == [(word, first, last)]


def test_left_out_says_why():
    chain = longest_chain(["すいか", "かばん", "ンジャメナ", "!!", "ー"], Rules(final_n="forbid"))
    assert list(chain) == ["すいか"]
    assert chain.left_out == {
        "!!": "it has no letters",
        "ー": "it has no letters",
        "ンジャメナ": "it starts with ン, and nothing follows ン",
        "かばん": "it ends in ン",
    }


def test_kanji_need_a_reading():
    with pytest.raises(WordListError, match=r"駅.*机\(つくえ\)"):
        longest_chain(["ねこ", "駅"])


def test_an_unknown_rule_names_the_choices():
    with pytest.raises(ValueError, match="'keep' or 'ignore', not 'drop'"):
        Rules(voicing="drop")


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("cat dog", "ends in `t`"),
        ("tot tot", "`tot` has been used"),
        ("トマト とまと とら", "`とまと` has been used"),
        ("かばん ンジャメナ", "nothing follows ン"),
        ("りんご らっぱ", "ends in `ご`"),
    ],
)
def test_what_is_no_chain(words, fault):
    assert not is_chain(words)
    assert fault in chain_fault(words)


@pytest.mark.parametrize("words", ["", "cat", "cat Tiger", "りんご ゴリラ らっぱ", "すいか かばん"])
def test_what_is_a_chain(words):
    assert is_chain(words.split())


def test_parallel_words_are_separate_edges():
    assert list(letter_graph("cat cot tot").edges) == [
        ("c", "t", "cat"),
        ("c", "t", "cot"),
        ("t", "t", "tot"),
    ]


def test_romaji():
    words = ["ウェイト", "パーティー", "チェス", "しゃしん", "デュエット", "ファイア", "t-rex"]
    assert " ".join(map(romaji, words)) == "weito paatii chesu shashin dyuetto faia t-rex"
