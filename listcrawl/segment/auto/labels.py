"""Words by which a line itself names a field: `Director: Mara Voss`, `ASIN B000000AAA`."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from listcrawl.describe.names.vocabulary import IDENTIFIERS, LABELS
from listcrawl.segment.auto.arrays import Floats, Ints
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.lexicon import CONNECTIVES
from listcrawl.segment.auto.traits import hashed

_MAX_WORDS = 3
_IDENTIFIER_HASHES = np.array([hashed(word) for word in IDENTIFIERS])
# An unknown word is a label only if the network does not take it for a part of its cell.
_MIN_JOINER_LOGIT = -1.0


class Label(NamedTuple):
    name: str
    first: int
    """The label's first word, among the words that are read."""
    after: int
    """The first word of the value, counted likewise."""
    value: int
    """The token at which the value starts."""


def find_labels(encoded: Encoded, cut_logits: Floats, joiner_logits: Floats) -> list[Label]:
    """The labels of known fields, and other words that most of a list's lines put before a colon.

    A label that starts a line is the `key` of its record, unless the line has further labels.
    """
    is_first = encoded.is_first
    candidates = [each for each in _before_colons(encoded) if cut_logits[each.first] > -4]
    owners, line_counts = encoded.owner.tolist(), np.bincount(encoded.owner[is_first])
    repeats = Counter((owners[each.first], each.name) for each in candidates)

    def is_label(label: Label) -> bool:
        if label.name in LABELS:
            return True
        if label.name in CONNECTIVES:
            return False
        count = repeats[owners[label.first], label.name]
        is_usual = count > 1 and 2 * count >= line_counts[owners[label.first]]
        return bool(is_usual and joiner_logits[label.after - 1] > _MIN_JOINER_LOGIT)

    found = list(filter(is_label, candidates))
    labelled_lines = {encoded.line[each.first] for each in found if not is_first[each.first]}
    found += [each for each in _identifiers(encoded) if cut_logits[each.first] > 0]
    return [
        label._replace(name=LABELS.get(label.name, label.name))
        for label in found
        if not is_first[label.first] or encoded.line[label.first] in labelled_lines
    ]


def _before_colons(encoded: Encoded) -> Iterator[Label]:
    """Up to three words between a mark, or the line's start, and a colon."""
    tokens, token = encoded.tokens, encoded.token
    for after in np.flatnonzero(encoded.follows_colon & ~encoded.is_first).tolist():
        value = first = int(token[after])
        while (first := first - 1) >= value - _MAX_WORDS and tokens.words[first].isalpha():
            if tokens.gaps[first] != " " or _is_set_off(encoded, first):
                name = " ".join(tokens.words[first:value]).casefold()
                if tokens.gaps[first] not in ("-", ".", "/"):
                    yield Label(name, int(token.searchsorted(first)), after, value)
                break


def _is_set_off(encoded: Encoded, token: int) -> bool:
    return bool(encoded.follows_break[encoded.token.searchsorted(token)])


def _identifiers(encoded: Encoded) -> Iterator[Label]:
    """`ISBN` and its like need no colon, if a code follows."""
    tokens, token = encoded.tokens, encoded.token
    is_identifier = np.isin(encoded.word_hashes[:, 0], _IDENTIFIER_HASHES)
    words: Ints = np.flatnonzero(is_identifier[encoded.word])
    for first in words.tolist():
        value = int(token[first]) + 1
        if not tokens.words[value].isalpha() and tokens.words[value] and tokens.gaps[value] != "-":
            yield Label(tokens.words[value - 1].casefold(), first, first + 1, value)
