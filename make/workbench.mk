.PHONY: trajectory bundle lint-web test-web screenshot

PORT ?= 8765
WEB := workbench/web
WEB_READY := $(WEB)/node_modules/.package-lock.json

trajectory: build ## Serve the workbench for ./runs on PORT
	@bin/grid-agent trajectory serve --port $(PORT)

bundle: $(WEB_READY) ## Rebuild the workbench's committed bundle; needs Node
	cd $(WEB) && npm run --silent build

lint: lint-web
lint-web: bundle
	cd $(WEB) && npm run --silent lint
	@test -z "$$(git status --porcelain $(WEB)/dist | grep '^.[^ ]')" || { echo "$(WEB)/dist was stale; commit it"; exit 1; }

test-web: build $(WEB_READY) ## Test the workbench and the HTML report; needs Node and chromium
	cd $(WEB) && npm test

screenshot: build $(WEB_READY) ## Take docs/workbench.png again
	cd $(WEB) && node tests/screenshot.js ../../docs/workbench.png

$(WEB_READY): $(WEB)/package-lock.json
	cd $(WEB) && npm ci --silent
