"""The way from a document to its tables. The crawler, commands, API and workers all take it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from listcrawl.describe import describe
from listcrawl.errors import InputError
from listcrawl.extract import ParsedPage, parse_page, read_page, read_parsed
from listcrawl.extract.days import is_under_days
from listcrawl.extract.filter import filter_lists
from listcrawl.extract.html.limits import check_count
from listcrawl.model import (
    Cut,
    Document,
    Drop,
    Harvest,
    HtmlList,
    Line,
    Page,
    RecordKind,
    Segmentation,
    Table,
)
from listcrawl.options import Limits, Options
from listcrawl.segment import Method, get_method
from listcrawl.segment.choice import segment_lists
from listcrawl.segment.doubt import withhold_doubt

Cells = Mapping[str, str | Cut | None]
Examples = Mapping[str, Cells]
"""By a line's text, its cells by name."""

_Answer = tuple[HtmlList, Method, Segmentation]
_PIECE = re.compile(r"[\w ]+")


class Sifted(NamedTuple):
    """A page whose lists are found and filtered, but not yet cut."""

    document: Document
    page: Page
    kept: list[HtmlList]
    filtered_out: Counter[Drop]


def process(document: Document, options: Options) -> Harvest:
    """All that a page gives, or a `PageRefusedError`."""
    return or_raise(*cut_pages([sift(document, options)], options))


def sift(document: Document, options: Options) -> Sifted:
    return sift_parsed(parse_page(document, options.limits), options)


def sift_parsed(
    parsed: ParsedPage, options: Options, *, scope: str | None = None, url: str | None = None
) -> Sifted:
    """The same for a caller that needed the tree first.

    `scope` is an XPath for the part to read. `url` is what the page is stored under, if that is
    not where a redirect led.
    """
    page = read_parsed(parsed, options, scope=scope)
    page = replace(page, url=url or page.url)
    return Sifted(parsed.document, page, *filter_lists(page.lists, options))


def cut_pages(pages: Sequence[Sifted | Exception], options: Options) -> list[Harvest | Exception]:
    """Each page's harvest, or the error that stopped it, now or earlier.

    `auto` takes far less time for many pages' lists at once than page by page.
    """
    lists = [each for page in pages if isinstance(page, Sifted) for each in page.kept]
    try:
        answers = iter(_segment(lists, options))
        return [_harvest(p, answers, options) if isinstance(p, Sifted) else p for p in pages]
    except Exception as error:
        if len(pages) == 1:
            return [error]
    # One bad page must cost only itself.
    return [result for page in pages for result in cut_pages([page], options)]


def or_raise(result: Harvest | Exception) -> Harvest:
    if isinstance(result, Exception):
        raise result
    return result


def _harvest(sifted: Sifted, answers: Iterator[_Answer], options: Options) -> Harvest:
    tables, left_alone = _tables_of(islice(answers, len(sifted.kept)), options)
    dropped = dict(sifted.filtered_out + left_alone)
    return Harvest(sifted.page, tuple(tables), dropped, sifted.document)


def process_all(document: Document, options: Options) -> list[Table]:
    """A table for every list of a page, unfiltered and unjoined."""
    page = read_page(document, replace(options, drop_menus=False), join=False)
    return tabulate_all(page.lists, options)


def process_with_examples(
    document: Document, options: Options, examples: Examples, *, all_lists: bool = False
) -> list[Table]:
    """A page's tables, each cut after the examples whose lines it has.

    Such a list is kept whatever the filter says. An example from elsewhere holds for like lists.
    """
    if all_lists:
        tables = process_all(document, options)
    else:
        harvest = process(document, options)
        order = {id(line): at for at, each in enumerate(harvest.page.lists) for line in each.lines}
        kept = {order[id(table.source.lines[0])]: table for table in harvest.tables}
        for at, html_list in enumerate(harvest.page.lists):
            if at not in kept and any(line.text in examples for line in html_list.lines):
                (kept[at],) = tabulate_all([html_list], options)
        tables = [kept[at] for at in sorted(kept)]

    holders = {text: _holders(tables, text, cells) for text, cells in examples.items()}
    return [
        cut_by_examples(table, {t: examples[t] for t in examples if at in holders[t]}, options)
        for at, table in enumerate(tables)
    ]


def cut_by_examples(table: Table, examples: Examples, options: Options) -> Table:
    from listcrawl.corrections.applying import apply_corrections
    from listcrawl.corrections.correction import Correction
    from listcrawl.corrections.typed_examples import make_example

    taught = [make_example(Line(text), cells) for text, cells in examples.items()]
    return apply_corrections(table, [Correction(taught)], options.guess)


