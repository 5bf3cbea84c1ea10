.PHONY: validate-pglib validate-opf

# PGLib's files are large, and only the benchmark needs the optimisers.
$(VENV)/ready-opf: validation/requirements-opf.txt $(VENV)/ready
	$(PYTHON) -m pip install --quiet --requirement $<
	touch $@

bench: $(VENV)/ready-opf

validate-pglib: build $(VENV)/ready-opf ## Compare AC OPF with PGLib's objectives; BUSES=largest, CONDITIONS="typical api sad"
	$(PEER_PYTHON) -m peers.opf pglib --buses $(or $(BUSES),10000) --conditions $(or $(CONDITIONS),typical)

validate-opf: build $(VENV)/ready ## Compare OPF with pandapower's; COUNT=varied networks
	$(PEER_PYTHON) -m peers.opf pandapower --count $(or $(COUNT),100)
