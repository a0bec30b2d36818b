"""ListExtract (Elmeleegy, Madhavan and Halevy, 2009): Splitting, Alignment and Refinement."""

from collections import Counter
from collections.abc import Mapping

from listcrawl.model import Cut, HtmlList
from listcrawl.segment import statistical
from listcrawl.segment.listextract.alignment import align, profiles_of
from listcrawl.segment.listextract.evidence import Evidence
from listcrawl.segment.listextract.fields import ScoredLine
from listcrawl.segment.listextract.refinement import refine

VERSION = "1"


def split(
    html_list: HtmlList, *, splitter: str, corpus: Mapping[str, int]
) -> list[list[Cut | None]]:
    """`splitter` names one of the six methods, or is empty for the original field scores."""
    pieces = statistical.split_list(splitter, html_list) if splitter else None
    lines = [
        ScoredLine(line, Evidence(line, html_list.language, corpus), pieces[at] if pieces else None)
        for at, line in enumerate(html_list.lines)
    ]
    records = [line.atoms_as_fields() if splitter else line.split(line.atoms) for line in lines]

    counts = Counter(map(len, records))
    width = max(counts, key=lambda count: (count > 0, counts[count], count), default=0)
    records = [
        line.split(line.atoms, most=width) if len(fields) > width else fields
        for line, fields in zip(lines, records, strict=True)
    ]
    profiles = profiles_of([fields for fields in records if len(fields) == width])
    rows = [align(fields, profiles) for fields in records]

    profiles = profiles_of(rows)
    rows = [refine(line, row, profiles) for line, row in zip(lines, rows, strict=True)]
    return [[field.cut if field else None for field in row] for row in rows]
