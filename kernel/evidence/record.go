package evidence

import (
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// RecordSchema versions the stored form of a Record.
const RecordSchema = "capstone-record/1"

// Redacted stands in a result for a value that policy hides.
const Redacted = "[redacted]"

// Records is where an authority keeps the records of its calls.
var Records = Shelf{Kind: "result", Dir: "records", Ext: ".json"}

// Record is an authority's own account of one call. Claims point into records.
type Record struct {
	Schema     string         `json:"schema"`
	Capability string         `json:"capability"`
	Arguments  jsontext.Value `json:"arguments"`
	// Exactly one of Result and Error is set.
	Result jsontext.Value `json:"result,omitzero"`
	Error  jsontext.Value `json:"error,omitzero"`
	// Failure says that the result reports one, such as a computation with no solution.
	Failure string `json:"failure,omitzero"`
	// Labels is keyed by JSON Pointers into the result or the error, in which
	// "*" stands for any array index.
	Labels map[string]Label `json:"labels,omitempty"`
	// Files lists what the call stored besides this record.
	Files []File `json:"files,omitempty"`
	// Views is a list of view.View.
	Views jsontext.Value `json:"views,omitzero"`
	State *State         `json:"state,omitzero"`
	// Observed is set if the outcome came from a source that changes by itself.
	Observed *Observation `json:"observed,omitzero"`
}

// Observation says where and when an outside source was asked, and what.
type Observation struct {
	Source string    `json:"source"`
	Time   time.Time `json:"time"`
	// Requests lists what was sent, in the source's own terms and without secrets.
	Requests jsontext.Value `json:"requests,omitzero"`
	// Write says that the call counted as a write when it was made.
	Write bool `json:"write,omitzero"`
}

// State is the version of the system of record that a call ran on.
type State struct {
	Ref  Ref    `json:"ref"`
	Name string `json:"name"`
	// The call that derives a state from another says what it changed.
	Parent  Ref      `json:"parent,omitzero"`
	Changes []string `json:"changes,omitzero"`
}

// Label says what a value is, or what an object is about. A claim's label
// joins the texts from its value up to the root: "loading, line 21, case39".
type Label struct {
	Text string `json:"text,omitempty"`
	Unit string `json:"unit,omitempty"`
	// Exact values, such as money, are shown unrounded.
	Exact bool `json:"exact,omitzero"`
}

// Body returns the result or the error, and the pointer to it in the record.
func (r *Record) Body() (body jsontext.Value, pointer string) {
	if r.Error != nil {
		return r.Error, "/error"
	}
	return r.Result, "/result"
}

// ReadRecord returns the record that ref names in the store.
func (s Store) ReadRecord(ref Ref) (*Record, error) {
	file, err := Records.Locate(ref)
	if err != nil {
		return nil, err
	}
	data, err := s.Read(file)
	if err != nil {
		return nil, err
	}
	return ParseRecord(file, data)
}

// ParseRecord decodes the bytes of a record's file.
func ParseRecord(file File, data []byte) (*Record, error) {
	var record Record
	if err := json.Unmarshal(data, &record); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	if record.Schema != RecordSchema {
		return nil, fmt.Errorf("%s has format %q; this release reads %s", file.Path, record.Schema, RecordSchema)
	}
	return &record, nil
}

// WriteRecord stores a record and returns its place.
func (s Store) WriteRecord(record Record) (File, error) {
	record.Schema = RecordSchema
	data, err := Canonical(record)
	if err != nil {
		return File{}, err
	}
	file := Records.File(Sum(data))
	return file, s.Write(file.Path, data)
}

// RecordRefs lists the records in the store, unchecked.
func (s Store) RecordRefs() (refs []Ref, err error) {
	entries, err := fs.ReadDir(s, Records.Dir)
	for _, entry := range entries {
		refs = append(refs, Ref(Records.Kind+":"+algorithm+strings.TrimSuffix(entry.Name(), Records.Ext)))
	}
	return refs, err
}
