package pack

import (
	"fmt"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/internal/packrpc"
)

// Rehearse runs a planner with no kernel or authority, for a test. It answers
// the planner's calls with the given JSON results, in order.
func Rehearse(planner Planner, question string, results ...string) (calls []capability.Call, draft claim.Draft, err error) {
	request := packrpc.PlanRequest{Question: question}
	for {
		step, err := plan(planner, request)
		if err != nil || len(step.Calls) == 0 {
			return calls, step.Draft, err
		}
		for _, call := range step.Calls {
			if calls = append(calls, call); len(calls) > len(results) {
				return calls, draft, fmt.Errorf("no result is left for the call of %s", call.Capability)
			}
			request.Outcomes = append(request.Outcomes, packrpc.Outcome{Handle: fmt.Sprint("r", len(calls)), Result: []byte(results[len(calls)-1])})
		}
	}
}
