"""R, R Markdown, Quarto, Julia and MATLAB."""

from itertools import chain, repeat
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprolens.artifact.reader import read_artifact
from reprolens.errors import UnreadableError
from reprolens.languages.snippets import read_source
from reprolens.sources.listing import list_folder


def read(language, text):
    return read_source("src/fit", language, text)


def effects(script):
    return [f"{a.action} {a.path}".replace("\0", "?") for a in script.accesses if a.certain]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('d <- "data"; x = read.csv(file.path(d, paste0("a", 1, ".csv")))', ["read data/a1.csv"]),
        ('"a.csv" -> f\nf |> readr::read_csv() %>%\n  saveRDS("b.rds")', ["read a.csv", "write b.rds"]),
        ('for (i in 1:2) load(sprintf("r%02d.rda", i))', ["read r01.rda", "read r02.rda"]),
        ('lapply(c("a", "b"), function(s) fread(glue("{s}.csv")))', ["read a.csv", "read b.csv"]),
        ('get <- function(n, d = "x") readRDS(paste(d, n, sep = "/"))\nget("a")', ["read x/a"]),
        ('fp <- file.path\nsource(fp("R", "a.R"))', ["run R/a.R"]),
        ('setwd(".."); read.table(here::here("a", "b"))', ["chdir ..", "read //./a/b"]),
        (
            'write.csv(x = d, "a.csv"); save(x, y, file = "b.rda"); cat("c.csv")',
            ["write a.csv", "write b.rda"],
        ),
        ('ggsave("a.png", p, path = "figs")', ["write figs/a.png"]),
        (
            'download.file("https://h.example/a.zip", "a.zip"); unzip("a.zip", exdir = "d")',
            ["download a.zip", "unpack d"],
        ),
        ('system("mkdir out")', ["mkdir out"]),
        ('f <- "a"; if (x) f <- "b"; read.csv(paste0(f, ".csv"))', ["read ?.csv"]),
        ('f <- "a.csv"; f[1] <- g(); read.csv(f)', []),
        ('if (FALSE) read.csv("a") else read.csv("b")', ["read b"]),
        ('if (x) y\n\nread.csv("a")', ["read a"]),
        ('read.csv(text = "a,b"); fread("zcat a.gz"); f <- function() read.csv("a") # read.csv("b")', []),
        ('x[[1]]$y <- read.csv(r"(a\\b.csv)")', ["read a\\b.csv"]),
    ],
)
def test_r_paths(text, expected):
    script = read("r", text)
    assert effects(script) == expected
    assert "syntax" not in [fault.kind for fault in script.faults]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "julia",
            'const D = joinpath(@__DIR__, "..", "data")\nCSV.read("$D/a.csv", DataFrame)',
            ["read //src/../data/a.csv"],
        ),
        (
            "julia",
            'for s in ["a", "b"]\n  open(s * ".txt", "w") do io\n    write(io, s)\n  end\nend',
            ["write a.txt", "write b.txt"],
        ),
        (
            "julia",
            'include("model.jl"); savefig(p, "a.png"); run(`mkdir out`)',
            ["run //src/model.jl", "write a.png", "mkdir out"],
        ),
        (
            "matlab",
            "d = 'data';\nfor i = 1:2\n load([d '/r' num2str(i)]);\nend",
            ["read data/r1.mat", "read data/r2.mat"],
        ),
        (
            "matlab",
            "x = y'; % it's\nwritetable(x', fullfile('out', 'a.csv'))\nsave out/b",
            ["write out/a.csv", "write out/b.mat"],
        ),
        ("matlab", "f = 'd/a.csv';\nf = pick(3);\nreadtable(f)", []),
        ("matlab", "load fisheriris\n!mkdir out", ["mkdir out"]),
    ],
)
def test_julia_and_matlab_paths(language, text, expected):
    assert effects(read(language, text)) == expected


def test_a_read_after_a_check_is_guarded():
    script = read("r", 'if (file.exists("a")) load("a")\ntry(load("b"))\nload("c")')
    assert [access.guarded for access in script.accesses] == [True, True, False]


def test_r_packages():
    script = read(
        "r",
        """suppressMessages(library(zoo)); require("sf")
pkgs <- c("vegan", "ape")
invisible(lapply(pkgs, library, character.only = TRUE))
for (p in unknown) library(p, character.only = TRUE)
if (requireNamespace("beepr", quietly = TRUE)) beepr::beep()
pacman::p_load(lme4, here)
remotes::install_github("lab/tidefit@v1")
f <- function() dplyr::n() # library(lattice)
""",
    )
    needed = {found.module for found in script.imports if not found.guarded}
    assert needed == {"zoo", "sf", "vegan", "ape", "pacman", "lme4", "here", "remotes", "dplyr"}
    assert [found.module for found in script.imports if found.guarded] == ["beepr"]
    assert [found.module for found in script.imports if found.deferred] == ["dplyr"]
    assert [command.words[1:] for command in script.commands] == [("lme4", "here"), ("lab/tidefit",)]


