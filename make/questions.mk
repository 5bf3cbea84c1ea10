.PHONY: validate-conversations

validate-conversations: build ## Hold the conversations of examples/tasks, in both languages
	bin/capstone validate --report $(REPORTS)/conversations $(SUITES)/grid-conversations.yaml

# They are part of the gate unless another application is named.
ifneq ($(filter file,$(origin APP))$(filter grid,$(APP)),)
validate-application: validate-conversations
endif
