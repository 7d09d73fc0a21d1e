PYTHON ?= python3
BIN := .venv/bin
# Set-up is quiet, and done again only when pyproject.toml changes.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# The linter of the pages' JavaScript. npm fetches it once.
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: demo test test-firefox test-install lint benchmark

demo: .venv/.installed
	$(BIN)/grader demo

# The tests start hundreds of interpreters, which under PYTHONDONTWRITEBYTECODE would each compile the product.
test: .venv/.installed-dev
	$(BIN)/python -m compileall -q grader reference
	$(BIN)/grader verify
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/staff/test_install.py

test-firefox: .venv/.installed-dev
	TEST_BROWSER=firefox $(BIN)/pytest -n auto -m browser tests/reports

# Each of these fills a clean venv from the package index, which takes a minute.
test-install: .venv/.installed-dev
	$(BIN)/pytest -n auto tests/staff/test_install.py

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for key in assignments/*/key.py; do $(BIN)/mypy $$key || exit 1; done
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

benchmark: .venv/.installed-dev
	$(BIN)/python -m benchmarks.peers
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.formulas

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[classroom]'
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[classroom,cluster,dev]'
	@touch $@ .venv/.installed
