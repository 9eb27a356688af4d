"""Settles `code`, `readme`, `model` and `data` by the artifact, and flags claims that it contradicts."""

import posixpath
import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from reprolens.facts.artifact import Facts
from reprolens.facts.project import Readme
from reprolens.model.inventory import Input
from reprolens.model.location import Location
from reprolens.model.paper import Criterion, Flag
from reprolens.model.readiness import Evidence
from reprolens.paper.availability import REST_OF_CODE
from reprolens.paper.clause import CODE_HOST
from reprolens.paper.criteria import unsettled
from reprolens.paper.cues import lexicon, word_list, words_of

_MOST_SHOWN = 5
# File names as the model zoos give them, such as resnet50-19c8e357.pth.
_STOCK_FILE = re.compile(
    r"(?i)^(?:resnet|resnext|vgg|alexnet|densenet|inception|mobilenet|efficientnet|squeezenet|googlenet)"
    r"[\w.]*?(?:-[\da-f]{8}\.|_weights_tf_|[_-]imagenet)|^yolov\d+[nsmlx]?\.|^GoogleNews-vectors"
)


class _Finding(NamedTuple):
    level: int
    reason: str
    files: Iterable[tuple[Location, str]] = ()
    lacks: str = ""
    """What the artifact lacks, should the paper have claimed more."""


def settle(
    criteria: dict[str, Criterion], facts: Facts, inputs: Iterable[Input]
) -> tuple[dict[str, Criterion], list[Flag]]:
    missing = [item for item in inputs if item.status == "missing"]
    sources = _sources(facts)
    seen = {
        "data": _data(criteria["data"], facts, missing),
        "code": _code(criteria["code"], facts, sources),
        "readme": _readme(facts, sources),
        "model": _model(criteria["model"], facts),
    }
    settled, flags = dict(criteria), []
    for name, finding in seen.items():
        claimed = criteria[name]
        if claimed.not_applicable and not finding.level:
            continue
        files = [Evidence.at(where, message) for where, message in finding.files][:_MOST_SHOWN]
        settled[name] = replace(
            claimed,
            level=finding.level,
            at_least=0,
            reason=finding.reason,
            basis="artifact",
            files=tuple(files),
            proposal=False,
            not_applicable=False,
            derived=False,
        )
        if unread := [item.path for item in facts.unread if _may_hold(name, item.path)]:
            settled[name] = unsettled(settled[name], f"{unread[0]} could not be read.")
        elif name == "data" and claimed.level is None:
            settled[name] = unsettled(settled[name], "The paper leaves it open.")
        elif claimed.level == claimed.max and finding.level < claimed.max:
            subject = {"model": "trained weights are"}.get(name, f"its {name} is")
            message = f"The paper says that {subject} released, but {finding.lacks}."
            flags.append(Flag("unsupported_claim", name, message, claimed.evidence))
    return settled, flags


def _suffix(path: str) -> str:
    return posixpath.splitext(path)[1][1:].lower()


def _may_hold(criterion: str, path: str) -> bool:
    if criterion == "readme":
        return posixpath.basename(path).lower().startswith(("readme", "install"))
    # With no suffix it is a folder or a submodule, which may hold anything.
    suffix = _suffix(path)
    if criterion == "code":
        return not suffix or suffix in word_list("artifact", "source_suffixes")
    return not suffix or suffix not in word_list("artifact", "source_suffixes", "document_suffixes")


def _sources(facts: Facts) -> list[str]:
    """The artifact's own source files, shallowest first."""
    empty = {script.path for script in facts.scripts if script.lines <= script.comment_lines}
    sources = [
        path
        for path in facts.own
        if _suffix(path) in word_list("artifact", "source_suffixes")
        and path not in empty
        and posixpath.basename(path) not in word_list("artifact", "packaging")
        and facts.listing.size(path)
    ]
    return sorted(sources, key=lambda path: path.count("/"))


def _code(claimed: Criterion, facts: Facts, sources: list[str]) -> _Finding:
    promises = [
        (block.at, "promises code") for block in facts.project.readme.blocks if _promises_code(block.text)
    ]
    if not sources:
        level = int(claimed.level == 1 or bool(promises))
        return _Finding(
            level, "The artifact holds no source code.", promises, "the artifact holds no source code"
        )
    if promises:
        return _Finding(
            1, "The README says that code is still to come.", promises, "its README says more is to come"
        )
    if REST_OF_CODE in claimed.missing:
        return _Finding(1, "The artifact holds code, which the paper says is only a part.")
    return _Finding(
        2, "The artifact holds source code.", [(Location(path), "source code") for path in sources]
    )


