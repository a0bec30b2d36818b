"""The finder of data tables. A row becomes a line with a span for each cell."""

import re
from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborNode

from listcrawl.extract.finders import Found
from listcrawl.extract.finders.row_lines import one_cell, read_cell, row_of_cells
from listcrawl.extract.finders.tables.grid import Box, GridBuilder, GridRow, Growth
from listcrawl.extract.finders.tables.layout import is_data_table, is_infobox
from listcrawl.extract.finders.tables.row_roles import Part, has_keys, read_facts, read_parts
from listcrawl.extract.html.neighbours import what_precedes
from listcrawl.extract.html.page_reader import MAX_LABEL, Located, PageReader
from listcrawl.extract.html.text import visible_text
from listcrawl.model import HtmlList, Line, RecordKind

_KEY_AND_VALUE = ("key", "value")
_MAX_ICON_TEXT = 30
_FILE_NAME = re.compile(r"\.(?:png|gif|jpe?g|svg|webp)$", re.I)
_EMPTY = Line("")


def find_tables(reader: PageReader) -> Iterator[Found]:
    tables = _TableReader(reader)
    for table in reader.tables():
        if not (reader.options.drop_menus and table.is_boilerplate) and is_data_table(table.node):
            yield from ((table.node, each) for each in tables.read(table))


def count_tables(reader: PageReader) -> int:
    """How many data tables the page has, at a small part of the cost of reading them."""
    return sum(not table.is_boilerplate and is_data_table(table.node) for table in reader.tables())


class _TableReader:
    def __init__(self, reader: PageReader) -> None:
        self._reader = reader
        self._grids = GridBuilder(reader.options.limits)
        self._text = Growth("characters that spans and nested tables repeat", 100_000, 4_000_000)
        self._inner_tables: set[int] = set()

    def read(self, table: Located) -> Iterator[HtmlList]:
        grid = self._grids.build(table.node)
        size = self._read_text(grid)
        # The text of a table within a table has been counted once already.
        if table.node.mem_id not in self._inner_tables:
            self._text.written += size
            self._inner_tables.update(inner.mem_id for inner in table.node.css("table"))
        if is_infobox(table.node):
            if lines := self._facts(grid):
                yield self._html_list(table, lines, (None, None), None)
            return
        for part in read_parts(grid):
            columns = _columns_to_keep(part)
            if len(columns) > 1:
                lines, headers = self._records(part, columns)
                yield self._html_list(table, lines, headers, part.title)

    def _read_text(self, grid: list[GridRow]) -> int:
        """Give each box its line, and return the size of them all."""
        has_headers = any(box.is_th for row in grid[:3] for box in row.own)
        for row in grid:
            for box in row.own:
                box.line = read_cell(self._reader, box.node)
                if has_headers and box.line.spans and not box.line.text:
                    box.line = Line(_icon_text(box.node))
        return sum(_size(box.line) for row in grid for box in row.own)

    def _facts(self, grid: list[GridRow]) -> list[Line]:
        lines = []
        for key, boxes, section in read_facts(grid):
            value = one_cell([box.line for box in boxes])
            lines.append(self._row([key.line, value], _KEY_AND_VALUE, section))
        return lines

    def _records(self, part: Part, columns: list[int]) -> tuple[list[Line], list[str | None]]:
        headers = [part.label(column) for column in columns]
        rows = [[record.slots[column] for column in columns] for record in part.records]
        fields = [""] * len(columns)
        if len(columns) == 2 and has_keys(part):
            fields = list(_KEY_AND_VALUE)
        if any(record.description for record in part.records):
            headers.append(None)
            fields.append("description")
            for boxes, record in zip(rows, part.records, strict=True):
                boxes.append(record.description)
        lines = [
            self._row([box.line if box else _EMPTY for box in boxes], fields, record.divider)
            for boxes, record in zip(rows, part.records, strict=True)
        ]
        return lines, headers

    def _row(self, cells: list[Line], fields: Sequence[str], subheading: str | None) -> Line:
        self._text.made += sum(map(_size, cells)) + len(subheading or "")
        self._text.check()
        return row_of_cells(cells, fields)._replace(
            subheading=subheading and subheading[:MAX_LABEL]
        )

    def _html_list(
        self, table: Located, lines: list[Line], headers: Sequence[str | None], title: str | None
    ) -> HtmlList:
        path = table.heading_path
        for caption in (_caption(table.node), title):
            if caption and caption not in (*path[-1:], self._reader.title):
                path += (caption[:MAX_LABEL],)
        return self._reader.html_list(
            table,
            lines,
            tag="table",
            record_kind=RecordKind.TABLE,
            headers=tuple(header and header[:MAX_LABEL] for header in headers),
            heading_path=path,
        )


def _size(line: Line) -> int:
    """Markup counts too, since a cell of many empty elements is costly to copy."""
    return len(line.text) + 8 * len(line.spans)


def _columns_to_keep(part: Part) -> list[int]:
    """Not spacers, nor a column that spans alone fill from the one before it."""
    slots = list(zip(*(record.slots for record in part.records), strict=True))
    labels = [part.label(column) for column in range(len(slots))]
    has_text = [any(box and box.line.text for box in boxes) for boxes in slots]
    kept: list[int] = []
    for column, label in enumerate(labels):
        if (
            kept
            and label in (None, labels[kept[-1]])
            and _only_repeats(slots[column], slots[kept[-1]])
        ):
            continue
        if has_text[column] or (label and labels.count(label) == 1):
            kept.append(column)
    return kept


def _only_repeats(boxes: Sequence[Box | None], before: Sequence[Box | None]) -> bool:
    return all(
        box is other or not (box and box.line.text)
        for box, other in zip(boxes, before, strict=True)
    )


def _caption(table: LexborNode) -> str | None:
    caption = next((child for child in table.iter() if child.tag == "caption"), None)
    if caption is not None:
        return visible_text(caption)
    before = what_precedes(table)
    return before if isinstance(before, str) else None


def _icon_text(cell: LexborNode) -> str:
    """What a lone tick, medal or flag stands for."""
    images = cell.css("img")
    text = " ".join((images[0].attributes.get("alt") or "").split()) if len(images) == 1 else ""
    is_usable = len(text) <= _MAX_ICON_TEXT and text.isprintable() and not _FILE_NAME.search(text)
    return text if is_usable else ""
