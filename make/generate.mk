.PHONY: generate proto cases

generate: ## Regenerate the assembly kernels and other generated Go
	go generate ./...

proto: ## Regenerate the pack service from proto/
	cd proto && go run github.com/bufbuild/buf/cmd/buf@v1.75.0 generate

cases: $(VENV)/ready ## Convert the registered networks from pandapower again
	json=$$(mktemp -d) && trap 'rm -rf "$$json"' EXIT && \
	(cd validation && $(PYTHON) -m peers.cases "$$json") && \
	go run ./authorities/grid/internal/cases/convert "$$json" authorities/grid/internal/cases/data
