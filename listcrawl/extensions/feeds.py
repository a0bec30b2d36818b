"""Scrapy's `-O FILE`, but a file that cannot be written fails the crawl."""

from typing import Any

from scrapy import Spider
from scrapy.extensions.feedexport import FeedExporter, FeedSlot

from listcrawl.spiders.base import ListSpider


class CheckedFeedExporter(FeedExporter):
    def item_scraped(self, item: Any, spider: Spider) -> None:
        try:
            super().item_scraped(item, spider)
        except OSError as error:
            self._fail(spider, error)

    async def _close_slot(self, slot: FeedSlot, spider: Spider) -> None:
        try:
            await super()._close_slot(slot, spider)
        except OSError as error:
            self._fail(spider, error)
        if self.crawler.stats.get_value(f"feedexport/failed_count/{type(slot.storage).__name__}"):
            self._fail(spider, OSError("it could not be saved"))

    def _fail(self, spider: Spider, error: OSError) -> None:
        if not isinstance(spider, ListSpider):
            raise error
        files = ", ".join(self.feeds).removesuffix(":")
        spider.abort(f"cannot write {files}: {error.strerror or error}")
