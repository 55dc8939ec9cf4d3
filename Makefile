PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test corpus-test lint reference lock

install: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	$(BIN)/python -m compileall -q lawgit
	touch $@

demo: install
	$(BIN)/lawgit demo

test: install
	$(BIN)/pytest -q -n auto -m "not corpus"

corpus-test: install
	$(BIN)/pytest -q -m corpus

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: install
	$(BIN)/python docs/make_reference.py

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock
