package run

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
)

// Stored is what the seals of a run cover, as verification found it.
type Stored struct {
	Report *Report
	Turns  []Turn
	// Sources holds the admitted records by handle, as their caller saw them.
	Sources map[string]*claim.Source
}

// Read verifies a run under root and returns its content. The run may still be in progress.
func Read(root, id string) (*Stored, error) {
	dir, err := folder(root, id)
	if err != nil {
		return nil, err
	}
	v, err := verify(dir)
	if err != nil {
		return nil, err
	}
	stored := &Stored{Report: v.Report, Sources: v.sources}
	for number := 1; number <= v.last.Turns; number++ {
		if turn, err := ReadTurn(v.store, number); err == nil { // the report names a turn that is lost
			stored.Turns = append(stored.Turns, turn)
		}
	}
	return stored, nil
}

// ReadInfo returns what a run under root says of itself, unverified.
func ReadInfo(root, id string) (info Info, err error) {
	dir, err := folder(root, id)
	if err != nil {
		return info, fs.ErrNotExist
	}
	err = readJSON(evidence.Store{Dir: dir}, InfoFile, &info)
	return info, err
}

// ReadTurn returns a turn of the run in a store, unverified.
func ReadTurn(store evidence.Store, number int) (turn Turn, err error) {
	err = readJSON(store, TurnFile(number), &turn)
	return turn, err
}

func readJSON(store evidence.Store, name string, document any) error {
	data, err := store.ReadPath(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, document)
}

// Open returns an intact run, with its turns, calls and evidence, only to be read.
func Open(dir string) (*Run, *Report, error) {
	v, err := verify(dir)
	switch {
	case err != nil:
		return nil, nil, err
	case v.State == Damaged:
		return nil, nil, fmt.Errorf("%s is damaged: %s: %s", dir, v.Problems[0].File, v.Problems[0].Message)
	case v.State != Intact:
		return nil, nil, fmt.Errorf("%s has not finished", dir)
	}
	r := newRun(dir, nil, v.Info)
	return r, v.Report, errors.Join(r.recallTurns(v), r.recallEvents(v))
}
