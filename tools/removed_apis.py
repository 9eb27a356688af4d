"""Derive knowledge/removed-apis/ by comparing the source of real releases. None of their code is run.

A name gets a row only where a release plainly had it and every later one plainly lacks it. A module that
makes names at run time is taken to have any name that its source mentions. A Python that has
the newest releases installed must fail to find the name too.
"""

import io
import json
import re
import subprocess
import tarfile
import tempfile
import urllib.request
import zipfile
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from urllib.parse import urljoin

import click
import griffe
import msgspec
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from reprolens.knowledge import FOLDER

PYTHONS = ["2.7", *(f"3.{minor}" for minor in range(5, 20))]
MAX_DEPTH = 4
OPAQUE = "contents_are_unknown"
"""The one name in the stand-in for a module that is compiled or skipped. Star imports pass it on."""
DYNAMIC = re.compile(r"def __getattr__|__getattr__\s*[,=]|globals\(\)|setattr\(|sys\.modules|lazy_loader")
NEVER_PUBLIC = re.compile(r"(^|/)(tests?|conftest|setup|benchmarks|examples|_?vendor)(/|\.py$)")
CONFIRM = """
import json, sys
from importlib import import_module
def is_gone(name):
    owner = sys.modules[name.partition(".")[0]]
    for part in name.split(".")[1:]:
        try:
            below = f"{owner.__name__}.{part}"
            owner = getattr(owner, part) if hasattr(owner, part) else import_module(below)
        except ModuleNotFoundError as error:
            return error.name == below
        except Exception:
            return False
    return False
names = json.load(sys.stdin)
for package in {name.partition(".")[0] for name in names}:
    import_module(package)  # A broken installation must fail here, and not seem to lack every name.
json.dump([name for name in names if is_gone(name)], open(sys.argv[1], "w"))
"""


class Library(msgspec.Struct):
    distribution: str
    package: str
    since: str
    skip: str = "$^"
    """Paths that take long to read and that users seldom import from."""
    every: int = 1
    """Of its feature releases, every nth is read."""
    suffix: str = ".whl"


LIBRARIES = [
    Library("numpy", "numpy", "1.16", "distutils|f2py"),
    Library("scipy", "scipy", "1.0", "_lib/"),
    Library("pandas", "pandas", "0.23", "core/(arrays|internals|groupby|indexes/[^d]|computation)|formats/"),
    Library("matplotlib", "matplotlib", "2.2", "backends/|sphinxext"),
    Library("scikit-learn", "sklearn", "0.19", "externals/(?!__init__)"),
    Library("scikit-image", "skimage", "0.14"),
    Library("seaborn", "seaborn", "0.10", "external/"),
    Library("statsmodels", "statsmodels", "0.9", "sandbox/|/results/|datasets/"),
    Library("networkx", "networkx", "2.4"),
    Library("pillow", "PIL", "6.0"),
    Library("biopython", "Bio", "1.73", every=2),
    Library("gensim", "gensim", "3.8"),
    Library("ipython", "IPython", "7.16", every=10),
    Library("setuptools", "pkg_resources", "79.0", "extern"),
    Library("torch", "torch", "1.4", r"torch/(_\w+/|ao|distributed|fx|onnx|testing|quantization|export)", 2),
    Library("torchvision", "torchvision", "0.5", "prototype"),
    Library("pytorch-lightning", "pytorch_lightning", "1.0"),
    Library("lightning", "lightning", "2.0", "lightning/(app|data|store)"),
    Library("transformers", "transformers", "3.0", r"models/\w+/(?!__init__)|kernels|integrations/", 4),
    Library("tensorflow", "tensorflow", "1.14", r"tensorflow/(?!__init__|_api)|compat/", 5),
    Library("keras", "keras", "2.2", r"keras/(src|api|_tf_keras|legacy_tf_layers|applications)/"),
    Library("jax", "jax", "0.3", r"jax/(_src|experimental/\w+)/"),
    Library("gym", "gym", "0.9", "envs/", suffix=".tar.gz"),
    Library("gymnasium", "gymnasium", "0.26", "envs/"),
]


class Release(msgspec.Struct):
    """The public names of one release."""

    version: str
    python: str
    names: set[str] = set()
    keywords: dict[str, set[str]] = {}
    """Of each callable that takes no **kwargs, with the words in its decorators, which may rename them."""
    parameters: dict[str, set[str]] = {}
    modules: dict[str, set[str] | None] = {}
    """Each module that was read whole, with the words in its source if it makes names at run time."""

    def lacks(self, name: str) -> bool:
        if name.endswith("=)"):
            function, _, keyword = name[:-2].partition("(")
            return keyword not in self.keywords.get(function, {keyword})
        parts = name.split(".")
        for path, part in zip(accumulate(parts, "{}.{}".format), parts, strict=True):
            if path not in self.names:
                parent = path.rpartition(".")[0]
                return not parent or (parent in self.modules and part not in (self.modules[parent] or ()))
        return False


