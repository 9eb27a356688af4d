"""The GitHub Action, the pre-commit hook and shell completion."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support import ROOT, cli, program, write_files

BLOCKED = {"fit.py": "print(open('gone.csv').read())\n"}
ACTION = (ROOT / "action.yml").read_text()


def git(folder, *arguments):
    identity = ["-c", "user.name=Tests", "-c", "user.email=tests@example.org"]
    subprocess.run([program("git"), "-C", folder, *identity, *arguments], check=True, capture_output=True)


def test_actionlint_accepts_the_action_and_its_steps(artifact):
    action = yaml.safe_load(ACTION)
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    # actionlint reads only workflows, so one job uses the action and another holds its steps.
    jobs = {
        "uses": {"steps": [{"uses": "./", "with": dict.fromkeys(inputs, "x")}]},
        "steps": {"steps": action["runs"]["steps"]},
    }
    workflow = {
        "on": {"workflow_call": {"inputs": inputs}},
        "jobs": {name: {"runs-on": "ubuntu-latest", **job} for name, job in jobs.items()},
    }
    folder = artifact({"action.yml": ACTION, ".github/workflows/check.yml": yaml.safe_dump(workflow)})
    git(folder, "init")
    result = subprocess.run([program("actionlint")], cwd=folder, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize(("gate", "status"), [("true", 1), ("false", 0)])
def test_the_actions_script_writes_reports_and_applies_the_gate(artifact, tmp_path, gate, status):
    step = yaml.safe_load(ACTION)["runs"]["steps"][-1]
    (tmp_path / "reprolens").symlink_to(sys.prefix)
    summary, outputs = tmp_path / "summary.md", tmp_path / "outputs"
    environment = dict.fromkeys(step["env"], "") | {
        "ARTIFACT": str(artifact(BLOCKED)),
        "FAIL_ON_BLOCKERS": gate,
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(summary),
        "GITHUB_OUTPUT": str(outputs),
    }
    result = subprocess.run([program("bash"), "-e", "-c", step["run"]], env=os.environ | environment)
    written = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
    assert result.returncode == status
    assert "missing-input" in summary.read_text()
    assert json.loads(Path(written["sarif"]).read_text())["version"] == "2.1.0"


def test_the_hook_stops_a_commit_until_the_blocker_is_fixed(artifact, tmp_path):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    # The installed reprolens stands in for the environment that pre-commit would build.
    config = {
        "repos": [
            {
                "repo": "local",
                "hooks": [hook | {"language": "system", "language_version": "default"} for hook in hooks],
            }
        ]
    }
    folder = artifact(BLOCKED | {".pre-commit-config.yaml": yaml.safe_dump(config)})
    git(folder, "init")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def pre_commit():
        git(folder, "add", ".")
        environment = os.environ | {"PATH": path, "PRE_COMMIT_HOME": str(tmp_path / "home")}
        return subprocess.run(
            ["pre-commit", "run"], cwd=folder, env=environment, capture_output=True, text=True
        )

    blocked = pre_commit()
    write_files(folder, {"gone.csv": "hour,level\n0,1\n"})
    assert (blocked.returncode, pre_commit().returncode) == (1, 0)
    assert "missing-input" in blocked.stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ch", "check"), ("check --format sa", "sarif"), ("explain dep_", "dep_pinning")],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"reprolens {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert cli(env={"_REPROLENS_COMPLETE": "bash_complete", **words}).stdout == f"plain,{offered}\n"
