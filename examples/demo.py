"""Crawl the example wiki into demo.db, with no network, and ask it a question in SQL."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from wiki_server import serve

DATABASE = "demo.db"
QUERY = """
SELECT s.page_title AS band, r.data ->> 'title' AS album, r.data ->> 'year' AS year
FROM records r JOIN sources s ON s.id = r.source_id
WHERE s.heading_path LIKE 'Discography%' AND s.heading <> 'Singles'
  AND CAST(r.data ->> 'year' AS integer) >= 1990
ORDER BY year
"""


def listcrawl(*arguments: str) -> None:
    words = (f'"{word}"' if "\n" in word else shlex.quote(word) for word in arguments)
    print("\n$ listcrawl", *words, flush=True)
    # The demo is the same for everyone, and never writes to the user's own database.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("LISTCRAWL_")}
    environment |= {"LISTCRAWL_CONTACT": "the listcrawl demo", "no_proxy": "127.0.0.1"}
    done = subprocess.run([sys.executable, "-m", "listcrawl", *arguments], env=environment)
    if done.returncode:
        sys.exit(done.returncode)


def main() -> None:
    # The wiki's port differs each time, so an earlier demo's pages would be stored twice.
    for ending in ("", "-wal", "-shm"):
        Path(DATABASE + ending).unlink(missing_ok=True)
    with serve() as site:
        listcrawl("crawl", "wikipedia_random", "-a", f"site={site}", "--database", DATABASE)
    listcrawl("sql", "--database", DATABASE, QUERY)


if __name__ == "__main__":
    main()
