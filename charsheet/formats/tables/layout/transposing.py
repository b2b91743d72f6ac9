"""Tables that have an entry in each column, and their headers down the side."""

from collections.abc import Iterator
from itertools import zip_longest

from charsheet.formats.tables.grids import Row
from charsheet.formats.tables.vocabulary.headers import field_of


def transpose_tables(rows: list[Row]) -> list[Row]:
    """Transpose each table whose headers run down its side, and leave other rows as they are.

    The number of a transposed row is that of its column.
    """
    return [row for block in _split_blocks(rows) for row in _transpose(block) or block]


def _split_blocks(rows: list[Row]) -> Iterator[list[Row]]:
    """Yield runs of rows with no gap between them. A title is a run of its own."""
    block: list[Row] = []
    for row in rows:
        is_title = len(block) == 1 and block[0].filled == 1
        # In Markdown, a rule lies between the first row and the second.
        follows = block and row.number <= block[-1].number + 1 + block[-1].marked
        if block and (is_title or row.heading or row.marked or not follows):
            yield block
            block = []
        block.append(row)
    yield block


def _transpose(block: list[Row]) -> list[Row]:
    """Return a block transposed, or [] unless its headers run down its side."""
    if len(block) < 2:
        return []
    side = min(next(at for at, cell in enumerate(row.cells) if cell) for row in block)
    names = [cell for cell in block[0].cells[side + 1 :] if cell]
    if not names or any(cell[0].isdigit() for cell in names):
        return []
    if 2 * sum(bool(field_of(cell)) for cell in names) >= len(names):
        return []
    corner, *labels = (row.cells[side] for row in block)
    known = {field_of(label) for label in labels[:50]} - {None, "name"}
    needed = 1 if field_of(corner) == "name" or not corner else 2
    if len(known) < needed or 2 * len(known) < len(labels):
        return []
    named_below = any(field_of(label) == "name" for label in labels)
    header = (corner if named_below or field_of(corner) == "name" else "Name", *labels)
    columns = zip_longest(*(row.cells[side + 1 :] for row in block), fillvalue="")
    body = (Row(at, cells) for at, cells in enumerate(columns, start=side + 2) if any(cells))
    return [Row(side + 1, header, marked=True, turned=True), *body]
