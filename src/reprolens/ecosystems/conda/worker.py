"""Solves and installs one conda request with py-rattler, in a worker process."""

import asyncio
import os
import platform
import sys
from contextlib import suppress
from datetime import UTC, datetime, time
from pathlib import Path

import rattler
from rattler import ChannelPriority, GenericVirtualPackage, RepoDataRecord
from rattler.exceptions import InvalidMatchSpecError, SolverError

from reprolens.ecosystems.conda.installer import CondaAnswer, CondaRequest

_IS_ARM = platform.machine() in ("arm64", "aarch64")
_SUBDIR = rattler.Subdir("linux-aarch64" if _IS_ARM else "linux-64")


def answer(request: CondaRequest, folder: Path | None, cache: Path, disk: int) -> CondaAnswer:
    os.umask(0o022)
    try:
        return asyncio.run(_install(request, folder, cache, disk))
    except Exception as error:  # rattler's errors share no base class
        return CondaAnswer(fault=f"{type(error).__name__}: {error}")


def _virtual(name: str, version: str, build: str = "0") -> GenericVirtualPackage:
    return GenericVirtualPackage(
        rattler.PackageName(name), rattler.Version(version), rattler.BuildString(build)
    )


class _Solver:
    def __init__(self, request: CondaRequest, cache: Path) -> None:
        self._request = request
        self._gateway = rattler.Gateway(cache_dir=cache / "repodata")
        self._before = datetime.combine(request.as_of, time.max, UTC) if request.as_of else None
        detected = (
            [found.into_generic() for found in rattler.VirtualPackage.detect()]
            if sys.platform == "linux"
            else []
        )
        processor = [found for found in detected if found.name.normalized == "__archspec"]
        self._system = [
            *(_virtual("__unix", "0"), _virtual("__linux", "5.10"), _virtual("__glibc", request.glibc)),
            *(processor or [_virtual("__archspec", "1", "aarch64" if _IS_ARM else "x86_64")]),
        ]
        self.assumes_gpu = False

    async def solve(
        self, specs: list[str], pinned: list[RepoDataRecord] | None = None
    ) -> list[RepoDataRecord]:
        """What is added to `pinned` packages is ours, and may be of any date."""
        return await rattler.solve(
            self._request.channels,
            specs,
            gateway=self._gateway,
            platforms=[_SUBDIR, rattler.Subdir("noarch")],
            pinned_packages=pinned,
            virtual_packages=self._system,
            channel_priority=ChannelPriority.Strict if self._request.strict else ChannelPriority.Flexible,
            exclude_newer=None if pinned else self._before,
            timestamp_policy="allow-missing",
            add_pip_as_python_dependency=self._request.private,
        )

    async def required(self) -> list[RepoDataRecord]:
        """A GPU's driver is assumed where a package insists on one. Such builds mostly run without."""
        try:
            return await self.solve(self._request.specs)
        except SolverError as error:
            if "__cuda" not in str(error):
                raise
            self.assumes_gpu = True
            for version in ("12.9", "13.9", "11.8"):
                self._system[4:] = [_virtual("__cuda", version)]
                with suppress(SolverError):
                    return await self.solve(self._request.specs)
            raise

    async def granted(self, specs: list[str], wishes: dict[str, list[str]]) -> dict[str, str]:
        """The wishes that fit beside `specs`. They are halved until those that do not are found."""
        firsts = {name: choices[0] for name, choices in wishes.items()}
        with suppress(SolverError, InvalidMatchSpecError):
            await self.solve([*specs, *firsts.values()])
            return firsts
        items = list(wishes.items())
        if len(items) == 1:
            name, (_, *others) = items[0]
            return await self.granted(specs, {name: others}) if others else {}
        first = await self.granted(specs, dict(items[: len(items) // 2]))
        return first | await self.granted([*specs, *first.values()], dict(items[len(items) // 2 :]))


async def _install(request: CondaRequest, folder: Path | None, cache: Path, disk: int) -> CondaAnswer:
    solver = _Solver(request, cache)
    try:
        records = await solver.required()
    except (SolverError, InvalidMatchSpecError) as error:
        return CondaAnswer(unsolvable=str(error))
    granted = await solver.granted(request.specs, request.wishes) if request.wishes else {}
    specs = [*request.specs, *granted.values()]
    records = await solver.solve(specs) if granted else records
    ordered = rattler.PackageRecord.sort_topologically(list(records))
    packages = {record.name.normalized: str(record.version) for record in ordered}
    if folder and request.tools:
        # Without its kernel, only the notebooks cannot run.
        with suppress(SolverError):
            records = await solver.solve(specs + request.tools, records)
    if folder and sum(record.size or 0 for record in records) > disk and request.private:
        return CondaAnswer(fault="disk")
    if folder:
        await rattler.install(
            records,
            folder,
            cache_dir=cache / "packages",
            platform=_SUBDIR,
            execute_link_scripts=False,
            show_progress=False,
            alternative_target_prefix=request.prefix,
            config=rattler.Config.from_toml("allow-hard-links = false") if request.private else None,
        )
    return CondaAnswer(
        packages=packages,
        unmet=[name for name in request.wishes if name not in granted],
        tools=[record.name.normalized for record in records if record.name.normalized not in packages],
        assumes_gpu=solver.assumes_gpu,
    )
