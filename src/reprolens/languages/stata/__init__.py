"""Stata."""

from collections.abc import Mapping

from reprolens.flow.language import Language, Parsed, Role, RoleHandler
from reprolens.flow.values import Scope
from reprolens.model.location import Location
lazy from reprolens.flow.run import Run
lazy from reprolens.languages.stata.lowering import lower
lazy from reprolens.languages.stata.roles import HANDLERS

# ModelSim's macros and the build tool redo use the suffix .do too.
_OTHER_LANGUAGES = ("\nvlib ", "\nvsim ", "\nadd wave ", "\nvlog ", "\nvcom ", "\nredo-ifchange ")


class Stata(Language):
    name = "stata"
    table = "languages/stata"
    suffixes = (".do", ".doh", ".ado")
    names = ("stata-mp", "stata-se", "statamp", "statase", "nbstata")

    def parse(self, text: str, start: Location) -> Parsed:
        return lower(text, start, self.roles)

    def accepts(self, path: str, text: str) -> bool:
        """A shipped package is not the artifact's own code. Stata installs it under its first letter."""
        *folders, name = path.lower().split("/")
        is_installed = name.endswith(".ado") and folders[-1:] == [name[0]]
        return not is_installed and not any(sign in f"\n{text}" for sign in _OTHER_LANGUAGES)

    def handlers(self) -> Mapping[str, RoleHandler]:
        return HANDLERS

    def guess_role(self, name: str) -> Role | None:
        return None

    def begin(self, run: Run, scope: Scope, *, as_main: bool) -> None:
        scope.slots |= {str(place): word for place, word in enumerate(run.process.arguments or (), 1)}
