"""How a crawl or a harvest goes, and how it ended, from counts named as in the runs table."""

import shlex
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from listcrawl.output.safe_text import for_terminal, redact
from listcrawl.output.wording import counted
from listcrawl.store.counts import DROPPED

if TYPE_CHECKING:
    from rich.progress import Progress

FAILED = "failed: "
SKIPPED = "skipped: "
_FATES = ("new", "changed", "unchanged", "older", "gone")
_REMARKS = {
    "partial": "Pages cut short, which mark no table as gone: {:,}.",
    "doubted": "Pages that seem to stand in for the real one, so its tables were kept: {:,}.",
    "files_done_before": "Files skipped as finished earlier: {:,} (--again redoes them).",
    "other_files": "Files skipped as neither pages nor archives: {:,}.",
}
_FIRST_QUERY = "SELECT id, page_title, heading, row_count FROM sources LIMIT 20"


def say(line: str) -> None:
    """One line on standard error. The work goes on if nobody reads it, as after `2>&1 | head`."""
    with suppress(OSError):
        print(for_terminal(redact(" ".join(line.splitlines()))), file=sys.stderr)


class Display:
    """A live bar on a terminal. Elsewhere, a line every `interval` seconds, unless that is 0."""

    def __init__(
        self, total: int | None = None, *, interval: float = 0, write: Callable[[str], None] = say
    ) -> None:
        self._interval, self._write, self._last_line = interval, write, time.monotonic()
        self._bar = _progress_bar() if sys.stderr.isatty() else None
        if self._bar:
            self._task = self._bar.add_task("starting", total=total)

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    @property
    def has_bar(self) -> bool:
        return self._bar is not None

    def update(
        self,
        counts: Mapping[str, int],
        completed: int | None = None,
        *,
        total: int | None = None,
        stopping: bool = False,
    ) -> None:
        """`completed` is in the unit of `total`. By default, that is pages."""
        line = _amounts(counts, ["pages", "tables"])
        if failed := counts.get("failed"):
            line += f", {failed:,} failed"
        if stopping:
            line += "; stopping"
        if self._bar:
            done = counts.get("pages", 0) if completed is None else completed
            self._bar.update(self._task, description=line, completed=done, total=total)
            if not done:
                # The first pages may be stored before the bar would next draw itself.
                self._bar.refresh()
        elif 0 < self._interval <= time.monotonic() - self._last_line:
            self._last_line = time.monotonic()
            self._write(line)


def _progress_bar() -> "Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=16),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=False,
    )


def summary(
    counts: Mapping[str, int],
    location: str,
    *,
    notes: Iterable[str] = (),
    name_database: bool = False,
) -> list[str]:
    """The lines that end a run. With `name_database`, the commands in them have `--database`."""
    totals = Counter(counts)
    # A refresh does not read unchanged pages, so its lists and rows would be too few.
    is_all_read = totals["lists"] >= totals["tables"]
    sizes = ["pages", "lists", "tables", "rows"] if is_all_read else ["pages", "tables"]
    inputs = [name for name in ("files", "sites") if totals[name]]
    lines = [f"Harvested {_amounts(totals, inputs + sizes)}.", *_details(totals), *notes]
    if totals["tables"] or totals["files_done_before"]:
        flag = f" --database {shlex.quote(location)}" if name_database else ""
        lines += [
            f"The tables are in {location}. Next:",
            f"  listcrawl sql{flag} '{_FIRST_QUERY}'",
            f"  listcrawl search{flag} WORDS",
        ]
    elif totals["lists"]:
        lines.append("To see every list of a page, type: listcrawl extract --all PAGE")
    return lines


def _details(totals: Counter[str]) -> Iterator[str]:
    breakdowns = {
        "Tables": {name: totals[name] for name in _FATES},
        "Lists dropped": _by_reason(totals, DROPPED),
        "Pages skipped": _by_reason(totals, SKIPPED),
        "Pages failed": _by_reason(totals, FAILED),
    }
    for label, parts in breakdowns.items():
        if text := ", ".join(f"{name} {count:,}" for name, count in parts.items() if count):
            yield f"{label}: {text}."
    if totals["cells"]:
        yield _withheld(totals["withheld"], totals["cells"])
    if unasked := totals["unasked_tables"]:
        yield (
            f"Data tables that were not asked for: {unasked:,}."
            " To get them, add --kinds list,table or set LISTCRAWL_KINDS=list,table."
        )
    yield from (remark.format(totals[name]) for name, remark in _REMARKS.items() if totals[name])
    if totals["failed"] and not breakdowns["Pages failed"]:
        yield f"Problems, each named above: {totals['failed']:,}."


def _withheld(withheld: int, cells: int) -> str:
    share = f"Cells withheld as doubtful: {withheld:,} of {cells:,} ({withheld / cells:.1%})."
    return f"{share} Their text is the row's rest; --guess fills them in." if withheld else share


def _by_reason(totals: Counter[str], prefix: str) -> dict[str, int]:
    ranked = totals.most_common()
    return {name.removeprefix(prefix): count for name, count in ranked if name.startswith(prefix)}


def _amounts(counts: Mapping[str, int], names: Iterable[str]) -> str:
    return ", ".join(counted(counts.get(name, 0), name.removesuffix("s")) for name in names)
