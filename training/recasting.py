"""New lists from a labelled list's columns and made-up values, in a layout drawn at random."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from training.compose import Piece, compose, piece_of
from training.examples import Example
from training.values import COLUMN_FORMS, fill
from training.variation import STRONG_GLUE
from training.works import Parts

_GLUE = (*STRONG_GLUE, " – ", " - ", ": ", " | ", " / ", "; ", " · ", " • ", *[", "] * 4)
_ODD_GLUE = (
    "—",
    "–",
    ":",
    " ~ ",
    " @ ",
    " > ",
    " » ",
    " * ",
    "... ",
    " © ",
    " \\ ",
    "|",
    " => ",
    ";",
)
_TAGS = ("b", "b", "strong", "i", "small", "code", "span")
_LONG_TEXT = 60
_LINES = 8

Row = dict[int, Piece]


class Slot(NamedTuple):
    column: int
    before: str = ""
    after: str = ""
    tag: str | None = None


def recast(example: Example, parts: Parts, random: Random) -> Example:
    names = list(example.names)
    rows = [{f.column: piece_of(line, f) for f in fields} for line, fields in example.records]
    del rows[_LINES:]
    filled = [c for c in range(len(names)) if 2 * sum(c in row for row in rows) > len(rows)]
    columns = sorted(random.sample(filled, min(len(filled), random.randint(1, 4))))
    while len(columns) < 2 or (len(columns) < 5 and random.random() < 0.35):
        column, name = len(names), random.choice(list(COLUMN_FORMS))
        form = random.choice(COLUMN_FORMS[name])
        for row in rows:
            row[column] = Piece(fill(form, parts, random), column)
        names.append(name)
        columns.insert(random.choice([0, 1, 9, 9]), column)
    if random.random() < 0.5:
        for row in random.sample(rows, len(rows) // 3):
            row.pop(random.choice(columns), None)
    layout = _draw_layout(rows, columns, random)
    records = [compose(_lay_out(row, layout)) for row in rows if row.keys() & set(columns)]
    return replace(example, records=tuple(records), names=tuple(names)) if records else example


def _draw_layout(rows: list[Row], columns: list[int], random: Random) -> list[Slot]:
    pick, chance = random.choice, random.random
    if chance() < 0.1:
        return [Slot(column, " ", tag=pick(["div", "p", "h3"])) for column in columns]
    texts = [row[column].text for row in rows for column in columns if column in row]
    usable = [g for g in _GLUE if not any(g.strip() + " " in text for text in texts)] or [" | "]
    odd = [glue for glue in _ODD_GLUE if not any(glue.strip() in text for text in texts)]
    usable += random.sample(odd, min(len(odd), 3))
    common = pick(usable) if chance() < 0.5 else None
    layout = [Slot(columns[0], tag=pick(_TAGS) if chance() < 0.25 else None)]
    for column in columns[1:]:
        is_short = all(len(row[column].text) < _LONG_TEXT for row in rows if column in row)
        shares = [_numeric_share(rows, each) for each in (layout[-1].column, column)]
        is_evident = sorted(shares) == [0, 1]
        if (layout[-1].tag and chance() < 0.5) or (is_evident and is_short and chance() < 0.25):
            layout.append(Slot(column, " "))
        elif is_short and chance() < 0.08:
            layout.append(Slot(column, " ", tag=pick(_TAGS)))
        elif is_short and chance() < 0.25:
            layout.append(Slot(column, *pick([(" (", ")")] * 8 + [(" [", "]"), ("(", ")")])))
        else:
            layout.append(Slot(column, common or pick(usable)))
    return layout


def _numeric_share(rows: list[Row], column: int) -> float:
    """A space is enough to part a column of numbers from a column of words."""
    texts = [row[column].text for row in rows if column in row]
    numeric = sum(any(map(str.isdigit, text[:2])) for text in texts)
    return numeric / len(texts) if texts else 0.5


def _lay_out(row: Row, layout: list[Slot]) -> list[Piece]:
    pieces: list[Piece] = []
    for column, before, after, tag in layout:
        if column in row:
            opening = before if pieces else before.lstrip() * bool(after)
            pieces += [Piece(opening), row[column].within(tag), Piece(after)]
    return pieces
