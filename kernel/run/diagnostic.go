package run

import (
	"fmt"
	"slices"

	"capstone/kernel/evidence"
)

// Diagnostic says why something beside the answers failed, such as a report.
type Diagnostic struct {
	Code    string       `json:"code"`
	Message string       `json:"message"`
	Ref     evidence.Ref `json:"ref,omitzero"`
	File    string       `json:"file,omitzero"`
}

// Diagnose records a failure that leaves the answers standing. The code names
// its folder; a code that comes again gets a number.
func (r *Run) Diagnose(code string, cause error) error {
	diagnostic := Diagnostic{Code: code, Message: cause.Error()}
	data, err := evidence.Canonical(diagnostic)
	if err != nil {
		return err
	}
	r.mu.Lock()
	name, repeats := code, 0
	for _, earlier := range r.diagnostics {
		if earlier.Code == code {
			repeats++
			name = fmt.Sprintf("%s-%d", code, repeats+1)
		}
	}
	diagnostic.Ref, diagnostic.File = evidence.NewRef("diagnostic", evidence.Sum(data)), "core/diagnostics/"+name+"/diagnostic.json"
	r.diagnostics = append(r.diagnostics, diagnostic)
	r.mu.Unlock()
	if err := r.Write(diagnostic.File, data); err != nil {
		return err
	}
	return r.Record(EventDiagnostic, diagnostic)
}

// Diagnostics returns what Diagnose has recorded.
func (r *Run) Diagnostics() []Diagnostic {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.diagnostics)
}
