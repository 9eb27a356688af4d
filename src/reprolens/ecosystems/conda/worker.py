"""Solves and installs one conda request with py-rattler, and prints the answer."""

import asyncio
import os
import platform
import sys
import threading
from datetime import UTC, datetime, time
from pathlib import Path

import msgspec
import rattler
from rattler.exceptions import InvalidMatchSpecError, SolverError

from reprolens.ecosystems.conda.installer import CondaAnswer, CondaRequest


async def _install(request: CondaRequest) -> CondaAnswer:
    subdir = rattler.Subdir("linux-aarch64" if platform.machine() in ("arm64", "aarch64") else "linux-64")
    gateway = rattler.Gateway(cache_dir=Path(request.cache, "repodata"))
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in {"__unix": "0", "__linux": "5.10", "__glibc": request.glibc}.items()
    ]

    async def solve(
        specs: list[str], pinned: list[rattler.RepoDataRecord], before: datetime | None
    ) -> list[rattler.RepoDataRecord]:
        return await rattler.solve(
            request.channels,
            specs,
            gateway=gateway,
            platforms=[subdir, rattler.Subdir("noarch")],
            pinned_packages=pinned,
            virtual_packages=system,
            channel_priority=rattler.ChannelPriority.Disabled,
            exclude_newer=before,
            add_pip_as_python_dependency=request.private,
        )

    before = datetime.combine(request.as_of, time.max, UTC) if request.as_of else None
    try:
        declared = await solve(request.specs, [], before)
    except (SolverError, InvalidMatchSpecError) as error:
        return CondaAnswer(unsolvable=str(error))
    packages = {record.name.normalized: str(record.version) for record in declared}
    if not request.folder:
        return CondaAnswer(packages=packages)
    records = await solve(request.specs + request.tools, declared, None) if request.tools else declared
    if sum(record.size or 0 for record in records) > request.disk > 0 and request.private:
        return CondaAnswer(fault="disk")
    await rattler.install(
        records,
        request.folder,
        cache_dir=Path(request.cache, "packages"),
        platform=subdir,
        execute_link_scripts=False,
        show_progress=False,
        alternative_target_prefix=request.prefix,
        config=rattler.Config.from_toml("allow-hard-links = false") if request.private else None,
    )
    tools = [record.name.normalized for record in records if record.name.normalized not in packages]
    return CondaAnswer(packages=packages, tools=tools)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        answer = asyncio.run(_install(msgspec.json.decode(sys.argv[1], type=CondaRequest)))
    except Exception as error:  # rattler's errors share no base class
        answer = CondaAnswer(fault=f"{type(error).__name__}: {error}")
    sys.stdout.buffer.write(msgspec.json.encode(answer))
    sys.stdout.flush()
    os._exit(0)  # rattler's threads can crash the interpreter's shutdown


if __name__ == "__main__":
    main()
