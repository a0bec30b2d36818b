"""Running the product as a user does."""

import os
import subprocess
import sys

LISTCRAWL = [sys.executable, "-m", "listcrawl"]


def environment(database=None, **variables):
    url = {"LISTCRAWL_DATABASE_URL": database} if database else {}
    return {**os.environ, **url, **variables}


def listcrawl(*arguments, database=None, env=None, **options):
    """The finished process, with its output as text."""
    return subprocess.run(
        [*LISTCRAWL, *map(str, arguments)],
        env=environment(database, **(env or {})),
        **{"capture_output": True, "encoding": "utf-8", "timeout": 300, **options},
    )
