"""The frozen values that pass between stages."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True)
class Document:
    """A page's bytes as they were fetched or read from a file."""

    url: str
    body: bytes
    content_type: str | None = None
    content_language: str | None = None
    fetched_at: dt.datetime | None = None
    etag: str | None = None
    last_modified: str | None = None
    title: str | None = None
    """With `revision` and `license`: what a dump says of the page, beside its markup."""
    revision: str | None = None
    license: str | None = None
    is_partial: bool = False
    """The body was cut short, so a list that it lacks may still be on the page."""


class RecordKind(StrEnum):
    """The markup that a page keeps its records in. Each kind has a finder."""

    LIST = "list"
    TABLE = "table"
    BLOCKS = "blocks"
    FOOTNOTES = "footnotes"


class Span(NamedTuple):
    """An element's extent in a line's text. A `br` or `img` has no width."""

    start: int
    end: int
    tag: str
    href: str | None = None
    classes: str = ""
    field: str = ""
    """The element's schema.org property, a cell mark's field, or a `coins` span's record."""


class Line(NamedTuple):
    """One item as a reader sees it, without its sub-lists."""

    text: str
    spans: tuple[Span, ...] = ()
    number: int | None = None
    parent: str | None = None
    """The label of the item that this one is nested under."""
    subheading: str | None = None
    """The line's own heading, in a list joined from under several."""


@dataclass(frozen=True, slots=True)
class HtmlList:
    """A list with all that is needed to segment it without its page."""

    lines: tuple[Line, ...]
    tag: str = "ul"
    page_title: str = ""
    heading_path: tuple[str, ...] = ()
    language: str | None = None
    is_boilerplate: bool = False
    """The markup says that this is navigation, footnotes or the like."""
    surroundings: tuple[str, ...] = ()
    """Tag names and id, class and role words of the list and its ancestors, nearest first."""
    record_kind: RecordKind = RecordKind.LIST
    headers: tuple[str | None, ...] = ()
    """For lines whose cells a finder has marked, the page's header over each column, or None."""

    @property
    def heading(self) -> str:
        return self.heading_path[-1] if self.heading_path else ""


@dataclass(frozen=True, slots=True)
class Page:
    """A page's provenance and its lists, in document order."""

    url: str
    title: str = ""
    language: str | None = None
    revision: str | None = None
    license: str | None = None
    fetched_at: dt.datetime | None = None
    etag: str | None = None
    last_modified: str | None = None
    lists: tuple[HtmlList, ...] = ()
    is_partial: bool = False
    """As in `Document`."""
    canonical_url: str | None = None
    """The web address that the page gives as its own."""
    unasked_tables: int = 0
    """How many data tables the page has, if `table` was not among the kinds that were sought."""


class Drop(StrEnum):
    """Why a list did not become a table."""

    MENU = "menu"
    LONG_LINE = "long line"
    NO_SEPARATORS = "no separators"
    FEW_LINES = "too few lines"
    OTHER_HEADING = "other heading"
    ONE_COLUMN = "one column"
    PROSE = "prose"
    LOW_CONFIDENCE = "low confidence"
    CORRECTED = "corrected as no records"


REST_SEPARATOR = " … "

Cut = tuple[int, int]
"""A cell's start and end in its line's text."""


@dataclass(frozen=True, slots=True)
class Segmentation:
    """A method's answer for one list: a row for each line, all equally wide."""

    rows: tuple[tuple[Cut | None, ...], ...]
    confidence: float | None = None
    names: tuple[str | None, ...] = ()
    """The method's guess at each column's name, if it makes one."""
    verdict: Drop | None = None
    """Set if the method holds that these lines are not records."""
    labels: tuple[str | None, ...] = ()
    """The page's own header for each column, if it has any."""
    cell_confidences: tuple[tuple[float | None, ...], ...] = ()
    """Shaped like `rows`, if the method gives them: the chance that each cell is right."""
    line_confidences: tuple[float | None, ...] = ()
    """For each row, the chance that all of its cells are right."""
    withheld: tuple[tuple[Cut, ...], ...] = ()
    """For each row, the stretches of the line that are too doubtful to be in a column."""
    types: tuple[ColumnType | None, ...] = ()
    """Types that columns must have, whatever their cells look like."""
    names_are_fixed: bool = False
    """`names` are no guesses: a user chose them, or the stored table has them."""


