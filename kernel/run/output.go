package run

import (
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
)

// OutputSchema versions the composite output.
const OutputSchema = "capability-agent-output/1.0"

// Output is the composite output of a run.
type Output struct {
	Schema  string                  `json:"schema"`
	Core    CoreOutput              `json:"core"`
	Domains map[string]DomainOutput `json:"domains"`
}

// CoreOutput is the kernel's section of the output.
type CoreOutput struct {
	RunID  string `json:"run_id"`
	Status string `json:"status"`
	// Seal is null if nothing could be sealed.
	Seal           *evidence.Digest `json:"seal"`
	DiagnosticRefs []string         `json:"diagnostic_refs"`
	Turns          []TurnOutput     `json:"turns"`
}

// TurnOutput is one turn in the output.
type TurnOutput struct {
	Question string        `json:"question"`
	Status   claim.Status  `json:"status"`
	Answer   string        `json:"answer"`
	Claims   []claim.Claim `json:"claims"`
}

// Output returns the turn as the composite output shows it.
func (t Turn) Output() TurnOutput {
	return TurnOutput{t.Question, t.Answer.Status, t.Answer.String(), t.Answer.Claims}
}

// DomainOutput is one binding's section of the output.
type DomainOutput struct {
	Schema    string        `json:"schema"`
	ReportRef *evidence.Ref `json:"report_ref"`
}

// Output returns the composite output of the run so far.
func (r *Run) Output() Output {
	out := Output{OutputSchema, CoreOutput{RunID: r.Info.ID, Status: r.status()}, map[string]DomainOutput{}}
	if seal := r.lastSeal; r.seals > 0 {
		out.Core.Seal = &seal
	}
	for _, diagnostic := range r.Diagnostics() {
		out.Core.DiagnosticRefs = append(out.Core.DiagnosticRefs, string(diagnostic.Ref))
	}
	for _, turn := range r.turns {
		out.Core.Turns = append(out.Core.Turns, turn.Output())
	}
	for _, binding := range r.App.Bindings {
		if description := binding.Described(); description != nil {
			out.Domains[binding.Name] = DomainOutput{description.OutputSchema, r.Report}
		}
	}
	return out
}

// FailedOutput is the output for a question whose run could not start.
func FailedOutput(id, question string, cause error) Output {
	turn := Turn{Question: question}
	turn.fail(cause)
	return Output{Schema: OutputSchema, Core: CoreOutput{RunID: id, Status: Failed, Turns: []TurnOutput{turn.Output()}}}
}
