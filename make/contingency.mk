.PHONY: validate-outages

validate-outages: build $(VENV)/ready ## Compare every outage with pandapower's; CASES="ids"
	$(PEER_PYTHON) -m peers.contingency $(CASES)
