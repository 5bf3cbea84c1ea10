package serve

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/run"
	"capstone/kernel/serve/token"
	"capstone/kernel/toolbox"
)

// AgentResultBytes bounds a result for a language model, whose client may
// refuse 25,000 tokens and gets each result both as text and as data.
const AgentResultBytes = 24_000

// Event is a step of a call in progress.
type Event struct {
	// Type is "progress", or one of the gateway's events.
	Type    string `json:"type"`
	Message string `json:"message"`
	Done    int64  `json:"done,omitzero"`
	Total   int64  `json:"total,omitzero"`
}

// String says it in a line.
func (e Event) String() string {
	if e.Total == 0 {
		return e.Message
	}
	return fmt.Sprintf("%s: %d of %d", cmp.Or(e.Message, "done"), e.Done, e.Total)
}

// Request asks for one tool.
type Request struct {
	Caller Caller
	// Tool is a tool's name or a capability's id.
	Tool      string
	Arguments jsontext.Value
	// RunID names the run, unless the arguments do.
	RunID string
	// Thread names a connection or conversation that keeps one run by itself.
	Thread string
	// Finish ends the run after a tool that has it whole, and adds its seal to the result.
	Finish bool
	// ResultBytes bounds what is shown of a result. Zero shows all.
	ResultBytes int
	// Notify, if set, hears one event at a time, and none after Call returns.
	Notify func(Event)

	// Service, Menu and Run are set for the tool. Run is nil with NoRun.
	Service *Service
	Menu    *Menu
	Run     *run.Run
	session *session
}

// Call runs a tool. Whatever goes wrong is in the result.
func (s *Service) Call(ctx context.Context, request Request) Result {
	started := time.Now()
	tool, result, err := s.call(ctx, &request)
	if err != nil {
		result = s.Failed(request.Caller, err)
	}
	name := "unknown" // which keeps a caller's own words out of the metrics
	if tool != nil {
		name = tool.Name
		result.Malformed = result.Code != "" && !result.Recorded && tool.arguments.Check(request.Arguments) != nil
	}
	if request.Run != nil {
		result = result.with(runIDField, request.Run.Info.ID)
	}
	if s.Observe != nil {
		s.Observe(request.Caller.ID.Kind(), name, result.Code, time.Since(started))
	}
	return result
}

func (s *Service) call(ctx context.Context, request *Request) (tool *Tool, result Result, err error) {
	leave, err := s.enter(request.Caller)
	if err != nil {
		return nil, result, err
	}
	defer leave()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ending, cancel)()
	if request.Caller.Require(token.Write) != nil {
		ctx = gateway.WithoutWrites(ctx)
	}
	defer request.serializeEvents()()
	request.Service, request.ResultBytes = s, cmp.Or(request.ResultBytes, capability.MaxMessageBytes)
	if request.Menu, err = s.Menu(ctx, request.Caller); err != nil {
		return nil, result, err
	}
	if tool, err = request.resolve(); err != nil {
		return tool, result, err
	}
	if tool.access == NoRun {
		result, err = tool.perform(ctx, request)
	} else {
		result, err = s.inRun(ctx, request, tool)
	}
	return tool, result, err
}

// enter counts a call against its caller's limit.
func (s *Service) enter(caller Caller) (leave func(), _ error) {
	if !s.begin() {
		return nil, Refuse(Unavailable, "the server is shutting down")
	}
	calls := &s.account(caller).calls
	leave = func() { calls.Add(-1); s.busy.Done() }
	if calls.Add(1) > int64(s.Limits.Concurrent) {
		leave()
		return nil, Refuse(Busy, "a caller may have %d calls in progress; try again shortly", s.Limits.Concurrent)
	}
	return leave, nil
}

