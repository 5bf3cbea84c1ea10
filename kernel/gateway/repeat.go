package gateway

import (
	"context"
	"errors"
	"slices"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// Repetition is the outcome of Repeat.
type Repetition struct {
	Reply
	// Restored says that the call's recorded files are in this run too.
	Restored bool
	// Write says that the call was not made again.
	Write bool
}

// Repeat makes an admitted call of another run again, to compare the results.
// It hides what was hidden then, and asks for no approval: a write is never
// repeated, and its recorded outcome stands in for it.
//
// A system of record that takes writes may have moved on since. For such a
// binding the call's recorded files are restored too, so that later calls work
// on the state that the run saw. Likewise, the handle of an observation keeps
// naming what was observed then.
func (g *Gateway) Repeat(ctx context.Context, original evidence.Store, was Admitted, observed *evidence.Observation, call capability.Call) (again Repetition, err error) {
	request := Request{Binding: was.Binding, Call: call}
	_, err = g.journaled(request, func(int) (Reply, error) {
		r, err := g.route(ctx, request)
		if err != nil {
			again.Fault, _ = errors.AsType[*capability.Fault](err)
			return Reply{}, err
		}
		r.redact = was.Redacted
		recorded := r
		recorded.perform = func() (evidence.Ref, error) {
			return was.Ref, copyRecord(workspaceOf(original, was.Binding), r.workspace, was.Ref)
		}
		again.Restored = observed != nil ||
			r.binding != nil && slices.ContainsFunc(r.binding.Described().Contracts, func(c capability.Contract) bool { return c.Effect != capability.Read })
		if again.Write = r.target.Effect != capability.Read || observed != nil && observed.Write; again.Write {
			r = recorded
		}
		if again.Reply, err = g.execute(request, r); err != nil {
			return Reply{}, err
		} else if observed != nil {
			return g.execute(request, recorded)
		} else if again.Restored {
			_, err = recorded.perform()
		}
		return again.Reply, err
	})
	return again, err
}

func copyRecord(from, to evidence.Store, ref evidence.Ref) error {
	record, err := from.ReadRecord(ref)
	if err != nil {
		return err
	}
	own, _ := evidence.Records.Locate(ref)
	for _, file := range append(record.Files, own) {
		data, err := from.Read(file) // which refuses a path that leaves the folder
		if err == nil {
			err = to.Write(file.Path, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
