"""The network in trainable form. `listcrawl.segment.auto.network` runs the same one in NumPy."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as fn

from listcrawl.segment.auto.arrays import Ints, run_starts
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.known_words import Vocabulary
from listcrawl.segment.auto.network import KINDS

SUMMARY = 31
PEAKS = 24
CELL_VECTOR = 24
WORD_DROPOUT = 0.4
_LENGTH_BUCKETS = (4, 8, 14, 23, 36)


class Shape(NamedTuple):
    width: int
    """Of a word's state. A multiple of 8."""
    dropout: float


class Output(NamedTuple):
    """The product's `Scores`, and the first layer's guess at each cut."""

    stay: Tensor
    open: Tensor
    separator: Tensor
    joiner: Tensor
    vector: Tensor
    kind: Tensor
    early_cut: Tensor


class Lines:
    """Words as padded lines, in buckets of like length so that little work goes into padding."""

    def __init__(self, line: Ints) -> None:
        starts = np.flatnonzero(run_starts(line))
        lengths = np.diff(starts, append=len(line))
        bucket = np.searchsorted(_LENGTH_BUCKETS, lengths)
        self.forward: list[Tensor] = []
        self.backward: list[Tensor] = []
        for chosen in (bucket == number for number in np.unique(bucket)):
            step = np.arange(lengths[chosen].max())[:, None]
            real = step < lengths[chosen]
            ahead, back = starts[chosen] + step, starts[chosen] + lengths[chosen] - 1 - step
            self.forward.append(torch.from_numpy(np.where(real, ahead, -1)))
            self.backward.append(torch.from_numpy(np.where(real, back, -1)))


