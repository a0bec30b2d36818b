"""The `auto` method: one tagger cuts and names the fields, and says how sure it is of each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
from threadpoolctl import ThreadpoolController

from listcrawl.model import Cut, Drop, HtmlList, Segmentation
from listcrawl.segment.auto import weights
from listcrawl.segment.auto.arrays import Floats, run_starts
from listcrawl.segment.auto.drafts import draft
from listcrawl.segment.auto.tokens import has_word

# A wrong table is worse than none, so an even chance is not enough.
MIN_CHANCE_OF_RECORDS = 0.55
# No record is this long, and reading costs memory for every word.
MAX_LINE_LENGTH = 5_000
_NEVER_CERTAIN = 0.99


def segment(lists: Sequence[HtmlList]) -> list[Segmentation]:
    # The matrices are small: more threads would only spin.
    with _thread_pools().limit(limits=1):
        return segment_with(weights.load(), lists)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def segment_with(model: weights.Model, lists: Sequence[HtmlList]) -> list[Segmentation]:
    parts = [
        replace(each, lines=tuple(line for line in each.lines if _is_readable(line.text)))
        for each in lists
    ]
    answers = _segmentations([part for part in parts if part.lines], model)
    nothing = Segmentation((), 0.0, verdict=Drop.ONE_COLUMN)
    return [
        _with_unread_lines(whole, next(answers) if part.lines else nothing)
        for whole, part in zip(lists, parts, strict=True)
    ]


def _is_readable(text: str) -> bool:
    return len(text) <= MAX_LINE_LENGTH and has_word(text)


def _segmentations(lists: list[HtmlList], model: weights.Model) -> Iterator[Segmentation]:
    found = draft(lists, model.network, model.fields)
    chances = model.calibration.chances(found)
    cells = list(zip(found.column.tolist(), found.cuts, _rounded(chances.cell), strict=True))
    bounds = [*np.flatnonzero(run_starts(found.line)).tolist(), len(cells)]
    lines = [cells[start:end] for start, end in pairwise(bounds)]
    of_lines, of_tables = _rounded(chances.line), _rounded(chances.table * chances.records)
    is_menu = found.kind_evidence["menu rather than prose"] > 0

    line_bounds = pairwise(np.cumsum([0, *(len(each.lines) for each in lists)]).tolist())
    for at, (start, end) in enumerate(line_bounds):
        width = len(found.names[at])
        rows, confidences = [], []
        for line in lines[start:end]:
            row: list[Cut | None] = [None] * width
            sureness: list[float | None] = [None] * width
            for column, cut, chance in line:
                row[column], sureness[column] = cut, chance
            rows.append(tuple(row))
            confidences.append(tuple(sureness))
        yield Segmentation(
            rows=tuple(rows),
            confidence=of_tables[at],
            names=tuple(found.names[at]),
            verdict=_verdict(chances.records[at], is_menu[at], width),
            cell_confidences=tuple(confidences),
            line_confidences=tuple(of_lines[start:end]),
        )


def _rounded(chances: Floats) -> list[float]:
    """To two places, which is as well as they are known."""
    rounded: list[float] = chances.astype(float).round(2).clip(max=_NEVER_CERTAIN).tolist()
    return rounded


def _verdict(chance_of_records: float, is_menu: bool, width: int) -> Drop | None:
    is_records = chance_of_records >= MIN_CHANCE_OF_RECORDS
    if is_menu and not is_records:
        return Drop.MENU
    if width < 2:
        return Drop.ONE_COLUMN
    return None if is_records else Drop.PROSE


def _with_unread_lines(whole: HtmlList, part: Segmentation) -> Segmentation:
    """A line that was not read is one cell, in the first column, and nothing vouches for it."""
    if len(part.rows) == len(whole.lines):
        return part
    read = zip(part.rows, part.cell_confidences, part.line_confidences, strict=True)
    padding = (None,) * (len(part.rows[0]) - 1 if part.rows else 0)

    def unread(text: str) -> tuple[tuple[Cut | None, ...], tuple[float | None, ...], float | None]:
        confidence = 0.0 if has_word(text) else None
        return ((0, len(text)) if text else None, *padding), (confidence, *padding), confidence

    lines = [next(read) if _is_readable(line.text) else unread(line.text) for line in whole.lines]
    rows, of_cells, of_lines = zip(*lines, strict=True)
    return replace(part, rows=rows, cell_confidences=of_cells, line_confidences=of_lines)
