"""Lists as the network's input: a row for each word and the gap before it."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from listcrawl.model import HtmlList, Line
from listcrawl.segment.auto import markup
from listcrawl.segment.auto.arrays import Flags, Floats, Groups, Ints, factorize, run_starts
from listcrawl.segment.auto.tokens import Tokens, tokenize
from listcrawl.segment.auto.traits import MARK_BITS, Gap, Word, gap_traits, hashed, word_traits

_ADDRESS = re.compile(r"(?:https?://|ftp://|www\.|\b10\.\d{4,9}/)[^\s<>\"]+|(?<![\w.+-])[\w.+-]+@[\w.-]+")
_CONTEXT_WORD = re.compile(r"[^\W\d_]{2,}")
CONTEXT_SIZE = 24
# The labelled lists show at most this many lines, so longer ones must look no different.
_MANY_LINES = 12


class Encoded(NamedTuple):
    """Everything but `context`, `word_hashes` and `gap_hashes` has a row for each word kept."""

    tokens: Tokens
    token: Ints
    line: Ints
    owner: Ints
    """The list that the word is in."""
    word: Ints
    gap: Ints
    next_gap: Ints
    word_hashes: Ints
    gap_hashes: Ints
    dense: Floats
    peers: tuple[Groups, ...]
    """Ways to group like gaps across a list's lines."""
    depth: Ints
    """Brackets that stay open through the gap."""
    protected: Flags
    context: Ints


def encode(lists: Sequence[HtmlList]) -> Encoded:
    """Each list must have a word in it."""
    lines = [line for html_list in lists for line in html_list.lines]
    tokens = tokenize(lines)
    word_types, word = factorize(tokens.words)
    gap_types, gap = factorize(tokens.gaps)
    word_table = _table([word_traits(text) for text in word_types])
    gap_table = _table([gap_traits(text) for text in gap_types])
    words = dict(zip(Word._fields, word_table[word].T, strict=True))
    gaps = dict(zip(Gap._fields, gap_table[gap].T, strict=True))
    inside, starts, ends = markup.read_markup(lines, tokens)

    is_first = run_starts(tokens.line)
    is_word = tokens.end > tokens.start
    has_edge = (starts | ends)[:, : markup.BREAK + 3].any(1)
    is_break = (gaps["is_space"] == 0) | has_edge | is_first | ~is_word
    in_a_name = inside[:, markup.LINK] | inside[:, markup.ITALIC]
    token = np.flatnonzero(is_word & ~_mid_phrase(((words["is_plain"] > 0) | in_a_name) & ~is_break))
    line = tokens.line[token]
    sizes = np.array([len(html_list.lines) for html_list in lists])
    owner = np.repeat(np.arange(len(lists)), sizes)[line]

    word_depth, gap_depth = _bracket_depths(gaps, is_first)
    depth = gap_depth[token]
    quoted = _quoted(gaps["quoting"], is_first)
    protected = _protected(lines, tokens, gaps, words)[token]
    edge = _edge_signature(starts[token], ends[token])
    mark = np.where(is_first[token], 0, gaps["signature"][token] + 1) * 2 + (depth > 0)
    peers, likeness = _likeness(
        Groups(owner, mark, edge * gaps["is_space"][token]), edge, word[token],
        words["coarse_shape"][token - 1], words["coarse_shape"][token], line, sizes[owner],
    )  # fmt: skip
    columns = [
        inside[token], starts[token], ends[token], ends[token + 1],
        (gaps["marks"][token, None] >> np.arange(MARK_BITS)) & 1,
        (edge[:, None] == np.arange(1, 8)) & (gaps["is_space"][token, None] > 0),
        np.array([
            is_first[token], ~is_word[token + 1], depth > 0, depth > 1, word_depth[token] > 0,
            quoted[token], quoted[token] & (gaps["quoting"][token] == 0), protected,
            np.minimum(sizes[owner], _MANY_LINES) / _MANY_LINES,
            *_distances(tokens, token, is_break), *likeness,
        ], np.float32).T,
    ]  # fmt: skip
    return Encoded(
        tokens, token, line, owner, word[token], gap[token], gap[token + 1],
        word_table[:, :5], gap_table[:, :4], np.concatenate(columns, 1, dtype=np.float32),
        peers, depth, protected, np.array([_context(html_list) for html_list in lists]),
    )  # fmt: skip


def _table(rows: Sequence[tuple[int, ...]]) -> Ints:
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(len(rows), -1)


def _mid_phrase(is_plain: Flags) -> Flags:
    """No field starts deep in a run of lower-case or linked words, so those go unread."""
    middle: Flags = np.roll(is_plain, 1) & is_plain & np.roll(is_plain, -1) & np.roll(is_plain, -2)
    return middle


