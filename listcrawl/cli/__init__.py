"""The `listcrawl` command. Command modules import their work only when it is called."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from listcrawl import __version__
from listcrawl.errors import ListcrawlError
from listcrawl.memory import tune_for_many_pages
from listcrawl.output.safe_text import redact
from listcrawl.output.terminal import report

COMMAND_MODULES = (
    "crawl", "extract", "harvest", "refresh", "schedule", "runs", "search", "sql",
    "materialize", "export", "correct", "review", "changes", "maintain", "forget", "serve",
    "evaluate",
)  # fmt: skip


@contextmanager
def _masking_passwords() -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        error.message = redact(error.message)
        raise


class _Commands(TyperGroup):
    """A usage error repeats the arguments at fault, and one of them may be a database's URL."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _masking_passwords():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _masking_passwords():
            return super().invoke(ctx)


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for _name in COMMAND_MODULES:
    app.add_typer(importlib.import_module(f"listcrawl.cli.{_name}").app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"listcrawl {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Harvest the web's HTML lists as typed, searchable SQL tables."""


def main() -> None:
    # Otherwise importing NumPy starts a thread on every core, which spins and is never used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tune_for_many_pages()
    try:
        app()
    except ListcrawlError as error:
        report(str(error))
        sys.exit(1)
