package capability

import (
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

// Describe is the capability through which a serving authority lists its
// contracts. It takes no arguments and returns a Catalog.
const Describe = "authority.describe"

// MaxMessageBytes limits one request or response between any two processes.
const MaxMessageBytes = 64 << 20

// InputsDir is the folder of a workspace that holds the user's own files.
// Callers name such a file, never a path.
const InputsDir = "inputs"

// StateVariable names the environment variable that gives an authority a folder
// of its binding's own, for what must outlast a run. The folder may not exist yet.
const StateVariable = "CAPSTONE_BINDING_STATE"

// Inherited lists the environment variables that every pack and authority receives.
func Inherited() []string {
	return []string{
		"PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "TZ", "GOMAXPROCS", "GOMEMLIMIT",
		"SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "PATHEXT",
	}
}

// Catalog is the result of Describe.
type Catalog struct {
	Contracts []Contract `json:"contracts"`
}

// Protocol names an authority's dialect of the wire format.
type Protocol struct {
	Name    string `json:"protocol"`
	Version string `json:"protocol_version"`
}

// Request is what an authority reads for one call.
type Request struct {
	Protocol
	ID string `json:"request_id"`
	Call
}

// ServeRequest is one line to a serving authority.
type ServeRequest struct {
	Request
	// Workspace overrides the authority's default folder.
	Workspace string `json:"workspace,omitempty"`
	// Record asks for the outcome as a stored evidence.Record, named by
	// RecordRef, in place of the result.
	Record bool `json:"record,omitzero"`
	// Cancel, with only ID beside it, stops that request.
	Cancel bool `json:"cancel,omitzero"`
}

// Response is an authority's last line about a request.
type Response struct {
	Protocol
	ID        string         `json:"request_id"`
	OK        bool           `json:"ok"`
	Result    jsontext.Value `json:"result"`
	Error     *Fault         `json:"error"`
	RecordRef evidence.Ref   `json:"record_ref,omitempty"`
}

// Notice is a line that a serving authority may send before a Response.
type Notice struct {
	ID       string    `json:"request_id"`
	Progress *Progress `json:"progress"`
}

// Line is either of those, as a client reads it. Only a Notice has Progress.
type Line struct {
	Response
	Progress *Progress `json:"progress"`
}
