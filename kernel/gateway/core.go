package gateway

import (
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/kernel/calc"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/schema"
)

// Calculator returns the capability that package calc performs. Its contract stands
// here because packs import calc, and would start slower with the schema libraries.
var Calculator = sync.OnceValue(func() *host.Capability {
	return host.NewCapability(capability.Contract{
		ID: calc.ID, Title: "Calculate", ToolName: "calculate", Effect: capability.Read, TimeoutSeconds: 5,
		Description: "Add, subtract, count, compare or convert values of earlier results. It takes no numbers of your own.",
		Input:       schema.Input[calc.Arguments](), Output: []byte(`{"type":"object","required":["value","operands"]}`),
	})
})

// coreCapability returns one of the kernel's own capabilities, or nil.
func coreCapability(id string) *host.Capability {
	if id == calc.ID {
		return Calculator()
	}
	return nil
}

// calculate acts as the authority for derived evidence.
func (g *Gateway) calculate(call capability.Call, workspace evidence.Store) (evidence.Ref, error) {
	var in calc.Arguments
	if err := json.Unmarshal(call.Arguments, &in); err != nil {
		return "", err
	}
	result, label, err := calc.Run(in, g.Source, g.journal.Asked)
	if err != nil {
		return "", capability.Faultf(capability.Validate, capability.InvalidArguments, "%s: %v", calc.ID, err)
	}
	record := evidence.Record{Capability: calc.ID, Arguments: call.Arguments, Labels: map[string]evidence.Label{"/value": label}}
	if record.Result, err = evidence.Marshal(result); err != nil {
		return "", err
	}
	file, err := workspace.WriteRecord(record)
	return file.Ref, err
}
