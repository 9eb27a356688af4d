"""The Python and notebook readers on odd, huge and random input."""

import ast
import json
import tempfile
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, write_files

import reprolens
from reprolens.artifact.reader import read_artifact
from reprolens.sources.listing import list_folder


def read(folder):
    return read_artifact(list_folder(folder))


def public_definitions(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if node.name[0] != "_":
                yield node
                yield from public_definitions(node.body if isinstance(node, ast.ClassDef) else [])
        else:
            blocks = (getattr(node, name, []) for name in ("body", "handlers", "orelse", "finalbody"))
            yield from public_definitions([inner for block in blocks for inner in block])


def test_the_outline_agrees_with_pythons_own_parser():
    folder = ROOT / "src" / "reprolens" / "languages"
    scripts = read(folder).scripts
    assert len(scripts) > 30
    for script in scripts:
        tree = ast.parse((folder / script.path).read_text(encoding="utf-8"))
        public = list(public_definitions(tree.body))
        bare = [(node.name, node.lineno) for node in public if not ast.get_docstring(node)]
        assert script.public_definitions == len(public), script.path
        assert [(item.text, item.at.line) for item in script.undocumented] == bare, script.path
        if "TYPE_CHECKING" not in script.text[None]:
            lines = {node.lineno for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)}
            assert {item.at.line for item in script.imports} == lines, script.path


PIECES = st.sampled_from(
    [
        *[
            "x",
            "y",
            "f",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            ",",
            ":",
            "=",
            ".",
            "+",
            "%",
            "/",
            "*",
            "!",
            "?",
            "@",
            "#",
            "\\",
            "'",
            '"',
            "'''",
            "1",
            "0",
            "-1",
            "'a.csv'",
            "'%s'",
            "'{}'",
            "f'{x}'",
            "None",
        ],
        *[
            "open(",
            "os.chdir(",
            "Path(",
            "range(",
            "zip(",
            ".format(",
            ".join(",
            "import",
            "from",
            "def",
            "class",
            "if",
            "else",
            "for",
            "in",
            "try",
        ],
        *[
            "\n",
            "\n    ",
            " ",
            "\t",
            "except:",
            "lambda",
            "return",
            "del",
            "print ",
            "%cd ",
            "%run ",
            "%%time\n",
        ],
    ]
)
STATEMENTS = st.sampled_from(
    [
        *["x = 'a.csv'", "x = [x, 1]", "x = {'a': x}", "x = x + x", "x = x % x", "x = x[x]", "x = x[1:x]"],
        *["x = Path(x) / x", "x = x.parent", "x = x.format(x)", "x = x.split(x)", "x = f'{x:{x}}'", "x = 2"],
        *["open(x, x)", "os.chdir(x)", "x, y = x", "x[x] = x", "x.y = x", "del x", "x = range(x)", "x = f"],
        *["for x in x: open(x)", "def f(x=x): return f(x)", "x = x(x)", "class f: y = x", "x = zip(x, x)"],
        *[
            "x = x.get(x)",
            "x = None",
            "os.system(x)",
            "sys.path.append(x)",
            "x = os.path.dirname(x)",
            "x = ''",
        ],
    ]
)


@settings(max_examples=250)
@given(st.lists(PIECES, max_size=25).map("".join) | st.lists(STATEMENTS, max_size=12).map("\n".join))
def test_any_text_is_read(text):
    code = "import os, sys\nfrom pathlib import Path\n"
    with tempfile.TemporaryDirectory() as folder:
        report = reprolens.check(
            write_files(Path(folder), {"a.py": code + text, "a.ipynb": {"cells": [code, text]}})
        )
    assert not report.unread


@pytest.mark.parametrize(
    "code",
    [
        "x = " + "(" * 5000 + ")" * 5000,
        "x = 1" + "+1" * 150_000,
        "x = a" + ".b" * 150_000,
        "x = [" + "1," * 600_000 + "]",
    ],
    ids=["brackets", "sum", "attributes", "huge"],
)
def test_deep_and_huge_code_is_listed_as_unread(artifact, code):
    facts = read(artifact({"a.py": code, "b.ipynb": {"cells": [code]}, "c.py": "import lmfit\n"}))
    assert [item.path for item in facts.unread] == ["a.py", "b.ipynb"]
    assert [script.path for script in facts.scripts] == ["c.py"]


def test_loops_and_growing_values_are_bounded(artifact):
    loops = "".join(f"{' ' * n}for n{n} in range(60):\n" for n in range(8))
    name = "_".join(f"{{n{n}}}" for n in range(8))
    growth = "x = 'ab'\ny = [1]\nz = 9\n" + "x = x + x\ny = y + y\nz = z * z\n" * 80
    report = reprolens.check(artifact({"a.py": f"{growth}{loops}{' ' * 8}open(f'raw/{name}.csv')\n"}))
    assert [blocker.rule for blocker in report.blockers] == ["missing-input"]


