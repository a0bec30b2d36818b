"""Why a page was not stored, in a user's words."""

import zlib
from gzip import BadGzipFile

from scrapy import exceptions as scrapy_errors
from scrapy.exceptions import IgnoreRequest
from scrapy.spidermiddlewares.httperror import HttpError
from scrapy.utils.response import response_status_message

from listcrawl.errors import PageRefusedError


class Problem(IgnoreRequest):
    """`reason` is short, to count by. The message may say more."""

    def __init__(self, reason: str, message: str | None = None) -> None:
        super().__init__(message or reason)
        self.reason = reason


class Skipped(Problem):
    """Left out on purpose."""


class Unusable(Problem):
    """The fault is this page's, and says nothing of its site."""


class Failed(Problem):
    """The site is at fault, and may do better another time."""


class Stopped(Problem):
    """The crawl ended first."""

    def __init__(self) -> None:
        super().__init__("stopped")


_NETWORK_REASONS: dict[type[BaseException], str] = {
    scrapy_errors.CannotResolveHostError: "host not found",
    scrapy_errors.DownloadConnectionRefusedError: "connection refused",
    scrapy_errors.DownloadTimeoutError: "timed out",
    scrapy_errors.ResponseDataLossError: "connection cut off",
}
_TOO_LARGE = Unusable("too large", "larger than the limit on a page's size (DOWNLOAD_MAXSIZE)")


def http_problem(status: int) -> Problem:
    kind = Failed if status >= 500 or status in (401, 403, 408, 429) else Unusable
    return kind(f"HTTP {status}", f"HTTP {response_status_message(status)}")


def as_problem(error: BaseException) -> Problem:
    text = str(error)
    if isinstance(error, Problem):
        return error
    if isinstance(error, HttpError):
        return http_problem(error.response.status)
    if isinstance(error, PageRefusedError):
        return Unusable("refused", text)
    if isinstance(error, scrapy_errors.StopDownload):
        return Skipped("not HTML")
    if isinstance(error, scrapy_errors.DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in text:
        return _TOO_LARGE
    if "max redirections" in text:
        return Unusable("redirect loop")
    if isinstance(error, zlib.error | EOFError | BadGzipFile):
        return Failed("damaged compression")
    if reason := _NETWORK_REASONS.get(type(error)):
        return Failed(reason)
    if "certificate" in text.lower() or "VerificationError" in text:
        return Failed("bad certificate", "its TLS certificate could not be verified")
    if "OpenSSL" in text:
        return Failed("TLS failed", "no TLS connection could be made (is it an http:// site?)")
    if isinstance(error, scrapy_errors.DownloadFailedError):
        return Failed("connection cut off")
    return Failed(type(error).__name__, f"{type(error).__name__}: {text}".removesuffix(": "))
