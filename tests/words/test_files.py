import contextlib
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import WordList, WordListError, read_words
from puzzlelib.words.errors import Notes
from puzzlelib.words.files import read_bytes

FRENCH = ["FORÊT", "CAFÉ", "ÉTÉ", "CHIEN", "PLUME", "ROUTE", "NUAGE", "MAISON", "JARDIN"]
DESKS = ["机(つくえ)", "駅(えき)"]


def read(content, name="words.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return read_bytes(data, name, Notes(), **options)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@given(
    st.lists(st.text("abcXY", min_size=1) | st.text("りんごゴリラソ", min_size=1), max_size=8),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp932"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([".txt", ".csv", ".tsv", ".xlsx"]),
)
def test_a_clean_list_survives_saving(words, encoding, newline, suffix):
    words = sorted(words, key=str.isascii)  # scripts that take turns get a question
    if encoding == "cp932":  # a kana or two could as well be Windows-1252
        words = ["ねこ", "いぬ", "さる", "うさぎ", "きつね", "たぬき", "くま", "しか", *words]
    text = "".join(word + newline for word in words)
    data = workbook([word] for word in words) if suffix == ".xlsx" else text.encode(encoding)
    assert read(data, "words" + suffix) == WordList(words)


@pytest.mark.parametrize(
    "table",
    [
        "Week 3 animals\n\nWord;Reading;Gloss\n机;つくえ;desk\n\n駅;えき;station\n",
        "Week 3,,\n,,\n WORD , READING ,Meaning\n机,つくえ,desk\n,,\n駅,えき,station\n",
        "番号,単語,よみがな,意味\n1,机,つくえ,desk\n2,駅,えき,station\n",
        "sep=;\nKanji;Kana;English\n机;つくえ;desk\n駅;えき;station\n",
        '"机","つくえ","desk"\n"駅","えき","station"\n',
        "Week 3\n机,つくえ,desk\n駅,えき,station\n",
        "\t1\t机\tつくえ\tdesk\n\t2\t駅\tえき\tstation\n",
    ],
)
def test_tables(table):
    words = read(table)
    assert words == DESKS
    assert words.gloss("えき") == "station"


def test_a_workbook_with_a_title(tmp_path):
    path = tmp_path / "単語 list.xlsx"
    rows = [
        ["3年2組"],
        [],
        [None, "単語", "読み"],
        [None, "机", "つくえ"],
        [],
        [None, "駅", "えき"],
    ]
    path.write_bytes(workbook(rows))
    assert read_words(path) == DESKS


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("Word,Meaning\n", {}, []),
        ("```csv\nWord,Meaning\ncat,a pet\n```\n", {}, ["cat"]),
        ("cat,dog,rat\n", {}, ["cat", "dog", "rat"]),
        ("cat\nword\ndog\n", {}, ["cat", "word", "dog"]),
        ("Week 3\n\nword\ncat\n", {}, ["cat"]),
        ('Word\n"Korea, South"\nChad\n', {}, ["Korea, South", "Chad"]),
        ("cat,a small pet\ndog,a loyal pet\n", {}, ["cat", "dog"]),
        ("Animal,Meaning\nKatze,cat\n", {}, ["Katze"]),
        ("Animal,Colour\ncat,red\n", {"column": "colour"}, ["red"]),
        ("cat,red\ndog,blue\n", {"column": 2}, ["red", "blue"]),
        ("Word,Reading,Gloss\n机,つくえ,desk\n", {"column": "Gloss"}, ["desk"]),
        ("りんご\nごりら".encode("euc-jp"), {"encoding": "euc-jp"}, ["りんご", "ごりら"]),
        ("\n".join(FRENCH).encode("cp1252"), {}, FRENCH),
        ("niño\naño\nárbol".encode("cp1252"), {}, ["niño", "año", "árbol"]),
        ("りす\nx線(えっくすせん)".encode("cp932"), {}, ["りす", "x線(えっくすせん)"]),
        ("café\r\nthé\r\n".encode("cp1252"), {}, ["café", "thé"]),
    ],
)
def test_columns_and_encodings(content, options, words):
    assert list(read(content, **options)) == words


def zip_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(100_000_001))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"%PDF-1.7", {}, "a PDF"),
        (b"\x89PNG\r\n", {}, "a picture"),
        (b"PK\x03\x04 broken", {}, "damaged"),
        (b"\x00\x01\x02", {}, "not text"),
        (zip_bomb(), {}, "100 MB"),
        ("кошка\nарбуз\nзонт".encode("cp1251"), {}, "encoding"),
        ("a," * 2_000_001, {}, "2,000,000"),
        ("りんご\nごりら".encode("euc-jp"), {}, "encoding"),
        ("ゴリラ\nラッパ".encode("euc-jp"), {}, "encoding"),
        ("cat", {"encoding": "klingon"}, "klingon"),
        ("cat,red\ndog,blue\n", {}, "Which column"),
        ("cat,red\n", {"column": "Noun"}, "`Noun`"),
        ("cat,red\n", {"column": 3}, "no column `3`"),
        ('cat\n"dog\nrat\ncow\n', {}, "never closed"),
    ],
    ids=range(14),
)
def test_refusals_name_the_cause(content, options, cause):
    with pytest.raises(WordListError, match=cause):
        read(content, **options)


def test_a_missing_file(tmp_path):
    with pytest.raises(WordListError, match=r"nowhere\.txt"):
        read_words(tmp_path / "nowhere.txt")


@given(
    st.binary() | st.text('aWord机つ,;"\t\n 1').map(str.encode), st.sampled_from([".txt", ".csv"])
)
def test_reading_raises_only_word_list_errors(data, suffix):
    with contextlib.suppress(WordListError):
        assert all(word.strip() == word != "" for word in read(data, "words" + suffix))


@pytest.mark.parametrize(
    ("piece", "times", "name", "cause"),
    [
        ("ab ", 3_000_000, "9 MB line.txt", "2,000,000 entries"),
        ("abc", 3_000_000, "9 MB word.txt", "longer than 200"),
        ("tiger,a big cat with stripes.\n", 3_000_000, "90 MB.csv", "2,000,000 entries"),
        ("スキ" + "-" * 300_000 + "a", 1, "dashes.txt", "longer than 200"),
    ],
    ids=range(4),
)
def test_what_is_too_large_is_refused(piece, times, name, cause):
    with pytest.raises(WordListError, match=cause):
        read(piece.encode() * times, name)


@pytest.mark.parametrize("name", ["words.txt", "words.csv"])
def test_a_long_rule_of_dashes_is_passed_over(name):
    assert read(f"cat\n{'-' * 100_000}\nrat", name) == ["cat", "rat"]
