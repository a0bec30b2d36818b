"""Which link belongs to which cell."""

from bisect import bisect_right
from collections.abc import Sequence

from listcrawl.model import Cut, Line


def cell_links(line: Line, cuts: Sequence[Cut | None]) -> dict[int, str]:
    """Link targets by column. A link that spans several cells goes to the one it covers most.

    Of several links in a cell, one counts if it covers half of the cell or else begins it: a
    sentence is not about whichever of its words happens to be linked first.
    """
    anchors = [span for span in line.spans if span.href and span.end > span.start]
    if not anchors:
        return {}
    cells = sorted((cut[1], cut[0], column) for column, cut in enumerate(cuts) if cut)
    ends = [end for end, _, _ in cells]
    found: dict[int, list[tuple[bool, bool, str]]] = {}
    for anchor in anchors:
        best, covered = None, 0
        for at in range(bisect_right(ends, anchor.start), len(cells)):
            end, start, _ = cells[at]
            if start >= anchor.end:
                break
            if (overlap := min(end, anchor.end) - max(start, anchor.start)) > covered:
                best, covered = cells[at], overlap
        if best and anchor.href:
            end, start, column = best
            claim = (2 * covered >= end - start, anchor.start <= start, anchor.href)
            found.setdefault(column, []).append(claim)
    links = {}
    for column, claims in found.items():
        covers, begins, href = max(claims, key=lambda claim: claim[:2])
        if covers or begins or len(claims) == 1:
            links[column] = href
    return links
