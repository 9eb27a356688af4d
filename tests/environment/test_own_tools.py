"""We install what uv, Poetry and micromamba install, from the same files and the same index."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading

import pytest
import rattler
from support import program
from uv import find_uv_bin

from reprolens.artifact.reader import read_artifact
from reprolens.ecosystems.building.recipe import choose_recipe
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sources.listing import list_folder

PROJECT = '[project]\nname = "study"\nversion = "0"\nrequires-python = ">=3.12"\n'
GROUPS = '[dependency-groups]\ndev = ["lint"]\nplots = ["draw", {include-group = "io"}]\nio = ["read"]\n'
FLAT = {"data/a.csv": "a\n", "results/b.txt": "b\n"}


@pytest.fixture
def packages(index):
    for name in ("lint", "draw", "read"):
        index.wheel(name)
    index.wheel("pad", "1.0", day="2019-01-01")
    index.wheel("pad", "2.0", day="2022-01-01")
    index.wheel("left", needs=["pad<2"])
    return index


def _output(*words, folder, **variables):
    done = subprocess.run(words, cwd=folder, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def _by_uv(folder, *words):
    variables = {"UV_NO_CACHE": "1", "UV_PYTHON": sys.executable, "UV_PYTHON_DOWNLOADS": "never"}
    said = _output(find_uv_bin(), *words, folder=folder, **variables)
    return dict(re.findall(r"(?m)^ \+ ([\w-]+)==(\S+)", said))


@pytest.mark.parametrize("locked", [False, True])
@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('dependencies = ["left"]\n' + GROUPS, ""),
        ("dependencies = []\n" + GROUPS + '[tool.uv]\ndefault-groups = ["plots"]\n', ""),
        ("dependencies = []\n" + GROUPS + '[tool.uv]\ndefault-groups = "all"\n', ""),
        ('dependencies = ["left"]\n[tool.uv]\noverride-dependencies = ["pad>=2"]\n', ""),
        ('dependencies = ["pad"]\n[tool.uv]\nconstraint-dependencies = ["pad<2"]\n', ""),
        ('dependencies = ["pad"]\n[tool.uv]\nexclude-newer = "2020-06-01"\n', ""),
        (
            'dependencies = []\n[project.optional-dependencies]\ndev = ["draw"]\n'
            '[tool.uv]\ndev-dependencies = ["lint"]',
            "",
        ),
        (
            'dependencies = []\n[project.optional-dependencies]\nmore = ["draw"]\nrest = ["read"]\n',
            "--extra more",
        ),
    ],
)
def test_as_uv(artifact, environment, packages, text, options, locked):
    files = FLAT | {"pyproject.toml": PROJECT + text, "README.md": f"```sh\nuv sync {options}\n```\n"}
    theirs = _by_uv(folder := artifact(files), "sync", *options.split())
    if locked:
        packages.wheel("draw", "3.0")
    lock = {"uv.lock": (folder / "uv.lock").read_text()} if locked else {}
    assert environment(files | lock).built.packages == theirs != {}


def test_as_uv_with_an_index_for_one_package(artifact, environment, packages):
    with type(packages)() as own:
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        own.wheel("pad", "0.5")
        own.wheel("draw", "9.0")
        text = 'dependencies = ["left", "pad", "draw"]\n[tool.uv.sources]\n'
        text += 'pad = [{index = "none", marker = "sys_platform == \'win32\'"}, '
        text += '{index = "own", marker = "sys_platform != \'win32\'"}]\n'
        for name in ("own", "none"):
            text += f'[[tool.uv.index]]\nname = "{name}"\nurl = "{own.url}/{name}"\nexplicit = true\n'
        files = {"pyproject.toml": PROJECT + text}
        assert environment(files).built.packages["pad"] == "1.0"
        assert not own.requests
        ours = environment(files, network=True).built.packages
        assert ours == _by_uv(artifact(files), "sync") == {"left": "1.0", "pad": "0.5", "draw": "1.0"}
        own.shutdown()


def test_as_uv_with_a_standard_lock(artifact, environment, packages):
    text = 'lock-version = "1.0"\ncreated-by = "hand"\nextras = ["more"]\n'
    text += 'dependency-groups = ["plots", "dev"]\ndefault-groups = ["plots"]\n'
    for name, marker in {
        "draw": "'plots' in dependency_groups",
        "lint": "'dev' in dependency_groups",
        "read": "'more' in extras",
        "pad": "('dev' in dependency_groups or 'plots' in dependency_groups) and os_name == 'posix'",
    }.items():
        wheel = f"{name}-1.0-py3-none-any.whl"
        digest = hashlib.sha256(packages.files[wheel][0]).hexdigest()
        text += f'[[packages]]\nname = "{name}"\nversion = "1.0"\nmarker = "{marker}"\n'
        text += f'wheels = [{{url = "{packages.url}/files/{wheel}", hashes = {{sha256 = "{digest}"}}}}]\n'
    theirs = _by_uv(artifact({"pylock.toml": text}), "pip", "install", "--target=site", "-r", "pylock.toml")
    assert environment({"pylock.toml": text}).built.packages == theirs == {"draw": "1.0", "pad": "1.0"}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            '[tool.poetry.group.plots.dependencies]\ndraw = "*"\n'
            '[tool.poetry.dev-dependencies]\nlint = "^1.0"',
            "",
        ),
        (
            'read = {version = "*", optional = true}\nlint = {version = "*", optional = true}\n'
            '[tool.poetry.extras]\nmore = ["lint"]\n[tool.poetry.group.docs]\noptional = true\n'
            '[tool.poetry.group.docs.dependencies]\ndraw = "*"',
            "",
        ),
        (
            '[tool.poetry.group.docs]\noptional = true\n[tool.poetry.group.docs.dependencies]\ndraw = "*"',
            "--with docs",
        ),
    ],
)
def test_as_poetry(artifact, environment, packages, tmp_path, text, options):
    head = "[tool.poetry]\npackage-mode = false\n"
    head += f'[[tool.poetry.source]]\nname = "only"\nurl = "{packages.url}/simple"\n'
    files = {"pyproject.toml": f'{head}[tool.poetry.dependencies]\npython = "^3.12"\nleft = "*"\n{text}\n'}
    files["README.md"] = f"```sh\npoetry install {options}\n```\n"
    said = _output(
        *(sys.executable, "-m", "poetry", "install", "--dry-run", "--no-ansi", *options.split()),
        folder=artifact(files),
        PATH=f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
        POETRY_VIRTUALENVS_CREATE="false",
        POETRY_KEYRING_ENABLED="false",
        POETRY_CACHE_DIR=str(tmp_path / "poetry"),
    )
    theirs = dict(re.findall(r"(?m)- Installing ([\w-]+) \(([\d.]+)\)$", said))
    assert environment(files).built.packages == theirs != {}


@pytest.fixture
def two_channels(channels):
    channels.add("first", "shared", "1.0")
    channels.add("second", "shared", "2.0")
    channels.add("second", "needs-new", depends=["shared >=2"])
    channels.add("first", "tuned", depends=["__archspec 1.*"])
    channels.add("first/label/dev", "shared", "3.0")
    return channels


@pytest.mark.parametrize(
    ("order", "specs"),
    [
        ("first, second", "shared"),
        ("second, first", "shared"),
        ("first, second", "needs-new"),
        ("first, second", "'second::shared'"),
        ("first", "tuned"),
        ("first/label/dev, first", "shared"),
    ],
)
def test_as_micromamba(artifact, environment, two_channels, tmp_path, order, specs):
    files = {"environment.yml": f"channels: [{order}]\ndependencies: [{specs}]\n"}
    words = (
        "create",
        "--no-rc",
        "--dry-run",
        "--json",
        "-y",
        "-p",
        tmp_path / "env",
        "-f",
        "environment.yml",
    )
    alias = ("--channel-alias", two_channels.folder.as_uri(), "--root-prefix", tmp_path / "root")
    said = _output(program("micromamba"), *words, *alias, folder=artifact(files))
    linked = json.JSONDecoder().raw_decode(said)[0]["actions"]["LINK"]
    ours = environment(files, needs=(), channels=two_channels.allowed).built.packages
    assert ours == {package["name"]: package["version"] for package in linked}


def test_a_missing_gpu_is_never_the_artifacts_failure(environment, channels):
    channels.add("first", "kernels", depends=["__cuda >=12"])
    channels.add("first", "future", depends=["__cuda >=99"])
    made = environment({"environment.yml": "dependencies: [kernels]"}, needs=(), channels=channels.allowed)
    assert made.built.packages == {"kernels": "1.0"}
    with pytest.raises(InconclusiveError, match="GPU"):
        environment({"environment.yml": "dependencies: [future]"}, needs=(), channels=channels.allowed)


def test_a_pixi_lock_with_platform_aliases_and_a_label(environment, two_channels):
    host = rattler.Channel("first").base_url.removesuffix("/first/")
    lock = {
        "version": 7,
        "platforms": [{"name": "p1", "subdir": "osx-arm64"}, {"name": "p2", "subdir": "linux-64"}],
        "environments": {
            "default": {
                "channels": [{"url": f"{host}/first/label/dev/"}],
                "packages": {
                    "p1": [{"conda": f"{host}/first/osx-arm64/absent-1.0-0.conda"}],
                    "p2": [{"conda": f"{host}/first/label/dev/noarch/shared-3.0-0.tar.bz2"}],
                },
            }
        },
    }
    made = environment({"pixi.lock": json.dumps(lock)}, needs=(), channels=two_channels.allowed)
    assert made.built.packages == {"shared": "3.0"}


def test_a_rules_file_is_not_the_whole_environment(environment, packages, channels):
    channels.add("first", "unrelated")
    files = {
        "Snakefile": 'rule a:\n    conda: "envs/align.yaml"\n    shell: "true"\n',
        "envs/align.yaml": "channels: [bioconda]\ndependencies: [samtools]\n",
        "setup/requirements.txt": "draw",
    }
    assert environment(files, channels=channels.allowed).recipe.files[0] == "setup/requirements.txt"


def test_a_folder_is_found_from_the_top_and_printed_versions_declare_nothing(artifact):
    files = {
        "binder/requirements.txt": "-e .\n",
        "setup.py": "from setuptools import setup\nsetup(name='study')\n",
        "README.md": "Tested with sklearn 1.2.\n\n# Example\n\n```\nscipy 1.1.0\n```\n",
        "a.py": "import scipy, sklearn\n",
    }
    recipe = choose_recipe(read_artifact(list_folder(artifact(files))), ["a.py"])
    assert [item.local for item in recipe.requirements] == [""]
    assert [item.text for item in recipe.later] == ["scikit-learn==1.2.*"]


@pytest.mark.parametrize(
    ("path", "text", "folders"),
    [
        ("README.md", "```sh\npip install git+https://example.org/ann/study.git\n```\n", [""]),
        ("README.md", "```sh\npip install study\n```\n", [""]),
        ("binder/requirements.txt", "git+https://example.org/ann/study@main\n", [""]),
        ("binder/requirements.txt", "git+https://example.org/ann/other\n", [None]),
    ],
)
def test_a_line_that_names_the_project_installs_the_copy_at_hand(artifact, path, text, folders):
    files = {
        "binder/runtime.txt": "python-3.12",
        "setup.py": "from setuptools import setup\nsetup(name='study')\n",
    }
    recipe = choose_recipe(read_artifact(list_folder(artifact(files | {path: text}))), [])
    assert [item.local for item in (*recipe.requirements, *recipe.later)] == folders
