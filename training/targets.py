"""What the network should say about each word of a labelled list."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from listcrawl.describe.names import head_word
from listcrawl.segment.auto.arrays import Ints
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.lexicon import EDITORS
from listcrawl.segment.auto.network import KINDS
from listcrawl.segment.auto.traits import gap_traits
from training.examples import Example

UNKNOWN = -100
# Starts the name of a made-up column whose text says nothing of what it should be called.
NAMELESS = "?"


class Fields:
    """The fields that the tagger tells apart. The last, with an empty name, is any other."""

    def __init__(self, path: Path) -> None:
        """Each line of the file has a field's name, a colon, and other words for the field."""
        lines = path.read_text(encoding="utf-8").splitlines()
        rows = [line.replace(":", " ").split() for line in lines if line and line[0] != "#"]
        self.names = [*(words[0] for words in rows), ""]
        self._numbers = {w.removesuffix("s"): n for n, words in enumerate(rows) for w in words}

    def number(self, column_name: str) -> int:
        if column_name.startswith(NAMELESS):
            return UNKNOWN
        stem = re.sub(r"_\d+$", "", column_name).removesuffix("s")
        by_last_word = self._numbers.get(head_word(column_name), len(self.names) - 1)
        return self._numbers.get(stem, by_last_word)


class Targets(NamedTuple):
    """The first five have a row for each word, the next two for each cell, `kind` for each list."""

    cut: Ints
    separator: Ints
    joiner: Ints
    field: Ints
    cell: Ints
    cell_column: Ints
    cell_owner: Ints
    kind: Ints


def targets_of(examples: Sequence[Example], encoded: Encoded, fields: Fields) -> Targets:
    """A run of joining words is cut off together with the field that it announces."""
    tokens = encoded.tokens
    offsets = iter(tokens.line_offset.tolist())
    numbers = [list(map(fields.number, example.names)) for example in examples]
    cells = [
        (offset + start, offset + end, column, owner, numbers[owner][column])
        for owner, example in enumerate(examples)
        for record, offset in zip(example.records, offsets, strict=False)
        for start, end, column in record.fields
    ]
    start, end, column, owner, field = np.array([(-2, -1, 0, -1, UNKNOWN), *cells]).T
    cell = start.searchsorted(tokens.end[encoded.token] - 1, "right") - 1
    in_cell = tokens.start[encoded.token] < end[cell]
    has_cells = np.isin(encoded.line, encoded.line[in_cell])

    cut = np.zeros(len(cell), np.int64)
    filled = np.flatnonzero(in_cell)
    left, right = filled[:-1], filled[1:]
    parted = (cell[left] != cell[right]) & (encoded.line[left] == encoded.line[right])
    for last, first in zip(left[parted].tolist(), right[parted].tolist(), strict=True):
        cut[_cut_among_joiners(encoded, last + 1, first)] = 1
    starts = encoded.is_first | (cut > 0)
    of_piece = np.maximum.reduceat(np.where(in_cell, field[cell], UNKNOWN), np.flatnonzero(starts))
    kind = np.array([KINDS.index(e.kind) if e.kind else UNKNOWN for e in examples])
    return Targets(
        cut=np.where(has_cells, cut, UNKNOWN),
        separator=np.where(np.isin(kind, [0, 1])[encoded.owner], cut, UNKNOWN),
        joiner=np.where(has_cells, ~in_cell, UNKNOWN),
        field=of_piece[starts.cumsum() - 1],
        cell=np.where(in_cell, cell, 0),
        cell_column=column,
        cell_owner=owner,
        kind=kind,
    )


def _cut_among_joiners(encoded: Encoded, first: int, last: int) -> int:
    if first == last:
        return first
    tokens, token = encoded.tokens, encoded.token
    next_gap = tokens.gaps[token[first + 1]]
    is_trailing = tokens.words[token[first]].lower() in EDITORS and (
        gap_traits(next_gap).closes or "," in next_gap or ":" in next_gap or "(" in next_gap
    )
    return first + 1 if is_trailing else first
