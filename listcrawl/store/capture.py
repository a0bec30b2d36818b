"""One capture of a page, laid over what is stored for that page."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from listcrawl.model import Drop, Harvest
from listcrawl.store import bulk, payload, schema
from listcrawl.store.bulk import storable
from listcrawl.store.changes import Changes, StoredPage, StoredSource, of_versions
from listcrawl.store.counts import Saved
from listcrawl.store.flatten import heading_path
from listcrawl.store.matching import Likeness, match_changed, match_equal
from listcrawl.store.timeline import Period, Version, nearest, overlay

_REMEMBERED_CAPTURES = 100


class Capture:
    """Made before the transaction, since packing tables needs no lock."""

    def __init__(self, harvest: Harvest) -> None:
        self.harvest = harvest
        self.packed = [payload.pack(table) for table in harvest.tables]
        self.keys = [
            (payload.content_hash(table.source), heading_path(table.source))
            for table in harvest.tables
        ]
        now = schema.now()
        time = schema.in_utc(harvest.page.fetched_at or now)
        # A date in the future would make every later fetch pass for an older one.
        self.time = now if time > now + dt.timedelta(hours=1) else time


class Comparison:
    """Which stored source each of a capture's tables is, and which sources it lacks."""

    def __init__(self, connection: sa.Connection, capture: Capture, page: StoredPage) -> None:
        self.capture, self.page = capture, page
        self.period = Period(capture.time, _next_capture(page, capture.time))
        self.scope = _scope(page.recipe)
        self._sources = {source.id: source for source in page.sources}
        then = {source.id: nearest(source.versions, capture.time) for source in page.sources}
        # Lists that were on the page at the time come first, so that they are preferred.
        self._unclaimed = dict(sorted(then.items(), key=lambda x: not x[1].covers(capture.time)))
        self.pairs: dict[int, int] = {}
        self._claim(match_equal(dict(enumerate(capture.keys)), self._unclaimed_keys()))
        if self._unclaimed:
            self._excuse_untabulated()
        if self._unclaimed and self.unpaired:
            self._claim(match_changed(self._new_lists(), self._old_lists(connection)))

    @property
    def unpaired(self) -> list[int]:
        return [place for place in range(len(self.capture.keys)) if place not in self.pairs]

    def apply(self, changes: Changes, new_ids: Iterator[int], saved: Saved) -> list[int]:
        """Queue the writes and count them. Returns each table's source id."""
        ids = [
            self._apply_table(place, changes, new_ids, saved)
            for place in range(len(self.capture.keys))
        ]
        for source in map(self._sources.__getitem__, self._unclaimed):
            # What lies outside this harvest's scope was not looked for.
            if self.scope in (None, source.scope):
                saved.gone += mark_absent(changes, self.page, source, self.period)
        return ids

    def _apply_table(
        self, place: int, changes: Changes, new_ids: Iterator[int], saved: Saved
    ) -> int:
        capture = self.capture
        table, packed = capture.harvest.tables[place], capture.packed[place]
        content, heading = capture.keys[place]
        revision = storable(capture.harvest.page.revision)
        seen = Version(*self.period, revision, content, payload.digest(packed), heading)
        if place in self.pairs:
            source = self._sources[self.pairs[place]]
            last = source.versions[-1]
            same = last.content_hash == content and last.valid_to is None
            outcome = "unchanged" if same else "older" if self.period.end else "changed"
            versions = overlay(source.versions, self.period, seen)
            if versions != source.versions or source.scope != self.scope:
                source.scope = self.scope
                changes.revise(self.page, source, versions, (table, packed))
        else:
            source = StoredSource(next(new_ids), self.scope, [seen])
            outcome = "older" if self.period.end else "new"
            changes.add_source(self.page, source, table, packed)
        setattr(saved, outcome, getattr(saved, outcome) + 1)
        return source.id

    def _claim(self, pairs: Mapping[int, int]) -> None:
        self.pairs.update(pairs)
        for source_id in pairs.values():
            del self._unclaimed[source_id]

    def _unclaimed_keys(self) -> dict[int, tuple[str, str]]:
        return {key: (v.content_hash, v.heading_path) for key, v in self._unclaimed.items()}

    def _excuse_untabulated(self) -> None:
        """A list that this harvest's options passed over is still on the page, so not gone."""
        harvest = self.capture.harvest
        on_page = {(payload.content_hash(x), heading_path(x)) for x in harvest.page.lists}
        passed_over = on_page - set(self.capture.keys)
        for source_id in match_equal(dict(enumerate(passed_over)), self._unclaimed_keys()).values():
            del self._unclaimed[source_id]
        if harvest.dropped.get(Drop.OTHER_HEADING):
            unread = {path for _, path in passed_over} - {path for _, path in self.capture.keys}
            self._unclaimed = {
                key: v for key, v in self._unclaimed.items() if v.heading_path not in unread
            }

    def _new_lists(self) -> dict[int, Likeness]:
        lists = {place: self.capture.harvest.tables[place].source for place in self.unpaired}
        return {
            place: Likeness(heading_path(found), [line.text for line in found.lines])
            for place, found in lists.items()
        }

    def _old_lists(self, connection: sa.Connection) -> dict[int, Likeness]:
        rows, lines = schema.rows.c, defaultdict(list)
        for keys in bulk.chunks([(key, v.stored_as) for key, v in self._unclaimed.items()]):
            query = sa.select(rows.source_id, rows.line).where(of_versions(schema.rows, keys))
            for source_id, line in connection.execute(query):
                lines[source_id].append(line)
        return {
            key: Likeness(v.heading_path, lines[key], v.covers(self.capture.time))
            for key, v in self._unclaimed.items()
        }


def mark_absent(changes: Changes, page: StoredPage, source: StoredSource, period: Period) -> bool:
    """Record that the list was not on its page. True if it was current and now is gone."""
    versions = overlay(source.versions, period, None)
    if versions != source.versions:
        changes.revise(page, source, versions, None)
    return source.versions[-1].valid_to is None and versions[-1].valid_to is not None


def with_capture(page: StoredPage, time: dt.datetime) -> str:
    """The times of the page's latest captures, this one included, as they are stored."""
    times = {*(page.captures or "").split(), time.isoformat(timespec="microseconds")}
    return " ".join(sorted(times)[-_REMEMBERED_CAPTURES:])


def _next_capture(page: StoredPage, time: dt.datetime) -> dt.datetime | None:
    if page.fetched_at is None or time >= page.fetched_at:
        return None
    known = [dt.datetime.fromisoformat(text) for text in (page.captures or "").split()]
    for source in page.sources:
        known += [edge for v in source.versions for edge in (v.valid_from, v.valid_to) if edge]
    return min(other for other in known if other > time)


def _scope(recipe: str | None) -> str | None:
    settings: dict[str, Any] = json.loads(recipe or "{}")
    return storable(str(settings["scope"])) if settings.get("scope") else None
