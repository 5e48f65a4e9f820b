# `make help` lists the targets. ARGS goes to the command that a target runs.

export PATH := $(CURDIR)/build/bin:$(CURDIR)/.tools/bin:$(PATH)
# With its default shell, an old make looks commands up on the PATH that it started with.
SHELL := bash
MAKEFLAGS += --no-print-directory
# Without cached bytecode, each start of the hall takes twice as long.
unexport PYTHONDONTWRITEBYTECODE
BIN := .venv/bin
# Debian has promtool, but its Prometheus cannot find pods.
TOOLS := actionlint buf docker-compose etcd geckodriver grpcurl kubernetes-client \
	kubernetes-server prometheus shellcheck traefik
TOOLS_STAMP := .tools/installed-$(firstword $(shell echo $(TOOLS) | cksum))
# In the order of their names, the browser's long files come early and short ones fill the end.
IN_PARALLEL := -n auto --dist loadfile --no-loadscope-reorder
BENCHMARKS := startup lexicon lexicon_lists review crossword languages first_game letterpress page storage profile tournaments

compiler := $(if $(filter default,$(origin CXX)),,$(CXX))
found = $(shell PYTHON="$(PYTHON)" CXX="$(compiler)" PATH="$(PATH)" sh tools/prerequisites.sh)
python = $(if $(filter Install,$(firstword $(found))),$(error $(found)),$(found))
sync = uv sync --frozen --inexact --python "$(python)"

.DEFAULT_GOAL := help
.PHONY: $(shell sed -n 's/^\([a-z-]*\):.*/\1/p' Makefile)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' Makefile

run: uv ## Build the hall and serve it
	@$(sync) --no-dev
	@exec $(BIN)/letterhall serve $(ARGS)

test: install node_modules ## Run the tests, and say which were skipped
	$(BIN)/pytest -m "not heavy" $(IN_PARALLEL) --maxprocesses 4 $(ARGS)

test-heavy: install tools ## Test installing, the manifests and the monitoring
	$(BIN)/pytest -m heavy $(IN_PARALLEL) --maxprocesses 3 $(ARGS)

test-released: install ## Run the last release's tests of the public interface on today's code
	$(BIN)/python -m tests.released $(ARGS)

lint: install node_modules ## Check style, types, imports and generated files
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/generate_protos.py --check
	$(BIN)/python tools/generate_openapi.py --check
	$(BIN)/python tools/generate_catalogue.py --check
	npm run --silent lint

lint-heavy: tools ## Check the contracts, the lock file, the scripts and the workflow
	buf lint
	buf breaking --against protos/released.binpb
	uv lock --check
	shellcheck .ci/run $$(git ls-files '*.sh')
	actionlint

format: install node_modules ## Reformat the Python and the browser code
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm run --silent format

protos: install node_modules ## Regenerate the gRPC stubs, the OpenAPI document and the scripts' types
	$(BIN)/python tools/generate_protos.py
	$(BIN)/python tools/generate_openapi.py
	node tools/generate_api_types.mjs

catalogue: install ## Gather the sentences into the template for translators
	$(BIN)/python tools/generate_catalogue.py

reference: install ## Rewrite docs/command-line.md from the commands
	$(BIN)/python tools/generate_reference.py

release-protos: tools ## Record today's contracts as those that later ones must not break
	buf build --exclude-source-info --exclude-imports --output protos/released.binpb

bench: install ## Run the benchmarks
	@for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m bench.$$name || exit; done

chaos: install ## Play games through kills, freezes and restarts
	$(BIN)/python -m bench.chaos $(ARGS)

load: install ## Measure how many live games this machine holds
	$(BIN)/python -m bench.load $(ARGS)

screenshots: install ## Retake the README's screenshots
	$(BIN)/python -m tools.screenshots $(ARGS)

install: uv ## Build the hall into .venv, with the developers' tools
	@$(sync)

uv:
	@uv --version >/dev/null 2>&1 || { echo "Installing uv in build/"; "$(python)" -m venv build/uv \
		&& build/uv/bin/pip install -q uv && mkdir -p build/bin && ln -sf ../uv/bin/uv build/bin; }

tools: uv $(TOOLS_STAMP)

$(TOOLS_STAMP):
	@command -v micromamba >/dev/null || { echo "Install micromamba, for $(TOOLS)." >&2; exit 1; }
	@rm -rf .tools
	micromamba create --quiet --yes --prefix ./.tools --channel conda-forge $(TOOLS)
	@touch $@

# Without npm, the tests that need these packages skip and say so.
node_modules: package-lock.json
	@command -v npm >/dev/null && npm ci --no-audit --no-fund \
		|| echo "Going on without the browser code's checkers, which need Node.js 20 and npm."
