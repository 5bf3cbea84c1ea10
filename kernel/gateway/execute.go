package gateway

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/profile"
	"capstone/kernel/schema"
)

// route is a call whose arguments have been checked, ready to run.
type route struct {
	binding   *host.Binding // nil for the kernel's own capabilities
	target    *host.Capability
	workspace evidence.Store
	perform   func() (evidence.Ref, error)
	redact    []string
}

func workspaceOf(run evidence.Store, binding string) evidence.Store {
	return evidence.Store{Dir: run.Path(Folder(binding))}
}

// route finds the capability that a request names and checks its arguments.
func (g *Gateway) route(ctx context.Context, request Request) (r route, err error) {
	r.workspace = workspaceOf(g.run, request.Binding)
	if request.Binding == profile.Core {
		r.target = coreCapability(request.Capability)
		r.perform = func() (evidence.Ref, error) { return g.calculate(request.Call, r.workspace) }
	} else {
		if r.binding, err = g.app.Binding(request.Binding); err != nil {
			return r, capability.Faultf(capability.Validate, capability.Unsupported, "%v", err)
		}
		description, err := r.binding.Describe(ctx)
		if err != nil {
			return r, err
		}
		r.target = description.Capability(request.Capability)
		r.perform = func() (evidence.Ref, error) { return r.cleared(request).Send(ctx, request.Call) }
	}
	if r.target == nil {
		return r, capability.Faultf(capability.Validate, capability.Unsupported, "%s publishes no capability %q", request.Binding, request.Capability)
	}
	err = r.target.Arguments.Check(request.Arguments)
	if breach, ok := errors.AsType[*schema.Breach](err); ok {
		return r, capability.Faultf(capability.Validate, capability.InvalidArguments, "%s: %v", r.target.ID, breach)
	}
	return r, err
}

func (g *Gateway) execute(request Request, r route) (Reply, error) {
	go r.target.Result.Prepare() // while the authority works
	ref, err := r.perform()
	if err != nil {
		return Reply{}, err
	}
	reply, err := g.admit(request, r, ref)
	if err != nil {
		if r.binding != nil {
			r.binding.Restart() // whatever state led to this goes with the process
		}
		return Reply{}, fmt.Errorf("the result of %s was not admitted: %w", r.target.ID, err)
	}
	return reply, nil
}

// admit checks that a record lies in the binding's folder, answers this very
// call and keeps the contract, and that the files it lists are whole.
func (g *Gateway) admit(request Request, r route, ref evidence.Ref) (Reply, error) {
	own, _ := evidence.Records.Locate(ref) // ReadRecord reports a bad reference
	if info, err := os.Stat(r.workspace.Path(own.Path)); err == nil && info.Size() > capability.MaxMessageBytes {
		return Reply{}, fmt.Errorf("it is larger than %d MiB", capability.MaxMessageBytes>>20)
	}
	record, err := r.workspace.ReadRecord(ref)
	if err != nil {
		return Reply{}, err
	}
	if !sameCall(record, request.Call) {
		return Reply{}, errors.New("its record belongs to another call")
	}
	if record.Error == nil {
		if err := r.target.Result.CheckResult(record.Result); err != nil && len(r.redact) > 0 {
			return Reply{}, errors.New("it is outside the contract") // the details could quote a hidden value
		} else if err != nil {
			return Reply{}, fmt.Errorf("it is outside the contract: %w", err)
		}
	}
	seen, err := policy.Hide(record, r.redact)
	if err != nil {
		return Reply{}, err
	}
	reply := Reply{Source: claim.NewSource(ref, seen), redacted: r.redact}
	if seen.Error != nil {
		if err := json.Unmarshal(seen.Error, &reply.Fault); err != nil || reply.Fault == nil || reply.Fault.Code == "" {
			return Reply{}, errors.New("its error is not an object with a code and a message")
		}
	}
	for _, file := range record.Files {
		if err := r.workspace.Check(file); err != nil {
			return Reply{}, err
		}
	}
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
