"""Storing harvested pages."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from listcrawl.model import Harvest
from listcrawl.store import locking
from listcrawl.store.bulk import storable
from listcrawl.store.capture import Capture, Comparison, with_capture
from listcrawl.store.changes import Changes, StoredPage
from listcrawl.store.checkpoints import Checkpoint, save_checkpoints
from listcrawl.store.counts import Saved, add_counts
from listcrawl.store.database import Database
from listcrawl.store.schema import pages

_PROVENANCE = ("title", "language", "revision", "license", "etag", "last_modified")
_UPDATE_PAGE = pages.update().where(pages.c.id == sa.bindparam("key"))


def save_pages(
    db: Database,
    harvests: Iterable[Harvest],
    run_id: int | None = None,
    checkpoint: Checkpoint | Sequence[Checkpoint] | None = None,
    recipe: Mapping[str, Any] | None = None,
) -> Saved:
    """Store the pages, the run's counts and the checkpoints in one transaction.

    `recipe` says how the pages were harvested, for `refresh`; None keeps each page's own.
    """
    captures = [Capture(harvest) for harvest in harvests]
    checkpoints = [checkpoint] if isinstance(checkpoint, Checkpoint) else checkpoint or []
    recipe_json = None if recipe is None else json.dumps(dict(recipe), sort_keys=True)

    def work(connection: sa.Connection) -> Saved:
        saved = _save(connection, captures, recipe_json) if captures else Saved()
        save_checkpoints(connection, checkpoints)
        add_counts(connection, run_id, saved.counts())
        return saved

    return db.write(work)


def _save(connection: sa.Connection, captures: Sequence[Capture], recipe: str | None) -> Saved:
    saved = Saved(pages=len(captures))
    for harvest in (capture.harvest for capture in captures):
        saved.lists += len(harvest.tables) + sum(harvest.dropped.values())
        saved.tables += len(harvest.tables)
        saved.rows += sum(len(table.rows) for table in harvest.tables)
        saved.dropped.update(harvest.dropped)
    urls = [storable(capture.harvest.page.url) for capture in captures]
    stored = locking.claim_pages(connection, list(set(urls)))
    pairs = [(c, stored[locking.url_hash(url)]) for c, url in zip(captures, urls, strict=True)]
    for part in _without_repeats(pairs):
        _save_distinct(connection, part, recipe, saved)
    return saved


def _without_repeats(
    pairs: Sequence[tuple[Capture, StoredPage]],
) -> list[list[tuple[Capture, StoredPage]]]:
    """Consecutive runs in which no page comes twice: a second capture must see the first."""
    parts: list[dict[int, tuple[Capture, StoredPage]]] = [{}]
    for capture, page in pairs:
        if page.id in parts[-1]:
            parts.append({})
        parts[-1][page.id] = (capture, page)
    return [list(part.values()) for part in parts]


def _save_distinct(
    connection: sa.Connection,
    pairs: Sequence[tuple[Capture, StoredPage]],
    recipe: str | None,
    saved: Saved,
) -> None:
    locking.load_sources(connection, [page for _, page in pairs])
    comparisons = []
    for capture, page in pairs:
        page.recipe = recipe or page.recipe
        comparisons.append(Comparison(connection, capture, page))
    count = sum(len(comparison.unpaired) for comparison in comparisons)
    new_ids = iter(locking.new_source_ids(connection, count) if count else ())
    changes = Changes(connection)
    newest, older = [], []
    for comparison in comparisons:
        capture, page = comparison.capture, comparison.page
        page.captures = with_capture(page, capture.time)
        if comparison.period.end is None:
            newest.append(_adopt(page, capture))
        else:
            older.append({"key": page.id, "captures": page.captures})
        saved.source_ids += comparison.apply(changes, new_ids, saved)
    changes.flush()
    for updates in filter(None, (newest, older)):
        connection.execute(_UPDATE_PAGE, updates)


def _adopt(page: StoredPage, capture: Capture) -> dict[str, Any]:
    """Make the capture the page's newest. Returns the new values of its row."""
    values = {name: storable(getattr(capture.harvest.page, name)) for name in _PROVENANCE}
    page.title, page.fetched_at, page.gone_at = values["title"], capture.time, None
    state = {name: getattr(page, name) for name in ("recipe", "captures", "fetched_at", "gone_at")}
    return {"key": page.id, **values, **state}
