"""`scrapy crawl`, with a summary, one-line errors and an exit status that means something."""

import argparse
import asyncio
import gc
import logging
import os
import sys

from scrapy.commands import crawl
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError
from scrapy.settings import BaseSettings, iter_default_settings

from listcrawl.crawling.problems import Forbidden
from listcrawl.errors import InputError, ListcrawlError
from listcrawl.extensions.logs import tell, to_log_file
from listcrawl.extensions.run import CrawlRun, ending_logger
from listcrawl.memory import tune_for_many_pages
from listcrawl.output.safe_text import redact
from listcrawl.output.terminal import report
from listcrawl.store.runs import Outcome

INTERRUPTED = 130


class Command(crawl.Command):
    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        try:
            super().process_options(args, opts)
            self._check_settings()
        except (UsageError, InputError, OSError) as error:
            report(redact(str(error)))
            sys.exit(2)

    def _check_settings(self) -> None:
        settings = self.settings
        assert settings is not None
        level = str(settings["LOG_LEVEL"]).upper()
        if level not in logging.getLevelNamesMapping():
            raise InputError(f"the log level must be DEBUG, INFO, WARNING or ERROR, not {level!r}")
        settings.set("LOG_LEVEL", level, "cmdline")
        if log_file := settings["LOG_FILE"]:
            logging.FileHandler(log_file).close()
        elif level not in ("DEBUG", "INFO"):
            settings.set("LOG_FORMAT", "listcrawl: %(message)s", "command")
            settings.set("LOG_COLOR", False, "command")
        for name, default in iter_default_settings():
            if type(default) in (int, float, bool) and isinstance(settings[name], str):
                _check_like(default, name, settings[name])

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        try:
            self.exitcode = self._run(args, opts)
        except ListcrawlError as error:
            report(redact(str(error)))
            to_log_file(str(error), logging.ERROR)
            self.exitcode = 1
        except KeyboardInterrupt:
            self.exitcode = INTERRUPTED

    def _run(self, args: list[str], opts: argparse.Namespace) -> int:
        process = self.crawler_process
        assert process is not None
        names = sorted(process.spider_loader.list())
        if len(args) != 1 or args[0] not in names:
            wrong = f", not {' '.join(args)!r}" if args else ""
            raise InputError(f"name one spider ({', '.join(names)}){wrong}")
        ending_logger.disabled = True
        crawler = self._create_crawler(args[0])
        crawling = process.crawl(crawler, **opts.spargs)
        gc.freeze()
        tune_for_many_pages()
        process.start()
        if isinstance(crawling, asyncio.Task) and crawling.done():
            crawling.result()
        return 1 if process.bootstrap_failed else _conclude(crawler)


def _check_like(default: float, name: str, text: str) -> None:
    probe = BaseSettings({name: text})
    try:
        (probe.getbool if isinstance(default, bool) else probe.getfloat)(name)
    except ValueError:
        kind = "True or False" if isinstance(default, bool) else "a number"
        raise InputError(f"{name} must be {kind}, not {text!r}") from None


def _conclude(crawler: Crawler) -> int:
    if crawler.spider is None:
        return INTERRUPTED
    run, settings = CrawlRun.of(crawler), crawler.settings
    if settings.getbool("LOG_ENABLED") and (run.counts["pages"] or not run.failure):
        for line in run.summary():
            tell(line)
    if run.failure:
        raise ListcrawlError(run.failure)
    if run.outcome is Outcome.FINISHED:
        if settings.getbool("LOG_ENABLED") and (refusal := run.first_cause(Forbidden)):
            report(f"some pages were refused, first {refusal}")
        return 0
    again = "resume" if settings.get("JOBDIR") else "start over, adding no duplicates"
    report(f"interrupted: the pages stored are whole, and the same command will {again}")
    if run.outcome is None:
        # A second Ctrl-C: do not wait for a thread that is itself waiting for the database.
        sys.stderr.flush()
        os._exit(INTERRUPTED)
    return INTERRUPTED
