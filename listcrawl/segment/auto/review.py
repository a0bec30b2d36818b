"""A second look at each doubtful gap: would a cut make cells like those of the other lines?"""

import re

import numpy as np

from listcrawl.segment.auto.arrays import (
    Flags,
    Floats,
    Groups,
    Ints,
    Numbers,
    run_starts,
    sigmoid,
    unit,
)
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.network import Reading
from listcrawl.segment.auto.trees import Trees

DOUBTFUL_ODDS = 6.0
# The network is surer than it has reason to be.
NETWORK_WEIGHT = 0.5
_BARELY = 1.5
_PEER_WEIGHT = 0.7
_SPACED_DASH = re.compile(" [-–|] ")


def reviewed(encoded: Encoded, reading: Reading, trees: Trees | None) -> Floats:
    """Log-odds of a cut before each word."""
    logits = reading.cut * np.float32(NETWORK_WEIGHT)
    if trees is None:
        return logits
    if len(doubtful := doubtful_gaps(encoded, reading)):
        logits[doubtful] += trees.odds(circumstances(encoded, reading, doubtful))
    logits += _peer_pressure(encoded, logits)
    logits[_always_present(encoded, logits)] = _BARELY
    return logits


def _peer_pressure(encoded: Encoded, logits: Floats) -> Floats:
    """A list is right only if all its lines are, so like gaps should fall the same way."""
    leaning, pressure = 2 * sigmoid(logits) - 1, np.zeros_like(logits)
    for groups in encoded.peers:
        others = np.bincount(groups.label, leaning)[groups.label] - leaning
        pressure += _PEER_WEIGHT * others / (groups.sizes[groups.label] + 1)
    return pressure


def _always_present(encoded: Encoded, logits: Floats) -> list[int]:
    """Uncut dashes that every line has. Unless they follow a number, most are separators."""
    groups, tokens = encoded.peers[0], encoded.tokens
    line_counts = np.bincount(encoded.owner[run_starts(encoded.line)])[encoded.owner]
    is_everywhere = (groups.sizes[groups.label] == line_counts) & (line_counts > 2)
    uncut = np.flatnonzero(is_everywhere & (logits < 0) & (encoded.depth == 0))
    return [
        at
        for at, token in zip(uncut.tolist(), encoded.token[uncut].tolist(), strict=True)
        if _SPACED_DASH.search(tokens.gaps[token]) and not tokens.words[token - 1][-1:].isdigit()
    ]


def doubtful_gaps(encoded: Encoded, reading: Reading) -> Ints:
    is_open = ~run_starts(encoded.line) & ~encoded.protected
    return np.flatnonzero(is_open & (np.abs(reading.cut) < DOUBTFUL_ODDS))


def circumstances(encoded: Encoded, reading: Reading, gaps: Ints) -> Floats:
    is_first = run_starts(encoded.line)
    chance = sigmoid(reading.cut * np.float32(NETWORK_WEIGHT)) * ~is_first
    starts = (reading.cut > 0) | is_first
    bounds = np.append(np.flatnonzero(starts), len(starts))
    start, end = bounds[bounds.searchsorted(gaps) - 1], bounds[bounds.searchsorted(gaps, "right")]
    ends_line = np.append(is_first, True)[end]
    columns = [
        reading.cut[gaps], reading.field_start[gaps], reading.joiner[gaps],
        reading.joiner[gaps - 1], is_first[start], ends_line,
        chance[start], np.append(chance, 0)[end],
        *_among_peers(encoded, chance, gaps),
        *_among_lines(encoded, starts, chance, gaps),
        *_pieces(encoded, reading, bounds, (start, gaps, end)),
    ]  # fmt: skip
    dense = encoded.dense
    return np.concatenate([np.array(columns, np.float32).T, dense[gaps], dense[start, :3]], 1)


def _among_peers(encoded: Encoded, chance: Floats, gaps: Ints) -> list[Numbers]:
    """How often the like gaps of other lines are cut; -1 where there are none."""
    shares = []
    for groups in encoded.peers:
        label = groups.label[gaps]
        total = np.bincount(groups.label, chance)[label] - chance[gaps]
        others = groups.sizes[label] - 1
        shares.append(np.where(others > 0, total / others.clip(1), -1))
    return shares


def _among_lines(encoded: Encoded, starts: Flags, chance: Floats, gaps: Ints) -> list[Numbers]:
    """How many cells the line has but for this gap, against the other lines."""
    counts = np.bincount(encoded.line, starts).astype(np.int64)
    line_owner = encoded.owner[run_starts(encoded.line)]
    tally = np.zeros((line_owner[-1] + 1, counts.max() + 2))
    np.add.at(tally, (line_owner, counts), 1)
    line, owner = encoded.line[gaps], encoded.owner[gaps]
    others = (tally.sum(1)[owner] - 1).clip(1)
    uncut = counts[line] - starts[gaps]
    mean = (np.bincount(line_owner, counts)[owner] - counts[line]) / others
    return [
        uncut, mean, uncut - mean, np.bincount(encoded.line, chance)[line] - chance[gaps],
        (tally[owner, uncut] - ~starts[gaps]) / others,
        (tally[owner, uncut + 1] - starts[gaps]) / others,
    ]  # fmt: skip


def _pieces(
    encoded: Encoded, reading: Reading, bounds: Ints, places: tuple[Ints, Ints, Ints]
) -> list[Numbers]:
    """The two halves and the whole: how long each is, and how like the cells of other lines."""
    tokens, (start, gaps, end) = encoded.tokens, places
    running = np.concatenate([reading.vector[:1] * 0, reading.vector.cumsum(0)])

    def measure(first: Ints, after: Ints) -> tuple[Floats, Floats]:
        length = tokens.end[encoded.token[after - 1]] - tokens.start[encoded.token[first]]
        return unit(running[after] - running[first]), np.log(length)

    cells, cell_lengths = measure(bounds[:-1], bounds[1:])
    pieces, lengths = measure(np.stack([start, gaps, start]), np.stack([gaps, end, end]))
    cell_line, cell_owner = encoded.line[bounds[:-1]], encoded.owner[bounds[:-1]]
    found = np.zeros((4, *lengths.shape))
    lists = Groups(encoded.owner[gaps])
    for own in map(slice, lists.starts, lists.starts + lists.sizes):
        owner = encoded.owner[gaps[own.start]]
        peers = slice(*cell_owner.searchsorted([owner, owner + 1]))
        elsewhere = cell_line[peers] != encoded.line[gaps[own], None]
        likeness = pieces[:, own] @ cells[peers].T
        weight = np.exp(8 * likeness - 8) * elsewhere
        total = weight.sum(2) + 1e-6
        beside = (bounds[peers] < start[own, None]) | (bounds[peers] >= end[own, None])
        found[:, :, own] = (
            weight.max(2),
            total / max(cell_line[peers.stop - 1] - cell_line[peers.start], 1),
            lengths[:, own] - weight @ cell_lengths[peers] / total,
            (likeness * (beside & ~elsewhere)).max(2),
        )
    return [*lengths, *found.reshape(12, -1), (pieces[0] * pieces[1]).sum(1)]
