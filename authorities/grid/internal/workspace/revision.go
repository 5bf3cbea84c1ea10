package workspace

import (
	"fmt"
	"slices"

	"capstone/authorities/grid/internal/cases"
	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
)

// revisionDocument says how to get one state of a network, in one of three ways.
type revisionDocument struct {
	header
	// Case names a registered network. Its data is in the program, and Digest pins it.
	Case   string          `json:"case,omitzero"`
	Digest evidence.Digest `json:"digest,omitzero"`
	// Network is a network that was imported, created or computed, stored whole.
	Network evidence.Ref `json:"network,omitzero"`
	// Edits make the network from that of Parent.
	Parent evidence.Ref `json:"parent,omitzero"`
	Edits  []edit.Edit  `json:"edits,omitempty"`
	// Folded is set if Edits also repeats those of a run of ancestors, which Parent then skips.
	Folded bool `json:"folded,omitzero"`
}

type lineageDocument struct {
	header
	Context evidence.Ref `json:"context_ref"`
}

// Derive stores the revision that patches make of a context. Only the change is stored.
func (l *Library) Derive(call *authority.Call, parent *Context, r *edit.Revision) (*Context, error) {
	revision, err := fold(call, revisionDocument{Parent: parent.Revision, Edits: r.Edits})
	if err != nil {
		return nil, err
	}
	return l.put(call, revision, r.Net, contextDocument{Model: parent.Name, Source: parent.Source, Making: Making{"derived", parent.Ref, r.Changes}})
}

// foldEvery is how many revisions in a row are folded into the last of them.
const foldEvery = 16

// fold shortens a long line of revisions, since every call verifies each file on it.
func fold(call *authority.Call, revision revisionDocument) (revisionDocument, error) {
	folded := revisionDocument{Parent: revision.Parent, Edits: revision.Edits, Folded: true}
	for range foldEvery - 1 {
		var parent revisionDocument
		if err := get(call, revisions, folded.Parent, &parent); err != nil || parent.Folded || parent.Parent == "" {
			return revision, err
		}
		folded.Parent, folded.Edits = parent.Parent, slices.Concat(parent.Edits, folded.Edits)
	}
	return folded, nil
}

// PutNetwork stores a whole network as a new revision. how says what made it,
// such as "created" or "derived-equivalent", and is also its source. parent may be nil.
func (l *Library) PutNetwork(call *authority.Call, parent *Context, net *network.Network, name, how string) (*Context, error) {
	document := contextDocument{Model: name, Source: how, Making: Making{How: how}}
	if parent != nil {
		document.Parent = parent.Ref
	}
	c, err := l.put(call, revisionDocument{Network: l.putArtifact(call, net.Encode())}, net, document)
	if err == nil && parent != nil {
		c.Follows(call, parent, how)
	}
	return c, err
}

// PutLineage stores a handle on a context's ancestry.
func PutLineage(call *authority.Call, c *Context) (evidence.Ref, error) {
	return call.Put(lineages, lineageDocument{header{format}, c.Ref})
}

// Lineage returns the ancestry of a context, given its reference or that of its lineage.
func Lineage(call *authority.Call, ref evidence.Ref) (out protocol.Lineage, err error) {
	if kind, _, _ := ref.Parse(); kind == lineages.Kind {
		var document lineageDocument
		if err := get(call, lineages, ref, &document); err != nil {
			return out, unreadable(err, ref, unknownContext, unknownContext)
		}
		ref = document.Context
	}
	for ref != "" {
		var document contextDocument
		if err := get(call, contexts, ref, &document); err != nil {
			return out, unreadable(err, ref, unknownContext, unknownContext)
		}
		step := protocol.LineageStep{Origin: protocol.Origin{ContextRef: ref, RevisionRef: document.Revision}, How: document.How, Changes: document.Changes}
		if out.Steps == nil {
			out.Origin, out.Model = step.Origin, document.Model
		}
		out.Steps, ref = append(out.Steps, step), document.Parent
	}
	slices.Reverse(out.Steps)
	return out, nil
}

// network returns a revision's network. It verifies every file that the
// revision rests on even if the network is cached, so that a long-running
// authority sees the same damage as a new one.
func (l *Library) network(call *authority.Call, ref evidence.Ref) (net *network.Network, err error) {
	var revision revisionDocument
	var pending [][]edit.Edit // newest first
	at := ref
	for ; ; at = revision.Parent {
		revision = revisionDocument{}
		if err := get(call, revisions, at, &revision); err != nil {
			return nil, err
		}
		if net == nil {
			if net, _ = l.networks.Get(at); net == nil && revision.Parent != "" {
				pending = append(pending, revision.Edits)
			}
		}
		if revision.Parent == "" {
			break
		}
	}
	var stored artifact
	if revision.Network != "" {
		if stored, err = l.artifact(call, revision.Network); err != nil {
			return nil, err
		}
	}
	if net == nil {
		if net, err = decodeRoot(revision, stored.data); err != nil {
			return nil, err
		}
		l.networks.Add(at, net)
	}
	if pending != nil {
		slices.Reverse(pending)
		if net, err = edit.Replay(net, slices.Concat(pending...)); err != nil {
			return nil, err
		}
		l.networks.Add(ref, net)
	}
	return net, nil
}

func decodeRoot(revision revisionDocument, stored []byte) (*network.Network, error) {
	if revision.Case == "" {
		return network.Decode(stored)
	}
	found, ok := cases.Find(revision.Case)
	if !ok || evidence.Sum(found.Data) != revision.Digest {
		return nil, fmt.Errorf("this release does not have that version of %s", revision.Case)
	}
	return found.Network()
}
