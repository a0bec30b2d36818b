"""`listcrawl extract`: print the tables of pages, and store nothing."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from listcrawl.cli.corpus import CorpusFlag, corpus_for
from listcrawl.cli.flags import (
    DatabaseFlag,
    FormatFlag,
    GuessFlag,
    HeadingFlag,
    KindsFlag,
    MethodFlag,
    MinConfidenceFlag,
)
from listcrawl.errors import InputError, PageRefusedError
from listcrawl.output.safe_text import without_password
from listcrawl.output.terminal import Format, print_json_lines, print_lines, print_rows, report
from listcrawl.output.wording import counted, percentage

if TYPE_CHECKING:
    from listcrawl.model import Drop, Table
    from listcrawl.options import Options
    from listcrawl.stages import Sifted

    _Result = tuple[str, Sequence[Table] | Exception]

app = typer.Typer()
_BATCH_BYTES = 4 << 20


@app.command()
def extract(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="FILE|FOLDER|URL|-...", help="Pages; - is standard input."),
    ],
    method: MethodFlag = None,
    kinds: KindsFlag = None,
    guess: GuessFlag = None,
    format: FormatFlag = Format.TABLE,
    every_list: Annotated[
        bool, typer.Option("--all", help="Print every list, unfiltered and unjoined, cut or not.")
    ] = False,
    heading: HeadingFlag = None,
    min_confidence: MinConfidenceFlag = None,
    corpus: CorpusFlag = False,
    database: DatabaseFlag = None,
) -> None:
    """Print the tables in pages, and store nothing."""
    from listcrawl.options import Options

    if every_list and (heading or min_confidence):
        raise InputError("--all filters nothing: leave out --heading and --min-confidence")
    options = Options.from_settings(
        os.environ,
        method=method,
        kinds=kinds,
        guess=guess,
        heading=heading,
        min_confidence=min_confidence,
    )
    if corpus:
        options = replace(options, corpus=corpus_for([options.method], database))
    elif database:
        raise InputError("extract stores nothing: --database only says where --corpus is read")
    run = _Extraction(options, every_list)
    for source, table in run.tables(sources):
        _print_table(table, source, format, is_first=run.table_count == 1)
    for sentence in run.summary():
        report(sentence)
    if run.has_failed:
        raise typer.Exit(1)


class _Extraction:
    """A page that fails is reported, and costs only itself."""

    def __init__(self, options: Options, every_list: bool) -> None:
        self.has_failed = False
        self.table_count = self._cell_count = self._withheld_count = self._unasked_tables = 0
        self._dropped: Counter[Drop] = Counter()
        self._options = options
        self._every_list = every_list

    def tables(self, sources: list[str]) -> Iterator[tuple[str, Table]]:
        names = self._pages(sources)
        results = map(self._every_table, names) if self._every_list else self._harvested(names)
        for name, result in results:
            if isinstance(result, (InputError, PageRefusedError)):
                self._fail(name, result)
            elif isinstance(result, Exception):
                self._fail(name, f"a fault in listcrawl stopped this page: {result!r}")
            else:
                for table in result:
                    self.table_count += 1
                    self._cell_count += table.cell_count
                    self._withheld_count += table.withheld_count
                    yield without_password(name), table

    def summary(self) -> Iterator[str]:
        """What the pages have that was not printed, and how to get it."""
        from listcrawl.model import Drop

        if not self.table_count and not self.has_failed:
            yield _why_nothing(self._dropped)
        elif long := self._dropped[Drop.LONG_LINE]:
            yield (
                f"left out {counted(long, 'list')} with a line of over"
                f" {self._options.max_line_length:,} characters: raise LISTCRAWL_MAX_LINE_LENGTH"
            )
        if self._withheld_count:
            cells = counted(self._cell_count, "cell")
            share = percentage(self._withheld_count, self._cell_count)
            yield (
                f"withheld {self._withheld_count:,} of {cells} ({share})"
                " as doubtful: their text is in `rest`, and --guess puts it in the columns"
            )
        if self._unasked_tables:
            kinds = ",".join([*self._options.kinds, "table"])
            tables = counted(self._unasked_tables, "data table")
            yield f"passed over {tables}: --kinds {kinds} reads tables too"

    def _pages(self, sources: list[str]) -> Iterator[str]:
        from listcrawl.inputs.documents import pages_in

        for source in sources:
            try:
                yield from pages_in(source)
            except InputError as error:
                self._fail(source, error)

    def _every_table(self, name: str) -> _Result:
        from listcrawl.inputs.documents import load
        from listcrawl.stages import process_all

        try:
            return name, process_all(load(name, self._options.limits), self._options)
        except Exception as error:
            return name, error

    def _harvested(self, names: Iterator[str]) -> Iterator[_Result]:
        from listcrawl.stages import cut_pages

        while batch := list(self._sift_some(names)):
            harvests = cut_pages([page for _, page in batch], self._options)
            for (name, _), harvest in zip(batch, harvests, strict=True):
                if isinstance(harvest, Exception):
                    yield name, harvest
                else:
                    self._dropped.update(harvest.dropped)
                    self._unasked_tables += harvest.page.unasked_tables
                    yield name, harvest.tables

    def _sift_some(self, names: Iterator[str]) -> Iterator[tuple[str, Sifted | Exception]]:
        """A batch of pages. A download ends it, so that its tables do not wait for the next."""
        from listcrawl.inputs.documents import is_url, load
        from listcrawl.stages import sift

        size = 0
        for name in names:
            try:
                page = sift(load(name, self._options.limits), self._options)
            except Exception as error:
                yield name, error
                return
            yield name, page
            size += len(page.document.body)
            if size >= _BATCH_BYTES or is_url(name):
                return

    def _fail(self, name: str, error: Exception | str) -> None:
        self.has_failed = True
        report(f"{'standard input' if name == '-' else without_password(name)}: {error}")


def _print_table(table: Table, source: str, format: Format, is_first: bool) -> None:
    from listcrawl.output.json_values import table_json
    from listcrawl.output.table_text import table_text, table_title

    if format == Format.JSONL:
        print_json_lines([table_json(table, source)])
        return
    if not is_first:
        print_lines("")
    if format == Format.TABLE:
        confidence = "" if table.confidence is None else f", confidence {table.confidence:.2f}"
        print_lines(table_title(table), f"{source} ({table.method}{confidence})")
    names, labels, rows = table_text(table, links=format == Format.CSV)
    print_rows(names, rows, format, labels)


def _why_nothing(dropped: Counter[Drop]) -> str:
    if not dropped:
        return "no lists were found"
    reasons = ", ".join(f"{reason}: {count}" for reason, count in dropped.most_common())
    return f"no list became a table ({reasons}); --all prints every list"
