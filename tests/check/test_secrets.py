"""A secret is planted in every place that a record can quote, and sought in every output."""

import json

import pytest
from support import cli, notebook, program

import reprolens
from reprolens.reports.render import FORMATS

SECRET = "Hunt3rCanary22"
COMMANDS = [
    f"python main.py --db postgresql://me:{SECRET}@localhost/x",
    f"python main.py --password {SECRET}",
    f"python main.py --db-password='{SECRET}'",
    f"python main.py --api-token {SECRET}",
    f"python main.py db.password={SECRET}",
    f"PGPASSWORD={SECRET} python main.py",
    f"export HF_TOKEN={SECRET}\npython main.py",
    f"curl -u me:{SECRET} -o a.csv https://data.example/a.csv\npython main.py",
    f"curl -H 'Authorization: Bearer {SECRET}' -o a.csv https://data.example/a.csv\npython main.py",
    f"wget 'https://data.example/a.csv?token={SECRET}'\npython main.py",
    f"mysql -u me -p{SECRET} tides < load.sql\npython main.py",
    f"python absent.py --password {SECRET} --input <FILE>",
    f"pip install -i https://me:{SECRET}@index.example/simple -r absent.txt\npython main.py",
]
ADDRESS = f"https://me:{SECRET}@data.example/a.csv"
PLANTED = {
    "script": {"main.py": f"import pandas\npandas.read_csv('{ADDRESS}'); open('absent.csv')\n"},
    "path": {"main.py": f"password = '{SECRET}'\nopen('/home/me/{SECRET}/a.csv')\n"},
    "file name": {"main.py": f"password = '{SECRET}'\n", f"{SECRET}.ipynb": "{"},
    "notebook": {"a.ipynb": notebook([f"!wget {ADDRESS} && samtools view a.bam"])},
    "shell": {"run.sh": f"python absent.py --password {SECRET}\n"},
    "makefile": {"Makefile": f"all:\n\twget {ADDRESS}\n\tpython absent.py --password {SECRET}\n"},
    "requirements": {"requirements.txt": f"a @ git+git://me:{SECRET}@git.example/a.git\n", "a.py": "1"},
    "dockerfile": {"Dockerfile": f"FROM python\nRUN pip install -i {ADDRESS} six\n", "a.py": "1"},
    "link": {"README.md": f"# Data\n\nThe data is [here]({ADDRESS}).\n", "a.py": "open('a.csv')"},
    "waiver": {
        "main.py": "open('a.csv')",
        "reprolens.toml": f"[[waive]]\nrule = 'missing-input'\nreason = 'Get it at {ADDRESS}'\n",
    },
}


def documented(command, script="print(1)\n"):
    return {"README.md": f"## Usage\n\n```sh\n{command}\n```\n", "main.py": script}


def formats_that_show(secret, report):
    return [name for name in FORMATS if secret in reprolens.render(report, name, verbose=True)]


@pytest.mark.parametrize("files", [*map(documented, COMMANDS), *PLANTED.values()], ids=[*COMMANDS, *PLANTED])
def test_no_format_shows_it(artifact, files):
    assert formats_that_show(SECRET, reprolens.check(artifact(files), digests=True)) == []


@pytest.mark.parametrize("password", ["hunter", "secret123", "my pass phrase"])
def test_a_weak_password_is_hidden_too(artifact, password):
    report = reprolens.check(artifact(documented(f"python main.py --password '{password}'")))
    assert "main.py" in " ".join(report.inventory.steps[0].command)
    assert formats_that_show(password, report) == []


@pytest.mark.parametrize("option", ["--pad-token eos", "--max-token 512", "--low-pass 30", "--key name"])
def test_a_setting_with_a_like_name_is_shown(artifact, option):
    report = reprolens.check(artifact(documented(f"python main.py {option}")))
    assert option in " ".join(report.inventory.steps[0].command)


def test_no_export_of_a_store_shows_it(artifact, tmp_path):
    folders = [artifact(files) for files in (documented(COMMANDS[0]), *PLANTED.values())]
    assert cli("batch", *folders, "--store", tmp_path / "s.db", "--workers=1").exit_code == 0
    for name in ("jsonl", "csv", "html"):
        exported = cli("export", tmp_path / "s.db", "--format", name).stdout
        assert "artifact1" in exported
        assert SECRET not in exported


def test_a_run_hides_what_the_program_prints_and_still_passes_it_on(artifact, tmp_path):
    program("bwrap")
    script = (
        "import sys\nprint('given', sys.argv[2])\nraise ValueError(f'{sys.argv[2]} {len(sys.argv[2])}')\n"
    )
    folder = artifact(documented(COMMANDS[1], script))
    result = cli("run", folder, "--format=json", "--runs=1", "--logs", tmp_path / "logs")
    assert f"[redacted] {len(SECRET)}" in json.loads(result.stdout)["outcome"]["failures"][0]["message"]
    assert SECRET not in result.output + "".join(log.read_text() for log in (tmp_path / "logs").iterdir())


def test_an_error_message_hides_it(tmp_path):
    result = cli("check", tmp_path / f"token={SECRET}")
    assert result.exit_code == 2
    assert SECRET not in result.output
