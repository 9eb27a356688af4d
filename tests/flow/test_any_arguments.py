"""No call makes the evaluator fail, whatever it is given."""

import random

import pytest

from reprolens.flow.code import Cell, Code
from reprolens.flow.run import Run
from reprolens.flow.scripts import start_process
from reprolens.languages.registry import BY_NAME
from reprolens.languages.snippets import NoFiles
from reprolens.model.location import Location

PREAMBLE = """
import argparse, configparser, pathlib, os, typer, types, easydict
def f(a=1, *rest, **more): return a
class A:
    def m(self): pass
u = ghost()
"""
VALUES = [
    *[
        "u",
        "None",
        "True",
        "0",
        "-1",
        "2",
        "1.5",
        "''",
        "'a.csv'",
        "'--x'",
        "'-'",
        "'{}'",
        "f'{u}/a'",
        "'%s'",
    ],
    *["()", "('a', 1)", "[]", "['a', u]", "[['a']]", "{}", "{'a': 1}", "f", "A", "A()", "A().m", "os", "int"],
    *["pathlib.Path('a')", "open('a')", "argparse.ArgumentParser()", "os.environ", "slice(1)", "*u", "*()"],
]
KEYWORDS = "default type nargs action choices dest args kwargs mode parents target cwd aliases const name"
PROGRAMS = "cd pushd popd source eval exit shift set read test seq dirname basename cp tar wget python ["
OWNERS = {
    "str.": "'a/b {}'.",
    "list.": "['a'].",
    "dict.": "{'a': 1}.",
    "file.": "open('a').",
    "environment.": "os.environ.",
    "pathlib.Path.": "pathlib.Path('a').",
    "argparse.ArgumentParser.": "p.",
    "argparse.subparsers.": "p.add_subparsers().",
    "configparser.ConfigParser.": "configparser.ConfigParser().",
    "typer.Typer.": "typer.Typer().",
    ".": "u.",
}
SHELL_WORDS = [
    "a",
    "''",
    "$1",
    '"$@"',
    "$U",
    "-",
    "-p",
    "1",
    "99999999999999999999",
    "a/b",
    "*",
    "=",
    "-f",
    "²",
    "{1..2}",
]


def follow(language, text, seed):
    language, start = BY_NAME[language], Location("a", None, 1)
    code = Code("a", language, [Cell(language, text, start, language.parse(text, start))])
    run = Run(NoFiles(), code, 10_000, "")
    words = random.Random(seed).choices(["--x", "a", "1", "\0", "--x=1", "-", "", "a=b"], k=seed % 4)
    start_process(run, code, words, {}, start)
    assert "a" in run.files


def python_call(name, choose):
    prefix = next((prefix for prefix in OWNERS if name.startswith(prefix)), "")
    callee = (OWNERS[prefix] + name.removeprefix(prefix) if prefix else name).replace("*.", "")
    given = choose.choices(VALUES, k=choose.randrange(4))
    given += [
        f"{word}={choose.choice(VALUES[:-2])}"
        for word in choose.sample(KEYWORDS.split(), choose.randrange(3))
    ]
    return f"{callee}({', '.join(given)})"


@pytest.mark.parametrize("seed", range(3))
def test_python(seed):
    choose, roles = random.Random(seed), BY_NAME["python"].roles
    last_of_role = {str(role): name for name, role in roles.items() if name[0] != "<"}
    for name in sorted({*last_of_role.values(), *(name for name in roles if name.startswith(tuple(OWNERS)))}):
        uses = "@mark\ndef g(x=mark): pass\ng()\np.parse_args()\nmark()\nmark[0], mark.a"
        text = f"{PREAMBLE}p = argparse.ArgumentParser()\nmark = {python_call(name, choose)}\n{uses}"
        follow("python", text, choose.randrange(100))


@pytest.mark.parametrize("seed", range(3))
def test_shell(seed):
    choose = random.Random(seed)
    for program in PROGRAMS.split() * 4:
        line = " ".join(
            [program, *choose.choices(SHELL_WORDS, k=choose.randrange(4)), "]" * (program == "[")]
        )
        follow("shell", f"X=$({line})\nf() {{ {line}; }}\nf a\nfor i in $X; do {line}; done\n", seed)
