PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint envs/requirements.txt --editable

.PHONY: run test lint site benchmarks quality

run: .venv/installed ## The offline default run. Pass Snakemake's arguments in ARGS.
	$(BIN)/handful run $(ARGS)

test: .venv/installed-dev ## With HANDFUL_DATA_MIRROR set, the tests on real data too.
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --dist=loadgroup $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/lint-imports
	$(BIN)/snakemake --lint

site: .venv/installed-dev ## The manual with its API reference, in site/. A broken link fails it.
	$(BIN)/mkdocs build --strict

benchmarks: .venv/installed .venv-peers/installed ## Measures, and remakes docs/performance.md.
	$(BIN)/python -m benchmarks $(ARGS)
	$(BIN)/handful run docs/performance.md

quality: .venv/installed .venv-peers/installed ## Measures `audit` and the features; it needs the embeddings extra.
	$(BIN)/python -m benchmarks.quality $(ARGS)
	$(BIN)/handful run docs

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml envs/requirements.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml envs/requirements.txt | $(BIN)/pip
	$(INSTALL) ".[dev,cluster,notebook]"
	touch $@ .venv/installed

.venv-peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --requirement $<
	touch $@
