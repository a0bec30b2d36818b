"""Cutting the pages that arrive together at once, which `auto` does much faster."""

import asyncio
from collections import defaultdict

from listcrawl import stages
from listcrawl.model import Harvest
from listcrawl.options import Options

_GATHERING_SECONDS = 0.3

_Outcome = asyncio.Future[Harvest | Exception]


class Cutter:
    def __init__(self) -> None:
        self._waiting: defaultdict[Options, dict[_Outcome, stages.Sifted]] = defaultdict(dict)

    async def cut(self, page: stages.Sifted, options: Options) -> Harvest:
        if not page.kept:
            # Waiting would gain nothing, and a spider would go deeper into a trap meanwhile.
            return stages.or_raise(*stages.cut_pages([page], options))
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_later(_GATHERING_SECONDS, self._cut_waiting)
        outcome: _Outcome = loop.create_future()
        self._waiting[options][outcome] = page
        return stages.or_raise(await outcome)

    def _cut_waiting(self) -> None:
        waiting, self._waiting = self._waiting, defaultdict(dict)
        for options, pages in waiting.items():
            results = stages.cut_pages(list(pages.values()), options)
            for outcome, result in zip(pages, results, strict=True):
                if not outcome.cancelled():
                    outcome.set_result(result)
