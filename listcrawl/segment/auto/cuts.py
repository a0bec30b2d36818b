"""From the network's odds for each gap to cells that make sense together."""

from typing import NamedTuple

import numpy as np

from listcrawl.model import Cut, Line
from listcrawl.segment.auto.arrays import Flags, Floats, Groups, Ints, run_starts
from listcrawl.segment.auto.edges import widen
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.lexicon import ANNOUNCERS, CONNECTIVES, JOINERS
from listcrawl.segment.auto.tokens import Tokens

# Leaving a word out is the one mistake that loses text, so it takes better than even odds.
JOINER_ODDS = 3.0
_CERTAIN = 20.0
_BRACKET_ODDS = 2.0


class Cells(NamedTuple):
    """`first`, `line` and `owner` have a row for each cell, in reading order."""

    first: Ints
    line: Ints
    owner: Ints
    words: Groups
    odds: Floats
    """For each word, the log-odds that it was right to cut before it, or not to."""


def choose_cells(encoded: Encoded, logits: Floats) -> Cells:
    logits = np.where(encoded.protected, -_CERTAIN, logits)
    logits[run_starts(encoded.line)] = _CERTAIN
    starts = logits > 0
    _respect_brackets(encoded, logits, starts)
    _close_brackets(encoded, logits, starts)
    first, odds = np.flatnonzero(starts), np.where(starts, logits, -logits)
    return Cells(first, encoded.line[first], encoded.owner[first], Groups(starts.cumsum()), odds)


def _respect_brackets(encoded: Encoded, logits: Floats, starts: Flags) -> None:
    """A bracket is cut inside only if it is also cut off at both ends. The likelier way wins."""
    depth = encoded.depth
    for at in np.flatnonzero(starts & (depth > 0)).tolist():
        if not starts[at]:
            continue
        opening, closing = at, at
        while depth[opening] > 0:
            opening -= 1
        while closing < len(depth) and depth[closing] > 0:
            closing += 1
        inner = slice(opening + 1, closing)
        ends = [end for end in (opening, closing) if end < len(depth) and not starts[end]]
        if logits[inner].clip(0).sum() + logits[ends].sum() >= 0:
            starts[ends] = True
        else:
            starts[inner] = False


def _close_brackets(encoded: Encoded, logits: Floats, starts: Flags) -> None:
    """Where a bracket alone starts a cell, the cell ends with it, or neither cut is made."""
    depth, gaps = encoded.depth, encoded.tokens.gaps
    is_inner = starts & ~run_starts(encoded.line) & (depth == 0)
    for at in np.flatnonzero(is_inner & (encoded.word_depth > 0)).tolist():
        closing = at + 1
        while closing < len(depth) and depth[closing] > 0:
            closing += 1
        if closing == len(depth) or starts[closing] or gaps[encoded.token[at]].strip(" .)([（"):
            continue
        if encoded.protected[closing]:
            continue
        if logits[at] + logits[closing] + _BRACKET_ODDS >= 0:
            starts[closing] = True
        elif not starts[at + 1 : closing].any():
            starts[at] = False


def place_cells(lines: list[Line], encoded: Encoded, joiner: Floats, cells: Cells) -> list[Cut]:
    """Each cell's extent in its line, without joining words and separators."""
    tokens = encoded.tokens
    opening = encoded.token[cells.first]
    # A cell runs up to the next one, so that the words that went unread are in it too.
    line_ends = np.flatnonzero(tokens.end == tokens.start)
    closing = np.minimum(np.append(opening[1:], line_ends[-1]), line_ends[cells.line]) - 1
    is_joiner = np.zeros(len(tokens.words), bool)
    is_joiner[encoded.token] = joiner > JOINER_ODDS
    for cell in np.flatnonzero(is_joiner[opening] & (closing > opening)).tolist():
        opening[cell] = _after_joiners(tokens, is_joiner, opening[cell], closing[cell])
    lows = np.where(opening > 0, tokens.end[opening - 1], 0)
    bounds = np.array([tokens.start[opening], tokens.end[closing], lows, tokens.start[closing + 1]])
    bounds -= tokens.line_offset[cells.line]
    cuts: list[Cut] = []
    previous_line = previous_end = -1
    for line, start, end, low, high in zip(cells.line.tolist(), *bounds.tolist(), strict=True):
        low = max(low, previous_end) if line == previous_line else low
        cuts.append(widen(lines[line].text, start, end, low, high))
        previous_line, previous_end = line, cuts[-1][1]
    return cuts


def _after_joiners(tokens: Tokens, is_joiner: Flags, first: int, last: int) -> int:
    """A phrase such as `directed by` goes as a whole or not at all, and `by-law` stays."""
    end = first
    while end < last and is_joiner[end]:
        end += 1
    *run, following = map(str.lower, tokens.words[first : end + 1])
    goes_on = tokens.gaps[end] in "-/" or (run[-1] in ANNOUNCERS and following in CONNECTIVES)
    return end if JOINERS.issuperset(run) and not goes_on else first
