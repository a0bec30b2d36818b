"""What a word or a gap looks like, whatever stands around it. Names are hashed, never kept."""

import re
import struct
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from listcrawl.segment.auto import lexicon
from listcrawl.segment.auto.arrays import Ints

OPENERS = "([{（【〔［"
CLOSERS = ")]}）】〕］"
_QUOTE = re.compile(r"""``|''|["“”„«»「」『』《》]""")
_PLAIN_FORMS = str.maketrans(
    {
        **dict.fromkeys("–—―‒−－─", "–"),
        **dict.fromkeys("“”„«»「」『』《》", '"'),
        **dict.fromkeys("‘’`‚", "'"),
        **dict.fromkeys("·•∙●▪・｜│", "|"),
        **dict.fromkeys("→⇒⟶►➔", ">"),
        **dict.fromkeys("€£¥₽₹", "$"),
        **dict.fromkeys("，、،", ", "),
        **dict.fromkeys("。।", ". "),
        **dict.fromkeys("（【〔", " ("),
        **dict.fromkeys("）】〕", ") "),
        "：": ": ", "；": "; ", "؛": "; ", "／": " / ", "‐": "-", "‑": "-", "…": "...",
    }
)  # fmt: skip
_MARKS = ",.:;-–()[]\"'/|!?&%$=*>#+@"
_COARSE_SHAPES = "aAY9"
LOWER_CASE, CAPITALISED, _, NUMBER = range(1, len(_COARSE_SHAPES) + 1)
_ROMAN = re.compile(r"[IVXLC]{1,6}")
_WORD_CLASSES = (
    lexicon.CONNECTIVES,
    lexicon.ANNOUNCERS,
    lexicon.ABBREVIATIONS,
    lexicon.PARTICLES,
    lexicon.PUBLISHING,
    lexicon.VENUES,
    lexicon.LOCATORS,
)


def hashed(name: str) -> int:
    return crc32(name.encode("utf-8", "replace"))


# The first five are hashes, which pick rows of the weights.
WORD_TRAITS = ("identity", "shape", "suffix", "kind", "length", "coarse_shape", "is_plain")
# The shape of a word such as `✓` or `★★★☆☆`.
SYMBOLS = hashed("shape symbols")
_pack = struct.Struct(f"{len(WORD_TRAITS)}q").pack

_KINDS = {
    word: "".join(str(number) for number, members in enumerate(_WORD_CLASSES) if word in members)
    for word in frozenset.union(*_WORD_CLASSES)
}


def word_table(words: Sequence[str]) -> Ints:
    """A row for each word, and a column for each of `WORD_TRAITS`."""
    return np.frombuffer(b"".join(map(_packed_traits, words)), np.int64).reshape(len(words), -1)


@lru_cache(maxsize=1 << 17)
def _packed_traits(word: str) -> bytes:
    lower, shape = word.lower(), word_shape(word)
    suffix = lower[-3:] if len(word) > 4 and shape[0] in "aA" else ""
    common = _common_traits(shape, _KINDS.get(lower, ""), min(len(word), 12))
    return _pack(hashed(lower), common[0], hashed("suffix " + suffix), *common[1:])


@lru_cache(maxsize=1 << 12)
def _common_traits(shape: str, kind: str, length: int) -> tuple[int, ...]:
    names = (f"shape {shape}", f"kind {kind}", f"length {length}")
    return *map(hashed, names), _COARSE_SHAPES.find(shape[0]) + 1, shape in ("aa", "a")


def word_shape(word: str) -> str:
    if word.isalpha():
        if word.islower():
            return "aa" if len(word) > 1 else "a"
        if word.isupper():
            return f"A{min(len(word), 5)}" + ("roman" if _ROMAN.fullmatch(word) else "")
        if word.istitle():
            return "Aa"
        if word == word.lower():
            return "A uncased hangul" if "가" <= word[0] <= "힣" else "A uncased"
        return "AaA" if word[0].isupper() else "aA"
    if word.isdecimal():
        return _number_shape(word)
    if not word[:1].isalnum():
        return "symbols"
    classes = ("9" if c.isdigit() else "A" if c.isupper() else "a" for c in word[:12])
    return re.sub(r"(.)\1+", r"\1", "".join(classes))[:4] + " mixed"


def _number_shape(digits: str) -> str:
    if len(digits) == 4 and 1000 <= int(digits) < 2100:
        return "Y" if int(digits) >= 1700 else "Y early"
    could_be_a_day = len(digits) == 2 and int(digits) <= 31
    return f"9 {min(len(digits), 7)} {digits[0] == '0'} {could_be_a_day}"


class GapTraits(NamedTuple):
    identity: int
    as_next: int
    first_mark: int
    last_mark: int
    signature: int
    """Equal for gaps that would play the same part between two fields."""
    marks: int
    """A bit for each of the common marks, for any other mark, and for the spaces around them."""
    closes: int
    opens: int
    quoting: int
    """1 if a quotation opens here, -1 if one ends."""
    is_space: int
    is_tight: int


MARK_NAMES = (*_MARKS, "other mark", "space before", "space after", "no space")


@cache
def mark_bits(*names: str) -> int:
    return sum(1 << MARK_NAMES.index(name) for name in names)


@lru_cache(maxsize=1 << 14)
def gap_traits(gap: str) -> GapTraits:
    plain = gap.replace("``", '"').replace("''", '"').translate(_PLAIN_FORMS)
    plain = re.sub(r"--+", "–", plain).replace(" - ", " – ")
    plain = "".join("*" if unicodedata.category(c) == "So" and c != "°" else c for c in plain)
    plain = re.sub(r"([^.])\1+", r"\1", re.sub(r"\.{3,}", "...", plain))
    marks = plain.replace(" ", "")
    bits = [mark in marks for mark in _MARKS]
    bits += [bool(marks.strip(_MARKS)), plain[:1] == " ", plain[-1:] == " ", " " not in plain]
    closes, opens = _unmatched_brackets(gap)
    return GapTraits(
        identity=hashed("gap " + plain),
        as_next=hashed("next " + plain),
        first_mark=hashed("first " + marks[:1]),
        last_mark=hashed("last " + marks[-1:]),
        signature=hashed(_signature(marks, spaced=" " in plain)) >> 12,
        marks=sum(bit << place for place, bit in enumerate(bits)),
        closes=closes,
        opens=opens,
        quoting=_quoting(gap),
        is_space=gap == " ",
        is_tight=" " not in plain and bool(plain),
    )


def _signature(marks: str, spaced: bool) -> str:
    """The gap's strongest mark, so that `) – ` and `" – ` are alike."""
    if not spaced and not set(marks) & set("([:"):
        return "tight " + marks[:1]
    marks = marks.replace("-", "–")
    return next((mark for mark in '–|:([;,).]"' if mark in marks), marks[:1])


def _unmatched_brackets(gap: str) -> tuple[int, int]:
    closes = opens = 0
    for mark in gap:
        if mark in OPENERS:
            opens += 1
        elif mark in CLOSERS:
            closes, opens = (closes, opens - 1) if opens else (closes + 1, 0)
    return closes, opens


def _quoting(gap: str) -> int:
    quotes = list(_QUOTE.finditer(gap))
    if not quotes:
        return 0
    last = quotes[-1]
    if last[0] in ("``", "„", "「", "『", "《", "«"):
        return 1
    if last[0] in ("''", "”", "」", "』", "》"):
        return -1
    return -1 if " " in gap[last.end() :] else 1
