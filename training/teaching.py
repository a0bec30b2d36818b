"""Distillation: the small network that ships learns the mean opinion of several larger ones.

They also have opinions on lists that nobody labelled, and doubts that no label shows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as fn

from listcrawl.segment.auto.arrays import Floats, Steps, sigmoid, softmax
from listcrawl.segment.auto.chain import forward_backward
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.network import KINDS, Network
from training.losses import Counts, expected_counts, score_of, word_weights
from training.network import Output

CHAIN, SEPARATORS, EARLY_CUTS, JOINERS, VERDICTS = 8, 4, 3, 3, 1.0


class Opinion(NamedTuple):
    """Chances, of what the like-named `Scores` are logits of."""

    cells: Counts
    separator: Floats
    joiner: Floats
    kind: Floats
    weight: Floats
    """Of each word in the cells' loss. How prose or a menu would be cut hardly matters."""


def opinion_of(teachers: Sequence[Network], encoded: Encoded) -> Opinion:
    steps = Steps(encoded.line)
    scores = [teacher.read(encoded, steps) for teacher in teachers]
    kind = np.mean([softmax(each.kind) for each in scores], 0)
    weight = word_weights(encoded) * kind[encoded.owner, KINDS.index("records")]
    chains = [
        forward_backward(each.stay, each.open, teacher.weights["transitions"], steps)
        for teacher, each in zip(teachers, scores, strict=True)
    ]
    counts = [expected_counts(chain, encoded.line, weight) for chain in chains]
    return Opinion(
        Counts._make(np.mean(part, 0) for part in zip(*counts, strict=True)),
        np.mean([sigmoid(each.separator) for each in scores], 0),
        np.mean([sigmoid(each.joiner) for each in scores], 0),
        kind,
        weight,
    )


def disagreement(output: Output, transitions: Tensor, taught: Opinion, encoded: Encoded) -> Tensor:
    """A loss with the gradient of the cross-entropy between the teachers' chances and its own."""
    stay, open_, moves = (each.detach().numpy() for each in (output.stay, output.open, transitions))
    chain = forward_backward(stay, open_, moves, Steps(encoded.line))
    own = expected_counts(chain, encoded.line, taught.weight)
    surplus = Counts._make(map(np.subtract, own, taught.cells))
    cut = taught.cells.opened.sum(1) / (taught.weight + 1e-30) * ~encoded.is_first

    def binary(logits: Tensor, chances: Floats, weight: Floats) -> Tensor:
        wanted, counted = torch.from_numpy(chances.clip(0, 1)), torch.from_numpy(weight)
        return fn.binary_cross_entropy_with_logits(logits, wanted, counted, reduction="sum")

    return (
        CHAIN * score_of(surplus, output.stay, output.open, transitions)
        + SEPARATORS * binary(output.separator, taught.separator, word_weights(encoded))
        + EARLY_CUTS * binary(output.early_cut, cut, taught.weight)
        + JOINERS * binary(output.joiner, taught.joiner, taught.weight)
        + VERDICTS * fn.cross_entropy(output.kind, torch.from_numpy(taught.kind))
    )
