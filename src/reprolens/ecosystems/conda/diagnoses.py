"""conda files that work on one machine only, and conda's lists taken for pip's."""

import re
from collections.abc import Iterator

from reprolens.ecosystems.subject import Subject, about
from reprolens.facts.environment import Requirement
from reprolens.facts.finding import Finding
from reprolens.knowledge.package_tables import listed_under

_USUAL_CHANNELS = frozenset({"defaults", "conda-forge", "anaconda", "nodefaults", "r", "pytorch", "nvidia"})
_SYSTEMS = {"win": "Windows", "osx": "macOS", "linux": "Linux"}


def _unportable(subject: Subject) -> Iterator[Finding]:
    manifest = subject.manifest
    packages = [item for item in manifest.requirements if item.ecosystem == "conda"]
    if not packages or manifest.format not in ("conda", "conda-list", "conda-explicit"):
        return
    if manifest.format != "conda" and ("pip" in subject.tools or _passes_for_pips(subject)):
        message = f"{subject.name} was written by `conda list`, and pip cannot read it"
        fix = "Write an environment.yml with `conda env export --no-builds`, and remove this file."
        yield about(packages[0], "conda-list-for-pip", "high" if subject.tools else "medium", message, fix)
    elif manifest.format != "conda" and (
        from_pip := [i for i in manifest.requirements if i.ecosystem == "pypi"]
    ):
        message = f"{from_pip[0].name} was installed by pip, and conda cannot install it from this list"
        fix = "Write an environment.yml with `conda env export`, which has a section for pip."
        yield about(from_pip[0], "pip-in-conda-list", "high", message, fix)
    if not re.search(r"(?i)win|mac|osx|darwin|linux|ubuntu", subject.name):
        yield from _bound_to_system(subject, packages)
    yield from _channels(subject, packages)


def _passes_for_pips(subject: Subject) -> bool:
    return subject.name.lower() == "requirements.txt" and "conda" not in subject.tools


def _bound_to_system(subject: Subject, packages: list[Requirement]) -> Iterator[Finding]:
    built = any(item.build for item in packages)
    bound = [(system, item) for item in packages if (system := listed_under("platforms", item.name))]
    if built and (stated := _SYSTEMS.get((subject.manifest.platform or "").partition("-")[0])):
        bound = [pair for pair in bound if pair[0] == stated] or [(stated, packages[0])]
    elif not built:
        # Without their builds, some of these names are also served for other systems.
        bound = [
            pair for pair in bound if pair[0] == "Windows" or pair[1].name in ("python.app", "appscript")
        ]
    if not bound or subject.manifest.locked:
        return
    system, item = max(bound, key=lambda pair: pair[0] == "Linux")
    message = f"this export installs only on {system}: `{item.text}` does not exist elsewhere"
    fix = (
        "List only the packages that you asked for, as `conda env export --from-history` does, with versions."
    )
    if system == "Linux":
        yield about(item, "linux-export", "low", message, fix)
    else:
        yield about(item, "platform-export", "high", message, fix)


def _channels(subject: Subject, packages: list[Requirement]) -> Iterator[Finding]:
    only_usual = subject.manifest.format == "conda" and _USUAL_CHANNELS.issuperset(subject.manifest.channels)
    for item in packages:
        if item.channel:
            continue
        if meant := listed_under("not-in-conda", item.name):
            message = f"conda has no package called {item.name}"
            yield about(item, "wrong-name", "medium", message, f"Replace it with {meant}.", replacement=meant)
        elif only_usual and (home := listed_under("channels", item.name)) and home not in subject.told.words:
            message = f"{item.name} is only in the {home} channel, which the file does not list"
            yield about(
                item, "missing-channel", "medium", message, f"Add {home} to `channels:`.", shared=True
            )


DIAGNOSES = (_unportable,)
