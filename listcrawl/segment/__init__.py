"""Lists to cuts: the registry of methods. A method's module is imported when it is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from listcrawl.errors import InputError
from listcrawl.model import HtmlList, Segmentation
from listcrawl.segment import statistical

METHODS = ("auto", *statistical.SIX)


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    version: str
    segment: Callable[[Sequence[HtmlList]], list[Segmentation]]


def get_method(name: str) -> Method:
    if name == "auto":
        from listcrawl.segment import auto

        return Method(name, auto.VERSION, auto.segment)
    if name in statistical.SIX:
        return Method(name, statistical.VERSION, partial(statistical.segment, name))
    raise InputError(f"unknown method {name!r}: choose from {', '.join(METHODS)}")
