package gateway

import (
	"path"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/policy"
)

// The types of the events that the gateway records.
const (
	EventStarted  = "call.started"
	EventDecided  = "policy.decided"
	EventAdmitted = "call.admitted"
	EventRefused  = "call.refused"
	EventFailed   = "call.failed"
)

// Started opens a call. Number joins it to the event that closes it.
type Started struct {
	Number  int           `json:"number"`
	Binding string        `json:"binding"`
	By      policy.Caller `json:"by,omitempty"`
	capability.Call
}

// Decided records what policy made of a call, unless that was to allow a read as it is.
type Decided struct {
	Number int `json:"number"`
	policy.Decision
	// Request and ApprovedBy are set for a call that needs approval; the second once it has it.
	Request    string `json:"request,omitempty"`
	ApprovedBy string `json:"approved_by,omitempty"`
}

// Admitted closes a call whose record became evidence of the run.
type Admitted struct {
	Number     int          `json:"number"`
	Binding    string       `json:"binding"`
	Handle     string       `json:"handle"`
	Ref        evidence.Ref `json:"ref"`
	FaultCode  string       `json:"fault_code,omitempty"`
	DurationMS float64      `json:"duration_ms"`
	// Redacted names the fields of the record that its caller did not see.
	Redacted []string `json:"redacted,omitempty"`
}

// Source reads the call's record from its run, as the caller saw it.
func (a Admitted) Source(run evidence.Store) (*claim.Source, error) {
	file, err := evidence.Records.Locate(a.Ref)
	if err != nil {
		return nil, err
	}
	data, err := a.ReadFile(run, file)
	if err != nil {
		return nil, err
	}
	record, err := evidence.ParseRecord(file, data)
	if err == nil {
		record, err = policy.Hide(record, a.Redacted)
	}
	if err != nil {
		return nil, err
	}
	return claim.NewSource(a.Ref, record), nil
}

// ReadFile returns a file of the call's workspace, which no link may lead out of the run.
func (a Admitted) ReadFile(run evidence.Store, file evidence.File) ([]byte, error) {
	return run.Read(evidence.File{Ref: file.Ref, Path: path.Join(Folder(a.Binding), file.Path)})
}

// Stopped closes a call that was refused before it ran, or that broke.
type Stopped struct {
	Number int    `json:"number"`
	Code   string `json:"code,omitempty"`
	Reason string `json:"reason"`
}
