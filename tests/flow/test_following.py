"""Following a step through functions, classes, modules and other processes."""

import pytest

from reprolens.facts.code import Import
from reprolens.facts.trace import Resource

OPENS_ITS_WORD = "import sys\nopen(sys.argv[1])\n"


@pytest.mark.parametrize(
    ("script", "opened"),
    [
        ('python fit.py "$1/a.csv"', ["raw/a.csv"]),
        ('f() { local n=$1; python fit.py "$n.csv"; }\nf a\nf b', ["a.csv", "b.csv"]),
        ("for s in {1..2} x; do python fit.py run$s; done", ["run1", "run2", "runx"]),
        ("source names.sh\npython fit.py $NAME", ["tides"]),
        ('python fit.py "${2:-a.csv}"', ["a.csv"]),
        ("shift\nif [ $# -eq 0 ]; then python fit.py none; else python fit.py some; fi", ["none"]),
        ("case $1 in r*) python fit.py r ;; *) python fit.py other ;; esac", ["r"]),
        ('python fit.py "$@"', ["raw"]),
        ("F=a.tar.gz; python -m fit ${F%%.*}", ["a"]),
        ("exit 0\npython fit.py late", []),
    ],
)
def test_through_a_shell_script(follow, script, opened):
    followed = follow(
        "bash run.sh raw", OPENS_ITS_WORD, {"run.sh": script + "\n", "names.sh": "NAME=tides\n"}
    )
    assert followed.opened == opened


def test_a_move_ends_with_popd_a_subshell_or_the_process(follow):
    script = "pushd /tmp\nmkdir build\npopd\n(cd lib; ls)\npython fit.py\nmkdir -p out/a\n"
    followed = follow(
        "bash run.sh", "import os\nos.chdir('lib')\nos.makedirs('')\n", {"run.sh": script, "lib/a": ""}
    )
    assert followed.paths("chdir") == ["/tmp", "\1", "lib", "\1", "lib", "\1"]
    assert [(e.path, e.parents) for e in followed.events if getattr(e, "action", "") == "mkdir"] == [
        ("build", False),
        ("out/a", True),
    ]


@pytest.mark.parametrize(
    "code",
    [
        "import os\nos.system('python part.py %s.csv' % 'a')",
        "import subprocess, sys\nsubprocess.run([sys.executable, 'part.py', 'a.csv'], check=True)",
        "import subprocess, shlex\nsubprocess.call(shlex.split('python part.py a.csv'))",
    ],
)
def test_into_a_child_process(follow, code):
    assert follow("python fit.py", code, {"part.py": OPENS_ITS_WORD}).opened == ["a.csv"]


def test_variables_of_the_environment(follow):
    code = "import os\nopen(os.environ['A'] + os.getenv('B', 'b') + os.environ.get('C', 'c'))"
    assert follow("export A=x\nB=y python fit.py", code).opened == ["xyc"]


def test_through_classes_and_keywords(follow):
    code = """
    from dataclasses import dataclass
    class Base:
        folder = 'raw'
        def __init__(self, name='a', **rest):
            self.name = name
        @property
        def path(self):
            return f'{self.folder}/{self.name}.csv'
    class Tides(Base):
        def __init__(self, **rest):
            super().__init__(**rest)
        @classmethod
        def named(cls, *words):
            return cls(name='_'.join(words))
    @dataclass
    class Run:
        data: str = 'd.csv'
    open(Tides.named('x', 'y').path)
    open(Run().data)
    """
    assert follow("python fit.py", code).opened == ["raw/x_y.csv", "d.csv"]


