// Package approval keeps the calls that wait for a person's consent. A grant
// covers one call, by one caller, with exactly the arguments and files that were shown.
package approval

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"capstone/kernel/evidence"
	"capstone/kernel/policy"
)

const (
	schema = "capstone-approvals/1"
	file   = "approvals.json"

	// Lifetime is how long a request waits, and how long a grant holds.
	Lifetime = 24 * time.Hour
	// maxPending limits the requests of one caller, and maxArguments each one's size.
	maxPending   = 200
	maxArguments = 64 << 10
)

// Request is a call that needs approval.
type Request struct {
	// Profile is the application's built-in name or its file.
	Profile    string         `json:"profile"`
	Binding    string         `json:"binding"`
	Capability string         `json:"capability"`
	Arguments  jsontext.Value `json:"arguments"`
	Caller     policy.Caller  `json:"caller"`
	// Inputs are the user's files in the run, which arguments can name but do not hold.
	Inputs Inputs `json:"inputs,omitzero"`
}

// Inputs names some files or folders, with one digest of all their paths and contents.
type Inputs struct {
	Names  []string        `json:"names"`
	Digest evidence.Digest `json:"digest"`
}

// Entry is a request that is pending or granted.
type Entry struct {
	// ID has only letters, so that an answer can give it without stating a number.
	ID string `json:"id"`
	Request
	Expires time.Time `json:"expires"`
	// GrantedBy is empty while the request is pending.
	GrantedBy string `json:"granted_by,omitempty"`
}

// ErrLimit reports a request that is not queued because of its size or the queue's.
var ErrLimit = errors.New("it cannot wait for approval")

// Queue is the requests under one state folder. It is safe for concurrent processes.
type Queue struct{ Dir string }

// Submit uses up a grant for exactly this request, if there is one. Otherwise
// it leaves the request pending. The entry's GrantedBy tells which.
func (q Queue) Submit(request Request) (entry Entry, err error) {
	if len(request.Arguments) > maxArguments {
		return entry, fmt.Errorf("%w: its arguments exceed %d KiB", ErrLimit, maxArguments>>10)
	}
	if request.Arguments, err = evidence.Canonical(request.Arguments); err != nil {
		return entry, err
	}
	identity, err := evidence.Canonical(request)
	if err != nil {
		return entry, err
	}
	entry = Entry{ID: letters(evidence.Sum(identity)), Request: request, Expires: time.Now().Add(Lifetime).UTC()}
	err = q.update(func(entries []Entry) ([]Entry, error) {
		own := 0
		for i, known := range entries {
			if known.ID == entry.ID {
				if other, _ := evidence.Canonical(known.Request); string(other) != string(identity) {
					return nil, fmt.Errorf("%w: another request has the id %s", ErrLimit, entry.ID)
				}
				if entry = known; known.GrantedBy == "" {
					return entries, nil
				}
				return slices.Delete(entries, i, i+1), nil
			}
			if known.Caller == request.Caller {
				own++
			}
		}
		if own >= maxPending {
			return nil, fmt.Errorf("%w: %d requests of this caller are waiting already", ErrLimit, own)
		}
		return append(entries, entry), nil
	})
	return entry, err
}

// Grant lets the request run once. The caller that made it cannot grant it.
func (q Queue) Grant(id, approver string) (Entry, error) {
	return q.settle(id, func(entry *Entry) error {
		if approver == "" || policy.Caller(approver) == entry.Caller {
			return fmt.Errorf("%s cannot approve its own request", entry.Caller)
		}
		entry.GrantedBy, entry.Expires = approver, time.Now().Add(Lifetime).UTC()
		return nil
	})
}

// Reject drops a request, or a grant that has not been used.
func (q Queue) Reject(id string) (Entry, error) {
	return q.settle(id, func(entry *Entry) error {
		entry.GrantedBy, entry.Expires = "", time.Time{}
		return nil
	})
}

func (q Queue) settle(id string, change func(*Entry) error) (entry Entry, err error) {
	err = q.update(func(entries []Entry) ([]Entry, error) {
		at := slices.IndexFunc(entries, func(e Entry) bool { return e.ID == id })
		if at < 0 {
			return nil, fmt.Errorf("no request %q is waiting in %s; it may have been used or have expired", id, q.Dir)
		}
		err := change(&entries[at])
		entry = entries[at]
		return entries, err
	})
	return entry, err
}

type document struct {
	Schema  string  `json:"schema"`
	Entries []Entry `json:"entries"`
}

// List returns the entries that have not expired, oldest first.
func (q Queue) List() ([]Entry, error) {
	store := evidence.Store(q)
	data, err := store.ReadPath(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var stored document
	if err := json.Unmarshal(data, &stored); err != nil || stored.Schema != schema {
		return nil, fmt.Errorf("%s is not in the format %s; remove it to drop all requests", store.Path(file), schema)
	}
	return slices.DeleteFunc(stored.Entries, func(e Entry) bool { return time.Now().After(e.Expires) }), nil
}

// update has its change on disk before it returns, so that a crash cannot revive a used grant.
func (q Queue) update(change func([]Entry) ([]Entry, error)) error {
	store := evidence.Store(q)
	if err := os.MkdirAll(q.Dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(store.Path(file + ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	entries, err := q.List()
	if err != nil {
		return err
	}
	if entries, err = change(entries); err != nil {
		return err
	}
	return store.Save(file, document{schema, entries})
}

func letters(digest evidence.Digest) string {
	const consonants = "bcdfghjkmnpqrstv" // which spell no word
	id := make([]byte, 16)
	for i := range id {
		id[i] = consonants[digest[i]%16]
	}
	return string(id)
}
