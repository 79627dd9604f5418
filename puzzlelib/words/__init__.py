"""From whatever people type or save to a `WordList`."""
