"""Work is counted in function calls, which a busy machine does not change."""

import cProfile

import pytest
from support import notebook

from reprolens import check


def lines(pattern, count):
    return "".join(f"{pattern.format(number)}\n" for number in range(count))


def files(path, content, count):
    return {path.format(number): content.replace("NUMBER", str(number)) for number in range(count)}


SHAPES = {
    "files and install lines": lambda count: {
        **files("data/{}.csv", "a,b\n", 10 * count),
        "install.sh": lines("pip install -r needs{}.txt", count),
    },
    "packages and install lines": lambda count: {
        **files("p{}/setup.py", "from setuptools import setup\nsetup(name='pNUMBER')\n", count),
        "README.md": f"# Install\n```\n{lines('pip install other{}', count)}```\n",
    },
    "notebooks and modules": lambda count: {
        **files("n{}.ipynb", notebook(["import mNUMBER\nmNUMBER.f()"]), count),
        **files("m{}.py", "import numpy\ndef f():\n    return numpy.load('NUMBER.npy')\n", count),
    },
}


def calls_to_check(folder):
    with cProfile.Profile() as profile:
        check(folder)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("shape", SHAPES)
def test_work_grows_no_faster_than_the_artifact(artifact, shape):
    small, large = artifact(SHAPES[shape](40)), artifact(SHAPES[shape](200))
    check(large)  # Loads the tables.
    assert calls_to_check(large) < 6.5 * calls_to_check(small)
