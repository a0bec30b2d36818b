"""Splitting: score each stretch of a line as a field, and take the best that do not overlap."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from listcrawl.model import Cut, Line
from listcrawl.segment.cuts import trimmed
from listcrawl.segment.gaps import separations, words_of
from listcrawl.segment.type_patterns import find_values

_MOST_ATOMS = 12
_MOST_CORPUS_WORDS = 8
W = dict(type=.1, corpus=.3, inside=1.0, least=.1, between=.7, edge=.4)


class Field(NamedTuple):
    cut: Cut
    atoms: range
    traits: tuple[object, ...]
    """What cells of one column tend to share."""


class ScoredLine:
    """A line as atoms: the stretches between the gaps at which a field could end."""

    def __init__(
        self,
        line: Line,
        language: str | None,
        corpus: Mapping[str, int],
        pieces: Sequence[Cut] | None = None,
    ) -> None:
        """`pieces` are another method's cuts; fields are then made of those only."""
        self._line = line
        words = words_of(line.text)
        self._typed = set(_word_ranges(find_values(line.text, language), words))
        self._known = dict(_known_cells(line.text, words, corpus))
        strengths = [1.0, *separations(line, words), 1.0][: len(words) + 1]
        _weigh_recognised(strengths, self._typed, self._known)
        if pieces is None:
            edges = [at for at, strength in enumerate(strengths) if strength >= W["least"]]
        else:
            edges = sorted({0, len(words), *(first for first, _ in _word_ranges(pieces, words))})
        self._words = words
        self._edges = edges
        self._strengths = [strengths[edge] for edge in edges]
        self._fields: dict[range, Field] = {}

    def atom_fields(self) -> list[Field]:
        return [self.field(range(at, at + 1)) for at in range(len(self._edges) - 1)]

    def split(
        self,
        within: range | None = None,
        most: int | None = None,
        bonus: Callable[[Field], float] | None = None,
    ) -> list[Field]:
        """The best fields, passing over any that would make more than `most` unavoidable."""
        within = range(len(self._edges) - 1) if within is None else within
        scored = [
            (score + (bonus(self.field(atoms)) if bonus else 0), atoms)
            for score, atoms in self._candidates(within)
        ]
        scored.sort(key=lambda each: -each[0])
        ends = {within.start, within.stop}
        taken: set[int] = set()
        for _, atoms in scored:
            new_ends = {atoms.start, atoms.stop} - ends
            fits = most is None or len(ends) - 1 + len(new_ends) <= most
            if fits and taken.isdisjoint(atoms):
                taken.update(atoms)
                ends |= new_ends
        return [self.field(range(start, stop)) for start, stop in pairwise(sorted(ends))]

    def field(self, atoms: range) -> Field:
        if atoms not in self._fields:
            first, stop = self._edges[atoms.start], self._edges[atoms.stop]
            start, end = self._border(first), self._border(stop)
            text = self._line.text
            cut = trimmed(text, start, end) or (self._words[first][0], self._words[stop - 1][1])
            before = text[self._words[first - 1][1] : self._words[first][0]] if first else "^"
            after = text[self._words[stop - 1][1] : self._words[stop][0]] if stop < len(self._words) else ""
            traits = (
                before.strip()[-1:],
                after.strip()[:1],
                (first, stop) in self._typed,
                _shape(text[cut[0] : cut[1]]),
                min(stop - first, 8).bit_length(),
                next((span.tag for span in self._line.spans[:20] if span.start <= self._words[first][0] < span.end), ""),
            )
            self._fields[atoms] = Field(cut, atoms, traits)
        return self._fields[atoms]

    def _candidates(self, within: range) -> Iterator[tuple[float, range]]:
        """Each stretch with its score: type, language model and corpus support."""
        for start in within:
            inside = 0.0
            for stop in range(start + 1, min(start + _MOST_ATOMS, within.stop) + 1):
                words = (self._edges[start], self._edges[stop])
                at_edges = min(self._strengths[start], self._strengths[stop])
                score = at_edges - W["inside"] * inside + W["type"] * (words in self._typed)
                yield score + W["corpus"] * self._known.get(words, 0), range(start, stop)
                inside = max(inside, self._strengths[stop])

    def _border(self, word: int) -> int:
        """Where to cut before this word, so that `Jr.` keeps its dot and `$3` its sign."""
        text = self._line.text
        if word in (0, len(self._words)):
            return len(text) if word else 0
        end, start = self._words[word - 1][1], self._words[word][0]
        space = text.find(" ", end, start)
        if space < 0:
            return end + (text[end:start][:1] in ")]）」』》”%")
        return space


def _word_ranges(cuts: Sequence[Cut], words: Sequence[Cut]) -> Iterator[tuple[int, int]]:
    """Each cut as its first word and the word after its last."""
    starts = [start for start, _ in words]
    for start, end in cuts:
        first, stop = bisect_left(starts, start), bisect_left(starts, end)
        if first < stop:
            yield first, stop


def _known_cells(
    text: str, words: Sequence[Cut], corpus: Mapping[str, int]
) -> Iterator[tuple[tuple[int, int], float]]:
    """The runs of words that are cells in the corpus, with their support from ½ to 1."""
    for first, (start, _) in enumerate(words if corpus else ()):
        for stop, (_, end) in enumerate(words[first : first + _MOST_CORPUS_WORDS], first + 1):
            if tables := corpus.get(text[start:end].casefold()):
                yield (first, stop), tables / (tables + 1)


def _weigh_recognised(
    strengths: list[float], typed: set[tuple[int, int]], known: Mapping[tuple[int, int], float]
) -> None:
    """A gap inside a value is weak. One where a known cell meets another, or a value, is strong."""
    inside_known = {gap for first, stop in known for gap in range(first + 1, stop)}
    starts, stops = ({each[side] for each in known} for side in (0, 1))
    value_starts, value_stops = ({each[side] for each in typed} for side in (0, 1))
    meetings = (stops & (starts | value_starts)) | (starts & value_stops)
    for gap in meetings - inside_known:
        strengths[gap] = max(strengths[gap], W["between"])
    for gap in inside_known:
        strengths[gap] /= 2
    for first, stop in typed:
        strengths[first + 1 : stop] = [0.0] * (stop - first - 1)
        # A value that begins or ends its line is often a field, with or without a mark.
        if first == 0 or stop == len(strengths) - 1:
            for gap in (first, stop):
                strengths[gap] = max(strengths[gap], W["edge"])


def _shape(text: str) -> str:
    """`Aa` for words, `9999` for a year, `9a9a` for `3min50s`."""
    if text.isdecimal():
        return "9" * min(len(text), 5)
    first = "9" if text[0].isdigit() else "A" if text[0].isupper() else "a"
    return first + ("9" if text[-1].isdigit() else "a")
