"""What a page says of itself: title, language, revision, licence and address."""

import json
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from listcrawl.errors import InputError
from listcrawl.extract.html.link_targets import Links
from listcrawl.extract.html.spacing import collapse
from listcrawl.model import Document

_LANGUAGE = re.compile(r"\s*([a-z]{2,3}|simple)((?:[-_][a-z0-9]{1,8}){0,3})\s*(?:[,;]|$)", re.I)
_REVISION = re.compile(rb'"wgRevisionId":\s*([1-9][0-9]{0,18})')
_WIKI_TITLE = re.compile(rb'"wgTitle":\s*("(?:[^"\\]|\\.){1,1000}")')
_ARTICLE_URL = re.compile(r"(?:https?:)?//[^/]+/wiki/([^?#]+)")
_HEAD_BYTES = 100_000
_NO_LANGUAGE = frozenset({"und", "zxx", "mul"})


class Metadata(NamedTuple):
    title: str
    language: str | None
    revision: str | None
    license: str | None
    links: Links
    on_wiki: bool
    has_wiki_skin: bool
    """MediaWiki's menus stand around the article, as they do not in a dump."""
    spare_title: str
    """For a page with neither a `title` nor an `h1`."""
    canonical_url: str | None


def read_metadata(document: Document, markup: bytes, tree: LexborHTMLParser) -> Metadata:
    named = _named_in_head(tree)
    links = Links(document.url)
    if not links.has_base:
        links = Links(named.get("canonical") or named.get("og:url"))
    if "base" in named:
        links = Links(links.absolute(named["base"]))
    root = tree.root.attributes if tree.root else {}
    body = tree.body.attributes if tree.body else {}
    languages = (
        root.get("lang"), root.get("xml:lang"), body.get("lang"), named.get("content-language"),
        document.content_language, named.get("og:locale"),
    )  # fmt: skip
    revision = _REVISION.search(markup, 0, _HEAD_BYTES)
    license_url = named.get("license") or named.get("copyright") or _linked_license(markup, tree)
    title = _title(tree)
    has_skin = bool(b"mw-content-text" in markup and tree.css_first("#mw-content-text"))
    return Metadata(
        title=title,
        language=next(filter(None, map(language_tag, languages)), None),
        revision=revision[1].decode() if revision else None,
        license=links.absolute(license_url),
        links=links,
        on_wiki=has_skin or "mw-parser-output" in (body.get("class") or ""),
        has_wiki_skin=has_skin,
        spare_title="" if title else _spare_title(document.url, markup, named),
        canonical_url=_web_address(links.absolute(named.get("canonical") or named.get("og:url"))),
    )


def _web_address(url: str | None) -> str | None:
    return url if url and url.lower().startswith(("http://", "https://")) else None


def language_tag(text: str | None) -> str | None:
    """`PT_br` → `pt-BR`."""
    match = _LANGUAGE.match(text or "")
    if not match or match[1].lower() in _NO_LANGUAGE:
        return None
    cases = {2: str.upper, 4: str.title}
    subtags = [cases.get(len(part), str.lower)(part) for part in re.split("[-_]", match[2])[1:]]
    return "-".join([match[1].lower(), *subtags])


def typed_language(code: str | None) -> str | None:
    """The tag for a code that a user gave, if they gave one."""
    if code and not language_tag(code):
        raise InputError(f"{code!r} is not a language code such as 'en' or 'pt-BR'")
    return language_tag(code)


def _named_in_head(tree: LexborHTMLParser) -> dict[str, str]:
    """The first value of each `link` relation, `meta` name and `base`."""
    named: dict[str, str] = {}
    # Stray text before the head, such as saved HTTP headers, moves its elements to the body.
    head = tree.head if tree.head and tree.head.first_child else tree.body
    for node in head.iter() if head else ():
        if (tag := node.tag) in ("link", "meta", "base"):
            get = node.attributes.get
            name = tag if tag == "base" else get("rel") or get("http-equiv") or get("property")
            if name and (value := get("href") or get("content")):
                named.setdefault(name.strip().lower(), value.strip())
    return named


def _linked_license(markup: bytes, tree: LexborHTMLParser) -> str | None:
    link = tree.css_first("a[rel~=license]") if b'rel="license' in markup else None
    return link.attributes.get("href") if link else None


def _title(tree: LexborHTMLParser) -> str:
    in_head = (node for node in (tree.head.iter() if tree.head else ()) if node.tag == "title")
    node = next(in_head, None) or tree.css_first("title:not(svg title)")
    return collapse(node.text()) if node else ""


def _spare_title(url: str, markup: bytes, named: dict[str, str]) -> str:
    if found := _WIKI_TITLE.search(markup, 0, _HEAD_BYTES):
        with suppress(ValueError):
            return collapse(json.loads(found[1]).encode(errors="replace").decode())
    if "og:title" in named:
        return collapse(named["og:title"])
    # Parsoid names the article in `dc:isVersionOf`.
    addresses = (named.get("canonical", ""), named.get("dc:isversionof", ""), url)
    article = next(filter(None, map(_ARTICLE_URL.match, addresses)), None)
    return collapse(unquote(article[1]).replace("_", " ")) if article else ""
