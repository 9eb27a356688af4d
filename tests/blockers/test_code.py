"""Names, imports, syntax, removed APIs and interaction."""

import pytest

import reprolens
from reprolens.checks.blockers import RULES
from reprolens.knowledge.removed_apis import removals_in


@pytest.fixture
def found(artifact):
    def find(files, *rules):
        report = reprolens.check(artifact(files))
        assert not report.unread
        return [(b.kind, b.subject) for b in report.blockers if b.rule in rules]

    return find


def cells(*sources):
    return {"a.ipynb": {"cells": list(sources)}}


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["x = 1\ndel x", "print(x)"], ("undefined", "x")),
        (["def f():\n    return depth", "f()", "depth = 1"], ("defined-later", "depth")),
        (["np.ones(3)"], ("not-imported", "np")),
        (["total += 1"], ("undefined", "total")),
        (["[n for n in range(3)]", "n"], ("undefined", "n")),
        (["from numpy import *", "ones(depth)"], ("undefined", "depth")),
        (["for n in xrange(3): pass"], ("python-2", "xrange")),
        (["print(__file__)"], ("undefined", "__file__")),
        (["%%R\nx <- 1"], ("magic", "%%R")),
        (["def f(a): pass", "f(b=1)"], ("no-parameter", "b")),
        (["plot(linspace(0, 1))\nxlabel('t')"], ("not-imported", "plot")),
    ],
)
def test_undefined_names(found, sources, expected):
    assert found(cells(*sources), "undefined-name") == [expected]


@pytest.mark.parametrize(
    "sources",
    [
        ["for n in range(3):\n    if n:\n        print(last)\n    last = n"],
        ["try:\n    cache\nexcept NameError:\n    cache = {}", "cache"],
        ["if 'x' in globals():\n    print(x)"],
        ["def setup():\n    global model\n    model = 1", "list(map(lambda f: f(), [setup]))", "model"],
        ["%%capture out\nx = 1", "out, x, _, _3"],
        ["files = !ls\n%time y = len(files)", "y"],
        ["%store -r depth", "depth"],
        ["%load_ext rpy2.ipython", "%%R -o fit\nfit <- 1", "fit"],
        ["with open(1) as f, open(2) as (a, b): pass", "f, a, b"],
        ["[y := n for n in range(3)]", "y"],
        ["match [1]:\n    case [first, *rest]:\n        pass", "first, rest"],
        ["class A:\n    n = 1\n    m = n + 1", "A.m"],
        ["from gauges import *", "anything"],
        ["len?", "??len", ">>> x = 1\n>>> x"],
        ["type Pair[T] = tuple[T, T]", "Pair"],
        ["cat = 1", "cat", "time = 3", "time + cat"],
        ["x = (7\n     % 2)\ny = (x\n  != 1)", "y"],
        ["await print(1)"],
        ["import functools\n@functools.wraps(print)\ndef f(a): pass", "f(b=1)"],
    ],
)
def test_valid_notebooks_are_clean(found, sources):
    assert not found(cells(*sources), "undefined-name", "syntax-error")


def test_a_notebook_that_has_drifted_from_its_module(found):
    files = {
        **cells("import tides\nfrom tides import fit, plot", "tides.draw()\nfit(order=2)"),
        "tides.py": "def fit(harmonics):\n    return harmonics\n",
    }
    expected = [("absent-name", "plot"), ("no-attribute", "draw"), ("no-parameter", "order")]
    assert found(files, "undefined-name", "missing-module") == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (cells("import utils"), [("not-shipped", "utils")]),
        (cells("import sys\nsys.path.append('/home/lab7/lib')\nimport gauges"), [("not-shipped", "gauges")]),
        ({**cells("from . import tides"), "tides.py": ""}, [("relative", ".")]),
        ({"nb/a.ipynb": {"cells": ["import tides"]}, "tides/__init__.py": ""}, [("out-of-reach", "tides")]),
        ({"nb/a.ipynb": {"cells": ["%cd ..", "import tides"]}, "tides/__init__.py": ""}, []),
        (
            {
                "nb/a.ipynb": {"cells": ["import tides"]},
                "src/tides/__init__.py": "",
                "pyproject.toml": "[project]\nname = 'tide-tools'\nversion = '1'\n",
            },
            [],
        ),
        ({**cells("from tides import fast"), "tides/__init__.py": "", "tides/fast.pyx": "x = 1\n"}, []),
    ],
)
def test_local_modules(found, files, expected):
    assert found(files, "missing-module") == expected


def test_modules_that_the_notebook_fetches_or_writes(found):
    fetching = "!git clone https://x.example/lab/Gauges.git\n!wget https://x.example/utils.py"
    files = cells(fetching, "%%writefile tides.py\nORDER = 4", "import gauges, utils, tides")
    assert not found(files, "undeclared-import", "missing-module")


