"""Which link belongs to which cell."""

from collections.abc import Sequence

from listcrawl.model import Cut, Line

_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_ELSEWHERE, _AT_THE_START, _OVER_HALF = range(3)


def cell_links(
    line: Line, cuts: Sequence[Cut | None], withheld: Sequence[Cut] = ()
) -> dict[int, str]:
    """Link targets by column. A link of a withheld cell goes to none of its neighbours.

    Of several links in a cell, one counts if it covers half of the cell or else begins it: a
    sentence is not about whichever of its words happens to be linked first.
    """
    links: dict[int, str] = {}
    if not (linked := [span for span in line.spans if span.href]):
        return links
    claims: dict[int, int] = {}
    cells = [(*cut, column) for column, cut in enumerate((*cuts, *withheld)) if cut]
    for first, last, _, href, _, _ in linked:
        touched = [cell for cell in cells if cell[0] < last and first < cell[1]]
        if not href or not touched:
            continue
        start, end, column = _owner(line, first, last, touched) if touched[1:] else touched[0]
        if 2 * (min(end, last) - max(start, first)) >= end - start:
            claim = _OVER_HALF
        else:
            claim = _AT_THE_START if first <= start else _ELSEWHERE
        if claim > claims.get(column, -1):
            links[column], claims[column] = href, claim
        elif claims[column] == _ELSEWHERE:
            links.pop(column, None)
    return links


def _owner(
    line: Line, first: int, last: int, cells: Sequence[tuple[int, int, int]]
) -> tuple[int, int, int]:
    """The cell that a link over several is about: a card's title, or else the most covered."""
    blocks = [span for span in line.spans if first <= span.start < span.end <= last]
    covered = sorted(cell for cell in cells if first <= cell[0] and cell[1] <= last)
    is_card = any(span.tag in _HEADINGS or span.tag in ("div", "p", "cell") for span in blocks)
    if is_card and len(covered) > 1:
        headings = [span for span in blocks if span.tag in _HEADINGS]
        named = [cell for cell in covered if any(map(str.isalpha, line.text[cell[0] : cell[1]]))]
        titles = [cell for cell in named if any(h.start <= cell[0] < h.end for h in headings)]
        return (titles or named or covered)[0]
    return max(cells, key=lambda cell: min(cell[1], last) - max(cell[0], first))
