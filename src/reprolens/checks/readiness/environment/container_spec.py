"""Whether a container can be built or pulled."""

import re

from reprolens.checks.readiness.bootstrap import is_own_image
from reprolens.checks.readiness.metric import advise, metric, note, scored, seen, unknown
from reprolens.ecosystems.install_commands import read_installs
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Container
from reprolens.model.readiness import Evidence, Observation

_IMAGE_PAGE = (
    r"(?:hub\.docker\.com/(?:r|repository/docker)|quay\.io/repository|ghcr\.io|cloud\.sylabs\.io/library)"
    r"/([\w.-]+/[\w.-]+)"
)
_MESSAGES = {
    "pinned_recipe": "installs on the pinned base {}",
    "unpinned_recipe": "installs on {}, which names no version",
    "base_only": "names the base {} and installs nothing",
}


@metric
def container_spec(facts: Facts) -> Observation:
    """Is there a container for the environment?

    Best is a Dockerfile, Containerfile or Apptainer recipe that installs software on a base pinned by
    version or digest. Next come the same on an unpinned base, a compose or devcontainer file, and the
    project's published image named in the README. A recipe that only names a base counts least.
    """
    recipes = {
        _level(recipe): recipe for recipe in reversed(facts.environment.containers) if recipe.role != "docs"
    }
    evidence = {level: _evidence(level, recipe) for level, recipe in recipes.items()}
    if image := _published_image(facts):
        evidence.setdefault("compose_or_image", image)
    if "pinned_recipe" in recipes:
        return scored(dict.fromkeys(evidence, 1), [evidence["pinned_recipe"]])
    if recipe := recipes.get("unpinned_recipe"):
        text = f"In {recipe.path}, pin the base image to a version or a digest."
    elif recipe := recipes.get("base_only"):
        text = f"In {recipe.path}, install the dependencies, on a base image with a version."
    else:
        text = "Add a Dockerfile that installs the dependencies on a base image with a version."
    advice = advise(text, container_spec={"pinned_recipe": 1})
    if evidence:
        return scored(dict.fromkeys(evidence, 1), evidence.values(), advice)
    unreadable = unknown(facts, facts.environment.unread_recipes.__contains__)
    return unreadable or scored({}, [note("no container recipe, and no image named in the README")], advice)


def _level(recipe: Container) -> str:
    if recipe.kind in ("compose", "devcontainer"):
        return "compose_or_image"
    return "base_only" if not recipe.installs else "pinned_recipe" if recipe.pinned else "unpinned_recipe"


def _evidence(level: str, recipe: Container) -> Evidence:
    message = _MESSAGES[level].format(recipe.base) if level in _MESSAGES else f"a {recipe.kind} file"
    return Evidence(recipe.path, None, recipe.line, message)


def _published_image(facts: Facts) -> Evidence | None:
    readme = facts.project.readme
    # A name with no publisher is an image that the reader has to build first.
    images = [(i.image, i.at) for i in read_installs(readme.commands) if i.image and "/" in i.image]
    pages = [link for link in readme.links if "docker" in link.target or ".io/" in link.target]
    images += [(page[1], link.at) for link in pages if (page := re.search(_IMAGE_PAGE, link.target))]
    return next(
        (seen(at, f"names the image {name}") for name, at in images if is_own_image(facts, name, at)), None
    )
