.PHONY: dist test-packages test-breakage test-race fuzz

VERSION := $(shell sed -n 's/.*Number = "\(.*\)"/\1/p' kernel/version/version.go)
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)-amd64 $(os)-arm64)
NATIVE = $(shell go env GOOS)-$(shell go env GOARCH)

dist: ## Build archives and checksums in dist/; PLATFORMS="linux-amd64 …"
	@set -e; rm -rf dist/capstone-*; for platform in $(PLATFORMS); do \
		name=capstone-$(VERSION)-$$platform; echo $$name; mkdir -p dist/$$name/bin; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} go build -o dist/$$name/bin/ $(PROGRAMS); \
		cp -R README*.md CHANGELOG.md LICENSE THIRD_PARTY_NOTICES.md docs dist/$$name; \
		case $$platform in \
			windows-*) (cd dist && python3 -m zipfile -c $$name.zip $$name);; \
			*) tar -C dist -czf dist/$$name.tar.gz $$name;; \
		esac; rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 capstone-* > SHA256SUMS

test-packages: ## Install from the native archive and from a clone, and use each installation
	$(MAKE) dist PLATFORMS=$(NATIVE)
	go test -count=1 ./validation/e2e -run Installation -archive $(abspath dist/capstone-$(VERSION)-$(NATIVE).tar.gz)

test-breakage: ## Kill each process at 200 points, fill the disk and start 50 runs at once
	go test -count=1 ./validation/e2e -run 'KillingAny|ManyRuns|FullOrReadOnly' -kills 200

test-race: ## Run the tests that start no program under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race ./kernel/... ./authorities/... ./domainpacks/...

FUZZTIME ?= 10m
fuzz: ## Fuzz each parser for FUZZTIME
	@set -e; git grep '^func Fuzz' -- '*_test.go' | sed -E 's|(.*)/[^/]*:func (Fuzz[A-Za-z0-9]*).*|\1 \2|' | \
	while read -r package name; do go test ./$$package -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME); done
