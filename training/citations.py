"""Made-up lists of citations. The labelled lists show few styles; the world has hundreds."""

import calendar
import re
from dataclasses import dataclass, replace
from random import Random

from listcrawl.model import HtmlList
from training.compose import Piece, compose
from training.examples import Example, Record, with_typed_number
from training.values import FORMS, fill
from training.works import Parts

NAMES = (
    "authors", "year", "title", "editors", "container", "volume", "pages", "place", "publisher",
    "date", "isbn", "doi", "note", "edition", "type", "number",
)  # fmt: skip
_HEADINGS = ("References", "Publications", "Bibliography", "Papers", "Further reading", "", "")
_NAME_FORMS = (
    *["{dotted} {surname}"] * 4, *["{surname}, {dotted}"] * 4, *["{given} {surname}"] * 3,
    "{tight} {surname}", "{surname}, {tight}", "{surname} {bare}", "{surname} {bare}",
    "{surname}, {given}", "{surname}, {given}", "{upper}, {given}", "{upper}, {dotted}",
    "{surname} {tight}",
)  # fmt: skip
_QUOTES = (*[("", "")] * 9, *[('"', '"')] * 3, ("“", "”"), ("``", "''"), ("‘", "’"), ("'", "'"))
_LOCATORS = (
    ("{v}({n})", ":", "{p}"), ("{v}({n})", ", ", "{p}"), ("{v}", ", ", "{p}"),
    ("{v}", ":", "{p}"), ("vol. {v}, no. {n}", ", ", "pp. {p}"), ("{v} ({n})", ": ", "{p}"),
    ("Vol. {v}", ", ", "pp. {p}"), ("{v}, {n}", ", ", "{p}"), ("volume {v}", ", ", "pages {p}"),
    ("v. {v}, n. {n}", ", ", "p. {p}"), ("{v}({n})", ", ", "pp. {p}"), ("{v}", " ", "{p}"),
)  # fmt: skip


@dataclass(frozen=True)
class Style:
    name_form: str
    later_name_form: str
    between_names: str
    before_last_name: str
    early_year: str | None
    after_authors: str
    stop: str
    comma: str
    quotes: tuple[str, str]
    stop_inside_quotes: bool
    sentence_case: bool
    abbreviated: bool
    italic: str | None
    title_tag: str | None
    locator: tuple[str, str, str]
    dash: str
    date_place: str
    with_month: bool
    within: str
    before_volume: str
    place_first: bool
    label: str
    title_first: bool

    def with_names_as(self, form: str) -> "Style":
        return replace(
            self, name_form=form, later_name_form=form, between_names=", ", before_last_name=""
        )


def draw_style(random: Random) -> Style:
    pick, chance = random.choice, random.random
    form, stop, marked = pick(_NAME_FORMS), pick([". ", ". ", ", "]), chance() < 0.3
    return Style(
        name_form=form,
        later_name_form=pick([form, form, "{dotted} {surname}", "{given} {surname}"])
        if "," in form else form,
        between_names=pick([", ", ", ", "; "]) if "," in form else ", ",
        before_last_name=pick([" and ", ", and ", " & ", ", & ", "", ""]),
        early_year=pick([*[None] * 7, " ({}). ", " ({}). ", " ({}) ", ". {}. ", ", {}. ",
                         " ({}), ", " ({}): ", " {}. ", ", {}, ", " [{}]. "]),
        after_authors=pick([stop] * 5 + [": ", ", ", ". "]),
        stop=stop,
        comma=pick([", ", ", ", ", ", stop]),
        quotes=pick(_QUOTES),
        stop_inside_quotes=chance() < 0.6,
        sentence_case=chance() < 0.5,
        abbreviated=chance() < 0.25,
        italic="i" if marked else None,
        title_tag=pick([None, None, "a", "a", "b"]) if marked else None,
        locator=pick(_LOCATORS),
        dash=pick(["-", "-", "–", "--"]),
        date_place=pick(["end", "end", "end", "bracket", "middle", "before"]),
        with_month=chance() < 0.4,
        within=pick(["In ", "In ", "in ", "In: ", ""]),
        before_volume=pick([", ", ", ", " ", ". "]),
        place_first=chance() < 0.5,
        label=pick([""] * 12 + ["[{}] ", "{}. "]),
        title_first=chance() < 0.04,
    )  # fmt: skip


