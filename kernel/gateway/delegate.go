package gateway

import (
	"cmp"
	"context"
	"io/fs"
	"time"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/policy"
)

// Cleared is a read whose arguments fit its contract and that policy allows.
type Cleared struct {
	Request
	Workspace evidence.Store

	binding *host.Binding
	timeout time.Duration
}

// Send has the authority run the call, or a request about it, and admits nothing.
func (c Cleared) Send(ctx context.Context, call capability.Call) (evidence.Ref, error) {
	return c.binding.Call(ctx, c.Workspace.Dir, call, c.timeout, c.Progress)
}

// Delegate produces a call's record in its workspace by other means, such as
// from the work of other machines. The record is then admitted like any other.
type Delegate func(context.Context, Cleared) (evidence.Ref, error)

// ReadOnly is the Delegate that leaves each read to its authority.
func ReadOnly(ctx context.Context, call Cleared) (evidence.Ref, error) {
	return call.Send(ctx, call.Call)
}

func (r route) cleared(request Request) Cleared {
	return Cleared{request, r.workspace, r.binding, time.Duration(r.target.TimeoutSeconds) * time.Second}
}

// Clear checks a call that is to be made later or in parts. It records nothing.
func (g *Gateway) Clear(ctx context.Context, request Request) (Cleared, error) {
	r, err := g.route(ctx, request)
	if err != nil {
		return Cleared{}, err
	} else if r.binding == nil || r.target.Effect != capability.Read {
		return Cleared{}, notDelegated(r.target.ID)
	}
	caller := cmp.Or(g.Remote, request.By)
	decision := policy.Decide(r.binding.Policy, r.target.Contract, request.By, caller)
	if decision.Action != policy.Allow || policy.Probes(request.Arguments, decision.Redact) != "" {
		return Cleared{}, denied("this application's policy does not let the %s caller run %s unattended", caller, r.target.ID)
	}
	return r.cleared(request), nil
}

// delegate hands a binding's call to g.Delegate. Delegated work may be done
// twice, so it never includes a write.
func (g *Gateway) delegate(ctx context.Context, request Request, r *route) error {
	if g.Delegate == nil || r.binding == nil {
		return nil
	} else if r.target.Effect != capability.Read {
		return notDelegated(r.target.ID)
	}
	r.perform = func() (evidence.Ref, error) { return g.Delegate(ctx, r.cleared(request)) }
	return nil
}

func notDelegated(id string) error {
	return denied("%s was not run: a job only reads from an authority", id)
}

// Adopt copies this call's record, with its files, from another run. The error is fs.ErrNotExist if that has none.
func (c Cleared) Adopt(other evidence.Store) (evidence.Ref, error) {
	theirs := workspaceOf(other, c.Binding)
	refs, _ := theirs.RecordRefs() // a binding that was never called has none
	for _, ref := range refs {
		if record, err := theirs.ReadRecord(ref); err == nil && sameCall(record, c.Call) {
			return ref, copyRecord(theirs, c.Workspace, ref)
		}
	}
	return "", fs.ErrNotExist
}
