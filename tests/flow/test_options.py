"""A step's words reach its script through each library for options."""

import argparse
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

DECLARATIONS = """
p = argparse.ArgumentParser(exit_on_error=False)
p.add_argument('name', nargs='?', default='anon')
p.add_argument('-d', '--data-file', default='a.csv')
p.add_argument('--steps', type=int, default=3)
p.add_argument('--solver', choices=['euler', 'newton'], default='euler')
p.add_argument_group('more').add_argument('--fast', action='store_true')
p.add_argument('--seeds', type=int, nargs='+', default=[1])
"""
SHOWN = "f'{a.name} {a.data_file} {a.steps} {a.solver} {a.fast} {a.seeds[-1]}'"
ARGPARSE = f"import argparse\n{DECLARATIONS}\na = p.parse_args()\nopen({SHOWN})\n"
WORDS = "x 7 -d --data-file --data=b --steps --st --s --solver newton --fast --seeds --other -dq -1"
PARSER = "import argparse\np = argparse.ArgumentParser()\n"


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(WORDS.split()), max_size=5))
def test_words_mean_what_they_mean_to_argparse(follow, words):
    names = {"argparse": argparse}
    exec(DECLARATIONS, names)
    followed = follow(shlex.join(["python", "fit.py", *words]), ARGPARSE)
    refusals = [
        event for event in followed.events if getattr(event, "kind", "") in ("unknown-flag", "bad-value")
    ]
    try:
        names["a"] = names["p"].parse_args(words)
    except argparse.ArgumentError:
        assert refusals
    else:
        assert (followed.opened, refusals) == ([eval(SHOWN, names)], [])


SUBCOMMANDS = """
import argparse
def train(a): open(a.data)
p = argparse.ArgumentParser()
commands = p.add_subparsers(dest='command')
t = commands.add_parser('train')
t.add_argument('--data', required=True)
t.add_argument('--steps')
t.set_defaults(run=train)
a = p.parse_args()
a.run(a)
"""
CLICK = """
import click
@click.command()
@click.option('--data', '-d', default='a.csv')
@click.option('--solver', type=click.Choice(['euler', 'newton']), default='euler')
@click.option('--fast/--no-fast', default=True)
@click.argument('name')
def main(data, solver, fast, name):
    open(f'{name} {data} {solver} {fast}')
main()
"""
CLICK_GROUP = """
import click
@click.group()
def cli(): pass
@cli.command()
@click.option('--data', default='a.csv')
def fit_all(data): open(data)
cli()
"""
TYPER = """
import typer
from typing import Annotated
app = typer.Typer()
@app.command()
def main(name: str, data_file: str = 'a.csv',
         steps: Annotated[int, typer.Option('-s')] = 1, fast: bool = False):
    open(f'{name} {data_file} {steps} {fast}')
app()
"""
ABSEIL = """
from absl import app, flags
FLAGS = flags.FLAGS
flags.DEFINE_string('data', 'a.csv', '')
flags.DEFINE_enum('solver', 'euler', ['euler', 'newton'], '')
flags.DEFINE_bool('fast', True, '')
def main(_): open(f'{FLAGS.data} {FLAGS.solver} {FLAGS.fast}')
app.run(main)
"""
FIRE = """
import fire
def train(name, data_file='a.csv'): open(f'{name} {data_file}')
fire.Fire({'train': train})
"""
OPTPARSE = """
import optparse
p = optparse.OptionParser()
p.add_option('-n', dest='steps', type='int', default=1)
o, rest = p.parse_args()
open(f'{rest[0]} {o.steps + 1}')
"""
ARGV = "import sys\nif len(sys.argv) > 1:\n    open(sys.argv[1])\nelse:\n    open('a.csv')\n"


@pytest.mark.parametrize(
    ("code", "words", "opened"),
    [
        (SUBCOMMANDS, "train --data b.csv", "b.csv"),
        (CLICK, "x -d b.csv --no-fast", "x b.csv euler False"),
        (CLICK_GROUP, "fit-all --data b.csv", "b.csv"),
        (TYPER, "x --data-file b.csv -s 4 --fast", "x b.csv 4 True"),
        (ABSEIL, "--data=b.csv --nofast --solver newton", "b.csv newton False"),
        (FIRE, "train x --data-file b.csv", "x b.csv"),
        (OPTPARSE, "-n 2 x", "x 3"),
        (ARGV, "b.csv", "b.csv"),
        (ARGV, "", "a.csv"),
    ],
    ids=lambda value: value.split()[1] if "\n" in value else value,
)
def test_values_arrive(follow, code, words, opened):
    followed = follow(f"python fit.py {words}", code)
    assert (followed.opened, followed.faults) == ([opened], [])


