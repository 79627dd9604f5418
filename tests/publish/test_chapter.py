import pytest

from puzzlelib.publish import edition
from puzzlelib.publish.chapter import chapter, shown_code
from puzzlelib.publish.forms import FORM

IMPORTS = "from puzzlelib.widgets import Player\nfrom puzzlelib.exercises import check, solution"


def test_inline_html_keeps_its_text_and_live_words_are_left_out(notebook):
    path = notebook(('Press <kbd>Enter</kbd>. <span class="live">Choose **Run**.</span>', "md"))
    page = chapter(edition.select(path, teacher=False), path, teacher=False)
    assert page.kbd.string == "Enter"
    assert page.get_text().strip() == "Press Enter."


@pytest.mark.parametrize(
    ("cell", "widget", "shown"),
    [
        (IMPORTS, False, ""),
        ("from puzzlelib import Trie", False, "from puzzlelib import Trie"),
        ("from puzzlelib import Trie\n# Press Play\nPlayer(\n    Trie('a')\n)", True, ""),
        ("pets = 'cat'  # mine\nWordBox(pets)", True, "pets = 'cat'  # mine"),
        ("def Player(): ...\nPlayer()", False, "def Player(): ...\nPlayer()"),
        ("%time sum(range(9))", False, "%time sum(range(9))"),
        ("def f(): ...\n\ncheck(f)", False, "def f(): ..."),
        ("def check(x): ...\ncheck(1)", False, "def check(x): ...\ncheck(1)"),
        ("%time solution('add_word')", False, ""),
        (("print(1)", "hide-code"), False, ""),
    ],
)
def test_code_that_only_serves_a_widget_or_the_judge_is_hidden(notebook, cell, widget, shown):
    cells = edition.select(notebook(IMPORTS, cell), teacher=False)
    cells[-1].outputs = [{"data": {FORM: {}}}] if widget else []
    assert shown_code(cells[-1], cells) == shown