func (s *Service) inRun(ctx context.Context, request *Request, tool *Tool) (Result, error) {
	if tool.Name != FinishRun {
		if err := s.CheckDisk(request.Caller); err != nil {
			return Result{}, err
		}
	}
	open, release, err := s.hold(ctx, request, tool)
	if err != nil {
		return Result{}, err
	}
	defer release()
	request.session, request.Run = open, open.run
	if tool.Name != FinishRun {
		if err := open.checkRoom(); err != nil {
			return Result{}, err
		}
	}
	open.bytes.Add(int64(len(request.Arguments)))
	result, err := tool.perform(ctx, request)
	if err != nil {
		result = s.Failed(request.Caller, err)
	}
	if ctx.Err() != nil || result.Code == "timeout" || result.Code == scriptFailed {
		open.abandoned.Store(time.Now().UnixMilli())
	}
	if request.Finish && tool.access == WholeRun {
		if err := open.finish(); err != nil {
			return Result{}, err
		}
		return result.with("seal", open.run.Output().Core.Seal.String()), nil
	}
	if err := open.run.MakeResumable(); err != nil {
		return Result{}, err
	}
	if result.Code != "" && len(open.run.Calls()) <= 1 && request.RunID == "" && bytes.Contains(request.Arguments, []byte(":sha256:")) {
		result = result.with("hint", "This call began a new run. A reference holds only in the run that returned it, so pass that run's run_id.")
	}
	return result, nil
}

// resolve finds the tool, behind call_tool if need be, and takes run_id out of the arguments.
func (r *Request) resolve() (tool *Tool, err error) {
	if len(r.Arguments) == 0 {
		r.Arguments = jsontext.Value("{}")
	}
	for range 2 {
		if tool, err = r.Menu.find(r.Tool); err != nil {
			return nil, err
		}
		if len(r.Arguments) > maxArgumentBytes && !tool.large {
			return nil, Refuse(TooLarge, "the arguments are larger than %d MiB; upload a file instead", maxArgumentBytes>>20)
		}
		if err := errors.Join(r.Caller.Require(tool.Scope), r.takeRunID(tool)); err != nil {
			return tool, err
		}
		if tool.Name != CallTool {
			break
		}
		r.Tool, r.Arguments = toolbox.Unwrap(r.Tool, r.Arguments)
	}
	return tool, nil
}

func (r *Request) takeRunID(tool *Tool) (err error) {
	var fields map[string]jsontext.Value
	if err := json.Unmarshal(r.Arguments, &fields); err != nil || fields == nil {
		return Refuse(capability.InvalidArguments, "the arguments are not a JSON object: %v", cmp.Or(err, errors.New("they are null")))
	}
	given := fields[runIDField]
	if given == nil || !tool.takesRunID {
		return nil
	}
	if given.Kind() != '"' || json.Unmarshal(given, &r.RunID) != nil {
		return Refuse(capability.InvalidArguments, "run_id must be a string")
	}
	delete(fields, runIDField)
	r.Arguments, err = evidence.Marshal(fields)
	return err
}

// serializeEvents makes Notify safe for the goroutines of a call, until stop.
func (r *Request) serializeEvents() (stop func()) {
	var mu sync.Mutex
	listener := r.Notify
	r.Notify = func(event Event) {
		mu.Lock()
		defer mu.Unlock()
		if listener != nil {
			listener(event)
		}
	}
	return func() {
		mu.Lock()
		defer mu.Unlock()
		listener = nil
	}
}

// Progress passes on how far a long call has come.
func (r *Request) Progress(p capability.Progress) {
	r.Notify(Event{Type: "progress", Message: p.Note, Done: p.Done, Total: p.Total})
}

// callCapability takes one call through the gateway.
func (r *Request) callCapability(ctx context.Context, name string, arguments jsontext.Value, resultBytes int) (Result, error) {
	box := toolbox.Toolbox{Catalog: r.Menu.Catalog, Run: r.Run, By: r.Caller.ID, ResultBytes: resultBytes, Progress: r.Progress}
	if box.Catalog.Entry(name) == nil {
		box.Catalog = r.Menu.unfiltered // so that it is the gateway that denies it, on the record
	}
	outcome, err := box.Call(ctx, name, arguments)
	if err != nil {
		return Result{}, err
	}
	result := Result{Body: jsontext.Value(outcome.Content), Recorded: outcome.Handle != ""}
	if outcome.Failed {
		var body struct {
			Error struct {
				Code string `json:"code"`
			} `json:"error"`
		}
		_ = json.Unmarshal(result.Body, &body)
		result.Code = cmp.Or(body.Error.Code, capability.Internal)
	}
	if source, err := r.Run.Gateway.Source(outcome.Handle); err == nil {
		r.session.bytes.Add(int64(len(source.Record.Result)))
		result = result.with("ref", string(source.Ref))
	}
	return result, nil
}
