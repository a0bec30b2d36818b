"""The flags with which `materialize` and `export` choose and shape tables."""

from typing import Annotated

import typer

SearchFlag = Annotated[
    str | None, typer.Option("--search", metavar="WORDS", help="All the tables that this finds.")
]
UnderHeadingFlag = Annotated[
    str | None,
    typer.Option(
        "--heading",
        metavar="PATTERN",
        help="All the tables whose heading path matches this regular expression.",
    ),
]
KeepFlag = Annotated[
    list[str] | None,
    typer.Option("--columns", metavar="A,B", help="Keep only these columns, in this order."),
]
RenameFlag = Annotated[
    list[str] | None,
    typer.Option("--rename", metavar="OLD=NEW", help="Rename a column. Repeatable."),
]
PivotFlag = Annotated[
    bool, typer.Option("--pivot", help="Turn each list of `key: value` lines into one row.")
]
