"""Will random numbers come out the same again?"""

from collections import defaultdict
from collections.abc import Iterator

from reprolens.checks.readiness.metric import (
    advise,
    metric,
    not_applicable,
    note,
    scored,
    seen,
    share_clean,
    some,
)
from reprolens.checks.readiness.sources import is_test, unread_code
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import, Script
from reprolens.model.readiness import Observation
from reprolens.readers.paths import folder_of, name_of, stem_of
from reprolens.text import plural

MAX_NAMESAKES = 50
_SEEDING = {
    "random": "random.seed(0)",
    "numpy": "numpy.random.seed(0)",
    "torch": "torch.manual_seed(0)",
    "tensorflow": "tf.random.set_seed(0)",
    "r": "set.seed(0)",
    "stata": "set seed 12345",
    "julia": "Random.seed!(0)",
    "matlab": "rng(0)",
}


@metric
def seed_management(facts: Facts) -> Observation:
    """Of the source files that draw random numbers, the share whose draws a seed reaches.

    A file counts where it seeds every generator that it draws from, takes a seed or generator from its
    caller, or is loaded by a file that seeds it. Library calls with a random state, such as splits, samples,
    forests and network initialisation, are draws. Tests are left out.
    """
    scripts = [script for script in facts.scripts if not is_test(script)]
    drawing = [script for script in scripts if script.draws]
    if not drawing:
        return unread_code(facts) or not_applicable("no code draws random numbers")
    seeds = _seeds_reaching(scripts)
    loose = {
        script.path: draws
        for script in drawing
        if (draws := [d for d in script.draws if not d.seeded and d.generator not in seeds[script.path]])
    }
    evidence = [
        note(f"{len(drawing) - len(loose):,} of {plural(len(drawing), 'file')} with random draws seeded")
    ]
    evidence += [seen(draws[0].at, f"no seed reaches {draws[0].call}") for draws in loose.values()]
    evidence += [
        seen(script.draws[0].at, f"{script.draws[0].call} is seeded") for script in drawing if not loose
    ]
    calls = [_SEEDING[d.generator] for draws in loose.values() for d in draws if d.generator in _SEEDING]
    how = f", as with {some(list(dict.fromkeys(calls))[:2])}" if calls else ""
    advice = advise(f"Seed the random numbers in {some(loose, 2)}{how}.", seed_management={"share": 1})
    return scored(share_clean(len(drawing), len(loose)), evidence, advice if loose else None)


def _seeds_reaching(scripts: list[Script]) -> dict[str, set[str]]:
    """Each file's own seeds, those that it calls a helper for, and those of the files that load it."""
    seeds = {script.path: set(script.seeds) for script in scripts}
    lacking = {d.generator for s in scripts for d in s.draws if not d.seeded and d.generator not in s.seeds}
    if all(lacking.isdisjoint(own) for own in seeds.values()):
        return seeds
    modules = _Modules(scripts)
    pending = [script for script in scripts if script.seeds]
    for script in scripts:
        for other, names in modules.loaded_by(script, among=modules.seeding):
            if (
                not other.runs_at_top_level
                and names
                and not any("seed" in n.lower() or n == "*" for n in names)
            ):
                continue
            if not other.has_main_guard or any("seed" in name.lower() for name in names):
                seeds[script.path] |= other.seeds
                pending.append(script)
    while pending:
        script = pending.pop()
        for other, _ in modules.loaded_by(script):
            if not seeds[script.path] <= seeds[other.path]:
                seeds[other.path] |= seeds[script.path]
                pending.append(other)
    return seeds


class _Modules:
    """Finds a file by the last part of the name that loads it."""

    def __init__(self, scripts: list[Script]) -> None:
        self.by_name: dict[str, list[Script]] = defaultdict(list)
        for script in scripts:
            self.by_name[_module_name(script.path)].append(script)
        self.found: dict[tuple[str, str, str], Script | None] = {}
        self.seeding = {_module_name(script.path) for script in scripts if script.seeds}

    def loaded_by(
        self, script: Script, among: set[str] | None = None
    ) -> Iterator[tuple[Script, tuple[str, ...]]]:
        known = self.by_name if among is None else among
        for item in script.imports:
            for name in (*item.module.split("."), *item.names):
                if name in known and (found := self._nearest(name, script, item)):
                    yield found, () if name in item.names else item.names
        for access in script.accesses:
            if access.action == "run" and script.language != "shell" and stem_of(access.path) in known:
                found_files = self.by_name[stem_of(access.path)][:MAX_NAMESAKES]
                yield from ((s, ()) for s in found_files if name_of(s.path) == name_of(access.path))

    def _nearest(self, name: str, importer: Script, item: Import) -> Script | None:
        top = item.module.partition(".")[0]
        key = (name, folder_of(importer.path), "" if item.level else top)
        if key not in self.found:
            self.found[key] = self._search(*key)
        return self.found[key] if self.found[key] is not importer else None

    def _search(self, name: str, folder: str, top: str) -> Script | None:
        fitting = [
            script
            for script in self.by_name[name][:MAX_NAMESAKES]
            if not script.notebook and script.language == "python"
            if top in ("", name) or f"/{top}/" in f"/{script.path}"
        ]
        here = folder.split("/")
        return max(
            fitting,
            key=lambda s: sum(a == b for a, b in zip(here, folder_of(s.path).split("/"), strict=False)),
            default=None,
        )


def _module_name(path: str) -> str:
    return name_of(folder_of(path)) if name_of(path) == "__init__.py" else stem_of(path)


METRICS = (seed_management,)
