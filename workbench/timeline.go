package workbench

import (
	"bytes"
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"capstone/kernel/agent"
	"capstone/kernel/gateway"
	"capstone/kernel/run"
	"capstone/kernel/trajectory"
)

// timeline is a run's events, with each request joined to its outcome.
type timeline struct {
	events  []trajectory.Event
	steps   []*step
	calls   []*call
	handles map[string]*call
	// flaw says why the events end early, if they do.
	flaw string
}

// step is one row of the timeline.
type step struct {
	Seq  int    `json:"seq"`
	Turn int    `json:"turn"`
	Type string `json:"type"`
	// Title says what was asked, and Outcome how it ended.
	Title      string  `json:"title"`
	Outcome    string  `json:"outcome"`
	Troubled   bool    `json:"troubled"`
	AtMS       float64 `json:"at_ms"`
	DurationMS float64 `json:"duration_ms"`
	Tokens     tokens  `json:"tokens"`
	Handle     string  `json:"handle"`

	end int // the event that closes it, or 0
}

type tokens struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
}

// eventData holds the fields that the timeline shows, of every type of event.
type eventData struct {
	gateway.Admitted
	Capability string   `json:"capability"`
	Question   string   `json:"question"`
	Model      string   `json:"model"`
	Name       string   `json:"name"`
	Status     string   `json:"status"`
	Code       string   `json:"code"`
	Reason     string   `json:"reason"`
	Action     string   `json:"action"`
	Problems   []string `json:"problems"`
	Message    any      `json:"message"` // a failure's is text
	Usage      tokens   `json:"usage"`
}

// closes gives the type of event that each of these ends.
var closes = map[string]string{
	gateway.EventAdmitted: gateway.EventStarted, gateway.EventRefused: gateway.EventStarted, gateway.EventFailed: gateway.EventStarted,
	run.EventTurnFinished: run.EventTurnStarted, agent.EventReplied: agent.EventRequested, agent.EventFailed: agent.EventRequested,
}

func (r *record) readTimeline() *timeline {
	t := &timeline{handles: map[string]*call{}}
	type key struct {
		kind   string
		number int
	}
	open := map[key]*step{}
	data, err := r.store.ReadPath(run.EventsFile)
	if err == nil {
		err = trajectory.Scan(bytes.NewReader(data), func(event trajectory.Event, _ trajectory.Head) {
			t.events = append(t.events, event)
			var fields eventData
			_ = json.Unmarshal(event.Data, &fields) // the inspector shows what does not fit
			opening := key{closes[event.Type], fields.Number}
			s := open[opening]
			if delete(open, opening); s == nil {
				s = t.begin(event, fields)
				open[key{event.Type, fields.Number}] = s
			} else {
				s.end, s.DurationMS = event.Seq, t.since(event.Time)-s.AtMS
			}
			t.conclude(s, event, fields)
		})
	}
	if err != nil && r.Status != running {
		t.flaw = run.EventsFile + ": " + err.Error()
	}
	return t
}

func (t *timeline) since(moment time.Time) float64 {
	return float64(moment.Sub(t.events[0].Time).Microseconds()) / 1000
}

func (t *timeline) begin(event trajectory.Event, fields eventData) *step {
	s := &step{Seq: event.Seq, Turn: event.Turn, Type: event.Type, AtMS: t.since(event.Time),
		Title: cmp.Or(fields.Capability, fields.Question, fields.Model, fields.Name)}
	t.steps = append(t.steps, s)
	return s
}

func (t *timeline) conclude(s *step, event trajectory.Event, fields eventData) {
	failure, _ := fields.Message.(string)
	trouble := cmp.Or(fields.Reason, failure, fields.FaultCode, fields.Code, strings.Join(fields.Problems, "; "))
	s.Outcome, s.Troubled, s.Tokens = cmp.Or(fields.Action, trouble, fields.Status), trouble != "" || fields.Status == run.Failed, fields.Usage
	if event.Type == gateway.EventAdmitted {
		s.Handle = fields.Handle
		c := &call{step: s, Call: run.Call{Turn: s.Turn, Admitted: fields.Admitted}}
		t.calls, t.handles[s.Handle] = append(t.calls, c), c
	}
}

func (r *record) listEvents(request *http.Request) (any, error) {
	t, turn, kind := r.timeline(), number(request, "turn"), request.FormValue("kind")
	var steps []*step
	var used tokens
	kinds := map[string]bool{}
	for _, s := range t.steps {
		own, _, _ := strings.Cut(s.Type, ".")
		kinds[own] = true
		if (turn == 0 || s.Turn == turn) && (kind == "" || kind == own || kind == "trouble" && s.Troubled) {
			steps, used = append(steps, s), tokens{used.Input + s.Tokens.Input, used.Output + s.Tokens.Output}
		}
	}
	return struct {
		list[*step] `json:",inline"`
		Kinds       []string `json:"kinds"`
		Tokens      tokens   `json:"tokens"`
		Flaw        string   `json:"flaw"`
	}{pageOf(steps, request, 100), slices.Sorted(maps.Keys(kinds)), used, t.flaw}, nil
}

// showEvent returns a step's events as they were recorded.
func (r *record) showEvent(request *http.Request) (any, error) {
	t := r.timeline()
	seq, _ := strconv.Atoi(request.PathValue("seq"))
	at, ok := slices.BinarySearchFunc(t.steps, seq, func(s *step, seq int) int { return s.Seq - seq })
	if !ok {
		return nil, notFound("event %d", seq)
	}
	events := []trajectory.Event{t.events[seq-1]}
	if end := t.steps[at].end; end > 0 {
		events = append(events, t.events[end-1])
	}
	return events, nil
}
