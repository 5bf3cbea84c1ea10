.PHONY: lint lint-go lint-python cross

GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint

lint: lint-go lint-python ## Run the linters and type checkers

lint-go: $(GOLANGCI)
	$(GOLANGCI) run ./...

lint-python: $(VENV)/ready
	cd validation && $(PYTHON) -m ruff check ..
	cd validation && $(PYTHON) -m ruff format --check .
	cd validation && $(PYTHON) -m mypy .

$(GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

cross: ## Check that Windows, macOS and arm64 compile
	GOOS=windows GOARCH=amd64 go build ./...
	GOOS=darwin GOARCH=arm64 go build ./...
