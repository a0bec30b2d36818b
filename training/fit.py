"""Fits one network."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor
from torch.nn import functional as fn

from listcrawl.segment.auto.align import SAME_COLUMN_OFFSET, SAME_COLUMN_SCALE
from listcrawl.segment.auto.arrays import Ints
from listcrawl.segment.auto.features import Encoded, encode
from listcrawl.segment.auto.network import Network
from training.examples import Example
from training.export import export
from training.made_up import MadeUp
from training.material import Material
from training.network import Output, Trainable, group_means
from training.targets import UNKNOWN, Targets, targets_of
from training.variation import Variations

LISTS_PER_BATCH = 24
LEARNING_RATE = 6e-3
WEIGHT_DECAY = 0.1
SELF_LABELLED_PER_EPOCH = 1200
REPEATED_PER_EPOCH = 800
_OUTER_LAYERS = ("embedding", "early", "heads", "role", "kind")


class Learner:
    def __init__(self, material: Material, examples: Sequence[Example], seed: int) -> None:
        # With one thread, a seed gives the same weights however many cores there are.
        threadpool_limits(1)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(seed)
        self.material, self.examples, self.random = material, examples, Random(seed)
        self.variations = Variations(examples, self.random)
        self.made_up = MadeUp(examples, material.parts, material.texts, self.random)
        dense_size = encode([examples[0].labelled_part]).dense.shape[1]
        self.network = Trainable(material.vocabulary, dense_size, len(material.names) + 1)

    def fit(self, epochs: int, self_labelled: Sequence[Example] = ()) -> Network:
        """Goes on from where the last call stopped."""
        optimizers = self._optimizers()
        for epoch in range(epochs):
            lists = self._draw_epoch(self_labelled)
            for start in range(0, len(lists), LISTS_PER_BATCH):
                done = (epoch + (start + LISTS_PER_BATCH) / len(lists)) / epochs
                self.network.zero_grad()
                self._loss_on(lists[start : start + LISTS_PER_BATCH]).backward()
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
                for optimizer in optimizers:
                    rate = optimizer.defaults["lr"] * min(done * 30, 1.01 - done)
                    optimizer.param_groups[0]["lr"] = rate
                    optimizer.step()
        return Network(export(self.network), self.material.vocabulary)

    def _optimizers(self) -> list[torch.optim.Optimizer]:
        """Muon suits only the matrices between hidden layers."""
        inner, outer = [], []
        for name, values in self.network.named_parameters():
            is_inner = values.dim() == 2 and name.split(".")[0] not in _OUTER_LAYERS
            (inner if is_inner else outer).append(values)
        return [
            torch.optim.Muon(inner, LEARNING_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(
                outer, LEARNING_RATE, (0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
            ),
        ]

    def _draw_epoch(self, self_labelled: Sequence[Example]) -> list[Example]:
        count = min(len(self_labelled), SELF_LABELLED_PER_EPOCH)
        lists = [*self.examples, *self.random.sample(self_labelled, count), *self.made_up.draw()]
        lists += self.random.choices(self.examples, k=REPEATED_PER_EPOCH)
        self.random.shuffle(lists)
        return [self.variations.varied(example) for example in lists]

    def _loss_on(self, batch: list[Example]) -> Tensor:
        encoded = encode([example.labelled_part for example in batch])
        return _loss(
            self.network(encoded), targets_of(batch, encoded, self.material.names), encoded
        )


def _loss(output: Output, targets: Targets, encoded: Encoded) -> Tensor:
    """Long lists weigh less for each word, since it is whole lists that must come out right."""
    words_in_list = np.bincount(encoded.owner)[encoded.owner]
    weight = torch.from_numpy((words_in_list * 80.0) ** -0.5).float() / LISTS_PER_BATCH

    def binary(logits: Tensor, answers: Ints) -> Tensor:
        wanted = torch.from_numpy(answers)
        return fn.binary_cross_entropy_with_logits(
            logits, wanted.clamp(min=0).float(), weight * (wanted != UNKNOWN), reduction="sum"
        )

    roles = fn.cross_entropy(output.role, torch.from_numpy(targets.role), reduction="none")
    kinds = fn.cross_entropy(output.kind, torch.from_numpy(targets.kind), reduction="none")
    return (
        10 * binary(output.cut, targets.cut)
        + 3 * binary(output.field_start, targets.field_start)
        + 3 * binary(output.early_cut, targets.cut)
        + 3 * binary(output.joiner, targets.joiner)
        + 0.7 * (roles * weight).sum()
        + 0.3 * kinds.mean()
        + 2 * _same_column_loss(output.vector, targets)
    )


def _same_column_loss(vectors: Tensor, targets: Targets) -> Tensor:
    """Two cells of a list should have like vectors if, and only if, they share a column."""
    cells = fn.normalize(group_means(vectors, targets.cell, len(targets.cell_owner)))
    logits = cells @ cells.T * SAME_COLUMN_SCALE - SAME_COLUMN_OFFSET
    owner, column = torch.from_numpy(targets.cell_owner), torch.from_numpy(targets.cell_column)
    pairs = (owner[:, None] == owner).fill_diagonal_(False).float()
    weight = pairs / pairs.sum(1, keepdim=True).clamp(min=1) / len(cells)
    same = (column[:, None] == column).float()
    return fn.binary_cross_entropy_with_logits(logits, same, weight, reduction="sum")
