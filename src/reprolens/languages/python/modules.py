"""Finds the artifact's own modules the way Python's import system would."""

from collections.abc import Iterable

from reprolens.readers.paths import folder_of
from reprolens.sources.listing import Listing

_COMPILED = (".pyx", ".so", ".pyd", ".pyc", ".f90", ".i", ".c", ".cpp")


class ModuleFinder:
    """A module is named by its stem: its path without '.py' or '/__init__.py'."""

    def __init__(self, listing: Listing) -> None:
        self.files: dict[str, str] = {}
        self.compiled: set[str] = set()
        self.packages: set[str] = set(listing.links)
        for path in (*listing.files, *listing.links):
            if path.endswith(".py"):
                folder, _, name = path.rpartition("/")
                self.files[folder if name == "__init__.py" else path[:-3]] = path
                while folder and folder not in self.packages:
                    self.packages.add(folder)
                    folder = folder_of(folder)
            elif path.endswith(_COMPILED):
                folder, slash, name = path.rpartition("/")
                self.compiled.add(folder + slash + name.partition(".")[0])
        self.has_packaging = not {"setup.py", "pyproject.toml"}.isdisjoint(listing.files)
        self.names = {stem.rpartition("/")[2] for stem in (*self.files, *self.compiled, *self.packages)}

    def exists(self, stem: str) -> bool:
        return stem in self.files or stem in self.packages or stem in self.compiled

    def is_package(self, folder: str) -> bool:
        return self.files.get(folder, "").endswith("__init__.py")

    def package_root(self, path: str) -> str:
        """The folder from which a file's package is imported."""
        folder = folder_of(path)
        while folder and self.is_package(folder):
            folder = folder_of(folder)
        return folder

    def relative(self, name: str, level: int, importer: str) -> str | None:
        parts = importer.split("/")
        return "/".join([*parts[:-level], *filter(None, name.split("."))]) if level <= len(parts) else None

    def search(self, name: str, folders: Iterable[str]) -> str | None:
        """The stem that a name leads to, if its top package is in one of the folders. It may not exist."""
        top, _, rest = name.partition(".")
        tail = "/" + rest.replace(".", "/") if rest else ""
        namespace = None
        for folder in folders:
            stem = f"{folder}/{top}" if folder else top
            if stem in self.files:
                return stem + tail
            if namespace is None and self.exists(stem) and self.exists(stem + tail):
                namespace = stem + tail
        return namespace
