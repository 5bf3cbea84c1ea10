package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"capstone/kernel/run"
	"capstone/validation/harness"
)

const plantedKey = "sk-planted-4f9c2e7a1b"

type fields = map[string]any

// said is a reply in no particular format.
type said struct {
	text    string
	calls   [][2]string // tool and arguments
	stopped bool        // by the output limit
}

// wireFormat is how one API streams a reply and lays out a request.
type wireFormat struct {
	provider, path string
	events         func(reply said, number int) []fields
	streamError    fields
	tooLong        string
	// reasoning is what must come back in the request after a reply.
	reasoning string
	// callIDs, resultIDs and arguments are gjson paths into a request.
	callIDs, resultIDs, arguments string
}

func halves(text string) []string { return []string{text[:len(text)/2], text[len(text)/2:]} }

var wireFormats = []wireFormat{{
	provider: "openai", path: "/responses", reasoning: `"encrypted_content":"sealed-thought"`,
	callIDs: `input.#(type=="function_call")#.call_id`, resultIDs: `input.#(type=="function_call_output")#.call_id`, arguments: `input.#.arguments`,
	streamError: fields{"type": "response.failed", "response": fields{"error": fields{"code": "server_error", "message": "try later"}}},
	tooLong:     `{"error":{"message":"Your input exceeds the context window of this model.","type":"invalid_request_error","code":"context_length_exceeded"}}`,
	events: func(reply said, number int) []fields {
		items := []fields{{"type": "reasoning", "id": "rs_1", "summary": []any{}, "encrypted_content": "sealed-thought"}}
		if reply.text != "" {
			items = append(items, fields{"type": "message", "id": "msg_1", "role": "assistant", "content": []fields{{"type": "output_text", "text": reply.text}}})
		}
		for i, call := range reply.calls {
			items = append(items, fields{"type": "function_call", "id": "fc_1", "call_id": fmt.Sprintf("c%d_%d", number, i), "name": call[0], "arguments": call[1]})
		}
		events := []fields{{"type": "response.created", "response": fields{"status": "in_progress"}}}
		for _, item := range items {
			events = append(events, fields{"type": "response.output_item.done", "item": item})
		}
		status := map[bool]string{false: "completed", true: "incomplete"}[reply.stopped]
		return append(events, fields{"type": "response." + status, "response": fields{"status": status, "output": []any{}, "usage": fields{"input_tokens": 70, "output_tokens": 7}}})
	},
}, {
	provider: "deepseek", path: "/chat/completions", reasoning: `"reasoning_content":"let me see"`,
	callIDs: `messages.#.tool_calls.#.id|@flatten`, resultIDs: `messages.#.tool_call_id`, arguments: `messages.#.tool_calls.#.function.arguments|@flatten`,
	streamError: fields{"error": fields{"code": 502, "message": "try later"}},
	tooLong:     `{"error":{"message":"This model's maximum context length is 65536 tokens.","type":"invalid_request_error"}}`,
	events: func(reply said, number int) (events []fields) {
		add := func(delta fields) { events = append(events, chatChunk(delta)) }
		add(fields{"role": "assistant", "reasoning_content": "let me "})
		add(fields{"reasoning_content": "see"})
		add(fields{"content": reply.text})
		for i, call := range reply.calls {
			add(fields{"tool_calls": []fields{{"index": i, "id": fmt.Sprintf("c%d_%d", number, i), "type": "function", "function": fields{"name": call[0]}}}})
			for _, part := range halves(call[1]) {
				add(fields{"tool_calls": []fields{{"index": i, "function": fields{"arguments": part}}}})
			}
		}
		return append(events, chatEnd(map[bool]string{false: "stop", true: "length"}[reply.stopped], 70))
	},
}, {
	provider: "minimax", path: "/v1/messages", reasoning: `{"signature":"signed","thinking":"let me see","type":"thinking"}`,
	callIDs: `messages.#.content.#.id|@flatten`, resultIDs: `messages.#.content.#.tool_use_id|@flatten`, arguments: `messages.#.content.#.input|@flatten`,
	streamError: fields{"type": "error", "error": fields{"type": "overloaded_error", "message": "try later"}},
	tooLong:     `{"type":"error","error":{"type":"invalid_request_error","message":"prompt is too long: 210000 tokens > 200000 maximum"}}`,
	events: func(reply said, number int) []fields {
		events, index := []fields{{"type": "message_start", "message": fields{"role": "assistant", "content": []any{}, "usage": fields{"input_tokens": 70}}}}, 0
		block := func(start fields, deltas ...fields) {
			events = append(events, fields{"type": "content_block_start", "index": index, "content_block": start})
			for _, delta := range deltas {
				events = append(events, fields{"type": "content_block_delta", "index": index, "delta": delta})
			}
			events = append(events, fields{"type": "content_block_stop", "index": index})
			index++
		}
		block(fields{"type": "thinking", "thinking": ""}, fields{"type": "thinking_delta", "thinking": "let me see"}, fields{"type": "signature_delta", "signature": "signed"})
		block(fields{"type": "text", "text": ""}, fields{"type": "text_delta", "text": reply.text})
		for i, call := range reply.calls {
			parts := halves(call[1])
			block(fields{"type": "tool_use", "id": fmt.Sprintf("c%d_%d", number, i), "name": call[0], "input": fields{}},
				fields{"type": "input_json_delta", "partial_json": parts[0]}, fields{"type": "input_json_delta", "partial_json": parts[1]})
		}
		reason := map[bool]string{false: "end_turn", true: "max_tokens"}[reply.stopped]
		return append(events, fields{"type": "message_delta", "delta": fields{"stop_reason": reason}, "usage": fields{"output_tokens": 7}}, fields{"type": "message_stop"})
	},
}}

