"""The finder of records in `ul`, `ol`, `dl`, `menu` and `dir`."""

import math

from selectolax.lexbor import LexborNode

from listcrawl.extract.finders.lists.fragments import Fragment, read_fragments
from listcrawl.extract.finders.lists.joining import join_fragments
from listcrawl.extract.html.limits import check_lines
from listcrawl.extract.html.page_reader import PageReader
from listcrawl.model import HtmlList

# Nine lists in ten on Wikipedia are menus that are only counted.
_UNREAD_MENU = HtmlList((), is_boilerplate=True)


def find_lists(reader: PageReader, join: bool = True) -> list[tuple[LexborNode, HtmlList]]:
    """The page's lists in document order, each with its first element."""
    options = reader.options
    fragments = read_fragments(reader)
    if join:
        longest_line = math.inf if options.heading else options.max_line_length
        fragments = join_fragments(fragments, longest_line)
    check_lines(max((len(each.lines) for each in fragments), default=0), options.limits)
    return [(each.located.node, _html_list(reader, each)) for each in fragments]


def _html_list(reader: PageReader, fragment: Fragment) -> HtmlList:
    if not fragment.lines:
        return _UNREAD_MENU
    return reader.html_list(
        fragment.located,
        fragment.lines,
        heading_path=fragment.heading_path,
        is_boilerplate=fragment.is_boilerplate,
    )