class BothWays(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(width, width // 2)
        self.back = nn.LSTM(width, width // 2)

    def forward(self, words: Tensor, lines: Lines) -> Tensor:
        halves = []
        for lstm, buckets in ((self.ahead, lines.forward), (self.back, lines.backward)):
            states = [lstm(fn.embedding(at.clamp(min=0), words))[0].flatten(0, 1) for at in buckets]
            places = torch.cat([at.flatten() for at in buckets])
            halves.append(torch.cat(states).index_select(0, places.argsort()[-len(words) :]))
        return torch.cat(halves, 1)


def group_means(values: Tensor, labels: Ints, count: int = 0) -> Tensor:
    sizes = torch.from_numpy(np.bincount(labels, minlength=count).clip(1))
    sums = values.new_zeros(len(sizes), values.shape[1])
    return sums.index_add(0, torch.from_numpy(labels), values) / sizes[:, None]


def spread(rows: Tensor, labels: Ints) -> Tensor:
    return rows.index_select(0, torch.from_numpy(labels))


def drop(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout from random bytes, which is several times as fast on a CPU as Torch's own."""
    if not training:
        return values
    noise = torch.empty(values.numel() // 8, dtype=torch.int64).random_(-(1 << 63), None)
    return values * ((noise.view(torch.uint8).view(values.shape) >= 256 * rate) / (1 - rate))


class Trainable(nn.Module):
    def __init__(
        self, shape: Shape, vocabulary: Vocabulary, sample: Encoded, field_count: int
    ) -> None:
        super().__init__()
        width, self.dropout = shape
        self.vocabulary = vocabulary
        self.embedding = nn.Embedding(len(vocabulary.traits) + 1, width, padding_idx=0)
        self.embedding.weight.data *= 0.1
        self.usage = nn.Linear(vocabulary.usage.shape[1], width)
        self.dense = nn.Linear(sample.dense.shape[1], width)
        self.context = nn.Linear(sample.context.shape[1], width)
        self.first = BothWays(width)
        self.summary = nn.Linear(2 * width, SUMMARY)
        self.early = nn.Linear(SUMMARY, 1)
        self.alike = nn.Linear((len(sample.like_gaps) + 1) * (SUMMARY + 1), width)
        self.whole = nn.Linear(2 * width, width)
        self.second = BothWays(width)
        self.hidden = nn.Linear(2 * width, width)
        self.heads = nn.Linear(width, 3 + CELL_VECTOR)
        self.stay = nn.Linear(width, field_count)
        self.open = nn.Linear(width, field_count)
        self.transitions = nn.Parameter(torch.zeros(field_count, field_count))
        self.peaks = nn.Linear(width, PEAKS)
        self.list_hidden = nn.Linear(3 * width + PEAKS, width // 2)
        self.kind = nn.Linear(width // 2, len(KINDS))

    def forward(self, encoded: Encoded) -> Output:
        lines, firsts = Lines(encoded.line), encoded.is_first
        follows = torch.from_numpy(~firsts)[:, None]

        def with_previous(states: Tensor) -> Tensor:
            return torch.cat([states, states.roll(1, 0) * follows], 1)

        words = self._embed(encoded)
        state = words + self._drop(self.first(self._drop(words), lines))
        summary = self.summary(with_previous(state)).relu()
        early_cut = self.early(summary)
        summary = torch.cat([summary, early_cut.sigmoid()], 1)
        alike = [spread(group_means(summary, g.label), g.label) for g in encoded.like_gaps]
        context = self._lookup(encoded.context_hashes, forgotten=0.3).sum(1)
        context = context + self.context(torch.from_numpy(encoded.context))
        overall = torch.cat([group_means(state, encoded.owner), context], 1)
        whole = spread(self.whole(self._drop(overall)).tanh(), encoded.owner)
        state = state + self.alike(torch.cat([summary, *alike], 1)) + whole
        state = state + self._drop(self.second(self._drop(state), lines))
        hidden = self._drop(self.hidden(with_previous(state)).relu())

        heads, stay = self.heads(hidden), self.stay(hidden)
        open_ = stay + self.open(hidden) + heads[:, :1]
        lengths = torch.from_numpy(np.diff(np.flatnonzero(firsts), append=len(firsts)))
        peaks = torch.segment_reduce(self.peaks(hidden), "max", lengths=lengths)
        peaks = group_means(peaks, encoded.owner[firsts])
        overall = torch.cat([overall, group_means(hidden, encoded.owner), peaks], 1)
        kind = self.kind(self.list_hidden(self._drop(overall)).relu())
        return Output(stay, open_, heads[:, 1], heads[:, 2], heads[:, 3:], kind, early_cut[:, 0])

    def _embed(self, encoded: Encoded) -> Tensor:
        hashes = encoded.word_hashes
        usage = torch.from_numpy(self.vocabulary.usage_of(hashes[:, 0]))
        if self.training:
            usage = usage * (torch.rand(len(usage), 1) > 0.1)
        forgotten = torch.tensor([WORD_DROPOUT, 0, WORD_DROPOUT, 0, 0.1])
        words = self._lookup(hashes, forgotten).sum(1) + self.usage(usage)
        gaps = self._lookup(encoded.gap_hashes, forgotten=0.05)
        before, after = gaps[:, 0] + gaps[:, 2] + gaps[:, 3], gaps[:, 1]
        dense: Tensor = self.dense(torch.from_numpy(encoded.dense))
        marks = spread(before, encoded.gap) + spread(after, encoded.next_gap)
        attributes = self._lookup(encoded.attribute_hashes, forgotten=0.2).sum(1)
        return dense + spread(words, encoded.word) + marks + spread(attributes, encoded.attributes)

    def _lookup(self, hashes: Ints, forgotten: Tensor | float) -> Tensor:
        rows = torch.from_numpy(self.vocabulary.rows_of(hashes))
        if self.training:
            rows = rows * (torch.rand(rows.shape) >= forgotten)
        vectors: Tensor = self.embedding(rows)
        return vectors

    def _drop(self, values: Tensor) -> Tensor:
        return drop(values, self.dropout, self.training)
