"""The limit on a page's size."""

from listcrawl.errors import PageRefusedError
from listcrawl.options import Limits


def check_size(size: int, limits: Limits) -> None:
    if size > limits.page_bytes:
        raise PageRefusedError(f"it is larger than the limit of {limits.page_bytes / 2**20:g} MB")
