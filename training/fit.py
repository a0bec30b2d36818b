"""Fits the network."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

import torch
from threadpoolctl import threadpool_limits
from torch import Tensor

from listcrawl.model import HtmlList, Line
from listcrawl.segment.auto.features import encode
from listcrawl.segment.auto.known_words import Vocabulary
from listcrawl.segment.auto.network import Network
from training.examples import Example
from training.export import export
from training.losses import total_loss
from training.network import Shape, Trainable
from training.targets import Fields, targets_of
from training.teaching import disagreement, opinion_of
from training.variation import Variations

LISTS_PER_BATCH = 32
LEARNING_RATE = 6e-3
WEIGHT_DECAY = 0.25
_OUTER_LAYERS = ("embedding", "context", "early", "heads", "stay", "open", "transitions", "kind")


class Learner:
    def __init__(
        self,
        shape: Shape,
        vocabulary: Vocabulary,
        fields: Fields,
        seed: int,
        teachers: Sequence[Network] = (),
    ) -> None:
        # With one thread, a seed gives the same weights however many cores there are.
        threadpool_limits(1)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(seed)
        self.fields, self.teachers, self.random = fields, teachers, Random(seed)
        sample = encode([HtmlList((Line("word"),))])
        self.network = Trainable(shape, vocabulary, sample, len(fields.names))

    def fit(
        self, examples: Sequence[Example], epochs: int, draw_more: Callable[[], list[Example]]
    ) -> Network:
        """`draw_more` adds fresh lists to each epoch."""
        variations = Variations(examples, self.random)
        inner, outer = self._parameters()
        muon = _Muon(inner)
        adam = torch.optim.AdamW(outer, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True)
        for epoch in range(epochs):
            lists = [*examples, *draw_more()]
            self.random.shuffle(lists)
            for start in range(0, len(lists), LISTS_PER_BATCH):
                batch = list(map(variations.varied, lists[start : start + LISTS_PER_BATCH]))
                self.network.zero_grad()
                self._loss_on(batch).backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
                done = (epoch + (start + len(batch)) / len(lists)) / epochs
                rate = adam.param_groups[0]["lr"] = LEARNING_RATE * min(done * 30, 1.01 - done)
                adam.step()
                muon.step(rate)
            print(f"epoch {epoch + 1} of {epochs}", flush=True)
        return Network(export(self.network), self.network.vocabulary)

    def _parameters(self) -> tuple[list[Tensor], list[Tensor]]:
        """The matrices between hidden layers, which Muon suits, and all the rest."""
        inner, outer = list[Tensor](), list[Tensor]()
        for name, values in self.network.named_parameters():
            is_inner = values.dim() == 2 and name.split(".")[0] not in _OUTER_LAYERS
            (inner if is_inner else outer).append(values)
        return inner, outer

    def _loss_on(self, batch: list[Example]) -> Tensor:
        encoded = encode([example.labelled_part for example in batch])
        output, transitions = self.network(encoded), self.network.transitions
        loss = total_loss(output, transitions, targets_of(batch, encoded, self.fields), encoded)
        if self.teachers:
            loss += disagreement(output, transitions, opinion_of(self.teachers, encoded), encoded)
        return loss


class _Muon:
    """Momentum, orthogonalised. Torch's own works in bfloat16, which most CPUs only emulate."""

    def __init__(self, matrices: Iterable[Tensor]) -> None:
        self.momenta = {matrix: torch.zeros_like(matrix) for matrix in matrices}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in self.momenta.items():
            if matrix.grad is not None:
                update = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95))
                matrix.mul_(1 - rate * WEIGHT_DECAY)
                matrix.sub_(update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration, with the coefficients of Jordan et al. (2024)."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
