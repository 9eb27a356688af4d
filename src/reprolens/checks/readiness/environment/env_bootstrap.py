"""Whether one step builds the environment."""

from reprolens.checks.readiness.bootstrap import bootstrappers, installs_everything
from reprolens.checks.readiness.environment.usage import is_compiled, main_language, manifests_of
from reprolens.checks.readiness.metric import advise, metric, note, scored, seen
from reprolens.ecosystems.install_commands import read_installs
from reprolens.facts.artifact import Facts
from reprolens.model.readiness import Evidence, Observation

_BINDERS = ("mybinder.org/v2/", "mybinder.org/repo/", "/binder/v2/", "binder.pangeo.io/v2/")
_COMMANDS = {
    "requirements": "pip install -r {}",
    "conda": "conda env create -f {}",
    "pipfile": "pipenv install",
    "pixi": "pixi install",
    "renv.lock": "Rscript -e 'renv::restore()'",
    "julia-project": "julia --project -e 'import Pkg; Pkg.instantiate()'",
}


@metric
def env_bootstrap(facts: Facts) -> Observation:
    """Does one step build the environment?

    Best is a script or a task target that does it. Next is one command in the README that installs from a
    dependency file, installs the project itself or gets its container, or a link that opens it on Binder.
    """
    if found := next(bootstrappers(facts), None):
        return scored({"script": 1}, [seen(found[1], f"`{' '.join(found[0])}` builds the environment")])
    command = _suggested_command(facts)
    step = f"runs `{command}`" if command else "builds the environment"
    advice = advise(
        f"Add a script such as install.sh, or a make target, that {step}.", env_bootstrap={"script": 1}
    )
    if evidence := _in_readme(facts):
        return scored({"readme_command": 1}, [evidence], advice)
    return scored({}, [note("no script, task or README command builds the environment")], advice)


def _in_readme(facts: Facts) -> Evidence | None:
    readme = facts.project.readme
    for install in read_installs(readme.commands):
        if installs_everything(facts, install):
            return seen(install.at, f"one {install.tool} command builds the environment")
    for command in readme.commands if is_compiled(facts) else ():
        # These fetch or find the libraries themselves.
        if command.program in ("cargo", "cmake", "conan", "vcpkg", "nix", "spack"):
            return seen(command.at, f"one {command.program} command builds the environment")
    binders = (link for link in readme.links if any(host in link.target for host in _BINDERS))
    return next((seen(link.at, "opens on Binder") for link in binders), None)


def _suggested_command(facts: Facts) -> str | None:
    for manifest in manifests_of(facts):
        if manifest.format == "native":
            return "cargo build --locked" if main_language(facts) == "rust" else None
        if manifest.role == "project" and manifest.requirements:
            if manifest.format in _COMMANDS:
                return _COMMANDS[manifest.format].format(manifest.path)
            if manifest.installable and manifest.requirements[0].ecosystem == "pypi":
                return f"pip install ./{manifest.folder}".removesuffix("/")
    return None
