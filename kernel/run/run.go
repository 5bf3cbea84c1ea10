package run

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/trajectory"
)

// Run is a run in progress. Its turns are asked one at a time.
type Run struct {
	Info    Info
	Store   evidence.Store
	App     *host.Application
	Gateway *gateway.Gateway
	// Inputs names the user's own files, which Attach has copied in.
	Inputs []string
	// Scope holds the numbers and names that answers may quote.
	Scope claim.Scope
	// Contexts holds what each binding's pack carries from turn to turn.
	Contexts map[string]jsontext.Value
	// Progress, if set, hears from long calls.
	Progress func(capability.Progress)
	// Observer, if set, hears each event once it is in the trajectory.
	Observer func(kind string, data any)
	// Grown, if set, hears how much disk each seal has added to the run.
	Grown func(bytes int64)
	// RootCopies makes Close copy the events, results and evidence to the run's root.
	RootCopies bool
	// Report names the report on the run, once one is stored.
	Report *evidence.Ref

	sources   []string // the paths that Attach has taken
	log       *trajectory.Log
	turns     []Turn
	turn      int // the turn in progress, or 0
	failed    bool
	suspended bool
	lock      *flock.Flock // held while the run is written

	mu          sync.Mutex
	calls       []Call
	diagnostics []Diagnostic
	unsealed    map[string]evidence.Digest
	sealed      map[string]evidence.Digest
	linked      map[string]bool // the paths whose entries in their folders are on disk
	syncing     chores
	copying     chores
	eventBytes  int64
	seals       int
	lastSeal    evidence.Digest
}

// isSafeID reports whether an id can name a folder on every system.
func isSafeID(id string) bool {
	const longest = 64
	stem, _, _ := strings.Cut(strings.ToLower(id), ".")
	numbered := len(stem) == 4 && unicode.IsDigit(rune(stem[3])) && (stem[:3] == "com" || stem[:3] == "lpt")
	device := numbered || slices.Contains([]string{"con", "prn", "aux", "nul"}, stem) // on Windows
	unusual := strings.ContainsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("._-", r)
	})
	return stem != "" && id[0] != '-' && !strings.HasSuffix(id, ".") && utf8.RuneCountInString(id) <= longest && !device && !unusual
}

// ErrBadID reports a run id that is unsafe as a folder name, or already used.
var ErrBadID = errors.New("unusable run id")

// NewID returns an id that sorts by time.
func NewID() string {
	return time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:8])
}

// Create starts a run in a new folder under root.
func Create(root, id string, app *host.Application) (*Run, error) {
	return CreateFor("", root, id, app)
}

// CreateFor is Create for a served caller, whose policy then binds every call.
func CreateFor(caller policy.Caller, root, id string, app *host.Application) (*Run, error) {
	dir, err := folder(root, id)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(root, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the runs folder: %w", err)
	}
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%w: %s already exists", ErrBadID, filepath.Join(root, id))
	} else if err != nil {
		return nil, fmt.Errorf("cannot make the run's folder: %w", err)
	}
	r := newRun(dir, app, Info{Schema: Schema, ID: id, Application: app.Profile.Name, Profile: app.Profile.Source, Started: time.Now().UTC(), Caller: caller})
	for _, binding := range app.Bindings {
		r.Info.Bindings = append(r.Info.Bindings, binding.Name)
	}
	if r.lock, err = lockRun(dir); err != nil {
		return nil, fmt.Errorf("cannot lock the run's folder: %w", err)
	}
	if err := r.WriteJSON(InfoFile, r.Info); err != nil {
		return nil, err
	}
	if r.log, err = trajectory.Create(r.Store.Path(EventsFile)); err != nil {
		return nil, err
	}
	return r, r.Record(EventRunStarted, r.Info)
}

func folder(root, id string) (string, error) {
	if !isSafeID(id) {
		return "", fmt.Errorf("%w: %q is not safe as a folder name; use up to 64 letters, digits, '.', '_' and '-'", ErrBadID, id)
	}
	return filepath.Abs(filepath.Join(root, id))
}

func newRun(dir string, app *host.Application, info Info) *Run {
	r := &Run{
		Info: info, Store: evidence.Store{Dir: dir}, App: app, Contexts: map[string]jsontext.Value{},
		unsealed: map[string]evidence.Digest{}, sealed: map[string]evidence.Digest{}, linked: map[string]bool{},
		syncing: chores{}, copying: chores{},
	}
	r.Gateway = gateway.New(app, r.Store, r)
	r.Gateway.Remote = info.Caller
	return r
}

// Record appends an event to the trajectory.
func (r *Run) Record(kind string, data any) error {
	err := r.log.Append(r.turn, kind, data)
	if r.Observer != nil && err == nil {
		r.Observer(kind, data)
	}
	if admitted, ok := data.(gateway.Admitted); ok && err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.calls = append(r.calls, Call{r.turn, admitted})
	}
	return err
}

// Calls returns the calls admitted so far, oldest first.
func (r *Run) Calls() []Call {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.calls
}

// Asked reports whether the user wrote this number in a question.
func (r *Run) Asked(value float64) bool { return r.Scope.Asked(value) }

// Write stores a new file in the run, to be covered by the next seal.
func (r *Run) Write(name string, data []byte) error {
	if err := r.Store.Write(name, data); err != nil {
		return fmt.Errorf("cannot store %s: %w", name, err)
	}
	r.Keep(name, evidence.Sum(data))
	return nil
}

// WriteJSON stores a document like Write, indented for reading.
func (r *Run) WriteJSON(name string, document any) error {
	data, err := evidence.Marshal(document)
	if err == nil {
		err = data.Indent()
	}
	if err != nil {
		return err
	}
	return r.Write(name, append(data, '\n'))
}
