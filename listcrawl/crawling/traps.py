"""Telling links that never end: calendars, growing queries and paths that repeat."""

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from scrapy.utils.datatypes import LocalCache

from listcrawl.model import Table

MOST_REPEATS = 3
BARREN_PAGES = 50
SUSPECT_DEPTH = 5


def repeats_itself(url: str) -> bool:
    """/a/b/a/b/a/b/a/b, or ?x=1&x=1&x=1&x=1: a relative link that is added to at each step."""
    parts = urlsplit(url)
    pieces = [piece for piece in (*parts.path.split("/"), *parts.query.split("&")) if piece]
    return len(pieces) > MOST_REPEATS and max(Counter(pieces).values()) > MOST_REPEATS


def _shape(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc + re.sub(r"[^/]*\d[^/]*", "0", parts.path) + "?" * bool(parts.query)


class Traps:
    """Deep in a site, stops following links between alike URLs that give no new table."""

    def __init__(self) -> None:
        self._streaks: LocalCache[str, tuple[int, int]] = LocalCache(10_000)

    def note(self, url: str, tables: Sequence[Table]) -> None:
        shape = _shape(url)
        content = hash(tuple(row.line.text for table in tables for row in table.rows))
        previous, barren = self._streaks.get(shape, (0, 0))
        self._streaks[shape] = content, 0 if tables and content != previous else barren + 1

    def is_endless(self, url: str, link: str, depth: int) -> bool:
        if repeats_itself(link):
            return True
        if depth < SUSPECT_DEPTH or (shape := _shape(link)) != _shape(url):
            return False
        return self._streaks.get(shape, (0, 0))[1] >= BARREN_PAGES
