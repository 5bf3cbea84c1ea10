package jobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// Ticket is the submitter's own account of a job, in its state folder. Results
// are checked against it, never against what the server says of the job.
type Ticket struct {
	Notice Notice `json:"notice"`
	Spec   Spec   `json:"spec"`
	// Profile is the application's source, Run its run's folder, and Server empty for the embedded one.
	Profile string `json:"profile"`
	Run     string `json:"run"`
	Server  string `json:"server"`
	// Forgiven is the last message whose failure does not count, after a retry.
	Forgiven uint64 `json:"forgiven"`
	// Final is set once the run is closed.
	Final *Status `json:"final"`

	state string
}

const ticketFile = "ticket.json"

func (t *Ticket) store() evidence.Store {
	return evidence.Store{Dir: filepath.Join(t.state, "jobs", t.Spec.ID)}
}

// Load returns the ticket of a job that was submitted with this state folder.
func Load(state, id string) (*Ticket, error) {
	t := &Ticket{Spec: Spec{ID: filepath.Base(id)}, state: state} // its run's folder names it too
	data, err := t.store().ReadPath(ticketFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, capability.Faultf(capability.Resolve, "not_found", "no job %q was submitted from this folder", id)
	} else if err == nil {
		err = json.Unmarshal(data, t)
	}
	if err == nil && t.Notice.Schema != Schema {
		err = fmt.Errorf("it has format %q; this release reads %s", t.Notice.Schema, Schema)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the job %s: %w", id, err)
	}
	return t, nil
}

// List returns the tickets that can be read, oldest first.
func List(state string) (tickets []*Ticket) {
	entries, _ := os.ReadDir(filepath.Join(state, "jobs")) // there may be none yet
	for _, entry := range entries {
		if t, err := Load(state, entry.Name()); err == nil {
			tickets = append(tickets, t)
		}
	}
	slices.SortFunc(tickets, func(a, b *Ticket) int { return a.Spec.Submitted.Compare(b.Spec.Submitted) })
	return tickets
}

func (t *Ticket) save() error { return t.store().Save(ticketFile, t) }

// change reads the ticket again under its lock and, unless the job has ended meanwhile, edits and saves it.
func (t *Ticket) change(ctx context.Context, edit func() error) error {
	lock := flock.New(t.store().Path("lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	now, err := Load(t.state, t.Spec.ID)
	if err != nil {
		return err
	} else if *t = *now; t.Final != nil {
		return nil
	} else if err := edit(); err != nil {
		return err
	}
	return t.save()
}
