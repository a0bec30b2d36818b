"""Array types, and counting within groups."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
Key = TypeVar("Key", bound=Hashable)


def factorize(items: Sequence[Key]) -> tuple[list[Key], Ints]:
    """The distinct items, and each item's index among them."""
    index: defaultdict[Key, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(index.__getitem__, items), np.int64, len(items))
    return list(index), numbers


def run_starts(labels: Ints) -> Flags:
    starts = np.empty(len(labels), bool)
    starts[:1], starts[1:] = True, labels[1:] != labels[:-1]
    return starts


def shifted(flags: Flags, places: int) -> Flags:
    """`np.roll`, at a tenth of its cost on short arrays."""
    return np.concatenate([flags[-places:], flags[:-places]])


class Groups:
    """The items that agree on every key."""

    def __init__(self, *keys: Ints) -> None:
        combined = keys[0]
        for key in keys[1:]:
            combined = combined * (int(key.max()) + 1) + key
        self.order = combined.argsort(kind="stable")
        first = run_starts(combined[self.order])
        self.starts = first.nonzero()[0]
        self.label = np.empty_like(combined)
        self.label[self.order] = first.cumsum() - 1
        self.sizes = np.bincount(self.label)

    def ranks(self) -> Ints:
        """How many of its group come before each item."""
        ranks = np.empty_like(self.label)
        ranks[self.order] = np.arange(len(ranks))
        return ranks - self.starts[self.label]

    def spread(self, line: Ints) -> Ints:
        """Over how many lines each item's group is spread."""
        fresh = run_starts(line[self.order])
        fresh[self.starts] = True
        counts: Ints = np.add.reduceat(fresh.astype(np.int64), self.starts)
        return counts[self.label]

    def means(self, values: Floats) -> Floats:
        """One row for each group."""
        ordered = values.take(self.order, 0)
        # `reduceat` pays for every column of every group, so two columns go as one number.
        pairs = ordered if values.shape[1] % 2 else ordered.view(np.complex64)
        sums: Floats = np.add.reduceat(pairs, self.starts).view(np.float32)
        sums /= self.sizes[:, None].astype(np.float32)
        return sums


class Steps:
    """Words in the order in which they are read: every line's first, then every second, and so on.

    Lines go longest first, so the ones still being read are always the leading ones.
    """

    def __init__(self, line: Ints) -> None:
        lines = Groups(line)
        rank, length = lines.ranks(), lines.sizes[lines.label]
        self.ahead = np.lexsort((-length, rank))
        self.back = self.ahead + (length - 1 - 2 * rank)[self.ahead]
        self.bounds: list[int] = [0, *np.bincount(rank).cumsum().tolist()]
        self.step_of_word = np.empty_like(self.ahead)
        self.step_of_word[self.ahead] = np.arange(len(line))


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = np.tanh(logits * 0.5) * 0.5 + 0.5
    return chances


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(1, keepdims=True))
    shares: Floats = weights / weights.sum(1, keepdims=True)
    return shares


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.sqrt(np.vecdot(vectors, vectors))[..., None] + 1e-9)
    return scaled
