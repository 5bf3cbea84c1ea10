package run

import (
	"io/fs"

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
		var turn Turn
		if v.readJSON(TurnFile(number), &turn) == nil { // the report names a turn that is lost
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
	err = (&verifier{store: evidence.Store{Dir: dir}}).readJSON(InfoFile, &info)
	return info, err
}
