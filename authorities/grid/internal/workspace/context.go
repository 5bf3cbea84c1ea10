package workspace

import (
	"fmt"
	"os"
	"strings"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/suggest"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// revisionDocument says how to get one state of a network.
type revisionDocument struct {
	header
	// Case names a registered network. Its data is in the program, and Digest pins it.
	Case   string          `json:"case,omitzero"`
	Digest evidence.Digest `json:"digest,omitzero"`
	// Network is an imported network, stored whole.
	Network evidence.Ref `json:"network,omitzero"`
}

type contextDocument struct {
	header
	Model    string       `json:"model"`
	Source   string       `json:"source"`
	Revision evidence.Ref `json:"revision_ref"`
}

// Context is an opened network state.
type Context struct {
	dataset.Model
	Ref          evidence.Ref
	Name, Source string
}

// Origin returns the references that every result about the context carries.
func (c *Context) Origin() protocol.Origin {
	return protocol.Origin{ContextRef: c.Ref, RevisionRef: c.Revision}
}

// Label has every claim on the call's result name the network and its revision.
func (c *Context) Label(call *authority.Call, study string) {
	call.Label("", evidence.Label{Text: strings.TrimPrefix(fmt.Sprintf("%s, %s revision %s", study, c.Name, c.Revision.Short()), ", ")})
}

// FindCase returns a registered network, or the fault that names the nearest.
func FindCase(id string) (cases.Case, error) {
	found, ok := cases.Find(id)
	if !ok {
		nearest := suggest.Nearest(id, cases.IDs())
		return found, capability.Faultf(capability.Resolve, "model_not_found", "no network is registered as %q%s", id, suggest.Clause(nearest)).
			With("nearest", nearest).Hint("list the networks with model.list")
	}
	return found, nil
}

// Open stores the context of a registered network or of a file among the workspace's inputs.
func (l *Library) Open(call *authority.Call, modelID string) (*Context, error) {
	if name, ok := strings.CutPrefix(modelID, protocol.FilePrefix); ok {
		return l.openFile(call, name)
	}
	found, err := FindCase(modelID)
	if err != nil {
		return nil, err
	}
	return l.put(call, revisionDocument{Case: found.ID, Digest: evidence.Sum(found.Data)}, nil, found.ID, cases.Source(found.ID))
}

func (l *Library) openFile(call *authority.Call, name string) (*Context, error) {
	inputs, err := os.OpenRoot(call.Workspace.Path(capability.InputsDir))
	if err == nil {
		defer inputs.Close()
		_, err = inputs.Stat(name)
	}
	if err != nil {
		return nil, capability.Faultf(capability.Resolve, "model_not_found", "no file named %q was given", name)
	}
	net, err := formats.Open(inputs.FS(), name)
	if err == nil {
		err = net.Validate()
	}
	if err != nil {
		return nil, capability.Faultf(capability.Validate, "model_invalid", "%v", err)
	}
	return l.put(call, revisionDocument{Network: call.PutBytes(artifacts, net.Encode())}, net, name, "file")
}

// put stores a revision and its context. net is the revision's network, if the caller has it.
func (l *Library) put(call *authority.Call, revision revisionDocument, net *network.Network, name, source string) (*Context, error) {
	revision.Schema = format
	revisionRef, err := call.Put(revisions, revision)
	if err != nil {
		return nil, err
	}
	if net != nil {
		l.networks.Add(revisionRef, net)
	}
	ref, err := call.Put(contexts, contextDocument{header{format}, name, source, revisionRef})
	if err != nil {
		return nil, err
	}
	return l.Context(call, ref)
}

// Context returns a stored context with its network, and labels the call with it.
func (l *Library) Context(call *authority.Call, ref evidence.Ref) (*Context, error) {
	var document contextDocument
	var net *network.Network
	err := get(call, contexts, ref, &document)
	if err == nil {
		net, err = l.network(call, document.Revision)
	}
	if err != nil {
		return nil, unreadable(err, ref, "unknown_context", "unknown_context")
	}
	context := &Context{dataset.Model{Net: net, Revision: document.Revision}, ref, document.Model, document.Source}
	context.Label(call, "")
	return context, nil
}

func (l *Library) network(call *authority.Call, ref evidence.Ref) (net *network.Network, err error) {
	var revision revisionDocument
	if err := get(call, revisions, ref, &revision); err != nil {
		return nil, err
	}
	if net, ok := l.networks.Get(ref); ok {
		return net, nil
	}
	if revision.Case != "" {
		found, ok := cases.Find(revision.Case)
		if !ok || evidence.Sum(found.Data) != revision.Digest {
			return nil, fmt.Errorf("this release does not have that version of %s", revision.Case)
		}
		net, err = found.Network()
	} else {
		var data []byte
		if data, err = call.GetBytes(artifacts, revision.Network); err == nil {
			net, err = network.Decode(data)
		}
	}
	if err == nil {
		l.networks.Add(ref, net)
	}
	return net, err
}
