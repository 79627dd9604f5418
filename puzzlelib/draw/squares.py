"""Word squares as letter tiles."""

from collections.abc import Iterator, Sequence

from puzzlelib.draw.fonts import text_width
from puzzlelib.draw.shapes import Label, Picture, moved, shelve
from puzzlelib.sentences import plural
from puzzlelib.squares.definition import column

TILE = 36


def tiles(
    rows: Sequence[str],
    size: int,
    *,
    row: int | None = None,
    down: int | None = None,
    style: str = "lit",
) -> Iterator[Label]:
    """A grid with `row` as the current one, and column `down` in `style`.

    Where they are the same, it shows how the column above dictates the start of the row.
    """
    for i in range(size):
        for j in range(size):
            letter = rows[i][j : j + 1] if i < len(rows) else ""
            look = "chosen" if i == row else "plain" if letter else "faint"
            dictated = down == row and row == max(i, j) != min(i, j)
            if letter and (style == "found" or (dictated if style == "lit" else j == down)):
                look = style
            font = min(20, 20 * (TILE - 6) / max(text_width(letter, 20), 1))
            yield Label(TILE * j, TILE * i, TILE - 3, TILE - 3, letter, look, font)


def square_picture(rows: Sequence[str], size: int | None = None) -> Picture:
    """The rows so far. If there is a row to fill, it shows the prefix that its column demands."""
    size = max(size or 0, len(rows), *map(len, rows), 1)
    k = len(rows)
    alt = (
        f"A grid of {size} by {size} with the rows {', '.join(rows)}." if rows else "An empty grid."
    )
    prefix = column(rows, k) if k < size else ""
    if prefix:
        alt += f" Column {k + 1} reads {prefix}, so row {k + 1} must start with {prefix}."
    return Picture(list(tiles([*rows, prefix], size, row=k, down=k)), alt)


def squares_picture(squares: Sequence[Sequence[str]]) -> Picture:
    grids = [list(tiles(rows, len(rows))) for rows in squares]
    placed = zip(grids, shelve(grids), strict=True)
    shapes = [tile for grid, shift in placed for tile in moved(grid, *shift)]
    names = "; ".join(" ".join(rows) for rows in squares)
    return Picture(shapes, f"{plural(len(squares), 'word square')}: {names}.")
