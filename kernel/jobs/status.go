package jobs

import (
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
	"capstone/kernel/run"
)

// State is how far a job has come.
type State string

// A Ready job has every result, and waits to be merged. An Incomplete one has items set aside.
const (
	Queued     State = "queued"
	Running    State = "running"
	Ready      State = "ready"
	Completed  State = "completed"
	Incomplete State = "incomplete"
	Failed     State = "failed"
	Cancelled  State = "cancelled"
)

// Aside is an item that kept failing.
type Aside struct {
	Item   int    `json:"item"`
	Reason string `json:"reason"`
}

// Status is what the submitter has checked of a job.
type Status struct {
	ID       string  `json:"job_id"`
	State    State   `json:"state"`
	Items    int     `json:"items"`
	Done     int     `json:"done"`
	SetAside []Aside `json:"set_aside"`
	// Rejected results were forged, corrupt or from another engine, and Rejections counts each reason.
	Rejected   int            `json:"rejected"`
	Rejections map[string]int `json:"rejections,omitempty"`
	Duplicates int            `json:"duplicates"`
	// Workers counts the items admitted from each.
	Workers map[string]int `json:"workers"`
	// SecondsLeft is null until there is a pace to go by.
	SecondsLeft *float64 `json:"seconds_left"`
	// Note says why nothing moves, or why the job failed.
	Note string `json:"note,omitempty"`
	// Run is set once the run is closed. Result is that of a merged call, and Turns the answers to questions.
	Run    string           `json:"run,omitempty"`
	Seal   *evidence.Digest `json:"seal,omitzero"`
	Result jsontext.Value   `json:"result,omitzero"`
	Turns  []run.TurnOutput `json:"turns,omitempty"`
}

// tally is the results of a job that have been read so far. The first sound one for an item counts.
type tally struct {
	*Ticket
	read       uint64 // the last message
	done       map[int]admitted
	aside      map[int]string
	rejections map[string]int
	duplicates int
	pace       []admitted // the latest few
}

type admitted struct {
	Result
	envelope jsontext.Value
	at       time.Time
}

func newTally(t *Ticket) *tally {
	return &tally{Ticket: t, done: map[int]admitted{}, aside: map[int]string{}, rejections: map[string]int{}}
}

func (t *tally) admit(a admitted) {
	const window = 64
	t.done[a.Item], t.pace = a, append(t.pace[max(len(t.pace)-window, 0):], a)
	delete(t.aside, a.Item)
}

func (t *tally) missing() (items []int) {
	for item := range t.Spec.Items {
		if _, done := t.done[item]; !done && t.aside[item] == "" {
			items = append(items, item)
		}
	}
	return items
}

func (t *tally) left() int { return t.Spec.Items - len(t.done) - len(t.aside) }

func (t *tally) status() *Status {
	s := &Status{ID: t.Spec.ID, State: Running, Items: t.Spec.Items, Done: len(t.done), Duplicates: t.duplicates,
		Rejections: t.rejections, Workers: map[string]int{}}
	for _, count := range t.rejections {
		s.Rejected += count
	}
	for _, a := range t.done {
		s.Workers[a.Worker]++
	}
	for _, item := range slices.Sorted(maps.Keys(t.aside)) {
		s.SetAside = append(s.SetAside, Aside{item, t.aside[item]})
	}
	switch {
	case t.left() == 0 && len(t.aside) > 0:
		s.State = Incomplete
	case t.left() == 0:
		s.State = Ready
	case len(t.done) == 0:
		s.State = Queued
	default: // by the server's clock, from when the oldest recent item began
		first, last := t.pace[0], t.pace[len(t.pace)-1]
		s.SecondsLeft = new((last.at.Sub(first.at).Seconds() + first.Seconds) / float64(len(t.pace)) * float64(t.left()))
	}
	return s
}
