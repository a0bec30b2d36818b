"""The yardstick for `seed_sites`: a bare Scrapy spider that yields each list item's text."""

from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import scrapy
from scrapy.http import Response


class BareSpider(scrapy.Spider):
    name = "bare"
    seeds: str

    async def start(self) -> AsyncIterator[scrapy.Request]:
        for url in Path(self.seeds).read_text().split():
            yield scrapy.Request(url)

    def parse(self, response: Response) -> Iterator[dict[str, list[str]]]:
        yield {"texts": [item.xpath("string()").get("") for item in response.css("li")]}
