"""How a page was harvested. It is stored with the page, so that `refresh` can do the same."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from listcrawl.options import Options

_CHOICES = tuple(field.name for field in fields(Options) if field.name not in ("limits", "corpus"))


@dataclass(frozen=True, slots=True)
class Recipe:
    options: Options
    scope: str | None = None
    private: bool = False
    """The user named a private address, which led to the page."""

    def to_json(self) -> dict[str, Any]:
        options = {name: getattr(self.options, name) for name in _CHOICES}
        return {"options": options, "scope": self.scope, "private": self.private}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any] | None) -> Self:
        stored = stored or {}
        chosen = {k: v for k, v in (stored.get("options") or {}).items() if k in _CHOICES}
        return cls(Options(**chosen), stored.get("scope"), bool(stored.get("private")))
