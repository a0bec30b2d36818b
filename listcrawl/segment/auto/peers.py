"""Gaps that are alike across a list's lines. A separator is a gap that most lines have."""

from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.arrays import Groups, Ints, Numbers


class GapKeys(NamedTuple):
    """What two gaps may have in common, besides their strongest mark."""

    edge: Ints
    word: Ints
    left_shape: Ints
    right_shape: Ints


def find_peers(
    marks: Groups, keys: GapKeys, line: Ints, line_count: Ints
) -> tuple[tuple[Groups, ...], list[Numbers]]:
    """Groups of like gaps, and the share of the list's other lines that have a gap like each."""
    in_line = Groups(line, marks.label)
    before = in_line.ranks()
    after = in_line.sizes[in_line.label] - 1 - before
    peers = (
        Groups(marks.label, before),
        Groups(marks.label, after),
        Groups(marks.label, keys.edge, keys.left_shape, keys.right_shape),
    )
    others = np.maximum(line_count - 1, 1)
    alike = (marks, *peers, Groups(marks.label, keys.edge), Groups(marks.label, keys.word))
    features: list[Numbers] = [
        *((groups.spread(line) - 1) / others for groups in alike),
        np.log1p(marks.sizes[marks.label] / line_count),
        before == 0, before == 1, after == 0, after == 1,
        np.log1p(before) / 2, np.log1p(after) / 2,
    ]  # fmt: skip
    return peers, features