def _promises_code(text: str) -> bool:
    lowered = text.lower()
    if "code" not in lowered or not ("will" in lowered or "soon" in lowered):
        return False
    return any("promised_code" in lexicon("claims").find(words_of(part)) for part in text.split(". "))


def _readme(facts: Facts, sources: list[str]) -> _Finding:
    """A README in a folder of code, such as code/, counts together with the main one."""
    code_folders = {str(folder) for path in sources for folder in PurePosixPath(path).parents}
    beside_code = (
        one for one in facts.project.subfolder_readmes if posixpath.dirname(one.paths[0]) in code_folders
    )
    readmes = [one for one in (facts.project.readme, *beside_code) if one.paths and one.blocks]
    if not readmes:
        return _Finding(0, "The artifact has no README, or an empty one.")
    install = next(
        (at for one in readmes for at in (one.covers.get("install"), one.covers.get("requirements")) if at),
        None,
    )
    usage = next(filter(None, map(_how_to_run, readmes)), None)
    files = [(at, f"how to {what}") for at, what in ((install, "install"), (usage, "run")) if at]
    if install and usage:
        return _Finding(2, "The README says how to install and how to run.", files)
    lacking = " or ".join(what for at, what in ((install, "install"), (usage, "run")) if not at)
    return _Finding(
        1, f"The README does not say how to {lacking}.", files or [(Location(readmes[0].paths[0]), "README")]
    )


def _how_to_run(readme: Readme) -> Location | None:
    return next(iter([*(run.at for run in readme.runs), *readme.snippets]), readme.covers.get("usage"))


def _hosted_elsewhere(claimed: Criterion) -> bool:
    """The paper links them at an address that is no code repository, so this artifact need not hold them."""
    links = (link for quote in claimed.evidence for link in quote.links)
    return claimed.level == claimed.max and any(not CODE_HOST.search(link) for link in links)


def _is_stock(path_or_address: str) -> bool:
    """Weights that the authors only started from."""
    address = path_or_address.lower().partition("://")[2].removeprefix("www.")
    is_hosted = address.startswith(tuple(word_list("artifact", "stock_hosts")))
    return is_hosted or bool(_STOCK_FILE.match(posixpath.basename(path_or_address)))


def _model(claimed: Criterion, facts: Facts) -> _Finding:
    if weights := [item for item in facts.project.outputs.weights if not _is_stock(item.text)]:
        return _Finding(
            1,
            "The artifact ships or links trained weights.",
            [(w.at, "weights" if w.text == w.at.path else w.text) for w in weights],
        )
    if _hosted_elsewhere(claimed):
        return _Finding(1, "The paper links trained weights outside the artifact.")
    return _Finding(
        0, "The artifact neither ships nor links weights of its own.", (), "the artifact has none"
    )


def _data(claimed: Criterion, facts: Facts, missing: list[Input]) -> _Finding:
    data, weights = facts.project.data, {item.text for item in facts.project.outputs.weights}
    said = int(claimed.at_least if claimed.level is None else claimed.level)
    files = [(item.at, f"reads {item.text}") for item in data.read if item.text not in weights]
    files += [(item.at, f"fetches {item.text}") for item in (*data.downloads, *data.tracked)]
    files += [(item.at, f"links {item.target}") for item in data.pointers]
    shipped = [path for path in data.files if said == 3 or "data" in posixpath.dirname(path).lower()]
    files += [(Location(path), "a data file") for path in shipped]
    if not files and _hosted_elsewhere(claimed):
        return _Finding(3, "The paper links its data outside the artifact.")
    if not files:
        level = said if said < 3 else 2 if claimed.found else 1
        reason = "The artifact neither ships nor links data."
        return _Finding(
            level, reason if said == 3 else f"{claimed.reason} {reason}", (), "the artifact has none"
        )
    if missing and not data.pointers:
        absent = [(item.read_at, f"reads {item.path}, which is missing") for item in missing]
        return _Finding(
            2, "The code reads data that is not there.", absent + files, f"{missing[0].path} is missing"
        )
    if claimed.missing:
        return _Finding(2, "The artifact has data, but the paper says that some is not open.", files)
    return _Finding(3, "The artifact ships or links its data.", files)
