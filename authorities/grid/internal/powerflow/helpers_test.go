package powerflow_test

import (
	"testing"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/workspace"
)

func registered(t testing.TB, id string) *network.Network {
	t.Helper()
	found, err := workspace.FindCase(id)
	if err != nil {
		t.Fatal(err)
	}
	net, err := found.Network()
	if err != nil {
		t.Fatal(err)
	}
	return net
}

func build(t testing.TB, net *network.Network) *circuit.Circuit {
	t.Helper()
	c, err := powerflow.Build(net, circuit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}
