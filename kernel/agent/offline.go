// Package agent drafts answers by choosing which capabilities to call.
package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/host"
	"capstone/kernel/internal/packrpc"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// maxPlannedCalls stops a planner that never reaches an answer.
const maxPlannedCalls = 500

// Offline answers with the planner of the application's pack. It is a run.Answerer.
func Offline(ctx context.Context, r *run.Run, question string) (claim.Draft, error) {
	for _, binding := range r.App.Bindings {
		description, err := binding.Describe(ctx)
		if err != nil {
			return claim.Draft{}, err
		}
		if description.HasPlanner {
			return plan(ctx, r, binding, description, question)
		}
	}
	return claim.Draft{}, fmt.Errorf("no pack of the %s application has an offline planner", r.Info.Application)
}

func plan(ctx context.Context, r *run.Run, binding *host.Binding, description *host.Description, question string) (claim.Draft, error) {
	request := packrpc.PlanRequest{Question: question, Context: r.Contexts[binding.Name], Inputs: r.Inputs}
	for len(request.Outcomes) < maxPlannedCalls {
		step, err := binding.Plan(ctx, request)
		if err != nil {
			return claim.Draft{}, err
		}
		if len(step.Calls) == 0 {
			r.Scope.AddTerms(description.Terms...)
			for _, guide := range description.Guides {
				if slices.Contains(step.Guides, guide.ID) {
					r.Scope.AddGuide(guide.Text)
				}
			}
			if len(step.Context) > 0 {
				r.Contexts[binding.Name] = step.Context
			}
			return step.Draft, nil
		}
		for _, call := range step.Calls {
			outcome, err := perform(ctx, r, binding.Name, call)
			if err != nil {
				return claim.Draft{}, err
			}
			request.Outcomes = append(request.Outcomes, outcome)
		}
	}
	return claim.Draft{}, fmt.Errorf("the %s planner made %d calls without reaching an answer", binding.Name, maxPlannedCalls)
}

func perform(ctx context.Context, r *run.Run, binding string, call capability.Call) (packrpc.Outcome, error) {
	if strings.HasPrefix(call.Capability, profile.Core+".") {
		binding = profile.Core
	}
	reply, err := r.Gateway.Call(ctx, gateway.Request{Binding: binding, Call: call, Progress: r.Progress})
	if err != nil {
		return packrpc.Outcome{}, err
	}
	if reply.Source == nil {
		fault, err := evidence.Marshal(reply.Fault)
		return packrpc.Outcome{Fault: fault}, err
	}
	return packrpc.Outcome{Handle: reply.Handle, Result: reply.Record.Result, Fault: reply.Record.Error}, nil
}
