"""Lists as the network's input: a row for each word and the gap before it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from listcrawl.model import HtmlList
from listcrawl.segment.auto import markup as tags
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
from listcrawl.segment.auto.context import context_features, context_hashes
from listcrawl.segment.auto.enclosures import (
    after_amounts,
    bracket_depths,
    in_quotes,
    protected_gaps,
)
from listcrawl.segment.auto.tokens import Tokens, tokenize
from listcrawl.segment.auto.traits import (
    CAPITALISED,
    LOWER_CASE,
    MARK_NAMES,
    WORD_TRAITS,
    GapTraits,
    gap_traits,
    mark_bits,
    word_table,
)

# The labelled lists show at most this many lines, so longer ones must look no different.
_MANY_LINES = 12
_HYPHEN = gap_traits("-").identity
_FLAG_NAMES = (
    *(
        f"{family} {where}"
        for where in ("around", "starts", "has ended", "ends next")
        for family in tags.FAMILIES
    ),
    *(f"gap has {mark}" for mark in MARK_NAMES),
    *(f"only a space and {edge}" for edge in tags.EDGE_KINDS),
)


class Encoded(NamedTuple):
    """Arrays have a row for each word that is read, unless they say otherwise."""

    tokens: Tokens
    token: Ints
    line: Ints
    owner: Ints
    """The list that the word is in."""
    word: Ints
    gap: Ints
    next_gap: Ints
    attributes: Ints
    word_hashes: Ints
    """The traits of each distinct word, which `word` indexes. The next two are alike."""
    gap_hashes: Ints
    attribute_hashes: Ints
    dense: Floats
    like_gaps: tuple[Groups, ...]
    """Ways to group the gaps that play the same part in a list's lines."""
    depth: Ints
    """Brackets that stay open through the gap."""
    word_depth: Ints
    never_cut: Flags
    always_cut: Flags
    is_first: Flags
    """Of its line."""
    marks: Ints
    """Of the gap, as `mark_bits`."""
    follows_colon: Flags
    follows_wide_gap: Flags
    follows_break: Flags
    """A line break, or the edge of a block or of bold text, is in the gap."""
    follows_tag: Flags
    context_hashes: Ints
    """A row for each list, as in `context`."""
    context: Floats
    feature_names: tuple[str, ...]
    """Of the columns of `dense` and `context`."""


def encode(lists: Sequence[HtmlList]) -> Encoded:
    """Each line must have a word in it. A change here needs new weights."""
    lines = [line for html_list in lists for line in html_list.lines]
    tokens = tokenize(lines)
    word_types, word = factorize(tokens.words)
    gap_types, gap = factorize(tokens.gaps)
    of_words, of_gaps = word_table(word_types), np.array(list(map(gap_traits, gap_types)))
    words = dict(zip(WORD_TRAITS, of_words.T.take(word, 1), strict=True))
    gaps = dict(zip(GapTraits._fields, of_gaps.T.take(gap, 1), strict=True))
    inside, starts, ends, attributes, attribute_hashes = tags.read_markup(lines, tokens)

    is_first, is_word = run_starts(tokens.line), tokens.end > tokens.start
    has_edge = np.logical_or.reduce((starts | ends)[:, : tags.SOURCE_LINE_END], 1)
    is_break = (gaps["is_space"] == 0) | has_edge | is_first | ~is_word
    quoted = in_quotes(gaps["quoting"], is_first)
    follows_amount = after_amounts(lists, tokens)
    always_cut = starts[:, tags.DEFINITION] | _at_struck_amount(starts, ends, words)
    always_cut |= follows_amount
    protected = protected_gaps(lines, tokens, gaps, words) & ~always_cut
    is_set_off = inside[:, tags.LINK] | inside[:, tags.ITALIC] | quoted
    is_joined = ~is_break | ((gaps["identity"] == _HYPHEN) & ~has_edge & ~is_first & is_word)
    is_unread = _mid_phrase(words, is_joined, is_set_off, protected) & ~always_cut
    token = np.flatnonzero(is_word & ~is_unread)
    line = tokens.line[token]
    sizes = np.array([len(html_list.lines) for html_list in lists])
    owner = np.repeat(np.arange(len(lists)), sizes)[line]

    word_depth, depth = (depths[token] for depths in bracket_depths(gaps, is_first))
    edge = tags.edge_signature(starts[token], ends[token])
    bare_edge = edge * gaps["is_space"][token]
    mark = np.where(is_first[token], 0, gaps["signature"][token] + 1) * 2 + (depth > 0)
    # The token before a line's first is the empty one that ends a line, in any batch.
    shapes = words["coarse_shape"]
    keys = _GapKeys(edge, word[token - 1], word[token], shapes[token - 1], shapes[token])
    like_gaps, shares = _compare_lines(Groups(owner, mark, bare_edge), keys, line, sizes[owner])

    measures = {
        "first word": is_first[token],
        "last word": ~is_word[token + 1],
        "gap in brackets": depth > 0,
        "gap in two brackets": depth > 1,
        "word in brackets": word_depth > 0,
        "word in quotes": quoted[token],
        "gap in quotes": quoted[token] & (gaps["quoting"][token] == 0),
        "gap in a value": protected[token],
        "lines": np.minimum(sizes[owner], _MANY_LINES) / _MANY_LINES,
        **_distances(tokens, token, is_break),
        **shares,
    }
    marks = gaps["marks"][token]
    dense = [
        inside[token], starts[token], ends[token], ends[token + 1],
        marks[:, None] & (1 << np.arange(len(MARK_NAMES))) > 0,
        bare_edge[:, None] == np.arange(1, len(tags.EDGE_KINDS) + 1),
        np.array(list(measures.values()), np.float32).T,
    ]  # fmt: skip
    # What follows an amount is one name, up to the first mark or tag.
    names_ingredient = np.isin(line, tokens.line[follows_amount]) & ~is_break[token]
    contexts = [context_features(html_list) for html_list in lists]
    return Encoded(
        tokens, token, line, owner, word[token], gap[token], gap[token + 1], attributes[token],
        of_words[:, :5], of_gaps[:, :4], attribute_hashes,
        np.concatenate(dense, 1, dtype=np.float32), like_gaps, depth, word_depth,
        protected[token] | names_ingredient, always_cut[token] | is_first[token],
        is_first[token], marks, (marks & mark_bits(":") > 0) & ~protected[token],
        starts[token, tags.WIDE_GAP],
        starts[token][:, [tags.BREAK, tags.BLOCK, tags.BOLD]].any(1) | ends[token, tags.BLOCK],
        has_edge[token],
        np.array([context_hashes(html_list) for html_list in lists]),
        np.array([list(each.values()) for each in contexts], np.float32),
        (*_FLAG_NAMES, *measures, *contexts[0]),
    )  # fmt: skip


