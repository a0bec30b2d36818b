"""When to stop asking a site whose pages keep failing."""

from collections import Counter
from enum import IntEnum

_PATIENCE = 200


class Blame(IntEnum):
    """Twenty serious failures in a row end a site, and so do two hundred slight ones."""

    NONE = 0
    SLIGHT = 1
    SERIOUS = 10


class Breaker:
    def __init__(self) -> None:
        self._blame: Counter[str] = Counter()
        self.given_up: set[str] = set()

    def succeeded(self, site: str) -> None:
        self._blame.pop(site, None)

    def failed(self, site: str, blame: Blame) -> bool:
        """True the one time that this is a failure too many."""
        self._blame[site] += blame
        if self._blame[site] < _PATIENCE or site in self.given_up:
            return False
        self.given_up.add(site)
        return True
