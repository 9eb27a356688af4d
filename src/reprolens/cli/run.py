from pathlib import Path

import click
from msgspec.structs import replace

from reprolens.cli.report_options import ReportOptions, finish, report_options
from reprolens.cli.run_options import progress_on_stderr, run_options
from reprolens.jobs.run import RunOptions, run, score_run


@click.command("run")
@click.argument("source", type=click.Path(readable=False), default=".")
@click.option(
    "--command",
    "commands",
    multiple=True,
    metavar="LINE",
    help="A shell command to run from the artifact's root, in place of the steps found. Repeatable.",
)
@click.option("--only", multiple=True, metavar="PATH", help="Run just this script or notebook. Repeatable.")
@click.option(
    "--runs", type=click.IntRange(1, 100), default=3, show_default=True, help="Fresh runs to compare."
)
@click.option(
    "--logs", type=click.Path(file_okay=False, path_type=Path), help="Keep whole logs in this folder."
)
@click.option(
    "--probes",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Run nothing: score another runner's probe values, from this JSON file.",
)
@click.option("--repair", is_flag=True, help="Also repair a copy, and show that outcome beside this one.")
@click.option("--require-success", is_flag=True, help="Exit 1 unless it runs to the end.")
@run_options
@report_options
def command(
    source: str,
    commands: tuple[str, ...],
    only: tuple[str, ...],
    runs: int,
    logs: Path | None,
    probes: Path | None,
    repair: bool,
    require_success: bool,
    settings: RunOptions,
    options: ReportOptions,
) -> None:
    """Install and run a copy in a sandbox, and score what happens.

    The artifact's code cannot see your files or variables, and has no network unless you pass --network.
    SOURCE is anything that `check` takes.
    """
    if probes and (repair or commands or only or logs):
        raise click.UsageError("--probes runs nothing, so it takes no --repair, --command, --only or --logs.")
    if probes:
        report = score_run(
            source, probes, paper=options.paper, rubric=options.rubric, digests=options.digests
        )
    else:
        settings = replace(settings, commands=commands, only=only, runs=runs, logs=logs)
        job = run
        if repair:
            from reprolens.repair import run_and_repair as job
        with progress_on_stderr() as progress:
            report = job(
                source,
                settings,
                paper=options.paper,
                rubric=options.rubric,
                digests=options.digests,
                progress=progress,
            )
    finish(report, options)
    if require_success and report.outcome and report.outcome.mode != "success":
        click.echo(f"Failed: the run ended as {report.outcome.mode}.", err=True)
        click.get_current_context().exit(1)
