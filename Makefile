PYTHON ?= python3
BIN := .venv/bin

.PHONY: install tools demo test corpus-test lint reference lock

# What lawgit needs to run; and beside that, what its tests and checks need. Without npm, the
# checks of accessibility are skipped.
install: .venv/installed
tools: .venv/tools

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable .
	$(BIN)/python -m compileall -q lawgit
	touch $@

.venv/tools: .venv/installed
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	-npm install --silent --no-save --prefix .venv axe-core@4.14.1
	touch $@

demo: install
	$(BIN)/lawgit demo

test: tools
	$(BIN)/pytest -q -n auto -m "not corpus"

corpus-test: tools
	$(BIN)/pytest -q -m corpus

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: install
	$(BIN)/python docs/make_reference.py

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock
