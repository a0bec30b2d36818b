"""The yardstick for `extract`: parsel parses a folder's pages and collects each item's text."""

import sys
from pathlib import Path

from parsel import Selector

for path in sorted(Path(sys.argv[1]).iterdir()):
    page = Selector(body=path.read_bytes(), type="html")
    texts = [item.xpath("string()").get() for item in page.css("li")]