def test_optional_imports_and_extensions(found):
    code = (
        "import sys, typing\nif typing.TYPE_CHECKING:\n    import emcee\n"
        "if sys.version_info < (3, 8):\n    import corner\n"
        "try:\n    import numba\nexcept ImportError:\n    import cython\n"
        "try:\n    import lmfit\nexcept ImportError:\n    raise SystemExit('install lmfit')\n"
    )
    subjects = [subject for _, subject in found(cells(code, "%load_ext watermark"), "undeclared-import")]
    assert sorted(subjects) == ["lmfit", "watermark"]


@pytest.mark.parametrize(
    "code",
    [
        "print >>sys.stderr, 'a',\nprint 'b'",
        "try:\n    pass\nexcept (OSError, KeyError), error:\n    raise ValueError, 'bad'",
        "exec 'x = 1'",
        "x = 0777 + 10L if `1` <> ur'a' else 0",
        "if 1:\n\tprint 'tab'\n        print 'spaces'",
        "f = lambda (a, b): a",
    ],
)
def test_python_2_is_named(found, code):
    assert found({"fit.py": code + "\n"}, "syntax-error") == [("python-2", "Python 2")]
    assert found(cells(code), "syntax-error") == [("python-2", "Python 2")]


def test_syntax_is_judged_by_the_declared_python_not_by_ours(found):
    newest = "type Pair[T] = tuple[T, T]\nprint(f\"{'a' + f\"{1}\"}\", t'{1}')\n"
    assert not found({"fit.py": newest}, "syntax-error")
    walrus = {"fit.py": "print(x := 1)\n", ".python-version": "3.6\n"}
    assert found(walrus, "syntax-error") == [("too-new", "Python 3.8")]


@pytest.mark.parametrize(
    ("code", "declared", "subject"),
    [
        ("from numpy import NaN", "numpy", "numpy.NaN"),
        ("from numpy import NaN", "numpy<2", None),
        ("import numpy\nnumpy.float(1)", "numpy~=1.20", "numpy.float"),
        ("import numpy\nnumpy.float(1)", "numpy~=1.20.0", None),
        ("import numpy\ntry:\n    numpy.float\nexcept AttributeError:\n    pass", "numpy", None),
        ("import pandas as pd\npd.read_csv(input(), squeeze=True)", "pandas", "pandas.read_csv(squeeze=)"),
        ("import pandas as pd\nrows = []\nrows.append(pd.NA)", "pandas", None),
        ("import pandas as pd\npd.Series().append(1, ignore_index=True)", "pandas", ".append(ignore_index=)"),
        ("from scipy import misc\nmisc.imread(input())", "scipy", "scipy.misc.imread"),
        ("import urllib2", "", "urllib2"),
    ],
)
def test_removed_apis(found, code, declared, subject):
    subjects = [s for _, s in found({"fit.py": code + "\n", "requirements.txt": declared}, "removed-api")]
    assert subjects == ([subject] if subject else [])


def test_an_old_python_holds_a_package_back(found):
    files = {"fit.py": "import numpy\nnumpy.float(1)\n", ".python-version": "3.7\n"}
    assert not found(files, "removed-api")


def test_every_removal_names_a_release():
    removals = removals_in("numpy").values()
    assert removals
    assert all(item.release[0].isdigit() and item.python[0] in "23" for item in removals)


def test_servers_and_programs(found):
    files = cells(
        "import psycopg2\npsycopg2.connect(dbname='tides')", "%%bash\nls | sort\nsamtools index a.bam"
    )
    assert [s for _, s in found(files, "needs-interaction", "missing-program")] == [
        "psycopg2.connect",
        "samtools",
    ]
    assert not found({**files, "environment.yml": "dependencies:\n  - samtools\n"}, "missing-program")


@pytest.mark.parametrize(
    ("line", "is_found"),
    [
        ("plt.rc('text', usetex=True)", True),
        ("plt.rcParams['text.usetex'] = True", True),
        ("plt.rcParams['text.usetex'] = False", False),
        ("# plt.rc('text', usetex=True)", False),
    ],
)
def test_usetex_needs_latex(found, line, is_found):
    files = cells("import matplotlib.pyplot as plt", line)
    assert found(files, "missing-program") == [("", "latex")] * is_found


@pytest.mark.parametrize(
    ("counts", "cell"),
    [([1, 2, 3], None), (None, None), ([1, 2, None], None), ([1, 3, 2], 2), ([1, 2, 9], 3), ([4, 5, 6], 1)],
)
def test_hidden_state_is_a_doubt_that_foresees_no_failure(artifact, counts, cell):
    report = reprolens.check(artifact({"a.ipynb": {"cells": ["a = 1", "b = 2", "c = 3"], "counts": counts}}))
    expected = [("hidden-state", cell, "low")] if cell else []
    assert [(b.rule, b.cell, b.confidence) for b in report.blockers] == expected
    assert (report.forecast.mode, report.forecast.risk > 0) == ("success", bool(cell))


def test_every_rule_documents_itself():
    assert all("Before" in rule.doc and "After" in rule.doc and rule.summary for rule in RULES.values())
