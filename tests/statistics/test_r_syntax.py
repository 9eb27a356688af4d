"""R's syntax errors, and files that R cannot decode. Each verdict here is that of R 4.5."""

import pytest

import reprolens
from reprolens.languages.snippets import read_source


def errors(text):
    return [fault.at.line for fault in read_source("a.R", "r", text).faults if fault.kind == "syntax"]


VALID = [
    "f <- \\(x, ..., y = 2) -x^-y |> abs()",
    "x[[y[1]]][, 2]$`a b`@c -> z",
    "{\n if (a) b\n\n # or\n else c\n}",
    "f(if (a) b\nelse c, 'k' = , NULL = 1)",
    'r"---(a)" \\s)---"; "\\u{e9}\\x41\\101\\\n"',
    "d |> lm(y ~ x, data = _); a %in% b %o% c",
    "0x1Fp2 + 1e-3L + .5i + ..1",
    "~ a | b; ?lm; base::`+`(1, 2); x$'a'",
    "for (i in 1:2)\n\n next",
]
INVALID = [
    "if (a) b\nelse c",
    "if (a = 1) b",
    "f(a b)",
    "a == b == c",
    "x <- 'C:\\Users\\ann'",
    "x <- “a”",
    "2x <- 1",
    "function(a, a) 1",
    "x |> f",
    "x[[1]",
    "```{r}",
    "a %in b",
    "x <- 'a",
    "f(a$b = 1)",
]


@pytest.mark.parametrize("text", VALID)
def test_valid_code(text):
    assert errors(text) == []


@pytest.mark.parametrize("text", INVALID)
def test_invalid_code(text):
    assert errors(f"y <- 1\n{text}") == [2 + text.count("\n")]


@pytest.mark.parametrize(
    ("script", "table", "stops"),
    [
        ("read.csv2('a.csv')", "année;b\n1;2\n", True),
        ("read.csv('a.csv')", "a,b\nété,2\n", True),
        ("read.csv('a.csv')", "a,b\ncafé,2\nété,3\n", False),
        ("read.csv2('a.csv', fileEncoding = 'latin1')", "année;b\n1;2\n", False),
        ("print('café')", "", True),
        ("print(1) # café", "", False),
    ],
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_encodings(tmp_path, script, table, stops, encoding):
    (tmp_path / "a.R").write_text(script + "\n", encoding=encoding)
    (tmp_path / "a.csv").write_text(table, encoding=encoding)
    expected = ["wrong-encoding"] if stops and encoding != "utf-8" else []
    assert [blocker.rule for blocker in reprolens.check(tmp_path).blockers] == expected
