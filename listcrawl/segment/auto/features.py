"""Lists as the network's input: a row for each word and the gap before it."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from listcrawl.model import HtmlList
from listcrawl.segment.auto import markup
from listcrawl.segment.auto.arrays import (
    Flags,
    Floats,
    Groups,
    Ints,
    Numbers,
    factorize,
    run_starts,
    shifted,
)
from listcrawl.segment.auto.enclosures import bracket_depths, in_quotes, protected_gaps
from listcrawl.segment.auto.peers import GapKeys, find_peers
from listcrawl.segment.auto.tokens import Tokens, tokenize
from listcrawl.segment.auto.traits import (
    CAPITALISED,
    LOWER_CASE,
    MARK_BITS,
    WORD_TRAITS,
    Gap,
    gap_traits,
    hashed,
    word_traits,
)

_CONTEXT_WORD = re.compile(r"[^\W\d_]{2,}")
CONTEXT_SIZE = 24
# The labelled lists show at most this many lines, so longer ones must look no different.
_MANY_LINES = 12
_HYPHEN = gap_traits("-").identity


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
    word_depth: Ints
    protected: Flags
    context: Ints


def encode(lists: Sequence[HtmlList]) -> Encoded:
    """Each line must have a word in it. A change here needs new weights."""
    lines = [line for html_list in lists for line in html_list.lines]
    tokens = tokenize(lines)
    word_types, word = factorize(tokens.words)
    gap_types, gap = factorize(tokens.gaps)
    word_table = _table([word_traits(text) for text in word_types])
    gap_table = _table([gap_traits(text) for text in gap_types])
    words = dict(zip(WORD_TRAITS, word_table[word].T, strict=True))
    gaps = dict(zip(Gap._fields, gap_table[gap].T, strict=True))
    inside, starts, ends = markup.read_markup(lines, tokens)

    is_first, is_word = run_starts(tokens.line), tokens.end > tokens.start
    has_edge = (starts | ends)[:, : markup.SOURCE_LINE_END].any(1)
    is_break = (gaps["is_space"] == 0) | has_edge | is_first | ~is_word
    quoted = in_quotes(gaps["quoting"], is_first)
    protected = protected_gaps(lines, tokens, gaps, words)
    is_set_off = inside[:, markup.LINK] | inside[:, markup.ITALIC] | quoted
    is_joined = ~is_break | ((gaps["identity"] == _HYPHEN) & ~has_edge & ~is_first & is_word)
    token = np.flatnonzero(is_word & ~_mid_phrase(words, is_joined, is_set_off, protected))
    line = tokens.line[token]
    sizes = np.array([len(html_list.lines) for html_list in lists])
    owner = np.repeat(np.arange(len(lists)), sizes)[line]

    word_depth, depth = (depths[token] for depths in bracket_depths(gaps, is_first))
    quoted, protected = quoted[token], protected[token]
    edge = markup.edge_signature(starts[token], ends[token])
    bare_edge = edge * gaps["is_space"][token]
    mark = np.where(is_first[token], 0, gaps["signature"][token] + 1) * 2 + (depth > 0)
    shapes = words["coarse_shape"]
    keys = GapKeys(edge, word[token], shapes[token - 1], shapes[token])
    peers, likeness = find_peers(Groups(owner, mark, bare_edge), keys, line, sizes[owner])

    measures = [
        is_first[token], ~is_word[token + 1], depth > 0, depth > 1, word_depth > 0,
        quoted, quoted & (gaps["quoting"][token] == 0), protected,
        np.minimum(sizes[owner], _MANY_LINES) / _MANY_LINES,
        *_distances(tokens, token, is_break), *likeness,
    ]  # fmt: skip
    dense = [
        inside[token], starts[token], ends[token], ends[token + 1],
        (gaps["marks"][token, None] >> np.arange(MARK_BITS)) & 1,
        bare_edge[:, None] == np.arange(1, markup.EDGE_KINDS + 1),
        np.array(measures, np.float32).T,
    ]  # fmt: skip
    return Encoded(
        tokens, token, line, owner, word[token], gap[token], gap[token + 1],
        word_table[:, :5], gap_table[:, :4], np.concatenate(dense, 1, dtype=np.float32),
        peers, depth, word_depth, protected, np.array([_context(each) for each in lists]),
    )  # fmt: skip


def _table(rows: Sequence[tuple[int, ...]]) -> Ints:
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(len(rows), -1)


def _mid_phrase(
    words: dict[str, Ints], is_joined: Flags, is_set_off: Flags, protected: Flags
) -> Flags:
    """Words that go unread, since fields almost never start at them.

    They are deep in a run of lower-case words, or inside a link, italics, a quotation or a value.
    A line's first and last words are always read.
    """
    is_alphabetic = (words["coarse_shape"] == LOWER_CASE) | (words["coarse_shape"] == CAPITALISED)
    within = (is_joined & is_set_off & is_alphabetic & shifted(is_alphabetic, 1)) | protected
    plain = (is_joined & (is_set_off | (words["is_plain"] > 0))) | protected
    is_deep = shifted(plain, 1) & plain & shifted(plain, -1) & shifted(plain, -2)
    unread: Flags = is_deep | (within & shifted(within, -1))
    return unread


def _distances(tokens: Tokens, token: Ints, is_break: Flags) -> list[Numbers]:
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
