"""Tries, backtracking and graph search, through word squares and shiritori.

Drawings are in `puzzlelib.draw` and widgets in `puzzlelib.widgets`. Each name here loads when it is
first used, so that the trie does not wait for numpy; `__init__.pyi` says where each one lives.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