@pytest.mark.parametrize(
    ("code", "words", "fault"),
    [
        (ARGPARSE, "--stpes 3", ("unknown-flag", "--stpes")),
        (ARGPARSE, "--solver rk4", ("bad-value", "--solver rk4")),
        (ARGPARSE, "--steps 1e3", ("bad-value", "--steps 1e3")),
        (SUBCOMMANDS, "train --steps 1", ("missing-flag", "--data")),
        (SUBCOMMANDS, "test", ("bad-value", "test")),
        (CLICK, "x --solver rk4", ("bad-value", "--solver rk4")),
        (OPTPARSE, "x --steps 2", ("unknown-flag", "--steps")),
        (CLICK, "x --dat b.csv", ("unknown-flag", "--dat")),
        (CLICK, "--no-fast", ("missing-flag", "name")),
        (TYPER, "x --data_file b.csv", ("unknown-flag", "--data_file")),
        (ABSEIL, "--solver=rk4", ("bad-value", "--solver rk4")),
        (FIRE, "train x --steps 3", ("unknown-flag", "--steps")),
    ],
    ids=lambda value: value.split()[1] if "\n" in value else str(value),
)
def test_what_a_script_refuses(follow, code, words, fault):
    assert follow(f"python fit.py {words}", code).faults == [fault]


@pytest.mark.parametrize(
    "line",
    [
        "import lightning; lightning.Trainer.add_argparse_args(p)",
        "p._action_groups.pop().add_argument('--gpus')",
        "import plugins; plugins.chosen().extend(p)",
        "for key in __import__('os').listdir(): p.add_argument('--' + key)",
        "if __import__('os').cpu_count() > 1: p.add_argument('--gpus')",
        "import sys; sys.argv = ['fit']; p.add_argument('--gpus')",
    ],
)
def test_a_parser_that_may_have_more_options_refuses_nothing(follow, line):
    code = f"{PARSER}{line}\nprint(p.parse_args().gpus)\n"
    assert follow("python fit.py --gpus 2", code).faults == []


def test_choices_that_a_decorator_registers(follow):
    code = "NETS = {'small': 1}\ndef add(f): NETS[f.__name__] = f\n@add\ndef wide(): pass\n"
    code += PARSER + "p.add_argument('--net', choices=list(NETS))\np.parse_args()"
    assert follow("python fit.py --net wide", code).faults == []


@pytest.mark.parametrize("words", ["--solver euler/newton", "--options", "--solver <name>"])
def test_what_a_reader_fills_in_is_not_refused(follow, words):
    assert follow(f"python fit.py {words}", ARGPARSE).faults == []


def test_known_args_leaves_others_alone(follow):
    code = PARSER + "p.add_argument('--data')\nopen(p.parse_known_args()[0].data)"
    followed = follow("python fit.py --gpus 2 --data b.csv", code)
    assert (followed.opened, followed.faults) == (["b.csv"], [])


def test_words_that_a_script_passes_on_are_not_missed(follow):
    code = PARSER + "p.add_argument('--data', required=True)\np.parse_args()"
    assert follow("bash run.sh", code, {"run.sh": "python fit.py $(cat flags.txt)\n"}).faults == []


@pytest.mark.parametrize(
    ("use", "is_found"),
    [
        ("print(a.rate)", True),
        ("print(vars(a)['rate'])", True),
        (
            "class Net:\n    def __init__(self, o): self.o = o\n    def fit(self): self.o.rate\nNet(a).fit()",
            True,
        ),
        ("a.rate = 1\nprint(a.rate)", False),
        ("vars(a).update(rate=1)\nprint(a.rate)", False),
        ("for k, v in {'seed': 1, 'rate': 2}.items(): setattr(a, k, v)\nprint(a.rate)", False),
        ("import json\nfor k, v in json.loads(input()).items(): setattr(a, k, v)\nprint(a.rate)", False),
        ("if hasattr(a, 'rate'): print(a.rate)", False),
        ("if 'rate' in a: print(a.rate)", False),
        ("print(getattr(a, 'rate', 1))", False),
        ("try: a.rate\nexcept AttributeError: pass", False),
        ("if a.steps > 5: print(a.rate)", False),
        ("def tune(o): o.rate = 1\n{'x': tune}[input()](a)\nprint(a.rate)", False),
    ],
)
def test_an_option_that_nothing_declares(follow, use, is_found):
    code = f"{PARSER}p.add_argument('--steps', default=3)\na = p.parse_args()\n{use}"
    faults = [subject for kind, subject in follow("python fit.py", code).faults if kind != "keyboard"]
    assert faults == ["rate"] * is_found
