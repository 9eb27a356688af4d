"""What the evaluator needs to know about a language.

A language is a subclass of `Language` in a folder of languages/, with a table in knowledge/:

    path_keywords: file path             # Keywords that give a call's path.
    roles:
      read: read.csv readRDS             # A role, and the functions that have it.
      write 1: write.csv                 # The position of the path: a number, `last` or `named`.
      read suffix=.mat: load             # Options, which the role's handler looks at.
      import quoted: library             # The handler gets the arguments' nodes, unevaluated.

The roles that all languages share are in flow/roles.py, text_roles.py and random_roles.py.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from reprolens.facts.code import Fault, LanguageName
from reprolens.flow import form
from reprolens.flow.values import OPEN, Closure, Foreign, Scope, Value
from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Location

if TYPE_CHECKING:
    from reprolens.flow.run import Run


class Parsed(Struct):
    """One file, cell or chunk in the shared form."""

    body: form.Block
    strings: Sequence[tuple[str, int, str]] = ()
    """The string literals of live code, as `form.strings_in` gives them."""
    faults: Sequence[Fault] = ()
    """Syntax errors."""
    facts: dict[str, Any] = {}
    """Fields of Script that the text alone gives, such as `comment_lines` and `silent_handlers`."""
    shared_names: frozenset[str] = frozenset()
    """Global variables that its functions set."""
    changed_members: frozenset[str] = frozenset()
    """Attributes and keys that it sets outside constructors.

    Also 'name[]' for a mapping that it adds to, and 'name[] in a function' where a function does so.
    """
    docstring_lines: int = 0
    """Those among its `comment_lines`."""


class Role(Struct, frozen=True):
    name: str
    position: int | None = 0
    """Of the argument that matters. None where only a keyword can give it."""
    options: dict[str, str] = {}


class Invocation(Struct):
    """A call whose arguments have been evaluated."""

    name: str
    node: form.Node
    arguments: list[Value] = []
    keywords: dict[Any, Value] = {}
    """With the key OPEN where there may be further arguments of either kind."""
    owner: Value = None
    """The object whose method is called."""
    role: Role = Role("")
    origin: str = ""
    """That of the settings whose pairs it is given as keywords."""
    is_checked: bool = True
    """False where a wrapper that we do not see may change the arguments."""

    @property
    def method(self) -> str:
        """The last part of its name."""
        return self.name.rpartition(".")[2]

    @property
    def nodes(self) -> Sequence[form.Node]:
        """Its positional arguments as they are written."""
        return self.node.arguments if isinstance(self.node, form.Call) else ()

    def argument(self, position: int | None, *keywords: str, default: Value = None) -> Value:
        """`default` is for an argument that is surely not given."""
        for keyword in keywords:
            if keyword in self.keywords:
                return self.keywords[keyword]
        if position is not None and -len(self.arguments) <= position < len(self.arguments):
            return self.arguments[position]
        return None if OPEN in self.keywords else default


type RoleHandler = Callable[[Run, Invocation], Value]


class Handlers(dict[str, RoleHandler]):
    """By role."""

    def add(self, handler: RoleHandler) -> RoleHandler:
        """As a decorator: the function `_name` handles the role `name`."""
        self[handler.__name__.lstrip("_")] = handler
        return handler


class Language:
    name: LanguageName
    table: str
    """Its file in knowledge/, without the suffix."""
    suffixes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """In lower case, what shebangs, commands, kernels, chunks and cell magics call it."""
    code_flags: tuple[str, ...] = ()
    """The options after which its interpreter takes code, as in `Rscript -e`."""
    is_vectorised = False
    """Functions on text and paths apply to each item of a vector."""
    first_index = 0
    returns_last_value = False
    has_late_defaults = False
    """A parameter's default is evaluated at the call, among the other parameters."""
    has_partial_keywords = False
    """A keyword may be any unambiguous start of a parameter's name."""
    calls_skip_variables = False
    """In a call, a variable that holds no function does not hide the function of the same name."""
    checks_calls = False
    """A call that does not fit the function's parameters is a fault."""

    def parse(self, text: str, start: Location) -> Parsed:
        """Raises UnreadableError where the text is past a limit."""
        raise NotImplementedError

    def parse_snippet(self, text: str, start: Location) -> Parsed:
        """Code that a document or a string holds."""
        return self.parse(text, start)

    def accepts(self, path: str, text: str) -> bool:
        """False for a file that has the suffix but is no script of this language."""
        return True

    def handlers(self) -> Mapping[str, RoleHandler]:
        """Roles of its own, and its own versions of shared ones."""
        return {}

    def role_keys(self, name: str) -> Iterable[str]:
        """The entries of the table that may describe a function, best first."""
        return (name,)

    def begin(self, run: Run, scope: Scope, *, as_main: bool) -> None:
        """Set the variables with which a file starts."""

    def unbound(self, run: Run, node: form.Name) -> Value:
        """The value of a name that no scope holds. Call `run.miss` where that is a fault."""
        return Foreign(node.name)

    def imported(self, run: Run, node: form.Import) -> None:
        run.add_import(node.module, node)

    def member(self, run: Run, owner: Value, name: str, node: form.Node) -> Value:
        """An attribute that the evaluator itself does not find."""
        return None

    def out_of_range(self, run: Run, owner: Value, index: int) -> None:
        """The code asks for an item that a list of known length lacks."""

    def use(self, run: Run, name: str, node: form.Node) -> Value:
        """The value of a library's name. This is called for the names in `watched` only."""
        return Foreign(name)

    def changed(self, run: Run, name: str, key: Value, value: Value, node: form.Node) -> None:
        """The code sets an attribute or item of a library's name."""

    def guess_role(self, name: str) -> Role | None:
        """For a function that the table lacks. None where it cannot touch a file."""
        return Role("unknown")

    def bound(self, run: Run, member: Value, owner: Value, node: form.Node) -> Value:
        """A class's member, as it is seen through the class or one of its objects."""
        return member

    def decorated(self, run: Run, function: Closure, call: Invocation) -> Invocation | None:
        """The call that reaches a function through its decorators, or None if it is not called."""
        return call

    @cached_property
    def watched(self) -> set[str]:
        """The last parts of the library names, and the attributes, whose mere use tells something."""
        return set()

    @cached_property
    def roles(self) -> dict[str, Role]:
        found: dict[str, Role] = {}
        for key, names in table(self.table)["roles"].items():
            found |= dict.fromkeys(names.split(), role_from(key))
        return found

    @cached_property
    def meanings(self) -> dict[str, tuple[Role, RoleHandler] | None]:
        """The evaluator's memory of what each function that it has met does."""
        return {}

    @cached_property
    def path_keywords(self) -> tuple[str, ...]:
        return tuple(table(self.table).get("path_keywords", "").split())


def role_from(key: str) -> Role:
    name, *rest = key.split()
    position: int | None = 0
    if rest and (rest[0].isdecimal() or rest[0] in ("last", "named")):
        given = rest.pop(0)
        position = None if given == "named" else -1 if given == "last" else int(given)
    return Role(name, position, dict(word.partition("=")[::2] for word in rest))
