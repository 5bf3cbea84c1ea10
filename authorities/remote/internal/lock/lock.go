// Package lock pins what a source offered when a person last looked, and says how it differs now.
package lock

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/evidence"
)

// format versions the format of a lock file.
const format = "capstone-lock/1"

// Lock is the pinned catalog of a source.
type Lock struct {
	Schema string `json:"schema"`
	// Settings is the digest of the source's file.
	Settings evidence.Digest `json:"settings"`
	source.Catalog
}

// Path returns the lock file that belongs to a source's file.
func Path(settings *source.Settings) string {
	return strings.TrimSuffix(strings.TrimSuffix(settings.Path, filepath.Ext(settings.Path)), ".source") + ".lock.json"
}

// ErrMissing reports that a source has never been pinned.
var ErrMissing = errors.New("it does not exist; write it with capstone update")

// Read returns a source's lock.
func Read(settings *source.Settings) (*Lock, error) {
	var lock Lock
	data, err := os.ReadFile(Path(settings))
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrMissing
	} else if err == nil {
		if err = json.Unmarshal(data, &lock); err != nil || slices.Contains(lock.Operations, nil) {
			err = errors.New("it is damaged; restore it, or delete it and run capstone update")
		} else if lock.Schema != format {
			err = fmt.Errorf("it has format %q, and this release reads %s", lock.Schema, format)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(Path(settings)), err)
	}
	return &lock, nil
}

// Write pins a catalog.
func Write(settings *source.Settings, catalog *source.Catalog) error {
	data, err := json.Marshal(Lock{format, evidence.Sum(settings.Text), *catalog}, json.Deterministic(true), jsontext.WithIndent(" "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return WriteFile(Path(settings), append(data, '\n'))
}

// WriteFile replaces a file all at once.
func WriteFile(path string, data []byte) error {
	folder := evidence.Store{Dir: filepath.Dir(path)}
	return folder.Write(filepath.Base(path), data)
}

// Difference is one capability or type that is not as it was pinned.
type Difference struct {
	// Kind is added, removed or changed.
	Kind, Name string
	Details    []string
}

// Compare lists how a catalog differs from the lock.
func (l *Lock) Compare(now *source.Catalog) (differences []Difference) {
	pinned, offered := entries(&l.Catalog), entries(now)
	names := slices.AppendSeq(slices.Collect(maps.Keys(pinned)), maps.Keys(offered))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if bytes.Equal(pinned[name], offered[name]) {
			continue
		}
		var was, is any
		_, _ = json.Unmarshal(pinned[name], &was), json.Unmarshal(offered[name], &is) // what is absent stays nil
		if is == nil {
			differences = append(differences, Difference{"removed", name, nil})
		} else if was == nil {
			differences = append(differences, Difference{"added", name, summary(source.AsNode(is))})
		} else if details := compare("", was, is); len(details) > 0 {
			differences = append(differences, Difference{"changed", name, details})
		}
	}
	return differences
}

func entries(catalog *source.Catalog) map[string]jsontext.Value {
	all := map[string]jsontext.Value{}
	for _, operation := range catalog.Operations {
		all[operation.ID] = source.Encode(operation)
	}
	for name, definition := range catalog.Types {
		all["type "+name] = source.Encode(definition)
	}
	return all
}

// summary returns all that a model will be told of a new capability.
func summary(added source.Node) (details []string) {
	for _, key := range []string{"effect", "description", "input_schema"} {
		if added["effect"] != nil {
			details = append(details, key+": "+string(source.Encode(added[key])))
		}
	}
	return details
}

func compare(place string, was, is any) (details []string) {
	before, after := source.AsNode(was), source.AsNode(is)
	if before == nil || after == nil {
		if reflect.DeepEqual(was, is) {
			return nil
		}
		return []string{fmt.Sprintf("%s was %s and is now %s", strings.TrimPrefix(place, "/"), source.Encode(was), source.Encode(is))}
	}
	both := maps.Clone(before)
	maps.Copy(both, after)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		details = append(details, compare(place+"/"+key, before[key], after[key])...)
	}
	return details
}