def _holders(tables: Sequence[Table], text: str, cells: Cells) -> set[int]:
    """The places of the tables that have the line, or else of those with lines like it."""
    from listcrawl.corrections.correction import Correction
    from listcrawl.corrections.like_lists import follows
    from listcrawl.corrections.typed_examples import make_example

    places = {at for at, table in enumerate(tables) if _has_line(table, text)}
    if not places:
        correction = Correction([make_example(Line(text), cells)])
        places = {at for at, table in enumerate(tables) if follows(table, correction)}
    if not places:
        raise InputError(f"no list has the example {text!r}, or lines like it")
    return places


def _has_line(table: Table, text: str) -> bool:
    return any(line.text == text for line in table.source.lines)


def tabulate(lists: Sequence[HtmlList], options: Options) -> tuple[list[Table], Counter[Drop]]:
    """The tables that these lists make, and how many made none for each reason."""
    return _tables_of(_segment(lists, options), options)


def _tables_of(answers: Iterable[_Answer], options: Options) -> tuple[list[Table], Counter[Drop]]:
    tables: list[Table] = []
    dropped: Counter[Drop] = Counter()
    for html_list, method, segmentation in answers:
        reason = _reason_to_drop(html_list, method, segmentation, options)
        if reason in (Drop.PROSE, Drop.ONE_COLUMN) and is_under_days(html_list):
            segmentation = _as_events(html_list, segmentation)
            reason = Drop.LOW_CONFIDENCE if _is_unsure(segmentation, options) else None
        if reason:
            dropped[reason] += 1
        else:
            tables.append(_describe(html_list, method, segmentation, options))
    return tables, dropped


def tabulate_all(lists: Sequence[HtmlList], options: Options) -> list[Table]:
    """A table for every list, cut or not."""
    return [_describe(*answer, options) for answer in _segment(lists, options)]


def _segment(lists: Sequence[HtmlList], options: Options) -> list[_Answer]:
    if not lists:
        return []
    for html_list in lists:
        # The finder of tables counts their cells itself.
        if html_list.record_kind is not RecordKind.TABLE:
            _check_cells(html_list, options.limits)
    answers = segment_lists(lists, get_method(options.method, options.corpus))
    return [(html_list, *answer) for html_list, answer in zip(lists, answers, strict=True)]


def _describe(
    html_list: HtmlList, method: Method, segmentation: Segmentation, options: Options
) -> Table:
    check_count(_width(segmentation), options.limits.columns, "columns in one list")
    if not options.guess:
        segmentation = withhold_doubt(segmentation, html_list.lines)
    return describe(html_list, segmentation, method.name, method.version)


def _check_cells(html_list: HtmlList, limits: Limits) -> None:
    """Short rows are padded, so one wide line among very many would fill memory."""
    widest = limits.cells // max(len(html_list.lines), 1)
    for line in html_list.lines:
        if len(line.text) > widest:
            cells = len(_PIECE.findall(line.text)) * len(html_list.lines)
            check_count(cells, limits.cells, "cells (lines times columns) in one list")


def _reason_to_drop(
    html_list: HtmlList, method: Method, segmentation: Segmentation, options: Options
) -> Drop | None:
    if not options.heading:
        verdict = segmentation.verdict
        is_waived = (verdict is Drop.MENU and not options.drop_menus) or (
            verdict is Drop.ONE_COLUMN and not options.require_separators
        )
        if verdict and not is_waived:
            return verdict
        # A card with only a title, or a footnote, is a record all the same.
        is_plain_list = html_list.record_kind is RecordKind.LIST and method.name != "markup"
        if is_plain_list and options.require_separators and _width(segmentation) < 2:
            return Drop.ONE_COLUMN
    return Drop.LOW_CONFIDENCE if _is_unsure(segmentation, options) else None


def _is_unsure(segmentation: Segmentation, options: Options) -> bool:
    return segmentation.confidence is not None and segmentation.confidence < options.min_confidence


def _as_events(html_list: HtmlList, segmentation: Segmentation) -> Segmentation:
    """Each line whole: the date in its label is the record's other field."""
    rows = tuple(((0, len(line.text)),) for line in html_list.lines)
    return Segmentation(rows, segmentation.confidence, names=("event",))


def _width(segmentation: Segmentation) -> int:
    return len(segmentation.rows[0]) if segmentation.rows else 0
