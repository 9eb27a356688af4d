"""Helpers that tests share."""

import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from reprolens.cli import main

ROOT = Path(__file__).resolve().parent.parent


def notebook(cells, counts=None):
    counts = counts or [None] * len(cells)
    return json.dumps(
        {
            "nbformat": 4,
            "nbformat_minor": 4,
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
            "cells": [
                {"cell_type": "code", "metadata": {}, "execution_count": n, "outputs": [], "source": source}
                for source, n in zip(cells, counts, strict=True)
            ],
        },
        indent=1,
    )


def write_files(folder, files):
    """Write an artifact: path -> text, bytes, {text, encoding} or {cells, counts}."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if isinstance(content, dict):
            content = (
                notebook(**content) if "cells" in content else content["text"].encode(content["encoding"])
            )
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def cli(*arguments, **options):
    """Run a command in this process. An exception that would be a traceback fails the test."""
    return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False, **options)


def absent(what):
    """Skip the test for want of something that is not a Python package. In CI that is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {what}")


def program(name):
    """The path of a system program."""
    return shutil.which(name) or absent(name)


def published_data(name):
    """A published data set, which is kept beside the checkout and not in it."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the published data set {name} is not in ../shared/data")
    return path