def files_of(library: Library, index: str) -> list[tuple[Version, str, str]]:
    """The version, address and oldest Python of the first release of each series, in its smallest file."""
    address = f"{index.rstrip('/')}/{library.distribution}/"
    request = urllib.request.Request(address, headers={"Accept": "application/vnd.pypi.simple.v1+json"})
    files = defaultdict(list)
    for file in json.load(urllib.request.urlopen(request))["files"]:
        if file["filename"].endswith(library.suffix) and file["size"] > 50_000 and not file["yanked"]:
            parse = parse_wheel_filename if library.suffix == ".whl" else parse_sdist_filename
            files[parse(file["filename"])[1]].append(file)
    finals = sorted(it for it in files if not it.is_prerelease and it >= Version(library.since))
    firsts = sorted({version.release[:2]: version for version in reversed(finals)}.values())
    majors = {version.major: version for version in reversed(firsts)}.values()
    found = []
    for version in sorted({*firsts[:: library.every], *majors, *finals[-1:]}):
        file = min(files[version], key=lambda file: file["size"])
        allowed = SpecifierSet(file.get("requires-python") or "")
        oldest = next(python for python in PYTHONS if f"{python}.99" in allowed)
        found.append((version, urljoin(address, file["url"]), oldest))
    return found


def sources_in(address: str) -> dict[str, bytes]:
    """The modules of a wheel or a source archive, by path. Compiled ones are empty."""
    data = io.BytesIO(urllib.request.urlopen(address).read())
    if zipfile.is_zipfile(data):
        with zipfile.ZipFile(data) as wheel:
            return {
                name.rpartition("/purelib/")[2]: wheel.read(name) if name.endswith((".py", ".pyi")) else b""
                for name in wheel.namelist()
            }
    with tarfile.open(fileobj=io.BytesIO(data.getvalue())) as archive:
        return {it.name.partition("/")[2]: archive.extractfile(it).read() for it in archive if it.isfile()}


def unpack_source(address: str, library: Library, folder: Path) -> None:
    sources = sources_in(address)
    for path, source in sources.items():
        if not path.startswith(f"{library.package}/") or NEVER_PUBLIC.search(path) or ".." in path:
            continue
        is_skipped = path.endswith(".py") and re.search(library.skip, path)
        if path.endswith((".py", ".so", ".pyd")) and not (is_skipped and path.count("/") > MAX_DEPTH):
            if is_skipped or not path.endswith(".py"):
                source = f"{OPAQUE} = 1\n".encode()
            elif b"attach_stub" in source:  # A package that loads lazily lists its names in its stub.
                source += b"\n" + sources.get(f"{path}i", b"")
            target = (folder / path).with_name(Path(path).name.partition(".")[0] + ".py")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source)


def read_module(module: griffe.Module, path: str, release: Release) -> None:
    source = module.filepath.read_text(errors="replace") if isinstance(module.filepath, Path) else ""
    members = module.members
    if OPAQUE not in members and not any(name.endswith("*") for name in members):
        release.modules[path] = set(re.findall(r"\w+", source)) if DYNAMIC.search(source) else None
    exported = {name for name in module.exports or () if isinstance(name, str)}
    release.names |= {f"{path}.{name}" for name in (*members, *exported)}
    for name, member in members.items():
        try:
            target = member.final_target if member.is_alias else member
        except griffe.AliasResolutionError, griffe.CyclicAliasError:
            target = None
        is_own = target or member.target_path.startswith(path.partition(".")[0] + ".")
        is_offered = name in exported or not member.is_alias or (is_own and module.is_init_module)
        is_variable = isinstance(target, griffe.Attribute) and not member.is_alias and not name.isupper()
        is_offered = is_offered and (name in exported or not is_variable or module.is_init_module)
        if name.startswith("_") or not name.isidentifier() or name == OPAQUE or not is_offered:
            continue
        release.parameters[f"{path}.{name}"] = set()
        if isinstance(target, griffe.Module) and path.count(".") < MAX_DEPTH - 2:
            if target.name == name and target is not module:
                read_module(target, f"{path}.{name}", release)
        elif isinstance(target, griffe.Class | griffe.Function):
            read_callable(target, f"{path}.{name}", release)


def read_callable(target: griffe.Class | griffe.Function, path: str, release: Release) -> None:
    is_class = isinstance(target, griffe.Class)
    function = target.members.get("__init__") if is_class else target
    if isinstance(function, griffe.Function):
        kinds = {parameter.name: parameter.kind for parameter in function.parameters}
        release.parameters[path] = {name for name, kind in kinds.items() if "variadic" not in kind.value}
        if griffe.ParameterKind.var_keyword not in kinds.values():
            decorators = " ".join(str(item.value) for item in (*function.decorators, *target.decorators))
            release.keywords[path] = {*kinds, *re.findall(r"\w+", decorators)}


