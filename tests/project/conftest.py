import pytest

import reprolens


@pytest.fixture
def scores(artifact):
    """The score of each metric for an artifact made of these files."""

    def check(files):
        return {name: item.score for name, item in reprolens.check(artifact(files)).readiness.metrics.items()}

    return check
