"""Installs PyPI requirements for Python 2.7, which uv does not serve: with pip, and only from wheels."""

import re
from collections.abc import Sequence

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.requirement_lines import without_hashes
from reprolens.ecosystems.pypi.building.index_settings import index_settings
from reprolens.ecosystems.pypi.building.installer import installed
from reprolens.ecosystems.pypi.building.interpreters import Interpreter
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import Job, Mount
from reprolens.sandbox.session import Session

_FOR_PIP = {
    "UV_DEFAULT_INDEX": "PIP_INDEX_URL",
    "UV_INDEX_URL": "PIP_INDEX_URL",
    "UV_EXTRA_INDEX_URL": "PIP_EXTRA_INDEX_URL",
    "SSL_CERT_FILE": "PIP_CERT",
}
HINT = "Try --python 3.6, or declare it in an environment.yml."


def install_for_python2(
    session: Session, built: Built, interpreter: Interpreter, lines: Sequence[str]
) -> None:
    if not lines:
        return
    if session.options.as_of:
        session.notes.append("Under Python 2.7, --as-of does not hold for PyPI packages.")
    variables, mounts, options = index_settings()
    variables |= {theirs: variables[ours] for ours, theirs in _FOR_PIP.items() if ours in variables}
    variables["PIP_FIND_LINKS"] = variables.get("UV_FIND_LINKS", "").replace(",", " ")
    words: tuple[str, ...] = (
        "install",
        "--only-binary=:all:",
        "--ignore-installed",
        "--no-compile",
        "--no-cache-dir",
    )
    words += ("--disable-pip-version-check", "--retries=1", "--prefix=/target")
    job = Job(
        command=(
            *(interpreter.program, "-E", "-S", "-B", "/probes/old_pip.py", *words, *options),
            *without_hashes(lines),
        ),
        mounts=(
            *interpreter.mounts(session),
            session.probes(),
            *mounts,
            Mount(built.folder, "/target", True),
        ),
        variables=variables,
        network=True,
        trusted=True,
    )
    if not (result := session.install(job)).ok:
        said = re.findall(r"^ERROR: (.*)", result.stderr, re.M) or [result.stderr[-200:]]
        message = f"For Python 2.7 only wheels can be installed. {said[-1][:300]}"
        raise InconclusiveError("installer failed", message, HINT)
    built.packages |= installed(built.folder, interpreter.site)
