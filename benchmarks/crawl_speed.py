"""Time `seed_sites` on loopback, storing its tables, against a bare Scrapy spider.

    python benchmarks/crawl_speed.py [--rounds N] [--copies N] [FOLDER...]

Figures are the CPU time of whole processes, the best of the rounds. Each crawl fills a new SQLite
file. `--copies` serves each page under several URLs, to show that memory does not grow.
"""

import argparse
import os
import sqlite3
import sys
import tempfile
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from extract_speed import HERE, METHODS, SHARED, Cost, cost, print_costs, unzip

SETTINGS = (
    "DOWNLOAD_DELAY=0", "CONCURRENT_REQUESTS_PER_DOMAIN=8", "LOG_LEVEL=ERROR", "COOKIES_ENABLED=0",
    "TELNETCONSOLE_ENABLED=0", "REMOTE_CONTROL_ENABLED=0",
)  # fmt: skip
COMMON = ["-aseeds=seeds.txt", *(f"-s{setting}" for setting in SETTINGS)]


class QuietHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, format: str, *args: object) -> None:
        pass


def bare() -> Cost:
    return cost([sys.executable, "-m", "scrapy", "runspider", str(HERE / "crawl_bare.py"), *COMMON])


def stored(method: str) -> Cost:
    for path in Path().glob("listcrawl.db*"):
        path.unlink()
    words = ["crawl", "seed_sites", "-adepth=0", "--method", method, "--nolog", *COMMON]
    spent = cost([sys.executable, "-m", "listcrawl", *words])
    with closing(sqlite3.connect("listcrawl.db")) as database:
        (tables,) = database.execute("SELECT count(*) FROM sources").fetchone()
    print(f"{method} stored {tables:,} tables")
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--copies", type=int, default=1)
    arguments = parser.parse_args()
    folders = arguments.folders or [SHARED / "wikipedia", SHARED / "wikipedia-world"]
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        if not unzip(folders, pages):
            sys.exit(f"no .html.gz pages in {', '.join(map(str, folders))}")
        os.chdir(scratch)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=pages))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        urls = [
            f"http://127.0.0.1:{server.server_port}/{page.name}?copy={copy}"
            for copy in range(arguments.copies)
            for page in sorted(pages.iterdir())
        ]
        Path("seeds.txt").write_text("\n".join(urls))
        rounds = [
            {"bare Scrapy": bare()} | {method: stored(method) for method in METHODS}
            for _ in range(arguments.rounds)
        ]
        best = {name: min(costs[name] for costs in rounds) for name in rounds[0]}
        print_costs(f"{len(urls):,} pages", best)


if __name__ == "__main__":
    main()
