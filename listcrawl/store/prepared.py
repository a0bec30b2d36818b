"""A harvest made ready for writing. This is most of the work of storing, and needs no database,
so worker processes do it, and a writer holds its locks only for the SQL."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from listcrawl.model import Drop, Harvest, Page, Table
from listcrawl.store import flatten, payload
from listcrawl.store.bulk import storable
from listcrawl.store.sites import host_name
from listcrawl.store.terms import table_terms

ListKey = tuple[str, str]
"""A list's content hash and heading path."""


class PreparedTable(NamedTuple):
    content_hash: str
    heading_path: str
    harvest_hash: str
    description: tuple[Any, ...]
    """The columns of `schema.versions` from `heading` on."""
    records: list[tuple[int, str, str]]
    cells: list[tuple[Any, ...]]
    terms: str

    @property
    def key(self) -> ListKey:
        return self.content_hash, self.heading_path


@dataclass(frozen=True, slots=True)
class PreparedPage:
    page: Page
    """Without its lists."""
    tables: tuple[PreparedTable, ...]
    dropped: dict[Drop, int]
    passed_over: tuple[ListKey, ...]
    """The lists of the page that did not become tables."""


def prepare(harvest: Harvest) -> PreparedPage:
    page = harvest.page
    tables = tuple(
        prepare_table(table, page.title, host_name(page.url)) for table in harvest.tables
    )
    tabulated = {id(table.source) for table in harvest.tables}
    others = {
        (payload.content_hash(found), flatten.heading_path(found))
        for found in page.lists
        if found.lines and id(found) not in tabulated
    }
    passed_over = tuple(sorted(others - {table.key for table in tables}))
    bare = replace(page, url=storable(page.url), lists=())
    return PreparedPage(bare, tables, dict(harvest.dropped), passed_over)


def prepare_table(table: Table, page_title: str, site: str) -> PreparedTable:
    packed = payload.pack(table)
    path = flatten.heading_path(table.source)
    content_hash = payload.content_hash(table.source)
    description = (
        storable(table.source.heading),
        path,
        storable(table.source.language),
        table.method,
        table.method_version,
        None if table.confidence is None else float(table.confidence),
        len(table.rows),
        len(table.all_columns),
        storable(payload.compact_json(table.all_columns)),
        payload.compress(packed),
    )
    return PreparedTable(
        content_hash=content_hash,
        heading_path=path,
        harvest_hash=payload.digest(packed),
        description=description,
        records=list(flatten.record_rows(table)),
        cells=list(flatten.cell_rows(table)),
        terms=table_terms(table, content_hash, page_title, site),
    )
