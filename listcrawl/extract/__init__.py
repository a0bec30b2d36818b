"""A page's bytes become its lists."""

from listcrawl.extract.page import ParsedPage, parse_page, read_page, read_parsed

__all__ = ["ParsedPage", "parse_page", "read_page", "read_parsed"]
