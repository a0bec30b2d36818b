"""Where in a citation's text the fields stand that its COinS record names.

COinS is a query string that citation templates put beside the text. It says what the fields are
but not where, and it spells dates and dashes its own way.
"""

import re
from binascii import a2b_qp
from collections.abc import Iterator

from listcrawl.model import Cut, Line, Span

UNKNOWN = ""
"""The field of a stretch that neither the record nor a label accounts for."""

_LONGEST = 3000
_PAIR = re.compile(r"\brft\.(\w+)=([^&]+)")
_LETTER = re.compile(r"[^\W_]")
_TAKEN = "\0"
_PIECE = re.compile(
    r"(?:[^\0()\[\].;]+|\.(?![\s\0]|$)"
    r"|(?<=\b\w)\.|(?<=\b[Vv]ol)\.|(?<=\b(?:[Nn]o|pp))\.|(?<=\d\d)\.(?= \w+ \d{4}))+"
)
_EDGE = " ,:;.–—-/\"“”«»„'‘’"
# A record may name fewer authors than the text does.
_MORE_AUTHORS = re.compile(
    r"(?: [A-Z]{1,3}(?=[,.]| \())?[;,]? et al\.?| [A-Z]{1,3}(?=\.| \()"
    r"|\.?[;,] (?!eds?\.)[^\0()\[\]\d]{3,200}?(?= \(\d| \(\w+ \d)"
)
_YEAR = re.compile(r"\d{4}")
_DATE = (
    r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4}|\d{4}年\d\d?月\d\d?日"
    r"|\b(?:\d\d?[.º]? (?:de )?)?(?:[^\W\d_]{3,}[–/])?[^\W\d_]{3,}\.? (?:de |\d\d?, )?\d{4}"
)
_DATE_OR_YEAR = re.compile(rf"{_DATE}|(?:\bca?\. ?|(?<![\d–-]))\d{{4}}(?:[–-]\d\d+|[a-z])?\b")
_ACCESSED = (
    "retrieved|accessed|consultado|acessado|acesso|visitado|consulté|abgerufen|consultato"
    "|geraadpleegd|дата обращения|проверено|dostęp"
)
_ARCHIVED = "archived|cópia arquivada|arquivado|archivado|archivé|archiviert|архивировано"
_IDENTIFIERS = "issn|oclc|pmid|pmc|jstor|s2cid|lccn|asin|bibcode|arxiv|hdl|(?-i:OL)"
_AFTER_LABEL = {
    "isbn": re.compile(r":? ?(?P<value>\d[\d-]{8,15}[\dX])"),
    "doi": re.compile(r": ?(?P<value>10\.[^\s\0]+[^\s\0.,;])"),
    "identifier": re.compile(r"[: ] ?(?P<value>[^\s\0]*[^\s\0.,;])"),
    "retrieved": re.compile(rf"[^\0\d.]{{0,6}}?\b(?P<value>{_DATE})"),
    "archived": re.compile(rf"[^\0\d.]{{0,32}}?\b(?P<value>{_DATE})"),
}
_LABEL = re.compile(
    rf"\b(?=\w)(?:(?P<isbn>isbn)|(?P<doi>doi)|(?P<identifier>{_IDENTIFIERS})"
    rf"|(?P<retrieved>{_ACCESSED})|(?P<archived>{_ARCHIVED}))\b",
    re.I,
)
_IN_BRACKETS = re.compile(
    r"\((?:(?P<format>PDF|DOCX?|XLSX?|PPTX?)|(?P<edition>[^()\0]{1,30} ed\.)"
    r"|(?:in|em|en) (?P<language>[^\W\d]+(?:(?:,| and| e| y) \w+)*))\)"
    r"|(?<=\[)(?P<place>S\.l\.)|(?P<publisher>s\.n\.)(?=\])"
    r"|\bIn(?::|(?<=\. In)(?= \w+,)) (?P<editor>[^\0()\d]{4,200}?)(?=\.? \0)"
)
_EDITORS = re.compile(
    r"(?:^|\. (?:In:? )?|, in )"
    r"(?P<value>[^\0()]{4,200}?(?:, eds?\.|(?= \(eds?\.\))))(?: \(eds?\.\))?"
)
_BEFORE_NUMBERS = re.compile(r"\b(?:pp?|[сsc])\. ?$", re.I)
_VOLUME = re.compile(r"\b(?:vol|no|т)\. ?$", re.I)
_BETWEEN_NUMBERS = re.compile(r"(?:[\s():,.№—–]|\b(?:pp?|no|вып|[сs])\.)*", re.I)


