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

const unknownContext = "unknown_context"

// Making says how a context came to be.
type Making struct {
	How     string            `json:"origin"`
	Parent  evidence.Ref      `json:"parent_context_ref,omitzero"`
	Changes []protocol.Change `json:"changes,omitempty"`
}

type contextDocument struct {
	header
	Making
	Model    string       `json:"model"`
	Source   string       `json:"source"`
	Revision evidence.Ref `json:"revision_ref"`
}

// Context is an opened network state.
type Context struct {
	dataset.Model
	Making
	Ref          evidence.Ref
	Name, Source string
}

// Counts returns the size of the network.
func (c *Context) Counts() protocol.Counts {
	return protocol.Counts{Buses: c.Net.Table("bus").Len(), Lines: c.Net.Table("line").Len(), Transformers: c.Net.Table("trafo").Len()}
}

// Origin returns the references that every result about the context carries.
func (c *Context) Origin() protocol.Origin {
	return protocol.Origin{ContextRef: c.Ref, RevisionRef: c.Revision}
}

// Title names the network and its revision, after a study of it if one is given.
func (c *Context) Title(study string) string {
	return strings.TrimPrefix(fmt.Sprintf("%s, %s revision %s", study, c.Name, c.Revision.Short()), ", ")
}

// Label has every claim on the call's result name the network and its revision.
func (c *Context) Label(call *authority.Call, study string) {
	call.Label("", evidence.Label{Text: c.Title(study)})
	call.RanOn(evidence.State{Ref: c.Revision, Name: c.Name})
}

// Follows has the call's record say which revision this one was made from, and how.
func (c *Context) Follows(call *authority.Call, parent *Context, changes ...string) {
	call.RanOn(evidence.State{Ref: c.Revision, Name: c.Name, Parent: parent.Revision, Changes: changes})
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
	return l.put(call, revisionDocument{Case: found.ID, Digest: evidence.Sum(found.Data)}, nil,
		contextDocument{Model: found.ID, Source: cases.Source(found.ID), Making: Making{How: "registered"}})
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
	var net *network.Network
	source, err := formats.Load(inputs.FS(), name)
	if err == nil {
		net, err = source.Network()
	}
	if err == nil {
		err = net.Validate()
	}
	if err != nil {
		return nil, capability.Faultf(capability.Validate, "model_invalid", "%v", err)
	}
	net.Tables = append(net.Tables, source.Digests())
	return l.PutNetwork(call, nil, net, name, "file")
}

// put stores a revision and its context. net is the revision's network, if the caller has it.
func (l *Library) put(call *authority.Call, revision revisionDocument, net *network.Network, document contextDocument) (_ *Context, err error) {
	revision.Schema, document.Schema = format, format
	if document.Revision, err = call.Put(revisions, revision); err != nil {
		return nil, err
	}
	ref, err := call.Put(contexts, document)
	if err != nil {
		return nil, err
	}
	if net == nil {
		return l.Context(call, ref)
	}
	l.networks.Add(document.Revision, net)
	return document.open(call, ref, net), nil
}

// Context returns a stored context with its network, and labels the call with it.
func (l *Library) Context(call *authority.Call, ref evidence.Ref) (*Context, error) {
	var document contextDocument
	if err := get(call, contexts, ref, &document); err != nil {
		return nil, unreadable(err, ref, unknownContext, unknownContext)
	}
	net, err := l.network(call, document.Revision)
	if err != nil {
		return nil, capability.Faultf(capability.Resolve, unknownContext, "the network of %s cannot be used: %v", ref, err)
	}
	return document.open(call, ref, net), nil
}

func (d contextDocument) open(call *authority.Call, ref evidence.Ref, net *network.Network) *Context {
	c := &Context{dataset.Model{Net: net, Revision: d.Revision}, d.Making, ref, d.Model, d.Source}
	c.Label(call, "")
	return c
}
