"""Whether a table holds data or only lays out a page.

It looks at the first rows alone, and reads no visible text, because every harvest asks it in
order to count the tables that it leaves.
"""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple, TypeVar

from selectolax.lexbor import LexborNode

from listcrawl.extract.finders.tables.grid import Box, markup_rows
from listcrawl.extract.html.tags import names

T = TypeVar("T")
_SAMPLE_ROWS = 24
_SAMPLE_COLUMNS = 30
_LONG_TEXT = 600
_INFOBOXES = names("infobox infobox_v2 infobox_v3 infocaixa sinottico taxobox")
_NAVIGATION = names(
    """navbox succession-box toc ambox mbox-small col-begin multicol wp-calendar-table
    ui-datepicker-calendar highlighttable"""
)
_ENTRY_FIELDS = (
    "textarea,select,input:not([type=hidden i],[type=checkbox i],[type=image i],[type=submit i])"
)
_ORNAMENTS = " •·∙●○■□▪►▸»«›‹<>*|:-–—_.\u200b"
_WEEK = [str(day) for day in range(8, 15)]


class _Cell(NamedTuple):
    box: Box
    text: str


_Rows = list[list[_Cell]]


def is_infobox(table: LexborNode) -> bool:
    """A wiki's box of facts. Ordinary tables borrow its class for the look."""
    if _INFOBOXES.isdisjoint(_classes(table)):
        return False
    widths = [len(row.boxes) for row in islice(markup_rows(table), _SAMPLE_ROWS)]
    return 2 * widths.count(2) > sum(width > 2 for width in widths)


def is_data_table(table: LexborNode) -> bool:
    classes = _classes(table)
    if table.attributes.get("role") in ("presentation", "none") or classes & _NAVIGATION:
        return False
    if is_infobox(table):
        return "noprint" not in classes
    if "wikitable" in classes and _has_th_over_td(table):
        return True
    sample = [row.boxes[:_SAMPLE_COLUMNS] for row in islice(markup_rows(table), _SAMPLE_ROWS)]
    if sum(len(boxes) > 1 for boxes in sample) < 2:
        return False
    filled = [cells for cells in map(_with_text, sample) if cells]
    rows = [cells for cells in filled if len(cells) > 1]
    if len(rows) < 2 or _is_calendar(rows) or _is_form(rows):
        return False
    if _has_headers(rows):
        is_site_map = len(rows) == 2 and _over(0.9, rows[1:], _is_link) and _is_gallery(rows[1:])
        return not (is_site_map or _over(0.29, rows, _holds_a_page_part))
    # Without headers, a tick or an arrow is an ornament.
    worded = ([cell for cell in row if any(map(str.isalnum, cell.text))] for row in rows)
    rows = [row for row in worded if len(row) > 1]
    return len(rows) > 1 and 3 * len(rows) > len(filled) and _reads_as_records(rows)


def _classes(table: LexborNode) -> set[str]:
    return set((table.attributes.get("class") or "").lower().split())


def _has_th_over_td(table: LexborNode) -> bool:
    seen_headers = False
    for row in islice(markup_rows(table), _SAMPLE_ROWS):
        if len(row.boxes) > 1:
            if seen_headers:
                return True
            seen_headers = any(box.is_th for box in row.boxes)
    return False


def _with_text(boxes: list[Box]) -> list[_Cell]:
    """Bullets and rules between cells are no text."""
    cells = (_Cell(box, " ".join(box.node.text()[: 8 * _LONG_TEXT].split())) for box in boxes)
    return [cell for cell in cells if cell.text.strip(_ORNAMENTS)]


def _has_headers(rows: _Rows) -> bool:
    across = any(all(cell.box.is_th for cell in row) for row in rows[:2])
    keys = sum(row[0].box.is_th or row[0].text.endswith(":") for row in rows)
    # Headers down the side of nothing but links make a site map.
    values = [row[1:] for row in rows]
    return (across or 2 * keys > len(rows)) and not _over(
        0.89, rows if across else values, _is_link
    )


def _is_calendar(rows: _Rows) -> bool:
    days = [cell.text for row in rows for cell in row]
    if max(map(len, rows)) != len(_WEEK) or _WEEK[0] not in days:
        return False
    start = days.index(_WEEK[0])
    return days[start : start + len(_WEEK)] == _WEEK


def _is_form(rows: _Rows) -> bool:
    """Labels beside fields to fill in. An order form has more to say in each row."""
    short = [row[0].box.node.parent for row in rows if len(row) == 2]
    return 3 * sum(bool(row and row.css_first(_ENTRY_FIELDS)) for row in short) > len(rows)


def _reads_as_records(rows: _Rows) -> bool:
    """With no headers to say so: short cells in regular rows, and not links alone."""
    widths = [len(row) for row in rows]
    usual = max(set(widths), key=widths.count)
    if 2 * sum(abs(width - usual) <= usual // 3 for width in widths) <= len(rows):
        return False
    if _over(0.85, rows, _is_link) or _over(0.1, rows, _holds_a_page_part):
        return False
    if _is_gallery(rows) or _over(0.75, [rows], lambda row: any(map(_is_card, row))):
        return False
    if len(rows) > 2:
        return True
    has_figures = all(any(map(str.isdecimal, row[-1].text)) for row in rows)
    return has_figures and all(len(cell.text) < 80 for row in rows for cell in row)


def _is_gallery(rows: _Rows) -> bool:
    """Each cell is a card or a list of its own, and the rows only arrange them."""
    return _over(0.75, rows, lambda cell: bool(cell.box.node.css_first("br,li,p+p,div+div")))


def _is_card(cell: _Cell) -> bool:
    """A link and several lines in one cell: the `blocks` finder cuts those into their fields."""
    node = cell.box.node
    return len(node.css("br,div,p")) > 2 and bool(node.css_first("a[href]"))


def _over(share: float, groups: list[list[T]], test: Callable[[T], bool]) -> bool:
    """Whether more than this share of the items pass. Tests are slow, so it stops once it knows."""
    items = [item for group in groups for item in group]
    passed, untested = 0, len(items)
    while passed / len(items) <= share < (passed + untested) / len(items):
        untested -= 1
        passed += test(items[untested])
    return passed / len(items) > share


def _holds_a_page_part(cell: _Cell) -> bool:
    node = cell.box.node
    if len(cell.text) > _LONG_TEXT:
        return bool(node.css_first("p,br,div,li,table"))
    parts = node.css("h1,h2,tr")
    return len(parts) > 2 or any(part.tag != "tr" for part in parts)


def _is_link(cell: _Cell) -> bool:
    linked = "".join([link.text() for link in cell.box.node.css("a[href],script,style,select")])
    return sum(map(str.isalnum, linked)) >= 0.9 * sum(map(str.isalnum, cell.text)) > 0