class ColumnType(StrEnum):
    INTEGER = "integer"
    DECIMAL = "decimal"
    YEAR = "year"
    YEAR_RANGE = "year_range"
    DATE = "date"
    DURATION = "duration"
    MONEY = "money"
    PERCENTAGE = "percentage"
    QUANTITY = "quantity"
    COORDINATES = "coordinates"
    URL = "url"
    EMAIL = "email"
    TEXT = "text"


class Column(NamedTuple):
    name: str
    type: ColumnType = ColumnType.TEXT
    origin: Literal["line", "number", "parent", "subheading", "link"] = "line"
    label: str | None = None
    """The page's own header text."""


class Value(NamedTuple):
    """What a cell's text means."""

    number: int | Decimal | None = None
    """An amount, a year, a range's first year, a duration's seconds or a latitude."""
    second: int | Decimal | None = None
    """A range's last year or a longitude."""
    date: dt.date | None = None
    unit: str | None = None
    """A currency or a unit of measure."""
    first_day: dt.date | None = None
    last_day: dt.date | None = None
    """The days that a cell covers, if it names a month or a range of days rather than one day."""


class Cell(NamedTuple):
    text: str
    cut: Cut | None = None
    """None for a cell that does not come from the line's text."""
    value: Value | None = None
    link: str | None = None
    confidence: float | None = None


class Row(NamedTuple):
    position: int
    line: Line
    cells: tuple[Cell | None, ...]
    extra_cells: tuple[Cell | None, ...] = ()
    confidence: float | None = None
    """The chance that the method's best guess at this line is wholly right."""
    withheld: tuple[Cut, ...] = ()
    """The doubtful cells, which are in no column."""

    @property
    def all_cells(self) -> tuple[Cell | None, ...]:
        return self.cells + self.extra_cells

    @property
    def rest(self) -> str | None:
        """The text of the withheld cells. Neighbours keep what stands between them."""
        if not self.withheld:
            return None
        text, runs = self.line.text, list[Cut]()
        starts = [cell.cut[0] for cell in self.cells if cell and cell.cut]
        for start, end in sorted(self.withheld):
            if runs and not any(runs[-1][1] <= other < start for other in starts):
                start = runs.pop()[0]
            runs.append((start, end))
        return REST_SEPARATOR.join(_with_brackets(text, *run) for run in runs) or None


def _with_brackets(text: str, start: int, end: int) -> str:
    """The stretch, with the other half of a bracket that stands between its cells."""
    for opening, closing in ("()", "[]", "（）", "“”", "«»"):
        if opening not in text:
            continue
        stretch = text[start:end]
        if stretch.rfind(opening) > stretch.rfind(closing) and text.startswith(closing, end):
            end += 1
        if closing in stretch.partition(opening)[0] and text.endswith(opening, 0, start):
            start -= 1
    return text[start:end]


@dataclass(frozen=True, slots=True)
class Table:
    """A list cut into columns.

    `columns` are pieces of the lines. `extra_columns` come from elsewhere: the list's numbering,
    parent labels, sub-headings and link targets.
    """

    source: HtmlList
    method: str
    method_version: str
    confidence: float | None
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    extra_columns: tuple[Column, ...] = ()

    @property
    def all_columns(self) -> tuple[Column, ...]:
        return self.columns + self.extra_columns

    @property
    def record_kind(self) -> RecordKind:
        return self.source.record_kind

    @property
    def cell_count(self) -> int:
        """The cells that were cut from the lines, withheld ones included."""
        return self.withheld_count + sum(len(r.cells) - r.cells.count(None) for r in self.rows)

    @property
    def withheld_count(self) -> int:
        return sum(len(row.withheld) for row in self.rows)

    def _repr_html_(self) -> str:
        from listcrawl.output.notebooks import table_html

        return table_html(self)

    def to_pandas(self) -> pd.DataFrame:
        from listcrawl.output.frames import to_frame

        return to_frame(self)


@dataclass(frozen=True, slots=True)
class Harvest:
    """All that one page gave. It is stored whole or not at all."""

    page: Page
    tables: tuple[Table, ...] = ()
    dropped: Mapping[Drop, int] = field(default_factory=dict)
    document: Document | None = field(default=None, repr=False, compare=False)
    """The store reads it again if a stored table seems to be missing."""
