"""Runs in the sandbox, under any Python from 2.7: a pytest plugin that records each result.

PYTEST_DONT_REWRITE
"""

import json
import os

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401
EXCHANGE = os.environ["REPROLENS_EXCHANGE"]


def _record(report):
    # type: (Any) -> None
    line = report.location[1] if getattr(report, "location", None) else None
    crash = getattr(report.longrepr, "reprcrash", None)
    if line is not None and crash and str(crash.path).endswith(report.location[0]):
        line = crash.lineno - 1
    text = str(report.longrepr)[-4000:] if report.failed else ""
    with open(os.path.join(EXCHANGE, "tests.jsonl"), "a") as file:
        file.write(json.dumps([report.nodeid, report.failed, line, text]) + "\n")


def pytest_runtest_logreport(report):
    # type: (Any) -> None
    if report.failed or (report.passed and report.when == "call"):
        _record(report)


def pytest_collectreport(report):
    # type: (Any) -> None
    if report.failed:
        _record(report)
