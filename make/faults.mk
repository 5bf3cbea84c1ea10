.PHONY: validate-faults fuses

validate-faults: COUNT ?= 200
validate-faults: build $(VENV)/ready ## Compare faults and three-phase flows with pandapower and power-grid-model; COUNT=seeds
	$(PEER_PYTHON) -m peers.differential_faults $(COUNT)

fuses: $(VENV)/ready ## Write the fuse curves again from pandapower's standard types
	$(PEER_PYTHON) -m peers.fuses > ../authorities/grid/internal/protection/fuses.json
