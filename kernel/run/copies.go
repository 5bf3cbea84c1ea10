package run

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"capstone/kernel/gateway"
)

// copyToRoot serves programs that read a run without knowing its bindings. It
// writes events.jsonl, tool-results/HANDLE.json and the bindings' evidence/.
func (r *Run) copyToRoot() error {
	sources := map[string]string{path.Base(EventsFile): EventsFile}
	for _, call := range r.Calls() {
		sources["tool-results/"+call.Handle+".json"] = call.File()
	}
	err := walkFiles(r.Store, func(name string) error {
		if target, ok := r.rootCopyOf(name); ok {
			sources[target] = name
		}
		return nil
	})
	if err = errors.Join(err, r.copying.wait()); err != nil {
		return err
	}
	for target, source := range sources {
		if r.copying[target] == nil {
			if err := r.copy(target, source); err != nil {
				return err
			}
		}
		if digest, ok := r.kept(source); ok && source != EventsFile { // Close hashes the others
			r.Keep(target, digest)
		}
	}
	return nil
}

// rootCopyOf returns the place at the root for a file of a binding's evidence.
func (r *Run) rootCopyOf(name string) (target string, ok bool) {
	for _, binding := range r.Info.Bindings {
		if inside, ok := strings.CutPrefix(name, gateway.Folder(binding)+"/evidence/"); ok {
			return "evidence/" + inside, true
		}
	}
	return "", false
}

func (r *Run) copy(target, source string) error {
	if err := r.Store.Copy(target, source); err != nil {
		return fmt.Errorf("cannot store %s: %w", target, err)
	}
	return nil
}
