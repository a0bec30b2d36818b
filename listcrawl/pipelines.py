"""A `PageItem` gets its tables, and is stored. Any other item passes through untouched."""

from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from listcrawl import stages
from listcrawl.crawling.cutter import Cutter
from listcrawl.crawling.problems import Problem
from listcrawl.crawling.responses import with_fetching
from listcrawl.errors import PageRefusedError, StorageError
from listcrawl.extensions.run import CrawlRun
from listcrawl.items import PageItem
from listcrawl.options import Recipe


class _Pipeline:
    def __init__(self, run: CrawlRun) -> None:
        self.run = run

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(CrawlRun.of(crawler))


def _dropped(cause: Exception) -> DropItem:
    """The run names the cause, so Scrapy need not."""
    return DropItem(str(cause), log_level="DEBUG")


class ExtractPipeline(_Pipeline):
    def __init__(self, run: CrawlRun) -> None:
        super().__init__(run)
        self._cutter = Cutter()

    async def process_item(self, item: Any) -> Any:
        if not isinstance(item, PageItem):
            return item
        recipe = item.recipe or Recipe(self.run.options, item.scope)
        try:
            page = stages.sift_parsed(
                item.take_parsed(), recipe.options, scope=recipe.scope, url=item.url
            )
            harvest = await self._cutter.cut(page, recipe.options)
        except (Problem, PageRefusedError) as error:
            raise _dropped(error) from error
        assert item.response is not None
        item.recipe = with_fetching(recipe, item.response)
        item.fill(harvest)
        return item


class StorePipeline(_Pipeline):
    """An item leaves only once committed, so a slow database holds back the downloads."""

    async def process_item(self, item: Any) -> Any:
        if isinstance(item, PageItem):
            try:
                await self.run.store(item)
            except (Problem, StorageError) as error:
                raise _dropped(error) from error
        return item
