package capability

import (
	"fmt"

	"capstone/kernel/evidence"
)

// Phase is the stage of a call at which it was refused.
type Phase string

// The phases, in the order that a call passes them.
const (
	Parse    Phase = "parse"
	Validate Phase = "validate"
	Resolve  Phase = "resolve"
	Execute  Phase = "execute"
	Persist  Phase = "persist"
)

// Fault codes that do not depend on the domain.
const (
	InvalidRequest   = "invalid_request"
	InvalidArguments = "invalid_arguments"
	Unsupported      = "unsupported_capability"
	Denied           = "denied"
	ApprovalRequired = "approval_required"
	Cancelled        = "cancelled"
	PersistFailed    = "persist_failed"
	Internal         = "internal_error"
)

// Fault is a refusal that travels as data: the call was understood and has no
// result. Any other error means that the machinery broke.
type Fault struct {
	Code         string         `json:"code"`
	Phase        Phase          `json:"phase"`
	Message      string         `json:"message"`
	Retryable    bool           `json:"retryable"`
	StateEffect  string         `json:"state_effect"`
	Recovery     []string       `json:"allowed_recovery_actions"`
	EvidenceRefs []evidence.Ref `json:"evidence_refs"`
	ArtifactRefs []evidence.Ref `json:"artifact_refs"`
	Details      map[string]any `json:"details"`
}

// Faultf returns a fault that left the system of record unchanged.
func Faultf(phase Phase, code, format string, args ...any) *Fault {
	return &Fault{Code: code, Phase: phase, Message: fmt.Sprintf(format, args...), StateEffect: "none"}
}

func (f *Fault) Error() string { return f.Message }

// With adds one detail for programs to read.
func (f *Fault) With(key string, value any) *Fault {
	if f.Details == nil {
		f.Details = map[string]any{}
	}
	f.Details[key] = value
	return f
}

// Hint adds something that the caller can do next.
func (f *Fault) Hint(action string) *Fault {
	f.Recovery = append(f.Recovery, action)
	return f
}
