PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# pip leaves compiling to the first import, whose result every later process needs.
unexport PYTHONDONTWRITEBYTECODE

PAGE_SOURCES := $(shell find frontend/src platform/streetscribe/locale -type f ! -name '*.mo') \
	frontend/index.html frontend/vite.config.ts frontend/package-lock.json

.PHONY: run test install lint client messages wheel

run: install
	@$(BIN)/streetscribe demo --port $(PORT)

test: install $(if $(ALL)$(CI),.venv/interop)
	npm --prefix frontend run --silent test
	$(BIN)/python -m tests.run

install: .venv/installed platform/streetscribe/pages/index.html

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --no-compile --constraint constraints.txt --editable '.[dev]'
	touch $@

.venv/interop: .venv/installed
	$(BIN)/pip install --no-compile --constraint constraints.txt --editable '.[interop]'
	touch $@

platform/streetscribe/pages/index.html: $(PAGE_SOURCES) | .venv/installed
	$(BIN)/python hatch_build.py

# The type checker and the schema load the settings, which make a data folder: not the user's own.
lint client: export STREETSCRIBE_HOME = $(CURDIR)/.venv/home

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	npm --prefix frontend run --silent lint
	npm --prefix frontend run --silent types

client: .venv/installed
	$(BIN)/streetscribe manage spectacular --validate --fail-on-warn --file docs/openapi.yaml
	npm --prefix frontend run --silent client

messages: .venv/installed
	$(BIN)/pybabel -q extract --no-location --sort-output -o .venv/django.pot annotation mlcore platform
	$(BIN)/pybabel -q update --domain django --no-fuzzy-matching --ignore-obsolete --no-wrap \
		--ignore-pot-creation-date -i .venv/django.pot -d platform/streetscribe/locale
	$(BIN)/pybabel -q compile --domain django -d platform/streetscribe/locale

wheel: .venv/installed
	$(BIN)/pip wheel --no-deps --wheel-dir dist .
