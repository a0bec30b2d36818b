"""Cutting stored lists again, without their pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import sqlalchemy as sa

from listcrawl.dataspace.show import Source, load_sources, require_info
from listcrawl.errors import InputError, PageRefusedError
from listcrawl.model import HtmlList, Table
from listcrawl.options import Options
from listcrawl.stages import tabulate
from listcrawl.store import Database, bulk, locking
from listcrawl.store.changes import Changes
from listcrawl.store.prepared import PreparedTable, prepare_table
from listcrawl.store.schema import pages, sources
from listcrawl.store.sites import on_site

_BATCH = 200


@dataclass(slots=True)
class Resegmented:
    redone: int = 0
    unchanged: int = 0
    refused: list[int] = field(default_factory=list)
    """The ids of lists of which the method makes no table. They stay as they were."""


def resegment(
    db: Database,
    options: Options,
    ids: Sequence[int] | None = None,
    *,
    site: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Resegmented:
    """Redo the current version of these tables, or of all. Ids and versions stay."""
    chosen = _choose(db, ids, site)
    result = Resegmented()
    for part in bulk.chunks(chosen, _BATCH):
        stored = list(load_sources(db, part))
        tables = _tabulate([source.table.source for source in stored], options)
        redone = {}
        for source in stored:
            table = tables.get(id(source.table.source))
            if table is None:
                result.refused.append(source.info.id)
            elif table == source.table:
                result.unchanged += 1
            else:
                redone[source.info.id] = _prepared(source, table)
        if redone:
            result.redone += db.write(partial(_replace, redone))
        if progress:
            progress(result.redone + result.unchanged + len(result.refused), len(chosen))
    return result


def _choose(db: Database, ids: Sequence[int] | None, site: str | None) -> Sequence[int]:
    query = sa.select(sources.c.id).where(sources.c.gone_at.is_(None)).order_by(sources.c.id)
    with db.read() as connection:
        if ids is None:
            on = query.join(pages).where(on_site(site)) if site else query
            return connection.execute(on).scalars().all()
        if site:
            raise InputError("choose tables by their ids or by a site, not both")
        for source_id in ids:
            if require_info(connection, source_id).gone_at:
                raise InputError(
                    f"table {source_id} is gone from its page, and history stays as it is"
                )
    return list(dict.fromkeys(ids))


def _tabulate(lists: Sequence[HtmlList], options: Options) -> dict[int, Table]:
    """Tables by the identity of their lists. A list that is past a limit costs only itself."""
    try:
        return {id(table.source): table for table in tabulate(lists, options)[0]}
    except PageRefusedError:
        if len(lists) == 1:
            return {}
        return {key: table for one in lists for key, table in _tabulate([one], options).items()}


def _prepared(source: Source, table: Table) -> PreparedTable:
    return prepare_table(table, source.info.page_title, source.info.site)


def _replace(tables: dict[int, PreparedTable], connection: sa.Connection) -> int:
    owners = sa.select(sources.c.page_id).where(sources.c.id.in_(tables))
    changes, count = Changes(connection), 0
    for page in locking.lock_pages(connection, pages.c.id.in_(owners)):
        for source in page.sources:
            *earlier, last = source.versions
            table = tables.get(source.id)
            # A harvest may have changed the list since it was read.
            if table and table.key == (last.content_hash, last.heading_path) and not last.valid_to:
                changes.revise(page, source, [*earlier, replace(last, stored_as=None)], table)
                count += 1
    changes.flush()
    return count
