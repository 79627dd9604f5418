import networkx as nx

from puzzlelib.draw import draw_sketch
from puzzlelib.draw.shapes import Curve, Label


def labels(figure, style):
    shapes = figure.picture.shapes
    return [s for s in shapes if isinstance(s, Label) and s.style == style and s.text]


def test_a_board_with_marks():
    figure = draw_sketch(["ab", "cd"], {"path": [(0, 1), (1, 0)]})
    assert [label.text for label in labels(figure, "lit")] == ["b", "c"]
    assert figure.alt == "A board with the rows a b; c d. path: (0, 1), (1, 0)."


def test_a_dict_is_a_graph_and_has_arrows_only_if_a_link_is_one_way():
    for graph, arrow in [({"a": ["b"], "b": ["a"]}, False), ({"a": ["b"], "b": []}, True)]:
        (link,) = [s for s in draw_sketch(graph).picture.shapes if isinstance(s, Curve)]
        assert bool(link.line_and_head()[1]) == arrow


def test_lone_nodes_share_rows_and_a_cut_graph_says_so():
    figure = draw_sketch(nx.empty_graph(100))
    assert len({label.y for label in labels(figure, "plain")}) == 8
    assert "100 nodes" in labels(figure, "note")[0].text


def test_a_square_too_small_for_its_text_says_so():
    assert [label.text for label in labels(draw_sketch([[1234, 12345]]), "plain")] == [
        "1234",
        "123…",
    ]
