"""Inputs and output folders: following paths, and saying why a file is not there."""

import io
import zipfile

import pytest

import reprolens

CSV = "hour,level\n0,1.2\n"


@pytest.fixture
def found(artifact):
    def find(files, rule="missing-input"):
        report = reprolens.check(artifact(files))
        assert not report.unread
        return [blocker for blocker in report.blockers if blocker.rule == rule]

    return find


def zipped(name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, CSV)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("code", "subject"),
    [
        ("open('%s/%03d.csv' % ('data', 7))", "data/007.csv"),
        ("open('{folder}/{0}.csv'.format('a', folder='data'))", "data/a.csv"),
        ("n = 3\nopen(f'run{n + 1:02d}.txt')", "run04.txt"),
        ("from os.path import join as j\nopen(j('data', 'a.csv'))", "data/a.csv"),
        ("import pathlib\npathlib.Path('data', 'a.txt').with_suffix('.csv').open()", "data/a.csv"),
        ("FILES = {'a': 'north.csv'}\nopen(FILES['a'])", "north.csv"),
        ("def load(name='a'):\n    return open(name + '.csv')\nload()", "a.csv"),
        ("def main():\n    open('a.csv')\nif __name__ == '__main__':\n    main()", "a.csv"),
        (
            "class Gauge:\n    def __init__(self, path):\n        self.path = path\n"
            "    def read(self):\n        return open(self.path)\nGauge('a.csv').read()",
            "a.csv",
        ),
        ("import pandas as pd\n[pd.read_csv(n + '.csv') for n in ['a']]", "a.csv"),
        ("import os\nos.listdir('raw')", "raw"),
        ("import os\nassert os.path.exists('a.csv')\nopen('a.csv')", "a.csv"),
        ("try:\n    open('a.csv')\nexcept ValueError:\n    pass", "a.csv"),
        ("print 'old'\nopen('a.csv')", "a.csv"),
    ],
)
def test_paths_are_followed(found, code, subject):
    assert [(b.subject, b.confidence) for b in found({"fit.py": code + "\n"})] == [(subject, "high")]


@pytest.mark.parametrize(
    "code",
    [
        "import sys\nname = 'a.csv'\nif sys.argv[1:]:\n    name = sys.argv[1]\nopen(name)",
        "try:\n    open('a.csv')\nexcept OSError:\n    print('none')",
        "import os, sys\nif not os.path.exists('a.csv'):\n    sys.exit('fetch it first')\nopen('a.csv')",
        "import gauges\ngauges.simulate(out='a.csv')\nopen('a.csv')",
        "import os\nos.system('solver -o a.csv')\nopen('a.csv')",
        "import numpy as np\nnp.save('a', [1])\nnp.load('a.npy')",
        "import sys\nfor n in sys.argv:\n    open(f'run_{n}.txt', 'w')\nopen('run_3.txt')",
        "names = ['a.csv']\nnames.clear()\nfor name in names:\n    open(name)",
        "NAME = 'a.csv'\ndef pick():\n    global NAME\n    NAME = input()\npick()\nopen(NAME)",
        "CACHED = False\nif CACHED:\n    open('a.csv')",
        "open('/etc/hostname')\nopen('/tmp/levels.csv')",
        "import os, sys\nos.chdir(sys.argv[1])\nopen('a.csv')",
        "def load(path='a.csv'):\n    open(path)\nimport sys\nload(*sys.argv)",
    ],
)
def test_what_may_work_is_not_reported(found, code):
    assert not found({"fit.py": code + "\n"})


@pytest.mark.parametrize(
    ("path", "shipped", "kind", "replacement"),
    [
        ("../data/Gag.csv", {"data/gag.csv": CSV}, "other-case", "../data/gag.csv"),
        ("..\\\\data\\\\gag.csv", {"data/gag.csv": CSV}, "backslash", "../data/gag.csv"),
        ("gag.csv", {"data/gag.csv": CSV}, "other-folder", "../data/gag.csv"),
        ("/home/lab7/tide/data/gag.csv", {"data/gag.csv": CSV}, "authors-disk", "../data/gag.csv"),
        ("C:/Users/lab7/gag.csv", {}, "authors-disk", None),
        ("gag.csv", {"nb/gag.csv.gz": b"\x1f\x8b"}, "zipped", None),
        ("gag.csv", {"all.zip": zipped("raw/gag.csv")}, "zipped", None),
        ("gag.csv", {"nb/make.py": "open('gag.csv', 'w')\n"}, "made-earlier", None),
        ("../../gag.csv", {}, "outside", None),
        ("../run1/gag.csv", {"run2/gag.csv": CSV}, "absent", None),
        ("gag.csv", {"run1/gag.csv": CSV, "run2/gag.csv": CSV}, "absent", None),
    ],
)
def test_diagnosis(found, path, shipped, kind, replacement):
    [blocker] = found({"nb/a.ipynb": {"cells": ["x = 1", f"y = 2\nopen('{path}')"]}, **shipped})
    assert (blocker.kind, blocker.replacement) == (kind, replacement)
    assert (blocker.path, blocker.cell, blocker.line) == ("nb/a.ipynb", 2, 2)
    assert blocker.excerpt == f"open('{path}')"


