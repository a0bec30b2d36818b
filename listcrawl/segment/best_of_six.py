"""One of the six methods for each list, chosen by how its own cuts look."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from listcrawl.model import Cut, HtmlList
from listcrawl.segment import statistical
from listcrawl.segment.gaps import separations, words_of

VERSION = "1"

# Chosen on the training lists.
_COST_OF_A_CUT, _COST_OF_AN_ODD_ROW, _COST_OF_AN_UNCUT_LINE = 0.6, 0.5, 0.5

Gaps = tuple[list[int], list[float]]
"""Where a line's words start, and how likely a field is to end before each but the first."""


def split(html_list: HtmlList) -> list[list[Cut]]:
    lines = [line.text for line in html_list.lines]
    counts = statistical.count_candidates(lines)
    gaps = []
    for line in html_list.lines:
        words = words_of(line.text)
        gaps.append(([start for start, _ in words], separations(line, words)))
    # The paper favours the sixth, so it goes first and wins ties.
    answers = (statistical.split(name, lines, counts) for name in reversed(statistical.SIX))
    return max(answers, key=lambda rows: _merit(rows, gaps))


def _merit(rows: Sequence[Sequence[Cut]], gaps: Sequence[Gaps]) -> float:
    """Likely cuts count for an answer; unlikely cuts, uncut lines and ragged rows against it."""
    merit = 0.0
    widths: Counter[int] = Counter()
    for cuts, (starts, strengths) in zip(rows, gaps, strict=True):
        before = {bisect_left(starts, start) for start, _ in cuts} - {0, len(starts)}
        merit += sum(strengths[word - 1] - _COST_OF_A_CUT for word in before)
        widths[len(before) + 1] += 1
    ragged = len(rows) - max(widths.values(), default=0)
    return merit - _COST_OF_AN_ODD_ROW * ragged - _COST_OF_AN_UNCUT_LINE * widths[1]
