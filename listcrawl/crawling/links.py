"""The links that a page lets a crawler follow."""

import re
from collections.abc import Iterable

from scrapy.linkextractors import IGNORED_EXTENSIONS
from selectolax.lexbor import LexborNode

from listcrawl.crawling.throttle import BOT
from listcrawl.crawling.urls import web_url
from listcrawl.extract import ParsedPage
from listcrawl.extract.html.link_targets import Links
from listcrawl.extract.html.scope import within
from listcrawl.inputs.documents import without_login

_OUR_NAMES = ("robots", BOT.lower(), "listcrawl")
_NOT_PAGES = frozenset(IGNORED_EXTENSIONS)
_NOFOLLOW = re.compile(r"(?:^|[,\s])(?:nofollow|none)\b(?!:)", re.IGNORECASE)
_VALUED_DIRECTIVE = re.compile(r"max-[a-z-]+\s*:\s*[\w-]+|unavailable_after\s*:", re.IGNORECASE)
_LINKS = ":is(a, area)[href]:not([rel~=nofollow i]), frame[src]"
_NEXT_LINKS = ":is(a, link)[href][rel~=next i]:not([rel~=nofollow i])"


def forbids_following(directives: Iterable[str]) -> bool:
    """Whether an X-Robots-Tag header or a robots meta tag says `nofollow` to this crawler."""
    for text in directives:
        agent, _, rules = _VALUED_DIRECTIVE.sub("", text).rpartition(":")
        if agent.strip().lower() in ("", *_OUR_NAMES) and _NOFOLLOW.search(rules):
            return True
    return False


def robots_directives(page: ParsedPage) -> list[str]:
    metas = (node.attributes for node in page.tree.tags("meta"))
    ours = (meta for meta in metas if (meta.get("name") or "").lower() in _OUR_NAMES)
    return [meta.get("content") or "" for meta in ours]


def page_links(page: ParsedPage, xpath: str | None = None) -> list[str]:
    """The http(s) pages linked to, in order, from the whole page or from within `xpath`."""
    return _targets(page, page.tree.css(_LINKS), xpath)


def next_pages(page: ParsedPage, xpath: str | None = None) -> list[str]:
    """Those that `rel=next` marks as going on where this page ends."""
    return _targets(page, page.tree.css(_NEXT_LINKS), xpath)


def _targets(page: ParsedPage, nodes: list[LexborNode], xpath: str | None) -> list[str]:
    if xpath and nodes:
        nodes = within(page.tree, nodes, xpath)
    hrefs = (node.attrs.get("src" if node.tag == "frame" else "href") or "" for node in nodes)
    distinct = dict.fromkeys(href.strip().partition("#")[0] for href in hrefs)
    urls = (link_url(page.metadata.links, href) for href in distinct)
    return [url for url in urls if url and _extension(url) not in _NOT_PAGES]


def link_url(links: Links, href: str) -> str | None:
    """Where a link leads, as it would be requested. A login in it is not ours to use."""
    url = web_url(links.absolute(href) or "")
    return without_login(url) if url and "@" in url else url


def _extension(url: str) -> str:
    return url.partition("?")[0].rpartition(".")[2].lower()
