"""The commands of conda, mamba and micromamba."""

from reprolens.ecosystems.conda.specs import conda_requirement
from reprolens.ecosystems.ecosystem import CommandReader, Words, arguments_of
from reprolens.ecosystems.specs import conda_runtimes
from reprolens.facts.environment import Install
from reprolens.facts.shell import UNKNOWN
from reprolens.model.location import Location


def _conda(program: str, words: Words, at: Location) -> Install | None:
    arguments = arguments_of("conda", words)
    plain, files = arguments.operands, arguments.values("-f", "--file")
    if plain[:1] == ["env"]:
        if plain[1:2] not in (["create"], ["update"]):
            return None
        files = files or [word for word in plain if word.endswith((".yml", ".yaml"))] or ["environment.yml"]
        plain = plain[1:2]
    elif plain[:1] not in (["install"], ["create"]):
        return None
    parsed = [item for word in plain[1:] if UNKNOWN not in word and (item := conda_requirement(word, at))]
    return Install(
        tool="conda",
        at=at,
        packages=tuple(parsed),
        files=tuple(files),
        channels=tuple(arguments.values("-c", "--channel")),
        creates=plain[0] == "create",
        runtimes=tuple(conda_runtimes(parsed)),
    )


COMMANDS: dict[str, CommandReader] = dict.fromkeys(("conda", "mamba", "micromamba"), _conda)
