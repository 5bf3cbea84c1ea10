package agent

import "capstone/kernel/model"

// The types of the events that a Loop records. EventPrompt holds the policy
// and the tools, which every request of the run starts with.
const (
	EventPrompt    = "model.prompt"
	EventRequested = "model.requested"
	EventReplied   = "model.replied"
	EventFailed    = "model.failed"
	EventRejected  = "answer.rejected"
)

// Requested is a request, without the first Kept messages of the one before it.
type Requested struct {
	Model    string          `json:"model"`
	Kept     int             `json:"kept"`
	Messages []model.Message `json:"messages"`
}

// Replied is a reply and how long it took.
type Replied struct {
	model.Reply
	DurationMS float64 `json:"duration_ms"`
}

// Failed is a request that got no reply.
type Failed struct {
	model.Error
	DurationMS float64 `json:"duration_ms"`
}

// Rejected is an answer that did not pass the claim rule.
type Rejected struct {
	Text     string   `json:"text"`
	Problems []string `json:"problems"`
}
