"""Which method cuts each list: the one that was asked for, unless the markup gives the cuts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

from listcrawl.model import Drop, HtmlList, RecordKind, Segmentation
from listcrawl.segment import Method
from listcrawl.segment.given import citations, marked
from listcrawl.segment.given.citations import Citations
from listcrawl.segment.given.coins import coins_span

_MARKUP = Method("markup", marked.VERSION, lambda lists: list(map(marked.cut_at_marks, lists)))


def segment_lists(lists: Sequence[HtmlList], asked: Method) -> list[tuple[Method, Segmentation]]:
    """Each list's cuts, and the method that made them."""
    with_coins = replace(asked, version=f"{asked.version}+coins{citations.VERSION}")
    uncut = {at: each for at, each in enumerate(lists) if not _is_cut(each, asked.name)}
    cited = {at: Citations(each) for at, each in uncut.items() if _are_citations(each, asked.name)}
    questions = uncut | {at: each.open_part for at, each in cited.items()}
    # `auto` is much faster on many lists at once.
    answers = dict(zip(questions, asked.segment(list(questions.values())), strict=True))

    def cut(at: int, html_list: HtmlList) -> tuple[Method, Segmentation]:
        if at in cited:
            method, answer = with_coins, cited[at].completed(answers[at])
        elif at in uncut:
            method, answer = asked, answers[at]
        else:
            method, answer = _MARKUP, marked.cut_at_marks(html_list)
        return method, _judged(html_list, answer, asked)

    return list(starmap(cut, enumerate(lists)))


def has_given_cuts(html_list: HtmlList, asked: str) -> bool:
    """Whether the markup cuts this list, when a user asks for the method of that name."""
    return _is_cut(html_list, asked) or _are_citations(html_list, asked)


def _is_cut(html_list: HtmlList, asked: str) -> bool:
    """On a list, even one of cards, the paper's methods see nothing but the lines."""
    is_open_to_methods = html_list.record_kind is RecordKind.LIST and asked != "auto"
    return not is_open_to_methods and marked.is_marked(html_list)


def _are_citations(html_list: HtmlList, asked: str) -> bool:
    is_footnotes = html_list.record_kind is RecordKind.FOOTNOTES
    return asked == "auto" and (is_footnotes or any(map(coins_span, html_list.lines)))


def _judged(html_list: HtmlList, segmentation: Segmentation, asked: Method) -> Segmentation:
    if html_list.record_kind is RecordKind.FOOTNOTES:
        # A reference list was asked for by name, so no method may call it a menu or prose.
        return replace(segmentation, verdict=None)
    if html_list.tag == "ul" and _is_cut(html_list, asked.name):
        # Cards that are not surely the page's records may be its `Latest news`.
        (opinion,) = asked.segment([html_list])
        return replace(segmentation, verdict=Drop.MENU if opinion.verdict is Drop.MENU else None)
    return segmentation
