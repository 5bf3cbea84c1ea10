package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/host"
	"capstone/kernel/internal/packrpc"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// maxPlannedCalls stops a planner that never reaches an answer.
const maxPlannedCalls = 500

var errNoPlanner = errors.New("has no offline planner")

// planning is one pack's planner at work on one question.
type planning struct {
	run         *run.Run
	binding     *host.Binding
	description *host.Description
	request     packrpc.PlanRequest
	step        packrpc.Step // what the planner wants next
}

func newPlanning(r *run.Run, binding *host.Binding, question string) *planning {
	return &planning{run: r, binding: binding, request: packrpc.PlanRequest{Question: question, Context: r.Contexts[binding.Name], Inputs: r.Inputs}}
}

// start takes the planner's first step, which makes no call and leaves the run untouched.
func (p *planning) start(ctx context.Context) (err error) {
	if p.description, err = p.binding.Describe(ctx); err != nil {
		return err
	} else if !p.description.HasPlanner {
		return fmt.Errorf("the %s pack %w; configure a model provider, or list question patterns in the profile", p.description.Name, errNoPlanner)
	}
	p.step, err = p.binding.Plan(ctx, p.request)
	return err
}

func (p *planning) declined() bool {
	return len(p.step.Calls) == 0 && p.step.Draft.Status != claim.Answered
}

// advance makes the planner's calls until it has a draft or, unless it may
// write, until it wants to.
func (p *planning) advance(ctx context.Context, mayWrite bool) (err error) {
	for len(p.step.Calls) > 0 && (mayWrite || !slices.ContainsFunc(p.step.Calls, p.writes)) {
		if len(p.request.Outcomes) >= maxPlannedCalls {
			return fmt.Errorf("the %s planner made %d calls without reaching an answer", p.binding.Name, maxPlannedCalls)
		}
		for _, call := range p.step.Calls {
			barred, err := p.perform(ctx, call)
			if err != nil {
				return err
			} else if barred != nil { // policy is the kernel's to explain, whatever the pack
				p.run.Scope.AddTerms(barred.Message)
				p.step = packrpc.Step{Draft: claim.Draft{Status: claim.Declined, Text: "No answer: " + barred.Message + "."}}
				return nil
			}
		}
		if p.step, err = p.binding.Plan(ctx, p.request); err != nil {
			return err
		}
	}
	return nil
}

func (p *planning) writes(call capability.Call) bool {
	target := p.description.Capability(call.Capability)
	return target != nil && target.Effect != capability.Read
}

// perform adds a call's outcome to the request, unless policy bars the call.
func (p *planning) perform(ctx context.Context, call capability.Call) (barred *capability.Fault, err error) {
	request := gateway.Request{Binding: p.binding.Name, Call: call, By: policy.Planner, Progress: p.run.Progress}
	if strings.HasPrefix(call.Capability, profile.Core+".") {
		request.Binding = profile.Core
	}
	reply, err := p.run.Gateway.Call(ctx, request)
	outcome := packrpc.Outcome{Handle: reply.Handle}
	switch {
	case err != nil:
		return nil, err
	case reply.Source != nil:
		outcome.Result, outcome.Fault = reply.Record.Result, reply.Record.Error
	case reply.Fault.Code == capability.Denied || reply.Fault.Code == capability.ApprovalRequired:
		return reply.Fault, nil
	default:
		outcome.Fault, err = evidence.Marshal(reply.Fault)
	}
	p.request.Outcomes = append(p.request.Outcomes, outcome)
	return nil, err
}

// finish lets the planner answer, and keeps its context for the next turn.
func (p *planning) finish(ctx context.Context) (claim.Draft, error) {
	if err := p.advance(ctx, true); err != nil {
		return claim.Draft{}, err
	}
	if len(p.step.Context) > 0 {
		p.run.Contexts[p.binding.Name] = p.step.Context
	}
	draft := p.draft()
	if len(p.run.App.Bindings) > 1 && len(p.request.Outcomes) > 0 {
		draft.Reading = strings.TrimSpace("[" + p.binding.Name + "] " + draft.Reading)
	}
	return draft, nil
}

// draft returns the planner's draft, and lets it use the pack's terms and the guides it quotes.
func (p *planning) draft() claim.Draft {
	p.run.Scope.AddTerms(p.description.Terms...)
	p.run.Scope.AddTerms(p.binding.Name)
	for _, guide := range p.description.Guides {
		if slices.Contains(p.step.Guides, guide.ID) {
			p.run.Scope.AddGuide(guide.Text)
		}
	}
	return p.step.Draft
}
