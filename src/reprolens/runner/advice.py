"""What to try next, after a failure that is the artifact's own."""

from datetime import date, timedelta

from reprolens.model.outcome import EnvironmentUsed, Failure
from reprolens.model.report import Report
from reprolens.runner.verdict import confirmed

_OLD = timedelta(days=365)
_AFTER_AN_UPGRADE = ("ImportError", "ModuleNotFoundError", "AttributeError", "TypeError", "BuildError")


def advice(failure: Failure, report: Report, used: EnvironmentUsed, day: date | None, *, repair: bool) -> str:
    """`day` is the artifact's date. With `repair`, the repairs are tried without being asked for."""
    causes = [report.blockers[index] for index in confirmed(report.blockers, [failure])]
    rules = {blocker.rule for blocker in causes}
    if "undeclared-import" in rules:
        then = "" if repair else " To try it with the packages that it imports, drop --no-repair."
        return f"The artifact does not declare it, and only what is declared is installed.{then}"
    if repair:
        return ""
    has_packages = used.packages or failure.mode == "install_dep"
    may_be_age = "removed-api" in rules or (failure.error in _AFTER_AN_UPGRADE and has_packages)
    if may_be_age and day and not used.as_of and date.today() - day > _OLD:
        return f"The newest packages that fit were taken. For those of its time, use --as-of {day}."
    if failure.mode == "install_dep" or "removed-api" in rules or any(b.replacement for b in causes):
        return "To see how far it gets after mechanical repairs, drop --no-repair."
    return ""
