"""Turning positions in a line into cells, and cells into rows."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from listcrawl.model import Cut

Rows = tuple[tuple[Cut | None, ...], ...]


def cut_at(line: str, separators: Collection[str]) -> list[Cut]:
    """The trimmed, non-empty pieces between the separators."""
    return [piece.span() for piece in _pieces("".join(sorted(separators))).finditer(line)]


@lru_cache(maxsize=1024)
def _pieces(separators: str) -> re.Pattern[str]:
    excluded = re.escape(separators)
    inside = f"[^{excluded}]" if separators else "."
    return re.compile(rf"[^\s{excluded}](?:{inside}*[^\s{excluded}])?", re.DOTALL)


def padded(rows: Iterable[Sequence[Cut | None]]) -> Rows:
    """The rows, made equally wide by empty cells on the right."""
    rows = list(rows)
    width = max(map(len, rows), default=0)
    return tuple((*row, *(None,) * (width - len(row))) for row in rows)
