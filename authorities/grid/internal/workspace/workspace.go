// Package workspace stores the grid authority's revisions, contexts, results
// and evidence, and reads them back verified.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"

	lru "github.com/hashicorp/golang-lru/v2"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/version"
)

// format versions every document in a workspace.
const format = "grid-workspace/1"

var (
	revisions = evidence.Shelf{Kind: "revision", Dir: "evidence/revisions", Ext: ".json"}
	contexts  = evidence.Shelf{Kind: "context", Dir: "evidence/contexts", Ext: ".json"}
	lineages  = evidence.Shelf{Kind: "lineage", Dir: "evidence/lineages", Ext: ".json"}
	results   = evidence.Shelf{Kind: "result", Dir: "evidence/results", Ext: ".json"}
	facts     = evidence.Shelf{Kind: "evidence", Dir: "evidence/facts", Ext: ".json"}
	artifacts = evidence.Shelf{Kind: "artifact", Dir: "evidence/artifacts", Ext: ".tables"}
)

// Library reads and writes the workspaces of all calls. It keeps recent
// networks decoded, but a reference resolves only where its document is stored.
type Library struct {
	networks  *lru.Cache[evidence.Ref, *network.Network] // by revision
	artifacts *lru.Cache[evidence.Ref, artifact]
}

// NewLibrary returns a library that has decoded nothing yet.
func NewLibrary() *Library {
	networks, _ := lru.New[evidence.Ref, *network.Network](32) // fails only for a size below one
	kept, _ := lru.New[evidence.Ref, artifact](keptArtifacts)
	return &Library{networks, kept}
}

// header starts every stored document.
type header struct {
	Schema string `json:"schema"`
}

func (h header) check() error {
	if h.Schema != format {
		return fmt.Errorf("it has format %q, and this release reads %s", h.Schema, format)
	}
	return nil
}

// get reads a document and checks its format.
func get(call *authority.Call, shelf evidence.Shelf, ref evidence.Ref, document interface{ check() error }) error {
	if err := call.Get(shelf, ref, document); err != nil {
		return err
	}
	return document.check()
}

// unreadable returns the fault for a reference that is absent or damaged.
func unreadable(err error, ref evidence.Ref, absentCode, damagedCode string) error {
	if errors.Is(err, fs.ErrNotExist) {
		return capability.Faultf(capability.Resolve, absentCode, "%s is not in this workspace", ref)
	}
	return capability.Faultf(capability.Resolve, damagedCode, "%s cannot be used: %v", ref, err)
}

// PutEvidence stores the account of a finding.
func PutEvidence(call *authority.Call, document protocol.EvidenceDocument) (evidence.Ref, error) {
	document.Schema, document.Provenance = format, protocol.Provenance{Engine: protocol.Engine, EngineVersion: version.Number}
	return call.Put(facts, document)
}

// Evidence returns a stored finding, after verifying the result that it cites.
func (l *Library) Evidence(call *authority.Call, ref evidence.Ref) (document protocol.EvidenceDocument, err error) {
	if err = call.Get(facts, ref, &document); err == nil {
		err = header{document.Schema}.check()
	}
	if err != nil {
		return document, unreadable(err, ref, "unknown_evidence", "artifact_unreadable")
	}
	if document.ResultRef != "" {
		_, err = l.Result(call, document.ResultRef)
	}
	return document, err
}
