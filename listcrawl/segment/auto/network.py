"""Reads lines with two recurrent layers. Between them, each gap learns how its peers were read.

`training/network.py` is the same network in trainable form.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.arrays import Floats, Groups, Ints, run_starts, sigmoid
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.vocabulary import Vocabulary

_ONE, _TWO = np.float32(1), np.float32(2)


class Reading(NamedTuple):
    """A row for each word, but for `role_context` and `kind`, which have one for each list."""

    cut: Floats
    """Log-odds that a field starts in the gap before the word."""
    field_start: Floats
    """The same, but without taking for granted that the list holds records."""
    joiner: Floats
    vector: Floats
    """Alike for words in the same column."""
    hidden: Floats
    role_context: Floats
    kind: Floats
    """Logits of records, prose and menu."""


class _Steps:
    """Words in the order in which they are read: every line's first, then every second, and so on.

    Lines go longest first, so the ones still being read are always the leading ones.
    """

    def __init__(self, line: Ints) -> None:
        lines = Groups(line)
        rank, length = lines.ranks(), lines.sizes[lines.label]
        self.ahead = np.lexsort((-length, rank))
        self.back = self.ahead + (length - 1 - 2 * rank)[self.ahead]
        self.bounds = [0, *np.bincount(rank).cumsum().tolist()]


class Network:
    def __init__(self, weights: Mapping[str, Floats], vocabulary: Vocabulary) -> None:
        self.weights = weights
        self.vocabulary = vocabulary
        parts = ("weight", "recurrent", "bias")
        self._gates = {
            layer: np.concatenate([weights[f"{layer}.{part}"] for part in parts], 2)
            for layer in ("first", "second")
        }

    def read(self, encoded: Encoded) -> Reading:
        steps, lists = _Steps(encoded.line), Groups(encoded.owner)
        firsts = run_starts(encoded.line)

        def with_previous(states: Floats) -> Floats:
            both = np.empty((len(states), 2, states.shape[1]), np.float32)
            both[:, 0], both[1:, 1], both[firsts, 1] = states, states[:-1], 0
            return both.reshape(len(states), -1)

        state = self._embed(encoded)
        state += self._both_ways("first", state, steps)
        summary = np.maximum(self.linear("summary", with_previous(state)), 0)
        summary = np.concatenate([summary, sigmoid(self.linear("early", summary))], 1)
        peers = [groups.means(summary).take(groups.label, 0) for groups in encoded.peers]
        context, first_mean = self._lookup(encoded.context).sum(1), lists.means(state)
        whole = np.tanh(self.linear("whole", first_mean))
        state += self.linear("peers", np.concatenate([summary, *peers], 1))
        state += whole.take(encoded.owner, 0)
        state += self._both_ways("second", state, steps)
        hidden = np.maximum(self.linear("hidden", with_previous(state)), 0)
        heads = self.linear("heads", hidden)
        overall = np.concatenate([first_mean, lists.means(hidden), context], 1)
        kind = self.linear("kind", np.maximum(self.linear("list_hidden", overall), 0))
        role_context = self.linear("context_role", context)
        cut, field_start, joiner = heads[:, :3].T
        return Reading(cut, field_start, joiner, heads[:, 3:], hidden, role_context, kind)

    def linear(self, name: str, values: Floats) -> Floats:
        result = values @ self.weights[name + ".weight"]
        result += self.weights[name + ".bias"]
        return result

    def _lookup(self, hashes: Ints) -> Floats:
        return self.weights["embedding"].take(self.vocabulary.rows_of(hashes), 0)

    def _embed(self, encoded: Encoded) -> Floats:
        usage = self.vocabulary.usage_of(encoded.word_hashes[:, 0])
        words = self._lookup(encoded.word_hashes.T).sum(0) + self.linear("usage", usage)
        identity, as_next, first_mark, last_mark = self._lookup(encoded.gap_hashes.T)
        state = self.linear("dense", encoded.dense)
        state += words.take(encoded.word, 0)
        state += (identity + first_mark + last_mark).take(encoded.gap, 0)
        state += as_next.take(encoded.next_gap, 0)
        return state

    @np.errstate(over="ignore")
    def _both_ways(self, name: str, words: Floats, steps: _Steps) -> Floats:
        """An LSTM in each direction, both stepped at once.

        All four gates come from one `exp`, which is twice as fast as `tanh`. The stored weights
        are negated for it, and the candidate's are also doubled.
        """
        gates = self._gates[name]
        width, size = words.shape[1], gates.shape[-1]
        order = np.stack([steps.ahead, steps.back])
        states = np.empty((2, len(words), size), np.float32)
        memory = np.zeros((2, steps.bounds[1], size), np.float32)
        # A row is a line's word, its state so far and a 1, so that a step is a single product.
        inputs = np.zeros((2, steps.bounds[1], width + size + 1), np.float32)
        inputs[..., -1] = 1
        for start, end in pairwise(steps.bounds):
            inputs = inputs[:, : end - start]
            inputs[..., :width] = words.take(order[:, start:end], 0)
            active = inputs @ gates
            np.exp(active, out=active)
            active += _ONE
            admit, keep, emit, candidate = active
            memory = memory[:, : end - start] / keep
            memory += (_TWO / candidate - _ONE) / admit
            inputs[..., width:-1] = states[:, start:end] = np.tanh(memory) / emit
        result = np.empty_like(words)
        result[steps.ahead, :size], result[steps.back, size:] = states
        return result
