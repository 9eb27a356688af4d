"""MATLAB and Octave."""

import re
from collections.abc import Mapping

from reprolens.flow import form
from reprolens.flow.language import Language, Parsed, Role, RoleHandler
from reprolens.flow.values import Foreign, Value
from reprolens.model.location import Location
lazy from reprolens.flow.run import Run
lazy from reprolens.languages.matlab.lowering import lower
lazy from reprolens.languages.matlab.roles import HANDLERS

_OTHER_LANGUAGE = r"""(?mx)^(?:\#(?:import|include)[ ]*[<"]|@(?:interface|implementation)\b  # Objective-C
    |\(\*|BeginPackage\[|\w+\[\w+_[^\n]{0,200}\][ ]*:=  # Mathematica
    |:-[ ]*module\b)  # Mercury"""


class Matlab(Language):
    name = "matlab"
    table = "languages/matlab"
    suffixes = (".m",)
    names = ("octave",)
    code_flags = ("-batch", "-r", "--eval")
    first_index = 1

    def parse(self, text: str, start: Location) -> Parsed:
        return lower(text, start, self.roles)

    def accepts(self, path: str, text: str) -> bool:
        return not re.search(_OTHER_LANGUAGE, text[:4000])

    def handlers(self) -> Mapping[str, RoleHandler]:
        return HANDLERS

    def guess_role(self, name: str) -> Role | None:
        return Role("unknown", options={"action": "read"} if name.lower().startswith(".read") else {})

    def unbound(self, run: Run, node: form.Name) -> Value:
        return Foreign(node.name) if node.name in self.roles else None
