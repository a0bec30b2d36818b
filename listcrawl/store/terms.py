"""What the index holds for a table.

A plain term is a word from anywhere in the table. Any other starts with a mark that says what it
stands for, so that one full-text index serves ranking, filters and `related`. Stored databases
hold these terms: changing them takes a migration that asks `reflatten` to rebuild the index.
"""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple, Self
from zlib import crc32

from listcrawl.model import Cell, Column, ColumnType, Table
from listcrawl.store.flatten import sure_share
from listcrawl.store.words import findable_words, fold

TITLE = "_t"
HEADING = "_h"
COLUMN = "_c"

_JOINABLE_TYPES = {
    ColumnType.TEXT, ColumnType.URL, ColumnType.EMAIL, ColumnType.COORDINATES, ColumnType.INTEGER,
}  # fmt: skip
# A name or a code. Years, ranks and counts are shared by tables that have nothing in common.
_IDENTIFYING = re.compile(r"[^\W\d_].|\d{5}|.[^\W\d_]")


class Ranking(NamedTuple):
    """What a table's place among the matches depends on, besides where the words are."""

    content: int
    """Equal for tables with the same lines."""
    quality: int
    """Confidence and size, in thousandths of a score."""
    is_doubtful: bool
    """Most of its cells were withheld."""
    title_words: int
    heading_words: int

    @classmethod
    def of(cls, table: Table, content_hash: str, page_title: str) -> Self:
        size = min(math.log10(1 + len(table.rows)), 1.7)
        return cls(
            content=int(content_hash[:15], 16),
            quality=round(300 * (table.confidence or 0) + 400 * size),
            is_doubtful=sure_share(table) < 0.5,
            title_words=len(set(_words_of(page_title))),
            heading_words=len(set(_words_of(" ".join(table.source.heading_path)))),
        )


def tag(kind: str, value: str) -> str:
    """The term for a whole value. Two values may share one, so its finds need checking."""
    return f"_{kind}{crc32(value.encode('utf-8', 'replace')):x}"


def site_term(site: str) -> str:
    return tag("s", site)


def language_term(language: str) -> str:
    return tag("l", language.lower().partition("-")[0])


def name_term(name: str) -> str:
    return tag("n", fold(name))


def type_term(column_type: str) -> str:
    return tag("y", column_type)


def shape_term(columns: Iterable[Column]) -> str:
    return tag("k", " ".join(sorted(c.type for c in columns if c.origin == "line")))


def content_term(content_hash: str) -> str:
    return f"_z{content_hash[:16]}"


def size_terms(least: int) -> list[str]:
    """The term for this many rows, then those for all larger classes. Each class doubles."""
    return [f"_r{bits}" for bits in range(min(least.bit_length(), 24), 25)]


def confidence_terms(least: float) -> list[str]:
    """The term for this confidence, then those for all higher twentieths."""
    return [f"_p{step}" for step in range(min(int(least * 20), 20), 21)]


def key_term(key: str) -> str:
    return tag("v", fold(key))


def value_key(column: Column, cell: Cell) -> str | None:
    """What a cell is joined by, if it could identify something."""
    if column.type is ColumnType.DATE:
        return cell.value.date.isoformat() if cell.value and cell.value.date else None
    if column.type in _JOINABLE_TYPES:
        return cell.text if _IDENTIFYING.search(cell.text) else None
    return None


def link_key(column: Column, cell: Cell) -> str | None:
    """A cell's link, unless it is one from a year or a day to its article."""
    if cell.link and column.type in _JOINABLE_TYPES and _IDENTIFYING.search(cell.text):
        return cell.link
    return None


def table_terms(table: Table, content_hash: str, page_title: str, site: str) -> str:
    """The table's terms, parted by spaces."""
    columns = table.all_columns
    terms = [content_term(content_hash), *_label_terms(table, site)]
    for mark, text in (
        (TITLE, page_title),
        (HEADING, " ".join(table.source.heading_path)),
        (COLUMN, " ".join([f"{column.name} {column.label or ''}" for column in columns])),
    ):
        found = _words_of(text)
        terms += found + [mark + word for word in found]
    texts, keys = _contents(table)
    terms += findable_words(fold(" ".join(texts)))
    terms += map(key_term, keys)
    return " ".join(dict.fromkeys(terms))


def _words_of(label: str) -> list[str]:
    return findable_words(fold(label[:10_000]))


def _label_terms(table: Table, site: str) -> list[str]:
    labels = site.split(".")
    terms = [site_term(".".join(labels[start:])) for start in range(len(labels))]
    terms += [language_term(table.source.language or ""), shape_term(table.columns)]
    terms += [size_terms(len(table.rows))[0], confidence_terms(table.confidence or 0)[0]]
    for column in table.all_columns:
        terms += [name_term(column.name), type_term(column.type)]
    return terms


def _contents(table: Table) -> tuple[list[str], list[str]]:
    texts: list[str] = []
    keys: dict[str | None, None] = {}
    columns = table.all_columns
    for row in table.rows:
        if row.withheld:
            texts += [row.line.text[start:end] for start, end in row.withheld]
        for column, cell in zip(columns, row.all_cells, strict=True):
            if cell is None or column.origin == "link":
                continue
            texts.append(cell.text)
            if column.origin != "line":
                continue
            keys[value_key(column, cell)] = None
            if cell.link:
                keys[link_key(column, cell)] = None
    return texts, list(filter(None, keys))
