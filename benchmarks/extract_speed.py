"""Time `listcrawl extract` against parsel, and against itself on ten times the work.

    python benchmarks/extract_speed.py [--rounds N] [--no-scaling] [FOLDER...]

Figures are the CPU time of whole processes, the best of the rounds. The folders hold `.html.gz`
pages, which are unzipped first; the default is the two Wikipedia collections in ../shared/pages.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[1] / "shared" / "pages"
METHODS = ("always-present-set", "auto")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(command: list[str]) -> Cost:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("LISTCRAWL_")}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def best_costs(commands: dict[str, list[str]], rounds: int) -> dict[str, Cost]:
    """The commands take turns, so that a busy spell slows them all alike."""
    runs = [{name: cost(command) for name, command in commands.items()} for _ in range(rounds)]
    return {name: min(run[name] for run in runs) for name in commands}


def print_costs(title: str, costs: dict[str, Cost]) -> None:
    print(f"\n{title}")
    first = next(iter(costs.values()))
    for name, (seconds, megabytes) in costs.items():
        print(f"  {name:20} {seconds:7.2f} s {seconds / first.seconds:6.2f}× {megabytes:5.0f} MB")


def extract(method: str, *sources: Path) -> list[str]:
    arguments = ["extract", "--method", method, "--format", "jsonl", *map(str, sources)]
    return [sys.executable, "-m", "listcrawl", *arguments]


def unzip(folders: list[Path], target: Path) -> int:
    target.mkdir()
    paths = sorted(path for folder in folders for path in folder.glob("*.html.gz"))
    for number, path in enumerate(paths):
        (target / f"{number:05}.html").write_bytes(gzip.decompress(path.read_bytes()))
    return len(paths)


def long_list(folder: Path, lines: int) -> Path:
    items = (f"<li>{1900 + n % 120} – <i>Mill {n}</i> (Lower Ford)</li>" for n in range(lines))
    path = folder / f"{lines}-lines.html"
    path.write_text(f"<h2>Mills</h2><ul>{''.join(items)}</ul>", encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-scaling", action="store_true")
    arguments = parser.parse_args()
    folders = arguments.folders or [SHARED / "wikipedia", SHARED / "wikipedia-world"]
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        if not (count := unzip(folders, pages)):
            sys.exit(f"no .html.gz pages in {', '.join(map(str, folders))}")
        commands = {"parsel": [sys.executable, str(HERE / "extract_parsel.py"), str(pages)]}
        commands |= {method: extract(method, pages) for method in METHODS}
        print_costs(f"{count} pages", best_costs(commands, arguments.rounds))
        if arguments.no_scaling:
            return
        commands = {f"{count * n:,} pages": extract("auto", *[pages] * n) for n in (1, 10)}
        print_costs("auto, ten times the pages", best_costs(commands, 1))
        for method in METHODS:
            commands = {
                f"{lines:,} lines": extract(method, long_list(Path(scratch), lines))
                for lines in (2_000, 20_000)
            }
            print_costs(f"{method}, ten times the lines", best_costs(commands, arguments.rounds))


if __name__ == "__main__":
    main()
