"""What every finder needs of a page: its elements in their context, and their text as lines."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from listcrawl.extract.html.boilerplate import is_mostly_links
from listcrawl.extract.html.metadata import Metadata
from listcrawl.extract.html.places import Place, Places
from listcrawl.extract.html.style_sheets import StyleSheets
from listcrawl.extract.html.tags import HEADINGS, LISTS
from listcrawl.extract.html.text import TextReader, visible_text
from listcrawl.model import HtmlList, Line
from listcrawl.options import Options

MAX_LABEL = 500
"""Titles, headings and parent labels are stored many times over, so they are cut to this length."""

_HEADINGS = ",".join(sorted(HEADINGS))
_MARK = "data-listcrawl-wanted"


class Located(NamedTuple):
    """An element, with what its ancestors and the headings before it say about it."""

    node: LexborNode
    place: Place
    heading_path: tuple[str, ...]

    @property
    def is_boilerplate(self) -> bool:
        """Navigation, footnotes or the like. A restaurant's price list is also called `menu`."""
        place = self.place
        return place.boilerplate or (place.called_menu and is_mostly_links(self.node))


class PageReader:
    """One for a page, shared by its finders. `scope` is an XPath for the part to read."""

    def __init__(
        self, tree: LexborHTMLParser, metadata: Metadata, options: Options, scope: str | None = None
    ) -> None:
        self.tree = tree
        self.metadata = metadata
        self.options = options
        self._scope = scope
        # What a wiki hides is known by its classes, and its articles have many style sheets.
        self._sheets = None if metadata.on_wiki else StyleSheets(tree)
        self._title = metadata.title
        # An `h1` that repeats the title stays out of heading paths.
        self._title_heading = ""
        self._title_heading_id = 0
        self._heading_texts: dict[int, str] = {}
        self._places = self._new_places()

    @property
    def title(self) -> str:
        """It may stand in a heading, so it is sure only once some element has been located."""
        return (self._title or self.metadata.spare_title)[:MAX_LABEL]

    def lists(self) -> list[Located]:
        """The visible list elements within the scope, in document order."""
        return [each for each in self._lists_and_tables if each.node.tag != "table"]

    def tables(self) -> list[Located]:
        return [each for each in self._lists_and_tables if each.node.tag == "table"]

    @cached_property
    def _lists_and_tables(self) -> list[Located]:
        # Every harvest wants both, and one walk through the tree costs less than two.
        return self._in_scope(self._walk(",".join([*sorted(LISTS), "table"]), frozenset()))

    def locate(self, nodes: Iterable[LexborNode]) -> list[Located]:
        """Those of these elements that are visible and within the scope, in document order."""
        by_id = {node.mem_id: node for node in nodes}
        # Only a selector gives document order quickly.
        for node in by_id.values():
            node.attrs[_MARK] = ""
        try:
            found = self._walk(f"[{_MARK}]:not({_HEADINGS})", frozenset(by_id))
        finally:
            for node in by_id.values():
                del node.attrs[_MARK]
        return self._in_scope(found)

    def place(self, node: LexborNode) -> Place:
        return self._places.of(node)

    def line(self, node: LexborNode) -> Line:
        """All the text in an element, that of its lists included."""
        text = self.text_reader(self.place(node).preformatted, with_lists=True)
        text.add_content(node)
        return Line(*text.result())

    def line_of(self, nodes: Sequence[LexborNode], tag: str | None = None) -> Line:
        """Several elements as one line, each under a span of its own tag or of `tag`."""
        if not nodes:
            return Line("")
        text = self.text_reader(self.place(nodes[0]).preformatted, with_lists=True)
        text.add_blocks(nodes, tag)
        return Line(*text.result())

    def html_list(self, located: Located, lines: Iterable[Line], **fields: Any) -> HtmlList:
        """The lines in the element's context. `fields` of `HtmlList` overrule that."""
        lines = tuple(lines)
        path = fields.pop("heading_path", located.heading_path)
        if "is_boilerplate" not in fields:
            fields["is_boilerplate"] = located.is_boilerplate
        context: dict[str, Any] = {
            "tag": located.node.tag,
            "page_title": self.title,
            "heading_path": path or ((self._title_heading,) if self._title_heading else ()),
            "language": located.place.language,
            "surroundings": located.place.surroundings() if lines else (),
        }
        return HtmlList(lines, **context | fields)

    def text_reader(self, in_pre: bool = False, with_lists: bool = False) -> TextReader:
        return TextReader(self.metadata.links, in_pre, with_lists, self._sheets)

    def _new_places(self) -> Places:
        return Places(self.metadata, self.options.limits, not self.options.drop_menus)

    def _walk(self, css: str, wanted_headings: frozenset[int]) -> list[Located]:
        # Places keep the headings in force, so each walk starts with fresh ones.
        self._places = places = self._new_places()
        found = []
        for node in self.tree.css(f"{css},{_HEADINGS}"):
            place = places.of(node)
            if place.hidden:
                continue
            is_heading = node.tag in HEADINGS
            if not is_heading or node.mem_id in wanted_headings:
                outline = place.headings()
                path = tuple([text for _, text in outline]) if outline else ()
                found.append(Located(node, place, path))
            if is_heading:
                self._read_heading(node, place)
        return found

    def _in_scope(self, found: list[Located]) -> list[Located]:
        if not self._scope:
            return found
        from listcrawl.extract.html.scope import within

        inside = within(self.tree, [each.node for each in found], self._scope)
        ids = {node.mem_id for node in inside}
        return [each for each in found if each.node.mem_id in ids]

    def _read_heading(self, node: LexborNode, place: Place) -> None:
        if place.outer and place.outer.in_heading:
            return
        level = int((node.tag or "")[1])
        if level == 1 and node.id == "firstHeading":
            self._title = visible_text(node)
            return
        if place.boilerplate and self.options.drop_menus:
            return
        if (text := self._heading_texts.get(node.mem_id)) is None:
            text = self._heading_texts[node.mem_id] = visible_text(node)[:MAX_LABEL].rstrip()
        if not text:
            return
        outline = place.headings()
        while outline and outline[-1][0] >= level:
            outline.pop()
        if level == 1 and not self._title_heading and text in (self._title or text):
            self._title, self._title_heading = self._title or text, text
            self._title_heading_id = node.mem_id
        if node.mem_id != self._title_heading_id:
            outline.append((level, text))
