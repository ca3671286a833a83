PYTHON ?= python3
BIN := .venv/bin
FIT := tests/browser/test_fit.py
SPREAD := --numprocesses=auto --maxprocesses=4 --dist=loadfile

.PHONY: play web test test-browser test-programs test-fit site test-site browsers bench books catalogues

play: .venv/installed
	@$(BIN)/bullscows $(ARGS)

web: .venv/installed
	@$(BIN)/bullscows serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/python -m compileall -q src # Many tests start a process, which should not compile.
	$(BIN)/bullscows mark Bulls.py >/dev/null # This builds the sandbox, once for all the tests.
	$(BIN)/pytest $(SPREAD) --ignore=tests/browser $(ARGS)

test-browser: .venv/installed-dev
	$(BIN)/pytest $(SPREAD) tests/browser --ignore=$(FIT) $(ARGS)

test-programs: .venv/installed-dev
	$(BIN)/pytest tests/programs $(ARGS)

test-fit: .venv/installed-dev
	$(BIN)/pytest $(FIT) $(ARGS)

site: .venv/installed build/site/fetched
	$(BIN)/python -m bullscows.static_site.building

test-site: .venv/installed-dev site
	$(BIN)/pytest tests/static_site $(ARGS)

browsers: .venv/installed-dev site
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[browsers]'
	$(if $(DISPLAY),,xvfb-run --auto-servernum) $(BIN)/pytest tests/other_browsers $(ARGS)

bench: .venv/installed
	$(BIN)/python -m benchmarks $(ARGS)

books: .venv/installed
	$(BIN)/python -m tools.build_books $(ARGS)

catalogues: .venv/installed
	@mkdir -p build
	$(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --add-comments Translators: --strip-comment-tags \
	  --add-location file --project bullscows --output-file build/messages.pot src/bullscows
	for catalogue in src/bullscows/text/locale/*.po; do $(BIN)/pybabel --quiet update --input-file build/messages.pot \
	  --output-file $$catalogue --locale $$(basename $$catalogue .po) --no-fuzzy-matching --ignore-obsolete \
	  --ignore-pot-creation-date || exit; done

build/site/fetched: src/bullscows/static_site/building/package.json constraints.txt | .venv/installed
	@command -v npm >/dev/null || { echo "The static site is built with Node.js and npm. Install them first." >&2; exit 1; }
	@rm -rf $(@D) && mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	$(BIN)/pip download --quiet --disable-pip-version-check --dest $(@D) --no-deps --only-binary :all: \
	  --platform pyemscripten_2026_0_wasm32 --python-version 3.14 $$(sed -n 's/ *; sys_platform == "emscripten"//p' constraints.txt)
	@touch $@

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
