"""Printing for every command."""

import sys


def report(message: str) -> None:
    """One line on standard error."""
    print(f"listcrawl: {message}", file=sys.stderr)
