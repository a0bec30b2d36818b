"""What a list's punctuation settles alone, when its lines all follow one plain pattern.

The network weighs the words too, and so has doubts about words that it never met.
"""

import numpy as np

from listcrawl.segment.auto.arrays import Flags, Groups
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.traits import SYMBOLS, mark_bits

_MOST_LINES = 0.66
_SEPARATORS = ("–", "|", ":", "(", ")", "[", "]")
_OTHER_MARKS = (",", ".", ";", '"', "/", "=", ">", "*", "!", "?", "other mark")


def surplus_dashes(encoded: Encoded) -> Flags:
    """Dashes within a line's last text, where most lines have fewer: `Artist - Title - Part Two`.

    Markup at the dash, or a number on either side, would speak for a further field.
    """
    is_dash = _has(encoded, "–") & _has(encoded, "space before") & _has(encoded, "space after")
    is_dash &= ~encoded.is_first & (encoded.depth == 0)
    if not is_dash.any():
        return is_dash
    lines = Groups(encoded.line)
    counts = np.bincount(lines.label, is_dash)
    lists = Groups(encoded.owner[lines.starts])
    fewest = np.minimum.reduceat(counts, lists.starts)[lists.label]
    is_usual = (np.bincount(lists.label, counts == fewest) / lists.sizes)[lists.label] > _MOST_LINES
    so_far = is_dash.cumsum()
    rank = so_far - so_far[lines.starts][lines.label]
    surplus: Flags = is_dash & (is_usual & (fewest > 0))[lines.label] & (rank > fewest[lines.label])
    surplus &= ~encoded.follows_tag & ~_has(encoded, "(", ")", '"')
    words = encoded.tokens.words
    for at in np.flatnonzero(surplus).tolist():
        token = encoded.token[at]
        surplus[at] = words[token - 1].isalpha() and words[token].isalpha()
    return surplus


def stops_in_names(encoded: Encoded) -> Flags:
    """The stop in `report.pdf` or `example.org`."""
    found = _has(encoded, ".") & _has(encoded, "no space") & ~encoded.follows_tag
    tokens = encoded.tokens
    for at in np.flatnonzero(found).tolist():
        token = encoded.token[at]
        found[at] = tokens.gaps[token] == "." and tokens.words[token][0].islower()
    return found


def plain_cells(encoded: Encoded, starts: Flags, never_cut: Flags) -> Flags:
    """For each cell: separators that most lines have enclose it, and no mark or tag is inside."""
    is_first = encoded.is_first
    is_separator = _has(encoded, *_SEPARATORS) & ~(_has(encoded, "no space") & _has(encoded, "–"))
    is_separator |= encoded.follows_break | _are_commas_of_a_grid(encoded, starts)
    is_separator |= even_wide_gaps(encoded) | (encoded.word_hashes[encoded.word, 1] == SYMBOLS)
    is_separator |= _has(encoded, ">") & _has(encoded, "space before") & ~_has(encoded, "(", ",")
    is_marked = is_separator | _has(encoded, *_OTHER_MARKS) | encoded.follows_tag
    is_inner_mark = is_marked & ~starts & ~never_cut

    # A break or a tag that only one line has, in the middle of a phrase, is no mark.
    like_gaps, tokens = encoded.like_gaps[0], encoded.tokens
    for at in np.flatnonzero(is_inner_mark & (like_gaps.sizes[like_gaps.label] == 1)).tolist():
        token = encoded.token[at]
        is_mid_phrase = tokens.words[token - 1].islower() or tokens.words[token].islower()
        is_inner_mark[at] = tokens.gaps[token] != " " or not is_mid_phrase

    first = np.flatnonzero(starts)
    owner, opens_line = encoded.owner[first], is_first[first]
    line_counts = np.bincount(owner[opens_line])[owner]
    places = Groups(owner, Groups(encoded.line[first]).ranks()).label
    is_usual = np.bincount(places, is_separator[first])[places] > _MOST_LINES * line_counts
    is_clear = encoded.always_cut[first] | (is_separator[first] & is_usual & (line_counts > 2))
    is_whole_line = opens_line & np.roll(opens_line, -1)
    plain: Flags = is_clear & np.roll(is_clear, -1) & ~is_whole_line
    return plain & ~np.logical_or.reduceat(is_inner_mark, first)


def even_wide_gaps(encoded: Encoded) -> Flags:
    """Tabs or runs of spaces with no mark beside them, where all lines have equally many."""
    is_wide = encoded.follows_wide_gap & ~encoded.is_first
    if not is_wide.any():
        return is_wide
    is_wide &= ~_has(encoded, *_SEPARATORS, *_OTHER_MARKS) & ~encoded.never_cut
    return is_wide & _in_every_line(encoded, is_wide, at_least=1)


def _are_commas_of_a_grid(encoded: Encoded, starts: Flags) -> Flags:
    """Commas, where they alone cut every line into the same three or more cells."""
    is_comma = _has(encoded, ",", ";") & ~encoded.never_cut & ~encoded.is_first
    is_odd = (is_comma != starts) & ~encoded.is_first
    is_grid = (np.bincount(encoded.owner, is_odd) == 0)[encoded.owner]
    found: Flags = is_comma & is_grid & _in_every_line(encoded, is_comma, at_least=2)
    return found


def _in_every_line(encoded: Encoded, gaps: Flags, at_least: int) -> Flags:
    """For each word: its list has three lines or more, all with equally many of these gaps."""
    firsts = np.flatnonzero(encoded.is_first)
    counts, lists = np.add.reduceat(gaps, firsts, dtype=np.int64), Groups(encoded.owner[firsts])
    fewest, most = (each.reduceat(counts, lists.starts) for each in (np.minimum, np.maximum))
    is_even: Flags = (fewest == most) & (fewest >= at_least) & (lists.sizes > 2)
    return is_even[encoded.owner]


def _has(encoded: Encoded, *marks: str) -> Flags:
    found: Flags = encoded.marks & mark_bits(*marks) > 0
    return found
