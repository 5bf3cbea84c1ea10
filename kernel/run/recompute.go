package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/host"
	"capstone/kernel/trajectory"
)

// Tolerance is how far a recomputed number may differ: absolute below 1 and
// relative above. The last bits of a result depend on the processor.
const Tolerance = 1e-6

// digestPattern finds the hash in a reference. Hashes follow those last bits,
// so a recomputed result may have another name.
var digestPattern = regexp.MustCompile(`sha256:[0-9a-f]{64}`)

// Recompute repeats the admitted calls of the run in dir, in a scratch run of
// app, and adds every difference to the report: as a change if an outside source
// was observed, and otherwise as a problem. It returns the number of calls repeated.
func Recompute(ctx context.Context, dir string, app *host.Application, report *Report) (calls int, err error) {
	scratch, err := os.MkdirTemp("", "capstone-recompute-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	again, err := Create(scratch, "again", app)
	if err != nil {
		return 0, err
	}
	defer again.log.Close()
	original := evidence.Store{Dir: dir}
	for _, binding := range again.Info.Bindings {
		inputs := path.Join(gateway.Folder(binding), capability.InputsDir)
		if _, err := os.Stat(original.Path(inputs)); err == nil {
			if err := os.CopyFS(again.Store.Path(inputs), os.DirFS(original.Path(inputs))); err != nil {
				return 0, err
			}
		}
	}
	events, err := os.Open(filepath.Join(dir, EventsFile))
	if err != nil {
		return 0, err
	}
	defer events.Close()
	replay := &replay{original: original, again: again, report: report, renamed: map[string]string{}}
	// Verify has reported a broken chain already; the calls before the break still count.
	_ = trajectory.Scan(events, func(event trajectory.Event, _ trajectory.Head) {
		if err == nil {
			err = replay.step(ctx, event)
		}
	})
	return replay.calls, err
}

type replay struct {
	original evidence.Store
	again    *Run
	report   *Report
	renamed  map[string]string // a recorded hash -> the same object's in the scratch run
	calls    int
}

func (r *replay) step(ctx context.Context, event trajectory.Event) error {
	var data struct {
		gateway.Admitted
		Question string `json:"question"`
	}
	asks := event.Type == EventTurnStarted || event.Type == EventQuestionNoted
	if !asks && event.Type != gateway.EventAdmitted {
		return nil
	}
	if err := json.Unmarshal(event.Data, &data); err != nil || asks {
		r.again.Scope.AddQuestion(data.Question)
		return err
	}
	folder := gateway.Folder(data.Binding)
	source, err := data.Source(r.original)
	if err != nil {
		return fmt.Errorf("cannot repeat the call %s: %w", data.Handle, err)
	}
	record := source.Record
	arguments := digestPattern.ReplaceAllFunc(record.Arguments, func(digest []byte) []byte {
		if renamed, ok := r.renamed[string(digest)]; ok {
			return []byte(renamed)
		}
		return digest
	})
	reply, err := r.again.Gateway.Repeat(ctx, r.original, data.Admitted, record.Observed, capability.Call{Capability: record.Capability, Arguments: arguments})
	if err != nil {
		return err
	}
	if reply.Source == nil {
		return fmt.Errorf("cannot repeat the call %s: %w", data.Handle, reply.Fault)
	}
	if reply.Write {
		r.report.Writes++
	} else {
		r.calls++
	}
	var was, now any
	recorded, root := record.Body()
	recomputed, _ := reply.Record.Body()
	if err := errors.Join(json.Unmarshal(recorded, &was), json.Unmarshal(recomputed, &now)); err != nil {
		return err
	}
	file, _ := evidence.Records.Locate(data.Ref)
	note := r.report.Add
	if record.Observed != nil {
		note = r.report.addChange
	}
	name := path.Join(folder, file.Path)
	if record.Observed != nil && record.Error == nil && reply.Fault != nil {
		note(name, "%s now gives no result: %v", record.Capability, reply.Fault)
		return nil
	}
	r.compare(was, now, root, func(pointer string, was, now any) {
		note(name, "%s of %s was %.80v and is now %.80v", pointer, record.Capability, fmt.Sprint(was), fmt.Sprint(now))
	})
	if reply.Restored { // the recorded names hold in the scratch run too
		for _, digest := range digestPattern.FindAll(recorded, -1) {
			delete(r.renamed, string(digest))
		}
	}
	return nil
}

func (r *replay) compare(was, now any, pointer string, differs func(pointer string, was, now any)) {
	same := false
	switch was := was.(type) {
	case map[string]any: // a later release may add fields
		if now, ok := now.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(was)) {
				r.compare(was[key], now[key], pointer+"/"+key, differs)
			}
			return
		}
	case []any:
		if now, ok := now.([]any); ok && len(now) == len(was) {
			for i := range was {
				r.compare(was[i], now[i], fmt.Sprintf("%s/%d", pointer, i), differs)
			}
			return
		}
	case float64:
		now, ok := now.(float64)
		same = ok && math.Abs(was-now) <= Tolerance*max(1, math.Abs(was))
	case string:
		now, ok := now.(string)
		if same = ok && digestPattern.ReplaceAllString(was, "") == digestPattern.ReplaceAllString(now, ""); same {
			r.renamed[digestPattern.FindString(was)] = digestPattern.FindString(now)
		}
	default:
		same = was == now
	}
	if !same {
		differs(pointer, was, now)
	}
}
