"""Progress: a live line on a terminal, an occasional one elsewhere, and the runs table."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.utils.log import get_scrapy_root_handler

from listcrawl.errors import StorageError
from listcrawl.extensions.summary import progress_line, say
from listcrawl.spiders.base import ListSpider

_TICK_SECONDS = 0.25
_RECORD_SECONDS = 5


class Progress:
    def __init__(self, spider: ListSpider) -> None:
        self._spider = spider
        self._tasks: list[asyncio.Task[None]] = []

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, ListSpider):
            raise NotConfigured
        extension = cls(crawler.spider)
        crawler.signals.connect(extension.begin, signals.spider_opened)
        crawler.signals.connect(extension.end, signals.spider_closed)
        return extension

    def begin(self) -> None:
        self._tasks.append(asyncio.create_task(self._record()))
        if self._spider.settings.getbool("LOG_ENABLED"):
            self._tasks.append(asyncio.create_task(self._show()))

    async def end(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    async def _record(self) -> None:
        with suppress(StorageError):  # The next page to be stored will report it.
            while True:
                await asyncio.sleep(_RECORD_SECONDS)
                await asyncio.shield(self._spider.storage.record(self._spider.tally.totals()))

    async def _show(self) -> None:
        with self._live_line() if sys.stderr.isatty() else self._occasional_lines() as show:
            while True:
                show(progress_line(self._spider))
                await asyncio.sleep(_TICK_SECONDS)

    @contextmanager
    def _occasional_lines(self) -> Iterator[Callable[[str], None]]:
        interval, last = self._spider.settings.getfloat("LOGSTATS_INTERVAL"), time.monotonic()

        def show(line: str) -> None:
            nonlocal last
            if 0 < interval <= time.monotonic() - last:
                last = time.monotonic()
                say(self._spider, [line])

        yield show

    @contextmanager
    def _live_line(self) -> Iterator[Callable[[str], None]]:
        from rich import progress
        from rich.console import Console

        columns = (
            progress.SpinnerColumn(),
            progress.BarColumn(bar_width=16),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.description}", markup=False),
        )
        bar = progress.Progress(
            *columns,
            console=Console(stderr=True, soft_wrap=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        )
        task = bar.add_task("", total=self._spider.page_limit)

        def show(line: str) -> None:
            bar.update(task, description=line, completed=self._spider.frontier.stored, refresh=True)

        with bar, _logs_above_the_bar():
            yield show


@contextmanager
def _logs_above_the_bar() -> Iterator[None]:
    """Rich has replaced sys.stderr, but the log's handler holds the old one."""
    handler = get_scrapy_root_handler()
    if not isinstance(handler, logging.StreamHandler) or isinstance(handler, logging.FileHandler):
        yield
        return
    stream = handler.setStream(sys.stderr)
    try:
        yield
    finally:
        handler.setStream(stream or handler.stream)
