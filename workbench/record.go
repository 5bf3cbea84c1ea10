package workbench

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/report"
	"capstone/kernel/run"
)

// record is one version of a run's folder. It reads files only through store, which keeps to that folder.
type record struct {
	*summary
	store    evidence.Store
	timeline func() *timeline
}

// open returns a run, which must be a folder of its own directly under the root.
func (s *server) open(id string) (*record, error) {
	root, err := os.OpenRoot(s.root)
	if err != nil {
		return nil, notFound("the runs folder")
	}
	defer root.Close()
	if info, err := root.Lstat(id); err != nil || !info.IsDir() || !fs.ValidPath(id) || filepath.Base(id) != id || id == "." {
		return nil, notFound("run %q", id)
	}
	var known *summary
	r, ok := s.runs.Get(id)
	if ok {
		known = r.summary
	}
	if now := summarize(root, id, known); now != known {
		r = &record{summary: now, store: evidence.Store{Dir: filepath.Join(s.root, id)}}
		r.timeline = sync.OnceValue(r.readTimeline)
		s.runs.Add(id, r)
	}
	return r, nil
}

func (r *record) overview(*http.Request) (any, error) { return r.summary, nil }

func (r *record) verify(*http.Request) (any, error) { return run.Verify(r.store.Dir) }

// sources reads each record once, and notes the handle of each reference.
func (r *record) sources(handles map[evidence.Ref]string) claim.Sources {
	read := map[string]*claim.Source{}
	return func(handle string) (*claim.Source, error) {
		if read[handle] == nil {
			c, err := r.call(handle)
			if err != nil {
				return nil, err
			}
			if read[handle], err = c.Source(r.store); err != nil {
				return nil, err
			}
			handles[c.Ref] = handle
		}
		return read[handle], nil
	}
}

// turn is a question and its answer, with each value set apart.
type turn struct {
	turnHead `json:",inline"`
	Number   int           `json:"number"`
	Answer   report.Linked `json:"answer"`
	// Handles gives the call of each reference that the answer cites.
	Handles map[evidence.Ref]string `json:"handles"`
	// Context is what each binding carried into the turn.
	Context any    `json:"context"`
	Flaw    string `json:"flaw,omitzero"`
}

func (r *record) listTurns(request *http.Request) (any, error) {
	heads := pageOf(r.Turns, request, 20)
	out, handles := list[turn]{Total: heads.Total}, map[evidence.Ref]string{}
	sources, first := r.sources(handles), 1+number(request, "offset")
	previous, _ := r.readTurn(first - 1) // the first turn has none
	for i, head := range heads.Items {
		shown := turn{turnHead: head, Number: first + i, Handles: handles, Context: previous.Contexts}
		if head.Status != "" {
			stored, err := r.readTurn(shown.Number)
			if err == nil {
				shown.Answer, err = report.Link(stored, sources)
			}
			if previous = stored; err != nil {
				shown.Flaw = err.Error()
			}
		}
		out.Items = append(out.Items, shown)
	}
	return out, nil
}

func (r *record) readTurn(number int) (run.Turn, error) {
	stored, err := run.ReadTurn(r.store, number)
	if err != nil {
		err = fmt.Errorf("%s cannot be read: %w", run.TurnFile(number), err)
	}
	return stored, err
}
