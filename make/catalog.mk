.PHONY: catalog

catalog: $(VENV)/ready ## Read the creators' defaults and standard types from pandapower again
	cd validation && $(PYTHON) -m peers.catalog ../authorities/grid/internal/catalog/pandapower.json
