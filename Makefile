PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint reference

demo: .venv/core
	$(BIN)/reprolens check examples/tides-draft.zip

test: .venv/dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadgroup

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

reference: .venv/core
	$(BIN)/reprolens explain --all > docs/reference.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@
