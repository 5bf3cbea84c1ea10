// Package run keeps a run's folder: its turns, trajectory and seals. It also
// verifies one.
//
//	core/run.json               what ran
//	core/events.jsonl           the hash-chained trajectory
//	core/turns/NNNN.json        each question, its answer and the context after it
//	core/seals/NNNN-HEX.json    manifests, each named by its own digest
//	core/records/               derived evidence
//	core/diagnostics/CODE/      why something beside the answers failed
//	core/interrupted/           the events of turns that were cut short
//	domains/BINDING/            each authority's evidence
package run

import (
	"fmt"
	"path"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
	"capstone/kernel/trajectory"
)

// Schema versions the layout of a run and every file under its core folder.
const Schema = "capstone-run/1"

// The fixed paths inside a run.
const (
	InfoFile   = "core/run.json"
	EventsFile = "core/events.jsonl"
	SealsDir   = "core/seals"
)

// TurnFile returns the path of a turn, counting from 1.
func TurnFile(number int) string { return fmt.Sprintf("core/turns/%04d.json", number) }

// The types of the events that a run records, beside the gateway's.
const (
	EventRunStarted    = "run.started"
	EventRunResumed    = "run.resumed"
	EventInputAttached = "input.attached"
	EventDiagnostic    = "diagnostic.recorded"
	EventQuestionNoted = "question.noted" // by an outside agent, ahead of its answer
	EventTurnStarted   = "turn.started"
	EventTurnFinished  = "turn.finished"
	EventRunFinished   = "run.finished"
)

// The statuses of a finished run.
const (
	Completed = "completed"
	Failed    = "failed"
)

// Info says what ran.
type Info struct {
	Schema      string `json:"schema"`
	ID          string `json:"run_id"`
	Application string `json:"application"`
	// Profile is a built-in profile's name, or a file's path.
	Profile  string    `json:"profile"`
	Bindings []string  `json:"bindings"`
	Started  time.Time `json:"started"`
	// Caller is the served caller that the run belongs to. A local run has none.
	Caller policy.Caller `json:"caller,omitempty"`
}

// Turn is one question and its answer.
type Turn struct {
	Number   int          `json:"number"`
	Question string       `json:"question"`
	Answer   claim.Answer `json:"answer"`
	// Draft is the answer before its slots were filled. A failed turn has none.
	Draft *claim.Draft `json:"draft,omitzero"`
	// Contexts holds what each binding's pack carries into the next turn.
	Contexts map[string]jsontext.Value `json:"contexts"`
}

// Call is an admitted call and the turn that made it.
type Call struct {
	Turn int
	gateway.Admitted
}

// File returns the path of the call's record inside the run.
func (c Call) File() string {
	file, _ := evidence.Records.Locate(c.Ref) // it was found there when it was admitted
	return path.Join(gateway.Folder(c.Binding), file.Path)
}

// Seal is a manifest of the files added since the seal before it. Its digest
// therefore stands for the whole run up to that point.
type Seal struct {
	Number   int                        `json:"number"` // from 1
	Previous evidence.Digest            `json:"previous"`
	Turns    int                        `json:"turns"`
	Events   trajectory.Head            `json:"events"`
	Files    map[string]evidence.Digest `json:"files"`
	// Final is set on the seal that closes the run.
	Final bool `json:"final"`
}

func sealFile(number int, digest evidence.Digest) string {
	return fmt.Sprintf("%s/%04d-%s.json", SealsDir, number, digest.Hex())
}
