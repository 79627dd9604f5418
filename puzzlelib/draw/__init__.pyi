from .drawings import draw_graph as draw_graph
from .drawings import draw_heat_map as draw_heat_map
from .drawings import draw_search_tree as draw_search_tree
from .drawings import draw_sketch as draw_sketch
from .drawings import draw_square as draw_square
from .drawings import draw_squares as draw_squares
from .drawings import draw_trie as draw_trie
from .plots import plot_lines as plot_lines
