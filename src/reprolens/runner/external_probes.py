"""Probe values that another runner measured."""

from pathlib import Path
from typing import Any, get_args

import msgspec

from reprolens.errors import ReprolensError
from reprolens.model.blockers import FailureMode
from reprolens.model.outcome import PROBES, Mode, Outcome, Probe
from reprolens.text import decode

_MODES: tuple[Mode, ...] = ("success", "inconclusive", *get_args(FailureMode))
_MAX_SIZE = 2**26


def read_probes(path: Path) -> Outcome:
    """From `{"install": 100, ...}`, that under "probes", or a whole report of ours."""
    try:
        with open(path, "rb") as file:
            document = msgspec.json.decode(decode(file.read(_MAX_SIZE)), type=dict[str, Any])
    except OSError as error:
        raise ReprolensError(f"Cannot read {path}: {error.strerror}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise ReprolensError(f"{path} is not a JSON object of probe values: {error}") from error
    if isinstance(document.get("outcome"), dict):
        document = document["outcome"]
    mode = document.pop("mode", None)
    if mode is not None and mode not in _MODES:
        raise ReprolensError(f"{path}: the mode must be one of {', '.join(_MODES)}.")
    values = document["probes"] if isinstance(document.get("probes"), dict) else document
    scores: dict[str, float | None] = dict.fromkeys(PROBES)
    for name, value in values.items():
        if (probe := name.strip().lower()) not in PROBES:
            raise ReprolensError(f"{path}: {name!r} is not a probe. The probes are {', '.join(PROBES)}.")
        scores[probe] = _score(value.get("score") if isinstance(value, dict) else value, f"{path}: {name}")
    if all(score is None for score in scores.values()) and mode != "inconclusive":
        raise ReprolensError(f"{path} holds no probe value.")
    if scores["install"] == 0 and (scores["execute"] or scores["notebooks"]):
        raise ReprolensError(f"{path}: nothing can have run after an install that failed.")
    probes = {name: Probe(score, "" if score is None else "given") for name, score in scores.items()}
    mode = mode or _implied_mode(scores)
    reason = "The other runner could not tell whether it executes." if mode == "inconclusive" else ""
    return Outcome(score=None, coverage=0.0, mode=mode, probes=probes, reason=reason)


def _score(value: object, where: str) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool):
        return 100.0 * value
    if isinstance(value, int | float) and 0 <= value <= 100:
        return float(value)
    raise ReprolensError(f"{where} must be a number from 0 to 100, true, false or null.")


def _implied_mode(scores: dict[str, float | None]) -> Mode:
    if scores["install"] == 0:
        return "install_dep"
    ran = scores["execute"] if scores["execute"] is not None else scores["notebooks"]
    if ran is None or ran == 100:
        return "success"
    return "missing_module" if scores["imports"] not in (None, 100) else "code_error"
