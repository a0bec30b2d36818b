"""Commands that run while a test watches, and what they have stored."""

import subprocess
from contextlib import contextmanager, suppress

import psutil

from tests.support.commands import LISTCRAWL, environment
from tests.support.crawls import query, runs


@contextmanager
def started(*arguments, database=None, env=None, **options):
    process = subprocess.Popen(
        [*LISTCRAWL, *map(str, arguments)],
        env=environment(database, **(env or {})),
        start_new_session=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options},
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def stored_urls(url=None):
    return [page for (page,) in query("SELECT url FROM sources ORDER BY id", url)]


def stored_rows(url):
    """Comparable between databases, whatever order the pages came in."""
    sql = (
        "SELECT s.url, s.heading, h.version, h.position, h.line, c.text"
        " FROM sources s JOIN record_history h ON h.source_id = s.id"
        " JOIN cells c ON c.source_id = s.id AND c.position = h.position"
    )
    return sorted(query(sql, url))


def outcomes(url):
    return [str(run.outcome) for run in runs(url)]
