"""Hangs up on a page as soon as it shows that it is not HTML."""

from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers

_HTML_TYPES = (b"text/html", b"application/xhtml")
_VAGUE_TYPES = (b"", b"application/octet-stream", b"unknown/unknown", b"*/*")
_BINARY_STARTS = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"\x1f\x8b")
_UTF16_STARTS = (b"\xff\xfe", b"\xfe\xff")


class HtmlOnly:
    """Acts on requests with `html_only` in their meta."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        extension = cls()
        crawler.signals.connect(extension.check_headers, signals.headers_received)
        crawler.signals.connect(extension.check_first_bytes, signals.bytes_received)
        return extension

    def check_headers(self, headers: Headers, request: Request) -> None:
        if not request.meta.get("html_only"):
            return
        kind = (headers.get("Content-Type") or b"").partition(b";")[0].strip().lower()
        if not kind.startswith(_HTML_TYPES) and kind not in _VAGUE_TYPES:
            # The status is not known yet, and an error or a redirect must still be seen as one.
            raise StopDownload(fail=False)
        request.meta["sniff"] = "Content-Encoding" not in headers

    def check_first_bytes(self, data: bytes, request: Request) -> None:
        if request.meta.pop("sniff", False) and _is_binary(data[:512]):
            raise StopDownload(fail=False)


def _is_binary(start: bytes) -> bool:
    if start.startswith(_BINARY_STARTS):
        return True
    return b"\0" in start and not (start.startswith(_UTF16_STARTS) or b"<" in start[:16])
