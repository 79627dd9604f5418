from pathlib import Path

from nbformat import v4

from puzzlelib.publish.chapter import chapter


def test_inline_html_keeps_its_text_and_live_words_are_left_out():
    text = 'Press <kbd>Enter</kbd>. <span class="live">Choose **Run All**.</span>'
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(text)])
    page = chapter(notebook, Path("lesson.ipynb"), teacher=False)
    assert page.kbd.string == "Enter"
    assert page.get_text().strip() == "Press Enter."
