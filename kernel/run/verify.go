package run

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/trajectory"
)

// State is what verification finds a run to be.
type State string

// An Interrupted run was never closed, but its sealed turns hold.
const (
	Intact      State = "intact"
	Interrupted State = "interrupted"
	Damaged     State = "damaged"
)

// Problem is one thing wrong with a file of a run.
type Problem struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

// Report is the outcome of verifying a run.
type Report struct {
	Info     Info            `json:"run"`
	State    State           `json:"state"`
	Seal     evidence.Digest `json:"seal"`
	Files    int             `json:"files"`
	Events   int             `json:"events"`
	Turns    int             `json:"turns"`
	Claims   int             `json:"claims"`
	Problems []Problem       `json:"problems"`
	// Recompute adds where outside sources now answer differently, which does
	// the run no harm, and the number of writes that it did not repeat.
	Changes []Problem `json:"changes,omitempty"`
	Writes  int       `json:"writes_not_repeated,omitzero"`
}

func (r *Report) addChange(file, format string, args ...any) {
	r.Changes = append(r.Changes, Problem{file, fmt.Sprintf(format, args...)})
}

// Add notes a problem, which makes the run damaged.
func (r *Report) Add(file, format string, args ...any) {
	r.State = Damaged
	if problem := (Problem{file, fmt.Sprintf(format, args...)}); !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
}

// Verify checks every hash, the event chain and each claim of the run in dir,
// and reports all the problems it finds. It starts no pack. The error says
// that dir holds no run that this release can read.
func Verify(dir string) (*Report, error) {
	v, err := verify(dir)
	if err != nil {
		return nil, err
	}
	return v.Report, nil
}

func verify(dir string) (*verifier, error) {
	v := &verifier{store: evidence.Store{Dir: dir}, Report: &Report{State: Intact},
		covered: map[string]evidence.Digest{EventsFile: {}}, sources: map[string]*claim.Source{}}
	if info, err := os.Stat(v.store.Path("core")); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a run's folder: it has no core folder", dir)
	}
	seals := v.checkSeals()
	if err := readJSON(v.store, InfoFile, &v.Info); err != nil && len(seals) > 0 {
		v.Add(InfoFile, "%v", plain(err))
	} else if err == nil && v.Info.Schema != Schema && v.State == Intact {
		return nil, fmt.Errorf("%s has format %q; this release reads %s", dir, v.Info.Schema, Schema)
	}
	var last Seal
	if len(seals) > 0 {
		last = seals[len(seals)-1]
	}
	v.checkEvents(seals, last)
	for number := 1; number <= last.Turns; number++ {
		v.checkTurn(number)
	}
	if last.Final {
		v.checkNothingAdded()
	} else if v.State == Intact {
		v.State = Interrupted
	}
	v.last = last
	return v, nil
}

type verifier struct {
	*Report
	last    Seal
	store   evidence.Store
	covered map[string]evidence.Digest // zero for the events and the seals, which no seal lists
	sources map[string]*claim.Source
}

// plain drops the machine's path from an error, since a problem names its file.
func plain(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "the file is missing"
	case errors.Is(err, evidence.ErrDamaged):
		return evidence.ErrDamaged.Error()
	}
	return err.Error()
}

// checkSeals follows the chain of seals and hashes every file that they list.
func (v *verifier) checkSeals() (seals []Seal) {
	entries, _ := fs.ReadDir(v.store, SealsDir) // a run killed early has none
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return len(a.Name()) - len(b.Name()) })
	chained := true
	for _, entry := range entries {
		name := path.Join(SealsDir, entry.Name())
		if path.Ext(name) != ".json" {
			continue
		}
		v.covered[name] = evidence.Digest{}
		var seal Seal
		data, err := v.store.ReadPath(name)
		if err != nil || json.Unmarshal(data, &seal) != nil || name != sealFile(seal.Number, evidence.Sum(data)) {
			v.Add(name, "%v", evidence.ErrDamaged)
			chained = false
			continue
		}
		if chained && seal.Previous != v.Seal {
			v.Add(name, "the seal before it is missing")
		}
		v.Seal, chained, seals = evidence.Sum(data), true, append(seals, seal)
		for _, file := range slices.Sorted(maps.Keys(seal.Files)) {
			v.covered[file] = seal.Files[file]
			v.Files++
			if err := v.store.Check(evidence.File{Ref: evidence.NewRef("file", seal.Files[file]), Path: file}); err != nil {
				v.Add(file, "%s", plain(err))
			}
		}
	}
	return seals
}

