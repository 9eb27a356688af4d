"""devcontainer.json."""

import re

from reprolens.ecosystems.containers.images import image_runtimes, is_pinned
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Container
from reprolens.model.location import Location
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_strings, load_json

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'


def find(files: ProjectFiles) -> list[str]:
    return files.named("devcontainer.json", ".devcontainer.json")


def read(files: ProjectFiles, path: str) -> Container | None:
    # Its JSON may have comments and trailing commas.
    text = re.sub(_STRING + r"|//.*|/\*[\s\S]*?(?:\*/|\Z)", r"\1", files.text(path))
    settings = as_dict(load_json(re.sub(_STRING + r"|,(?=\s*[}\]])", r"\1", text).strip() or "{}"))
    if not any(settings.get(key) for key in ("image", "build", "dockerFile", "dockerComposeFile")):
        return None
    image = "".join(as_strings(settings.get("image")))
    runtimes = image_runtimes(image, Location(path))
    for feature, options in as_dict(settings, "features").items():
        if "/python" in feature:
            runtimes += runtime("python", str(as_dict(options).get("version", "")), Location(path))
    return Container(
        path=path, kind="devcontainer", base=image or None, pinned=is_pinned(image), runtimes=tuple(runtimes)
    )
