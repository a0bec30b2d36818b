"""Refuse or rewrite, before parsing, the markup that would cost the parser minutes or gigabytes.

The parser takes time in proportion to the square of the depth, and copies each unclosed formatting
element into every later block. Pages too small or too tidy for either to matter skip the scan.
"""

import re
from collections.abc import Iterator

import numpy as np

from listcrawl.extract.html.guarding.formatting import weight
from listcrawl.extract.html.guarding.scan import rewrite
from listcrawl.extract.html.limits import check_count
from listcrawl.extract.html.tags import FORMATTING
from listcrawl.options import Limits

_HARMLESS_TAGS = 40_000
_HARMLESS_BYTES = 3_000_000
_HARMLESS_COPIES = 400_000
_HARMLESS_UNCLOSED = 100
_STRETCH = 16_000
_VOID_TAGS = (b"<img", b"<link", b"<br", b"<meta")

_PLAIN_ATTRIBUTES = rb'(?: [\w-]++="[^"<]*+")*+'
# A formatting tag, unless its end tag follows after nothing but text and plain inline tags.
# The commonest other tags are ruled out first, for speed.
_MAYBE_UNCLOSED = re.compile(
    rb"<(?![/aldhp]|s[pu]|t[dhr]|im)(?i:(%b)(?=[\s/>])(?!%b>(?:[^<]++|</?(?!\1\b)"
    rb"(?:a|span|abbr|bdi|br|img|sup|sub|b|i)%b(?: ?/)?>){0,60}+</\1>))([^<>]*+)"
    % ("|".join(sorted(FORMATTING)).encode(), _PLAIN_ATTRIBUTES, _PLAIN_ATTRIBUTES)
)


def safe_to_parse(markup: bytes, limits: Limits) -> bytes:
    """Markup with the same text that is safe to parse, or a `PageRefusedError`."""
    if len(markup) <= _HARMLESS_BYTES and _is_harmless(markup, limits):
        return markup
    check_count(markup.count(b"<"), limits.tags, "tags")
    return rewrite(markup, limits)


def _is_harmless(markup: bytes, limits: Limits) -> bool:
    tags = depth = voids_counted = 0
    for start, count, end_tags in _stretches(markup):
        end = start + _STRETCH
        tags += count
        depth = max(0, depth + count - 2 * end_tags)
        if depth > limits.depth:
            depth -= sum(markup.count(tag, voids_counted, end) for tag in _VOID_TAGS)
            voids_counted = end
        if depth > limits.depth or tags > min(_HARMLESS_TAGS, limits.tags):
            return False
        if not count and _is_in_a_tag(markup, start, end):
            return False
    unclosed = _MAYBE_UNCLOSED.findall(markup)
    copies = tags * sum(weight(len(attributes)) for _, attributes in unclosed)
    return len(unclosed) <= _HARMLESS_UNCLOSED and copies <= _HARMLESS_COPIES


def _stretches(markup: bytes) -> Iterator[tuple[int, int, int]]:
    """Each one's start, its tags, and how many are end tags. `bytes.count` is much slower."""
    codes, starts = np.frombuffer(markup, np.uint8), range(0, len(markup), _STRETCH)
    tags = np.flatnonzero(codes == ord("<"))
    end_tags = tags[codes.take(tags + 1, mode="clip") == ord("/")]
    counts = (
        np.bincount(at // _STRETCH, minlength=len(starts)).tolist() for at in (tags, end_tags)
    )
    return zip(starts, *counts, strict=True)


def _is_in_a_tag(markup: bytes, start: int, end: int) -> bool:
    tag_end = markup.find(b">", max(markup.rfind(b"<", 0, start), 0))
    return not 0 <= tag_end < end
