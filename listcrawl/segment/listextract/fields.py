"""Splitting: score each stretch of a line as a field, and take the best that do not overlap."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from listcrawl.model import Cut, Line
from listcrawl.segment.cuts import trimmed
from listcrawl.segment.listextract.evidence import Evidence

_MOST_ATOMS = 12
_WEAKEST_EDGE = 0.1
# Weights in a field's score, beside 1 for the gaps at its edges.
_GAP_INSIDE, _TYPE, _CORPUS = -0.5, 0.1, 0.3


class Field(NamedTuple):
    cut: Cut
    atoms: range
    traits: tuple[object, ...]
    """What cells of one column tend to share."""


class ScoredLine:
    """A line as atoms: the stretches between the gaps at which a field could end."""

    def __init__(self, line: Line, evidence: Evidence, pieces: Sequence[Cut] | None) -> None:
        """`pieces` are another method's cuts; fields are then made of those only."""
        self._line = line
        self._evidence = evidence
        if pieces is None:
            edges = {at for at, gap in enumerate(evidence.gaps) if gap >= _WEAKEST_EDGE}
        else:
            edges = {first for first, _ in evidence.stretches(pieces)}
        self._edges = sorted({0, len(evidence.words), *edges})
        self.atoms = range(len(self._edges) - 1)

    def atoms_as_fields(self) -> list[Field]:
        return [self._field(range(at, at + 1)) for at in self.atoms]

    def split(
        self, within: range, most: int | None = None, bonus: Callable[[Field], float] | None = None
    ) -> list[Field]:
        """The best fields, passing over any that would make more than `most` unavoidable."""
        scored = [
            (score + (bonus(self._field(atoms)) if bonus else 0), atoms)
            for score, atoms in self._candidates(within)
        ]
        scored.sort(key=lambda each: -each[0])
        ends = {within.start, within.stop}
        taken: set[int] = set()
        for _, atoms in scored:
            new_ends = {atoms.start, atoms.stop} - ends
            if (most is None or len(ends) - 1 + len(new_ends) <= most) and taken.isdisjoint(atoms):
                taken.update(atoms)
                ends |= new_ends
        return [self._field(range(start, stop)) for start, stop in pairwise(sorted(ends))]

    def _candidates(self, within: range) -> Iterator[tuple[float, range]]:
        """A good field is cohesive inside and not across its edges, typed, or in the corpus."""
        gaps, typed, known = self._evidence.gaps, self._evidence.typed, self._evidence.known
        for start in within:
            inside = 0.0
            for stop in range(start + 1, min(start + _MOST_ATOMS, within.stop) + 1):
                stretch = first, last = self._edges[start], self._edges[stop]
                score = min(gaps[first], gaps[last]) + _GAP_INSIDE * inside
                score += _TYPE * (stretch in typed) + _CORPUS * known.get(stretch, 0)
                yield score, range(start, stop)
                inside = max(inside, gaps[last])

    def _field(self, atoms: range) -> Field:
        text, words = self._line.text, self._evidence.words
        first, stop = self._edges[atoms.start], self._edges[atoms.stop]
        start, end = words[first][0], words[stop - 1][1]
        cut = trimmed(text, self._border(first), self._border(stop)) or (start, end)
        traits = (
            text[words[first - 1][1] : start].strip()[-1:] if first else "^",
            text[end : words[stop][0]].strip()[:1] if stop < len(words) else "",
            (first, stop) in self._evidence.typed,
            _shape(text[cut[0] : cut[1]]),
            min(stop - first, 8).bit_length(),
            next((s.tag for s in self._line.spans[:20] if s.start <= start < s.end), ""),
        )
        return Field(cut, atoms, traits)

    def _border(self, gap: int) -> int:
        """Where to cut in a gap, so that `Jr.` keeps its dot and `$3` its sign."""
        text, words = self._line.text, self._evidence.words
        if gap in (0, len(words)):
            return len(text) if gap else 0
        end, start = words[gap - 1][1], words[gap][0]
        space = text.find(" ", end, start)
        return space if space >= 0 else end + (text[end] in ")]）」』》”%")


def _shape(text: str) -> str:
    """`9999` for a year; else the kinds of the first and last character."""
    if text.isdecimal():
        return "9" * min(len(text), 5)
    first = "9" if text[0].isdigit() else "A" if text[0].isupper() else "a"
    return first + ("9" if text[-1].isdigit() else "a")