def releases_of(library: Library, index: str, cache: Path) -> list[Release]:
    releases = []
    for version, address, python in files_of(library, index):
        saved = cache / f"{library.distribution}-{version}.json"
        if not saved.exists():
            series = str(version).removesuffix(".0") if version.micro == 0 else str(version)
            release = Release(series if "." in series else str(version), python)
            with tempfile.TemporaryDirectory() as folder:
                unpack_source(address, library, Path(folder))
                if (Path(folder) / library.package).exists():
                    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
                    module = loader.load(library.package, try_relative_path=False)
                    loader.resolve_aliases(external=False, max_iterations=1)
                    release.names.add(library.package)
                    release.parameters[library.package] = set()
                    read_module(module, library.package, release)
            saved.write_bytes(msgspec.json.encode(release))
        releases.append(msgspec.json.decode(saved.read_bytes(), type=Release))
    return releases


type Span = tuple[int, int]
"""The last release that had a name, and the first from which all lack it."""


def removals_in(releases: list[Release], python: str) -> dict[str, Span]:
    last_had = {}
    for number, release in enumerate(releases):
        for name, parameters in release.parameters.items():
            words = (f"{name}({word}=)" for word in parameters if word[0] != "_" and word != "self")
            last_had |= dict.fromkeys([name, *words], number)
    found = {name: (had, gone) for name, had in last_had.items() if (gone := gone_from(name, had, releases))}
    # The stand-ins of transformers date a name, but nobody imports them.
    unlisted = [
        name
        for name in last_had
        if "(" not in name and "." in name and name not in releases[-1].names and ".dummy_" not in name
    ]
    absent = confirmed(unlisted, python)
    # Where a name only seemed to go, its module changed in a way that its source does not show.
    misread = {(module_of(name), found[name][1]) for name in set(unlisted) - absent if name in found}
    by_last_part = {
        name.rpartition(".")[2]: gone for name, (_, gone) in sorted(found.items(), key=lambda it: it[1])
    }
    found = {
        name: span
        for name, span in found.items()
        if (module_of(name), span[1]) not in misread and ".dummy_" not in name
    }
    for name in absent - found.keys():
        # A package that cannot be read whole loses a name when the module that defined it does.
        gone = by_last_part.get(name.rpartition(".")[2], 0) if name.count(".") == 1 else 0
        is_dated = gone > last_had[name] and (module_of(name), gone) not in misread
        found[name] = last_had[name], gone if is_dated else len(releases) - 1
    # A name in a removed module needs no row of its own.
    return {name: span for name, span in found.items() if found.get(module_of(name), (0, -1))[1] != span[1]}


def gone_from(name: str, had: int, releases: list[Release]) -> int | None:
    gone = len(releases)
    while gone - 1 > had and releases[gone - 1].lacks(name):
        gone -= 1
    later = range(gone, len(releases))
    # A module's __getattr__ may serve a deprecated name that it never spells out.
    plain = [
        n
        for n in later
        if "(" in name or "__getattr__" not in (releases[n].modules.get(module_of(name)) or ())
    ]
    return next(iter(plain or later), None)


def module_of(name: str) -> str:
    return name.rpartition(".")[0]


def confirmed(names: list[str], python: str) -> set[str]:
    with tempfile.NamedTemporaryFile() as answer:
        command = [python, "-W", "ignore", "-c", CONFIRM, answer.name]
        subprocess.run(command, input=json.dumps(names), text=True, check=True, cwd=tempfile.gettempdir())
        return set(json.load(answer))


def as_table(library: Library, releases: list[Release], found: dict[str, Span]) -> str:
    lines = [
        f"# Derived by tools/removed_apis.py from {len(releases)} releases, up to {releases[-1].version}."
    ]
    for had, gone in sorted(set(found.values())):
        major, minor, *_ = Version(releases[had].version).release
        below = min(Version(f"{major}.{minor + 1}"), Version(releases[gone].version))
        lines.append(f"[{library.distribution} {releases[gone].version} {releases[gone].python} {below}]")
        by_module = defaultdict(list)
        for name in sorted(name for name, span in found.items() if span == (had, gone)):
            module, _, last = name.rpartition(".")
            by_module[module].append(last)
        lines += [f"{module}.{{{' '.join(names)}}}".lstrip(".") for module, names in by_module.items()]
    return "\n".join(lines) + "\n"


@click.command(help=__doc__)
@click.argument("distributions", nargs=-1)
@click.option("--index", required=True, metavar="URL", help="A package index with the simple API in JSON.")
@click.option("--cache", required=True, type=click.Path(path_type=Path), help="Keeps each release's names.")
@click.option("--confirm", required=True, metavar="PYTHON", help="A Python with the newest releases.")
def main(distributions: tuple[str, ...], index: str, cache: Path, confirm: str) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    for library in LIBRARIES:
        if distributions and library.distribution not in distributions:
            continue
        releases = releases_of(library, index, cache)
        found = removals_in(releases, confirm)
        (FOLDER / "removed-apis" / f"{library.package}.txt").write_text(as_table(library, releases, found))
        click.echo(f"{library.distribution}: {len(found):,} rows; from {len(releases)} releases")


if __name__ == "__main__":
    main()
