"""What speaks for a field: type patterns, a language model and a corpus of tables."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from listcrawl.model import Cut, Line
from listcrawl.segment.gaps import separations, words_of
from listcrawl.segment.type_patterns import find_values

Stretch = tuple[int, int]
"""A first word, and the word after the last. Gap n is the one before word n."""

_MOST_CORPUS_WORDS = 8
_BESIDE_A_VALUE, _BETWEEN_KNOWN_CELLS = 0.4, 0.8


class Evidence:
    def __init__(self, line: Line, language: str | None, corpus: Mapping[str, int]) -> None:
        self.words = words_of(line.text)
        self.typed = set(self.stretches(find_values(line.text, language)))
        self.known = dict(self._known_cells(line.text, corpus))
        self.gaps = [1.0, *separations(line, self.words), 1.0][: len(self.words) + 1]
        """The language model: how unlikely each word is to continue the field before it."""
        self._weigh_known_cells()
        self._weigh_values()

    def stretches(self, cuts: Sequence[Cut]) -> Iterator[Stretch]:
        starts = [start for start, _ in self.words]
        for start, end in cuts:
            first, stop = bisect_left(starts, start), bisect_left(starts, end)
            if first < stop:
                yield first, stop

    def _known_cells(self, text: str, corpus: Mapping[str, int]) -> Iterator[tuple[Stretch, float]]:
        """The stretches that are cells in the corpus, with their support from ½ to 1."""
        for first, (start, _) in enumerate(self.words if corpus else ()):
            ahead = self.words[first : first + _MOST_CORPUS_WORDS]
            for stop, (_, end) in enumerate(ahead, first + 1):
                if tables := corpus.get(text[start:end].casefold()):
                    yield (first, stop), tables / (tables + 1)

    def _weigh_known_cells(self) -> None:
        """A gap inside a known cell is weak. One where it meets another, or a value, is strong."""
        inside = {gap for first, stop in self.known for gap in range(first + 1, stop)}
        starts, stops = ({each[side] for each in self.known} for side in (0, 1))
        value_starts, value_stops = ({each[side] for each in self.typed} for side in (0, 1))
        for gap in ((stops & (starts | value_starts)) | (starts & value_stops)) - inside:
            self.gaps[gap] = max(self.gaps[gap], _BETWEEN_KNOWN_CELLS)
        for gap in inside:
            self.gaps[gap] /= 2

    def _weigh_values(self) -> None:
        """A value holds together, and one that begins or ends its line may stand alone."""
        for first, stop in self.typed:
            self.gaps[first + 1 : stop] = [0.0] * (stop - first - 1)
            for gap in (first, stop) if first == 0 or stop == len(self.words) else ():
                self.gaps[gap] = max(self.gaps[gap], _BESIDE_A_VALUE)