def coins_span(line: Line) -> Span | None:
    return next((span for span in line.spans if span.tag == "coins"), None)


def citation_fields(line: Line) -> list[tuple[str, Cut]]:
    """The line's fields in its own order, or none if it has no record whose title it shows."""
    span = coins_span(line)
    if span is None or len(line.text) > _LONGEST:
        return []
    record = _record(span.field[: 4 * _LONGEST])
    citation = _Citation(line.text, _cite_start(line, span))
    works = [record[key][0] for key in ("atitle", "btitle", "title", "jtitle") if key in record][:2]
    if _names_the_whole_first(line.text, works):
        works.reverse()
    if not works or not citation.take("title", works[0]):
        return []
    citation.take_authors(
        [name for key in ("aulast", "aufirst", "au", "aucorp") for name in record.get(key, ())]
    )
    for field, values in (
        ("container", works[1:2]),
        ("series", record.get("series", [])),
        ("publisher", record.get("pub") or record.get("inst", [])),
        ("place", record.get("place", [])),
    ):
        for value in values[:1]:
            citation.take(field, value)
    citation.take_labelled()
    if year := _YEAR.search(record.get("date", [""])[0]):
        citation.take_date(year[0])
    citation.take_numbers([record[key][0] for key in ("volume", "issue", "pages") if key in record])
    return citation.fields()


def _names_the_whole_first(text: str, works: list[str]) -> bool:
    """Older wikis swap a chapter's title and its book's. The text has the chapter in quotes."""
    are_quoted = [any(f"{mark}{work}" in text for mark in '"“«„') for work in works]
    return are_quoted == [False, True]


def _record(query: str) -> dict[str, list[str]]:
    """`parse_qsl` would take longer than all else here. Quoted-printable is `%41` spelt `=41`."""
    record: dict[str, list[str]] = {}
    for key, value in _PAIR.findall(query.replace("+", " ")):
        if "%" in value:
            escaped = value.replace("=", "%3D").replace("%", "=").encode(errors="replace")
            value = a2b_qp(escaped).decode(errors="replace")
        record.setdefault(key, []).append(value)
    return record


def _cite_start(line: Line, coins: Span) -> int:
    """A footnote may lead up to its citation with words of its own."""
    cites = (span for span in line.spans if span.tag == "cite" or "citation" in span.classes)
    return next((span.start for span in cites if span.start < coins.start <= span.end + 2), 0)