func chatChunk(delta fields) fields { return fields{"choices": []fields{{"index": 0, "delta": delta}}} }

func chatEnd(reason string, read int) fields {
	return fields{"choices": []fields{{"index": 0, "delta": fields{}, "finish_reason": reason}}, "usage": fields{"prompt_tokens": read, "completion_tokens": 7}}
}

// response is how the server answers one request.
type response func(*providerServer, http.ResponseWriter, *http.Request)

func streams(events ...fields) response {
	return func(_ *providerServer, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			if kind, ok := event["type"]; ok {
				fmt.Fprintf(w, "event: %s\n", kind)
			}
			data, _ := json.Marshal(event)
			fmt.Fprintf(w, "data: %s\n\n: a comment\n\n", data)
		}
		w.(http.Flusher).Flush()
	}
}

func replies(reply said) response {
	return func(s *providerServer, w http.ResponseWriter, r *http.Request) {
		streams(s.format.events(reply, len(s.received()))...)(s, w, r)
	}
}

func says(text string) response { return replies(said{text: text}) }

func calls(tool, arguments string) response {
	return replies(said{calls: [][2]string{{tool, arguments}}})
}

func fails(status int, body string, header ...string) response {
	return func(_ *providerServer, w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(append(header, "Content-Type", "application/json"), 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// breaksOff streams a whole call, and then ends with no finish reason.
func breaksOff(s *providerServer, w http.ResponseWriter, r *http.Request) {
	events := s.format.events(said{calls: [][2]string{{"grid_context_open", `{"model_id":"case9"}`}}}, 0)
	events = slices.DeleteFunc(events[:len(events)-1], func(event fields) bool { return event["type"] == "message_delta" })
	streams(events...)(s, w, r)
}

// stalls starts a reply, and then sends only comments.
func stalls(s *providerServer, w http.ResponseWriter, r *http.Request) {
	streams(s.format.events(said{}, 0)[0])(s, w, r)
	for r.Context().Err() == nil {
		streams()(s, w, r)
		fmt.Fprint(w, ": still here\n\n")
		time.Sleep(50 * time.Millisecond)
	}
}

// The three replies that answer lossesQuestion.
var (
	opensCase39 = calls("grid_context_open", `{"model_id":"case39"}`)
	solvesFlow  = func(s *providerServer, w http.ResponseWriter, r *http.Request) {
		context := regexp.MustCompile(`context:sha256:[0-9a-f]{64}`).FindString(s.received()[len(s.received())-1].Raw)
		calls("grid_analysis_run", `{"context_ref":"`+context+`","operation":"powerflow.ac","options":{}}`)(s, w, r)
	}
	givesLosses = says("The losses are {{r2:/summary/total_active_loss_mw}}.")
)

// providerServer plays responses on a loopback port, and checks each request as a provider would.
type providerServer struct {
	*harness.Shell
	format wireFormat

	mu       sync.Mutex
	requests []gjson.Result
	headers  []http.Header
	times    []time.Time
}

func newProviderServer(t *testing.T, format wireFormat, responses ...response) *providerServer {
	s := &providerServer{Shell: harness.New(t), format: format}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		number := len(s.requests)
		s.requests, s.headers, s.times = append(s.requests, gjson.ParseBytes(body)), append(s.headers, r.Header), append(s.times, time.Now())
		s.mu.Unlock()
		if problem := format.check(r.URL.Path, body); problem != "" || number >= len(responses) {
			t.Errorf("request %d of %d: %s\n%.300s", number+1, len(responses), problem, body)
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		responses[number](s, w, r)
	}))
	t.Cleanup(server.Close)
	s.Env = append(s.Env, "GRID_AGENT_LLM_PROVIDER="+format.provider, "GRID_AGENT_LLM_BASE_URL="+server.URL, strings.ToUpper(format.provider)+"_API_KEY="+plantedKey)
	return s
}

func (f wireFormat) check(path string, body []byte) (problem string) {
	request := gjson.ParseBytes(body)
	switch {
	case path != f.path || !json.Valid(body) || !request.Get("stream").Bool():
		return "not a streaming request to " + f.path
	case request.Get(f.callIDs).Raw != request.Get(f.resultIDs).Raw:
		return "the calls " + request.Get(f.callIDs).Raw + " have the results " + request.Get(f.resultIDs).Raw
	case slices.ContainsFunc(request.Get(f.arguments).Array(), func(arguments gjson.Result) bool { return !json.Valid([]byte(arguments.String())) }):
		return "replayed arguments are not JSON"
	}
	return ""
}

func (s *providerServer) received() []gjson.Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

func (s *providerServer) with(settings ...string) *providerServer {
	for _, setting := range settings {
		s.Env = append(s.Env, "GRID_AGENT_LLM_"+setting)
	}
	return s
}

// ask puts lossesQuestion in the run named q.
func (s *providerServer) ask(flags ...string) harness.Result {
	s.T.Helper()
	return s.Run("grid-agent", append([]string{"run", "--question-id", "q", "--output", "composite", lossesQuestion}, flags...)...)
}

// answers checks that the losses come out, after this many requests.
func (s *providerServer) answers(requests int, flags ...string) harness.Result {
	s.T.Helper()
	var out run.Output
	result := s.ask(flags...).Exits(0).JSON(&out)
	if turn := out.Core.Turns[0]; !strings.HasPrefix(turn.Answer, "The losses are 43.6411 MW.") || len(turn.Claims) != 1 || len(s.received()) != requests {
		s.T.Fatalf("after %d requests (want %d) got %+v", len(s.received()), requests, turn)
	}
	return result
}
