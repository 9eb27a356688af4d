"""R's installers, as calls and as programs."""

from reprolens.ecosystems.ecosystem import CommandReader, Words, by_name, from_file
from reprolens.facts.environment import Install
from reprolens.model.location import Location


def _r_command(program: str, words: Words, at: Location) -> Install | None:
    return Install(tool="r", at=at, project=True) if tuple(words[:2]) == ("CMD", "INSTALL") else None


COMMANDS: dict[str, CommandReader] = {
    **dict.fromkeys(("install.packages", "install2.r", "install.r", "installgithub.r"), by_name("r")),
    "r": _r_command,
    "renv::restore": from_file("r", "renv.lock"),
    "install_deps": from_file("r", "DESCRIPTION"),
}
