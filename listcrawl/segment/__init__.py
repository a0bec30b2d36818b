"""Lists to cuts: the registry of methods. A method's module is imported when it is asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from listcrawl.errors import InputError
from listcrawl.model import HtmlList, Segmentation
from listcrawl.segment import statistical
from listcrawl.segment.cuts import RaggedRows, padded

METHODS = ("auto", *statistical.SIX, "type-patterns", "best-of-six", "listextract")
LISTEXTRACT_VARIANTS = tuple(f"listextract:{name}" for name in statistical.SIX)
"""ListExtract with one of the six in place of its own splitting."""

Corpus = Mapping[str, int]
"""Cells of known tables, case-folded, each with the number of tables that have it."""


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    version: str
    segment: Callable[[Sequence[HtmlList]], list[Segmentation]]


def check_method(name: str) -> None:
    if name not in METHODS and name not in LISTEXTRACT_VARIANTS:
        raise InputError(
            f"there is no method {name!r}: use {', '.join(METHODS)}, "
            "or listextract:NAME with one of the six"
        )


def get_method(name: str, corpus: Corpus | None = None) -> Method:
    """The named method. Only ListExtract consults the corpus."""
    check_method(name)
    if name == "auto":
        from listcrawl.segment import auto

        return Method(name, auto.VERSION, auto.segment)
    if name == "type-patterns":
        from listcrawl.segment import type_patterns

        return _list_by_list(name, type_patterns.VERSION, type_patterns.split)
    if name == "best-of-six":
        from listcrawl.segment import best_of_six

        return _list_by_list(name, best_of_six.VERSION, best_of_six.split)
    if name.startswith("listextract"):
        from listcrawl.segment import listextract

        split = partial(listextract.split, splitter=name.partition(":")[2], corpus=corpus or {})
        return _list_by_list(name, listextract.VERSION + ("+corpus" if corpus else ""), split)
    return _list_by_list(name, statistical.VERSION, partial(statistical.split_list, name))


def _list_by_list(name: str, version: str, split: Callable[[HtmlList], RaggedRows]) -> Method:
    return Method(name, version, partial(_segment, split))


def _segment(
    split: Callable[[HtmlList], RaggedRows], lists: Sequence[HtmlList]
) -> list[Segmentation]:
    return [Segmentation(padded(split(each))) for each in lists]
