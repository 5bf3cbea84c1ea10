package jobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/agent"
	"capstone/kernel/archive"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/conversation"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/host"
	"capstone/kernel/report"
	"capstone/kernel/run"
)

// receiptFile is where a job's run says who computed what.
const receiptFile = "core/job.json"

// receipt holds the signed result that was admitted for each item.
type receipt struct {
	Notice
	Status  *Status          `json:"status"`
	Results []jsontext.Value `json:"results"`
}

// close ends the job's run and sets Final. Without merge, the job is cancelled.
func (t *tally) close(app *host.Application, merge func(*run.Run, *Status) error) error {
	status := t.status()
	r, err := run.ResumeReserved(filepath.Dir(t.Run), t.Spec.ID, app)
	if err != nil {
		return t.recover(status, merge == nil, err)
	}
	if t.Spec.actFor(r.Gateway); merge == nil {
		status.State = Cancelled
	} else if err := merge(r, status); err != nil {
		return errors.Join(err, r.Suspend())
	}
	stored := receipt{Notice: t.Notice, Status: status}
	for _, item := range slices.Sorted(maps.Keys(t.done)) {
		stored.Results = append(stored.Results, t.done[item].envelope)
	}
	if status.State != Completed {
		r.Fail()
	}
	if err := r.WriteJSON(receiptFile, stored); err != nil {
		return errors.Join(err, r.Suspend())
	} else if err := r.Close(); err != nil {
		return err
	}
	t.settle(status, r, *r.Output().Core.Seal)
	return os.RemoveAll(t.store().Path(results.Dir))
}

func (t *tally) settle(status *Status, r *run.Run, seal evidence.Digest) {
	if status.Run, status.Seal, t.Final = t.Run, &seal, status; len(t.Spec.Questions) > 0 {
		for _, turn := range r.Turns() {
			status.Turns = append(status.Turns, turn.Output())
		}
	}
}

// recover settles a job whose run cannot be resumed: it was closed just before a crash, or has been removed.
func (t *tally) recover(status *Status, cancelling bool, cause error) error {
	if r, verified, err := run.Open(t.Run); err == nil {
		var stored receipt
		if data, err := r.Store.ReadPath(receiptFile); err == nil && json.Unmarshal(data, &stored) == nil && stored.Spec == t.Notice.Spec {
			t.settle(stored.Status, r, verified.Seal)
			return nil
		}
	}
	if !cancelling {
		return cause
	}
	status.State, t.Final = Cancelled, status
	return nil
}

// merge puts the results through the gateway and settles the status. After an error the run can be merged again.
func (t *tally) merge(ctx context.Context, r *run.Run, status *Status, formats []report.Format) error {
	if engine, err := Engine(ctx, r.App); err != nil {
		return err
	} else if engine != t.Notice.Engine {
		return fmt.Errorf("the job was computed by %s, and this is %s", t.Notice.Engine, engine)
	}
	questions, answer := t.Spec.Questions, t.replay
	if len(questions) == 0 {
		questions = []string{"Run " + t.Spec.Call.Capability}
		answer = func(ctx context.Context, r *run.Run, _ string) (claim.Draft, error) {
			return t.mergeParts(ctx, r, status)
		}
	}
	err := conversation.Follow(ctx, r, questions, answer, func(run.Turn) {})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case status.State != Ready:
	case err != nil:
		status.State, status.Note = Failed, err.Error()
	default:
		status.State = Completed
	}
	return report.Write(r, formats...)
}

// mergeParts has the authority finish the call from its parts, and lists the result's values.
func (t *tally) mergeParts(ctx context.Context, r *run.Run, status *Status) (claim.Draft, error) {
	merge := capability.MergeRequest{Call: t.Spec.Call, Folder: t.store().Dir}
	for item := range t.Spec.Items {
		merge.Parts = append(merge.Parts, results.File(t.done[item].Object.Digest))
	}
	if len(merge.Parts) > 0 {
		r.Gateway.Delegate = func(ctx context.Context, call gateway.Cleared) (evidence.Ref, error) {
			return send(ctx, call, capability.Merge, merge)
		}
	}
	reply, err := r.Gateway.Call(ctx, t.Spec.request())
	if err != nil {
		return claim.Draft{}, err
	} else if reply.Fault != nil {
		return claim.Draft{}, reply.Fault
	}
	const shown = 100
	var lines []string
	for pointer, fact := range reply.Facts() {
		if fact.Value != nil && !evidence.IsRef(fact.Value) && !strings.ContainsAny(pointer, "0123456789") && len(lines) < shown { // which leaves out lists
			lines = append(lines, claim.Cite(reply.Handle+":"+pointer))
		}
	}
	status.Result = reply.Record.Result
	draft := claim.Draft{Status: claim.Answered, Text: "The parts were merged."}
	if failure := reply.Failure(); failure != nil {
		status.State, status.Note = Failed, failure.Error()
		draft.Status, draft.Text = claim.Declined, "No answer: "+strings.ReplaceAll(status.Note, "{", "(")+"."
		r.Scope.AddTerms(draft.Text) // whose digits state no fact
	} else if len(merge.Parts) == 0 {
		draft.Text = "The call had no parts, and was made whole."
	}
	draft.Text += "\n\n" + strings.Join(lines, "\n")
	return draft, nil
}

// replay answers the run's next question with the planner again, from the
// worker's records. So the calls, policy and claims are this run's own.
func (t *tally) replay(ctx context.Context, r *run.Run, question string) (claim.Draft, error) {
	item := len(r.Turns())
	if reason := t.aside[item]; reason != "" {
		return claim.Draft{}, errors.New("it was set aside: " + reason)
	}
	theirs := evidence.Store{Dir: t.store().Path(path.Join(results.Dir, "unpacked"))}
	data, err := t.store().Read(results.File(t.done[item].Object.Digest))
	if err == nil {
		err = errors.Join(os.RemoveAll(theirs.Dir), archive.Unbundle(data, theirs.Dir))
	}
	if err != nil {
		return claim.Draft{}, err
	}
	clear(r.Contexts)
	r.Gateway.Delegate = func(ctx context.Context, call gateway.Cleared) (evidence.Ref, error) {
		if ref, err := call.Adopt(theirs); !errors.Is(err, fs.ErrNotExist) {
			return ref, err
		}
		return gateway.ReadOnly(ctx, call)
	}
	return agent.Offline(ctx, r, question)
}
