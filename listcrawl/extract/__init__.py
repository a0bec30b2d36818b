"""A page's bytes become its lists."""

from listcrawl.extract.page import read_page

__all__ = ["read_page"]
