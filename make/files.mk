.PHONY: file-peers validate-matpower validate-exchange validate-export

# ANDES is installed for its sample files only.
file-peers: $(VENV)/ready
	$(PEER_PYTHON) -m pip install -q -r requirements-files.txt
	$(PEER_PYTHON) -m pip install -q --no-deps andes==2.0.0

bench: file-peers

validate-matpower: build file-peers ## Compare every MATPOWER and PGLib case with MATPOWER (needs octave)
	$(PEER_PYTHON) -m peers.files matpower

validate-exchange: build file-peers ## Compare RAW and CGMES samples with pypowsybl and their stored states
	$(PEER_PYTHON) -m peers.files exchange

validate-export: build file-peers ## Read what gridctl convert writes with us and the other tools (needs octave)
	$(PEER_PYTHON) -m peers.files export
