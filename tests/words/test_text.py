import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlelib as pl
from puzzlelib import WordList, WordListError, parse_words
from puzzlelib.words import errors as limits

APPLES = ["りんご", "ゴリラ", "らっぱ"]
CATS = ["cat", "tiger", "rat"]
PLACES = ["Chad", "New Zealand", "Kenya"]
GAPS = [
    " ",
    "\u3000",
    "\xa0",
    ", ",
    "、",
    "，",
    ";",
    "\t",
    "\n\n",
    "\r\n",
    "\r",
    " → ",
    "->",
    " - ",
    "・",
    "/",
    " / ",
    "|",
    ",\n",
    "\u200b \ufeff",
]


@pytest.mark.parametrize("words", [APPLES, CATS])
@pytest.mark.parametrize("gap", GAPS)
def test_separators(words, gap):
    assert parse_words(gap.join(words)) == words


@pytest.mark.parametrize("words", [APPLES, CATS, PLACES])
@pytest.mark.parametrize(
    "line",
    [
        "{w}",
        " {w} ",
        "{n}. {w}",
        "{n}){w}",
        "({n}) {w}",
        "{n}．{w}",
        "{n} {w}",
        "{n}\t{w}",
        "{n}、{w}",
        "- {w}",
        "• {w}",
        "・{w}",
        '"{w}",',
        "「{w}」",
        "“{w}”",
    ],
)
def test_one_entry_a_line(words, line):
    assert parse_words("\n".join(line.format(n=n, w=w) for n, w in enumerate(words, 1))) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('["area", "lead"]', ["area", "lead"]),
        ("words = [\n 'New York',  # a city\n \"don't\",\n]", ["New York", "don't"]),
        ("[cat, tiger, rat]", CATS),
        ("–\ncat\n— — —\ntiger\nrat", CATS),
        ("1. –\ncat tiger rat cow pig", [*CATS, "cow", "pig"]),
        ("² cat\ndog", ["² cat", "dog"]),
        ("cat, tiger, and rat.", CATS),
        ("a. cat\nb. tiger\nc. rat", CATS),
        ("- [ ] cat\n- [x] tiger\n☐ rat", CATS),
        ("cat > tiger > rat", CATS),
        ("| Word | Meaning |\n|---|---|\n| cat | pet |", ["cat"]),
        ("cat, hot dog\npie, ice cream", ["cat", "hot dog", "pie", "ice cream"]),
        ("机(つくえ) 駅(えき), ねこ", ["机(つくえ)", "駅(えき)", "ねこ"]),
        ("a b c d e, f", ["a b c d e", "f"]),
        ("a b c d e\nf\ng", list("abcdefg")),
        ("Saint Vincent and the Grenadines, Chad", ["Saint Vincent and the Grenadines", "Chad"]),
        ("```python\n['cat', 'tiger', 'rat']\n```", CATS),
        ('{"words": ["cat", "tiger", "rat"]}', CATS),
        (json.dumps(APPLES), APPLES),
        ("1. cat 2. tiger 3. rat", CATS),
        ("①りんご②ゴリラ③らっぱ", APPLES),
        ("Animals:\ncat\ntiger\nrat", CATS),
        ("# Week 3\ncat\ntiger\nrat", CATS),
        ("Word\ncat\ntiger\nrat", CATS),
        ("単語\nりんご\nゴリラ\nらっぱ", APPLES),
        ("word\ndog", ["word", "dog"]),
        ("word, meaning", ["word", "meaning"]),
        ("name, english, rat\ncat, dog, cow", ["name", "english", "rat", "cat", "dog", "cow"]),
        ("area lead wall\nlady ball", ["area", "lead", "wall", "lady", "ball"]),
        ("area lead wall lady\nball", ["area", "lead", "wall", "lady", "ball"]),
        ("りんご ゴリラ\nらっぱ", APPLES),
        ("New Zealand\nSri Lanka", ["New Zealand", "Sri Lanka"]),
        ("ice cream, hot dog", ["ice cream", "hot dog"]),
        ("7up\n3.14\nt-rex", ["7up", "3.14", "t-rex"]),
        ("<b>x</b> $a_b$", ["<b>x</b>", "$a_b$"]),
        ("ti\xadger ca\u200bt", ["tiger", "cat"]),
        ("机（つくえ） 駅 (えき)", ["机（つくえ）", "駅 (えき)"]),
        ("Cat cat ＣＡＴ", ["Cat"]),
        ("", []),
    ],
)
def test_as_people_type(text, words):
    assert list(parse_words(text)) == words


@pytest.mark.parametrize(
    "text",
    [
        "机(つくえ) = desk\nばら = wild rose",
        "机(つくえ): desk\nばら: wild rose",
        "机（つくえ） - desk\nばら - wild rose",
        "机(つくえ)(desk), ばら (wild rose)",
        "机\tつくえ\tdesk\nばら\t\twild rose",
        "机,つくえ,desk\nばら,ばら,wild rose",
        "机(つくえ) desk\nばら wild rose",
        "意味\t読み\t単語\ndesk\tつくえ\t机\nwild rose\tばら\t",
        "Word,Romaji,Meaning\n机,tsukue,desk\nばら,bara,wild rose",
        '{"机(つくえ)": "desk", "ばら": "wild rose"}',
    ],
)
def test_readings_and_glosses(text):
    words = parse_words(text)
    assert words.keys == ("つくえ", "ばら")
    assert [words.gloss(word) for word in ("机", "バラ")] == ["desk", "wild rose"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("ice cream\nhot dog", "`ice cream` one entry or several"),
        ("a" * 201, "longer than 200"),
        ("cr\ufffdme", "encoding"),
        (["cat", 7], "7 is not text"),
        ('[{"a": 1}]', "not text"),
        ("a\n" * (limits.MAX_ENTRIES + 2), "2,000,000"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(words, cause):
    with pytest.raises(WordListError, match=cause):
        WordList(words)


def test_solvers_take_a_string_and_skip_blanks():
    assert pl.count_word_squares("ball area lead lady") == 1
    assert pl.count_word_squares(["", "ball", "area\n", " lead", "lady", " "]) == 1


def test_a_word_list_is_a_sequence():
    words = parse_words("机(つくえ) = desk\nえき\nCat")
    assert words[:1].gloss("つくえ") == (words + "dog").gloss("机") == "desk"
    assert ["cat" in words, "机" in words, "dog" in words] == [True, True, False]
    assert words.without("机 エキ") == ["Cat"]
    assert WordList(list(words)).keys == words.keys


@settings(max_examples=600)
@given(st.text() | st.text("ab1 .,\t\n()[]{}'\":=-机つー゛ヽ・①#") | st.text("a机つ \n(),\t"))
def test_parsing_raises_only_word_list_errors(text):
    with contextlib.suppress(WordListError):
        words = parse_words(text)
        assert len(set(words.keys)) == len(words)
        assert all(words.index(word) == i for i, word in enumerate(words))
        assert pl.longest_chain(words).proved
