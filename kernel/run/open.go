package run

import (
	"errors"
	"fmt"
)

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
