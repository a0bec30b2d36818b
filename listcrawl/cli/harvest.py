"""`listcrawl harvest`: store the tables of files, folders and web archives."""

import os
import shlex
import sys
from typing import Annotated

import typer

from listcrawl.cli.cluster import ClusterFlag
from listcrawl.cli.ending import conclude, ending_in_one_line
from listcrawl.cli.flags import (
    DatabaseFlag,
    GuessFlag,
    HeadingFlag,
    KindsFlag,
    MethodFlag,
    MinConfidenceFlag,
)

app = typer.Typer()


@app.command()
def harvest(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help="HTML files, folders, WARC, ARC, TREC, Wikimedia Enterprise dumps and ZIM files.",
        ),
    ],
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=1024, metavar="N", help="Processes. Default: one for each core."),
    ] = None,
    cluster: ClusterFlag = None,
    again: Annotated[
        bool, typer.Option("--again", help="Redo what earlier harvests have finished.")
    ] = False,
    method: MethodFlag = None,
    kinds: KindsFlag = None,
    guess: GuessFlag = None,
    heading: HeadingFlag = None,
    min_confidence: MinConfidenceFlag = None,
    database: DatabaseFlag = None,
) -> None:
    """Store the tables of HTML files, folders, web archives and dumps. Run it again to resume."""
    # Each worker has a core, so threads within NumPy would only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from listcrawl.jobs.harvest import harvest as harvest_paths
    from listcrawl.options import Options
    from listcrawl.store import open_database

    options = Options.from_settings(
        os.environ,
        method=method,
        kinds=kinds,
        guess=guess,
        heading=heading,
        min_confidence=min_confidence,
    )
    if cluster is not None and workers is None:
        from listcrawl.jobs.cluster.client import require_postgres

        require_postgres(database)  # Before a SQLite file is made for nothing.
    command = shlex.join(sys.argv[1:])
    with ending_in_one_line("harvest"), open_database(database) as db:
        harvested = harvest_paths(
            db, paths, options, workers=workers, cluster=cluster, again=again, command=command
        )
    conclude(harvested, db.location, name_database=database is not None)
