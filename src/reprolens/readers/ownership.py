"""Tells the project's own files from vendored code, bundled environments and checkpoints."""

from collections import defaultdict

from reprolens.knowledge.package_tables import providers
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Unread
from reprolens.readers.literals import file_kind
from reprolens.sources.listing import Listing

MIN_COPIED = 3
_LICENCES = ("license", "licence", "copying")
_MARKERS = ("pyvenv.cfg", "bin/activate_this.py", "Scripts/activate_this.py")
_R_MARKER = "/Meta/package.rds"


def own_files(listing: Listing) -> list[str]:
    foreign = _foreign_folders(listing)
    borrowed = _with_subfolders(listing, _borrowed(listing))
    generated = words("ownership", "generated_files")
    own = []
    for path in listing.files:
        folder, _, name = path.rpartition("/")
        if folder in foreign or name.lower() in generated:
            continue
        if folder in borrowed and not _is_borrowed_data(path):
            continue
        if not name.endswith(("-checkpoint.ipynb", ".R")) or not _is_generated(path):
            own.append(path)
    return own


def own_unread(listing: Listing) -> list[Unread]:
    """What could not be listed, except where nothing is read, as for the links of a virtual environment."""
    foreign = _foreign_folders(listing) if listing.unread else ()
    return [item for item in listing.unread if item.path.rpartition("/")[0] not in foreign]


def _foreign_folders(listing: Listing) -> set[str]:
    named = set(filter(_is_foreign, listing.folders))
    return _with_subfolders(listing, _installed(listing) | _copied_packages(listing) | named)


def _last_pair(path: str) -> str:
    return "/".join(path.lower().rsplit("/", 2)[-2:])


def _is_generated(path: str) -> bool:
    return path.endswith("-checkpoint.ipynb") or _last_pair(path) in words("ownership", "generated_pairs")


def _is_foreign(folder: str) -> bool:
    name = folder.rpartition("/")[2].lower()
    return (
        name in words("ownership", "foreign_folders")
        or ("." in name and name[name.rindex(".") :] in words("ownership", "foreign_endings"))
        or _last_pair(folder).partition(".")[0] in words("ownership", "foreign_pairs")
        or _last_pair(folder) in words("ownership", "foreign_pairs")
    )


def _installed(listing: Listing) -> set[str]:
    """The folders of environments. One made in a folder of the project leaves the rest of that folder."""
    endings = (*_MARKERS, _R_MARKER)
    marks = [path for path in listing.files if path.endswith(endings)]
    homes = [path.removesuffix(marker) for path in marks for marker in _MARKERS if path.endswith(marker)]
    homes += [path.removesuffix("conda-meta") for path in listing.folders if path.endswith("conda-meta")]
    r_packages = {path.removesuffix(_R_MARKER) for path in marks if path.endswith(_R_MARKER)}
    return r_packages | {home + name for home in homes for name in words("ownership", "environment_folders")}


def _copied_packages(listing: Listing) -> set[str]:
    """What `pip install --target` leaves, and downloads of other repositories deep in the project."""
    packages = {path[:-12] for path in listing.files if path.endswith("/__init__.py")}
    by_parent: dict[str, list[str]] = defaultdict(list)
    for package in packages:
        by_parent[package.rpartition("/")[0]].append(package)
    found = set()
    for parent, children in by_parent.items():
        if parent.endswith(("-master", "-main")) and parent.count("/") > 1:
            found.add(parent)
        elif parent and parent not in packages and len(children) >= MIN_COPIED:
            known = sum(bool(providers(child.rpartition("/")[2])) for child in children)
            found.update(children if known >= max(MIN_COPIED, len(children) / 3) else ())
    for folder in listing.folders:
        if folder.endswith(".dist-info") and "/" in folder:
            parent, _, name = folder.rpartition("/")
            found.add(f"{parent}/{name.partition('-')[0]}")
    return found


def _borrowed(listing: Listing) -> set[str]:
    """Folders of others' code whose names alone would not show it."""
    external, libraries = words("ownership", "external_folders"), words("ownership", "library_folders")
    found = set()
    for folder in listing.folders:
        *above, name = folder.lower().split("/")
        if not above or not words("ownership", "own_parents").isdisjoint(above):
            continue
        if above[-1] in external or (above[-1] == "ext" and name in ("include", "src", "tools")):
            found.add(folder)
    holders = external | libraries
    if any(folder.rpartition("/")[2].lower() in holders for folder in listing.folders):
        for path in listing.files:
            folder, _, name = path.rpartition("/")
            if name.lower().startswith(_LICENCES) or name == "__init__.py":
                *above, last = folder.lower().split("/")
                in_library = name != "__init__.py" and above and above[-1] in libraries
                if (in_library or last in external) and words("ownership", "own_parents").isdisjoint(above):
                    found.add(folder)
    return found


def _is_borrowed_data(path: str) -> bool:
    """External data sets are often kept beside external code, and they are inputs of the project."""
    return file_kind(path.rpartition("/")[2]) == "data" and not path.endswith((".txt", ".png", ".json"))


def _with_subfolders(listing: Listing, roots: set[str]) -> set[str]:
    found = roots & listing.folders
    if found:
        for folder in sorted(listing.folders, key=len):
            if folder.rpartition("/")[0] in found:
                found.add(folder)
    return found
