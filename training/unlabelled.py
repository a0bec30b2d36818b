"""The training pages' other lists, which only the teachers have an opinion on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from listcrawl.extract.filter import filter_lists
from listcrawl.options import Options
from listcrawl.segment.auto.tokens import has_word
from training.examples import Example, Record, read_lists

# As many lines as a labelled list has at most.
_LINES = 12
_PARTS_OF_A_LIST = 4


def unlabelled_lists(folder: Path, examples: Sequence[Example]) -> Iterator[Example]:
    """Those that would reach the network, in parts. No line comes twice, nor one with labels."""
    options = Options()
    seen = {record.line.text for example in examples for record in example.records}
    for page in sorted({example.page for example in examples}):
        for html_list in filter_lists(read_lists(folder / page), options)[0]:
            records = [
                Record(line)
                for line in html_list.lines
                if line.text not in seen and len(line.text) <= options.max_line_length
                if has_word(line.text)
            ][: _LINES * _PARTS_OF_A_LIST]
            seen.update(record.line.text for record in records)
            for start in range(0, len(records) - options.min_lines + 1, _LINES):
                part = tuple(records[start : start + _LINES])
                yield Example(replace(html_list, lines=()), part, kind=None, page=page)
