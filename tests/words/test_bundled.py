import fnmatch
import keyword
import re
from importlib.resources import files
from pathlib import Path

import pytest
from jaconv import kata2hira

import puzzlelib as pl
from puzzlelib.words.bundled import GRADES, LISTS

FOLDER = files("puzzlelib.words") / "lists"
CLASSROOM = Path(__file__).parents[2] / "scripts" / "classroom"
KANA = "[ぁ-ゖァ-ヺ][ぁ-ゖァ-ヺー]*"
JAPANESE = [name for name in LISTS if name.startswith("japanese") or name.endswith("-ja")]
FORMS = {
    **dict.fromkeys([*JAPANESE, "code-quest"], KANA),
    "japanese": rf"{KANA}|[ぁ-ゖァ-ヺー一-鿿々]+\({KANA}\)",
    "countries": "[A-Z][A-Za-z -]+[a-z]",
    "python-keywords": "[A-Za-z]+",
    "square-words": "[a-z]{4}",
}


def listed(name):
    text = (CLASSROOM / f"{name}.txt").read_text(encoding="utf-8")
    return set(re.sub("#.*", "", text).split())


def matching(name, words):
    pattern = re.compile("|".join(map(fnmatch.translate, listed(name))))
    return set(filter(pattern.match, words))


def spellings(words):
    return {entry.partition("(")[0] for entry in words}


@pytest.mark.parametrize("name", LISTS)
def test_every_word_has_the_right_form(name):
    form = re.compile(FORMS.get(name, "a|[a-z]{2,}"))
    assert [entry for entry in pl.load_words(name) if not form.fullmatch(entry)] == []


@pytest.mark.parametrize("name", LISTS)
def test_no_line_is_lost_as_a_repeat(name):
    parts = [FOLDER / f"{part}.txt" for part in GRADES.get(name, [name])]
    lines = sum(len(part.read_text(encoding="utf-8").splitlines()) for part in parts)
    assert len(pl.load_words(name)) == lines > 0


@pytest.mark.parametrize("name", JAPANESE)
def test_every_japanese_word_has_a_gloss(name):
    words = pl.load_words(name)
    assert [entry for entry in words if not words.gloss(entry)] == []


def test_japanese_is_spelled_as_usual_and_keeps_the_commoner_homophone():
    words = pl.load_words("japanese")
    assert words.gloss("机(つくえ)") == "desk"
    assert words.gloss("犬(いぬ)") == "dog"
    assert {"りんご", "雨(あめ)", "雪(ゆき)", "秋(あき)"} <= set(words)
    assert not {"林檎(りんご)", "飴(あめ)"} & set(words)


def test_each_english_grade_starts_with_the_commoner_one():
    ten, twenty, whole = (list(pl.load_words(n)) for n in ("english-10", "english-20", "english"))
    assert 3_500 < len(ten) < len(twenty) < 38_000 < len(whole)
    assert twenty[: len(ten)] == ten
    assert whole[: len(twenty)] == twenty


def test_lists_of_known_things_are_whole():
    assert list(pl.load_words("python-keywords")) == keyword.kwlist
    for name, count in [("countries", 193), ("elements", 118)]:
        english, japanese = pl.load_words(name), pl.load_words(f"{name}-ja")
        assert len(english) == count
        assert [japanese.gloss(entry) for entry in japanese] == list(english)


@pytest.fixture(scope="module")
def dictionaries():
    return spellings([*pl.load_words("english"), *pl.load_words("japanese")])


@pytest.mark.parametrize(
    "unfit",
    [
        pytest.param("rape raping sluts hornier レイプ 売春 売春婦", id="sex"),
        pytest.param("drugs beer cigarettes 薬物 タバコ 日本酒", id="drugs"),
        pytest.param("killing gun bombs gangs 殺し 拳銃 やくざ 暴力団", id="violence"),
        pytest.param("midgets dumbest きちがい 土人 ムラート", id="insults"),
        pytest.param("suicide overdose 自殺 心中", id="self-harm"),
        pytest.param("prostitution addictive murderous obesity", id="derived words"),
        pytest.param("覚醒剤 覚せい剤 ぬるぬる", id="other spellings"),
        pytest.param("校門 写生 運行", id="rude in kana"),
    ],
)
def test_the_dictionaries_are_fit_for_a_classroom(dictionaries, unfit):
    assert dictionaries & set(unfit.split()) == set()


def test_everyday_words_stay(dictionaries):
    english = "welfare assess assistant alive grape spicy therapist skill begun knife battle die"
    japanese = "犬 猫 ピザ 大根 交通 薬 弓 新幹線 殺菌 戦争 成功"
    assert {*english.split(), *japanese.split()} <= dictionaries


@pytest.mark.parametrize("name", LISTS)
def test_no_list_holds_a_word_gloss_or_reading_that_we_block(name):
    words = pl.load_words(name)
    shown = " ".join(f"{entry} {words.gloss(entry) or ''}" for entry in words)
    assert set(re.findall("[a-z]+", shown.lower())) & listed("english-block") == set()
    assert matching("japanese-block", spellings(words)) <= listed("japanese-keep")
    readings = {kata2hira(entry.rstrip(")").rpartition("(")[2]) for entry in words}
    assert matching("japanese-sounds", readings) == set()


def test_words_we_keep_are_shipped():
    assert listed("english-keep") <= set(pl.load_words("english"))


@pytest.mark.parametrize("name", ["tangle", "animals", "foods", "animals-ja", "foods-ja"])
def test_a_greedy_player_misses_the_longest_chain_from_any_first_word(name):
    words = pl.load_words(name)
    longest = len(pl.longest_chain(words))
    assert longest >= 15
    assert max(len(pl.greedy_chain(words, first=word)) for word in words) < longest


def test_the_tangle_has_ever_more_chains():
    words = pl.load_words("tangle")
    assert len(words) == 60
    chains = [pl.work(pl.chain_steps(words[:n]))["place"] for n in (10, 20, 30)]
    assert chains == [210, 1_961, 20_678]


def test_every_easy_word_has_a_reply_unless_it_ends_in_n():
    graph = pl.letter_graph(pl.load_words("japanese-easy"))
    assert [letter for letter, replies in graph.out_degree if not replies] in (["ん"], ["ン"])


def test_square_words_hold_a_few_squares():
    squares = pl.classic_squares(pl.load_words("square-words"))
    assert [square[0] for square in squares] == ["ball", "bird", "card", "wall"]


@pytest.mark.parametrize(
    ("name", "exclude", "gone"),
    [
        ("foods", "ham, Tuna", {"ham", "tuna"}),
        ("foods", iter(["ham", "no-such-food"]), {"ham"}),
        ("countries", "New Zealand", {"New Zealand"}),
        ("countries", "New Zealand, Chad", {"New Zealand", "Chad"}),
        ("japanese", "犬 ネコ", {"犬(いぬ)", "猫(ねこ)"}),
    ],
)
def test_exclude_removes_just_those_words(name, exclude, gone):
    rest = [entry for entry in pl.load_words(name) if entry not in gone]
    assert list(pl.load_words(name, exclude=exclude)) == rest


@pytest.mark.parametrize("name", ["klingon", "english-35", "../lists/animals", "CREDITS"])
def test_an_unknown_name_is_answered_with_the_names(name):
    with pytest.raises(pl.WordListError, match=", ".join(LISTS)):
        pl.load_words(name)


def test_licences_are_shipped_beside_the_lists():
    for name, holder in [("scowl", "Kevin Atkinson"), ("edict", "James William BREEN")]:
        assert holder in (FOLDER / "licences" / f"{name}.txt").read_text(encoding="utf-8")
