"""Does the code suit another machine?"""

from collections.abc import Sequence

from reprolens.checks.readiness.metric import MAX_EVIDENCE, metric, note, scored, seen, share_clean, some
from reprolens.checks.readiness.sources import excerpt, nothing_to_judge, source_files
from reprolens.facts.artifact import Facts
from reprolens.model.location import Location
from reprolens.model.readiness import Advice, Observation
from reprolens.text import plural

Faults = dict[str, Sequence[tuple[Location, str]]]


def _share(facts: Facts, name: str, files: Faults, fault: str, remedy: str) -> Observation:
    """The share of files without a fault. Evidence gives each file's first before any file's second."""
    if not files:
        return nothing_to_judge(facts, "there is no code")
    faulty = {path: found for path, found in files.items() if found}
    evidence = [note(f"{len(faulty):,} of {plural(len(files), 'file')} with {fault}")]
    faults = [found[0] for found in faulty.values()] + [
        item for found in faulty.values() for item in found[1:]
    ]
    evidence += [
        seen(at, excerpt(text) if index < MAX_EVIDENCE else "") for index, (at, text) in enumerate(faults)
    ]
    advice = Advice(f"In {some(faulty, 2)}, {remedy}.", {name: {"share": 1}}) if faulty else None
    return scored(share_clean(len(files), len(faulty)), evidence, advice)


@metric
def no_absolute_paths(facts: Facts) -> Observation:
    """The share of source files whose live code names no path that exists only on one machine.

    Home folders, drive letters, and scratch or mounted disks are such paths. /tmp, /usr, /dev, ~/.cache,
    addresses and comments are not.
    """
    files: Faults = {
        script.path: [(item.at, item.text) for item in script.machine_paths] for script in source_files(facts)
    }
    remedy = "replace paths of your own machine with relative ones or with an option"
    return _share(facts, "no_absolute_paths", files, "a machine-specific path", remedy)


@metric
def no_hardcoded_credentials(facts: Facts) -> Observation:
    """The share of source and configuration files that hold no real-looking password, key or token.

    Placeholders and look-ups in the environment are clean. A secret itself is never shown or stored.
    """
    sources = source_files(facts)
    found: dict[str, list[tuple[Location, str]]] = {script.path: [] for script in sources}
    if sources or facts.project.secrets:
        found |= {path: [] for path in facts.project.configuration.files}
    for secret in (*(secret for script in sources for secret in script.secrets), *facts.project.secrets):
        found.setdefault(secret.at.path, []).append((secret.at, f"a secret is given as {secret.name}"))
    remedy = "read the secret from an environment variable, and revoke the one that was committed"
    return _share(facts, "no_hardcoded_credentials", dict(found), "a secret", remedy)


@metric
def silent_failure_masking(facts: Facts) -> Observation:
    """The share of source files with no handler that catches every error and does nothing.

    A handler for one kind of error, or one that reports or raises, masks nothing.
    """
    files: Faults = {
        script.path: [(at, "catches every error and does nothing") for at in script.silent_handlers]
        for script in source_files(facts)
    }
    remedy = "catch only the error that you expect, or report it"
    return _share(facts, "silent_failure_masking", files, "a handler that hides every error", remedy)


METRICS = (no_absolute_paths, no_hardcoded_credentials, silent_failure_masking)
