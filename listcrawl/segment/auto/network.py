"""Reads lines with two recurrent layers. Between them, each gap learns how like gaps were read.

`training/network.py` is the same network in trainable form.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.arrays import Floats, Groups, Ints, Steps, sigmoid
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.known_words import Vocabulary

KINDS = ("records", "single", "menu")
_ONE, _TWO = np.float32(1), np.float32(2)


class Scores(NamedTuple):
    """Logits. Each has a row for each word, but `kind` has one for each list."""

    stay: Floats
    """For each field, of the word going on with a cell of that field."""
    open: Floats
    """For each field, of the word starting a cell."""
    separator: Floats
    """Of a cut before the word, without taking for granted that the list holds records."""
    joiner: Floats
    """Of the word only joining or announcing a field, as `by` does."""
    vector: Floats
    """Alike for words in the same column."""
    kind: Floats
    """Of each of `KINDS`."""


class Network:
    def __init__(self, weights: Mapping[str, Floats], vocabulary: Vocabulary) -> None:
        self.weights = weights
        self.vocabulary = vocabulary
        parts = ("weight", "recurrent", "bias")
        self._gates = {
            layer: np.concatenate([weights[f"{layer}.{part}"] for part in parts], 2)
            for layer in ("first", "second")
        }

    def read(self, encoded: Encoded, steps: Steps) -> Scores:
        lists, firsts = Groups(encoded.owner), encoded.is_first

        def with_previous(states: Floats) -> Floats:
            both = np.empty((len(states), 2, states.shape[1]), np.float32)
            both[:, 0], both[1:, 1], both[firsts, 1] = states, states[:-1], 0
            return both.reshape(len(states), -1)

        state = self._embed(encoded)
        state += self._both_ways("first", state, steps)
        summary = np.maximum(self._linear("summary", with_previous(state)), 0)
        summary = np.concatenate([summary, sigmoid(self._linear("early", summary))], 1)
        alike = [groups.means(summary).take(groups.label, 0) for groups in encoded.like_gaps]
        context = self._lookup(encoded.context_hashes).sum(1)
        context += self._linear("context", encoded.context)
        overall = np.concatenate([lists.means(state), context], 1)
        state += self._linear("alike", np.concatenate([summary, *alike], 1))
        state += np.tanh(self._linear("whole", overall)).take(encoded.owner, 0)
        state += self._both_ways("second", state, steps)
        hidden = np.maximum(self._linear("hidden", with_previous(state)), 0)

        heads, stay = self._linear("heads", hidden), self._linear("stay", hidden)
        open_ = stay + self._linear("open", hidden) + heads[:, :1]
        peaks = np.maximum.reduceat(self._linear("peaks", hidden), np.flatnonzero(firsts))
        peaks = Groups(encoded.owner[firsts]).means(peaks)
        overall = np.concatenate([overall, lists.means(hidden), peaks], 1)
        kind = self._linear("kind", np.maximum(self._linear("list_hidden", overall), 0))
        return Scores(stay, open_, heads[:, 1], heads[:, 2], heads[:, 3:], kind)

    def _linear(self, name: str, values: Floats) -> Floats:
        result = values @ self.weights[name + ".weight"]
        result += self.weights[name + ".bias"]
        return result

    def _lookup(self, hashes: Ints) -> Floats:
        return self.weights["embedding"].take(self.vocabulary.rows_of(hashes), 0)

    def _embed(self, encoded: Encoded) -> Floats:
        usage = self.vocabulary.usage_of(encoded.word_hashes[:, 0])
        words = self._lookup(encoded.word_hashes.T).sum(0) + self._linear("usage", usage)
        identity, as_next, first_mark, last_mark = self._lookup(encoded.gap_hashes.T)
        state = self._linear("dense", encoded.dense)
        state += words.take(encoded.word, 0)
        state += (identity + first_mark + last_mark).take(encoded.gap, 0)
        state += as_next.take(encoded.next_gap, 0)
        state += self._lookup(encoded.attribute_hashes.T).sum(0).take(encoded.attributes, 0)
        return state

    @np.errstate(over="ignore")
    def _both_ways(self, name: str, words: Floats, steps: Steps) -> Floats:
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
