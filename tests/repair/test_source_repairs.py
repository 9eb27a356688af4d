import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reprolens.repair.documents import Document

DATA = {"data/levels.csv": "1\n"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('open("data/Levels.csv")', 'open("data/levels.csv")'),
        ("open('levels.csv')  # read", "open('data/levels.csv')  # read"),
        (r'open("data\\levels.csv")', 'open("data/levels.csv")'),
        (r'open(r"C:\Users\ann\tide\data\levels.csv")', 'open(r"data/levels.csv")'),
        ('open(\n    "/home/ann/Desktop/levels.csv",\n)', 'open(\n    "data/levels.csv",\n)'),
        ('D = "/home/ann/tide/data/"\nopen(D + "levels.csv")', 'D = "data/"\nopen(D + "levels.csv")'),
        ('D = "/home/ann/tide"\nopen(f"{D}/data/levels.csv")', 'D = "."\nopen(f"{D}/data/levels.csv")'),
        (
            'import os\nopen(os.path.join("Data", "levels.csv"))',
            'import os\nopen(os.path.join("data", "levels.csv"))',
        ),
        (
            'import os\nopen(os.path.join("Data", "Levels.csv"))',
            'import os\nopen(os.path.join("data", "levels.csv"))',
        ),
        ('NAME = "Levels.csv"\nopen("data/" + NAME)', 'NAME = "levels.csv"\nopen("data/" + NAME)'),
    ],
)
def test_a_path_is_corrected_where_it_is_written(repaired, before, after):
    assert repaired({"fit.py": before, **DATA})["fit.py"].decode() == after


@pytest.mark.parametrize(
    ("path", "others", "after"),
    [
        ("data/levels.csv", DATA, "../data/levels.csv"),
        ("./tests/data/levels.csv", {"tests/data/levels.csv": "1"}, "../tests/data/levels.csv"),
        ("levels.csv", {"levels.csv": "1"}, None),
        ("data/levels.csv", {**DATA, "site2/data/other.csv": "2"}, None),
        ("data/levels.csv", {**DATA, "site1/data/levels.csv": "2"}, None),
        ("data/levels.csv", {"site1/data/levels.csv": "2"}, None),
    ],
)
def test_a_notebook_that_was_written_for_the_root_folder(repaired, path, others, after):
    changed = repaired({"site2/fit.ipynb": {"cells": [f"open('{path}')"]}, **others}).get("site2/fit.ipynb")
    assert (changed and json.loads(changed)["cells"][0]["source"]) == (after and f"open('{after}')")


@pytest.mark.parametrize(
    "use",
    [
        "print(p.split('/')[2])",
        "sign = 1 if 'ann' in p else -1",
        "scores = {p: 1}",
        "q = p + '.bak'\nprint(q)",
        "print(f'read {p}')",
        "def title(text):\n    return text.upper()\ntitle(p)",
        "import glob\nprint(glob.glob(p))",
    ],
)
def test_a_value_that_is_more_than_a_path_stays_and_the_call_is_changed(repaired, use):
    old = "/home/ann/data/levels.csv"
    changed = repaired({"fit.py": f"p = '{old}'\nopen(p)\n{use}", **DATA})["fit.py"].decode()
    assert changed == f'p = \'{old}\'\nopen({{"{old}": "data/levels.csv"}}.get(str(p), p))\n{use}'


def test_a_value_that_another_file_or_a_function_uses_stays(repaired):
    files = {"paths.py": "P = 'Data/levels.csv'\nopen(P)", "fit.py": "from paths import P\nprint(P[0])"}
    assert repaired(files | DATA)["paths.py"].startswith(b"P = 'Data/levels.csv'")
    code = "def load(name):\n    return {}open(name)\nload('{}ata/levels.csv')"
    assert repaired({"fit.py": code.format("", "D"), **DATA})["fit.py"].decode() == code.format("", "d")
    assert b"load('Data/" in repaired({"fit.py": code.format("name, ", "D"), **DATA})["fit.py"]


