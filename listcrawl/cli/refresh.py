"""`listcrawl refresh`."""

from typing import Annotated

import typer

from listcrawl.cli.crawl import SettingFlag, given, pairs, run_scrapy
from listcrawl.cli.flags import DatabaseFlag

app = typer.Typer()


@app.command()
def refresh(
    pages: Annotated[
        int | None, typer.Option(metavar="N", help="Stop after this many. Default: all.")
    ] = None,
    site: Annotated[
        str | None, typer.Option(metavar="HOST", help="Only this site's pages.")
    ] = None,
    older_than: Annotated[
        str | None,
        typer.Option(metavar="AGE", help="Only pages last visited this long ago: 30m, 12h, 7d."),
    ] = None,
    setting: SettingFlag = None,
    database: DatabaseFlag = None,
) -> None:
    """Visit stored pages again, oldest first, and record what has changed."""
    arguments = given(pages=pages, site=site, older_than=older_than)
    run_scrapy("refresh", arguments, pairs("-s", setting) | given(LISTCRAWL_DATABASE_URL=database))
