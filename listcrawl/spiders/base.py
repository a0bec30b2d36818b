"""What every spider does: take pages from the frontier, within limits, and see each to its end."""

import asyncio
import logging
import shlex
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Self

from scrapy import Request, Spider
from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.http import Response
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from listcrawl import signals
from listcrawl.addon import add_environment
from listcrawl.crawling.arguments import Arguments
from listcrawl.crawling.breaker import Blame, Breaker
from listcrawl.crawling.certificates import trust_certificates
from listcrawl.crawling.frontier import Frontier, Turn, Visit, VisitState
from listcrawl.crawling.logins import Logins, hide_passwords
from listcrawl.crawling.problems import Failed, Problem, Skipped, Stopped, Unusable, as_problem
from listcrawl.crawling.throttle import (
    ABOVE_SCRAPYS_DEFAULTS,
    NO_CONTACT_HINT,
    Rate,
    Throttle,
    contact_of,
    set_agent_and_rate,
)
from listcrawl.crawling.variants import default_variant
from listcrawl.errors import ListcrawlError, PageRefusedError
from listcrawl.extensions.run import STATS_PREFIX, CrawlRun
from listcrawl.items import PageItem
from listcrawl.options import Options

logger = logging.getLogger(__name__)

_MOST_PAGES_UNDER_WAY = 200
_FOR_THE_PROJECT_TO_SET = ("BOT_NAME", "SPIDER_MODULES", "COMMANDS_MODULE", "LOG_LEVEL")


