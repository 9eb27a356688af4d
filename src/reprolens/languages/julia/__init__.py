"""Julia."""

from collections.abc import Iterable, Mapping

from reprolens.flow import form
from reprolens.flow.language import Language, Parsed, Role, RoleHandler
from reprolens.flow.values import Foreign, Value
from reprolens.model.location import Location
lazy from reprolens.flow.run import Run
lazy from reprolens.languages.julia.lowering import lower
lazy from reprolens.languages.julia.roles import HANDLERS


class Julia(Language):
    name = "julia"
    table = "languages/julia"
    suffixes = (".jl",)
    code_flags = ("-e", "-E", "--eval")
    first_index = 1
    returns_last_value = True
    has_late_defaults = True

    def parse(self, text: str, start: Location) -> Parsed:
        return lower(text, start)

    def handlers(self) -> Mapping[str, RoleHandler]:
        return HANDLERS

    def role_keys(self, name: str) -> Iterable[str]:
        return () if name[:1] == "." else (name, name.rpartition(".")[2])

    def guess_role(self, name: str) -> Role | None:
        reads = name.rpartition(".")[2].lower().startswith("read")
        return Role("unknown", options={"action": "read"} if reads else {})

    def unbound(self, run: Run, node: form.Name) -> Value:
        return Foreign(node.name) if node.name in self.roles else None
