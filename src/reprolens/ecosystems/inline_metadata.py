"""The `# /// script` block in which a single Python file declares its own dependencies (PEP 723)."""

import re

from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Install
from reprolens.model.location import Location
from reprolens.readers.structured import MalformedError, as_strings, load_toml


def inline_metadata(path: str, text: str) -> list[Install]:
    """What running the script with uv or pipx would install; nothing where it has no valid block."""
    before, _, rest = text.partition("# /// script\n")
    block, closed, _ = rest.partition("\n# ///")
    if not closed:
        return []
    try:
        table = load_toml(re.sub(r"(?m)^# ?", "", block))
    except MalformedError, RecursionError:
        return []
    at = Location(path, None, before.count("\n") + 1)
    packages = (pip_requirement(line, at) for line in as_strings(table.get("dependencies")))
    runtimes = runtime("python", str(table.get("requires-python", "")), at)
    return [Install(tool="inline", at=at, packages=tuple(filter(None, packages)), runtimes=tuple(runtimes))]
