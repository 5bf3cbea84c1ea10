// Package ledger keeps the adjustments made to a catalog. With the catalog's
// own file, which is never changed, it is the system of record.
package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"capstone/authorities/inventory/protocol"
	"capstone/kernel/evidence"
)

const schema = "inventory-ledger/1.0"

// Ledger is the adjustments to one catalog. It is safe for concurrent processes.
type Ledger struct {
	store     evidence.Store
	name      string
	catalogID string
}

// Open returns the ledger in dir for the catalog with this id and digest. A fresh
// export has another digest, so it does not inherit adjustments that it already holds.
func Open(dir, id string, content evidence.Digest) Ledger {
	return Ledger{evidence.Store{Dir: dir}, content.Hex() + ".json", id}
}

// Unapplied counts the adjustments in the other ledgers of the same id: those of
// other contents, and those that were made from a folder above this one.
func (l Ledger) Unapplied() (count int) {
	if l.store.Dir == "" {
		return 0
	}
	for _, dir := range append(enclosing(l.store.Dir), l.store.Dir) {
		store := evidence.Store{Dir: dir}
		names, _ := fs.Glob(store, "*.json") // the pattern is sound
		for _, name := range names {
			// Another catalog's damaged ledger must not stop this one.
			if other := (Ledger{store, name, l.catalogID}); other != l {
				if stored, err := other.read(); err == nil && stored.CatalogID == l.catalogID {
					count += len(stored.Adjustments)
				}
			}
		}
	}
	return count
}

// enclosing returns where FOLDER/.capstone/bindings/NAME would be for each folder above FOLDER.
func enclosing(dir string) (dirs []string) {
	tail := filepath.Join(".capstone", "bindings", filepath.Base(dir))
	folder, usual := strings.CutSuffix(dir, string(filepath.Separator)+tail)
	for usual && folder != "" && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
		dirs = append(dirs, filepath.Join(folder, tail))
	}
	return dirs
}

type document struct {
	Schema      string                `json:"schema_version"`
	CatalogID   string                `json:"catalog_id"`
	Adjustments []protocol.Adjustment `json:"adjustments"`
}

// Read returns the adjustments, oldest first. A ledger with no folder has none.
func (l Ledger) Read() ([]protocol.Adjustment, error) {
	if l.store.Dir == "" {
		return nil, nil
	}
	stored, err := l.read()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return stored.Adjustments, err
}

func (l Ledger) read() (stored document, _ error) {
	data, err := l.store.ReadPath(l.name)
	if err == nil && (json.Unmarshal(data, &stored) != nil || stored.Schema != schema) {
		err = fmt.Errorf("the ledger %s is damaged, or not in the format %s", l.store.Path(l.name), schema)
	}
	return stored, err
}

// Update replaces the adjustments with what change makes of them. No other
// update comes between, and the result is on disk before Update returns it.
func (l Ledger) Update(change func([]protocol.Adjustment) ([]protocol.Adjustment, error)) ([]protocol.Adjustment, error) {
	if err := os.MkdirAll(l.store.Dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(l.store.Path(l.name + ".lock"))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	adjustments, err := l.Read()
	if err != nil {
		return nil, err
	}
	if adjustments, err = change(adjustments); err != nil {
		return nil, err
	}
	return adjustments, l.store.Save(l.name, document{schema, l.catalogID, adjustments})
}
