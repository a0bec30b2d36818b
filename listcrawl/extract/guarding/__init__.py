"""Refuse or tame, before parsing, the markup that would cost the parser minutes or gigabytes.

The parser takes time in proportion to the square of the depth, and copies each unclosed formatting
element into every later block. Pages too small or too tidy for either to matter skip the scan.
"""

import re

from listcrawl.extract.guarding.formatting import weight
from listcrawl.extract.guarding.scan import rewrite
from listcrawl.extract.limits import check_count
from listcrawl.extract.tags import FORMATTING
from listcrawl.options import Limits

_HARMLESS_TAGS = 20_000
_HARMLESS_BYTES = 2_000_000
_HARMLESS_COPIES = 200_000
_HARMLESS_UNCLOSED = 100
_LONG_TAG = 16_000

_PLAIN_ATTRIBUTES = rb'(?: [\w-]++="[^"<]*+")*+'
# A formatting tag, unless its end tag follows after nothing but text and plain inline tags.
_MAYBE_UNCLOSED = re.compile(
    rb"<(?=[bcefinstuBCEFINSTU])(?i:(%b)(?=[\s/>])(?!%b>(?:[^<]++|</?(?!\1\b)"
    rb"(?:a|span|abbr|bdi|br|sup|sub|b|i)%b>){0,20}+</\1>))([^<>]*+)"
    % ("|".join(sorted(FORMATTING)).encode(), _PLAIN_ATTRIBUTES, _PLAIN_ATTRIBUTES)
)


def tamed(markup: bytes, limits: Limits) -> bytes:
    """Markup with the same text that is safe to parse, or a `PageRefusedError`."""
    tags = markup.count(b"<")
    check_count(tags, limits.tags, "tags")
    return markup if _is_harmless(markup, tags, limits) else rewrite(markup, limits)


def _is_harmless(markup: bytes, tags: int, limits: Limits) -> bool:
    if tags > _HARMLESS_TAGS or len(markup) > _HARMLESS_BYTES:
        return False
    if tags > limits.depth and tags - 2 * markup.count(b"</") > limits.depth:
        return False
    stretches = range(0, len(markup) - _LONG_TAG, _LONG_TAG)
    if any(_is_in_long_tag(markup, start) for start in stretches):
        return False
    unclosed = _MAYBE_UNCLOSED.findall(markup)
    copies = tags * sum(weight(len(attributes)) for _, attributes in unclosed)
    return len(unclosed) <= _HARMLESS_UNCLOSED and copies <= _HARMLESS_COPIES


def _is_in_long_tag(markup: bytes, start: int) -> bool:
    if markup.find(b">", start, start + _LONG_TAG) >= 0:
        return False
    return markup.rfind(b"<", 0, start + 1) > markup.rfind(b">", 0, start)