class _Citation:
    """A citation's text, from which fields are taken one by one."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._fields: list[tuple[str, Cut]] = []
        self._free = text
        """The text with what is taken blanked out."""
        if lead := self._trimmed(0, start):
            self._add(UNKNOWN, lead)

    def fields(self) -> list[tuple[str, Cut]]:
        unknown = [(UNKNOWN, cut) for cut in self._pieces()]
        return sorted(self._fields + unknown, key=lambda field: field[1])

    def take(self, field: str, value: str) -> bool:
        if cut := self._find(value, set_off=True):
            is_announced = field == "series" and self._free.endswith("Col: ", 0, cut[0])
            self._add(field, cut, (cut[0] - len("Col: "), cut[1]) if is_announced else None)
        return cut is not None

    def take_authors(self, names: list[str]) -> None:
        """From the first name to the last, within one free stretch."""
        parts = [part.strip() for name in names[:60] for part in name.split(",") if part.strip()]
        if not parts or not (first := self._find(parts[0])):
            return
        low = self._free.rfind(_TAKEN, 0, first[0]) + 1
        high = (self._free + _TAKEN).index(_TAKEN, first[0])
        start, end = first
        for part in parts[1:]:
            # A given name that authors share is sought after the last author, and then before.
            if cut := self._find(part, end, min(high, end + len(part) + 30)):
                end = cut[1]
            elif part not in self._text[start:end] and (cut := self._find(part, low, high)):
                start, end = min(start, cut[0]), max(end, cut[1])
        more = _MORE_AUTHORS.match(self._free, end)
        self._add("author", (start, more.end() if more else end))

    def take_labelled(self) -> None:
        for label in _LABEL.finditer(self._free):
            kind = label.lastgroup or ""
            match = _AFTER_LABEL[kind].match(self._free, label.end())
            if match and self._free[label.start()] != _TAKEN:
                field = label[0].lower() if kind == "identifier" else kind
                self._add(field, match.span("value"), (label.start(), match.end()))
        for match in _IN_BRACKETS.finditer(self._free):
            self._add(match.lastgroup or "", match.span(match.lastgroup or 0), match.span())
        has_editors = "ed." in self._free or "eds." in self._free
        if has_editors and (match := _EDITORS.search(self._free)):
            self._add("editor", match.span("value"), match.span())

    def take_date(self, year: str) -> None:
        if (at := self._free.find(year)) < 0:
            return
        for match in _DATE_OR_YEAR.finditer(self._free, self._free.rfind(_TAKEN, 0, at) + 1):
            if year in match[0]:
                self._add("date", match.span())
                return

    def take_numbers(self, values: list[str]) -> None:
        """Volume, issue and pages are one cell where they stand together."""
        runs: list[Cut] = []
        for value in values:
            if cut := self._find(value, runs[-1][1] if runs else 0):
                if runs and _BETWEEN_NUMBERS.fullmatch(self._free, runs[-1][1], cut[0]):
                    cut = (runs.pop()[0], cut[1])
                runs.append(cut)
        for at, (start, end) in enumerate(runs, 1):
            if self._text.count("(", start, end) > self._text.count(")", start, end):
                end += self._text.startswith(")", end)
            if volume := _VOLUME.search(self._free, max(start - 7, 0), start):
                start = volume.start()
            label = _BEFORE_NUMBERS.search(self._free, max(start - 6, 0), start)
            field = "pages" if at == len(runs) else "volume"
            self._add(field, (start, end), (label.start() if label else start, end))

    def _add(self, field: str, cut: Cut, with_label: Cut | None = None) -> None:
        start, end = with_label or cut
        self._fields.append((field, cut))
        self._free = self._free[:start] + _TAKEN * (end - start) + self._free[end:]

    def _find(
        self, value: str, low: int = 0, high: int = _LONGEST, *, set_off: bool = False
    ) -> Cut | None:
        """The first free stretch of whole words that spells the value, punctuation aside.

        With `set_off`, one between marks is preferred: a title may be a word of its author's name.
        """
        free = self._free
        exact = self._occurrences(value, low, high)
        if cut := max(exact, key=self._is_set_off, default=None) if set_off else next(exact, None):
            return cut
        wanted = "".join(_LETTER.findall(value)).lower()
        places = [match.start() for match in _LETTER.finditer(free, low, high)]
        letters = "".join([free[place].lower()[0] for place in places])
        at = letters.find(wanted) if wanted else -1
        while at >= 0:
            start, end = places[at], places[at + len(wanted) - 1] + 1
            if _TAKEN not in free[start:end] and self._is_whole(start, end):
                return self._with_signs(start, end, value)
            at = letters.find(wanted, at + 1)
        return None

    def _occurrences(self, value: str, low: int, high: int) -> Iterator[Cut]:
        start = self._free.find(value, low, high)
        while start >= 0 and value:
            if self._is_whole(start, start + len(value)):
                yield start, start + len(value)
            start = self._free.find(value, start + 1, high)

    def _is_whole(self, start: int, end: int) -> bool:
        """Scripts without spaces have no cased letters, and may be cut anywhere."""
        beside = self._text[max(start - 1, 0) : start] + self._text[end : end + 1]
        return not any(char.isdigit() or char.lower() != char.upper() for char in beside)

    def _is_set_off(self, cut: Cut) -> bool:
        before, after = self._text[: cut[0]].rstrip(), self._text[cut[1] :].lstrip()
        return not (before[-1:].isalnum() or after[:1].isalnum())

    def _with_signs(self, start: int, end: int, value: str) -> Cut:
        """With the brackets and marks at the value's own edges."""
        head = re.match(r"\W*", value)
        tail = re.search(r"(?<=\w)\W*$", value)
        if head and self._free.endswith(head[0], 0, start):
            start -= head.end()
        if tail and self._free.startswith(tail[0], end):
            end += len(tail[0])
        return start, end

    def _pieces(self) -> Iterator[Cut]:
        return filter(None, (self._trimmed(*match.span()) for match in _PIECE.finditer(self._free)))

    def _trimmed(self, start: int, end: int) -> Cut | None:
        text = self._text[start:end]
        if not _LETTER.search(text):
            return None
        return end - len(text.lstrip(_EDGE)), start + len(text.rstrip(_EDGE))
