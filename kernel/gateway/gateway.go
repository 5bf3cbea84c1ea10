// Package gateway is the one path of every call in a run:
//
//	check arguments -> apply policy -> pack -> authority -> check result -> admit evidence -> record
package gateway

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/profile"
	"capstone/kernel/schema"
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
	// Progress, if set, hears from a long call.
	Progress func(capability.Progress)
}

// Reply is the outcome of a call. One that the gateway refused has only a Fault.
type Reply struct {
	// Handle is the record's short name in slots.
	Handle string
	*claim.Source
	Fault *capability.Fault
}

// Call runs a request. An error means that the machinery broke; a refusal is the Reply's Fault.
func (g *Gateway) Call(ctx context.Context, request Request) (Reply, error) {
	number, start := int(g.calls.Add(1)), time.Now()
	started := Started{number, request.Binding, request.Call}
	if !request.Arguments.IsValid() {
		started.Arguments, _ = evidence.Marshal(string(request.Arguments)) // keep the trajectory valid JSON
	}
	if err := g.journal.Record(EventStarted, started); err != nil {
		return Reply{}, err
	}
	reply, err := g.execute(ctx, request)
	if fault, ok := errors.AsType[*capability.Fault](err); ok {
		return Reply{Fault: fault}, g.journal.Record(EventRefused, Stopped{number, fault.Code, fault.Message})
	} else if err != nil {
		return Reply{}, errors.Join(err, g.journal.Record(EventFailed, Stopped{Number: number, Reason: err.Error()}))
	}

	g.mu.Lock() // handles are given in the order of the events
	defer g.mu.Unlock()
	reply.Handle = fmt.Sprintf("r%d", len(g.sources)+1)
	admitted := Admitted{Number: number, Binding: request.Binding, Handle: reply.Handle, Ref: reply.Ref,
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

// execute returns a *capability.Fault if the call may not run.
func (g *Gateway) execute(ctx context.Context, request Request) (Reply, error) {
	workspace := evidence.Store{Dir: g.run.Path(Folder(request.Binding))}
	target, perform, err := g.route(ctx, request, workspace)
	if err != nil {
		return Reply{}, err
	}
	if target == nil {
		return Reply{}, capability.Faultf(capability.Validate, capability.Unsupported, "%s publishes no capability %q", request.Binding, request.Capability)
	}
	err = target.Arguments.Check(request.Arguments)
	if breach, ok := errors.AsType[*schema.Breach](err); ok {
		return Reply{}, capability.Faultf(capability.Validate, capability.InvalidArguments, "%s: %v", target.ID, breach)
	} else if err != nil {
		return Reply{}, err
	}
	if target.Effect != capability.Read {
		return Reply{}, capability.Faultf(capability.Validate, capability.Denied, "%s changes the system of record, which this profile does not allow", target.ID)
	}
	ref, err := perform()
	if err != nil {
		return Reply{}, err
	}
	reply, err := g.admit(request, target, workspace, ref)
	if err != nil {
		return Reply{}, fmt.Errorf("the result of %s was not admitted: %w", target.ID, err)
	}
	return reply, nil
}

// route returns the capability that a request names, or nil, and how to run it.
func (g *Gateway) route(ctx context.Context, request Request, workspace evidence.Store) (*host.Capability, func() (evidence.Ref, error), error) {
	if request.Binding == profile.Core {
		return coreCapability(request.Capability), func() (evidence.Ref, error) { return g.calculate(request.Call, workspace) }, nil
	}
	binding, err := g.app.Binding(request.Binding)
	if err != nil {
		return nil, nil, capability.Faultf(capability.Validate, capability.Unsupported, "%v", err)
	}
	description, err := binding.Describe(ctx)
	if err != nil {
		return nil, nil, err
	}
	target := description.Capability(request.Capability)
	return target, func() (evidence.Ref, error) {
		return binding.Call(ctx, workspace.Dir, request.Call, time.Duration(target.TimeoutSeconds)*time.Second, request.Progress)
	}, nil
}

// admit checks that a record lies in the binding's folder, answers this very
// call and keeps the contract, and that the files it lists are whole.
func (g *Gateway) admit(request Request, target *host.Capability, workspace evidence.Store, ref evidence.Ref) (Reply, error) {
	record, err := workspace.ReadRecord(ref)
	if err != nil {
		return Reply{}, err
	}
	if !sameCall(record, request.Call) {
		return Reply{}, errors.New("its record belongs to another call")
	}
	reply := Reply{Source: claim.NewSource(ref, record)}
	if record.Error != nil {
		err = json.Unmarshal(record.Error, &reply.Fault)
	} else if err = target.Result.Check(record.Result); err != nil {
		err = fmt.Errorf("it is outside the contract: %w", err)
	}
	if err != nil {
		return Reply{}, err
	}
	for _, file := range record.Files {
		if _, err := workspace.Read(file); err != nil {
			return Reply{}, err
		}
	}
	own, _ := evidence.Records.Locate(ref)
	for _, file := range append([]evidence.File{own}, record.Files...) {
		_, digest, _ := file.Ref.Parse()
		g.journal.Keep(path.Join(Folder(request.Binding), file.Path), digest)
	}
	return reply, nil
}

func sameCall(record *evidence.Record, call capability.Call) bool {
	recorded, err1 := evidence.Canonical(record.Arguments)
	asked, err2 := evidence.Canonical(call.Arguments)
	return err1 == nil && err2 == nil && record.Capability == call.Capability && string(recorded) == string(asked)
}
