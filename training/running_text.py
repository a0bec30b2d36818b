"""Headings and sentences from the training pages, so that made-up lists use all sorts of words."""

import gzip
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from listcrawl.extract import read_page
from listcrawl.model import Document, Line
from training.compose import Piece, piece_of
from training.examples import Field

_PHRASE = re.compile(r"[^\W\d_][\w '’&-]{2,45}(?<![ -])")
_SENTENCES = re.compile(r"[^\W\d_].{20,220}?[^\W\d_]{4}[.!?](?= |$)")
_ENOUGH, _PLENTY = 6, 30


class PageText(NamedTuple):
    phrases: list[Piece]
    sentences: list[Piece]


def collect_texts(pages: Sequence[Path]) -> list[PageText]:
    texts = []
    for page in pages:
        tree = LexborHTMLParser(gzip.decompress(page.read_bytes()).decode("utf-8", "ignore"))
        names = (node.text().strip() for node in tree.css("h2, h3, h4, p a, p b, p strong"))
        phrases = [
            Piece(n) for n in dict.fromkeys(names) if _PHRASE.fullmatch(n) and " - " not in n
        ]
        paragraphs = [node.inner_html or "" for node in tree.css("p")[:_PLENTY]]
        sentences = [
            piece_of(line, Field(0, match.end(), 0))
            for line in _as_lines(paragraphs)
            if (match := _SENTENCES.match(line.text)) and not _has_a_lead(line)
        ]
        if min(len(phrases), len(sentences)) >= _ENOUGH:
            texts.append(PageText(phrases[:_PLENTY], sentences))
    return texts


def _as_lines(paragraphs: list[str]) -> Iterator[Line]:
    items = "".join(f"<li>{paragraph}</li>" for paragraph in paragraphs)
    document = Document("", f"<ul>{items}</ul>".encode(), "text/html; charset=utf-8")
    for html_list in read_page(document, join=False).lists:
        yield from html_list.lines


def _has_a_lead(line: Line) -> bool:
    """Such a paragraph may itself be a term and its description."""
    is_set_off = any(
        s.tag == "br" or (s.start == 0 and s.tag in ("b", "strong")) for s in line.spans
    )
    return is_set_off or bool(re.search(r":| [-–—|] ", line.text[:50]))
