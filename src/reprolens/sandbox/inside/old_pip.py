"""Runs in the sandbox, under a clean Python 2.7: its own pip, unable to start any package's build."""

import glob
import os
import runpy
import sys

if __name__ == "__main__":
    library = os.path.dirname(os.__file__)
    sys.path[:1] = glob.glob(library + "/ensurepip/_bundled/*.whl")
    sys.path.append(library + "/site-packages")
    sys.executable = "/env/bin/python"
    runpy.run_module("pip", run_name="__main__", alter_sys=True)