def people(parts: Parts, style: Style, random: Random) -> str:
    count = random.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 6])
    forms = [style.name_form, *[style.later_name_form] * (count - 1)]
    names = [
        _person(form, random.choice(parts["surname"]), random.choice(parts["given_name"]))
        for form in forms
    ]
    if random.random() < 0.05:
        return names[0] + random.choice([" et al.", ", et al."])
    joint = style.before_last_name or style.between_names
    return joint.join(filter(None, [style.between_names.join(names[:-1]), names[-1]]))


def draw_title(pools: tuple[Parts, Parts], style: Style, random: Random) -> str:
    title = _draw(pools, "article", random)
    if style.sentence_case:
        return re.sub(r"(?<=[^:.?] )[A-Z][a-z]+", lambda word: word[0].lower(), title)
    return title


def _draw(pools: tuple[Parts, Parts], name: str, random: Random) -> str:
    wikipedia, home_pages = pools
    is_varied = len(home_pages.get(name, ())) > 30 and random.random() < 0.25
    return random.choice((home_pages if is_varied or name not in wikipedia else wikipedia)[name])


def _person(form: str, surname: str, given: str) -> str:
    initials = [word[0].upper() for word in given.split() if word[0].isalpha()]
    return form.format(
        surname=surname, upper=surname.upper(), given=given, bare="".join(initials),
        dotted=". ".join(initials) + ".", tight=".".join(initials) + ".",
    )  # fmt: skip


def citation_list(pools: tuple[Parts, Parts], random: Random) -> Example:
    style, is_mixed = draw_style(random), random.random() < 0.5
    records = tuple(
        _Citation(pools, draw_style(random) if is_mixed else style, random).write(number)
        for number in range(1, random.randint(4, 8))
    )
    source = HtmlList((), random.choice(["ul", "ol"]), heading_path=(random.choice(_HEADINGS),))
    return Example(source, records, names=NAMES)


