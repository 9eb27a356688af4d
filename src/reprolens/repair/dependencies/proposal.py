"""The environment that a repair proposes, before its versions are settled."""

import re
from datetime import date
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolens.ecosystems.versions import overlap, release
from reprolens.facts.environment import Requirement
from reprolens.knowledge.package_tables import canonical, pypi_name
from reprolens.model.location import Location
from reprolens.model.repair import Request


class Want(Struct, frozen=True, kw_only=True):
    """One package of the environment."""

    name: str
    ecosystem: Literal["pypi", "conda"] = "pypi"
    versions: str = ""
    """What is asked for now, in PEP 440."""
    declared: Requirement | None = None
    is_editable: bool = True
    """Its declaration, if it has one, can be written anew."""
    is_used: bool = False
    """A step imports it."""
    used_at: tuple[Location, ...] = ()
    """The statements of steps that lead to its import."""
    why: str = ""
    """Why it was added."""
    trouble: str = ""
    """Why it was relaxed or left out."""
    is_left_out: bool = False
    is_unconfirmed: bool = False
    """No table and no word of the author's names it: it was found in an index, and tried."""
    is_conda_only: bool = False

    @property
    def distribution(self) -> str:
        return pypi_name(self.name) if self.ecosystem == "conda" else self.name

    @property
    def is_spare(self) -> bool:
        """Ours, and imported only by code that no step loads."""
        return not (self.declared or self.is_used)

    @property
    def is_relaxed(self) -> bool:
        return bool(self.declared and self.trouble and not self.is_left_out)

    def relaxed(self, trouble: str) -> Want:
        """First to its own series of releases, then to any."""
        numbers = release(self.versions[2:]) if self.versions.startswith("==") else ()
        is_exact = len(numbers) > 1 and "*" not in self.versions
        versions = f"=={numbers[0]}.{numbers[1]}.*" if is_exact else ""
        return replace(self, versions=versions, trouble=self.trouble or trouble)

    def left_out(self, trouble: str) -> Want:
        return replace(self, is_left_out=True, trouble=trouble)


class Plan(Struct, frozen=True, kw_only=True):
    python: str
    python_reason: str
    other_pythons: tuple[str, ...] = ()
    """Those that the code and the declarations also allow, the likeliest first."""
    day: date | None
    wants: tuple[Want, ...]
    bounds: tuple[tuple[str, str], ...] = ()
    """Distributions, and the versions that still have what the code uses."""
    left: tuple[Request, ...] = ()
    build_day: date | None = None
    """The day at which the artifact's own build tools are held, whatever becomes of `day`."""
    runs_in_place: bool = False
    """The artifact's own package is installed with -e, since it reads files that its wheel lacks."""
    moves_to_conda: str = ""
    """Why a project that has no conda file gets one."""
    hard_to_build: frozenset[str] = frozenset()
    """Source packages whose build failed in a run."""
    newer: frozenset[str] = frozenset()
    """Packages whose release of the day no longer builds."""

    @property
    def active(self) -> list[Want]:
        return [want for want in self.wants if not want.is_left_out]

    def versions_of(self, want: Want) -> str:
        """A bound yields to the author's own word."""
        versions = want.versions
        for name, bound in self.bounds:
            if name == want.distribution and overlap(versions, bound):
                versions = ",".join(filter(None, (versions, bound)))
        return versions

    def line(self, want: Want) -> str:
        """For pip."""
        item = want.declared
        extras = f"[{','.join(item.extras)}]" if item and item.extras else ""
        marker = f"; {item.marker}" if item and item.marker else ""
        return f"{want.name}{extras}{self.versions_of(want)}{marker}"

    def having(self, old: Want, new: Want) -> Plan:
        return replace(self, wants=tuple(new if want is old else want for want in self.wants))

    def on_python(self, series: str, reason: str) -> Plan:
        others = tuple(other for other in self.other_pythons if other != series)
        return replace(self, python=series, python_reason=reason, other_pythons=others)


def being_built(message: str) -> str:
    """The package from an index whose build an installer's message is about, if any."""
    found = re.match(r"Building (\w[\w.-]*?):? ", message)
    return canonical(found[1]) if found else ""


def named_in(message: str, wants: list[Want]) -> list[Want]:
    """Those that an installer's message names, in its order."""
    is_build = message.startswith("Building ")
    text = being_built(message) if is_build else message.lower().replace("_", "-")
    found = [word.rstrip(".") for word in re.findall(r"[\w.-]+", text)]
    places = {word: index for index, word in reversed(list(enumerate(found)))}
    named = [want for want in wants if want.name.replace("_", "-") in places]
    return sorted(named, key=lambda want: places[want.name.replace("_", "-")])