def test_a_label_in_r_stays(repaired):
    changed = repaired({"fit.R": 'p <- "Data/levels.csv"\nx <- read.csv(p)\nx$source <- p\n', **DATA})
    assert changed["fit.R"].decode().splitlines()[:2] == [
        'p <- "Data/levels.csv"',
        'x <- read.csv(switch(p, "Data/levels.csv" = "data/levels.csv", p))',
    ]


@pytest.mark.parametrize(
    ("folder", "read", "after"),
    [
        ('"~/Dropbox/tides"', "data/levels.csv", '"."'),
        ('"C:/Users/ann/tides/data"', "levels.csv", '"data"'),
        ("dirname(rstudioapi::getActiveDocumentContext()$path)", "data/levels.csv", '"."'),
        ('""', "data/levels.csv", '"."'),
        ('"data"', "levels.csv", '"data"'),
    ],
)
def test_the_authors_working_folder_becomes_the_shipped_one(repaired, folder, read, after):
    code = f'setwd({{}})\nx <- read.csv("{read}")\n'
    changed = repaired({"fit.R": code.format(folder), **DATA})
    assert changed.get("fit.R", code.format(folder).encode()).decode() == code.format(after)


def test_two_working_folders_with_a_namesake_are_left_alone(repaired):
    code = "".join(f'setwd("~/{site}")\nread.csv("levels.csv")\n' for site in ("north", "south"))
    assert "fit.R" not in repaired({"fit.R": code, "levels.csv": "1"})


def test_paths_in_r(repaired):
    changed = repaired({"fit.R": 'x <- read.csv("Data/levels.csv")\nwrite.csv(x, "out/x.csv")\n', **DATA})
    assert changed["fit.R"].decode().splitlines() == [
        'x <- read.csv("data/levels.csv")',
        'dir.create("out", recursive = TRUE, showWarnings = FALSE)',
        'write.csv(x, "out/x.csv")',
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"fit.py": 'open("raw/levels.csv")', "clean/levels.csv": "1"},
        {"fit.py": 'open("raw/levels.csv")', "levels.csv": "1"},
        {"fit.py": 'open("/home/ann/site2/levels.csv")', "site1/levels.csv": "1"},
        {"fit.py": 'open("levels.csv")', "a/levels.csv": "1", "b/levels.csv": "2"},
        {"fit.py": 'open("/home/ann/a/levels.csv")\nopen("/home/ann/b/levels.csv")', **DATA},
        {"fit.py": 'open("data/levels.csv")\nopen("/home/ann/new/levels.csv")', **DATA},
        {"fit.py": 'open("LEVELS.csv")', "levels.csv": "1", "Levels.csv": "2"},
        {
            "fit.py": 'D = "in/"\nopen(D + "a.csv")\nopen(D + "b.csv")',
            "in/a.csv": "",
            "x/in/b.csv": "",
            "x/in/a.csv": "",
        },
        {"fit.py": 'import os\nos.chdir("data"); open("out/a", "w")', **DATA},
        {"fit.py": 'open("absent.csv")'},
        {"fit.py": 'open("/home/ann/out/fit.csv", "w")'},
        {"fit.py": 'import os\nopen("out/a", "w")\nos.mkdir("out")'},
        {"fit.py": 'os = "linux"\nopen("out/a", "w")'},
        {"fit.py": "import curves\ncurves.fit()", "a/curves.py": "", "b/curves.py": ""},
    ],
)
def test_what_is_not_certain_is_left_to_the_author(repaired, files):
    assert "fit.py" not in repaired(files)
    assert repaired.report.left


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'open("out/a", "w")\nopen("out/b", "w")\n',
            'import os\n{}\nopen("out/a", "w")\nopen("out/b", "w")\n',
        ),
        (
            'import os\nprint(1,\n  file=open("out/a", "w"))\n',
            'import os\n{}\nprint(1,\n  file=open("out/a", "w"))\n',
        ),
        (
            'import os\nfor n in "ab":\n\topen("out/a", "w")\n',
            'import os\nfor n in "ab":\n\t{}\n\topen("out/a", "w")\n',
        ),
        ('def f():\n    open("out/a", "w")\nf()\n', 'def f():\n    open("out/a", "w")\nimport os\n{}\nf()\n'),
    ],
)
def test_an_output_folder_is_created_by_the_code(repaired, before, after):
    changed = repaired({"fit.py": before})
    assert changed["fit.py"].decode() == after.format('os.makedirs("out", exist_ok=True)')
    assert not any(path.startswith("out") for path in changed)


