"""The Python modules that an artifact ships, wherever they lie."""

from collections import defaultdict
from itertools import pairwise

from reprolens.facts.code import Import
from reprolens.sources.listing import Listing

_PYTHON = (".py", ".pyx", ".pyc", ".pyi", ".so", ".pyd")
# Sources that a build turns into a module, and notebooks, which import hooks load.
_OTHER = (".ipynb", ".i", ".f90", ".f", ".cpp", ".c")
_NOT_SHIPPED = ("site-packages/", "dist-packages/", ".ipynb_checkpoints/")


class LocalModules:
    def __init__(self, listing: Listing) -> None:
        self._homes: dict[str, list[str]] = defaultdict(list)
        self._packages: set[str] = set()
        self._submodules: set[tuple[str, str]] = set()
        self._loose: set[str] = {link.rpartition("/")[2].partition(".")[0] for link in listing.links}
        folders = set()
        endings = _PYTHON + _OTHER
        for path in [path for path in listing.files if path.endswith(endings)]:
            if any(map(path.__contains__, _NOT_SHIPPED)):
                continue
            folder, _, name = path.rpartition("/")
            stem = name.partition(".")[0]
            if not name.endswith(_PYTHON):
                self._loose.add(stem)
                continue
            folders.add(folder)
            if stem == "__init__":
                self._packages.add(folder)
                folder, _, stem = folder.rpartition("/")
            self._homes[stem].append(folder)
            self._submodules.update(pairwise([*folder.split("/"), stem]))
        self._loose.update(part for folder in folders for part in folder.split("/"))

    def ships(self, name: str) -> bool:
        """Is there anything of this name that could be imported, from anywhere?"""
        return name in self._homes or name in self._loose

    def shadows(self, name: str, importer: str) -> bool:
        """Would `importer` get a shipped module, and not the well-known package of this name?"""
        if name not in self._homes:
            return False
        folder, _, file = importer.rpartition("/")
        return file != f"{name}.py" and any(
            home not in self._packages or (home == folder and file.endswith(".ipynb"))
            for home in self._homes[name]
        )

    def may_mean(self, imported: Import, importer: str) -> bool:
        """Could the import be of a shipped module, although a published package has its name?

        It could where the module lies beside the importer or above it, and where a shipped folder holds the
        very submodule that is asked for.
        """
        name, *below = imported.module.split(".")
        if importer.rpartition("/")[2] == f"{name}.py":  # It would not import itself.
            return False
        if any(importer.startswith(f"{home}/".lstrip("/")) for home in self._homes.get(name, ())):
            return True
        return any((name, submodule) in self._submodules for submodule in below[:1] or imported.names)
