import pytest

from puzzlelib import WordList, load_words, parse_words, romaji
from puzzlelib.words.errors import UnclearError
from puzzlelib.words.kana import from_romaji
from puzzlelib.words.readings import require_readings

HEPBURN = {
    "おんな": "onna",
    "きんようび": "kin'youbi",
    "まっちゃ": "matcha",
    "きっぷ": "kippu",
    "げんいん": "gen'in",
}


@pytest.mark.parametrize(("kana", "latin"), HEPBURN.items())
def test_hepburn_both_ways(kana, latin):
    assert (romaji(kana), from_romaji(latin)) == (latin, kana)


@pytest.mark.parametrize(
    ("entry", "key"),
    [
        ("豆腐(tofu)", "とうふ"),
        ("豆腐(tōfu)", "とうふ"),
        ("氷(kōri)", "こおり"),
        ("新聞(shimbun)", "しんぶん"),
    ],
)
def test_a_reading_may_be_in_any_usual_romaji(entry, key):
    assert parse_words(entry).keys == (key,)


def test_every_missing_reading_is_named_with_each_interfaces_way_out():
    with pytest.raises(UnclearError) as caught:
        require_readings(WordList("机 ねこ 鉛筆 駅(えき) 魑魅"))
    error = caught.value
    assert "`机 鉛筆 魑魅`" in str(error)
    assert "suggests `机(つくえ) 鉛筆(えんぴつ)`" in str(error)
    assert str(error).endswith("`Rules(kanji='as_written')`.")
    assert error.for_command().endswith("`--kanji as_written`.")
    assert "As written" in error.for_widget()


def test_words_that_sound_alike_are_one_word_with_both_meanings():
    words = parse_words("橋(はし) = bridge\n箸(はし) = chopsticks")
    assert (list(words), words.gloss("はし")) == (["橋(はし)"], "bridge; chopsticks")
    assert words.merged == {"箸(はし)": "橋(はし)"}
    assert "`箸(はし)` sounds like `橋(はし)`" in repr(words)


def test_only_the_dictionarys_words_carry_its_credit():
    words = load_words("japanese")
    assert all("EDICT" in part.credit for part in (words[:3], words.without("人"), WordList(words)))
    assert WordList("人(ひと)").credit == load_words("animals-ja").credit == ""


def test_half_width_kana_have_romaji():
    assert romaji("ｽﾌﾟｰﾝ") == "supuun"