def test_a_shipped_module_is_put_within_reach(repaired):
    changed = repaired({"notes/fit.ipynb": {"cells": ["import curves"]}, "lib/curves.py": ""})
    (cell,) = json.loads(changed["notes/fit.ipynb"])["cells"]
    assert cell["source"] == 'import sys\nsys.path.append("../lib")\nimport curves'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_are_kept(repaired, encoding, end):
    before = [
        "# coding: cp1252" * (encoding == "cp1252"),
        "# Tidé",
        'open("Data/levels.csv")',
        'open("o/a", "w")',
    ]
    after = [
        *before[:2],
        'open("data/levels.csv")',
        "import os",
        'os.makedirs("o", exist_ok=True)',
        before[3],
    ]
    changed = repaired({"fit.py": end.join(before).encode(encoding), **DATA})
    assert changed["fit.py"] == end.join(after).encode(encoding)


@pytest.mark.parametrize(
    "layout", [{"indent": 1, "ensure_ascii": False}, {"indent": "\t"}, {"separators": (",", ":")}]
)
def test_a_notebook_keeps_its_outputs_and_layout(repaired, layout):
    def saved(*source):
        output = {"output_type": "stream", "name": "stdout", "text": ['open("Data/levels.csv") é\n']}
        cells = [
            {"cell_type": "markdown", "source": ['open("Data/levels.csv")']},
            {"cell_type": "code", "execution_count": 1, "outputs": [output], "source": source},
        ]
        return json.dumps({"cells": cells, "metadata": {"x": 1.10}, "nbformat": 4}, **layout).encode()

    changed = repaired({"fit.ipynb": saved("# é\n", 'open("Data/levels.csv")\n', 'open("o/a", "w")'), **DATA})
    added = ("import os\n", 'os.makedirs("o", exist_ok=True)\n')
    assert changed["fit.ipynb"] == saved("# é\n", 'open("data/levels.csv")\n', *added, 'open("o/a", "w")')


def test_a_waived_finding_is_not_repaired(repaired):
    waiver = '[[waive]]\nrule = "missing-input"\nreason = "made by hand"\n'
    assert "fit.py" not in repaired({"fit.py": 'open("Data/levels.csv")', "reprolens.toml": waiver, **DATA})


LINE = st.text(st.characters(exclude_characters="\r\n", exclude_categories=["Cs"]), min_size=1, max_size=8)


@given(
    st.lists(st.lists(LINE, min_size=1, max_size=4), min_size=1, max_size=3), LINE, st.booleans(), st.data()
)
def test_editing_a_cell_changes_that_line_alone(cells, new, is_ascii, data):
    def saved():
        sources = [[f"{line}\n" for line in lines] for lines in cells]
        notebook = {"cells": [{"metadata": {"source": "x"}, "source": source} for source in sources]}
        return json.dumps(notebook, indent=1, ensure_ascii=is_ascii)

    cell = data.draw(st.integers(0, len(cells) - 1))
    line = data.draw(st.integers(0, len(cells[cell]) - 1))
    changed = Document(saved().encode()).changed({(cell + 1, line + 1): new})
    cells[cell][line] = new
    assert json.loads(changed) == json.loads(saved())
    assert changed.count(b"\n") == saved().count("\n")
