"""What became of the pages that were not stored."""

import logging
from collections import Counter

from listcrawl.crawling.problems import Failed, Problem, Skipped

logger = logging.getLogger(__name__)


class Tally:
    def __init__(self) -> None:
        self.failed: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.first_cause: str | None = None
        self.worth_retrying = False
        self.notes: dict[str, None] = {}
        """Sentences for the summary, each said once."""

    def add(self, name: str, problem: Problem, *, quietly: bool = False) -> None:
        skipped = isinstance(problem, Skipped)
        self.worth_retrying |= isinstance(problem, Failed)
        if not self.failed and (not skipped or not self.first_cause):
            self.first_cause = f"{name}: {problem}"
        (self.skipped if skipped else self.failed)[problem.reason] += 1
        logger.log(logging.INFO if skipped or quietly else logging.WARNING, "%s: %s", name, problem)

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def totals(self) -> Counter[str]:
        return Counter(failed=self.failed.total(), skipped=self.skipped.total())
