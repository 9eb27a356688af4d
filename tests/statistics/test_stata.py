"""The facts that are read from Stata code."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprolens.languages.snippets import read_source


def read(text):
    return read_source("a.do", "stata", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("use id y using a if y > 1, clear", ["read a.dta"]),
        ('append using "a b" c.dta', ["read a b.dta", "read c.dta"]),
        ('qui: import delimited `"a.txt"\', delim(",")', ["read a.txt"]),
        ("local i = 1 + 2\nlocal f`i' a\nsave `f`i''_`=`i'*2'", ["write a_6.dta"]),
        ('global d "a"\nglobal a2 x\nlocal n 2\nuse ${d}/$a`n\'', ["read a/x.dta"]),
        ('local l a b\nlocal w : word 2 of `l\'\nif "`w\'" == "b" use `w\'\nelse use c', ["read b.dta"]),
        ("foreach y of numlist 1/2 5 {\n if `y' == 2 continue\n use w`y'\n}", ["read w1.dta", "read w5.dta"]),
        ("local f a\nlevelsof id, local(f)\nuse w`f'_x", ["read w?_x.dta"]),
        (
            "frame b: use a\nversion 13: outsheet using b\nlog using c, text",
            ["read a.dta", "write b.out", "write c.smcl"],
        ),
        (
            "file open h using a.txt, write\nestimates save m\n!mkdir out",
            ["write a.txt", "write m.ster", "mkdir out"],
        ),
        ('tempfile t\nsave `t\'\nuse "`t\'.dta"\nlabel var x "use a"', []),
    ],
)
def test_paths(text, expected):
    assert [f"{a.action} {a.path}".replace("\0", "?") for a in read(text).accesses] == expected


@pytest.mark.parametrize(
    ("text", "seeded"),
    [
        ("set seed 1\ngen u = runiform()", True),
        ("gen u = rnormal()", False),
        ("bootstrap, reps(9) seed(3): reg y x", True),
        ("reg y x, vce(boot, reps(9))", False),
        ("* bsample\ngen sample = 1", None),
    ],
)
def test_seeds(text, seeded):
    script = read(text)
    assert {draw.seeded or draw.generator in script.seeds for draw in script.draws} == {seeded} - {None}


def test_packages_and_version():
    script = read(
        "version 16.1\nnet install st0085_2.pkg\nby id: esttab\ncap winsor2 x\nssc inst ftools, replace"
    )
    assert [(found.module, found.guarded) for found in script.imports] == [
        ("estout", False),
        ("winsor2", True),
    ]
    assert [" ".join(c.words) for c in script.commands] == [
        "version 16.1",
        "net install estout",
        "ssc install ftools",
    ]


def test_only_a_captured_step_is_a_silent_failure():
    script = read("cap log close\ncap do a\nlist\nlist\nlist\ncap noi do b\ncap use c\nif _rc exit")
    assert [at.line for at in script.silent_handlers] == [2]


def test_machine_paths():
    script = read('* cd C:/Users/ann\ncd /Users/ann/paper\nglobal d "C:\\Users\\ann\\data"\nuse "$x/data/a"')
    assert [mention.at.line for mention in script.machine_paths] == [2, 3]


PIECES = [*"`'\"{}$\n ,;:()=*\\/!", "//", "/*", "*/", "///", "#d ;", "x", "1", "end", "use ", "if ", "else "]
PIECES += [
    "local ",
    "global ",
    "foreach ",
    " of ",
    " in ",
    "program ",
    "do ",
    "cap ",
    "cd ",
    " using ",
    "c(",
    "mata",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_is_read_and_facts_lie_within_it(pieces):
    script = read(text := "".join(pieces))
    assert all(1 <= fact.at.line <= text.count("\n") + 1 for fact in (*script.accesses, *script.faults))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["", "* a ///\nb", "/* {\n*/", "list ///\n x", "#d ;\nlist\nx;\n#d cr", 'di "/*"'])
    )
)
def test_lines_are_counted_through_any_statements(statements):
    text = "\n".join([*statements, "use a"])
    assert [access.at.line for access in read(text).accesses] == [text.count("\n") + 1]