class _Citation:
    def __init__(self, pools: tuple[Parts, Parts], style: Style, random: Random) -> None:
        self.pools, self.style, self.random = pools, style, random
        self.pieces: list[Piece] = []
        self.year = str(random.randint(1950, 2024))

    def write(self, number: int) -> Record:
        style = self.style
        kind = self.random.choices(
            [self._article, self._paper, self._book, self._report], [8, 7, 3, 2]
        )[0]
        self.pieces.append(Piece(style.label.format(number)))
        if style.title_first:
            self._title(is_book=kind == self._book)
            self._add(self.random.choice(["", "", "by "]), "authors", self._people())
            self._glue(style.stop)
        else:
            self._authors()
            self._title(is_book=kind == self._book)
        kind()
        self._ending()
        return with_typed_number(compose(self.pieces), NAMES.index("number"))

    def _glue(self, text: str) -> None:
        has_stop = "".join(piece.text for piece in self.pieces[-2:]).endswith((".", "?", "!"))
        self.pieces.append(Piece(text.removeprefix(".") if has_stop else text))

    def _add(self, glue: str, name: str, text: str, tag: str | None = None) -> None:
        self._glue(glue)
        self.pieces.append(Piece(text, NAMES.index(name)).within(tag))

    def _part(self, name: str) -> str:
        return _draw(self.pools, name, self.random)

    def _people(self) -> str:
        return people(self.pools[0], self.style, self.random)

    def _authors(self) -> None:
        self._add("", "authors", self._people())
        if self.style.early_year:
            before, after = self.style.early_year.split("{}")
            self._add(before, "year", self.year + self.random.choice([""] * 20 + ["a", "b"]))
            self._glue(after)
        else:
            self._glue(self.style.after_authors)

    def _title(self, is_book: bool) -> None:
        style = self.style
        title = self._part("book") if is_book else draw_title(self.pools, style, self.random)
        opening, closing = ("", "") if is_book else style.quotes
        self._add(opening, "title", title, style.italic if is_book else style.title_tag)
        inside = style.stop_inside_quotes
        self._glue(f"{style.stop[0]}{closing} " if inside else closing + style.stop)

    def _date(self, before: str, after: str = "") -> None:
        if self.style.early_year and not self.style.title_first:
            return
        month = self.random.choice(calendar.month_name[1:])
        month = self.random.choice([month, month, month[:3] + ".", month[:3], month + ","])
        with_month = self.style.with_month and self.random.random() < 0.7
        self._add(before, "date", f"{month} {self.year}" if with_month else self.year)
        self._glue(after)

    def _final_date(self) -> None:
        self._date(*((" (", ")") if self.style.date_place == "bracket" else (self.style.comma,)))

    def _locators(self) -> tuple[str, str, str]:
        number, first = self.random.randint, self.random.randint(1, 999)
        values = {"v": number(1, 90), "n": number(1, 12)}
        pages = f"{first}{self.style.dash}{first + number(1, 40)}"
        volume, joint, pages = (form.format(p=pages, **values) for form in self.style.locator)
        return volume, joint, pages

    def _article(self) -> None:
        style, journal = self.style, self._part("journal")
        if style.abbreviated and " " in journal:
            words = [word for word in journal.split() if word[0].isupper()] or [journal]
            length, stop = self.random.randint(3, 5), self.random.choice([".", ".", ""])
            journal = " ".join(w[:length] + stop if len(w) > 6 else w for w in words)
        self._add("", "container", journal, style.italic)
        volume, joint, pages = self._locators()
        if style.date_place == "middle" and not style.early_year:
            self._add(style.before_volume, "volume", volume)
            self._date(*self.random.choice([(" (", ")"), (", ", "")]))
            self._add(self.random.choice([", ", ", ", ": ", " "]), "pages", pages)
        elif style.date_place == "before" and not style.early_year:
            self._date(style.before_volume)
            self._add(self.random.choice([";", ", ", "; "]), "volume", volume + joint + pages)
        else:
            whole = volume + joint + pages if self.random.random() < 0.85 else volume
            self._add(style.before_volume, "volume", whole)
            self._final_date()

    def _paper(self) -> None:
        style, chance = self.style, self.random.random
        self._glue(style.within)
        if chance() < 0.2:
            self._add("", "editors", self._people())
            self._glue(self.random.choice([", editors, ", " (Eds.), ", " (ed.) ", ", eds., "]))
        is_made_up = chance() < 0.65
        meeting = self._part(self.random.choice(["meeting", "book"]))
        meeting = self._fill("meeting") if is_made_up else meeting
        self._add("", "container", meeting, style.italic)
        pages = self.random.choice(["pp. ", "pages "]) + self._locators()[2].split()[-1]
        pages_last = style.date_place in ("middle", "before")
        if not pages_last and chance() < 0.7:
            before, after = self.random.choice([(", ", ""), (", ", ""), (" (", ")")])
            self._add(before, "pages", pages)
            self._glue(after)
        if chance() < 0.3:
            self._imprint(style.stop)
        elif chance() < 0.4:
            self._add(style.comma, "place", self._part("place"))
        self._final_date()
        if pages_last:
            self._add(style.comma, "pages", pages)

    def _book(self) -> None:
        has_edition = self.random.random() < 0.12
        if has_edition:
            self._add("", "edition", self.random.choice(["2nd ed.", "3rd edition", "4. ed."]))
        self._imprint(self.style.stop if has_edition else "")
        self._final_date()
        if self.random.random() < 0.15:
            self._add(self.style.stop + "ISBN ", "isbn", self._fill("isbn"))

    def _imprint(self, glue: str) -> None:
        has_place = self.random.random() < 0.7
        if has_place and self.style.place_first:
            self._add(glue, "place", self._part("place"))
            glue = ": "
        self._add(glue, "publisher", self._part("publisher"))
        if has_place and not self.style.place_first:
            self._add(", ", "place", self._part("place"))

    def _report(self) -> None:
        self._add("", "type", self._fill("report"))
        self._add(", ", "publisher", self._fill("school"))
        if self.random.random() < 0.3:
            self._add(", ", "place", self._part("place"))
        self._final_date()

    def _ending(self) -> None:
        draw = self.random.random()
        if draw < 0.04:
            self._add(". ", "note", self._fill("status"))
        elif draw < 0.08:
            self._add(". doi:", "doi", self._fill("doi"))
        self._glue("." if self.random.random() < 0.9 else "")

    def _fill(self, kind: str) -> str:
        return fill(self.random.choice(FORMS[kind]), self.pools[0], self.random)
