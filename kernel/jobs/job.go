// Package jobs shares a batch of questions, or the parts of one call, among
// workers through NATS JetStream, and merges their signed results into one run.
//
// Each job has a stream for its items and results, a consumer that workers pull
// from, and an object store for what is large. Delivery is at least once.
package jobs

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/signing"
	"capstone/kernel/version"
)

// The versions of what jobs store and send.
const (
	Schema       = "capstone-job/1"
	ResultSchema = "capstone-job-result/1"
)

// maxItems limits a job.
const maxItems = 100_000

// Object names some bytes in a job's object store.
type Object struct {
	Digest evidence.Digest `json:"digest"`
	Size   int             `json:"size"`
}

func objectOf(data []byte) Object { return Object{evidence.Sum(data), len(data)} }

// Spec is all that a worker needs to know. Results are signed for its digest, so they count for no other job.
type Spec struct {
	ID        string        `json:"id"`
	Submitted time.Time     `json:"submitted"`
	Caller    policy.Caller `json:"caller"`
	Items     int           `json:"items"`
	// Files is a bundle of the bindings' folders, and Inputs names the user's files in it.
	Files  Object   `json:"files"`
	Inputs []string `json:"inputs"`
	// An item is one of Questions, or else a part of Call.
	Questions []string        `json:"questions,omitempty"`
	Binding   string          `json:"binding,omitempty"`
	Call      capability.Call `json:"call,omitzero"`
	// Attempts is how often an item is tried, and LeaseSeconds how long a silent worker keeps one.
	Attempts     int     `json:"attempts"`
	LeaseSeconds float64 `json:"lease_seconds"`
}

func (s *Spec) lease() time.Duration { return time.Duration(s.LeaseSeconds * float64(time.Second)) }

// Notice tells workers whether a job is for them.
type Notice struct {
	Schema      string        `json:"schema"`
	ID          string        `json:"id"`
	Spec        Object        `json:"spec"`
	Application string        `json:"application"`
	Engine      string        `json:"engine"`
	Trusted     []signing.Key `json:"trusted"`
}

// Token names the job on the server.
func (n *Notice) Token() string { return n.Spec.Digest.Hex()[:24] }

// bars returns why the submitter would reject a worker's results, or "".
func (n *Notice) bars(w Presence) string {
	switch engine, ok := w.Engines[n.Application]; {
	case !ok:
		return "it does not have the " + n.Application + " application"
	case engine != n.Engine || n.Schema != Schema:
		return fmt.Sprintf("its engine is %s, and the job's is %s", engine, n.Engine)
	case !slices.Contains(n.Trusted, w.Key):
		return "the submitter has not run: capstone key trust " + w.Key.String()
	}
	return ""
}

// Result is a worker's signed word on one item: an object, or why it was set aside.
type Result struct {
	Job     evidence.Digest `json:"job"`
	Item    int             `json:"item"`
	Engine  string          `json:"engine"`
	Worker  string          `json:"worker"`
	Object  Object          `json:"object,omitzero"`
	Failure string          `json:"failure,omitempty"`
	Seconds float64         `json:"seconds"`
	// Message is the number, in the job's stream, of the delivery that this answers.
	Message uint64 `json:"message,omitzero"`
}

// Engine names the releases and contracts of an application, which a job's workers must share.
func Engine(ctx context.Context, app *host.Application) (string, error) {
	names, contracts := []string{"capstone " + version.Number}, []any{}
	for _, binding := range app.Bindings {
		description, err := binding.Describe(ctx)
		if err != nil {
			return "", err
		}
		names = append(names, description.Name+" "+description.Version)
		for _, c := range description.Contracts {
			contracts = append(contracts, binding.Name, c.ID, evidence.Sum(c.Input), evidence.Sum(c.Output))
		}
	}
	return fmt.Sprintf("%s (contracts %.12s)", strings.Join(names, ", "), evidence.Sum(fmt.Appendln(nil, contracts...)).Hex()), nil
}
