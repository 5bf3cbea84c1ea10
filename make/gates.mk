.PHONY: validate-wordings example conformance validate validate-application validate-provider test-e2e test-docs test-inventory check-fast check-integration check-peers check-release

SUITES := validation/suites
REPORTS := dist/validation

example:
	@cd validation/example && go build -trimpath -o bin/capstone-pack-weather .

conformance: build example ## Check the shipped packs and the example against the protocol
	bin/capstone conformance --report $(REPORTS)/conformance grid-inventory
	bin/capstone conformance --report $(REPORTS)/conformance-example validation/example/profile.yaml

validate: build ## Run the suites, and require a passing case for every capability
	bin/capstone validate --coverage --approve-writes --report $(REPORTS)/suites $(SUITES)

APP ?= validation/example/profile.yaml
SUITE ?= $(wildcard $(dir $(APP))suite.yaml $(SUITES)/$(APP).yaml)
validate-application: build example ## Check one application: [APP=NAME|FILE] [SUITE=FILE]
	bin/capstone conformance "$(APP)"
	bin/capstone validate --app "$(APP)" --report $(REPORTS)/application $(SUITE)

validate-provider: build ## Put the suites' questions to a real model: PROVIDER=… [MODEL=…]
	$(if $(PROVIDER),,$(error name a provider, as in: make validate-provider PROVIDER=openai))
	bin/capstone validate --provider "$(PROVIDER)" $(if $(MODEL),--model "$(MODEL)") --report $(REPORTS)/provider $(SUITES)

test-e2e: ## Run the tests that drive the programs as processes
	go test ./validation/e2e/ ./validation/packs/

test-docs: build ## Run the commands of the README and docs/, and check their links
	go test -C validation/docs -count=1 -commands

test-inventory: build ## Test the inventory authority, pack and application
	go test ./authorities/inventory/... ./domainpacks/inventory/...
	go test -run Inventory ./validation/e2e/
	bin/capstone validate --coverage --approve-writes $(SUITES)/inventory.yaml

check-fast: ## Vet, and run the tests that start no program
	go vet ./...
	go test ./kernel/... ./authorities/... ./domainpacks/... ./validation/boundaries/

check-integration: test-e2e test-docs conformance validate validate-application ## Run every gate that uses real processes

validate-wordings: ## Put all of validation/questions/wordings.jsonl to the planner
	go test -count=1 ./validation/e2e -run OtherWordings -wordings

check-peers: ## Run short forms of the comparisons with peers, real clients and real servers
	$(MAKE) validate-peers COUNT=20 CASES="case14 case300 mv_oberrhein example_multivoltage"
	$(MAKE) validate-faults COUNT=8
	$(MAKE) validate-outages CASES="ieee39 case118"
	$(MAKE) validate-opf COUNT=6
	$(MAKE) validate-exchange
	$(MAKE) validate-serve EXAMPLES=3
	$(MAKE) test-cluster

check-release: FUZZTIME = 5s
check-release: test-capped conformance validate validate-application validate-wordings test-docs lint test-web check-peers test-breakage test-packages test-race fuzz cross ## Run all that a release must pass
