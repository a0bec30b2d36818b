"""How wrong the network is about a batch of labelled lists."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as fn

from listcrawl.segment.auto.arrays import Flags, Floats, Ints, Steps, run_starts
from listcrawl.segment.auto.chain import Chain, forward_backward
from listcrawl.segment.auto.features import Encoded
from training.network import Output, group_means
from training.targets import UNKNOWN, Targets

CUTS, FIELDS, SEPARATORS, EARLY_CUTS, JOINERS, KINDS, COLUMNS = 10, 2.0, 3, 3, 3, 0.5, 2
# From the cosine of two cells' vectors to the log-odds that they share a column.
SAME_COLUMN_SCALE, SAME_COLUMN_OFFSET = 10.0, 5.0
_RULED_OUT = np.float32(-1e4)


class Counts(NamedTuple):
    """How often a chain expects each word to stay in or open each field, and each transition."""

    stayed: Floats
    opened: Floats
    pairs: Floats


def word_weights(encoded: Encoded) -> Floats:
    """Long lists weigh less for each word, since it is whole lists that must come out right."""
    sizes = np.bincount(encoded.owner)
    weights: Floats = ((sizes * 80.0) ** -0.5 / len(sizes)).astype(np.float32)[encoded.owner]
    return weights


def expected_counts(chain: Chain, line: Ints, weight: Floats) -> Counts:
    backward = chain.backward * weight[:, None]
    arriving = chain.open * backward * ~run_starts(line)[:, None]
    pairs = (chain.stayed + chain.opened)[:-1].T @ arriving[1:] * chain.transitions
    return Counts(chain.stayed * backward, chain.opened * backward, pairs)


def score_of(counts: Counts, stay: Tensor, open_: Tensor, transitions: Tensor) -> Tensor:
    """A sum whose gradient with respect to the scores is the counts."""
    stayed, opened, pairs = map(torch.from_numpy, counts)
    return (stay * stayed + open_ * opened).sum() + (transitions * pairs).sum()


def total_loss(output: Output, transitions: Tensor, targets: Targets, encoded: Encoded) -> Tensor:
    weight = word_weights(encoded)

    def binary(logits: Tensor, answers: Ints) -> Tensor:
        wanted, counted = torch.from_numpy(answers), torch.from_numpy(weight * (answers != UNKNOWN))
        return fn.binary_cross_entropy_with_logits(
            logits, wanted.clamp(min=0).float(), counted, reduction="sum"
        )

    kinds = fn.cross_entropy(output.kind, torch.from_numpy(targets.kind), reduction="none")
    return (
        _chain_loss(output, transitions, targets, encoded.line, weight)
        + SEPARATORS * binary(output.separator, targets.separator)
        + EARLY_CUTS * binary(output.early_cut, targets.cut)
        + JOINERS * binary(output.joiner, targets.joiner)
        + KINDS * kinds.mean()
        + COLUMNS * _same_column_loss(output.vector, targets)
    )


def _chain_loss(
    output: Output, transitions: Tensor, targets: Targets, line: Ints, weight: Floats
) -> Tensor:
    """A stand-in with the gradient of -CUTS log P(cuts) - FIELDS log P(fields | cuts).

    That gradient is a difference of expected counts under three chains: a free one, one held to the
    labelled cuts, and one held to the fields too. The product's own code computes them.
    """
    words = np.flatnonzero(targets.cut != UNKNOWN)
    if not len(words):
        return torch.zeros(())
    line, field = line[words], targets.field[words, None]
    stay, open_ = output.stay[words], output.open[words]
    is_cut = (run_starts(line) | (targets.cut[words] > 0))[:, None]
    other_fields = _RULED_OUT * ((field != UNKNOWN) & (field != np.arange(len(transitions))))

    def three_ways(scores: Tensor, is_wrong: Flags) -> Floats:
        free = scores.detach().numpy()
        held = free + _RULED_OUT * is_wrong
        return np.concatenate([free, held, held + other_fields])

    lines = np.concatenate([line + copy * (line[-1] + 1) for copy in range(3)])
    chain = forward_backward(
        three_ways(stay, is_cut),
        three_ways(open_, ~is_cut),
        transitions.detach().numpy(),
        Steps(lines),
    )
    factors = np.outer(np.array([CUTS, FIELDS - CUTS, -FIELDS], np.float32), weight[words])
    *of_words, pairs = expected_counts(chain, lines, factors.ravel())
    stayed, opened = (part.reshape(3, *stay.shape).sum(0) for part in of_words)
    return score_of(Counts(stayed, opened, pairs), stay, open_, transitions)


def _same_column_loss(vectors: Tensor, targets: Targets) -> Tensor:
    """Two cells of a list should have like vectors if, and only if, they share a column."""
    cells = fn.normalize(group_means(vectors, targets.cell, len(targets.cell_owner)))
    owner, column = targets.cell_owner, targets.cell_column
    left, right = np.nonzero(np.triu(owner[:, None] == owner, 1))
    logits = (cells @ cells.T)[left, right] * SAME_COLUMN_SCALE - SAME_COLUMN_OFFSET
    weight = torch.from_numpy(2 / np.bincount(owner + 1)[owner[left] + 1] / len(cells)).float()
    same = torch.from_numpy(column[left] == column[right]).float()
    return fn.binary_cross_entropy_with_logits(logits, same, weight, reduction="sum")
