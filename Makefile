PYTHON ?= python3
VENV := .venv
# First on PATH, so that the kernels that Jupyter starts are those of this environment too.
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)
# Many containers set this, and each of the tests' Pythons would compile our modules again.
unexport PYTHONDONTWRITEBYTECODE
RUN := $(VENV)/bin/python -m
# A file stays with one worker: its tests share fixtures, or a kernel.
PYTEST := OPENBLAS_NUM_THREADS=1 $(RUN) pytest -q -n 2 --dist loadfile
NBVAL := --nbval --nbval-current-env
READY := $(VENV)/.installed
BUILD := $(VENV)/bin/jupyter-book build . --all --warningiserror --nitpick --keep-going
CHECKED := _build/.checked
PORT := 8000

.PHONY: book built site serve preview lab edit check test engines lint slides present pdf sheet quiz refresh benchmark lock
.PHONY: marks translations test-library test-book

book: $(READY)
	$(RUN) booktools.built
	rm -rf _build/executed
	$(BUILD)

# Builds only if the site is outdated, and stops if it holds a course that was not named.
built: $(READY)
	@$(RUN) booktools.built $(BUILD)

site: slides pdf

serve: built
	$(RUN) booktools.serve $(PORT)

preview: $(READY)
	PREVIEW="$(or $(CHAPTERS),none)" $(VENV)/bin/jupyter-book build .

lab: $(READY)
	$(RUN) booktools.lab --take $(TAKE)

edit: $(READY)
	$(RUN) jupyterlab chapters/00_einleitung.ipynb --notebook-dir=. --allow-root

# The quick loop. nbval takes the notebooks that have changed since it last passed.
check: lint $(CHECKED)
	$(PYTEST) tests/library tests/book/test_notebooks.py rlmlib rlmbook

$(CHECKED): index.ipynb $(wildcard chapters/*.ipynb) | $(READY)
	$(PYTEST) $(NBVAL) $?
	mkdir -p $(@D) && touch $@

# What needs no site runs beside the build, and takes the core that Sphinx leaves idle.
test: $(READY)
	$(RUN) booktools.node
	$(RUN) booktools.chromium
	$(MAKE) --jobs=2 test-library test-book

test-library: lint
	$(PYTEST) -n 0 tests/library rlmlib rlmbook

# The slow files come first, so that neither worker is left waiting for the other.
test-book: book
	$(RUN) booktools.translation.notebooks
	$(PYTEST) --no-loadscope-reorder $(NBVAL) tests chapters index.ipynb _build/nbval \
		--ignore tests/library --ignore tests/engines

engines: built
	$(PYTEST) tests/engines

lint: $(READY)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) booktools.node
	npm run --silent lint

slides: built
	$(RUN) booktools.chromium
	$(RUN) booktools.slides

present: slides
	$(RUN) booktools.serve $(PORT) _build/vortrag

pdf: built
	$(RUN) booktools.chromium
	$(RUN) booktools.pdf

# Through the environment and unexpanded, so that neither make nor the shell reads the texts.
override TITLE := $(value TITLE)
override DUE := $(value DUE)
override HANDIN := $(value HANDIN)
override FILES := $(value FILES)
override WORKSHEET := $(value WORKSHEET)
export EDITION EXERCISES TITLE DUE HANDIN VARIANT POINTS NUMBERS EXAM FILES WORKSHEET
sheet: $(READY)
	$(RUN) booktools.chromium
	$(RUN) booktools.sheet

marks: $(READY)
	$(RUN) booktools.chromium
	$(RUN) booktools.marks

quiz: $(READY)
	$(RUN) booktools.quiz

translations: $(READY)
	$(RUN) booktools.translation

refresh: $(READY)
	$(RUN) booktools.refresh $(NOTEBOOKS)

benchmark: built
	$(RUN) benchmarks.solvers peers growth overlapping uneven constrained wide
	$(RUN) benchmarks.redraw
	$(RUN) benchmarks.first_output
	$(RUN) benchmarks.dragging
	$(RUN) benchmarks.verdicts
	$(RUN) benchmarks.marks
	$(RUN) benchmarks.editions

lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" requirements.in -o requirements.txt

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info[:2] <= (3, 14) or sys.exit(\
		"Python 3.11 to 3.14 is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv --clear $(VENV)
	$(RUN) pip install --quiet -r requirements.txt
	touch $@
