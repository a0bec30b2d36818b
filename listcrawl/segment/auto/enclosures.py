"""What a word stands inside of: brackets, quotes, or a value that must not be cut."""

import re
from collections.abc import Sequence

import numpy as np
import regex

from listcrawl.model import HtmlList, Line
from listcrawl.segment.auto.arrays import Flags, Ints, shifted
from listcrawl.segment.auto.lexicon import KITCHEN_UNITS
from listcrawl.segment.auto.tokens import Tokens
from listcrawl.segment.auto.traits import NUMBER, mark_bits

_ADDRESS = re.compile(
    r"(?:https?://|ftp://|www\.|\b10\.\d{4,9}/)[^\s<>\"]+|(?<![\w.+-])[\w.+-]+@[\w.-]+"
)
_VALUE_IN_PARTS = re.compile(
    r"""(?=[($€£:aAPph])(?:
        \(\d{2,3}\)\ ?\d{3,5}[-.\ ]\d{4}\b                  # (512) 555-0142
        | ([$€£])\d[\d,.]{0,12}[kKM]?\ ?[-–]\ ?\1\d         # $3,800 – $7,600
        | :\d\d\ ?(?i:[ap]m)?\ ?[-–]\ ?\d\d?:\d\d\ ?(?i:[ap]\.?m)\b  # 2:30pm - 3:30pm
        | (?:(?<=\d\d):|(?<=\d)h)\d\d\ ?[-–]\ ?\d\d?[:h]\d\d\b  # 09:00 - 12:30, 9h00 - 12h30
        | (?<=\d)(?i:[ap]m\ ?[-–]\ ?\d\d?(?::\d\d)?\ ?[ap]m)\b  # 9am - 5pm
    )""",
    re.VERBOSE,
)
_MAY_HAVE_PARTS = re.compile(r"[-–)] ?[$€£]?\d")
_MIXED_FRACTION = re.compile(r"(?<![\w.,/-])\d\d? (?:[¼-¾⅐-⅞]|\d[/⁄]\d\d?(?= [^\W\d])|\d+⁄\d)")
_FRACTION_SIGN = re.compile("[/⁄¼-¾⅐-⅞]")
# An amount, and then words with no stronger separator among them: `2 cups rye flour, sifted`.
_LEADING_AMOUNT = re.compile(
    rf"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ /⁄.,–-]{{0,10}}(?:{'|'.join(sorted(KITCHEN_UNITS))})\.? "
    r"(?=[^\W\d])(?!plus |or |de )(?!.*(?::| [-–—|] ))",
    re.IGNORECASE,
)
# The forms in which one document is offered are one field: `[PDF] [HTML]`.
_FORMAT = r"(?:postscript|pdf|ps|html|dvi|latex|bibtex|epub|docx?|pptx?)\b"
_FORMATS = re.compile(rf"[ (\[](?i:{_FORMAT}(?:[][(),;|/ ]{{1,5}}{_FORMAT})+)")
# One field with several values, each with a remark: `guitar (1990–95), drums (1995–99)`.
_WHEN_OR_WHERE = r"\((?:\d{4}|\p{Ll}{2,9} \d)[^()]{0,80}\)"
_QUALIFIED_VALUES = regex.compile(
    rf"\b\p{{Ll}}{{2,30}} {_WHEN_OR_WHERE}(?:[,;] \p{{Ll}}[\p{{L}} ,/&-]{{1,60}} {_WHEN_OR_WHERE})+"
)
# The month may be in any script. A capital could as well start a title: `12 Bridges 1995`.
_WRITTEN_DATE = regex.compile(r"\b[0-3]?\d [\p{Ll}\p{Lo}\p{M}]{3,12} [12]\d{3}\b")
_YEAR_AFTER_A_WORD = re.compile(r" (?<![,.:;)–—] )[12]\d{3}")
# Each match starts at the gap's mark, which the search finds far sooner than a word.
_GAP_IN_A_VALUE = re.compile(
    r""",\ (?:[JS]n?r\b(?!\.?\ [A-Z][a-z])|Esq\b)                # Field, Jr.
    | ,\ I(?:II?|V)(?=:|\ [-–—]\ |\ \([^\d])                   # Field, III
    | \.(?:(?<=\b[Aa]pprox\.)|(?<=\bca\.))\ [$€£]?\d           # approx. $110
    | \.(?:(?<=\bM[rt]\.)|(?<=\bMrs\.)|(?<=\bProf\.))\ \w      # Mt. Ash
    """,
    re.VERBOSE,
)


def bracket_depths(gaps: dict[str, Ints], is_first: Flags) -> tuple[Ints, Ints]:
    """Open brackets at each word, and through its gap. A stray closer, as in `a)`, is ignored."""
    # A drop below any real depth before each line makes the running minimum start afresh there.
    level = (gaps["opens"] - gaps["closes"] - is_first * (1 << 26)).cumsum()
    lowest = level - gaps["opens"]
    floor = np.minimum.accumulate(lowest)
    return level - floor, lowest - floor


def in_quotes(quoting: Ints, is_first: Flags) -> Flags:
    latest = np.maximum.accumulate(np.where((quoting != 0) | is_first, np.arange(len(quoting)), 0))
    quoted: Flags = quoting[latest] > 0
    return quoted


def protected_gaps(
    lines: Sequence[Line], tokens: Tokens, gaps: dict[str, Ints], words: dict[str, Ints]
) -> Flags:
    """Gaps inside an address, a phone number or a range, or inside `1,200`, `3.5` and `4:05`."""
    is_number = words["coarse_shape"] == NUMBER
    protected: Flags = is_number & shifted(is_number, 1) & (gaps["is_tight"] > 0)
    protected &= (gaps["marks"] & mark_bits(",", ".", ":")) > 0
    for offset, line in zip(tokens.line_offset.tolist(), lines, strict=False):
        for match in _values_in(line.text):
            first = tokens.end.searchsorted(offset + match.start(), "right")
            protected[first + 1 : tokens.start.searchsorted(offset + match.end())] = True
        for match in _GAP_IN_A_VALUE.finditer(line.text):
            protected[tokens.start.searchsorted(offset + match.start())] = True
    return protected


def _values_in(text: str) -> list[re.Match[str] | regex.Match[str]]:
    """The slow patterns are tried only where a quick test gives them a chance."""
    values: list[re.Match[str] | regex.Match[str]] = list(_FORMATS.finditer(text))
    if _MAY_HAVE_PARTS.search(text):
        values += _VALUE_IN_PARTS.finditer(text)
    if "//" in text or "@" in text or "www." in text or "10." in text:
        values += _ADDRESS.finditer(text)
    if _FRACTION_SIGN.search(text):
        values += _MIXED_FRACTION.finditer(text)
    if not text.isascii() and _YEAR_AFTER_A_WORD.search(text):
        values += _WRITTEN_DATE.finditer(text)
    if "), " in text or "); " in text:
        values += _QUALIFIED_VALUES.finditer(text)
    return values


def after_amounts(lists: Sequence[HtmlList], tokens: Tokens) -> Flags:
    """The word after each line's amount, in lists where most lines start with one."""
    found = np.zeros(len(tokens.words), bool)
    offsets = iter(tokens.line_offset.tolist())
    for html_list in lists:
        ends = [
            offset + match.end()
            for line, offset in zip(html_list.lines, offsets, strict=False)
            if (match := _LEADING_AMOUNT.match(line.text))
        ]
        if 2 * len(ends) > len(html_list.lines):
            found[tokens.start.searchsorted(ends)] = True
    return found
