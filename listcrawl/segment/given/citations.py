"""Lists of citations: COinS cuts the lines that carry it, and a method cuts the others."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from listcrawl.model import Cut, Drop, HtmlList, Line, RecordKind, Segmentation
from listcrawl.segment.doubt import MIN_CELL_CONFIDENCE
from listcrawl.segment.given.coins import UNKNOWN, citation_fields, coins_span

VERSION = "1"

_ORDER = (
    "author", "editor", "date", "title", "container", "series", "edition", "volume", "pages",
    "place", "publisher",
)  # fmt: skip
_SAME_FIELD = {"year": "date", "name": "author", None: "note", UNKNOWN: "note"}
# Of the stretches that nothing accounts for, about half are one whole field.
_DOUBTFUL = 0.5
# Editors put `Portland: Book Service` or `Windhoek 2012` in one of a template's fields.
_MIXED = re.compile(r": |\b(?:1[5-9]|20)\d\d\b")
# A longer line without a record is a remark or a quotation, and stays whole.
_LONGEST_CITATION = 400
# `Marsh & Sayle 1987, pp. 12–19.` points to a work that is cited in full elsewhere.
_SHORT = re.compile(
    r"(?P<author>(?!See |Cf)[^\W\da-z][^\W\d_]*(?:[-'’ ,&.]{1,3}[^\W\d_]+){0,4}?(?: et al\.)?),? "
    r"\(?(?P<date>(?:1[5-9]|20)\d\d[a-z]?)\)?[,:.] (?:pp?|[SСсc])\. ?"
    r"(?P<pages>[\divxl]+(?:(?:[-–—]|, )[\divxl]+)*)\.?"
)
# Where these begin and end is read from the text, not from the record.
_LOOSE = ("editor", "edition", "language", "archived")


class _Cell(NamedTuple):
    field: str | None
    cut: Cut
    confidence: float | None


class _Row(NamedTuple):
    cells: list[_Cell]
    confidence: float | None


class Citations:
    """One list. A method cuts its `open_part`, and `completed` adds what the records say."""

    def __init__(self, html_list: HtmlList) -> None:
        self._list = html_list
        self._given = [_given_row(line, html_list.record_kind) for line in html_list.lines]
        self._asked = _lines_to_ask_about(html_list, self._given)
        self.open_part = replace(html_list, lines=tuple(html_list.lines[at] for at in self._asked))

    def completed(self, answer: Segmentation) -> Segmentation:
        if not any(self._given):
            return answer
        rows = list(self._given)
        for at, cut_row in zip(self._asked, _cut_rows(answer), strict=True):
            rows[at] = _combined(row, cut_row) if (row := rows[at]) else cut_row
        verdict = answer.verdict if self._asked else None
        return _in_columns(self._list, [row for row in rows if row], verdict)


def _lines_to_ask_about(html_list: HtmlList, rows: list[_Row | None]) -> list[int]:
    """Footnotes are far more lines than lists, so only those without a record are worth it."""
    if html_list.record_kind is not RecordKind.LIST:
        return [at for at, row in enumerate(rows) if row is None]
    if not _nearly_all_have_records(html_list):
        return list(range(len(rows)))
    lines = zip(html_list.lines, rows, strict=True)
    return [at for at, (line, row) in enumerate(lines) if not (row and _is_settled(row, line))]


def _is_settled(row: _Row, line: Line) -> bool:
    """A publisher with a comma in it may be a place and a publisher."""
    return not any(
        cell.confidence == _DOUBTFUL
        or cell.field in _LOOSE
        or (cell.field == "publisher" and "," in line.text[slice(*cell.cut)])
        for cell in row.cells
    )


def _combined(given: _Row, cut: _Row) -> _Row:
    """The record's fields, and the method's cells where the record is silent or in doubt."""
    cells: list[_Cell] = []
    for own in given.cells:
        inside = [cell for cell in cut.cells if _holds(own, cell)]
        is_mixed = own.confidence == _DOUBTFUL or (
            own.field == "publisher" and all(map(_is_sure, inside))
        )
        fills_it = len(inside) > 1 and (inside[0].cut[0], inside[-1].cut[1]) == own.cut
        cells += inside if is_mixed and fills_it else [own]
    for cell in cut.cells:
        touched = [own for own in cells if own.cut[0] < cell.cut[1] and cell.cut[0] < own.cut[1]]
        known = [own.field for own in touched if own.field != UNKNOWN]
        is_loose = len(known) == 1 and (
            known[0] in _LOOSE or (known == ["pages"] and len(touched) > 1)
        )
        may_replace = not known or (is_loose and _is_sure(cell))
        if touched and may_replace and all(_holds(cell, own) for own in touched):
            cells = [own for own in cells if own not in touched]
            cells.append(cell._replace(field=known[0]) if known else cell)
    return _row(sorted(cells, key=lambda cell: cell.cut))


def _holds(outer: _Cell, inner: _Cell) -> bool:
    return outer.cut[0] <= inner.cut[0] and inner.cut[1] <= outer.cut[1]


def _is_sure(cell: _Cell) -> bool:
    return (cell.confidence or 0) >= MIN_CELL_CONFIDENCE


def _row(cells: list[_Cell]) -> _Row:
    return _Row(cells, min(cell.confidence or 0 for cell in cells))


def _given_row(line: Line, kind: RecordKind) -> _Row | None:
    fields = citation_fields(line)
    if not fields and kind is RecordKind.FOOTNOTES and (short := _SHORT.fullmatch(line.text)):
        fields = [(field, short.span(field)) for field in ("author", "date", "pages")]
    if not fields and len(line.text) > _LONGEST_CITATION:
        fields = [(UNKNOWN, (0, len(line.text)))]
    cells = []
    for field, cut in fields:
        is_mixed = field in ("publisher", "place") and _MIXED.search(line.text, *cut)
        cells.append(_Cell(field, cut, _DOUBTFUL if field == UNKNOWN or is_mixed else 1.0))
    return _row(cells) if cells else None


def _cut_rows(answer: Segmentation) -> list[_Row]:
    rows = []
    for at, cuts in enumerate(answer.rows):
        names = answer.names or (None,) * len(cuts)
        confidences = answer.cell_confidences[at] if answer.cell_confidences else [None] * len(cuts)
        cells = [
            _Cell(name, cut, confidence)
            for name, cut, confidence in zip(names, cuts, confidences, strict=True)
            if cut
        ]
        rows.append(_Row(cells, answer.line_confidences[at] if answer.line_confidences else None))
    return [row._replace(cells=sorted(row.cells, key=lambda cell: cell.cut)) for row in rows]


def _in_columns(html_list: HtmlList, rows: list[_Row], verdict: Drop | None) -> Segmentation:
    by_column = [_by_column(row) for row in rows]
    columns = sorted(dict.fromkeys(column for row in by_column for column in row), key=_position)
    cells = [[row.get(column) for column in columns] for row in by_column]
    dates = [
        line.text[slice(*row["date", 1].cut)]
        for line, row in zip(html_list.lines, by_column, strict=True)
        if ("date", 1) in row
    ]
    are_years = all(date[:4].isdecimal() and len(date) <= 5 for date in dates)
    confidences = [row.confidence for row in rows if row.confidence is not None]
    return Segmentation(
        rows=tuple(tuple(cell.cut if cell else None for cell in row) for row in cells),
        confidence=sum(confidences) / len(confidences),
        names=tuple("year" if field == "date" and are_years else field for field, _ in columns),
        verdict=None if _nearly_all_have_records(html_list) else verdict,
        cell_confidences=tuple(
            tuple(cell.confidence if cell else None for cell in row) for row in cells
        ),
        line_confidences=tuple(row.confidence for row in rows),
        names_are_fixed=True,
    )


def _nearly_all_have_records(html_list: HtmlList) -> bool:
    """Such lines are records, whatever they look like."""
    with_record = sum(coins_span(line) is not None for line in html_list.lines)
    return 4 * with_record > 3 * len(html_list.lines)


def _by_column(row: _Row) -> dict[tuple[str, int], _Cell]:
    """A column is a field and which of the line's cells of that field it takes."""
    seen: Counter[str] = Counter()
    columns = {}
    # Sure cells first, so that withholding never leaves `note` empty beside a filled `note_2`.
    for cell in sorted(row.cells, key=_is_sure, reverse=True):
        field = _SAME_FIELD.get(cell.field) or cell.field or ""
        seen[field] += 1
        columns[field, seen[field]] = cell
    return columns


def _position(column: tuple[str, int]) -> tuple[bool, int, int]:
    field, occurrence = column
    return field == "note", occurrence, _ORDER.index(field) if field in _ORDER else len(_ORDER)
