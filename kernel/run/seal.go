package run

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"capstone/kernel/evidence"
)

// Keep adds a file that is already in the run's folder to the next seal.
func (r *Run) Keep(name string, digest evidence.Digest) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, ok := r.sealed[name]; !ok {
		r.unsealed[name] = digest
		r.storeEarly(name)
	}
}

// kept returns the digest of a file that a seal covers, or that the next one will.
func (r *Run) kept(name string) (evidence.Digest, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if digest, ok := r.sealed[name]; ok {
		return digest, true
	}
	digest, ok := r.unsealed[name]
	return digest, ok
}

// seal puts everything since the last seal on disk, and only then the
// manifest, so that a seal never vouches for a file that a crash has lost.
func (r *Run) seal(turns int, final bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	seal := Seal{Number: r.seals + 1, Previous: r.lastSeal, Turns: turns, Events: r.log.Head(), Files: r.unsealed, Final: final}
	data, err := evidence.Canonical(seal)
	if err != nil {
		return err
	}
	digest := evidence.Sum(data)
	name := sealFile(seal.Number, digest)
	files := append(slices.Collect(maps.Keys(r.unsealed)), EventsFile)
	if seal.Number == 1 {
		files = append(files, "../"+r.Info.ID+"/"+InfoFile) // reaches the runs folder's entry for this run
	}
	// A system reports a lost write only once, so an early sync's error counts here.
	if err = errors.Join(r.Store.SyncBeyond(r.linked, files...), r.syncing.wait()); err == nil {
		if err = r.Store.Write(name, data); err == nil {
			err = r.Store.SyncBeyond(r.linked, name)
		}
	}
	if err != nil {
		_ = os.Remove(r.Store.Path(name))
		return fmt.Errorf("cannot seal the run: %w", err)
	}
	r.reportGrowth(append(files, name))
	maps.Copy(r.sealed, r.unsealed)
	clear(r.syncing)
	r.sealed[name], r.unsealed = digest, map[string]evidence.Digest{}
	r.seals, r.lastSeal = seal.Number, digest
	return nil
}

// Fail marks the run as failed for a cause outside its turns.
func (r *Run) Fail() { r.failed = true }

// Close seals the run as finished. Nothing may be added afterwards.
func (r *Run) Close() error {
	err := r.Record(EventRunFinished, map[string]string{"status": r.status()})
	if err == nil && r.RootCopies {
		if failure := r.copyToRoot(); failure != nil {
			err = r.Diagnose("root_copies_failed", failure)
		}
	}
	if err == nil {
		err = r.keepStrays()
	}
	if err == nil {
		err = r.seal(len(r.turns), true)
	}
	r.failed = r.failed || err != nil
	return errors.Join(err, r.release())
}

func (r *Run) status() string {
	switch {
	case r.suspended:
		return string(Interrupted)
	case r.failed:
		return Failed
	}
	return Completed
}

// keepStrays covers the files that no admitted call lists, such as those of a
// call that was cancelled, so that a finished run holds nothing unsealed.
func (r *Run) keepStrays() error {
	return walkFiles(r.Store, func(name string) error {
		if _, known := r.kept(name); known || name == EventsFile {
			return nil
		}
		digest, err := r.Store.Sum(name)
		r.Keep(name, digest)
		return err
	})
}

// walkFiles visits each file of a run, except those that were never finished.
func walkFiles(store evidence.Store, visit func(name string) error) error {
	return fs.WalkDir(os.DirFS(store.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), evidence.TempPrefix) {
			return err
		}
		return visit(name)
	})
}
