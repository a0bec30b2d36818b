"""What every route needs: the database, its parameters, and an answer in HTML or JSON."""

import datetime as dt
import json
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar

from flask import Response, current_app, render_template, request

from listcrawl.errors import InputError
from listcrawl.store import Database
from listcrawl.store.bulk import storable

DATABASE = "listcrawl"
N = TypeVar("N", int, float)


def database() -> Database:
    db: Database = current_app.extensions[DATABASE]
    return db


def wants_json() -> bool:
    best = request.accept_mimetypes.best_match(["text/html", "application/json"])
    return request.args.get("format") == "json" or best == "application/json" or request.is_json


def reply(template: str, as_json: Callable[[], Any], status: int = 200, **values: Any) -> Response:
    if wants_json():
        body = json.dumps(as_json(), default=dt.datetime.isoformat)
        response = Response(body + "\n", status, mimetype="application/json")
    else:
        page = render_template(template, status=HTTPStatus(status), **values)
        response = Response(storable(page), status)
    response.vary.add("Accept")
    return response


def number(name: str, convert: Callable[[str], N], least: N, most: N) -> N | None:
    """A parameter of the address, if it is filled in."""
    text = request.args.get(name, "").strip()
    try:
        if not text or least <= convert(text) <= most:
            return convert(text) if text else None
    except ValueError:
        pass
    raise InputError(f"{name} must be a number from {least} to {most:,}, not {text!r}")


@dataclass(frozen=True, slots=True)
class Paging:
    page: int
    size: int

    @classmethod
    def requested(cls, size: int, last_page: int = 10_000) -> "Paging":
        return cls(number("page", int, 1, last_page) or 1, size)

    @property
    def start(self) -> int:
        return (self.page - 1) * self.size

    @property
    def end(self) -> int:
        return self.page * self.size

    def next_page(self, total: int) -> int | None:
        return self.page + 1 if total > self.end else None
