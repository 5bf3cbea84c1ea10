# Every target sets up what it needs. `make help` lists them.
export CGO_ENABLED := 0
# Leaving out debug information halves the time to link.
export GOFLAGS += -trimpath -buildvcs=false -ldflags=-s
PREFIX ?= $(HOME)/.local
VENV := validation/.venv
PYTHON := $(abspath $(VENV))/bin/python
PROGRAMS := $(addprefix ./,$(dir $(wildcard apps/*/main.go authorities/*/cmd/*/main.go domainpacks/*/cmd/*/main.go)))

.DEFAULT_GOAL := help
.PHONY: help setup build doctor run test install clean

help: ## List the targets
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 24

setup: ## Download the Go modules
	go mod download

build: ## Put every program in bin/
	@go build -o bin/ $(PROGRAMS)

doctor: build ## Check the installation
	@bin/grid-agent doctor

# The question reaches the shell only as a variable, so any text is safe in it.
unexport QUESTION
run: export CAPSTONE_QUESTION = $(value QUESTION)
# The programs for providers, servers and other domains take minutes to compile, and are not needed here.
run: ## Answer QUESTION="…" offline
	@go build -o bin/ ./apps/grid-agent ./apps/capstone ./domainpacks/grid/cmd/... ./authorities/grid/cmd/...
	@bin/grid-agent run --offline -- "$$CAPSTONE_QUESTION"

test: build ## Run the tests; they need only Go
	go test -count=1 ./...

install: build ## Copy the programs to PREFIX/bin
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/* "$(DESTDIR)$(PREFIX)/bin"

clean: ## Remove what was built
	rm -rf bin

$(VENV)/ready: validation/requirements.txt
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --requirement $<
	touch $@

include $(sort $(wildcard make/*.mk))
