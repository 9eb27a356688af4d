"""The verdict on the results, and what it covers."""

from collections.abc import Sequence

from reprolens.model.results import Claim, Output, Verdict
from reprolens.project.layout import is_in
from reprolens.text import plural

_NOUNS = {"figure": "figure", "table": "table", "text": "text output", "file": "other file"}


def judge(
    outputs: Sequence[Output], claims: Sequence[Claim], *, finished: bool, all_read: bool
) -> tuple[Verdict, str]:
    """`reproduced` needs some evidence, and nothing that differs, is missing or could not be told."""
    # A cache or checkpoint in a format that we do not read is no result.
    counted = [
        item
        for item in outputs
        if item.status != "new"
        and (item.kind != "file" or item.status == "not_regenerated" or is_in(item.path, "results"))
    ]
    statuses = [item.status for item in counted] + [item.status for item in claims]
    agreeing = sum(status in ("same", "close", "confirmed") for status in statuses)
    differing = sum(status in ("differs", "contradicted") for status in statuses)
    if not statuses or not (agreeing or differing or finished):
        unfinished = "" if finished else "not every step finished, and "
        return (
            "not_checked",
            f"{unfinished}nothing that was shipped or claimed could be compared with the run",
        )
    shares = [
        f"{sum(item.status in ('same', 'close') for item in of_kind):,} of {plural(len(of_kind), noun)}"
        for kind, noun in _NOUNS.items()
        if (of_kind := [item for item in counted if item.kind == kind])
    ]
    if claims:
        shares.append(
            f"{sum(item.status == 'confirmed' for item in claims):,} of {plural(len(claims), 'number')}"
        )
    rest = {
        "differs" if differing == 1 else "differ": differing,
        "not regenerated": statuses.count("not_regenerated"),
        "not found": statuses.count("not_found"),
        "could not be told": statuses.count("not_checked"),
    }
    summary = f"{', '.join(shares)} came out"
    if remarks := [f"{count:,} {said}" for said, count in rest.items() if count]:
        summary += f"; {', '.join(remarks)}"
    if not finished:
        summary += "; not every step finished"
    if not all_read:
        summary += "; not every document could be read"
    if not agreeing:
        return "differs" if differing else "not_checked", summary
    return "reproduced" if finished and all_read and agreeing == len(statuses) else "partly", summary
