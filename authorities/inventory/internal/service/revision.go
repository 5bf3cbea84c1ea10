package service

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/authorities/inventory/internal/catalog"
	"capstone/authorities/inventory/internal/ledger"
	"capstone/authorities/inventory/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// revision is a catalog after some adjustments.
type revision struct {
	*catalog.Catalog
	protocol.Context
	adjustments []protocol.Adjustment
}

// adjustedDocument is the stored form of a revision that adjustments made.
type adjustedDocument struct {
	Schema      string                `json:"schema_version"`
	Parent      string                `json:"parent_ref"`
	Adjustments []protocol.Adjustment `json:"adjustments"`
}

// original is a catalog as its file has it, stored in the call's workspace.
type original struct {
	*catalog.Catalog
	ref    string
	ledger ledger.Ledger
}

func (s *service) load(call *authority.Call, id string) (original, error) {
	name, data, err := source(call, id)
	if err != nil {
		return original{}, err
	}
	key := name + " " + evidence.Sum(data).Hex()
	ref, known := s.files.Get(key)
	c, cached := s.catalogs.Get(ref)
	if !known || !cached || !stored(call, ref) {
		if !cached {
			if c, err = catalog.Read(name, data); err != nil {
				return original{}, authority.Refuse("invalid_catalog", "%v", err).Hint("correct the file and give it again")
			}
		}
		// Room that is never written costs nothing, and growing would copy it all.
		canonical := bytes.NewBuffer(make([]byte, 0, 2*(len(data)+64*len(c.Assets))))
		if err := json.MarshalWrite(canonical, c); err != nil {
			return original{}, err
		}
		ref = string(revisions.putCanonical(call, canonical.Bytes()))
		s.files.Add(key, ref)
		s.catalogs.Add(ref, c)
	}
	_, digest, err := evidence.Ref(ref).Parse()
	return original{c, ref, ledger.Open(s.state, c.ID, digest)}, err
}

func source(call *authority.Call, id string) (name string, data []byte, err error) {
	name, isFile := strings.CutPrefix(id, protocol.FilePrefix)
	if id == protocol.Builtin {
		return id + ".json", catalog.Builtin, nil
	} else if isFile && fs.ValidPath(name) {
		if data, err = call.Workspace.ReadPath(path.Join(capability.InputsDir, name)); err == nil {
			return name, data, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", nil, authority.Refuse("invalid_catalog", "%s cannot be read as a file", name)
		}
	}
	return "", nil, authority.Refuse("catalog_not_found", "there is no catalog %.100q; there is %s, and any file of your own", id, protocol.Builtin).
		Hint("open " + protocol.Builtin + ", or " + protocol.FilePrefix + "NAME for a file in the workspace's inputs")
}

// stored reports whether the workspace has a revision, so that a cached catalog
// never answers for a workspace that does not hold it.
func stored(call *authority.Call, ref string) bool {
	file, err := evidence.Shelf(revisions).Locate(evidence.Ref(ref))
	if err == nil {
		_, err = os.Stat(call.Workspace.Path(file.Path))
	}
	return err == nil
}

// revisionRef stores the revision that the adjustments make.
func (o original) revisionRef(call *authority.Call, adjustments []protocol.Adjustment) (string, error) {
	if len(adjustments) == 0 {
		return o.ref, nil
	}
	return revisions.put(call, adjustedDocument{"inventory-revision/1.0", o.ref, adjustments})
}

// after returns the catalog after the adjustments, and stores its context.
func (o original) after(call *authority.Call, adjustments []protocol.Adjustment) (r revision, err error) {
	r = revision{Catalog: o.Adjusted(adjustments), adjustments: adjustments}
	if r.RevisionRef, err = o.revisionRef(call, adjustments); err != nil {
		return r, err
	}
	r.ContextRef, err = contexts.put(call, contextDocument{"inventory-context/1.0", o.ID, o.ref, r.RevisionRef})
	return r, err
}

// resolve returns the revision that a context names.
func (s *service) resolve(call *authority.Call, ref string) (revision, error) {
	context, err := readContext(call, ref)
	if err != nil {
		return revision{}, err
	}
	c, cached := s.catalogs.Get(context.Catalog)
	if !cached || !stored(call, context.Catalog) {
		c = new(catalog.Catalog)
		if err := revisions.get(call, context.Catalog, c); err != nil {
			return revision{}, damaged(err)
		}
		s.catalogs.Add(context.Catalog, c)
	}
	var adjusted adjustedDocument
	if context.Revision != context.Catalog {
		if err := revisions.get(call, context.Revision, &adjusted); err != nil {
			return revision{}, damaged(err)
		}
	}
	return revision{c.Adjusted(adjusted.Adjustments), protocol.Context{ContextRef: ref, RevisionRef: context.Revision}, adjusted.Adjustments}, nil
}

// label names the revision, and any filter, in every claim on the call's result.
func (r revision) label(call *authority.Call, f protocol.Filter) {
	var parts []string
	for _, part := range []string{map[string]string{"reorder": "to reorder", "below": "below reorder level", "sufficient": "above reorder level", "out": "out of stock"}[f.Stock], f.Search, f.Category, f.Location} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	call.RanOn(evidence.State{Ref: evidence.Ref(r.RevisionRef), Name: r.ID})
	call.Label("", evidence.Label{Text: strings.Join(append(parts, r.ID, "revision "+evidence.Ref(r.RevisionRef).Short()), ", ")})
}

// attest stores a result and the fact that cites it. finding is the one inside result.
func (r revision) attest(call *authority.Call, id string, finding *protocol.Finding, result any) error {
	*finding = protocol.Finding{Capability: id, Context: r.Context}
	ref, err := results.put(call, result)
	if err != nil {
		return err
	}
	fact, err := facts.put(call, map[string]string{"schema_version": "inventory-evidence/1.0", "capability": id,
		"context_ref": r.ContextRef, "revision_ref": r.RevisionRef, "result_ref": ref})
	finding.ResultRef, finding.EvidenceRefs = ref, []string{fact}
	return err
}
