"""Which elements a reader sees, and which of them stand apart as blocks."""

import re
from collections.abc import Mapping
from functools import lru_cache

from selectolax.lexbor import LexborNode

Attributes = Mapping[str, str | None]

LISTS = frozenset({"ul", "ol", "menu", "dir", "dl"})
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = HEADINGS | frozenset(
    """address article aside blockquote button caption center dd details div dt fieldset
    figcaption figure footer form header hgroup hr legend li listing main nav p pre section summary
    table td th tr xmp""".split()
)
NEVER_TEXT = frozenset(
    """annotation annotation-xml audio canvas datalist head iframe link meta noembed noframes
    noscript rp rt rtc script select style svg template textarea title video""".split()
)

_HIDING_CLASSES = frozenset(
    """sortkey mw-editsection editsection mw-cite-backlink mw-ref
    Inline-Template Template-Fact geo-nondefault geo-multi-punct headerlink footnote-ref
    footnote-reference footnote-backref sr-only visually-hidden visuallyhidden screen-reader-text
    katex-html""".split()
)
_MARK_CLASSES = frozenset({"reference", "noprint", "footnote"})
_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))", re.I
)
_BLOCK_STYLE = re.compile(r"display\s*:\s*(?:block|flex|grid|table|list-item)", re.I)
_BRACKETED_MARK = re.compile(r"\s*(?:\[[^\[\]]{1,30}\]\s*)+")


def is_hidden(tag: str, attributes: Attributes) -> bool:
    if "hidden" in attributes and attributes["hidden"] != "until-found":
        return True
    if (style := attributes.get("style")) and _HIDING_STYLE.search(style):
        return True
    if (classes := attributes.get("class")) and _classes_hide(tag, classes):
        return True
    return attributes.get("role") in ("doc-noteref", "doc-backlink")


@lru_cache(maxsize=4096)
def _classes_hide(tag: str, classes: str) -> bool:
    names = classes.split()
    return not _HIDING_CLASSES.isdisjoint(names) or (
        tag == "sup" and not _MARK_CLASSES.isdisjoint(names)
    )


def is_styled_as_block(attributes: Attributes) -> bool:
    return bool((style := attributes.get("style")) and _BLOCK_STYLE.search(style))


def is_footnote_mark(sup: LexborNode) -> bool:
    """A superscript in square brackets, or a short one that links to a place on its own page."""
    child = sup.first_child
    text = sup.text()
    if _BRACKETED_MARK.fullmatch(text):
        return True
    return len(text.strip()) <= 4 and (_links_within_page(child) or _links_within_page(sup.parent))


def _links_within_page(node: LexborNode | None) -> bool:
    return node is not None and node.tag == "a" and (node.attributes.get("href") or "")[:1] == "#"
