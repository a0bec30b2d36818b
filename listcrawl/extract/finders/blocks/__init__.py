"""Records that no list or table marks: cards, ranked headings and lines parted by `<br>`.

`finder` finds them. Here are only the cheap tests that say whether a page needs it.
"""

from collections.abc import Iterable

from listcrawl.extract.html.page_reader import PageReader
from listcrawl.extract.html.tags import BLOCKS, ITEMS
from listcrawl.model import HtmlList, Line

_PARTS_OF_CARDS = BLOCKS - ITEMS | {"img", "br"}


def may_have_list_cards(reader: PageReader, lists: Iterable[HtmlList]) -> bool:
    """A cheap test, which spares most pages the search for cards when only lists are wanted."""
    samples = () if is_wiki(reader) else (each.lines[:10] for each in lists)
    return any(2 * sum(map(_has_parts, lines)) > len(lines) for lines in samples)


def is_wiki(reader: PageReader) -> bool:
    """A wiki's editors make lists and tables. Its repeated boxes are pictures and notices.

    Its special pages, such as search results, come from templates as any other site's do.
    """
    body = reader.tree.body
    if body and "ns-special" in (body.attributes.get("class") or "").split():
        return False
    return reader.metadata.on_wiki or reader.tree.css_first(".mw-headline") is not None


def _has_parts(line: Line) -> bool:
    parts = [span for span in line.spans if span.end - span.start < len(line.text)]
    if any(span.tag in _PARTS_OF_CARDS or span.field for span in parts):
        return True
    return sum(span.tag == "dd" or bool(span.classes) for span in parts) > 1
