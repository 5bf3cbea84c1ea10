.PHONY: validate-serve soak

# The clients' own environment, so that their pins cannot move the peers'.
SERVE_VENV := .tools/serve-venv
EXAMPLES ?= 10
DURATION ?= 10m

$(SERVE_VENV)/ready: validation/requirements-serve.txt
	python3 -m venv $(SERVE_VENV)
	$(SERVE_VENV)/bin/python -m pip install --quiet --requirement $<
	touch $@

validate-serve: build $(SERVE_VENV)/ready ## Run the official MCP and A2A clients, and Schemathesis with EXAMPLES=10 a path
	cd validation && $(abspath $(SERVE_VENV))/bin/python -m serving $(EXAMPLES)

soak: build ## Serve 64 clients for DURATION=10m while packs are killed (Linux)
	CAPSTONE_SOAK=$(DURATION) go test -count=1 -timeout 0 -v -run '^TestServeSoak$$' ./validation/e2e
