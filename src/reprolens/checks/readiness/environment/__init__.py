"""The metrics about the software environment."""

from reprolens.checks.readiness.environment.container_spec import container_spec
from reprolens.checks.readiness.environment.dep_pinning import dep_pinning
from reprolens.checks.readiness.environment.env_bootstrap import env_bootstrap
from reprolens.checks.readiness.environment.import_resolvability import import_resolvability
from reprolens.checks.readiness.environment.python_version_declared import python_version_declared
from reprolens.checks.readiness.metric import Metric

METRICS: tuple[Metric, ...] = (
    dep_pinning,
    container_spec,
    env_bootstrap,
    python_version_declared,
    import_resolvability,
)
