"""Alignment: a short row gets its empty cells where its fields fit the columns best."""

from collections import Counter
from collections.abc import Sequence

from listcrawl.segment.listextract.fields import Field

Row = list[Field | None]


class Profile:
    """How common each trait is among a column's cells."""

    def __init__(self, cells: Sequence[Field | None]) -> None:
        fields = [cell for cell in cells if cell]
        self._size = len(fields) or 1
        self._traits = Counter(trait for field in fields for trait in enumerate(field.traits))

    def fit(self, field: Field) -> float:
        """From 0, for a field like no cell of the column, to 1 for one like all."""
        shared = sum(map(self._traits.__getitem__, enumerate(field.traits)))
        return shared / (self._size * len(field.traits))


def profiles_of(rows: Sequence[Sequence[Field | None]]) -> list[Profile]:
    return [Profile(cells) for cells in zip(*rows, strict=True)]


def align(fields: Sequence[Field], columns: Sequence[Profile]) -> Row:
    """The fields in order, each in a column, with the greatest sum of fits."""
    spare = len(columns) - len(fields)
    if not spare:
        return list(fields)
    # best[f][s]: the fit of the first f fields, with s empty cells among or after them.
    best = [[0.0] * (spare + 1)]
    for at, field in enumerate(fields):
        sums: list[float] = []
        for empty, before in enumerate(best[-1]):
            sums.append(max(before + columns[at + empty].fit(field), *sums[-1:], 0.0))
        best.append(sums)
    row: Row = [None] * len(columns)
    empty = spare
    for at in reversed(range(len(fields))):
        empty = best[at + 1].index(best[at + 1][empty])
        row[at + empty] = fields[at]
    return row
