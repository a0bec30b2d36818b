"""Article titles as people type them and keep them in files."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qs, quote_plus, unquote, urlsplit

from listcrawl.crawling.seeds import listed_lines, typed_url
from listcrawl.errors import InputError

_TITLES_A_CALL = 50
_BYTES_A_CALL = 6000


def typed_title(text: str) -> str:
    """The title in a plain name, a [[wiki link]], a spreadsheet's cell or an article's URL."""
    text = text.strip().partition("\t")[0].strip()
    # A spreadsheet quotes a cell for its commas or quotes. Other quotes belong to the title.
    if re.fullmatch(r'".*[,;"].*"', text):
        text = text[1:-1].replace('""', '"')
    if link := re.fullmatch(r"(?:\* *)?\[\[:?([^|]*)(?:\|.*)?\]\]", text):
        text = link[1]
    if re.match(r"https?://|[\w.-]+/wiki/", text, re.IGNORECASE) and (url := typed_url(text)):
        parts = urlsplit(url)
        in_path = re.split(r"/wiki/|/index\.php/", parts.path, maxsplit=1)[-1].lstrip("/")
        text = parse_qs(parts.query).get("title", [unquote(in_path)])[0]
    return " ".join(text.replace("_", " ").split())


def read_titles(path: str) -> list[str]:
    titles = [typed_title(line) for _, line in listed_lines(path)]
    if not any(titles):
        raise InputError(f"there is no title in {path}")
    return list(dict.fromkeys(filter(None, titles)))


def in_batches(titles: Iterable[str]) -> Iterator[list[str]]:
    """As many as the API takes at once, and as fit in a URL."""
    batch: list[str] = []
    size = 0
    for title in titles:
        length = len(quote_plus(title + "|"))
        if batch and (len(batch) == _TITLES_A_CALL or size + length > _BYTES_A_CALL):
            yield batch
            batch, size = [], 0
        batch.append(title)
        size += length
    if batch:
        yield batch
