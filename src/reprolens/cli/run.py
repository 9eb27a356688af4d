from pathlib import Path

import click
from msgspec.structs import replace

from reprolens.cli.report_options import ReportOptions, finish, report_options
from reprolens.cli.run_options import progress_on_stderr, run_options
from reprolens.jobs.run import RunOptions, score_run
from reprolens.repair.rungs import run, run_and_repair


@click.command("run")
@click.argument("source", type=click.Path(readable=False), default=".")
@click.option(
    "--command",
    "commands",
    multiple=True,
    metavar="LINE",
    help="A shell command to run from the artifact's root, in place of the steps found. Repeatable.",
)
@click.option(
    "--only",
    multiple=True,
    metavar="PATH|LABEL",
    help="Run just this script or notebook, or what makes an exhibit such as 'Figure 3'. Repeatable.",
)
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
@click.option(
    "--outputs",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep what the run wrote and printed in this new folder.",
)
@click.option(
    "--repair/--no-repair",
    default=None,
    help="Where it fails as declared, repair a copy and run that too.  [default: repair]",
)
@click.option("--require-success", is_flag=True, help="Exit 1 unless it runs to the end as declared.")
@click.option(
    "--require-reproduced", is_flag=True, help="Exit 1 unless the results' verdict is 'reproduced'."
)
@run_options
@report_options
def command(
    source: str,
    commands: tuple[str, ...],
    only: tuple[str, ...],
    runs: int,
    logs: Path | None,
    probes: Path | None,
    outputs: Path | None,
    repair: bool | None,
    require_success: bool,
    require_reproduced: bool,
    settings: RunOptions,
    options: ReportOptions,
) -> None:
    """Install and run a copy in a sandbox, and score what happens.

    The artifact's code cannot see your files or variables, and has no network unless you pass --network.
    SOURCE is anything that `check` takes.
    """
    if probes and (repair or commands or only or logs or outputs):
        raise click.UsageError(
            "--probes runs nothing, so it takes no --repair, --command, --only, --logs or --outputs."
        )
    if probes:
        report = score_run(
            source, probes, paper=options.paper, rubric=options.rubric, digests=options.digests
        )
    else:
        settings = replace(
            settings,
            commands=commands,
            only=only,
            runs=runs,
            logs=logs,
            outputs=outputs,
            repair=repair is not False,
        )
        job = run_and_repair if repair else run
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
    unmet = []
    if require_success and report.outcome and report.outcome.mode != "success":
        unmet.append(f"the run ended as {report.outcome.mode}")
    if (
        require_reproduced
        and (verdict := report.results.verdict if report.results else "not_checked") != "reproduced"
    ):
        unmet.append(f"the verdict on the results is {verdict}")
    if unmet:
        click.echo(f"Failed: {'; '.join(unmet)}.", err=True)
        click.get_current_context().exit(1)
