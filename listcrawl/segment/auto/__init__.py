"""The `auto` method: a small network cuts and aligns the lines, and a judge vets the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from listcrawl.model import Cut, Drop, HtmlList, Segmentation
from listcrawl.segment.auto import weights
from listcrawl.segment.auto.drafts import Draft, draft
from listcrawl.segment.auto.evidence import looks_like_a_menu
from listcrawl.segment.auto.tokens import has_word

# Raise this whenever the weights or the rules change: stored tables record it.
VERSION = "1"
MIN_ODDS_OF_RECORDS = 0.4
# No record is this long, and reading costs memory for every word.
MAX_LINE_LENGTH = 5_000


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
    drafts = list(draft([part for part in parts if part.lines], model.network))
    judged = iter(_judged(drafts, model) if drafts else ())
    nothing = Segmentation((), 0.0, verdict=Drop.ONE_COLUMN)
    return [
        _with_unread_lines(whole, next(judged) if part.lines else nothing)
        for whole, part in zip(lists, parts, strict=True)
    ]


def _is_readable(text: str) -> bool:
    return len(text) <= MAX_LINE_LENGTH and has_word(text)


def _judged(drafts: list[Draft], model: weights.Model) -> list[Segmentation]:
    odds = model.judge.odds_of_records(np.array([each.signs for each in drafts]))
    confidence = model.judge.confidence(odds, np.array([each.doubts for each in drafts]))
    return [
        Segmentation(
            rows=each.rows,
            confidence=round(float(chance), 3),
            # The last role stands for all the rare names.
            names=tuple(model.names[role] for role in each.roles[:, :-1].argmax(1)),
            verdict=_verdict(each, own_odds),
        )
        for each, own_odds, chance in zip(drafts, odds, confidence, strict=True)
    ]


def _verdict(table: Draft, odds_of_records: float) -> Drop | None:
    if odds_of_records < MIN_ODDS_OF_RECORDS and looks_like_a_menu(table.signs):
        return Drop.MENU
    if len(table.rows[0]) < 2:
        return Drop.ONE_COLUMN
    return Drop.PROSE if odds_of_records < MIN_ODDS_OF_RECORDS else None


def _with_unread_lines(whole: HtmlList, part: Segmentation) -> Segmentation:
    """A line that was not read is one cell, in the first column."""
    if len(part.rows) == len(whole.lines):
        return part
    read = iter(part.rows)
    padding = (None,) * (len(part.rows[0]) - 1 if part.rows else 0)

    def row(text: str) -> tuple[Cut | None, ...]:
        return next(read) if _is_readable(text) else ((0, len(text)) if text else None, *padding)

    return replace(part, rows=tuple(row(line.text) for line in whole.lines))
