"""What each builder installs, and what it keeps from the code that it runs."""

import gzip
import subprocess
import uuid
from datetime import date

import pytest
from support import program, write_files

from reprolens.ecosystems.building.tools import kernel_mounts, pytest_mounts
from reprolens.sandbox.faults import InstallError

SECRET = "only-the-user-knows"


@pytest.fixture
def snoop(site, monkeypatch, tmp_path):
    """Shell code that prints what it can get of the user's, and of the test's own server."""
    monkeypatch.setenv("USERS_TOKEN", SECRET)
    (tmp_path / "private").write_text(SECRET)
    reach = f"echo GET /reached >/dev/tcp/127.0.0.1/{site.server_port} && echo reached"
    return f"echo looked; id -u; env; cat {tmp_path}/private; {reach}; true"


def assert_confined(seen):
    assert seen.startswith("looked\n")
    assert seen.split("\n")[1] != "0"
    assert SECRET not in seen
    assert "reached" not in seen
    assert "REPROLENS_CRAN" not in seen


def test_link_scripts_run_in_the_sandbox_and_in_order(environment, channels, snoop):
    channels.add(
        "one",
        "base",
        files={"bin/.base-post-link.sh": f"({snoop}) >$PREFIX/seen; echo x >$PREFIX/share/base"},
    )
    channels.add(
        "one", "above", depends=["base"], files={"bin/.above-post-link.sh": "cp $PREFIX/seen $PREFIX/copy"}
    )
    channels.add("one", "broken", files={"bin/.broken-post-link.sh": "exit 1"})
    files = {"environment.yml": "dependencies: [above, broken]"}
    made = environment(files, needs=(), channels=channels.allowed, network=True)
    assert_confined(made.run("cat /env/copy").stdout)
    assert [item.named for item in made.built.left_out] == ["broken"]
    assert [file.read_text() for file in made.session.cache.glob("conda/packages/base*/share/base")] == [
        "one"
    ]


def test_a_program_comes_from_conda_and_one_that_is_absent_stops_nothing(environment, channels):
    script = "cd $PREFIX; printf '#!/bin/sh\\necho sampled' >bin/jags; chmod +x bin/jags; echo x >share/jags"
    channels.add("one", "jags", files={"bin/.jags-post-link.sh": script})
    needs = ("program:sbcl", "program:unheard-of")
    made = environment({"run.sh": "jags model.cmd\n"}, needs=needs, channels=channels.allowed)
    assert made.run("jags").stdout == "sampled\n"
    assert [item.named for item in made.built.left_out] == ["sbcl"]
    assert not made.run("echo >>$(command -v jags)").ok
    assert [file.read_text() for file in made.session.cache.glob("conda/packages/jags*/share/jags")] == [
        "one"
    ]


@pytest.fixture
def cran(site, archive, monkeypatch):
    """Publishes a package in a folder of a CRAN and Bioconductor on loopback."""
    monkeypatch.setenv("REPROLENS_CRAN", f"{site.url}/cran")
    monkeypatch.setenv("REPROLENS_BIOCONDUCTOR", f"{site.url}/bioc")
    listed = {}

    def publish(place, name, version, code="", imports="", *, archived=False):
        about = f"Package: {name}\nVersion: {version}\nImports: {imports}\n"
        whole = about + "Title: A\nDescription: B.\nLicense: MIT\nAuthor: C\nMaintainer: C <c@example.org>\n"
        files = {
            "DESCRIPTION": whole,
            "NAMESPACE": "export(value)\n",
            "R/a.R": f"value <- '{version}'\n{code}\n",
        }
        data = archive({f"{name}/{path}": text for path, text in files.items()})
        listed[place] = listed.get(place, "") + ("" if archived else about + "\n")
        path = f"Archive/{name}/" * archived + f"{name}_{version}.tar.gz"
        write_files(
            site.folder / place / "src/contrib",
            {path: data, "PACKAGES.gz": gzip.compress(listed[place].encode())},
        )

    return publish


@pytest.mark.xdist_group("conda-forge")
def test_r_packages_come_from_conda_or_are_built_as_of_the_artifacts_day(environment, cran, site, snoop):
    cran(
        "cran/2021-06-01",
        "tidefit",
        "1.0",
        f"value <- system2('bash', c('-c', shQuote('{snoop}')), TRUE)",
        "tide.core, jsonlite",
    )
    cran("cran/2021-06-01", "tide.core", "0.5-1")
    cran("cran/latest", "tide.core", "2.0")
    cran("cran/latest", "tidebroken", "1.0", "stop('no good')")
    cran("bioc/3.13/bioc", "TideSeq", "1.2")
    files = {"DESCRIPTION": "Package: study\nImports: tidefit, TideSeq, tidebroken, tideabsent\n"}
    made = environment(files, needs=("r",), day=date(2021, 6, 1), network=True)
    assert (
        made.run("Rscript -e 'cat(tide.core::value, TideSeq::value, jsonlite::toJSON(1))'").stdout
        == "0.5-1 1.2 [1]"
    )
    assert_confined(made.run("Rscript -e 'writeLines(tidefit::value)'").stdout)
    assert not made.run("touch /r-built/tidefit/x || touch /r/x").ok
    # What does not build may be our fault; what no repository has is not.
    assert [item.named for item in made.built.left_out] == ["tidebroken"]
    assert made.built.left_out[0].may_provide("tidebroken", "r")
    assert not made.built.left_out[0].may_provide("tideabsent", "r")


