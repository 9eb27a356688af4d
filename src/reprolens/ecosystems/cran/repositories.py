"""Finds R packages' sources in CRAN and Bioconductor, as they were on a day."""

import csv
import re
import tarfile
import zlib
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from msgspec import Struct

from reprolens.ecosystems.building.downloads import Repository
from reprolens.ecosystems.cran.description import fields_of
from reprolens.knowledge.package_tables import table
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.session import Session

NAME = r"[A-Za-z][A-Za-z0-9.]*"
_VERSION = r"\d[\d.-]*"
_FIRST_SNAPSHOT = date(2017, 10, 10)
_BIOCONDUCTOR_PARTS = ("bioc", "data/annotation", "data/experiment")
_MAX_TEXT_BYTES = 2**27


class Source(Struct, frozen=True):
    name: str
    version: str
    archive: Path
    needs: tuple[str, ...]


def bioconductor_release(day: date) -> str:
    """There is one each April and October, and 3.0 was that of October 2014."""
    return f"3.{max(2 * (day.year - 2015) + (day.month > 4) + (day.month > 10), 0)}"


class Repositories:
    def __init__(self, session: Session, day: date | None, bioconductor: str | None) -> None:
        """`bioconductor` is the release that a lock names."""
        self._session = session
        self._day = day if day and day < date.today() else None
        self._release = bioconductor or bioconductor_release(day or date.today())
        self._indexes: dict[str, dict[str, dict[str, str]]] = {}
        self.fault: InconclusiveError | None = None
        """Why one of them could not be asked."""

    def find(self, name: str, version: str, prefix: Path) -> Source | None:
        """With no `version`, that of the day, or else today's. `prefix` holds the installed R."""
        if not re.fullmatch(NAME, name):
            return None
        for repository, folder in self._folders(name, prefix):
            try:
                listed = self._index(repository, folder).get(name, {}).get("Version", "")
                wanted = listed if not version or same_version(version, listed) else version
                if not re.fullmatch(_VERSION, wanted):
                    continue
                older = "" if wanted == listed else f"Archive/{name}/"
                if archive := repository.fetch(f"{folder}/{older}{name}_{wanted}.tar.gz"):
                    return Source(name, wanted, archive, _needs(archive, name))
            except InconclusiveError as error:
                self.fault = error
        return None

    def _folders(self, name: str, prefix: Path) -> Iterator[tuple[Repository, str]]:
        day, left = self._day, table("left-cran").get(name)
        if left and self._day:
            day = min(self._day, date(int(left[0]), 1, 1))
        snapshots = [max(day, _FIRST_SNAPSHOT).isoformat()] if day else []
        cran = Repository(self._session, "REPROLENS_CRAN", lambda: _first_mirror(prefix, "CRAN"))
        bioconductor = Repository(
            self._session, "REPROLENS_BIOCONDUCTOR", lambda: _first_mirror(prefix, "BioC") + "/packages"
        )
        yield from ((cran, f"{snapshot}/src/contrib") for snapshot in snapshots)
        yield cran, "latest/src/contrib"
        yield cran, "src/contrib"  # A plain mirror, which has no snapshots.
        yield from ((bioconductor, f"{self._release}/{part}/src/contrib") for part in _BIOCONDUCTOR_PARTS)

    def _index(self, repository: Repository, folder: str) -> dict[str, dict[str, str]]:
        if (key := f"{repository.url}/{folder}") not in self._indexes:
            self._indexes[key] = {}
            if file := repository.fetch(f"{folder}/PACKAGES.gz", date.today()):
                try:
                    data = zlib.decompressobj(wbits=31).decompress(file.read_bytes(), _MAX_TEXT_BYTES)
                except zlib.error as error:
                    raise InconclusiveError(
                        "index unreachable", "Its list of packages is damaged."
                    ) from error
                records = map(fields_of, data.decode(errors="replace").split("\n\n"))
                self._indexes[key] = {record.get("Package", ""): record for record in records}
        return self._indexes[key]


def _first_mirror(prefix: Path, repository: str) -> str:
    """The one that R itself offers first."""
    listed = read_left_file(prefix / f"lib/R/doc/{repository}_mirrors.csv").decode(errors="replace")
    return next(csv.DictReader(listed.splitlines()), {}).get("URL", "").rstrip("/")


def same_version(first: str, second: str) -> bool:
    """R writes 1.2-3 where conda writes 1.2_3."""
    return re.split(r"[._-]", first) == re.split(r"[._-]", second)


def _needs(archive: Path, name: str) -> tuple[str, ...]:
    try:
        with tarfile.open(archive) as opened:
            member = next(
                member for member in opened if member.name == f"{name}/DESCRIPTION" and member.isfile()
            )
            file = opened.extractfile(member)
            fields = fields_of(file.read(2**20).decode(errors="replace") if file else "")
    except (tarfile.TarError, OSError, EOFError, StopIteration, zlib.error) as error:
        raise InconclusiveError("index unreachable", f"The archive of {name} is damaged.") from error
    listed = ",".join(fields.get(field, "") for field in ("Depends", "Imports", "LinkingTo"))
    return tuple(dict.fromkeys(re.findall(rf"(?:^|,)\s*({NAME})", listed)))