class ListSpider(Spider):
    """A new spider overrides `configure` and `discover`."""

    rate: ClassVar[Rate] = Rate(concurrency=2, delay=0.5)
    run_kind: ClassVar[str] = "crawl"

    def __init__(self, **given: object) -> None:
        super().__init__()
        self.logins = Logins()
        self.scope: str | None = None
        self.arguments = Arguments(given)
        self.page_limit = self.arguments.number("pages")
        self.table_limit = self.arguments.number("tables")
        self.configure(self.arguments)
        self.arguments.refuse_unknown(self.name)
        self._downloading: set[Visit] = set()
        self._storing: dict[PageItem, Visit] = {}
        self._breaker = Breaker()
        self._changed = asyncio.Event()

    def configure(self, arguments: Arguments) -> None:
        """Read the spider's own arguments."""

    async def discover(self) -> bool:
        """Add pages to the frontier, which has run dry. False when there will be no more."""
        raise ListcrawlError(
            f"{type(self).__name__} must define discover(); for start_urls and parse(), "
            "subclass scrapy.Spider and yield PageItem.from_response(response)"
        )

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        spider._open(crawler.settings)
        for receiver, signal in (
            (spider._on_opened, scrapy_signals.spider_opened),
            (spider._on_error, scrapy_signals.spider_error),
            (spider._on_extracted, signals.page_extracted),
            (spider._on_stored, signals.page_stored),
            (spider._on_lost, signals.page_lost),
            (spider._stop, signals.run_failed),
        ):
            crawler.signals.connect(receiver, signal)
        return spider

    def _open(self, settings: BaseSettings) -> None:
        _add_our_defaults(settings)
        add_environment(settings)
        set_agent_and_rate(settings, self.rate)
        Options.from_settings(settings)  # A mistake must leave no JOBDIR behind.
        trust_certificates()
        self.depth_limit = settings.getint("DEPTH_LIMIT")
        self.jobdir = settings.get("JOBDIR")
        self.frontier = Frontier(Path(self.jobdir, f"{self.name}.sqlite") if self.jobdir else None)
        self.resumed_at = self.frontier.stored
        self.tables = self.frontier.earlier_tables

    def _on_opened(self) -> None:
        self.run = CrawlRun.of(self.crawler)
        self.throttle = Throttle.of(self.crawler)
        if self.pages_wanted:
            self.crawler.stats.set_value(f"{STATS_PREFIX}pages_wanted", self.pages_wanted)

    @cached_property
    def run_command(self) -> str:
        given = self.arguments.given.items()
        pairs = [
            word for name, value in given for word in ("-a", f"{name}={hide_passwords(value)}")
        ]
        return shlex.join((*dict.fromkeys((self.run_kind, self.name)), *pairs))

    @property
    def pages_wanted(self) -> int | None:
        """How many more pages may be started."""
        if self.page_limit is None:
            return None
        return max(0, self.page_limit - self.frontier.stored - len(self.frontier.under_way))

    async def start(self) -> AsyncIterator[Request]:
        if not contact_of(self.settings):
            logger.warning(NO_CONTACT_HINT)
        with self.failing_the_run():
            more = not self._reached_limit() and await self.discover()
            while not self.throttle.stopping and not self._reached_limit():
                self._changed.clear()
                if self._has_room() and (visit := self.frontier.take(self.turn_of)):
                    if visit.site in self._breaker.given_up:
                        self.lose(visit, Failed("site given up"), quietly=True)
                        continue
                    self._downloading.add(visit)
                    yield self.request(visit)
                elif more and self._has_room() and not self.frontier.has_waiting:
                    more = await self.discover()
                elif self.frontier.under_way:
                    await self._changed.wait()
                else:
                    break

    def _reached_limit(self) -> bool:
        if self.table_limit and self.tables >= self.table_limit:
            self.run.note(f"Stopped at tables={self.table_limit}.")
        elif self.page_limit and self.frontier.stored >= self.page_limit:
            self.run.note(f"Stopped at pages={self.page_limit}.")
        else:
            return False
        return True

    def _has_room(self) -> bool:
        most = self.settings.getint("CONCURRENT_REQUESTS") or _MOST_PAGES_UNDER_WAY
        return (
            self.pages_wanted != 0
            and len(self._downloading) < 2 * most
            and len(self.frontier.under_way) < max(_MOST_PAGES_UNDER_WAY, 4 * most)
        )

    def turn_of(self, visit: Visit) -> Turn:
        rivals = self.frontier.under_way_at(visit.site) & self._downloading
        # A page still on its way could show that this one is nearer to a seed.
        if any(rival.depth < visit.depth for rival in rivals):
            return Turn.WAIT
        if 0 < self.depth_limit < visit.depth:
            self.run.note(f"Stopped at DEPTH_LIMIT={self.depth_limit}.")
            return Turn.END_SITE
        is_busy = len(rivals) > self.settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")
        return Turn.WAIT if is_busy else Turn.START

    def request(self, visit: Visit) -> Request:
        meta = {"visit": visit, "origin": visit.origin, "depth": visit.depth, "html_only": True}
        request = Request(
            visit.url,
            callback=self._on_response,
            errback=self._on_failure,
            headers=self.logins.headers(visit.url),
            meta=meta,
            dont_filter=True,
        )
        if variant := default_variant(visit.site):
            request.headers["Accept-Language"] = variant
        return request

    async def read(self, visit: Visit, response: Response) -> PageItem | None:
        """The page's item, or None if the visit has been ended. Raises a Problem to give it up."""
        item = PageItem.from_response(response)
        item.scope = self.scope
        item.parse()
        if not self.frontier.claim(visit, item.url):
            raise Skipped("redirected to a known page")
        return item

    async def _on_response(self, response: Response) -> AsyncIterator[PageItem]:
        visit = response.meta["visit"]
        item = None
        try:
            item = await self.read(visit, response)
            self._breaker.succeeded(visit.site)
        except (Problem, PageRefusedError) as error:
            self.lose(visit, error)
        except ListcrawlError as error:
            self.run.fail(error)
        if item:
            self._storing[item] = visit
            self._downloading.discard(visit)
            self._changed.set()
            yield item

    def _on_extracted(self, item: PageItem) -> None:
        """Once there are enough tables, no further page is stored."""
        if self.table_limit and self.tables >= self.table_limit:
            raise DropItem("enough tables", log_level="DEBUG") from Stopped()
        self._storing[item].tables = item.table_count
        self.tables += item.table_count
        if self.table_limit and self._reached_limit():
            self.throttle.stop()

    def _on_stored(self, item: PageItem) -> None:
        self.end(self._storing.pop(item), VisitState.STORED)

    def _on_lost(self, item: PageItem, problem: Problem) -> None:
        visit = self._storing.pop(item)
        self.tables -= visit.tables
        self._end_badly(visit, problem)

    def _on_failure(self, failure: Failure) -> None:
        assert failure.value is not None
        self.lose(failure.request.meta["visit"], failure.value)  # type: ignore[attr-defined]

    def _on_error(self, failure: Failure, response: Response | None) -> None:
        if isinstance(response, Response) and failure.value:
            self.lose(response.meta["visit"], failure.value)
        else:
            self.run.fail(failure.value)

    def lose(self, visit: Visit, error: BaseException, *, quietly: bool = False) -> None:
        """End a visit that gave no item."""
        if visit in self.frontier.under_way:
            problem = as_problem(error)
            self.run.count_problem(visit.url, problem, quietly=quietly)
            self._end_badly(visit, problem)

    def _end_badly(self, visit: Visit, problem: Problem) -> None:
        if isinstance(problem, Stopped):
            self.end(visit, VisitState.WAITING)
            return
        if self._breaker.failed(visit.site, self.blame(visit, problem)):
            self.give_up(visit.site, problem)
        self.end(visit, VisitState.SKIPPED if isinstance(problem, Skipped) else VisitState.FAILED)

    def end(self, visit: Visit, state: VisitState) -> None:
        self._downloading.discard(visit)
        self._changed.set()
        with self.failing_the_run():
            self.frontier.settle(visit, state)

    def blame(self, visit: Visit, problem: Problem) -> Blame:
        if isinstance(problem, Failed):
            return Blame.SERIOUS
        # Failed pages do not count towards `pages`, so a site full of 404s would never end.
        return Blame.SLIGHT if visit.depth and isinstance(problem, Unusable) else Blame.NONE

    def give_up(self, site: str, problem: Problem) -> None:
        self.run.note(f"Gave up on {site}, as page after page failed: {problem}.", of_one_site=True)

    def _stop(self) -> None:
        self.throttle.stop()
        self._changed.set()

    @contextmanager
    def failing_the_run(self) -> Iterator[None]:
        try:
            yield
        except ListcrawlError as error:
            self.run.fail(error)
        except Stopped:
            pass

    def why_nothing(self) -> str | None:
        """Why a crawl that stored no page is a failure, or None if it is not one."""
        if self.resumed_at and not self.run.first_cause(Failed):
            self.run.note(f"The crawl in JOBDIR {self.jobdir} is complete.")
            return None
        return f"no page was harvested: {self.run.first_cause() or 'none was found'}"

    def closed(self, reason: str) -> None:
        stored_nothing = reason != "shutdown" and self.frontier.stored == self.resumed_at
        if stored_nothing and (cause := self.why_nothing()):
            self.run.fail(cause)
        self.frontier.close()


def _add_our_defaults(settings: BaseSettings) -> None:
    """In any project, `listcrawl.settings` are the defaults, add-on and guards included."""
    for name, value in vars(import_module("listcrawl.settings")).items():
        if not name.isupper() or name in _FOR_THE_PROJECT_TO_SET:
            continue
        priority = settings.getpriority(name)
        if isinstance(value, dict) and priority:
            settings.set(name, value | settings.getdict(name), priority)
        else:
            settings.set(name, value, ABOVE_SCRAPYS_DEFAULTS)
