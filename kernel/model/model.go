// Package model is what the kernel knows of a language model: requests,
// replies and failures, in no provider's format.
package model

import (
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Model continues a conversation. A provider's failure is an *Error.
type Model interface {
	Name() string
	Complete(context.Context, Request) (Reply, error)
}

// Request is everything that a model sees. System and Tools stay the same
// throughout a run, so that providers can cache them.
type Request struct {
	System   string    `json:"system"`
	Tools    []Tool    `json:"tools"`
	Messages []Message `json:"messages"`
}

// Tool is something that a model may call.
type Tool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  jsontext.Value `json:"parameters"`
}

// Role says who a message is from.
type Role string

// A message from Tools holds a result for each call of the message before it.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	Tools     Role = "tools"
)

// Message is one entry of a conversation.
type Message struct {
	Role    Role     `json:"role"`
	Text    string   `json:"text,omitempty"`
	Calls   []Call   `json:"calls,omitempty"`
	Results []Result `json:"results,omitempty"`
	// Replay is what the provider wants back untouched, such as signed
	// reasoning. It means something only to the model named by Author.
	Replay jsontext.Value `json:"replay,omitzero"`
	Author string         `json:"author,omitempty"`
}

// Call is a model's use of a tool.
type Call struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is the text that the model wrote, which may not be JSON.
	Arguments string `json:"arguments"`
}

// Object returns the arguments, and whether they are a JSON object. If they
// are not it returns an empty one, which keeps a replayed history valid.
func (c Call) Object() (jsontext.Value, bool) {
	if value := jsontext.Value(c.Arguments); value.Kind() == '{' && value.IsValid() {
		return value, true
	}
	return jsontext.Value("{}"), c.Arguments == ""
}

// Result answers a Call.
type Result struct {
	CallID  string `json:"call_id"`
	Content string `json:"content"`
	Failed  bool   `json:"failed,omitzero"`
}

// Reply is a model's next message.
type Reply struct {
	Message Message `json:"message"`
	// CutOff says that the model reached its limit of output.
	CutOff bool  `json:"cut_off,omitzero"`
	Usage  Usage `json:"usage"`
}

// Usage counts tokens. Input includes Cached.
type Usage struct {
	Input  int64 `json:"input_tokens"`
	Cached int64 `json:"cached_tokens"`
	Output int64 `json:"output_tokens"`
}

// Kind says what may help after a failure.
type Kind string

// After a Transient failure the same request may succeed, and after an
// Overflow a shorter one.
const (
	Transient Kind = "transient"
	Overflow  Kind = "context_overflow"
	Permanent Kind = "permanent"
)

// Error is a provider's failure.
type Error struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
	// RetryAfterMS is how long the provider asked us to wait.
	RetryAfterMS int64 `json:"retry_after_ms,omitzero"`
}

// Errorf returns a failure of the given kind.
func Errorf(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// RetryAfter returns the wait that the provider asked for, or zero.
func (e *Error) RetryAfter() time.Duration { return time.Duration(e.RetryAfterMS) * time.Millisecond }

// bytesPerToken is low for prose and about right for JSON with hashes in it.
const bytesPerToken = 3

// Tokens estimates the size of the request.
func (r Request) Tokens() int64 { return int64(r.Bytes() / bytesPerToken) }

// Bytes returns how much text the request holds.
func (r Request) Bytes() int {
	size := len(r.System)
	for _, tool := range r.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Parameters)
	}
	for _, message := range r.Messages {
		size += len(message.Text)
		for _, call := range message.Calls {
			size += len(call.Name) + len(call.Arguments)
		}
		for _, result := range message.Results {
			size += len(result.Content)
		}
	}
	return size
}
