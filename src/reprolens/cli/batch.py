import os
import time
from collections.abc import Iterator
from pathlib import Path

import click

from reprolens.cli.output import output_options
from reprolens.cli.pool_options import counts, pool_options, showing_progress
from reprolens.cli.run_options import DURATION, SIZE
from reprolens.cli.summary import show_summary
from reprolens.collection.batch import DEFAULT_MEMORY, DEFAULT_TIMEOUT, batch, rescore_store
from reprolens.collection.entries import LIST_SUFFIXES, read_entries
from reprolens.collection.pool import Cluster
from reprolens.collection.store import refuse_overwriting
from reprolens.model.collection import Entry
from reprolens.text import plural


@click.command("batch")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...", type=click.Path(readable=False, allow_dash=True))
@click.option(
    "--store",
    required=True,
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="The SQLite file for the results. It is made if need be.",
)
@click.option(
    "--from",
    "lists",
    multiple=True,
    metavar="LIST|FOLDER",
    type=click.Path(readable=False, allow_dash=True),
    help="Take the sources from a list or table, or take each subfolder and archive of a folder.",
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--source-column", metavar="NAME", help="[default: source, artifact, path, url, doi, ...]")
@click.option("--paper-column", metavar="NAME", help="[default: paper]")
@click.option("--label-column", metavar="NAME", help="[default: label or failure_mode]")
@click.option("--rubric", metavar="NAME|FILE", help="Rescores what is stored. [default: the store's]")
@click.option("--retry-errors", is_flag=True, help="Try failed artifacts again, though they are unchanged.")
@click.option("--rescan", is_flag=True, help="Read every artifact again.")
@click.option("--prune", is_flag=True, help="Remove from the store all that this command does not name.")
@click.option(
    "--timeout",
    type=DURATION,
    default=f"{DEFAULT_TIMEOUT / 60:g}m",
    show_default=True,
    help="For each artifact.",
)
@click.option(
    "--memory", type=SIZE, default=f"{DEFAULT_MEMORY >> 30}G", show_default=True, help="For each artifact."
)
@output_options("terminal", "json")
@pool_options
def command(
    sources: tuple[str, ...],
    store: Path,
    lists: tuple[str, ...],
    rubric: str | None,
    retry_errors: bool,
    rescan: bool,
    prune: bool,
    timeout: float,
    memory: float,
    format_: str,
    output: Path | None,
    workers: int | None,
    scheduler: Cluster | None,
    quiet: bool,
    **layout: str | None,
) -> None:
    """Check many artifacts into a store. A rerun resumes.

    Each SOURCE is what `check` takes, or a .txt, .csv or .xlsx file that lists such sources. With none, the
    store's own are looked at again; with --rubric and none, the store is only rescored. By default there is
    a worker for each processor. An artifact that fails is recorded, and the exit status stays 0.
    """
    refuse_overwriting(store, output)  # The store may not exist yet.

    def entries() -> Iterator[Entry]:
        for name in sources:
            is_list = name == "-" or (name.lower().endswith(LIST_SUFFIXES) and not _is_artifact(name))
            yield from read_entries(name, **layout) if is_list else [Entry(name)]
        for name in lists:
            yield from read_entries(name, **layout)

    started = time.monotonic()
    if rubric and not (sources or lists or retry_errors or rescan or prune):
        done = f"{plural(rescore_store(store, rubric), 'report')} rescored"
    else:
        with showing_progress("scored", quiet) as progress:
            tally = batch(
                entries() if sources or lists else None,
                store,
                rubric=rubric,
                workers=workers,
                scheduler=scheduler,
                timeout=timeout,
                memory=int(memory),
                retry_errors=retry_errors,
                rescan=rescan,
                prune=prune,
                progress=progress,
            )
        done = counts(tally, "scored")
    if not quiet:
        click.echo(f"{done}, in {time.monotonic() - started:,.1f} s.", err=True)
        if len(sources) == 1 and not lists and os.path.isdir(sources[0]):
            click.echo("The folder counts as one artifact. For each thing in it, use --from.", err=True)
    show_summary(store, format_, output)


def _is_artifact(name: str) -> bool:
    return os.path.isdir(name) or "://" in name
