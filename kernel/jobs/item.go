package jobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/agent"
	"capstone/kernel/archive"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
	"capstone/kernel/run"
)

// perform computes an item and stores its bytes.
func (a *assignment) perform(ctx context.Context, item int) (Object, error) {
	if !a.unpacked {
		files, err := a.get(ctx, a.spec.Files)
		if err == nil {
			err = errors.Join(os.RemoveAll(a.dir), archive.Unbundle(files, a.dir))
		}
		if a.unpacked = err == nil; err != nil {
			return Object{}, fmt.Errorf("the job's files: %w", err)
		}
	}
	compute := a.part
	if len(a.spec.Questions) > 0 {
		compute = a.answer
	}
	data, err := compute(ctx, item)
	if err != nil {
		return Object{}, err
	}
	return patiently(ctx, func() (Object, error) { return a.put(ctx, data) })
}

// actFor makes a gateway refuse writes, and apply the policy for whoever submitted the job.
func (s *Spec) actFor(g *gateway.Gateway) {
	if g.Delegate = gateway.ReadOnly; s.Caller != policy.CLI {
		g.Remote = s.Caller
	}
}

func (s *Spec) request() gateway.Request {
	return gateway.Request{Binding: s.Binding, Call: s.Call, By: s.Caller}
}

func (a *assignment) part(ctx context.Context, item int) ([]byte, error) {
	g := gateway.New(a.app, evidence.Store{Dir: a.dir}, nil)
	a.spec.actFor(g)
	call, err := g.Clear(ctx, a.spec.request())
	if err != nil {
		return nil, err
	}
	var file evidence.File
	if err := inquire(ctx, call, capability.Part, capability.PartRequest{Call: a.spec.Call, Index: item, Count: a.spec.Items}, &file); err != nil {
		return nil, err
	}
	data, err := call.Workspace.Read(file)
	if err != nil {
		return nil, err
	}
	return data, os.Remove(call.Workspace.Path(file.Path))
}

func send(ctx context.Context, call gateway.Cleared, id string, arguments any) (evidence.Ref, error) {
	encoded, err := evidence.Marshal(arguments)
	if err != nil {
		return "", err
	}
	return call.Send(ctx, capability.Call{Capability: id, Arguments: encoded})
}

// inquire sends a request about a call. Its record is no evidence, and is removed.
func inquire(ctx context.Context, call gateway.Cleared, id string, arguments, result any) error {
	ref, err := send(ctx, call, id, arguments)
	if err != nil {
		return err
	}
	record, err := call.Workspace.ReadRecord(ref)
	if err != nil {
		return err
	}
	file, _ := evidence.Records.Locate(ref) // it has just been read
	_ = os.Remove(call.Workspace.Path(file.Path))
	if record.Error == nil {
		return json.Unmarshal(record.Result, result)
	}
	fault := &capability.Fault{}
	if err := json.Unmarshal(record.Error, fault); err != nil {
		return err
	}
	return fault
}

// answer takes a question through a run of its own, and returns a bundle of the evidence.
func (a *assignment) answer(ctx context.Context, item int) (_ []byte, err error) {
	r, err := run.Create(a.dir, run.NewID(), a.app)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.Suspend(), os.RemoveAll(r.Store.Dir)) }()
	a.spec.actFor(r.Gateway)
	for _, name := range a.spec.Inputs {
		if !fs.ValidPath(name) || !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%q cannot name a file of the job", name)
		} else if err := r.Attach(ctx, filepath.Join(a.dir, gateway.Folder(r.Info.Bindings[0]), capability.InputsDir, name)); err != nil {
			return nil, err
		}
	}
	r.Scope.AddQuestion(a.spec.Questions[item])
	if _, err := agent.Offline(ctx, r, a.spec.Questions[item]); err != nil {
		return nil, err
	}
	return archive.Bundle(r.Store, func(name string) bool {
		parts := strings.SplitN(name, "/", 4)
		return inBinding(name) && (len(parts) < 4 || parts[2] != capability.InputsDir)
	})
}

func inBinding(name string) bool { return strings.HasPrefix(name, path.Dir(gateway.Folder("any"))+"/") }
