package serve

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/policy"
	"capstone/kernel/run"
	"capstone/kernel/serve/token"
)

// RunInfo names a run.
type RunInfo struct {
	ID      string        `json:"run_id"`
	Caller  policy.Caller `json:"caller"`
	Started time.Time     `json:"started"`
	Open    bool          `json:"open" doc:"Whether this server still takes calls for it."`
}

// RunSummary is a run as verification finds it on disk.
type RunSummary struct {
	RunInfo
	State   run.State        `json:"state" jsonschema:"enum=intact,enum=interrupted,enum=damaged" doc:"A run is intact only once it is finished."`
	Seal    string           `json:"seal"`
	Turns   []run.TurnOutput `json:"turns"`
	Results []ResultInfo     `json:"results"`
}

// ResultInfo names one piece of a run's evidence.
type ResultInfo struct {
	Handle     string       `json:"handle"`
	Capability string       `json:"capability"`
	Ref        evidence.Ref `json:"ref"`
}

// Owned returns a run of the caller's. Another caller's is not found, like one that does not exist.
func (s *Service) Owned(caller Caller, id string) (RunInfo, error) {
	info, err := run.ReadInfo(s.Runs, id)
	if err != nil || info.Caller != caller.ID || info.Profile != s.App.Profile.Source {
		return RunInfo{}, Refuse(NotFound, "you have no run %.80q", id)
	}
	return RunInfo{ID: id, Caller: info.Caller, Started: info.Started}, nil
}

// ListRuns returns the caller's runs, newest first, from after the one named before.
func (s *Service) ListRuns(caller Caller, before string, limit int) (runs []RunInfo, err error) {
	if err := caller.Require(token.Read); err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(s.Runs) // which the first run makes
	for _, entry := range slices.Backward(entries) {
		if len(runs) == limit {
			break
		} else if before != "" && entry.Name() >= before {
			continue
		}
		if info, err := s.Owned(caller, entry.Name()); err == nil {
			info.Open = s.account(caller).lookUp(info.ID, "") != nil
			runs = append(runs, info)
		}
	}
	return runs, nil
}

func (s *Service) read(caller Caller, id string) (RunInfo, *run.Stored, error) {
	if err := caller.Require(token.Read); err != nil {
		return RunInfo{}, nil, err
	}
	info, err := s.Owned(caller, id)
	if err != nil {
		return info, nil, err
	}
	info.Open = s.account(caller).lookUp(id, "") != nil
	stored, err := run.Read(s.Runs, id)
	return info, stored, err
}

// Summary verifies one of the caller's runs and returns what it holds.
func (s *Service) Summary(caller Caller, id string) (RunSummary, error) {
	info, stored, err := s.read(caller, id)
	if err != nil {
		return RunSummary{}, err
	}
	summary := RunSummary{RunInfo: info, State: stored.Report.State, Seal: stored.Report.Seal.String()}
	for _, turn := range stored.Turns {
		if turn.Answer.Status == claim.Failed && !caller.IsLocal() { // the cause can name the server's files
			turn.Answer.Text = "No answer: the server's log says why."
		}
		summary.Turns = append(summary.Turns, turn.Output())
	}
	for _, handle := range slices.SortedFunc(maps.Keys(stored.Sources), byNumber) {
		source := stored.Sources[handle]
		summary.Results = append(summary.Results, ResultInfo{handle, source.Record.Capability, source.Ref})
	}
	return summary, nil
}

func byNumber(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// source returns a result of the request's run, open or finished, as its caller may see it.
func (r *Request) source(handle string) (source *claim.Source, _ error) {
	if open := r.Service.account(r.Caller).lookUp(r.RunID, r.Thread); open != nil {
		source, _ = open.run.Gateway.Source(handle)
	} else if r.RunID == "" {
		return nil, Refuse(runRequired, "a handle needs the run_id of its result")
	} else if _, stored, err := r.Service.read(r.Caller, r.RunID); err != nil {
		return nil, err
	} else {
		source = stored.Sources[handle]
	}
	if source == nil {
		return nil, Refuse(NotFound, "the run has no result %.80q", handle)
	}
	return source, nil
}
