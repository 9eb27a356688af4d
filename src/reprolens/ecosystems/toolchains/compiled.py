"""What fixes the libraries and toolchain of compiled code: Cargo, CMake, Conan, vcpkg, Nix and Spack."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.specs import versioned
from reprolens.ecosystems.versions import from_semver, runtime
from reprolens.facts.environment import Manifest
from reprolens.readers.paths import name_of
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, as_strings, load_json, load_toml

type _Libraries = Iterator[tuple[str, str]]
"""Names, each with its versions in PEP 440."""


def _cargo(draft: Draft) -> _Libraries:
    document = load_toml(draft.text)
    for table in (as_dict(document, "package"), as_dict(document, "workspace", "package")):
        for oldest in as_strings(table.get("rust-version")):
            draft.runtimes += runtime("rust", f">={oldest}", draft.locate("rust-version"))
    for table in (document, as_dict(document, "workspace")):
        for name, entry in as_dict(table, "dependencies").items():
            if not as_dict(entry).keys() & {"path", "workspace"}:
                yield name, from_semver("".join(as_strings(as_dict(entry).get("version", entry))), "^")


def _cargo_lock(draft: Draft) -> _Libraries:
    for package in map(as_dict, as_list(load_toml(draft.text).get("package"))):
        if "source" in package:
            yield str(package.get("name")), f"=={package.get('version')}"


def _rust_toolchain(draft: Draft) -> _Libraries:
    if found := re.search(r"""(?m)^(?:channel *= *["'])?(?:nightly-|beta-)?(\d[\d.-]+)""", draft.text):
        draft.runtimes += runtime("rust", found[1].replace("-", "."), draft.locate(found[1]))
    yield from ()


def _cmake(draft: Draft) -> _Libraries:
    if found := re.search(r"(?im)^[ \t]*cmake_minimum_required\s*\(\s*VERSION\s+(\d+\.\d+)", draft.text):
        draft.runtimes += runtime("cmake", f">={found[1]}", draft.locate(found[0]))
    calls = re.findall(r"(?im)^[ \t]*find_package\s*\(\s*(\w+)\s*(\d[\d.]*)?\s*(EXACT)?", draft.text)
    for name, version, exact in calls:
        yield name, version and ("==" if exact else ">=") + version
    for name, tag in re.findall(
        r"(?i)FetchContent_Declare\s*\(\s*(\w+)[^)]{0,500}?GIT_TAG\s+(\S+)", draft.text
    ):
        yield name, f"=={tag}" if re.search(r"\d", tag) else ""


def _conan(draft: Draft) -> _Libraries:
    for name, version in re.findall(r'(?m)(?:^|")([a-z][\w.+-]*)/([\d\[][\w.+-]*)', draft.text):
        yield name, ">=0" if version.startswith("[") else f"=={version}"


def _vcpkg(draft: Draft) -> _Libraries:
    document = as_dict(load_json(draft.text))
    # A baseline is a commit of the registry, which fixes every version.
    versions = f"=={document['builtin-baseline']}" if "builtin-baseline" in document else ""
    for entry in as_list(document.get("dependencies")):
        yield str(as_dict(entry).get("name", entry)), versions


def _json_lock(draft: Draft) -> _Libraries:
    document = as_dict(load_json(draft.text))
    for key, entry in (as_dict(document, "nodes") | as_dict(document, "concrete_specs")).items():
        if version := as_dict(entry, "locked").get("narHash") or as_dict(entry).get("version"):
            yield str(as_dict(entry).get("name", key)), f"=={version}"


_READERS: dict[str, Callable[[Draft], _Libraries]] = {
    "cargo.toml": _cargo,
    "cargo.lock": _cargo_lock,
    "rust-toolchain": _rust_toolchain,
    "rust-toolchain.toml": _rust_toolchain,
    "cmakelists.txt": _cmake,
    "conanfile.txt": _conan,
    "conan.lock": _conan,
    "vcpkg.json": _vcpkg,
    "flake.lock": _json_lock,
    "spack.lock": _json_lock,
}
NATIVE_FILES = frozenset(_READERS)


def find(files: ProjectFiles) -> list[str]:
    """Deeper ones belong to a part of the project, or to a library that it bundles."""
    return [path for path in files.named(*_READERS) if path.count("/") <= 2]


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft, name = Draft(files, path), name_of(path).lower()
    for library, versions in list(_READERS[name](draft)):
        draft.add(replace(versioned(library, "native", versions, draft.locate(library)), specifier=""))
    is_lock = name.endswith(".lock") and bool(draft.requirements)
    return draft.finish("native", locked=is_lock) if draft.requirements or draft.runtimes else None
