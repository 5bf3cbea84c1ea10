.PHONY: reference bench

# Peers get one thread, as we do.
PEER_PYTHON := cd validation && OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(PYTHON)

reference: $(VENV)/ready ## Compute the committed reference results again
	$(foreach module,$(basename $(notdir $(wildcard validation/peers/reference_*.py))),($(PEER_PYTHON) -m peers.$(module)) &&) true

bench: build $(VENV)/ready ## Time us beside the peers and write docs/performance.md; ONLY=section
	$(PEER_PYTHON) -m bench $(ONLY)
