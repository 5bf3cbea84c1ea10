.PHONY: validate-peers

validate-peers: COUNT ?= 500
validate-peers: build $(VENV)/ready ## Compare power flows with pandapower's; COUNT=random networks, CASES="ids"
	$(PEER_PYTHON) -m peers.powerflow --count $(COUNT) $(if $(CASES),--cases $(CASES))
