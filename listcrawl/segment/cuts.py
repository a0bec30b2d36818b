"""Turning positions in a line into cells, and cells into rows."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from listcrawl.model import Cut

RaggedRows = Sequence[Sequence[Cut | None]]

_SEPARATORS = " \t\n\u00a0\u3000,;:|/\\–—―•·→=，、；："
_PAIRS = dict(zip('([{（“„«「『《"', ')]}）”“»」』》"', strict=True))
_OPENERS = {closer: opener for opener, closer in _PAIRS.items() if opener != "„"}
_DEEPEST = 4


def cut_at(line: str, separators: Collection[str]) -> list[Cut]:
    """The trimmed, non-empty pieces between the separators."""
    return [piece.span() for piece in _pieces("".join(sorted(separators))).finditer(line)]


@lru_cache(maxsize=1024)
def _pieces(separators: str) -> re.Pattern[str]:
    excluded = re.escape(separators)
    inside = f"[^{excluded}]" if separators else "."
    return re.compile(rf"[^\s{excluded}](?:{inside}*[^\s{excluded}])?", re.DOTALL)


def trimmed(line: str, start: int, end: int) -> Cut | None:
    """The stretch without separators, wrapping quotes or half brackets; None if it has no word."""
    for _ in range(_DEEPEST):
        while start < end and (line[start] in _SEPARATORS or _is_stray(line, start, ".-")):
            start += 1
        while start < end and _is_left_over(line, end - 1):
            end -= 1
        if start >= end:
            return None
        first, last, inner = line[start], line[end - 1], line[start + 1 : end - 1]
        if _PAIRS.get(first) == last and last not in inner:
            start, end = start + 1, end - 1
        elif first in ")]}）”»」』》" or (first in _PAIRS and _PAIRS[first] not in inner + last):
            start += 1
        elif last in "([{（„«「『《" or (last in _OPENERS and _OPENERS[last] not in first + inner):
            end -= 1
        else:
            break
    return (start, end) if any(map(str.isalnum, line[start:end])) else None


def _is_left_over(line: str, at: int) -> bool:
    """After a letter, a full stop may belong to an abbreviation."""
    ends_sentence = line[at] == "." and not line[at - 1 : at].isalpha()
    return ends_sentence or line[at] in _SEPARATORS or line[at] == "-"


def _is_stray(line: str, at: int, marks: str) -> bool:
    """The mark begins no `-5` and no `.NET`."""
    return line[at] in marks and not (
        line[at + 1 : at + 2].isalnum() and line[at - 1 : at] in " (["
    )


def padded(rows: RaggedRows) -> tuple[tuple[Cut | None, ...], ...]:
    """The rows, made equally wide by empty cells on the right."""
    width = max(map(len, rows), default=0)
    return tuple((*row, *(None,) * (width - len(row))) for row in rows)
