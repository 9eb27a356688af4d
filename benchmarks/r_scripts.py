"""Measure the blockers against whether R scripts really ran.

LABELS is a CSV file with the columns `repo` (owner/name), `script` (a file name) and `result` (ran, failed).
CORPUS holds each repository in a folder named owner__name. A script is flagged if a blocker of high or medium
confidence, or a repeat of one, stands in it.
"""

import csv
from collections import Counter
from itertools import groupby
from pathlib import Path

import click

import reprolens


@click.command(help=__doc__)
@click.argument("labels", type=click.File())
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--errors", is_flag=True, help="List the scripts that were judged wrongly.")
def main(labels, corpus, errors):
    flagged, total = Counter(), Counter()
    rows = sorted(csv.DictReader(labels), key=lambda row: row["repo"])
    for repo, scripts in groupby(rows, key=lambda row: row["repo"]):
        if not (folder := corpus / repo.replace("/", "__")).exists():
            continue
        blockers = [blocker for blocker in reprolens.check(folder).blockers if blocker.likely]
        for row in scripts:
            found = [
                (blocker, place)
                for blocker in blockers
                for place in (blocker, *blocker.repeats)
                if Path(place.path).name == row["script"]
            ]
            total[row["result"]] += 1
            flagged[row["result"]] += bool(found)
            if errors and bool(found) != (row["result"] == "failed"):
                click.echo(f"{repo} {row['script']}: {row['result']} {row.get('error', '')}")
                for blocker, place in found[:3]:
                    click.echo(f"    line {place.line}, {blocker.confidence}: {blocker.message}")
    for result, count in sorted(total.items()):
        click.echo(f"{result}: {flagged[result]} of {count} flagged ({flagged[result] / count:.0%})")


if __name__ == "__main__":
    main()
