"""Which elements cover each word, and which begin or end in the gap before it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from listcrawl.model import Line
from listcrawl.segment.auto.arrays import Flags, Ints
from listcrawl.segment.auto.tokens import Tokens
from listcrawl.segment.auto.traits import hashed

FAMILIES = {
    "link": "a",
    "italic": "i em var dfn q",
    "bold": "b strong dt mark u",
    "cite": "cite",
    "small": "small sub sup",
    "code": "code tt kbd samp math",
    "span": "span font time abbr bdi label ins del",
    "block": "p div dd section figcaption blockquote td address header footer article "
    "h1 h2 h3 h4 h5 h6",
    "heading": "h1 h2 h3 h4 h5 h6 dt",
    "break": "br",
    "image": "img",
    "wide gap": "gap",
    "source line end": "newline",
    "struck": "del",
    "definition": "dd",
}
_FAMILIES_OF_TAG = {
    tag: tuple(n for n, family in enumerate(FAMILIES.values()) if tag in family.split())
    for tag in " ".join(FAMILIES.values()).split()
}
LINK, ITALIC, BOLD, BLOCK, BREAK = map(
    list(FAMILIES).index, ("link", "italic", "bold", "block", "break")
)
WIDE_GAP, SOURCE_LINE_END, STRUCK, DEFINITION = map(
    list(FAMILIES).index, ("wide gap", "source line end", "struck", "definition")
)
EDGE_KINDS = (
    "any tag",
    "link start",
    "link end",
    "italic start",
    "italic end",
    "bold end",
    "block",
)
_ATTRIBUTE_TRAITS = 4
_SPECIAL_PAGE = re.compile(r"Special:\w+")
_EXTENSION = re.compile(r"\.[a-z]{2,4}$")
_QUALIFIER = re.compile(r"[a-z]+(?:\)|%29)$")
_CLASS_WORD = re.compile(r"[a-z]{3,}")


class Markup(NamedTuple):
    """The flags have a row for each token and a column for each family of tags."""

    inside: Flags
    starts: Flags
    ends: Flags
    attributes: Ints
    """For each token, a row of `attribute_hashes`: that of the innermost element around it."""
    attribute_hashes: Ints


def read_markup(lines: Sequence[Line], tokens: Tokens) -> Markup:
    spans, attribute_hashes = _spans(lines, tokens)
    start, end, family, attributes = spans.T
    first = tokens.end.searchsorted(start, "right").clip(max=len(tokens.end) - 1)
    after = tokens.start.searchsorted(end, "left")
    is_empty = start == end
    # A tag around part of a word, such as its initial, sets nothing off.
    is_partial = (after == first + 1) & ((start > tokens.start[first]) | (end < tokens.end[first]))
    shown = is_empty | ((after > first) & ~is_partial)
    first, after, family = first[shown], np.where(is_empty, first, after)[shown], family[shown]

    shape = (len(tokens.end), len(FAMILIES))
    starts, ends = np.zeros(shape, np.int16), np.zeros(shape, np.int16)
    np.add.at(starts, (first, family), 1)
    np.add.at(ends, (after, family), 1)
    innermost = np.zeros(len(tokens.end), np.int64)
    widest_first = np.argsort(first - after, kind="stable")
    for low, high, row in np.array([first, after, attributes[shown]]).T[widest_first].tolist():
        if row:
            innermost[low:high] = row
    inside = (starts - ends).cumsum(0, np.int16) > 0
    return Markup(inside, starts > 0, ends > 0, innermost, attribute_hashes)


def edge_signature(starts: Flags, ends: Flags) -> Ints:
    """The most telling of `EDGE_KINDS` at each gap, counted from 1; 0 where no tag is."""
    edges = [
        starts[:, BLOCK] | ends[:, BLOCK] | starts[:, BREAK],
        ends[:, BOLD], ends[:, ITALIC], starts[:, ITALIC],
        ends[:, LINK], starts[:, LINK], (starts | ends)[:, : BREAK].any(1),
        np.ones(len(starts), bool),
    ]  # fmt: skip
    signature: Ints = len(EDGE_KINDS) - np.array(edges).argmax(0)
    return signature


def _spans(lines: Sequence[Line], tokens: Tokens) -> tuple[Ints, Ints]:
    """Each span's start, end, family and row of attributes, and the table of those rows."""
    found: list[int] = []
    rows = {(0,) * _ATTRIBUTE_TRAITS: 0}
    for offset, line in zip(tokens.line_offset.tolist(), lines, strict=False):
        for start, end, tag, href, classes, field in line.spans:
            if start < len(line.text) and tag in _FAMILIES_OF_TAG:
                traits = _attribute_traits(_kind_of_target(href) if href else "", classes, field)
                row = rows.setdefault(traits, len(rows))
                for family in _FAMILIES_OF_TAG[tag]:
                    found += (offset + start, offset + end, family, row)
    return np.array(found, np.int64).reshape(-1, 4), np.array(list(rows))


def _kind_of_target(href: str) -> str:
    """What a link says of its text: `mailto:`, `Special:BookSources`, `.pdf`, `_(1990_film)`."""
    if href.startswith(("mailto:", "tel:")):
        return href[: href.index(":") + 1]
    if special := _SPECIAL_PAGE.search(href):
        return special[0]
    if "doi.org" in href:
        return "doi.org"
    if "#" in href:
        return "#"
    ending = _QUALIFIER if href.endswith((")", "%29")) else _EXTENSION
    return match[0] if (match := ending.search(href[-24:])) else ""


@lru_cache(maxsize=1 << 12)
def _attribute_traits(target: str, classes: str, field: str) -> tuple[int, ...]:
    words = dict.fromkeys(_CLASS_WORD.findall(f"{field} {classes}".lower()))
    names = [f"target {target}"] if target else []
    names += [f"class {word}" for word in words]
    return (*map(hashed, names), *(0,) * _ATTRIBUTE_TRAITS)[:_ATTRIBUTE_TRAITS]
