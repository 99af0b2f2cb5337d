PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint lint-js wheel-check bench

demo: $(VENV)/.plain
	$(BIN)/gridproof wordsearch examples/river.txt --title "By the River" -o out/demo.pdf

test: $(VENV)/.dev out/wheels/.fetched
	$(BIN)/python -m compileall -q src # or each command that a test starts may compile it again
	$(BIN)/python -m pytest -n auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.installed
	npx biome ci --error-on-warnings

wheel-check:
	$(PYTHON) scripts/check_install.py

# The word search peer needs Python 3.12 or later, so this has an environment of its own.
bench:
	$(PYTHON) -m venv out/bench
	out/bench/bin/python -m pip install --quiet --editable ".[bench]"
	npm install --silent --no-package-lock --prefix benchmarks/peers
	out/bench/bin/python benchmarks/run.py $(ONLY)

# What the static site's tests print and read spreadsheets with.
out/wheels/.fetched: $(VENV)/.dev
	rm -rf $(@D)
	$(BIN)/python -c "from gridproof._maker.site import *; fetch_wheels(Path('$(@D)'))"
	if [ -d $(@D) ]; then touch $@; fi

node_modules/.installed: package.json
	npm install --silent
	touch $@

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.plain: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
