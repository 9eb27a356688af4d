from reprolens.model.fix import FixReport
from reprolens.reports.document import Listing
from reprolens.reports.fix import fix_document
from reprolens.reports.render import write
from reprolens.reports.writers.terminal import write_blocks


def to_terminal(report: FixReport, verbose: bool = False) -> str:
    return write(fix_document(report), "terminal", verbose)


def diff_lines(diff: str) -> list[str]:
    return write_blocks([Listing(diff, "diff")]).splitlines()
