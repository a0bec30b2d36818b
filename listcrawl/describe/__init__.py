"""Cuts to tables: each column's type and name, each cell's value and link."""

from listcrawl.model import Cell, Column, ColumnType, HtmlList, Row, Segmentation, Table, Value


def describe(html_list: HtmlList, segmentation: Segmentation, method: str, version: str) -> Table:
    width = len(segmentation.rows[0]) if segmentation.rows else 0
    cells = [
        [Cell(line.text[cut[0] : cut[1]], cut) if cut else None for cut in cuts]
        for line, cuts in zip(html_list.lines, segmentation.rows, strict=True)
    ]
    columns = []
    for index in range(width):
        filled = [(row, cell) for row in cells if (cell := row[index])]
        years = all(len(c.text) == 4 and c.text.isdecimal() for _, c in filled)
        for row, cell in filled if years else ():
            row[index] = cell._replace(value=Value(int(cell.text)))
        name = "year" if years else "name"
        name += f"_{index + 1}" if name in [column.name for column in columns] else ""
        columns.append(Column(name, ColumnType.YEAR if years else ColumnType.TEXT))
    rows = tuple(
        Row(position, line, tuple(row))
        for position, (line, row) in enumerate(zip(html_list.lines, cells, strict=True), 1)
    )
    return Table(html_list, method, version, segmentation.confidence, tuple(columns), rows)
