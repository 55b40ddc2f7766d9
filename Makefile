# Every target sets up what it needs in its own virtual environment.
PYTHON ?= python3
VENV ?= .venv
GAME ?= double-holdem
BIN := $(VENV)/bin

BUILT_FROM := pyproject.toml CMakeLists.txt $(shell find csrc cmake -type f)
CPP := $(shell find csrc tests/cpp examples -name '*.[ch]' -o -name '*.[ch]pp')

.PHONY: analyze dashboard table install test test-slow bench wheels lint format clean

analyze: install
	@$(BIN)/double-holdem analyze "$(GAME)"

dashboard: install
	@$(BIN)/double-holdem dashboard

table: install
	@$(BIN)/double-holdem table "$(GAME)"

install: $(VENV)/.installed

# The tests start hundreds of commands, which must not each compile the package again.
test: $(VENV)/.installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist loadfile $(ARGS)

test-slow: $(VENV)/.installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -m slow $(ARGS)

bench: $(VENV)/.installed-bench
	$(BIN)/pytest benches $(ARGS)

wheels: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check auditwheel patchelf
	PATH="$(abspath $(BIN)):$$PATH" tools/wheels $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/clang-format --dry-run --Werror $(CPP)

format: $(VENV)/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(CPP)
	$(BIN)/python docs/reference.py

clean:
	rm -rf build dist $(VENV)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or later is needed. Name one, as in: make PYTHON=python3.12")'
	@echo "Setting up $(VENV). The first time takes a minute or two." >&2
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(BUILT_FROM) | $(BIN)/pip
	@$(BIN)/python tools/install.py
	@touch $@

$(VENV)/.installed-%: $(BUILT_FROM) | $(BIN)/pip
	@$(BIN)/python tools/install.py $*
	@touch $@ $(VENV)/.installed
