package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"capstone/kernel/approval"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/policy"
)

type readOnly struct{}

// WithoutWrites returns a context under which every write is denied, whoever chooses it.
func WithoutWrites(ctx context.Context) context.Context {
	return context.WithValue(ctx, readOnly{}, true)
}

// authorize applies the binding's policy. It returns the fields to hide, or a
// *capability.Fault if the call may not run.
func (g *Gateway) authorize(ctx context.Context, number int, request Request, r route) ([]string, error) {
	if r.binding == nil {
		return nil, nil // arithmetic sees only what has passed here already
	}
	id, caller := r.target.ID, cmp.Or(g.Remote, request.By)
	event := Decided{Number: number, Decision: policy.Decide(r.binding.Policy, r.target.Contract, request.By, caller)}
	var refusal error
	switch probed := policy.Probes(request.Arguments, event.Redact); {
	case event.Action == policy.Deny:
		refusal = denied("this application's policy does not allow %s for the %s caller", id, caller)
	case r.target.Effect != capability.Read && ctx.Value(readOnly{}) != nil:
		event.Action, refusal = policy.Deny, denied("%s is a write, and the %s caller may only read", id, caller)
	case probed != "":
		event.Action, refusal = policy.Deny, denied("%s is redacted by this application's policy, so %s cannot be asked about it", probed, id)
	case event.Action == policy.Approve:
		inputs, err := inputsOf(r.workspace)
		if err != nil {
			return nil, err
		}
		refusal = g.seekApproval(ctx, &event, approval.Request{Profile: g.app.Profile.Source, Binding: request.Binding,
			Capability: id, Arguments: request.Arguments, Caller: caller, Inputs: inputs})
	case len(event.Redact) == 0 && r.target.Effect == capability.Read:
		return nil, nil
	}
	if err := g.journal.Record(EventDecided, event); err != nil {
		return nil, err
	}
	return event.Redact, refusal
}

func inputsOf(workspace evidence.Store) (inputs approval.Inputs, _ error) {
	var listing []byte
	err := fs.WalkDir(workspace, capability.InputsDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && path.Dir(name) == capability.InputsDir {
			inputs.Names = append(inputs.Names, entry.Name())
		}
		if err != nil || entry.IsDir() {
			return err
		}
		digest, err := workspace.Sum(name)
		listing = fmt.Appendf(listing, "%q %v\n", name, digest)
		return err
	})
	if inputs.Names == nil && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return inputs, nil
	}
	inputs.Digest = evidence.Sum(listing)
	return inputs, err
}

// seekApproval returns nil once the request is approved, by an earlier grant or at the terminal.
func (g *Gateway) seekApproval(ctx context.Context, event *Decided, request approval.Request) error {
	queue := approval.Queue{Dir: g.app.State}
	entry, err := queue.Submit(request)
	if errors.Is(err, approval.ErrLimit) {
		return denied("%s was not run, and %v", request.Capability, err)
	} else if err != nil {
		return err
	}
	event.Request, event.ApprovedBy = entry.ID, entry.GrantedBy
	if entry.GrantedBy != "" {
		return nil
	}
	if g.app.Approver == nil || g.Remote != "" {
		return capability.Faultf(capability.Validate, capability.ApprovalRequired,
			"%s needs approval, so nothing has been done. A person can grant it with `capstone approve %s`; then repeat the request", request.Capability, entry.ID).
			With("request", entry.ID)
	}
	event.ApprovedBy, err = g.app.Approver(ctx, entry.Request)
	_, _ = queue.Reject(entry.ID) // the terminal has settled it; if it stays, it is still only pending
	if err == nil && event.ApprovedBy == "" {
		return denied("%s was not approved, so nothing has been done", request.Capability)
	}
	return err
}

func denied(format string, args ...any) error {
	return capability.Faultf(capability.Validate, capability.Denied, format, args...)
}
