"""What is read from each format of dependency file and recipe."""

import json

import pytest

from reprolens.ecosystems import read_environment
from reprolens.readers.project_files import ProjectFiles
from reprolens.sources.listing import list_folder

COMMIT = "3f9a1c07be52d84e6a90c1f7d2b35e8a4c6d7f01"
HOST = "https://packages.riverlab.example"


@pytest.fixture
def read(artifact):
    def read_files(files):
        listing = list_folder(artifact(files))
        return read_environment(ProjectFiles(listing, listing.files))

    return read_files


def listed(manifest):
    return [f"{r.name}{r.versions}" + (f" ({r.group})" if r.optional else "") for r in manifest.requirements]


FORMATS = {
    "requirements": (
        {"requirements.txt": "# arrays\nNumPy == 1.26.4  # pinned\nscikit_learn>=1.2\n\ntqdm\n"},
        ["numpy==1.26.4", "scikit-learn>=1.2", "tqdm"],
        [],
    ),
    "conda": (
        {
            "envs/tide.yaml": "dependencies:\n- python=3.10\n- conda-forge::numpy 1.26.4 py310_0\n"
            "- scipy=1.12\n- pandas >=2, <3\n- pip:\n  - lmfit==1.3.1\n"
        },
        ["python==3.10.*", "numpy==1.26.4", "scipy==1.12.*", "pandas>=2,<3", "lmfit==1.3.1"],
        ["==3.10.*"],
    ),
    "conda-list": (
        {"requirements.txt": "# platform: linux-64\npython=3.9.7=h12_1\nlmfit=1.3.1=pypi_0\n"},
        ["python==3.9.7", "lmfit==1.3.1"],
        ["==3.9.7"],
    ),
    "conda-explicit": (
        {"spec-file.txt": f"@EXPLICIT\n{HOST}/main/linux-64/scikit-learn-1.4.2-py311_0.conda#ab12\n"},
        ["scikit-learn==1.4.2"],
        [],
    ),
    "setup.cfg": (
        {
            "setup.cfg": "[options]\npython-requires = >=3.9\ninstall_requires = numpy; scipy>=1\n"
            "[options.extras_require]\nplot =\n  seaborn\n"
        },
        ["numpy", "scipy>=1", "seaborn (plot)"],
        [">=3.9"],
    ),
    "pyproject": (
        {
            "pyproject.toml": "[tool.poetry.dependencies]\npython = '~3.10'\nnumpy = '^1.26'\n"
            "lmfit = {version = '^0.9.2', optional = true}\ntqdm = '*'\n"
            "[dependency-groups]\ntest = ['pytest', {include-group = 'lint'}]\n"
        },
        ["pytest (test)", "numpy>=1.26,<2", "lmfit>=0.9.2,<0.10 (optional)", "tqdm"],
        [">=3.10,<3.11"],
    ),
    "pipfile": (
        {
            "Pipfile": "[packages]\nnumpy = '==1.26.4'\n[dev-packages]\nblack = '*'\n"
            "[requires]\npython_version = '3.11'\n"
        },
        ["numpy==1.26.4", "black (dev)"],
        ["==3.11.*"],
    ),
    "pixi": (
        {
            "pixi.toml": "[dependencies]\npython = '3.12.*'\n[pypi-dependencies]\nlmfit = '>=1'\n"
            "[target.win-64.dependencies]\npywin32 = '*'\n"
        },
        ["python==3.12.*", "lmfit>=1", "pywin32 (win-64)"],
        ["==3.12.*"],
    ),
    "description": (
        {
            "DESCRIPTION": "Package: tide\nDepends: R (>= 4.1), stats\n"
            "Imports:\n  zoo (>= 1.8-12),\n  data.table\n"
            "Suggests: knitr\n"
        },
        ["zoo>=1.8.12", "data.table", "knitr (suggests)"],
        [">=4.1"],
    ),
    "install.R": (
        {"binder/install.R": "pkgs <- c('zoo', 'lme4')\ninstall.packages(pkgs)\n"},
        ["zoo", "lme4"],
        [],
    ),
    "julia-project": (
        {"Project.toml": "[deps]\nCSV = '1'\nRandom = '2'\n[compat]\nCSV = '0.9, 0.10'\njulia = '1.9'\n"},
        ["CSV>=0.9,<0.11"],
        [">=1.9,<2"],
    ),
    "version-file": ({"runtime.txt": "r-4.1-2021-10-01\n"}, [], ["==4.1.*"]),
}

