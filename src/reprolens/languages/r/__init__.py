"""R."""

from collections.abc import Iterable, Mapping

from reprolens.flow import form
from reprolens.flow.language import Language, Parsed, Role, RoleHandler
from reprolens.flow.values import OPEN, Record, Scope, Value
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
lazy from reprolens.flow.run import Run
lazy from reprolens.languages.r.lowering import lower
lazy from reprolens.languages.r.names import starts_with_unknown_names, unbound
lazy from reprolens.languages.r.roles import HANDLERS


class R(Language):
    name = "r"
    table = "languages/r"
    suffixes = (".r",)
    names = ("r", "rscript", "ir")
    code_flags = ("-e",)
    is_vectorised = True
    first_index = 1
    returns_last_value = True
    has_late_defaults = True
    has_partial_keywords = True
    calls_skip_variables = True

    def parse(self, text: str, start: Location) -> Parsed:
        return lower(text, start, self.roles)

    def handlers(self) -> Mapping[str, RoleHandler]:
        return HANDLERS

    def role_keys(self, name: str) -> Iterable[str]:
        return name, name.rpartition("::")[2]

    def guess_role(self, name: str) -> Role | None:
        bare = name.rpartition("::")[2]
        if bare in words(self.table, "plain_functions") or bare.endswith("<-"):
            return None
        return Role("unknown", options={"action": "read"} if bare.lower().startswith("read") else {})

    def begin(self, run: Run, scope: Scope, *, as_main: bool) -> None:
        if run.code.parameters:
            scope.slots["params"] = Record("named", slots=dict(run.code.parameters))
        # R cells among those of another language are handed variables by it.
        if not as_main or run.code.language is not self or starts_with_unknown_names(run, scope):
            scope.slots[OPEN] = True

    def unbound(self, run: Run, node: form.Name) -> Value:
        return unbound(run, node)
