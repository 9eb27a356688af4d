"""The project's folder, as R's here() and Julia's projectdir() find it."""

from posixpath import basename, dirname

from reprolens.facts.code import ROOT
from reprolens.flow.code import Codebase
from reprolens.flow.run import Run

_MARKS = (".here", "description", "_quarto.yml", "project.toml")


def project_folder(run: Run) -> str:
    marked, folder = run.codebase.shared(_marked_folders), dirname(run.process.path)
    while folder and folder not in marked:
        folder = dirname(folder)
    return ROOT + (folder or ".")


def _marked_folders(codebase: Codebase) -> frozenset[str]:
    names = ((path, basename(path).lower()) for path in codebase.files)
    return frozenset(dirname(path) for path, name in names if name in _MARKS or name.endswith(".rproj"))
