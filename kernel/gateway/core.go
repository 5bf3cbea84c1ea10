package gateway

import (
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/kernel/calc"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
)

var calculator = sync.OnceValue(func() *host.Capability { return host.NewCapability(calc.Contract()) })

// coreCapability returns one of the kernel's own capabilities, or nil.
func coreCapability(id string) *host.Capability {
	if id == calc.ID {
		return calculator()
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
