"""A list's columns and their names, from the fields that the tagger found for its cells."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple, Self

import numpy as np

from listcrawl.segment.auto.align import align, column_means, in_line_order
from listcrawl.segment.auto.arrays import Flags, Floats, Ints

# The first fields are true of many columns: name, title, key, description, note and value.
PLAIN_FIELDS = 6
# A plain name is better than a wrong one.
MIN_CHANCE_OF_NAME = 0.6
# Of two columns that could have one name, the less likely is asked for its second choice.
_REPEAT_PENALTY = 0.5
_RARELY = 0.25


def arrange(
    vectors: Floats, fields: Floats, labels: Sequence[str], counts: Ints, names: Sequence[str]
) -> tuple[Ints, list[str | None]]:
    """Each cell's column, and each column's name. `counts` has the number of cells in each line.

    A cell's label is the name that its line or its very form gives it, or else empty.
    """
    kinds = [
        label or names[at] for label, at in zip(labels, fields.argmax(1).tolist(), strict=True)
    ]
    patterns = [tuple(kinds[start:end]) for start, end in pairwise([0, *counts.cumsum().tolist()])]
    lines = np.repeat(np.arange(len(counts)), counts)
    columns = align(vectors, patterns, labels)
    summary = _Columns.of(columns, lines, fields, labels)
    if (joined := _join_twins(summary, names)) != list(range(len(joined))):
        columns = in_line_order(np.array(joined)[columns], patterns)
        summary = _Columns.of(columns, lines, fields, labels)
    for first, second in _rarely_together(summary, names):
        columns = _with_one_main_column(columns, lines, first, second)
        summary = _Columns.of(columns, lines, fields, labels)
    return columns, _names(summary, names)


class _Columns(NamedTuple):
    chances: Floats
    """Of each field, for each column."""
    labels: list[str]
    filled: Flags
    """Whether each column has a cell in each line."""

    @classmethod
    def of(cls, columns: Ints, lines: Ints, fields: Floats, labels: Sequence[str]) -> Self:
        chances = column_means(fields, columns)
        filled = np.zeros((len(chances), lines[-1] + 1), bool)
        filled[columns, lines] = True
        own = [""] * len(chances)
        for column, label in compress(zip(columns.tolist(), labels, strict=True), labels):
            own[column] = own[column] or label
        return cls(chances, own, filled)

    def kinds(self, names: Sequence[str]) -> list[str]:
        """Each column's label or likeliest field. A year counts as a date."""
        likeliest = [names[at] for at in self.chances.argmax(1).tolist()]
        kinds = [label or name for label, name in zip(self.labels, likeliest, strict=True)]
        return ["date" if kind == "year" else kind for kind in kinds]


def _join_twins(columns: _Columns, names: Sequence[str]) -> list[int]:
    """Columns of one field that no line fills together are one: the first of them."""
    kinds = columns.kinds(names)
    filled, target = columns.filled.copy(), list(range(len(kinds)))
    for column, kind in enumerate(kinds):
        for earlier in range(kinds.index(kind), column):
            is_twin = kinds[earlier] == kind and target[earlier] == earlier
            if is_twin and not (filled[earlier] & filled[column]).any():
                target[column] = earlier
                filled[earlier] |= filled[column]
                break
    return target


def _rarely_together(columns: _Columns, names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Pairs of columns that are one field, which a few lines have twice: a reprint's year, say.

    Fields that most lines have twice, as with years of birth and death, are two fields.
    """
    kinds, filled = columns.kinds(names), columns.filled
    for second, kind in enumerate(kinds):
        first = kinds.index(kind)
        if first < second and kind and kind not in names[:PLAIN_FIELDS]:
            both, either = filled[first] & filled[second], filled[first] | filled[second]
            if 0 < both.sum() <= _RARELY * either.sum():
                yield first, second


def _with_one_main_column(columns: Ints, lines: Ints, first: int, second: int) -> Ints:
    """Each line's cell goes first. Of two, the one that was in the fuller column does."""
    fuller = max(first, second, key=lambda column: (columns == column).sum())
    is_other = columns == first + second - fuller
    is_spare = is_other & np.isin(lines, lines[columns == fuller])
    return np.where(is_spare, second, np.where(is_other | (columns == fuller), first, columns))


def _names(columns: _Columns, names: Sequence[str]) -> list[str | None]:
    """The surest columns choose first. None stands for a field that the tagger does not know."""
    chances, labels, filled = columns
    merits = np.where(chances >= MIN_CHANCE_OF_NAME, chances, -1)
    merits[:, :PLAIN_FIELDS] = chances[:, :PLAIN_FIELDS]
    chosen: list[str | None] = [label or None for label in labels]
    for column in np.argsort(-chances.max(1), kind="stable").tolist():
        if labels[column]:
            continue
        merit = merits[column]
        # Only a name that is taken needs a second look.
        if names[merit.argmax()] in chosen:
            for other, name in enumerate(chosen):
                if name in names:
                    # The same name on columns that share no line would read as one field in two.
                    is_apart = not (filled[other] & filled[column]).any()
                    at = names.index(name)
                    merit[at] = -1 if is_apart else merit[at] * _REPEAT_PENALTY
        chosen[column] = names[merit.argmax()] or None
    return chosen