def test_julia_packages():
    script = read("julia", 'using CSV, A.B\nimport C: d\nusing .Local\nPkg.add(["CSV", "C"])\n# using E')
    assert [found.module for found in script.imports] == ["CSV", "A", "C"]
    assert [command.words for command in script.commands] == [("Pkg.add", "CSV", "C")]


@pytest.mark.parametrize(
    ("language", "text", "seeded"),
    [
        ("r", "set.seed(1); sample(9)", True),
        ("r", "set.seed(NULL); rnorm(9)", False),
        ("r", "set.seed(as.integer(Sys.time())); stats::rnorm(9)", False),
        ("r", "ranger(y ~ ., d, seed = 3)", True),
        ("r", "sample <- function(x) x; sample(1); d$sample", None),
        ("julia", "Random.seed!(5); randn(3)", True),
        ("julia", "g = Xoshiro(1); rand(g, 3)", True),
        ("julia", "rng = Xoshiro(); rand(rng, 3)", False),
        ("julia", "walk(rng, n) = randn(rng, n)", True),
        ("matlab", "rng default\nx = rand;", True),
        ("matlab", "rand('seed', 3); x = 2 * randn(3);", True),
        ("matlab", "rng('shuffle'); x = randi(3);", False),
        ("matlab", "random = zeros(3); x = random(1) + s.rand;", None),
    ],
)
def test_seeds(language, text, seeded):
    script = read(language, text)
    assert {draw.seeded or draw.generator in script.seeds for draw in script.draws} == {seeded} - {None}


@pytest.mark.parametrize(
    ("language", "text", "silent"),
    [
        ("r", "tryCatch(f(), error = function(e) {})", True),
        ("r", "tryCatch(f(), error = \\(e) NULL)", True),
        ("r", "try(f(), silent = TRUE)", True),
        ("r", "x <- tryCatch(f(), error = function(e) NULL)", False),
        ("r", "tryCatch(f(), error = function(e) message(e), warning = function(w) {})", False),
        ("julia", "try\n f()\ncatch e\n # never mind\nend", True),
        ("julia", "try\n f()\ncatch\n rethrow()\nend", False),
        ("matlab", "try\n f(1);\ncatch err\nend", True),
        ("matlab", "try\n f(1);\nend", True),
        ("matlab", "try\n f(1);\ncatch\n x = 0 + 1;\nend", False),
    ],
)
def test_silent_handlers(language, text, silent):
    assert bool(read(language, text).silent_handlers) is silent


@pytest.mark.parametrize(
    ("language", "text", "field"),
    [
        ("r", 'test_that("sums", { expect_equal(1, 1) })', "has_tests"),
        ("julia", '@testset "a" begin\n @test 1 == 1\nend', "has_tests"),
        ("matlab", "function t(c)\nc.verifyEqual(1, 1);\nend", "has_tests"),
        ("r", "opt <- parse_args(OptionParser())", "options"),
        ("julia", "n = parse(Int, ARGS[1])", "options"),
        ("matlab", "x = gpuArray(x);", "gpu"),
        ("r", 'd <- read.csv("https://h.example/levels.csv")', "downloads"),
        ("matlab", "websave('a.csv', 'https://h.example/levels.csv');", "downloads"),
        ("r", 'dbConnect(drv, password = "q7Vt2mZx9L")', "secrets"),
        ("julia", 'login = Dict("password" => "q7Vt2mZx9L")', "secrets"),
        ("matlab", "db.password = 'q7Vt2mZx9L';", "secrets"),
        ("r", 'setwd(file.path("", "home", "lab7"))', "machine_paths"),
        ("r", "fit(3)", "runs_at_top_level"),
    ],
)
def test_facts_come_from_code_and_not_from_comments(language, text, field):
    sign = "% " if language == "matlab" else "# "
    commented = read(language, sign + text.replace("\n", f"\n{sign}"))
    assert getattr(read(language, text), field)
    assert not getattr(commented, field)
    assert commented.comment_lines == commented.lines


def test_r_reports_an_unclosed_bracket_and_reads_on():
    script = read("r", "x <- 'a\nb'\nprint(f(1)\ny <- 2\nlibrary(zoo)\n")
    assert [(fault.kind, fault.at.line) for fault in script.faults] == [("syntax", 4)]
    assert [(found.module, found.at.line) for found in script.imports] == [("zoo", 5)]


def test_chunks_of_a_document(tmp_path):
    (tmp_path / "a.qmd").write_text(
        """---
params:
  gauge: 4
---
We once used library(lattice) in /home/lab7/tide.
```{r setup, include=FALSE}
library(zoo)
```
```{r}
#| eval: false
install.packages("zoo"); read.csv("old.csv")
```
```r
library(shown)
```
  ```{python}
  import lmfit
  ```
```{r, eval=redo}
read.csv("maybe.csv")
```
"""
    )
    [script] = read_artifact(list_folder(tmp_path)).scripts
    assert [(i.module, i.language, i.at.line) for i in script.imports] == [
        ("zoo", None, 7),
        ("lmfit", "python", 17),
    ]
    assert [(access.path, access.certain) for access in script.accesses] == [("maybe.csv", False)]
    assert [command.words for command in script.commands] == [("install.packages", "zoo")]
    assert (script.machine_paths, script.options.line) == ((), 2)


