package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/host"
	"capstone/kernel/trajectory"
)

// lockFile tells a run that is still being written from one that was
// interrupted. Its prefix keeps it out of the seals.
const lockFile = evidence.TempPrefix + "lock"

func lockRun(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockFile))
	// InProgress holds the lock for an instant.
	patience, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	_, err := lock.TryLockContext(patience, 5*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another process is still writing it")
	}
	return lock, err
}

// InProgress reports whether a process is writing the run in dir. It changes nothing there.
func InProgress(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// MakeResumable seals what the run holds so far, so that Resume can continue
// it however early it is interrupted.
func (r *Run) MakeResumable() error { return r.seal(len(r.turns), false) }

// Suspend leaves a resumable run unfinished.
func (r *Run) Suspend() error {
	r.suspended = true
	return r.release()
}

func (r *Run) release() error {
	err := errors.Join(r.log.Close(), r.lock.Close())
	if !r.suspended {
		_ = os.Remove(r.lock.Path()) // a finished run needs no lock, and is intact with one
	}
	return err
}

// Resume continues an interrupted run after its last sealed turn. It refuses
// a run that is finished, damaged or still being written.
func Resume(root, id string, app *host.Application) (*Run, error) {
	if _, err := os.Stat(filepath.Join(root, id, reservedFile)); err == nil {
		return nil, fmt.Errorf("%w: %s belongs to a job; use `capstone jobs wait`", ErrBadID, filepath.Join(root, id))
	}
	return ResumeReserved(root, id, app)
}

const reservedFile = "core/reserved"

// Reserve is MakeResumable for a job's run, which nothing but ResumeReserved may continue.
func (r *Run) Reserve() error {
	if err := r.Write(reservedFile, nil); err != nil {
		return err
	}
	return r.MakeResumable()
}

// ResumeReserved is Resume for the job that has reserved the run.
func ResumeReserved(root, id string, app *host.Application) (*Run, error) {
	dir, err := folder(root, id)
	if err != nil {
		return nil, err
	}
	r, err := resume(dir, app)
	if err != nil {
		return nil, fmt.Errorf("%w: cannot resume %s: %w", ErrBadID, filepath.Join(root, id), err)
	}
	return r, nil
}

func resume(dir string, app *host.Application) (r *Run, err error) {
	if _, err := os.Stat(filepath.Join(dir, lockFile)); err != nil {
		return nil, errors.New("it is not an interrupted conversation")
	}
	lock, err := lockRun(dir)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = lock.Close()
		}
	}()
	v, err := verify(dir)
	switch {
	case err != nil:
		return nil, err
	case v.State == Damaged:
		return nil, fmt.Errorf("it is damaged: %s: %s", v.Problems[0].File, v.Problems[0].Message)
	case v.State == Intact:
		return nil, errors.New("it has finished")
	case v.last.Number == 0:
		return nil, errors.New("it was interrupted before anything was stored")
	case v.Info.Application != app.Profile.Name:
		return nil, fmt.Errorf("it belongs to the %s application", v.Info.Application)
	}
	r = newRun(dir, app, v.Info)
	r.lock, r.sealed, r.seals, r.lastSeal = lock, v.covered, v.last.Number, v.Seal
	if err := errors.Join(r.recallTurns(v), r.recallEvents(v)); err != nil {
		return nil, err
	}
	r.log, err = trajectory.Reopen(r.Store.Path(EventsFile), v.last.Events, func(rest []byte) error {
		name := "core/interrupted/" + evidence.Sum(rest).Hex()[:16] + ".jsonl"
		if err := r.Write(name, rest); err != nil {
			return err
		}
		return r.Store.Sync(name)
	})
	if err != nil {
		return nil, err
	}
	return r, r.Record(EventRunResumed, map[string]int{"turns": len(r.turns)})
}

func (r *Run) recallTurns(v *verifier) error {
	for number := 1; number <= v.last.Turns; number++ {
		turn, err := ReadTurn(v.store, number)
		if err != nil {
			return err
		}
		r.Scope.AddQuestion(turn.Question)
		r.turns, r.Contexts = append(r.turns, turn), maps.Clone(turn.Contexts)
		r.failed = r.failed || turn.Answer.Status == claim.Failed
	}
	return nil
}

func (r *Run) recallEvents(v *verifier) error {
	file, err := os.Open(r.Store.Path(EventsFile))
	if err != nil {
		return err
	}
	defer file.Close()
	started := 0
	// The sealed events have been verified, and a torn line can only follow them.
	_ = trajectory.Scan(file, func(event trajectory.Event, head trajectory.Head) {
		if head.Count > v.last.Events.Count || err != nil {
			return
		}
		switch event.Type {
		case gateway.EventStarted:
			started++
		case gateway.EventAdmitted:
			call := Call{Turn: event.Turn}
			err = json.Unmarshal(event.Data, &call.Admitted)
			r.calls = append(r.calls, call)
		case EventDiagnostic:
			var diagnostic Diagnostic
			err = json.Unmarshal(event.Data, &diagnostic)
			r.diagnostics = append(r.diagnostics, diagnostic)
		case EventInputAttached:
			var input attached
			err = json.Unmarshal(event.Data, &input)
			r.addInput(input.Name)
		}
	})
	r.Gateway.Resume(started, v.sources)
	return err
}
