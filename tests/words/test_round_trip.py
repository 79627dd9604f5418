"""Any list, saved in any shape that can hold it, reads back equal."""

import csv
import io
import json
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from workbooks import ods, xls, xlsx

from puzzlelib import WordList
from puzzlelib.widgets.my_words import as_text
from puzzlelib.words.errors import Notes
from puzzlelib.words.files import read_bytes

HEADER = ("Word", "Reading", "Meaning")
noise = st.text(string.punctuation + " ab、。（）：", max_size=12)
meanings = noise.map(lambda text: " ".join(f"it {text} so".split()))
english = st.tuples(
    st.from_regex(r"[b-d]{2,5}([ '-][b-d]{2})?", fullmatch=True), st.just(""), meanings
)
japanese = st.tuples(
    st.text("机駅猫", min_size=1, max_size=2),
    st.text("つくえきー", max_size=4).map("か".__add__),
    meanings,
)
lists = st.lists(english | japanese, min_size=2, max_size=6, unique_by=lambda row: row[1] or row[0])


def entry(word, said):
    return f"{word}({said})" if said else word


def delimited(rows, delimiter, encoding):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([HEADER, *rows])
    return text.getvalue().encode(encoding)


def lines(rows, form):
    return "\n".join(form.format(n, entry(w, r), m) for n, (w, r, m) in enumerate(rows, 1)).encode()


SHAPES = {
    "commas.csv": lambda rows: delimited(rows, ",", "utf-8-sig"),
    "semicolons.csv": lambda rows: delimited(rows, ";", "utf-8"),
    "tabs.tsv": lambda rows: delimited(rows, "\t", "utf-16"),
    "pasted commas.txt": lambda rows: delimited(rows, ",", "utf-8"),
    "pasted tabs.txt": lambda rows: "\n".join(map("\t".join, [HEADER, *rows])).encode(),
    "equals.txt": lambda rows: lines(rows, "{1} = {2}"),
    "colons.txt": lambda rows: lines(rows, "{0}. {1}: {2}"),
    "dashes.txt": lambda rows: lines(rows, "- {1} - {2}"),
    "words.json": lambda rows: json.dumps({entry(w, r): m for w, r, m in rows}).encode(),
    "box.txt": lambda rows: as_text(WordList(*[{entry(w, r): m for w, r, m in rows}] * 2)).encode(),
    "words.xlsx": lambda rows: xlsx({"a": [HEADER, *rows]}),
    "words.xls": lambda rows: xls({"a": [HEADER, *rows]}),
    "words.ods": lambda rows: ods({"a": [HEADER, *rows]}),
}


@pytest.mark.parametrize("word", ["Shopping list", "Nice to meet you.", "Week 3", "-ing"])
def test_the_box_keeps_an_entry_that_looks_like_a_title_or_a_bullet(word):
    for glosses in ({"cat": "a pet"}, {"cat": "a pet", "rat": "a pest"}):
        words = WordList([word, "cat", "rat"], glosses)
        assert WordList(as_text(words)) == words
    taking_turns = WordList(["ねこ", word, "いぬ", "rat"])
    assert WordList(as_text(taking_turns)) == taking_turns


@pytest.mark.parametrize("name", SHAPES)
@settings(max_examples=40)
@given(lists)
def test_words_readings_and_meanings_survive(name, rows):
    words = read_bytes(SHAPES[name](rows), name, Notes())
    assert [(word, words.gloss(word)) for word in words] == [(entry(w, r), m) for w, r, m in rows]
