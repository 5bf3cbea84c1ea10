package workspace

import (
	"strings"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/views"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
	"capstone/kernel/view"
)

// resultDocument is a study's outcome, with its tables stored apart.
type resultDocument struct {
	header
	protocol.Origin
	Operation   string         `json:"operation"`
	Options     map[string]any `json:"options"`
	Status      study.Status   `json:"status"`
	Summary     map[string]any `json:"summary"`
	Assumptions []string       `json:"assumptions"`
	Tables      evidence.Ref   `json:"tables"`
}

// Result is a stored outcome and the network state that it is about.
type Result struct {
	*study.Outcome
	Context   *Context
	Ref       evidence.Ref
	Operation string

	file evidence.Ref // holds the tables
}

// OutageOption is the option under which a result names the element that it was solved without.
const OutageOption = "outage"

// PutResult stores an outcome, and labels the call with it.
func (l *Library) PutResult(call *authority.Call, context *Context, operation string, options map[string]any, outcome *study.Outcome) (*Result, error) {
	outcome.HideUnscaled(context.Net) // not every study comes through study.Define
	file := l.putArtifact(call, table.Encode(outcome.Tables))
	ref, err := call.Put(results, resultDocument{header{format}, context.Origin(), operation, options,
		outcome.Status, outcome.Summary, outcome.Assumptions, file})
	context.Label(call, operation)
	return &Result{outcome, context, ref, operation, file}, err
}

// Result returns a stored outcome, and labels the call with it.
func (l *Library) Result(call *authority.Call, ref evidence.Ref) (*Result, error) {
	const damaged = "result_integrity_failed"
	var document resultDocument
	if err := get(call, results, ref, &document); err != nil {
		return nil, unreadable(err, ref, "unknown_result", damaged)
	}
	outcome := &study.Outcome{Status: document.Status, Summary: document.Summary, Assumptions: document.Assumptions}
	var err error
	if outcome.Tables, err = l.Tables(call, document.Tables, damaged); err != nil {
		return nil, err
	}
	context, err := l.Context(call, document.ContextRef)
	if err != nil {
		return nil, err
	}
	if outage, ok := document.Options[OutageOption].(string); ok {
		context.Label(call, document.Operation+" without "+outage)
	} else {
		context.Label(call, document.Operation)
	}
	return &Result{outcome, context, ref, document.Operation, document.Tables}, nil
}

// Show gives the call that stored the result its charts, diagram and tables.
func (r *Result) Show(call *authority.Call) {
	call.Show(func() []view.View {
		store := func(tables ...*table.Table) evidence.Ref { return PutTables(call, tables...) }
		return views.Of(r.Context.Net, views.Result{Tables: r.Tables, File: r.file}, store)
	})
}

// Origin returns the references that every call about the result carries.
func (r *Result) Origin() protocol.ResultOrigin {
	return protocol.ResultOrigin{ResultRef: r.Ref, Origin: r.Context.Origin()}
}

// Dataset returns one of the result's tables, named result.res_TABLE.
func (r *Result) Dataset(name string) (*dataset.Dataset, error) {
	if t := table.Find(r.Tables, strings.TrimPrefix(name, dataset.ResultPrefix)); t != nil {
		return r.Context.Result(r.Ref, t), nil
	}
	var names []string
	for _, t := range r.Tables {
		names = append(names, dataset.ResultPrefix+t.Name)
	}
	return nil, capability.Faultf(capability.Resolve, "unknown_result_dataset", "the result of %s has no dataset %q", r.Operation, name).With("datasets", names)
}