@pytest.mark.xdist_group("conda-forge")
def test_a_lock_gets_its_versions_from_the_archive_and_its_bioconductor_release(environment, cran):
    cran("cran/latest", "tidefit", "2.0")
    cran("cran/latest", "tidefit", "1.0-3", archived=True)
    cran("bioc/3.18/bioc", "TideSeq", "1.4")
    lock = """{"Bioconductor": {"Version": "3.18"}, "Packages": {
        "tidefit": {"Version": "1.0-3", "Source": "Repository", "Repository": "CRAN"},
        "TideSeq": {"Version": "1.4", "Source": "Bioconductor", "Repository": "Bioconductor 3.18"}}}"""
    made = environment({"renv.lock": lock}, needs=("r",))
    assert made.run("Rscript -e 'cat(tidefit::value, TideSeq::value)'").stdout == "1.0-3 1.4"
    assert not made.built.doubt


def test_r_itself_is_found_under_a_date_before_the_channels_first(environment, channels):
    for version in ("3.5.1", "4.4.1"):
        channels.add("one", "r-base", version)
    channels.add("one", "r-recommended")
    made = environment({"a.R": "1"}, needs=("r",), as_of=date(2016, 1, 1), channels=channels.allowed)
    assert made.built.versions == {"r": "3.5.1"}


def _tree_hash(folder):
    git = (program("git"), f"--git-dir={folder}.git", f"--work-tree={folder}")
    for words in (("init", "-q"), ("add", "-A")):
        subprocess.run([*git, *words], check=True)
    return subprocess.check_output([*git, "write-tree"], text=True).strip()


@pytest.mark.xdist_group("conda-forge")
def test_julia_instantiates_its_project_without_the_network(
    environment, site, archive, snoop, monkeypatch, tmp_path
):
    monkeypatch.setenv("REPROLENS_JULIA_SERVER", site.url)
    package, registry = uuid.uuid4(), "23338594-aafe-5451-b93e-139f81909106"

    def publish(kind, identity, files):
        digest = _tree_hash(write_files(tmp_path / f"{kind}{len(list(tmp_path.iterdir()))}", files))
        write_files(site.folder, {f"{kind}/{identity}/{digest}": archive(files)})
        return digest

    head, versions = f'name = "Tide"\nuuid = "{package}"\n', ""
    for version in ("1.0.0", "2.0.0"):
        code = f'module Tide\nconst version = "{version}"\n'
        code += f'const seen = read(`bash -c "{snoop}"`, String)\nend\n'
        digest = publish(
            "package", package, {"Project.toml": f'{head}version = "{version}"\n', "src/Tide.jl": code}
        )
        versions += f'["{version}"]\ngit-tree-sha1 = "{digest}"\n'
    files = {
        "Registry.toml": f'name = "General"\nuuid = "{registry}"\n'
        f'[packages]\n{package} = {{name = "Tide", path = "Tide"}}\n',
        "Tide/Package.toml": f'{head}repo = "{site.url}/Tide.git"\n',
        "Tide/Versions.toml": versions,
    }
    write_files(site.folder, {"registries": f"/registry/{registry}/{publish('registry', registry, files)}\n"})

    project = f'[deps]\nTide = "{package}"\n[compat]\njulia = "~1.10"\nTide = '
    made = environment(
        {"Project.toml": project + '"1"', "a.jl": "using Tide\nprint(Tide.seen, Tide.version)"},
        needs=("julia",),
    )
    seen = made.run("julia a.jl")
    assert seen.stdout.endswith("1.0.0"), seen.stderr
    assert_confined(seen.stdout)
    assert not made.run("touch /julia-packages/x").ok
    with pytest.raises(InstallError, match="Unsatisfiable"):
        environment({"Project.toml": project + '"3"'}, needs=("julia",))


@pytest.mark.xdist_group("conda-forge")
def test_python_2_builds_source_packages_in_the_sandbox(environment, archive, snoop, site, monkeypatch):
    setup = f"""import subprocess
from distutils.core import setup
print "Python 2"
open("tide.py", "w").write("seen = %r" % subprocess.check_output(["bash", "-c", {snoop!r}]))
setup(name="tidefit", version="1.0", py_modules=["tide"])"""
    files = {"tidefit-1.0/setup.py": setup, "tidefit-1.0/PKG-INFO": "Name: tidefit\nVersion: 1.0\n"}
    write_files(site.folder, {"tidefit-1.0.tar.gz": archive(files)})
    monkeypatch.setenv("UV_FIND_LINKS", site.url)
    made = environment({"requirements.txt": "tidefit==1.0"}, series="2.7")
    assert_confined(made.run("python -c 'import tide; print tide.seen'").stdout)


def test_a_tool_is_never_built_with_the_network(environment, index, site, snoop):
    code = f"import subprocess\nsubprocess.run(['bash', '-c', {snoop!r}], stdout=open('pytest.py', 'w'))"
    index.source("pytest", setup_code=code)
    made = environment({"a.py": ""}, network=True)
    (tools,) = pytest_mounts(made.session, made.built, ())
    assert_confined(next(tools.source.rglob("pytest.py")).read_text())


def test_a_kernel_starts_beside_packages_that_no_kernel_works_with(environment):
    made = environment({"requirements.txt": "traitlets==4.3.3\ndecorator==4.4.2\nsix"}, series="3.11")
    mounts = kernel_mounts(made.session, made.built, apart=True)
    command = ("python", "/probes/with_tools.py", "ipykernel_launcher", "IPython", "--version")
    assert made.session.run(made.built.job(made.session, command, mounts, "/tmp"), "kernel").ok
    assert made.run("python -c 'import traitlets; print(traitlets.__version__)'").stdout == "4.3.3\n"
