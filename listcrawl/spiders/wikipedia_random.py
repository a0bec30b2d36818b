"""Random articles."""

from collections.abc import AsyncIterator

from listcrawl.crawling.arguments import Arguments
from listcrawl.spiders.wiki import LARGEST_BATCH, Json, WikiSpider


class WikipediaRandomSpider(WikiSpider):
    name = "wikipedia_random"

    def configure(self, arguments: Arguments) -> None:
        super().configure(arguments)
        self.page_limit = self.page_limit or 100

    async def articles(self) -> AsyncIterator[list[Json]]:
        """Continuing one query walks each article once. Fresh queries would overlap."""
        spare = 10  # for the pages that fail
        size = min(LARGEST_BATCH, (self.page_limit or LARGEST_BATCH) + spare)
        async for batch in self.pages({"generator": "random", "grnnamespace": 0, "grnlimit": size}):
            yield [page for page in batch if "fullurl" in page]
