.PHONY: run-llm analysis report application analysis-generic auth-login validate-local-model

# As for `run`, each value reaches the shell only as a variable. An empty flag is no setting.
unexport PROVIDER MODEL INSTRUCTIONS QUESTIONS APPLICATION
ANSWERING := run-llm analysis report application analysis-generic
$(ANSWERING): export CAPSTONE_PROVIDER = $(value PROVIDER)
$(ANSWERING): export CAPSTONE_MODEL = $(value MODEL)
$(ANSWERING): export CAPSTONE_FILE = $(value INSTRUCTIONS)$(value QUESTIONS)
$(ANSWERING): export CAPSTONE_APPLICATION = $(or $(value APPLICATION),grid)
MODEL_FLAGS := --provider "$$CAPSTONE_PROVIDER" --model "$$CAPSTONE_MODEL"

run-llm: export CAPSTONE_QUESTION = $(value QUESTION)
run-llm: build ## Answer QUESTION="…" with a model; PROVIDER= and MODEL= beat .env
	@bin/grid-agent run --online $(MODEL_FLAGS) -- "$$CAPSTONE_QUESTION"

analysis: build ## Follow INSTRUCTIONS=FILE in one conversation, and write a report
	@bin/grid-agent analysis $(MODEL_FLAGS) --instructions "$$CAPSTONE_FILE"

report: build ## Answer QUESTIONS=FILE in one conversation, and write a report
	@bin/grid-agent report $(MODEL_FLAGS) --questions "$$CAPSTONE_FILE"

analysis-generic: build ## Follow INSTRUCTIONS=FILE with APPLICATION=NAME|FILE; print the composite output
	@bin/grid-agent analysis-generic $(MODEL_FLAGS) --application "$$CAPSTONE_APPLICATION" --instructions "$$CAPSTONE_FILE"

application: analysis-generic ## The same as analysis-generic

auth-login: build ## Sign in to the openai-codex provider
	@bin/grid-agent auth-login

validate-local-model: export CAPSTONE_GGUF = $(abspath $(GGUF))
validate-local-model: build ## Score the loop against llama-server (on PATH) with GGUF=FILE
	@test -n "$$CAPSTONE_GGUF" || { echo "Give GGUF=FILE, a model for llama.cpp." >&2; exit 2; }
	go test -count=1 -timeout 60m -v -run '^TestLocalModel$$' ./validation/e2e