def test_warnings_about_the_artifacts_code_stay_inside(artifact):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        facts = read(artifact({"a.py": "print('\\d', 1if 1 else 2)\n"}))
    assert facts.scripts
    assert not caught


def test_a_secret_never_shows_in_an_excerpt_even_where_it_is_cut(artifact):
    line = f"open('a.csv'); note = '{'n' * 155}'; password = 'q7Vt2mZx9LpR4wKd'"
    [blocker] = reprolens.check(artifact({"a.py": line + "\n"})).blockers
    assert "password" in blocker.excerpt
    assert "q7Vt" not in blocker.excerpt


def test_packaging_and_docs_configuration_are_not_scripts(artifact):
    files = {
        "setup.py": "from setuptools import setup\nsetup()\n",
        "docs/conf.py": "html_theme = 'furo'\n",
        "model/conf.py": "ORDER = 4\n",
        "model/setup.py": "def build():\n    return 1\n",
        "bin/fit": "#!/usr/bin/env python3\nprint(1)\n",
        "bin/notes": "print(1)\n",
    }
    assert [script.path for script in read(artifact(files)).scripts] == [
        "bin/fit",
        "model/conf.py",
        "model/setup.py",
    ]


def notebook_with(cell, **top):
    return json.dumps(
        {"nbformat": 4, "cells": [{"cell_type": "code", "source": "import lmfit", **cell}], **top}
    )


@pytest.mark.parametrize(
    "content",
    [
        notebook_with({"outputs": [{"data": {"application/json": float("nan")}}]}),
        notebook_with({"source": "import lmfit\r\nx = '\ud83d'\r\n"}),
        notebook_with({"outputs": None, "metadata": None}, metadata=None),
        notebook_with({"cell_type": "Code", "outputs": []}),
        notebook_with({"outputs": 3, "metadata": True}, metadata=7),
        notebook_with({}, metadata={"kernelspec": "python3", "language_info": {"version": 3}}),
        {"text": notebook_with({}), "encoding": "utf-16"},
    ],
)
def test_odd_notebooks_are_read(artifact, content):
    [script] = read(artifact({"a.ipynb": content})).scripts
    assert [item.module for item in script.imports] == ["lmfit"]


def test_an_error_that_the_cell_expects_is_no_blocker(artifact):
    error = {"outputs": [{"output_type": "error", "ename": "KeyError", "evalue": "'a'"}]}

    def rules(cell):
        return {
            blocker.rule for blocker in reprolens.check(artifact({"a.ipynb": notebook_with(cell)})).blockers
        }

    assert "saved-error" in rules(error)
    assert "saved-error" not in rules(error | {"metadata": {"tags": ["raises-exception"]}})


@pytest.mark.parametrize(
    ("opening", "is_guarded"),
    [
        ("with contextlib.suppress(ImportError):\n    ", True),
        ("with suppress(OSError, ModuleNotFoundError): ", True),
        ("with contextlib.suppress(KeyError):\n    ", False),
        ("with warnings.catch_warnings():\n    ", False),
    ],
)
def test_an_import_is_optional_where_its_failure_is_suppressed(artifact, opening, is_guarded):
    [script] = read(artifact({"a.py": f"{opening}import lmfit\n"})).scripts
    assert [(item.module, item.guarded) for item in script.imports] == [("lmfit", is_guarded)]


def test_a_suppressed_read_or_name_is_no_blocker(artifact):
    code = (
        "from contextlib import suppress\n"
        "with suppress(FileNotFoundError):\n    open('cache.csv')\n"
        "with suppress(NameError):\n    print(earlier)\n"
        "print(later)\n"
    )
    assert [blocker.subject for blocker in reprolens.check(artifact({"a.py": code})).blockers] == ["later"]


def test_copies_of_a_cell_are_followed_in_their_own_notebooks(artifact):
    shared = ["!wget https://example.org/raw.csv", "open(name)"]
    files = {
        "a.ipynb": {"cells": ["name = 'a.csv'", *shared]},
        "b.ipynb": {"cells": ["%cd data", "name = 'b.csv'", *shared]},
    }
    scripts = read(artifact(files)).scripts
    reads = [(a.path, str(a.at)) for script in scripts for a in script.accesses if a.action == "read"]
    assert reads == [("a.csv", "a.ipynb:cell 3:1"), ("b.csv", "b.ipynb:cell 4:1")]
    assert [[command.program for command in script.commands] for script in scripts] == [["wget"], ["wget"]]


def test_a_seed_that_a_caller_may_give_counts(artifact):
    code = "import numpy\ndef start(seed=None):\n    numpy.random.default_rng(seed=seed)\nstart()\n"
    [script] = read(artifact({"a.py": code})).scripts
    assert [draw.seeded for draw in script.draws] == [True]