@pytest.mark.parametrize("text", ["#import <Foundation/Foundation.h>\n", "(* ::Package:: *)\nf[x_] := x\n"])
def test_other_languages_with_matlabs_suffix(text):
    assert read("matlab", text) is None


PIECES = [
    *"()[]{}\"'`\n ,;=$#%\\.:@!|&<",
    "x",
    "1",
    "<-",
    "if ",
    "else ",
    "for ",
    " in ",
    "function",
    "end",
    "try ",
]
PIECES += [
    "catch ",
    "library",
    "load",
    "sprintf",
    "paste",
    "lapply",
    "do ",
    "then ",
    "using ",
    "cd ",
    "wget ",
]


@pytest.mark.parametrize("language", ["r", "julia", "matlab", "shell"])
@settings(max_examples=250, derandomize=True, deadline=None)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_is_read_and_facts_lie_within_it(language, pieces):
    text = "x\n" + "".join(pieces)
    if script := read(language, text):
        places = [
            fact.at.line for fact in (*script.imports, *script.accesses, *script.commands, *script.faults)
        ]
        assert all(1 <= line <= text.count("\n") + 1 for line in places)
        assert script.comment_lines <= script.lines


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["", "# a (", "x <- 'a\nb'", "if (a) b", "f(1,\n2)", "{\n}", "a +\nb", "y$z[[1]]"])
    )
)
def test_r_lines_are_counted_through_any_statements(statements):
    text = "\n".join([*statements, "library(zoo)"])
    script = read("r", text)
    assert [found.at.line for found in script.imports] == [text.count("\n") + 1]
    assert "syntax" not in [fault.kind for fault in script.faults]


def test_r_installs_what_is_not_yet_installed():
    text = 'pkgs <- c("zoo", "sf")\ninstall.packages(pkgs[!pkgs %in% rownames(installed.packages())])'
    assert [command.words for command in read("r", text).commands] == [("install.packages", "zoo", "sf")]


def test_a_package_whose_absence_stops_the_script_is_needed():
    script = read("r", 'if (!require(zoo)) stop("no zoo")\nif (!require(sf)) message("no maps")')
    assert {found.module for found in script.imports if not found.guarded} == {"zoo"}


def test_r_code_that_may_not_run():
    text = 'switch(k, a = load("a"))\nok || load("b")\nload("c")\nquit()\nload("d")'
    assert effects(read("r", text)) == ["read c"]


def test_moving_to_the_scripts_own_folder():
    text = "setwd(dirname(rstudioapi::getActiveDocumentContext()$path))"
    assert effects(read("r", text)) == ["chdir //src"]
    assert effects(read("matlab", "cd(fileparts(mfilename('fullpath')))")) == ["chdir //src"]


@pytest.mark.parametrize(
    ("language", "text"), [("r", "read.csv(file.choose())"), ("matlab", "d = uigetdir;")]
)
def test_file_dialogs(language, text):
    assert [fault.kind for fault in read(language, text).faults] == ["dialog"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("matlab", "if a != 1\n  addpath /home/lab7/tide\nendif"),
        ("shell", "sbatch <<EOF\n# once /home/lab7/old\nsolver /home/lab7/tide\nEOF"),
    ],
)
def test_machine_paths_without_quotes(language, text):
    assert [mention.text for mention in read(language, text).machine_paths] == ["/home/lab7/tide"]


@pytest.mark.parametrize("language", ["julia", "matlab"])
def test_a_table_of_numbers_is_passed_over_and_its_lines_count(language):
    script = read(language, "x = [\n" + "1.5 -2e3 NaN;\n" * 100_000 + "];\ny = rand(3);")
    assert [draw.at.line for draw in script.draws] == [100_003]


def test_code_past_the_limit_is_refused():
    with pytest.raises(UnreadableError, match="1 MiB"):
        read("julia", "x = f(y)\n" * 150_000)


def test_a_long_vector_on_every_line_gives_a_bounded_number_of_facts():
    names = ",".join(f'"{number}.csv"' for number in range(300))
    assert 300 <= len(read("r", f"v <- c({names})\n" + "load(v)\n" * 3000).accesses) < 100_000


def test_running_out_of_time_in_the_middle_of_a_letter_is_a_refusal(monkeypatch):
    for pieces_read in range(1, 5):
        clock = chain([0] * (pieces_read + 1), repeat(100))
        monkeypatch.setattr("reprolens.languages.grammars.time", SimpleNamespace(thread_time=clock.__next__))
        with pytest.raises(UnreadableError, match="syntax errors"):
            read("julia", "# " + "中" * 3000)
