"""The one item. It carries a whole page, so that a page is stored whole or not at all."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, ClassVar, Self

from scrapy.http import Response

from listcrawl.crawling.responses import as_document, page_url
from listcrawl.extract import ParsedPage, parse_page
from listcrawl.extract.html.scope import as_xpath
from listcrawl.inputs.documents import without_login
from listcrawl.model import Harvest, Table
from listcrawl.options import Limits, Recipe
from listcrawl.output.json_values import table_json

logger = logging.getLogger(__name__)

ADDON_LINE = 'ADDONS = {"listcrawl.addon.Addon": 0}'


_Json = list[dict[str, Any]]


class _MadeWhenRead:
    """A field that may be given the function that makes it. Most crawls have no feed to read it."""

    def __get__(self, item: "PageItem | None", owner: type) -> _Json:
        if item is None:
            return list  # type: ignore[return-value]  # The field's default: it makes [].
        if callable(vars(item)["tables"]):
            item.tables = vars(item)["tables"]()
        tables: _Json = vars(item)["tables"]
        return tables

    def __set__(self, item: "PageItem", tables: _Json | Callable[[], _Json]) -> None:
        vars(item)["tables"] = tables


@dataclass(repr=False, eq=False)
class PageItem:
    """A spider makes it with `from_response`, and the pipelines fill in its fields.

    The fields are plain JSON values, for feeds and later pipelines. The other attributes are not
    fields, so that no exporter meets them.
    """

    url: str
    title: str = ""
    language: str | None = None
    revision: str | None = None
    license: str | None = None
    fetched_at: str | None = None
    tables: _MadeWhenRead = _MadeWhenRead()
    dropped: dict[str, int] = field(default_factory=dict)

    has_addon: ClassVar[bool] = False
    """Set by the add-on. Without it, no code of ours but `from_response` runs to say so."""

    def __post_init__(self) -> None:
        self.response: Response | None = None
        self.scope: str | None = None
        self.recipe: Recipe | None = None
        """How to read the page, if not as the crawl's settings say."""
        self.harvest: Harvest | None = None
        self.table_count = 0
        self.is_stored = False
        self._parsed: ParsedPage | None = None

    @classmethod
    def from_response(
        cls, response: Response, *, scope: str | None = None, url: str | None = None
    ) -> Self:
        """`scope` is a CSS selector or XPath for the part to read. `url` is what to store it under.

        A response that is no whole HTML page raises nothing here: its item is dropped and counted.
        """
        is_crawling = response.request and "download_slot" in response.request.meta
        if is_crawling and not PageItem.has_addon:
            _warn_of_missing_addon()
        item = cls(without_login(url) if url else page_url(response))
        item.response = response
        item.scope = as_xpath(scope) if scope else None
        return item

    def parse(self) -> ParsedPage:
        """Done once, for a spider's links and the lists alike. Raises why there is no page."""
        if self.response is None:
            raise TypeError("make a PageItem with from_response(response), and yield it once")
        self._parsed = self._parsed or parse_page(as_document(self.response), Limits())
        return self._parsed

    def take_parsed(self) -> ParsedPage:
        """The item lets go of the tree, which is large, before it waits to be cut and stored."""
        parsed, self._parsed = self.parse(), None
        return parsed

    def fill(self, harvest: Harvest) -> None:
        self.harvest, self.response = harvest, None
        page = harvest.page
        self.title, self.language = page.title, page.language
        self.revision, self.license = page.revision, page.license
        self.fetched_at = page.fetched_at.isoformat(timespec="seconds") if page.fetched_at else None
        self.dropped = {str(reason): count for reason, count in harvest.dropped.items()}
        self.show_tables(harvest.tables)

    def show_tables(self, tables: Sequence[Table]) -> None:
        self.table_count = len(tables)
        self.tables = partial(_as_json, tables, self.url)

    def __repr__(self) -> str:
        return f"<page {self.url} with {self.table_count} tables>"


def _as_json(tables: Sequence[Table], url: str) -> _Json:
    return [table_json(table, url) for table in tables]


@cache
def _warn_of_missing_addon() -> None:
    logger.error("No PageItem will be read or stored until the settings have %s", ADDON_LINE)
