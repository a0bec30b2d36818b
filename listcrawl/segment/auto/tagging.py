"""From the network's scores to cells and their fields."""

from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.arrays import Flags, Floats, Groups, Ints, Steps
from listcrawl.segment.auto.chain import forward_backward
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.labels import Label, find_labels
from listcrawl.segment.auto.network import Scores
from listcrawl.segment.auto.regularity import (
    even_wide_gaps,
    plain_cells,
    stops_in_names,
    surplus_dashes,
)

_RULED_OUT = np.float32(-40)


class Tagged(NamedTuple):
    """Cells in reading order. The arrays have a row for each."""

    first: Ints
    line: Ints
    owner: Ints
    words: Groups
    fields: Floats
    """The chance of each field, given that this is a cell."""
    chance: Floats
    """That this is a cell."""
    is_plain: Flags
    labels: dict[int, Label]


def tag(encoded: Encoded, scores: Scores, transitions: Floats, steps: Steps) -> Tagged:
    always = encoded.always_cut | even_wide_gaps(encoded)
    never = encoded.never_cut | surplus_dashes(encoded) | stops_in_names(encoded)

    stay = scores.stay + _RULED_OUT * always[:, None].astype(np.float32)
    open_ = scores.open + _RULED_OUT * (never & ~always)[:, None].astype(np.float32)
    chain = forward_backward(stay, open_, transitions, steps)
    logits = chain.cut_logits()
    labels = find_labels(encoded, logits, scores.joiner)
    for label in labels:
        always[label.first], never[label.first + 1 : label.after + 1] = True, True

    starts = ((logits > 0) & ~never) | always
    _keep_brackets_whole(encoded.depth, logits, starts)
    first = np.flatnonzero(starts)
    ends_line = np.roll(encoded.is_first[first], -1)
    joint = chain.cell_chances(first, ends_line) + np.float32(1e-30)
    chance = joint.sum(1)
    cell_of_word = starts.cumsum() - 1
    return Tagged(
        first, encoded.line[first], encoded.owner[first], Groups(cell_of_word),
        fields=joint / chance[:, None],
        chance=chance,
        is_plain=plain_cells(encoded, starts, never),
        labels={
            int(cell_of_word[each.first]): each
            for each in labels
            if starts[each.first] and not starts[each.first + 1 : each.after + 1].any()
        },
    )  # fmt: skip


def _keep_brackets_whole(depth: Ints, logits: Floats, starts: Flags) -> None:
    """A bracket is cut inside only if it is also cut off at both ends. The likelier way wins."""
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