def test_files_of_one_absent_folder_are_one_blocker(found):
    [blocker] = found({"a.py": "open('raw/a.csv')\nopen('raw/b.csv')\n", "b.py": "open('raw/c.csv')\n"})
    assert [str(at) for at in blocker.repeats] == ["a.py:2", "b.py:1"]


def test_a_helper_in_another_module_reads_from_the_notebooks_folder(found):
    files = {
        "lib/io_tools.py": "def load(name):\n    return open(name)\n",
        "nb/a.ipynb": {
            "cells": ["import sys\nsys.path.append('../lib')", "import io_tools\nio_tools.load('a.csv')"]
        },
    }
    assert [(b.path, b.cell, b.line) for b in found(files)] == [("nb/a.ipynb", 2, 2)]
    assert not found({**files, "nb/a.csv": CSV})


def test_a_script_may_run_from_the_root_and_a_notebook_may_not(found):
    assert not found({"src/fit.py": "open('data/a.csv')\n", "data/a.csv": CSV})
    assert found({"src/fit.ipynb": {"cells": ["open('data/a.csv')"]}, "data/a.csv": CSV})


def test_going_back_to_a_saved_folder(found):
    code = "import os\nhome = os.getcwd()\nos.chdir('data')\nopen('a.csv')\n"
    code += "os.chdir(home)\nopen('b.csv')\nopen('a.csv')\n"
    assert [b.line for b in found({"fit.py": code, "data/a.csv": CSV, "b.csv": CSV})] == [7]


def test_an_absent_working_folder_is_the_one_cause(found):
    cells = ["%cd work", "import os\nopen('a.csv')\nopen(os.path.abspath('b.csv'))"]
    assert [b.subject for b in found({"a.ipynb": {"cells": cells}, "b.csv": CSV})] == ["work"]


def test_a_driver_that_runs_the_maker_first_clears_the_reader(found):
    files = {"make.py": "open('a.csv', 'w')\n", "plot.py": "open('a.csv')\n"}
    assert found(files)
    assert not found({**files, "run.sh": "python make.py\npython plot.py\n"})


def test_output_folders(found):
    code = "import os\nos.mkdir('out')\nopen('out/a.txt', 'w')\n"
    code += "os.mkdir('plots/svg')\nopen('out/deep/b.txt', 'w')\n"
    assert [b.subject for b in found({"fit.py": code}, "missing-output-folder")] == ["plots", "out/deep"]


def test_inventory_orders_makers_first_and_gives_each_inputs_origin(artifact):
    files = {
        "a_plot.ipynb": {"cells": ["open('fit.txt')\nopen('lost.csv')"]},
        "b_fit.ipynb": {
            "cells": [
                "!wget https://x.example/raw.csv",
                "open('raw.csv'), open('s.csv')\nopen('fit.txt', 'w')",
            ]
        },
        "s.csv": CSV,
    }
    inventory = reprolens.check(artifact(files)).inventory
    assert [s.path for s in inventory.steps] == ["b_fit.ipynb", "a_plot.ipynb"]
    assert inventory.steps[1].after == ("b_fit.ipynb",)
    assert [(item.path, item.status, item.origin) for item in inventory.inputs] == [
        ("fit.txt", "generated", "b_fit.ipynb"),
        ("lost.csv", "missing", None),
        ("raw.csv", "downloaded", "https://x.example/raw.csv"),
        ("s.csv", "shipped", None),
    ]


def test_a_readme_command_with_a_placeholder_is_no_entry_point(artifact):
    def commands(line):
        files = {"README.md": f"# Tides\n\n## Usage\n\n```\n{line}\n```\n", "fit.py": "print(1)\n"}
        return [step.command for step in reprolens.check(artifact(files)).inventory.steps if step.command]

    assert commands("python fit.py --gauge 4") == [("python", "fit.py", "--gauge", "4")]
    assert commands("python fit.py --data /path/to/data") == []


def test_thousands_of_absent_files_in_one_folder_are_one_blocker(artifact):
    lines = "".join(f"python show.py images/{number}.png\n" for number in range(3000))
    files = {"run.sh": lines, "show.py": "import sys\nopen(sys.argv[1])\n", "images/note.txt": "Empty."}
    (blocker,) = reprolens.check(artifact(files)).blockers
    assert blocker.rule == "missing-input"
