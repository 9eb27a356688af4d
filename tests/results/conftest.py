import os
import shutil
from contextlib import chdir, redirect_stdout

import pytest
from support import write_files

from reprolens.artifact.reader import read_artifact
from reprolens.comparison.recording import Recording
from reprolens.jobs.check import check
from reprolens.jobs.results import results_of
from reprolens.sandbox.workspace import snapshot
from reprolens.sources.listing import list_folder


@pytest.fixture
def compared(artifact, tmp_path_factory):
    """The results of runs that are acted out here, which is far quicker than the sandbox.

    A run is text that it prints, a dictionary of files that it writes, or a function.
    """

    def record(shipped, act, **step):
        scratch = tmp_path_factory.mktemp("run")
        copy = shutil.copytree(shipped, scratch / "copy")
        for path in copy.rglob("*"):
            os.utime(path, ns=(0, path.stat().st_mtime_ns - 10**10))
        before = snapshot(copy)
        with open(scratch / "out", "w") as printed, chdir(copy), redirect_stdout(printed):
            act() if callable(act) else print(act) if isinstance(act, str) else write_files(copy, act)
        after = snapshot(copy)
        (scratch / "kept").mkdir()
        recording = Recording(scratch / "kept")
        written = [path for path in after if after[path] != before.get(path)]
        step = {"name": "main.py", "succeeded": True, "seconds": 5} | step
        recording.add_step(workspace=copy, written=written, printed=[scratch / "out"], **step)
        recording.close(copy, after)
        return recording

    def compare(files, *runs, paper=None, **step):
        shipped = artifact({"main.py": "print(work())\n"} | files)
        recordings = [record(shipped, act, **step) for act in runs]
        return results_of(read_artifact(list_folder(shipped)), check(shipped), recordings, paper=paper)

    return compare