def _bracket_depths(gaps: dict[str, Ints], is_first: Flags) -> tuple[Ints, Ints]:
    """Open brackets at each word, and through its gap. A stray closer, as in `a)`, is ignored."""
    # A drop below any real depth before each line makes the running minimum start afresh there.
    level = (gaps["opens"] - gaps["closes"] - is_first * (1 << 26)).cumsum()
    lowest = level - gaps["opens"]
    floor = np.minimum.accumulate(lowest)
    return level - floor, lowest - floor


def _quoted(quoting: Ints, is_first: Flags) -> Flags:
    latest = np.maximum.accumulate(np.where((quoting != 0) | is_first, np.arange(len(quoting)), 0))
    quoted: Flags = quoting[latest] > 0
    return quoted


def _protected(
    lines: Sequence[Line], tokens: Tokens, gaps: dict[str, Ints], words: dict[str, Ints]
) -> Flags:
    """Gaps inside an address, or between the digits of `1,200`, `3.5` and `4:05`."""
    is_number = words["coarse_shape"] == 4
    protected: Flags = is_number & np.roll(is_number, 1) & (gaps["is_tight"] > 0)
    protected &= (gaps["marks"] & 0b111) > 0
    for offset, line in zip(tokens.line_offset.tolist(), lines, strict=False):
        if "/" in line.text or "@" in line.text or "www." in line.text:
            for match in _ADDRESS.finditer(line.text):
                first, after = tokens.start.searchsorted(np.add(match.span(), offset))
                protected[first + 1 : after] = True
    return protected


def _edge_signature(starts: Flags, ends: Flags) -> Ints:
    """The most telling element that starts or ends at each gap."""
    edges = [
        starts[:, markup.BLOCK] | ends[:, markup.BLOCK] | starts[:, markup.BREAK],
        ends[:, markup.BOLD], ends[:, markup.ITALIC], starts[:, markup.ITALIC],
        ends[:, markup.LINK], starts[:, markup.LINK], (starts | ends)[:, : markup.WITH_TEXT].any(1),
        np.ones(len(starts), bool),
    ]  # fmt: skip
    return len(edges) - 1 - np.array(edges).argmax(0)


def _likeness(
    marks: Groups, edge: Ints, word: Ints, left: Ints, right: Ints, line: Ints, line_count: Ints
) -> tuple[tuple[Groups, ...], list[Floats]]:
    """Groups of like gaps, and the share of the list's other lines that have a gap like each."""
    in_line = Groups(line, marks.label)
    before = in_line.ranks()
    after = in_line.sizes[in_line.label] - 1 - before
    peers = (
        Groups(marks.label, before),
        Groups(marks.label, after),
        Groups(marks.label, edge, left, right),
    )
    others = np.maximum(line_count - 1, 1)
    alike = (marks, *peers, Groups(marks.label, edge), Groups(marks.label, word))
    features = [
        *((groups.spread(line) - 1) / others for groups in alike),
        np.log1p(marks.sizes[marks.label] / line_count),
        before == 0, before == 1, after == 0, after == 1,
        np.log1p(before) / 2, np.log1p(after) / 2,
    ]  # fmt: skip
    return peers, features


def _distances(tokens: Tokens, token: Ints, is_break: Flags) -> list[Floats]:
    """How far each word is from its line's ends, and from the nearest mark or tag each way."""
    at = tokens.start[token]
    line = tokens.line[token]
    behind, ahead = at - tokens.line_offset[line], tokens.line_offset[line + 1] - at
    breaks = np.flatnonzero(is_break)
    previous = breaks[(breaks.searchsorted(token) - 1).clip(0)]
    following = breaks[breaks.searchsorted(token, "right")]
    lengths = [behind, ahead, np.minimum(at - tokens.start[previous], behind)]
    lengths.append(tokens.start[following] - at)
    return [*(np.log1p(length) / 2 - 1 for length in lengths), behind / (behind + ahead)]


def _context(html_list: HtmlList) -> list[int]:
    """Hashes of the list's tag, heading and surroundings, padded with zeros."""
    heading = _CONTEXT_WORD.findall(html_list.heading.lower())[:6]
    above = _CONTEXT_WORD.findall(" ".join(html_list.heading_path[-2:-1]).lower())[:3]
    names = [
        f"tag {html_list.tag}",
        *(f"heading {word[:6]}" for word in heading),
        *(f"above {word[:6]}" for word in above),
        *(f"around {word}" for word in dict.fromkeys(html_list.surroundings)),
    ]
    return [*map(hashed, names[:CONTEXT_SIZE]), *[0] * (CONTEXT_SIZE - len(names))]
