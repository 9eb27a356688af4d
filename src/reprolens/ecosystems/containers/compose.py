"""Compose files."""

from reprolens.ecosystems.containers.images import image_runtimes, is_pinned
from reprolens.facts.environment import Container
from reprolens.model.location import Location
from reprolens.readers.paths import name_of
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, line_of, load_yaml


def find(files: ProjectFiles) -> list[str]:
    prefixes = ("compose.", "docker-compose", "docker_compose", "podman-compose")
    return [p for p in files.with_suffix(".yml", ".yaml") if name_of(p).lower().startswith(prefixes)]


def read(files: ProjectFiles, path: str) -> Container | None:
    document = as_dict(load_yaml(files.text(path)))
    for name, service in (as_dict(document, "services") or document).items():
        image = as_dict(service).get("image")
        at = Location(path, None, line_of(name))
        if as_dict(service).get("build"):
            return Container(path=path, kind="compose", line=at.line)
        if image and isinstance(image, str):
            runtimes = tuple(image_runtimes(image, at))
            return Container(
                path=path,
                kind="compose",
                base=str(image),
                pinned=is_pinned(image),
                line=at.line,
                runtimes=runtimes,
            )
    return None
