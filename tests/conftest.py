import os
from itertools import count

import pytest
from hypothesis import settings
from support import write_files

# Tests that need one of these repositories serve their own on loopback.
os.environ.update(REPROLENS_CRAN="off", REPROLENS_BIOCONDUCTOR="off", REPROLENS_JULIA_SERVER="off")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def artifact(tmp_path):
    """Write files into a new folder and return it."""
    numbers = count(1)
    return lambda files: write_files(tmp_path / f"artifact{next(numbers)}", files)
