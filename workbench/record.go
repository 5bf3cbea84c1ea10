package workbench

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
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

// fileReader returns what reads the files of a binding's workspace, checked against their hashes.
func fileReader(store evidence.Store, binding string) func(evidence.File) ([]byte, error) {
	return func(file evidence.File) ([]byte, error) {
		file.Path = path.Join(gateway.Folder(binding), file.Path)
		data, err := store.Read(file)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%s is missing", file.Path)
		}
		return data, err
	}
}

// readRecord returns a call's record as its caller saw it.
func (r *record) readRecord(c *call) (*evidence.Record, error) {
	file, err := evidence.Records.Locate(c.Ref)
	if err != nil {
		return nil, err
	}
	data, err := fileReader(r.store, c.Binding)(file)
	if err != nil {
		return nil, err
	}
	record, err := evidence.ParseRecord(file, data)
	if err != nil {
		return nil, err
	}
	return policy.Hide(record, c.redacted)
}

// sources reads each record once, and notes the handle of each reference.
func (r *record) sources(handles map[evidence.Ref]string) claim.Sources {
	read := map[string]*claim.Source{}
	return func(handle string) (*claim.Source, error) {
		if read[handle] == nil {
			c, err := r.call(handle)
			if err != nil {
				return nil, err
			}
			record, err := r.readRecord(c)
			if err != nil {
				return nil, err
			}
			read[handle], handles[c.Ref] = claim.NewSource(c.Ref, record), handle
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

func (r *record) readTurn(number int) (stored run.Turn, err error) {
	data, err := r.store.ReadPath(run.TurnFile(number))
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil {
		err = fmt.Errorf("%s cannot be read: %w", run.TurnFile(number), err)
	}
	return stored, err
}
