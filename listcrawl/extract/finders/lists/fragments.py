"""Each list element of a page, read with its context."""

from __future__ import annotations

from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from listcrawl.describe.types.date_words import leading_day
from listcrawl.extract.finders.lists.lines import Item, read_items
from listcrawl.extract.html.neighbours import (
    caption_of,
    element_before,
    short_paragraph_before,
    what_precedes,
)
from listcrawl.extract.html.page_reader import MAX_LABEL, Located, PageReader
from listcrawl.extract.html.places import Place
from listcrawl.extract.html.tags import LISTS
from listcrawl.model import Line


@dataclass(slots=True, eq=False)
class Fragment:
    """One list element. It may turn out to be a part of a longer list."""

    located: Located
    tag: str
    is_boilerplate: bool
    lines: list[Line] = field(default_factory=list)
    heading_path: tuple[str, ...] = ()
    follows: Fragment | None = None
    """The list that ends where this one begins, with no text between them."""
    outer: Fragment | None = None
    outer_line: Line | None = None
    """The item of `outer` that this list is nested under."""
    day: str | None = None
    """Its parent item's label, or the paragraph above it, if that names a day."""

    @property
    def place(self) -> Place:
        return self.located.place


def read_fragments(reader: PageReader) -> list[Fragment]:
    """The page's list elements. Boilerplate that is to be dropped comes without its lines."""
    return _FragmentReader(reader).read()


class _FragmentReader:
    def __init__(self, reader: PageReader) -> None:
        self._reader = reader
        self._fragments: dict[int, Fragment] = {}
        self._items: dict[int, tuple[Fragment, Item]] = {}

    def read(self) -> list[Fragment]:
        for located in self._reader.lists():
            node = located.node
            fragment = Fragment(located, node.tag or "", located.is_boilerplate)
            if fragment.is_boilerplate and self._reader.options.drop_menus:
                self._fragments[node.mem_id] = fragment
            elif node.tag != "dl" or caption_of(node) is None:
                self._read_list(fragment)
        return list(self._fragments.values())

    def _read_list(self, fragment: Fragment) -> None:
        node, place, fragment.heading_path = fragment.located
        label = None
        if outer := self._outer_item(node, place):
            fragment.outer, item = outer
            fragment.outer_line, label = item.line, _label(item.label)
            if fragment.heading_path == fragment.outer.located.heading_path:
                fragment.heading_path = fragment.outer.heading_path
        elif (before := what_precedes(node)) is not None:
            if isinstance(before, str):
                fragment.heading_path += (before,)
            elif (follows := self._fragments.get(before.mem_id)) and not follows.is_boilerplate:
                fragment.follows, fragment.heading_path = follows, follows.heading_path
        for item in read_items(self._reader, fragment.located, label):
            fragment.lines.append(item.line)
            for element in item.elements:
                self._items[element.mem_id] = (fragment, item)
        above = label if outer else short_paragraph_before(node)
        if above and (day := leading_day(above, place.language)):
            # Under `3 May – The awards`, a long list is the awards', and not more of the events.
            is_remark = above[len(day) :].lstrip()[:1] in ("", "(")
            fragment.day = above if is_remark or len(fragment.lines) < 3 else None
        if fragment.lines:
            self._fragments[node.mem_id] = fragment

    def _outer_item(self, node: LexborNode, place: Place) -> tuple[Fragment, Item] | None:
        # Authors often put a sub-list after its item instead of inside it.
        if node.parent is not None and node.parent.tag in LISTS:
            sibling = element_before(node)
            if sibling is not None and sibling.mem_id in self._items:
                return self._items[sibling.mem_id]
        return self._items.get(place.item) if place.item else None


def _label(text: str) -> str | None:
    return text[:MAX_LABEL].rstrip(" :：-–—") or None
