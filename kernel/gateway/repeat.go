package gateway

import (
	"context"
	"slices"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// Repeat makes an admitted call of another run again, to compare the results.
// It hides what was hidden then, and asks for no approval: a write is never
// repeated, and its recorded outcome stands in for it.
//
// A system of record that takes writes may have moved on since. For such a
// binding the call's recorded files are restored too, so that later calls work
// on the state that the run saw.
func (g *Gateway) Repeat(ctx context.Context, original evidence.Store, was Admitted, call capability.Call) (reply Reply, restored bool, err error) {
	request := Request{Binding: was.Binding, Call: call}
	reply, err = g.journaled(request, func(int) (Reply, error) {
		r, err := g.route(ctx, request)
		if err != nil {
			return Reply{}, err
		}
		r.redact = was.Redacted
		restore := func() (evidence.Ref, error) {
			return was.Ref, copyRecord(workspaceOf(original, was.Binding), r.workspace, was.Ref)
		}
		restored = r.binding != nil && slices.ContainsFunc(r.binding.Described().Contracts, func(c capability.Contract) bool { return c.Effect != capability.Read })
		if r.target.Effect != capability.Read {
			r.perform = restore
			return g.execute(request, r)
		}
		reply, err := g.execute(request, r)
		if err == nil && restored {
			_, err = restore()
		}
		return reply, err
	})
	return reply, restored, err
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
