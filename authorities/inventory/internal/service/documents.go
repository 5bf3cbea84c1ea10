package service

import (
	"bytes"
	"errors"
	"io/fs"

	"github.com/go-json-experiment/json"

	"capstone/kernel/authority"
	"capstone/kernel/evidence"
)

// shelf holds one kind of document. The protocol's digest covers the canonical
// JSON, and the file adds a newline.
type shelf evidence.Shelf

var (
	revisions = shelf{Kind: "inventory-revision", Dir: "evidence/revisions", Ext: ".json"}
	contexts  = shelf{Kind: "inventory-context", Dir: "evidence/contexts", Ext: ".json"}
	results   = shelf{Kind: "inventory-result", Dir: "evidence/results", Ext: ".json"}
	facts     = shelf{Kind: "inventory-evidence", Dir: "evidence/facts", Ext: ".json"}
)

func (s shelf) put(call *authority.Call, document any) (string, error) {
	data, err := evidence.Canonical(document)
	if err != nil {
		return "", err
	}
	return string(s.putCanonical(call, data)), nil
}

func (s shelf) putCanonical(call *authority.Call, data []byte) evidence.Ref {
	file := evidence.Shelf(s).File(evidence.Sum(data))
	call.PutFile(file.Path, append(data, '\n'))
	return file.Ref
}

// read returns a document's bytes, checked against its reference.
func (s shelf) read(call *authority.Call, ref string) ([]byte, error) {
	file, err := evidence.Shelf(s).Locate(evidence.Ref(ref))
	if err != nil {
		return nil, err
	}
	data, err := call.Workspace.ReadPath(file.Path)
	if err != nil {
		return nil, err
	}
	if data = bytes.TrimSuffix(data, []byte("\n")); evidence.Shelf(s).File(evidence.Sum(data)) != file {
		return nil, evidence.ErrDamaged
	}
	return data, nil
}

func (s shelf) get(call *authority.Call, ref string, document any) error {
	data, err := s.read(call, ref)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, document)
}

// contextDocument names a revision. Catalog is the revision that was read from
// a file: the same one, until an adjustment makes another.
type contextDocument struct {
	Schema    string `json:"schema_version"`
	CatalogID string `json:"catalog_id"`
	Catalog   string `json:"catalog_ref"`
	Revision  string `json:"revision_ref"`
}

func readContext(call *authority.Call, ref string) (document contextDocument, err error) {
	if _, err := evidence.Shelf(contexts).Locate(evidence.Ref(ref)); err != nil {
		return document, authority.Refuse("invalid_context_ref", "%.100q is not an inventory context", ref).Hint("pass the context_ref from catalog.open")
	}
	if err = contexts.get(call, ref, &document); errors.Is(err, fs.ErrNotExist) {
		return document, authority.Refuse("context_not_found", "that context was not opened in this workspace").Hint("call catalog.open")
	} else if err != nil {
		return document, damaged(err)
	}
	return document, nil
}

func damaged(cause error) error {
	return authority.Refuse("context_integrity_error", "the stored context cannot be trusted: %v", cause).Hint("call catalog.open again")
}