@pytest.mark.parametrize(
    ("code", "faults"),
    [
        ("import d\n@d.dataclass\nclass A: a: int\nA(b=1)", [("no-parameter", "b")]),
        ("import d\n@d.dataclass\nclass A: a: int\n@d.dataclass\nclass B(A): b: int\nB(a=1, b=1).b", []),
        ("import tqdm\nclass A: pass\ntqdm.tqdm(A()).close()", []),
        ("def f(a, b): pass\nf(1)", [("bad-call", "f")]),
        ("class A:\n    def f(self): pass\nA().f(1)", [("bad-call", "f")]),
        ("class A:\n    def __init__(self): self.a = 1\nA().b", [("no-attribute", "b")]),
        ("def f(a):\n    if a == 'x': b = 1\n    return b\nf('y')", [("unbound", "b")]),
        ("def f(a):\n    if a == 'x': b = 1\n    return b\nf('x')", []),
        ("def f(a):\n    if a: b = 1\n    return b\nf(len(open(0).read()))", []),
        ("def f(rows):\n    for r in rows: b = r\n    return b\nf(open(0))", []),
        ("def f():\n    for n in range(50):\n        if n == 40: b = 1\n    return b\nf()", []),
        (
            "def f():\n    n = 0\n    while n < 9:\n        n += 1\n        if n > 5: b = 1\n    b\nf()",
            [],
        ),
        ("def w(f): return lambda: f(1)\n@w\ndef f(a): pass\nf()", []),
        ("import torch\nclass A(torch.nn.Module): pass\nA().training", []),
        ("class A:\n    def load(self): self.b = 1\na = A()\ngetattr(a, open(0).read())()\na.b", []),
        ("kinds = ['a']\nif 'b' not in kinds:\n    raise ValueError('b')", [("raises", "")] * 2),
        ("KINDS = {'a': 1, 'c': 2}\nKINDS['b']", [("no-key", "b")]),
        ("KINDS = {'a': 1}\ndef add(f): KINDS[f.__name__] = f\n@add\ndef b(): pass\nKINDS['b']", []),
        ("import sys\nsys.argv[1:], sys.argv[-1]", []),
        ("from .tools import fit", [("no-package", ".tools")]),
        ("import nn\nclass A(nn.Module):\n    def forward(self): x\nA().cuda()()", [("undefined", "x")]),
    ],
)
def test_faults_on_the_way(follow, code, faults):
    assert follow("python fit.py", code).faults == faults


@pytest.mark.parametrize(
    ("name", "faults"), [("small", [("undefined", "ghost")]), ("wide", [("no-module", "nets.wide")])]
)
def test_a_module_by_a_computed_name(follow, name, faults):
    code = "import importlib, sys\nimportlib.import_module(f'nets.{sys.argv[1]}').build()"
    assert follow(f"python fit.py {name}", code, {"nets/small.py": "def build(): ghost\n"}).faults == faults


def test_only_the_imports_that_run_are_met(follow):
    code = "import sys, tools\nif sys.argv[1] == 'a':\n    import emcee\nelse:\n    import lmfit\n"
    followed = follow("python fit.py a", code, {"tools.py": "import numba\ndef f():\n    import corner\n"})
    imports = [(event.module, event.found) for event in followed.events if type(event) is Import]
    assert imports == [("sys", None), ("tools", "tools.py"), ("numba", None), ("emcee", None)]


@pytest.mark.parametrize(
    ("line", "is_needed"),
    [
        ("net.cuda()", True),
        ("net.to(torch.device('cuda:0'))", True),
        ("torch.zeros(2, device='cuda')", True),
        ("net.to('cuda' if torch.cuda.is_available() else 'cpu')", False),
        ("if torch.cuda.is_available(): net.cuda()", False),
        ("if sys.argv[1] != 'cpu': net.cuda()", False),
    ],
)
def test_a_gpu_is_needed_only_without_a_way_round(follow, line, is_needed):
    events = follow("python fit.py cpu", f"import sys, torch\nnet = torch.nn.Linear(1, 1)\n{line}\n").events
    assert (
        any(type(event) is Resource and event.kind == "gpu" and event.certain for event in events)
        is is_needed
    )


@pytest.mark.parametrize(
    "code",
    [
        "def f(a):\n    if a: return 1\n    raise ValueError\nf(input)",
        "for n in 'a', 'b':\n    if input: continue\n    raise ValueError",
        "import sys\nif len(sys.argv) < 2:\n    sys.exit('usage')",
    ],
)
def test_an_error_hides_nothing_after_it(follow, code):
    assert follow("python fit.py", f"{code}\nopen('a.csv')").opened == ["a.csv"]


def test_an_argument_that_the_command_does_not_give(follow):
    assert follow("python fit.py a.csv", "import sys\nsys.argv[2]").faults == [("missing-flag", "argument 2")]


def test_a_long_script_ends_and_says_what_was_left(follow):
    script = "".join(f"python fit.py images/{number}.png\n" for number in range(4_000))
    followed = follow("bash run.sh", OPENS_ITS_WORD, {"run.sh": script})
    assert followed.opened[0] == "images/0.png"
    assert followed.left