def _at_struck_amount(starts: Flags, ends: Flags, words: dict[str, Ints]) -> Flags:
    """The gap between a struck number and the next one: an old price and the new one."""
    is_number = words["coarse_shape"] > CAPITALISED
    found: Flags = ends[:, tags.STRUCK] & ~starts[:, tags.STRUCK] & is_number
    return found


def _mid_phrase(
    words: dict[str, Ints], is_joined: Flags, is_set_off: Flags, protected: Flags
) -> Flags:
    """Words that go unread, for speed, since fields almost never start at them.

    They are deep in a run of lower-case words, or inside a link, italics, a quotation or a value.
    A line's first and last words are always read.
    """
    is_alphabetic = (words["coarse_shape"] == LOWER_CASE) | (words["coarse_shape"] == CAPITALISED)
    within = (is_joined & is_set_off & is_alphabetic & shifted(is_alphabetic, 1)) | protected
    plain = (is_joined & (is_set_off | (words["is_plain"] > 0))) | protected
    is_deep = shifted(plain, 1) & plain & shifted(plain, -1) & shifted(plain, -2)
    unread: Flags = is_deep | (within & shifted(within, -1))
    return unread


def _distances(tokens: Tokens, token: Ints, is_break: Flags) -> dict[str, Numbers]:
    """How far each word is from its line's ends, and from the nearest mark or tag each way."""
    at = tokens.start[token]
    line = tokens.line[token]
    behind, ahead = at - tokens.line_offset[line], tokens.line_offset[line + 1] - at
    breaks = np.flatnonzero(is_break)
    previous = np.append(0, tokens.start[breaks])[breaks.searchsorted(token)]
    following = breaks[breaks.searchsorted(token, "right")]
    lengths = {
        "from line start": behind,
        "to line end": ahead,
        "from last mark": np.minimum(at - previous, behind),
        "to next mark": tokens.start[following] - at,
    }
    scaled = {name: np.log1p(length) / 2 - 1 for name, length in lengths.items()}
    return scaled | {"place in line": behind / (behind + ahead)}


class _GapKeys(NamedTuple):
    """What two gaps may have in common, besides their strongest mark."""

    edge: Ints
    left_word: Ints
    right_word: Ints
    left_shape: Ints
    right_shape: Ints


def _compare_lines(
    marks: Groups, keys: _GapKeys, line: Ints, line_count: Ints
) -> tuple[tuple[Groups, ...], dict[str, Numbers]]:
    """Groups of like gaps, and the share of the list's other lines that have a gap like each.

    A separator is a gap that most lines have.
    """
    in_line = Groups(line, marks.label)
    before, count = in_line.ranks(), in_line.sizes[in_line.label]
    after = count - 1 - before
    alike = {
        "rank": Groups(marks.label, before),
        "rank from the end": Groups(marks.label, after),
        "shapes": Groups(marks.label, keys.edge, keys.left_shape, keys.right_shape),
        "next word": Groups(marks.label, keys.right_word),
        "last word": Groups(marks.label, keys.left_word),
        "tag": Groups(marks.label, keys.edge),
        "count": Groups(marks.label, count),
        "anywhere": marks,
    }
    others = np.maximum(line_count - 1, 1)
    features: dict[str, Numbers] = {
        **{
            f"lines with this mark, {key}": (g.spread(line) - 1) / others
            for key, g in alike.items()
        },
        "this mark in a mean line": np.log1p(marks.sizes[marks.label] / line_count),
        "first of this mark": before == 0,
        "second of this mark": before == 1,
        "last of this mark": after == 0,
        "last but one of this mark": after == 1,
        "this mark before": np.log1p(before) / 2,
        "this mark after": np.log1p(after) / 2,
    }
    return tuple(alike.values())[:4], features
