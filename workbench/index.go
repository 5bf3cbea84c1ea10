package workbench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"capstone/kernel/claim"
	"capstone/kernel/run"
)

// The statuses of a run that has not finished.
const (
	running     = "running"
	interrupted = "interrupted"
	unreadable  = "unreadable"
)

// summary is what a run's events say of it. Nothing here has been verified.
type summary struct {
	ID          string     `json:"id"`
	Application string     `json:"application"`
	Started     time.Time  `json:"started"`
	Status      string     `json:"status"`
	Turns       []turnHead `json:"turns"`
	// Version changes whenever the events do.
	Version string `json:"version"`
}

type turnHead struct {
	Question string       `json:"question"`
	Status   claim.Status `json:"status"` // empty until the turn ends
}

// index keeps the summaries of all runs, and reads again only what has changed.
type index struct {
	root string
	mu   sync.Mutex
	runs map[string]*summary
}

func newIndex(root string) *index {
	x := &index{root: root}
	go func() { _, _ = x.refresh() }() // the first request reports a failure
	return x
}

// refresh returns the runs, newest first.
func (x *index) refresh() ([]*summary, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	root, err := os.OpenRoot(x.root)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })
	found := make([]*summary, len(entries))
	var readers errgroup.Group
	readers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for start := 0; start < len(entries); start += 64 {
		readers.Go(func() error {
			for i := start; i < min(start+64, len(entries)); i++ {
				found[i] = summarize(root, entries[i].Name(), x.runs[entries[i].Name()])
			}
			return nil
		})
	}
	_ = readers.Wait() // a run that cannot be read is listed as such
	x.runs = make(map[string]*summary, len(found))
	for _, s := range found {
		x.runs[s.ID] = s
	}
	slices.SortFunc(found, func(a, b *summary) int { return cmp.Or(b.Started.Compare(a.Started), strings.Compare(b.ID, a.ID)) })
	return found, nil
}

// summarize returns known if it still holds.
func summarize(root *os.Root, id string, known *summary) *summary {
	file, err := root.Open(path.Join(id, run.EventsFile))
	if err != nil {
		return &summary{ID: id, Status: unreadable}
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return &summary{ID: id, Status: unreadable}
	}
	s := &summary{ID: id, Version: fmt.Sprint(info.ModTime().UnixNano(), info.Size())}
	if known != nil && known.Version == s.Version && known.Status != running {
		return known
	}
	events := make([]byte, info.Size())
	n, _ := file.ReadAt(events, 0)
	s.read(events[:n])
	switch {
	case s.Status != "":
	case run.InProgress(filepath.Join(root.Name(), id)):
		s.Status = running
	case s.Application == "":
		s.Status = unreadable
	default:
		s.Status = interrupted
	}
	return s
}

// read decodes only the lines about the run and its turns. Inside a string the
// quotes of what it looks for would be escaped.
func (s *summary) read(events []byte) {
	for line := range bytes.Lines(events) {
		head := line[:min(len(line), 200)]
		if !bytes.Contains(head, []byte(`"type":"run.`)) && !bytes.Contains(head, []byte(`"type":"turn.`)) {
			continue
		}
		var event struct {
			Turn int    `json:"turn"`
			Type string `json:"type"`
			Data struct {
				Application string    `json:"application"`
				Started     time.Time `json:"started"`
				Question    string    `json:"question"`
				Status      string    `json:"status"`
			} `json:"data"`
		}
		if json.Unmarshal(line, &event) != nil {
			continue
		}
		switch data := event.Data; event.Type {
		case run.EventRunStarted:
			s.Application, s.Started = data.Application, data.Started
		case run.EventTurnStarted: // the turn after a cancelled one takes its number
			s.Turns = append(s.Turns[:min(len(s.Turns), max(event.Turn-1, 0))], turnHead{Question: data.Question})
		case run.EventTurnFinished:
			if len(s.Turns) > 0 {
				s.Turns[len(s.Turns)-1].Status = claim.Status(data.Status)
			}
		case run.EventRunFinished:
			s.Status = data.Status
		}
	}
}

func (s *summary) matches(request *http.Request) bool {
	status, app, from, to := request.FormValue("status"), request.FormValue("app"), request.FormValue("from"), request.FormValue("to")
	if app != "" && app != s.Application {
		return false
	}
	if status != "" && status != s.Status && !slices.ContainsFunc(s.Turns, func(t turnHead) bool { return string(t.Status) == status }) {
		return false
	}
	if from != "" || to != "" {
		if day := s.Started.Local().Format(time.DateOnly); day < from || to != "" && day > to {
			return false
		}
	}
	for word := range strings.FieldsSeq(strings.ToLower(request.FormValue("q"))) {
		has := func(text string) bool { return strings.Contains(strings.ToLower(text), word) }
		if !has(s.ID) && !slices.ContainsFunc(s.Turns, func(t turnHead) bool { return has(t.Question) }) {
			return false
		}
	}
	return true
}

func (s *server) listRuns(request *http.Request) (any, error) {
	runs, err := s.index.refresh()
	applications, all := map[string]bool{}, len(runs)
	for _, r := range runs {
		applications[r.Application] = true
	}
	delete(applications, "")
	runs = slices.DeleteFunc(runs, func(r *summary) bool { return !r.matches(request) })
	return struct {
		list[*summary] `json:",inline"`
		All            int      `json:"all"`
		Applications   []string `json:"applications"`
	}{pageOf(runs, request, 50), all, slices.Sorted(maps.Keys(applications))}, err
}
