// Package wire holds the JSON lines that an application exchanges with
// capstone-provider: one Job in, then one Outcome out.
package wire

import (
	"bytes"
	"slices"

	"capstone/kernel/model"
)

// Program holds the providers' SDKs, so that nothing else has to link them.
const Program = "capstone-provider"

// Schema versions a Job and its Outcome.
const Schema = "capstone-provider/1"

// API is one of the wire formats that providers speak.
type API string

// OpenAI's Responses and Chat Completions, and Anthropic's Messages.
const (
	Responses API = "responses"
	Chat      API = "chat"
	Messages  API = "messages"
)

// Quirk is a way in which a provider departs from its API.
type Quirk string

const (
	// MaxTokens says that only the older name of the output limit is read.
	MaxTokens Quirk = "max_tokens"
	// NeedsReasoning says that each earlier reply must carry reasoning_content.
	NeedsReasoning Quirk = "needs_reasoning"
	// TruncatesSilently says that a prompt which is too long is cut, not refused.
	TruncatesSilently Quirk = "truncates_silently"
)

// Job is one request and where to send it. The key travels here, on a pipe,
// and never in an environment or an argument.
type Job struct {
	Schema  string            `json:"schema"`
	API     API               `json:"api"`
	BaseURL string            `json:"base_url"`
	Key     string            `json:"key"`
	Headers map[string]string `json:"headers"`
	Quirks  []Quirk           `json:"quirks"`
	Model   string            `json:"model"`
	// SilenceMS is how long the provider may send nothing.
	SilenceMS int64 `json:"silence_ms"`
	// MaxOutputTokens is zero for the provider's own limit.
	MaxOutputTokens int64         `json:"max_output_tokens"`
	Request         model.Request `json:"request"`
}

// Has reports whether the provider has a quirk.
func (j *Job) Has(quirk Quirk) bool { return slices.Contains(j.Quirks, quirk) }

// Outcome is a reply or a failure.
type Outcome struct {
	Reply model.Reply  `json:"reply"`
	Error *model.Error `json:"error,omitzero"`
}

// WithoutKey removes a key that a server has echoed. A very short one, such as
// "none" for a local server, is no secret and would match ordinary text.
func WithoutKey(text []byte, key string) []byte {
	const shortest = 8
	if len(key) < shortest {
		return text
	}
	return bytes.ReplaceAll(text, []byte(key), []byte("[key]"))
}
