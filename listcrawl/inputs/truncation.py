"""Pages that stop before their end, as after a broken download or a crawler's size limit."""

import codecs
import re
from collections import Counter
from dataclasses import dataclass, replace

from listcrawl.extract.html.decoding import decode_text
from listcrawl.model import Document

_LISTS = frozenset(b"ul ol dl menu dir".split())
_LINES = frozenset(b"li dt tr".split())
_BLOCKS = frozenset(b"table div section article main aside nav".split())
_HOLDERS_OF_LINES = _LISTS | {b"table"}
_TRACKED = _LISTS | _LINES | _BLOCKS
_TOKEN = re.compile(
    # Most tags are inline ones, and ruling them out first halves the time.
    rb"<(?!(?-i:/?(?:a[ >]|s[pu]|td|i)))"
    rb"(?:!--.*?(?:-->|(?P<open_comment>\Z))"
    rb"|(?P<raw>script|style|textarea)[\s>].*?(?:</(?P=raw)\s*>|(?P<open_raw>\Z))"
    rb"|(?P<slash>/?)(?P<name>%s|html|body|th|p|br|hr|h[1-6])(?=[\s/>])(?:\s*>)?)"
    % b"|".join(sorted(_TRACKED)),
    re.IGNORECASE | re.DOTALL,
)
_PAGE_END = re.compile(rb"</(?:html|body)\s*>", re.IGNORECASE)
_ANY_TAG = re.compile(rb"<[^<>]*>")
_HEADING_START = re.compile(rb"<h[1-6]", re.IGNORECASE)
_TAG_START = re.compile(rb"<(?:[a-zA-Z/!]|\Z)")


def ends_page(markup: bytes) -> bool:
    return markup[-64:].rstrip().lower().endswith(b"</html>")


def without_unfinished_end(document: Document, *, length_was_checked: bool) -> Document:
    """The same document if it is whole. Otherwise a partial one, with no half line.

    A page that is known to be cut short loses the list that it ends in. One that only looks so may
    be a whole page with sloppy markup, so it loses just the unfinished line. A page may omit
    `</html>`, but then it looks cut if it stops in mid-sentence and its length was not checked.
    """
    if not document.is_partial and _PAGE_END.search(document.body[-256:]):
        return document
    readable = document
    if document.body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        readable = replace(document, body=decode_text(document.body).encode("utf-8-sig"))
    ending = _Ending(readable.body)
    looks_cut = ending.in_element or (ending.in_sentence and not length_was_checked)
    if not (document.is_partial or looks_cut):
        return document
    kept = readable.body[: ending.safe_length(leave_out_list=document.is_partial)]
    # The comment keeps a page that has lost all its markup from being refused as no HTML.
    return replace(readable, body=kept + b"<!-- cut short -->", is_partial=True)


def _has_an_item_a_line(list_markup: bytes) -> bool:
    """Whether a line break ends each item, the last one too, as in a list that someone typed."""
    markup = list_markup.lower()
    first, *others = markup.rstrip().splitlines()
    is_typed = b"</li" not in markup and all(b"<li" in line for line in others or [first])
    return is_typed and markup.endswith(b"\n")


@dataclass(slots=True)
class _Element:
    name: bytes
    start: int
    has_headers: bool = False
    """A table with `th` cells holds data. Others may only lay out the page around its lists."""


class _Ending:
    """What is still open where some markup stops. A parser would close it all without a word."""

    def __init__(self, markup: bytes) -> None:
        self._markup = markup
        self._in_page = False
        self._open: list[_Element] = []
        self._open_names: Counter[bytes] = Counter()
        self._last_boundary = self._last_record_end = 0
        in_tag = bool(_TAG_START.search(markup, markup.rfind(b">") + 1))
        for token in _TOKEN.finditer(markup):
            if token["slash"]:
                self._close(token["name"].lower(), token.end())
            elif token["name"]:
                self._start(token["name"].lower(), token.start())
            elif token["open_comment"] is not None or token["open_raw"] is not None:
                in_tag = True
        in_heading = bool(_HEADING_START.match(markup, self._last_boundary))
        self.in_element = in_tag or in_heading or bool(self._open)
        has_text = bool(_ANY_TAG.sub(b"", markup[self._last_boundary :]).strip())
        ends_cleanly = markup.endswith((b"\n", b"</script>", b"-->"))
        self.in_sentence = self._in_page and has_text and not ends_cleanly

    def _start(self, name: bytes, position: int) -> None:
        self._last_boundary = position
        if name in _LINES and self._open and self._open[-1].name == name:
            self._pop_to(name, position)
        if name in _LINES and not any(map(self._open_names.get, _HOLDERS_OF_LINES)):
            return  # Old pages use `li` and `dt` on their own, to indent.
        if name in _TRACKED:
            self._open.append(_Element(name, position))
            self._open_names[name] += 1
        elif name in (b"html", b"body"):
            self._in_page = True
        elif name == b"th":
            for element in self._open[-2:]:
                element.has_headers |= element.name == b"table"

    def _close(self, name: bytes, position: int) -> None:
        self._last_boundary = position
        if name in (b"html", b"body"):
            self._in_page = False
            self._open.clear()
            self._open_names.clear()
        # A term's line goes on to its descriptions.
        elif self._open_names[name] and name != b"dt":
            self._pop_to(name, position)

    def _pop_to(self, name: bytes, position: int) -> None:
        closed = None
        while closed != name:
            closed = self._open.pop().name
            self._open_names[closed] -= 1
        if name in _LISTS or name in _LINES or name == b"table":
            self._last_record_end = position

    def safe_length(self, *, leave_out_list: bool) -> int:
        """How much of the markup holds only whole lines."""
        lists = [each for each in self._open if each.name in _LISTS or each.has_headers]
        unfinished = [each for each in self._open if each.start >= self._last_record_end]
        if lists and not leave_out_list and _has_an_item_a_line(self._markup[lists[0].start :]):
            return len(self._markup)
        if lists:
            inside = [each for each in self._open if each.start > lists[0].start]
            unfinished += lists if leave_out_list else inside
        return min([self._last_boundary, *(each.start for each in unfinished)])