// checkEvents compares the chain with the seals and loads the admitted records.
func (v *verifier) checkEvents(seals []Seal, last Seal) {
	file, err := v.store.Open(EventsFile)
	if err != nil {
		if len(seals) > 0 {
			v.Add(EventsFile, "%s", plain(err))
		}
		return
	}
	defer file.Close()
	err = trajectory.Scan(file, func(event trajectory.Event, head trajectory.Head) {
		v.Events = head.Count
		for ; len(seals) > 0 && seals[0].Events.Count == head.Count; seals = seals[1:] {
			if seals[0].Events != head {
				v.Add(EventsFile, "line %d differs from the one that was sealed", head.Count)
			}
		}
		if event.Type == gateway.EventAdmitted && head.Count <= last.Events.Count {
			v.loadRecord(event)
		}
	})
	sealed := v.Events < last.Events.Count || last.Final
	switch {
	case err != nil && (sealed || !errors.Is(err, trajectory.ErrTorn)):
		v.Add(EventsFile, "%v", err)
	case sealed && v.Events != last.Events.Count:
		v.Add(EventsFile, "it has %d events, and %d were sealed", v.Events, last.Events.Count)
	}
}

func (v *verifier) loadRecord(event trajectory.Event) {
	var admitted gateway.Admitted
	if err := json.Unmarshal(event.Data, &admitted); err != nil {
		v.Add(EventsFile, "line %d: %v", event.Seq, err)
		return
	}
	folder := gateway.Folder(admitted.Binding)
	source, err := admitted.Source(v.store)
	if err != nil {
		file, _ := evidence.Records.Locate(admitted.Ref)
		v.Add(path.Join(folder, file.Path), "%s", plain(err))
		return
	}
	v.sources[admitted.Handle] = source
}

// checkTurn fills the turn's draft again and compares the result with its answer.
func (v *verifier) checkTurn(number int) {
	name := TurnFile(number)
	turn, err := ReadTurn(v.store, number)
	if err != nil {
		v.Add(name, "%s", plain(err))
		return
	}
	v.Turns++
	if turn.Draft == nil {
		if turn.Answer.Status != claim.Failed || len(turn.Answer.Claims) > 0 {
			v.Add(name, "the answer has no draft to check it against")
		}
		return
	}
	again, err := claim.Fill(*turn.Draft, func(handle string) (*claim.Source, error) {
		if source, ok := v.sources[handle]; ok {
			return source, nil
		}
		return nil, errors.New("its evidence is missing or damaged")
	})
	if err != nil {
		v.Add(name, "%v", err)
		return
	}
	for i, claimed := range turn.Answer.Claims {
		v.Claims++
		if i >= len(again.Claims) || !reflect.DeepEqual(claimed, again.Claims[i]) {
			v.Add(name, "the claim %q (%v) differs from its evidence", claimed.Label, claimed.Value)
		}
	}
	if again.Draft.String() != turn.Answer.Draft.String() || len(again.Claims) != len(turn.Answer.Claims) {
		v.Add(name, "the answer's text differs from its evidence")
	}
}

func (v *verifier) checkNothingAdded() {
	if v.State != Intact && slices.ContainsFunc(v.Problems, func(p Problem) bool { return path.Dir(p.File) == SealsDir }) {
		return // the files of a lost seal would all be listed
	}
	err := walkFiles(v.store, func(name string) error {
		if _, ok := v.covered[name]; !ok {
			v.Add(name, "the file was added after the run was sealed")
		}
		return nil
	})
	if err != nil {
		v.Add(".", "%v", err)
	}
}
