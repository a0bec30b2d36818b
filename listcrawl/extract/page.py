"""From a document to a page with its lists."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from listcrawl.extract.finders import Found
from listcrawl.extract.finders.blocks import may_have_list_cards
from listcrawl.extract.finders.footnotes import find_footnotes
from listcrawl.extract.finders.lists import find_lists
from listcrawl.extract.finders.tables import count_tables, find_tables
from listcrawl.extract.html.decoding import utf8_markup
from listcrawl.extract.html.guarding import safe_to_parse
from listcrawl.extract.html.limits import check_size
from listcrawl.extract.html.metadata import Metadata, read_metadata
from listcrawl.extract.html.page_reader import PageReader
from listcrawl.model import Document, HtmlList, Page, RecordKind
from listcrawl.options import Limits, Options

if TYPE_CHECKING:
    from listcrawl.extract.finders.blocks.finder import BlockFinder


class ParsedPage(NamedTuple):
    document: Document
    tree: LexborHTMLParser
    metadata: Metadata


def read_page(document: Document, options: Options | None = None, *, join: bool = True) -> Page:
    """The page's provenance and lists, or a `PageRefusedError`.

    If `options` drop menus, the lists of boilerplate come without their lines: on Wikipedia
    they hold most of the items.
    """
    options = options or Options(drop_menus=False)
    return read_parsed(parse_page(document, options.limits), options, join=join)


def parse_page(document: Document, limits: Limits) -> ParsedPage:
    """The first half of `read_page`, for callers that also need the tree."""
    check_size(len(document.body), limits)
    markup = utf8_markup(document)
    tree = LexborHTMLParser(safe_to_parse(markup, limits), options=LexborDocumentOptions.WO_EVENTS)
    return ParsedPage(document, tree, read_metadata(document, markup, tree))


def read_parsed(
    parsed: ParsedPage,
    options: Options,
    *,
    join: bool = True,
    scope: str | None = None,
) -> Page:
    """The second half. With a `scope`, an XPath, only what is in its matches is read."""
    document, tree, metadata = parsed
    reader = PageReader(tree, metadata, options, scope)
    lists = _find(reader, join)
    if title := document.title:
        lists = [replace(each, page_title=title) for each in lists]
    return Page(
        url=document.url,
        title=title or reader.title,
        language=metadata.language,
        revision=document.revision or metadata.revision,
        license=document.license or metadata.license,
        fetched_at=document.fetched_at,
        etag=document.etag,
        last_modified=document.last_modified,
        lists=tuple(lists),
        is_partial=document.is_partial,
        canonical_url=metadata.canonical_url,
        unasked_tables=0 if RecordKind.TABLE in options.kinds else count_tables(reader),
    )


def _find(reader: PageReader, join: bool) -> list[HtmlList]:
    """The lists of the wanted kinds, in document order."""
    kinds = reader.options.kinds
    blocks = cache(lambda: _block_finder(reader))
    lists = find_lists(reader, join) if RecordKind.LIST in kinds else []
    others: list[Found] = []
    # The paper's methods get each list as it stands.
    reads_cards = join and reader.options.method == "auto"
    if reads_cards and may_have_list_cards(reader, (each for _, each in lists)):
        others += blocks().list_cards()
        lists = [(node, each) for node, each in lists if not blocks().is_list_of_cards(node)]
    if RecordKind.TABLE in kinds:
        others += find_tables(reader)
    if RecordKind.BLOCKS in kinds:
        others += blocks().blocks()
    if RecordKind.FOOTNOTES in kinds:
        others += (footnotes := list(find_footnotes(reader)))
        taken = {node.mem_id for node, _ in footnotes}
        lists = [(node, each) for node, each in lists if node.mem_id not in taken]
    return [each for _, each in (_in_order(reader, lists + others) if others else lists)]


def _block_finder(reader: PageReader) -> "BlockFinder":
    # Most runs never need it, and its patterns take a while to compile.
    from listcrawl.extract.finders.blocks.finder import BlockFinder

    return BlockFinder(reader)


def _in_order(reader: PageReader, found: list[Found]) -> list[Found]:
    # A selector gives document order far sooner than a walk in Python does.
    tags = {node.tag or "" for node, _ in found}
    nodes = reader.tree.css(",".join(tags) if all(map(str.isalnum, tags)) else "*")
    position = {node.mem_id: at for at, node in enumerate(nodes)}
    return sorted(found, key=lambda each: position[each[0].mem_id])