LOCKS = {
    "pipfile.lock": {"Pipfile.lock": json.dumps({"default": {"numpy": {"version": "==1.26.4"}}})},
    "poetry.lock": {
        "poetry.lock": '[[package]]\nname = "numpy"\nversion = "1.26.4"\nfiles = [\n'
        '    {file = "numpy.whl", hash = "sha256:ab"},\n]\n'
    },
    "uv.lock": {
        "uv.lock": '[[package]]\nname = "tide"\nversion = "0.1"\nsource = { editable = "." }\n'
        'dependencies = [{ name = "numpy" }]\n'
        f'[[package]]\nname = "numpy"\nversion = "1.26.4"\nsource = {{ registry = "{HOST}" }}\n'
    },
    "pylock": {"pylock.toml": "[[packages]]\nname = 'numpy'\nversion = '1.26.4'\n"},
    "conda-lock": {
        "conda-lock.yml": "package:\n"
        f"- {{platform: osx-64, manager: conda, url: '{HOST}/c/osx-64/numpy-1.0-py_0.conda'}}\n"
        f"- {{platform: linux-64, manager: conda, url: '{HOST}/c/linux-64/numpy-1.26.4-py_0.conda'}}\n"
    },
    "pixi.lock": {
        "pixi.lock": "environments:\n  default:\n    packages:\n      linux-64:\n"
        f"      - pypi: {HOST}/numpy-1.26.4-cp311-cp311-linux_x86_64.whl\npackages:\n- name: numpy\n"
    },
    "renv.lock": {"renv.lock": json.dumps({"Packages": {"numpy": {"Version": "1.26-4"}}})},
    "packrat.lock": {"packrat/packrat.lock": "RVersion: 3.6.1\n\nPackage: numpy\nVersion: 1.26.4\n"},
    "julia-manifest": {"Manifest.toml": "[[numpy]]\nversion = '1.26.4'\n[[Random]]\nuuid = '1'\n"},
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_its_requirements_and_runtime(read, name):
    files, requirements, runtimes = FORMATS[name]
    (manifest,) = read(files).manifests
    assert (manifest.format, listed(manifest), manifest.problems) == (name, requirements, ())
    assert [found.specifier for found in manifest.runtimes] == runtimes


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_file_saved_on_windows_reads_the_same(read, name, encoding):
    files = FORMATS[name][0]
    saved = {path: text.replace("\n", "\r\n").encode(encoding) for path, text in files.items()}
    assert read(saved) == read(files)


@pytest.mark.parametrize("name", LOCKS)
def test_each_lock_gives_its_exact_versions(read, name):
    (manifest,) = read(LOCKS[name]).manifests
    assert (manifest.format, manifest.locked, listed(manifest)) == (name, True, ["numpy==1.26.4"])


def test_a_lock_keeps_other_systems_and_development_apart(read):
    lock = (
        "[[package]]\nname = 'tide'\nsource = { virtual = '.' }\n"
        "dependencies = [{ name = 'dask', extra = ['array'] },"
        " { name = 'pywin32', marker = 'os_name == \"nt\"' }]\n"
        "[[package]]\nname = 'dask'\noptional-dependencies = { array = [{ name = 'numpy' }] }\n"
    ) + "".join(f"[[package]]\nname = '{name}'\n" for name in ("numpy", "pywin32", "pytest"))
    (manifest,) = read({"uv.lock": lock}).manifests
    assert listed(manifest) == ["dask", "numpy", "pywin32", "pytest (dev)"]
    assert [item.marker for item in manifest.requirements] == [None, None, 'os_name == "nt"', None]


def test_a_requirements_file_is_kept_faithfully(read):
    text = (
        f"--extra-index-url={HOST}/simple\n-c limits.txt\n-e ../lib[plot]\n"
        "dask[array]>=2024 ; python_version >= '3.9'\n"
        f"git+https://git.riverlab.example/gauges.git@{COMMIT}#egg=gauges\n"
        "six==1.16.0 \\\n  --hash=sha256:ab12\n"
    )
    manifest = read({"env/requirements.txt": text, "env/limits.txt": "numpy<2\n"}).manifests[0]
    library, dask, gauges, six = manifest.requirements
    assert (library.local, library.editable, library.extras) == ("lib", True, ("plot",))
    assert (dask.extras, dask.marker, dask.at.line) == (("array",), 'python_version >= "3.9"', 4)
    assert (gauges.name, gauges.pin, gauges.local) == ("gauges", "exact", None)
    assert (six.hashes, six.at.line) == (("sha256:ab12",), 6)
    assert [item.text for item in manifest.constraints] == ["numpy<2"]
    assert [(o.name, o.value) for o in manifest.index_options] == [("--extra-index-url", f"{HOST}/simple")]


def test_includes_never_leave_the_artifact_and_may_loop(read, tmp_path):
    (tmp_path / "outside.txt").write_text("stolen\n")
    text = f"-r ../outside.txt\n-r {tmp_path}/outside.txt\n-r b.txt\n"
    (manifest,) = read({"requirements.txt": text, "b.txt": "-r requirements.txt\nnumpy\n"}).manifests
    assert listed(manifest) == ["numpy"]
    assert [problem.kind for problem in manifest.problems] == ["outside-include"] * 2


@pytest.mark.parametrize(
    "body",
    [
        "with open('requirements.txt') as f:\n    needs = f.read().splitlines()",
        "needs = [line.strip() for line in open(os.path.join(HERE, 'requirements.txt'))]",
        "needs = (Path(__file__).parent / 'requirements.txt').read_text().split('\\n')",
        "def load(name='requirements.txt'):\n    out = []\n    for line in open(name):\n"
        "        out.append(line)\n    return out\nneeds = load()",
        "needs = []\nneeds += ['numpy>=1.20']",
        "needs = '''\n  numpy>=1.20\n'''.split()",
        "print 'building'\nneeds = ['numpy' + '>=1.20']",
    ],
)
def test_setup_py_is_worked_out_without_running(read, body):
    source = f"import setuptools\n{body}\nmeta = dict(install_requires=needs)\nsetuptools.setup(**meta)\n"
    manifest = read({"setup.py": source, "requirements.txt": "numpy>=1.20\n"}).manifests[1]
    assert (listed(manifest), manifest.complete) == (["numpy>=1.20"], True)


def test_conditions_in_setup_py_become_markers(read):
    source = (
        "from setuptools import setup\nneeds = ['numpy']\n"
        "if sys.platform == 'win32':\n    needs.append('pywin32')\n"
        "if has_gpu():\n    needs = needs + ['cupy']\nsetup(install_requires=needs + more())\n"
    )
    (manifest,) = read({"setup.py": source}).manifests
    assert listed(manifest) == ["numpy", "pywin32", "cupy (conditional)"]
    assert [item.marker for item in manifest.requirements] == [None, 'sys_platform == "win32"', None]
    assert not manifest.complete


@pytest.mark.parametrize(
    "files",
    [
        {"system_requirements.txt": "You need a computer\nwith 8 GB of memory\n"},
        {"packages.txt.bak": "numpy\n", "env_samples.txt": "soil\nwater\n"},
        {"secondary.txt": "depth>=3\n"},
        {"Chart.yaml": "dependencies:\n  - name: redis\n", "environment.py": "x = 1\n"},
        {"setup.py": "def setup():\n    print('ready')\nsetup()\n", "setup.cfg": "[flake8]\nselect = E\n"},
        {"DESCRIPTION": "A study of tides.\n", ".python-version": "tide-env\n"},
    ],
)
def test_files_that_only_share_a_name_are_passed_over(read, files):
    environment = read(files)
    assert (environment.manifests, environment.unread) == ((), ())


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "environment.yml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
        ),
        ("environment.yml", "dependencies: " + "[" * 100_000),
        ("pyproject.toml", "a = " + "[" * 100_000),
        ("pyproject.toml", "a = " + "9" * 5000),
        ("requirements.txt", b"\0\1\2\xff" * 100),
    ],
    ids=["aliases", "depth", "toml-depth", "toml-number", "binary"],
)
def test_input_past_the_limits_is_listed_as_unread(read, path, text):
    assert read({path: text}).unread == (path,)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "Dockerfile",
            "from --platform=linux/amd64 python:3.11-slim\nrun <<EOF\npip install numpy\nEOF\n",
            (True, True, ["==3.11.*"]),
        ),
        (
            "Containerfile",
            'FROM ubuntu:jammy\nRUN ["apt-get", "install", "python3.9"]\n',
            (True, True, ["==3.9.*"]),
        ),
        (
            "gpu.dockerfile",
            "ARG V\nFROM rocker/r-ver:${V:-4.3.2}\nRUN mkdir /app\n",
            (True, False, ["==4.3.2"]),
        ),
        (
            "Dockerfile.dev",
            "FROM localhost:5000/base\nRUN true \\\n# why\n && conda install python=3.8\n",
            (False, True, ["==3.8.*"]),
        ),
        ("Dockerfile", "# escape=`\nFROM base:1\nRUN echo `\n && pip install numpy\n", (True, True, [])),
        ("tide.def", "Bootstrap: docker\nFrom: python:3\n%post\n  pip install numpy\n", (False, True, [])),
        ("compose.yaml", "services:\n  app:\n    image: julia:1.9\n", (True, False, ["==1.9.*"])),
        (
            ".devcontainer/devcontainer.json",
            '{// ours\n"image": "x.example/python:1-3.12",}',
            (True, False, ["==3.12.*"]),
        ),
    ],
)
def test_recipes(read, path, text, expected):
    (recipe,) = read({path: text}).containers
    assert (recipe.pinned, recipe.installs, [found.specifier for found in recipe.runtimes]) == expected


def test_a_conda_file_is_found_below_a_long_header(read):
    (manifest,) = read({"tide_env.yml": "# licence\n" * 500 + "dependencies:\n  - numpy\n"}).manifests
    assert [item.name for item in manifest.requirements] == ["numpy"]
