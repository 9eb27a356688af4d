"""The plan: what a careful reader would run, and the named files that do not exist."""

import shlex
import subprocess
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import program, write_files

import reprolens
from reprolens.artifact.reader import read_artifact
from reprolens.sources.listing import list_folder

CASES = yaml.load(Path(__file__).with_name("plans.yaml").read_text(), yaml.CSafeLoader)
RULES = ("missing-named-file", "missing-dependency-file")
FUZZED = settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


def typed(step):
    return f"{step.folder}: {step.shell}".removeprefix(": ") if step.shell else step.path


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_plan(case, artifact):
    files = dict.fromkeys(case.get("scripts", []), "print(1)\n") | case.get("files", {})
    report = reprolens.check(artifact(files | ({"README.md": case["readme"]} if "readme" in case else {})))
    assert [typed(step) for step in report.inventory.steps] == case["plan"]
    assert [list(step.lacks) for step in report.inventory.incomplete] == case.get("lacks", [])
    places = {f"{item.path}:{item.line}" for item in report.blockers if item.rule in RULES}
    assert places == set(case.get("absent", []))
    assert not report.unread


def test_a_makefile_is_followed_as_make_follows_it(artifact):
    makefile = """\
SITES := $(patsubst raw/%.csv,%,$(wildcard raw/*.csv))
PYTHON ?= python
FIT = $(PYTHON) fit.py --order $(ORDER)
ORDER = 2
ifeq ($(MODE),quick)
ORDER = 1
endif
include more.mk
.PHONY: all
all: $(SITES:%=out/%.txt) $(foreach n,1 2,fig$(n).png)
out/%.txt: raw/%.csv | out
\t@$(FIT) $< $@ $*
out:
\tmkdir $@
"""
    more = (
        ".DEFAULT_GOAL := all\nfig1.png fig2.png: fig%.png: plot.py out/a.txt\n\tpython $^ $(basename $@)\n"
    )
    files = {"Makefile": makefile, "more.mk": more, "README.md": "`make MODE=quick`\n"}
    folder = artifact(files | dict.fromkeys(["raw/a.csv", "raw/b.csv", "fit.py", "plot.py"], "print(1)\n"))
    dry_run = subprocess.check_output([program("make"), "-sn", "MODE=quick"], cwd=folder, text=True)
    (step,) = read_artifact(list_folder(folder)).plan.steps
    assert [list(call.command.words) for call in step.calls] == list(map(shlex.split, dry_run.splitlines()))
    assert step.calls[1].arguments == ("--order", "1", "raw/a.csv", "out/a.txt", "a")


def test_a_loop_gives_a_call_for_each_round(artifact):
    readme = "```sh\nfor f in steps/*.R; do Rscript $f 3; done\n```\n"
    folder = artifact({"README.md": readme, "steps/a.R": "print(1)\n", "steps/b.R": "print(2)\n"})
    plan = read_artifact(list_folder(folder)).plan
    assert [(call.script, call.arguments) for call in plan.calls] == [
        ("steps/a.R", ("3",)),
        ("steps/b.R", ("3",)),
    ]
    assert plan.programs == {"Rscript"}


def test_install_lines_have_their_folder_and_one_way_is_taken(artifact):
    readme = "# T\n## With pip\n```\ncd code\npip install six\n```\n## With conda\n`conda install six`\n"
    folder = artifact({"README.md": readme, "code/fit.py": "print(1)\n"})
    lines = read_artifact(list_folder(folder)).plan.installs
    assert [(line.command.program, line.folder, line.alternative) for line in lines] == [
        ("pip", "code", False),
        ("conda", "", True),
    ]


def test_the_fix_names_the_file_that_was_probably_meant(artifact):
    (blocker,) = reprolens.check(
        artifact({"README.md": "`python eval.py`", "evaluate.py": "print(1)\n"})
    ).blockers
    assert blocker.excerpt == "python eval.py"
    assert "evaluate.py" in blocker.fix


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "```sh\n" + "".join(f"python fit.py {n}\n" for n in range(1600)) + "```\n"},
        {
            "README.md": "`make`",
            "Makefile": "".join(f"t{n}: t{n + 1}\n\tpython fit.py\n" for n in range(200)),
        },
        {"Snakefile": "rule a:\n input: 'x'\nrule b:\n input: '{n}x'\n output: '{n}'\n"},
    ],
    ids=["readme", "make", "snakemake"],
)
def test_a_plan_that_a_limit_cuts_says_so(artifact, files):
    assert read_artifact(list_folder(artifact(files | {"fit.py": "print(1)\n"}))).plan.left_out


PIECES = {
    "README.md": "\n|\n\n|```\n|`|# |- |$ | |python |fit.py|a/|../|cd |make|snakemake |for x in |; do |; done"
    "|&&|export |A=|$A|<a>|[|]|'|\"|\\|run |or |git clone |cmake |cc |tar |mkdir |docker run i |source |-m "
    "|*|é|(|./|<<E",
    "Makefile": "\n|\n\t| |a|b.c|:|=|%|$(|)|$<|$@|,|ifeq (|else|endif|define |endef|include Makefile"
    "|foreach |wildcard |word |make |-C |python fit.py|;|\\|#|.c.o|A",
    "Snakefile": "\n|\n  |\n    |rule a:|input:|output:|shell:|script:|include:|configfile:|'a'|'{x}'|'{'"
    "|,|expand(|)|x=|+|[|]|config|rules.a.output|\"\"\"|f'{x}'|'Snakefile'",
    "main.nf": '\n|{|}|"""|\'|"|/*|//|params.a| = |fromPath(|)|from |conda |template |./main|$|${'
    "|python fit.py",
}


@pytest.mark.parametrize("name", PIECES)
@FUZZED
@given(data=st.data())
def test_any_text_gives_a_plan_on_lines_that_exist(tmp_path, name, data):
    text = "".join(data.draw(st.lists(st.sampled_from(PIECES[name].split("|")), max_size=40)))
    files = {
        "README.md": "`make` `snakemake` `nextflow run .`",
        "fit.py": "print(1)\n",
        "a/b.c": "",
        name: text,
    }
    facts = read_artifact(list_folder(write_files(tmp_path, files)))
    assert not [item for item in facts.unread if "could not make sense" in item.reason]
    places = [
        item.at for item in (*facts.plan.steps, *facts.plan.absences) if item.at and item.at.path == name
    ]
    assert all(1 <= (at.line or 1) <= text.count("\n") + 1 for at in places)
