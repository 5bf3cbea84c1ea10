.PHONY: dist test-packages test-capped test-breakage test-race fuzz vulncheck

VERSION := $(shell sed -n 's/.*Number = "\(.*\)"/\1/p' kernel/version/version.go)
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)-amd64 $(os)-arm64)
NATIVE = $(shell go env GOOS)-$(shell go env GOARCH)

DIST ?= dist
# The manual, and each file that it links to or uses.
SHIPPED := *.md LICENSE docs examples validation/example/authority.py workbench/web/dist/LICENSES.txt
# Of each module that a program links: its path, and the folder with its licence.
MODULES := '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}'

dist: ## Build archives and checksums in dist/; PLATFORMS="linux-amd64 …"
	@set -e; rm -rf $(DIST)/capstone-*; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%-*} GOARCH=$${platform#*-}; \
		name=capstone-$(VERSION)-$$platform; folder=$(DIST)/$$name; echo $$name; \
		go build -o $$folder/bin/ $(PROGRAMS); \
		tar -cf - $(SHIPPED) | tar -C $$folder -xf -; \
		{ echo go $$(go env GOROOT); go list -deps -f $(MODULES) $(PROGRAMS) | sort -u; } | while read -r module source; do \
			mkdir -p $$folder/licenses/$$module; \
			find "$$source/" -maxdepth 1 -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
				-exec install -m 644 {} $$folder/licenses/$$module \;; \
		done; \
		case $$platform in \
			windows-*) (cd $(DIST) && python3 -m zipfile -c $$name.zip $$name);; \
			*) tar -C $(DIST) -czf $$folder.tar.gz $$name;; \
		esac; rm -r $$folder; \
	done
	cd $(DIST) && shasum -a 256 capstone-* > SHA256SUMS

# It has a folder of its own, so that the archives of a release stay.
test-packages: PACKAGE = $(abspath dist/native/capstone-$(VERSION)-$(NATIVE))
test-packages: ## Install from the native archive and from a clone, and use each installation
	$(MAKE) dist PLATFORMS=$(NATIVE) DIST=dist/native
	go test -count=1 -timeout 30m ./validation/e2e -run Installation -archive $(PACKAGE).tar.gz
	tar -C dist/native -xzf $(PACKAGE).tar.gz
	go test -count=1 ./validation/docs -run Links -folder $(PACKAGE)
	rm -r $(PACKAGE)

test-capped: build ## Run the tests, those of the stated limits among them, with 3 GiB for each process
	ulimit -d 3145728 && go test -count=1 ./...
test-breakage: ## Kill each process at 200 points, fill the disk and start 50 runs at once
	go test -count=1 -timeout 30m ./validation/e2e -run 'KillingAny|ManyRuns|FullOrReadOnly' -kills 200

test-race: ## Run the tests that start no program under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race ./kernel/... ./authorities/... ./domainpacks/...

FUZZTIME ?= 10m
# By default Go spends up to a minute shrinking each new input, which leaves little time to search.
fuzz: ## Fuzz each parser for FUZZTIME
	@set -e; git grep '^func Fuzz' -- '*_test.go' | sed -E 's|(.*)/[^/]*:func (Fuzz[A-Za-z0-9]*).*|\1 \2|' | \
	while read -r package name; do go test ./$$package -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x; done

# Offline, the folder data/osv of the module golang.org/x/vulndb is such a database.
VULNDB ?= https://vuln.go.dev
vulncheck: ## Look for known vulnerabilities in the dependencies and in this Go; VULNDB=file:///FOLDER
	go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 -db $(VULNDB) ./...
