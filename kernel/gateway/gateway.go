// Package gateway is the one path of every call in a run:
//
//	check arguments -> apply policy -> pack -> authority -> check result -> admit evidence -> record
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"sync"
	"sync/atomic"
	"time"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
)

// Journal is the run that a gateway works for.
type Journal interface {
	// Record appends an event to the trajectory.
	Record(kind string, data any) error
	// Keep adds a file, by its path in the run's folder, to the next seal.
	Keep(name string, digest evidence.Digest)
	// Asked reports whether the user wrote this number in a question.
	Asked(value float64) bool
}

// Gateway makes the calls of one run. It is safe for concurrent use.
type Gateway struct {
	// Remote is the caller that a served run belongs to, and empty for a local
	// one. Set it before the first call.
	Remote policy.Caller
	// Delegate, if set, stands in for the bindings, and writes are refused.
	Delegate Delegate

	app     *host.Application
	run     evidence.Store
	journal Journal
	calls   atomic.Int64

	mu      sync.Mutex
	sources map[string]*claim.Source // by handle
}

// New returns the gateway for a run's folder.
func New(app *host.Application, run evidence.Store, journal Journal) *Gateway {
	return &Gateway{app: app, run: run, journal: journal, sources: map[string]*claim.Source{}}
}

// Folder returns the place, inside a run, of a binding's evidence.
func Folder(binding string) string {
	if binding == profile.Core {
		return binding
	}
	return path.Join("domains", binding)
}

// Request is a call to one binding.
type Request struct {
	Binding string
	capability.Call
	// By is who chose the call. Unless it is set, policy takes that to be a model.
	By policy.Caller
	// Progress, if set, hears from a long call.
	Progress func(capability.Progress)
}

// Reply is the outcome of a call. One that the gateway refused has only a Fault.
type Reply struct {
	// Handle is the record's short name in slots.
	Handle string
	*claim.Source
	Fault *capability.Fault

	redacted []string
}

// Failure returns the call's fault, or else the failure that its result reports, if any.
func (r Reply) Failure() error {
	switch {
	case r.Fault != nil:
		return r.Fault
	case r.Record.Failure != "":
		return errors.New(r.Record.Failure)
	}
	return nil
}

// Call runs a request. An error means that the machinery broke; a refusal is the Reply's Fault.
func (g *Gateway) Call(ctx context.Context, request Request) (Reply, error) {
	request.By = cmp.Or(request.By, policy.Model)
	return g.journaled(request, func(number int) (Reply, error) {
		route, err := g.route(ctx, request)
		if err == nil {
			err = g.delegate(ctx, request, &route)
		}
		if err != nil {
			return Reply{}, err
		}
		if route.redact, err = g.authorize(ctx, number, request, route); err != nil {
			return Reply{}, err
		}
		return g.execute(request, route)
	})
}

// journaled records a call around execute, which returns a *capability.Fault if the call may not run.
func (g *Gateway) journaled(request Request, execute func(number int) (Reply, error)) (Reply, error) {
	number, start := int(g.calls.Add(1)), time.Now()
	started := Started{Number: number, Binding: request.Binding, By: request.By, Call: request.Call}
	if !request.Arguments.IsValid() {
		started.Arguments, _ = evidence.Marshal(string(request.Arguments)) // keep the trajectory valid JSON
	}
	if err := g.journal.Record(EventStarted, started); err != nil {
		return Reply{}, err
	}
	reply, err := execute(number)
	if fault, ok := errors.AsType[*capability.Fault](err); ok {
		return Reply{Fault: fault}, g.journal.Record(EventRefused, Stopped{number, fault.Code, fault.Message})
	} else if err != nil {
		return Reply{}, errors.Join(err, g.journal.Record(EventFailed, Stopped{Number: number, Reason: err.Error()}))
	}

	g.mu.Lock() // handles are given in the order of the events
	defer g.mu.Unlock()
	reply.Handle = fmt.Sprintf("r%d", len(g.sources)+1)
	admitted := Admitted{Number: number, Binding: request.Binding, Handle: reply.Handle, Ref: reply.Ref, Redacted: reply.redacted,
		DurationMS: float64(time.Since(start).Microseconds()) / 1000}
	if reply.Fault != nil {
		admitted.FaultCode = reply.Fault.Code
	}
	if err := g.journal.Record(EventAdmitted, admitted); err != nil {
		return Reply{}, err
	}
	g.sources[reply.Handle] = reply.Source
	return reply, nil
}

// Source returns an admitted record by its handle.
func (g *Gateway) Source(handle string) (*claim.Source, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if source, ok := g.sources[handle]; ok {
		return source, nil
	}
	return nil, fmt.Errorf("no call in this run has the handle %q", handle)
}

// Resume gives a new gateway the state of an interrupted run: how many calls
// it started, and its admitted records by handle.
func (g *Gateway) Resume(calls int, sources map[string]*claim.Source) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.calls.Store(int64(calls))
	g.sources = sources
}
