package gateway

import (
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// The types of the events that the gateway records.
const (
	EventStarted  = "call.started"
	EventAdmitted = "call.admitted"
	EventRefused  = "call.refused"
	EventFailed   = "call.failed"
)

// Started opens a call. Number joins it to the event that closes it.
type Started struct {
	Number  int    `json:"number"`
	Binding string `json:"binding"`
	capability.Call
}

// Admitted closes a call whose record became evidence of the run.
type Admitted struct {
	Number     int          `json:"number"`
	Binding    string       `json:"binding"`
	Handle     string       `json:"handle"`
	Ref        evidence.Ref `json:"ref"`
	FaultCode  string       `json:"fault_code,omitempty"`
	DurationMS float64      `json:"duration_ms"`
}

// Stopped closes a call that was refused before it ran, or that broke.
type Stopped struct {
	Number int    `json:"number"`
	Code   string `json:"code,omitempty"`
	Reason string `json:"reason"`
}
