PYTHON ?= python3
BIN := .venv/bin

.PHONY: play web test browsers bench books

play: .venv/installed
	@$(BIN)/bullscows $(ARGS)

web: .venv/installed
	@$(BIN)/bullscows serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(ARGS)

browsers: .venv/installed-dev
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[browsers]'
	$(if $(DISPLAY),,xvfb-run --auto-servernum) $(BIN)/pytest tests/other_browsers $(ARGS)

bench: .venv/installed
	$(BIN)/python -m benchmarks $(ARGS)

books: .venv/installed
	$(BIN)/python -m tools.build_books $(ARGS)

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo \
	  "bullscows needs Python 3.11 or later, and $(PYTHON) is not. Try: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	@echo "Setting up in .venv (needed once)..."
	@$(PYTHON) -m venv --clear .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/installed-dev: .venv/installed
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@
