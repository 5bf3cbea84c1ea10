.PHONY: test-sources

SOURCES := validation/.cache/sources

test-sources: $(SOURCES)/ready ## Bind real servers as docs/remote.md says; needs PostgreSQL's programs, Node, Python and git
	CAPSTONE_SOURCES="$(abspath $(SOURCES))" go test -count=1 -run '^TestReal' ./validation/remote/

# Chroma's server is one native module, which needs none of its client's dependencies.
$(SOURCES)/ready: make/remote.mk
	mkdir -p $(SOURCES)
	npm install --silent --no-audit --no-fund --prefix $(SOURCES) @modelcontextprotocol/server-filesystem@2026.8.31 graphql@16.16.0 graphql-http@1.23.1
	python3 -m venv $(SOURCES)/venv
	$(SOURCES)/venv/bin/pip install --quiet --no-deps chromadb==1.5.9
	touch $@
