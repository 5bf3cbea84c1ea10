package gate

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/run"
)

func (e *examination) workspace(dir string) evidence.Store {
	return evidence.Store{Dir: evidence.Store{Dir: dir}.Path(gateway.Folder(e.binding.Name))}
}

// checkLineage requires a record to account for each stored file, and each
// piece of evidence that a result cites to be stored.
func (e *examination) checkLineage(c *Check) error {
	c.Run = e.evidence
	workspace, listed, stored := e.workspace(e.evidence), map[string]bool{}, ""
	refs, err := workspace.RecordRefs()
	var records []*evidence.Record
	for _, ref := range refs {
		record, problem := workspace.ReadRecord(ref)
		if problem != nil {
			return problem
		}
		own, _ := evidence.Records.Locate(ref) // it has just been read
		listed[own.Path], records = true, append(records, record)
		for _, file := range record.Files {
			listed[file.Path], stored = true, stored+string(file.Ref)+file.Path
		}
	}
	cites, digests := regexp.MustCompile(`"evidence_refs?":\s*(\[[^]]*]|"[^"]*")`), regexp.MustCompile(`[0-9a-f]{64}`)
	for _, record := range records {
		body, _ := record.Body()
		for _, digest := range digests.FindAll(slices.Concat(cites.FindAll(body, -1)...), -1) {
			if !strings.Contains(stored, string(digest)) {
				err = errors.Join(err, fmt.Errorf("%s cites the evidence %.12s…, which no call stored", record.Capability, digest))
			}
		}
	}
	var strays error
	walked := eachFile(workspace.Dir, func(name string, _ []byte) {
		if !listed[name] {
			strays = errors.Join(strays, fmt.Errorf("no record lists the file %s", name))
		}
	})
	return errors.Join(err, strays, walked)
}

// checkContexts requires a reference to outlive the process that made it, and
// to mean nothing in another run.
func (e *examination) checkContexts(c *Check) error {
	referring := slices.DeleteFunc(slices.Clone(e.examples), func(x example) bool { return !strings.Contains(string(x.Arguments), ":sha256:") })
	if len(referring) == 0 {
		return skip("no call takes a reference")
	}
	err := e.inRun(c, func(r *run.Run) (err error) {
		for _, x := range referring {
			reply, problem := e.call(r, x.Call)
			if problem == nil && reply.Fault == nil {
				problem = fmt.Errorf("%s took a reference from another run", x.Capability)
			}
			err = errors.Join(err, problem)
		}
		return err
	})
	if err != nil {
		return err
	}
	e.binding.Restart()
	return e.inRun(c, func(r *run.Run) error {
		err := os.CopyFS(e.workspace(r.Store.Dir).Dir, os.DirFS(e.workspace(e.evidence).Dir))
		for _, x := range referring {
			reply, problem := e.call(r, x.Call)
			if problem == nil && reply.Fault != nil {
				problem = fmt.Errorf("after a restart, %s was refused: %w", x.Capability, reply.Fault)
			}
			err = errors.Join(err, problem)
		}
		return err
	})
}
