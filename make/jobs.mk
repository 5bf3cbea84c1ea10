.PHONY: test-cluster

NATS_SERVER ?= $(abspath validation/jobs/bin/nats-server)

test-cluster: build $(NATS_SERVER) ## Run a job on a three-node NATS cluster, killing a worker and a server
	NATS_SERVER=$(NATS_SERVER) go test -count=1 -v -run Cluster ./validation/jobs

$(abspath validation/jobs/bin/nats-server): go.mod
	go build -o $@ github.com/nats-io/nats-server/v2
