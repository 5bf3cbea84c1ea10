package run

import (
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
		for _, binding := range r.Info.Bindings {
			if inside, ok := strings.CutPrefix(name, gateway.Folder(binding)+"/evidence/"); ok {
				sources["evidence/"+inside] = name
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for target, source := range sources {
		if err := r.Store.Copy(target, source); err != nil {
			return fmt.Errorf("cannot store %s: %w", target, err)
		}
		if digest, ok := r.kept(source); ok && source != EventsFile { // Close hashes the others
			r.Keep(target, digest)
		}
	}
	return nil
}
