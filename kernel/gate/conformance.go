package gate

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"capstone/kernel/agent"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/profile"
	"capstone/kernel/run"
)

// canary is a credential that every binding is given, to see where it ends up.
const canary = "CAPSTONE_CONFORMANCE_SECRET"

// examination is the conformance checks of one binding. It calls no write.
type examination struct {
	*Runner
	ctx         context.Context
	app         *host.Application
	binding     *host.Binding
	description *host.Description
	log         lockedBuffer
	secrets     map[string]string // by variable
	runs        []string

	examples []example // that succeeded
	evidence string    // the run that made them
}

// Conform checks each binding of a profile on its own, with no policy in the way.
func (r *Runner) Conform(ctx context.Context, p *profile.Profile) {
	for _, binding := range p.Bindings {
		e := &examination{Runner: r, ctx: ctx, secrets: map[string]string{}}
		alone := *p
		binding.Credentials, binding.Policy = append(slices.Clone(binding.Credentials), canary), nil
		alone.Bindings = []profile.Binding{binding}
		for _, name := range binding.Credentials {
			if e.secrets[name] = os.Getenv(name); e.secrets[name] == "" {
				e.secrets[name] = rand.Text()
			}
		}
		e.app = r.open(&alone, &e.log)
		e.app.LookupEnv = func(name string) (string, bool) {
			if secret, ok := e.secrets[name]; ok {
				return secret, true
			}
			return os.LookupEnv(name)
		}
		e.binding = e.app.Bindings[0]
		e.examine(p)
		e.app.Close()
	}
}

func (e *examination) examine(p *profile.Profile) {
	check := func(name, repair string, fn func(*Check) error) bool {
		return e.ctx.Err() == nil && e.check(e.binding.Name, name, repair, func(c *Check) error { return e.withoutSecrets(fn(c)) })
	}
	if !check("starts", "build both programs, name them in the profile, and have the authority answer authority.describe", func(c *Check) (err error) {
		if e.description, err = e.binding.Describe(e.ctx); err != nil {
			return err
		}
		c.Note = fmt.Sprintf("%s %s", e.description.Name, e.description.Version)
		return p.CheckPolicy(e.binding.Name, e.description.Contracts)
	}) {
		return
	}
	check("contracts", "fill in the Pack and each capability's Spec", e.checkContracts)
	check("closed schemas", `give each object of an input schema "additionalProperties": false; a Go struct has it already`, e.checkSchemas)
	called := check("example calls", "give each required argument an example that exists, as in `jsonschema:\"example=…\"`; refuse with an error code rather than break; and keep results within their schema", e.callExamples)
	whenCalled := func(fn func(*Check) error) func(*Check) error {
		if !called {
			return func(*Check) error { return skip("it needs the example calls") }
		}
		return fn
	}
	check("errors", "answer a bad line with invalid_request, an unknown capability with unsupported_capability and an unknown argument with invalid_arguments, and keep serving", e.checkErrors)
	check("evidence lineage", `store evidence with Call.Put, or list each stored file under "files" in the call's record`, whenCalled(e.checkLineage))
	check("context reuse", "keep what a reference names in the call's workspace, and look there even when it is cached in memory", whenCalled(e.checkContexts))
	check("replay", "keep clocks, random values, paths and map order out of results", whenCalled(func(*Check) error { return replay(e.ctx, e.evidence, e.app) }))
	check("cancellation", `answer each request exactly once, stop its work on {"request_id": …, "cancel": true}, and never answer that line itself`, whenCalled(e.checkCancellation))
	check("planner", "decline, before making any call, a question that is not for this pack", e.checkPlanner)
	check("clean exit", "end with status 0 when stdin closes, and write nothing but responses to stdout", e.checkExit)
	check("credential isolation", "read credentials from the environment, and keep them out of results, errors, logs and arguments", e.checkSecrets)
}

// inRun is Runner.inRun, noting the run for the search for secrets.
func (e *examination) inRun(c *Check, work func(*run.Run) error) (err error) {
	c.Run, err = e.Runner.inRun(e.app, work)
	e.runs = append(e.runs, c.Run)
	return err
}

func (e *examination) checkPlanner(c *Check) error {
	if !e.description.HasPlanner {
		return skip("the pack has none")
	}
	return e.inRun(c, func(r *run.Run) error {
		turn, err := r.Ask(e.ctx, "Do colourless green ideas sleep furiously?", agent.Offline)
		if err == nil && (turn.Answer.Status != claim.Declined || len(r.Calls()) > 0) {
			err = fmt.Errorf("a question without meaning was %s after %d calls: %.100q", turn.Answer.Status, len(r.Calls()), turn.Answer.Text)
		}
		return err
	})
}

func (e *examination) checkSecrets(*Check) error {
	var found error
	search := func(place string, data []byte) {
		for name, secret := range e.secrets {
			if len(secret) >= minSecret && bytes.Contains(data, []byte(secret)) {
				found = errors.Join(found, fmt.Errorf("the value of %s is in %s", name, place))
			}
		}
	}
	published, err := evidence.Marshal([]any{e.description.Contracts, e.description.Guides})
	search("the contracts or guides", published)
	search("the authority's arguments", fmt.Append(nil, e.binding.Authority))
	search("the logs", e.log.bytes())
	for _, dir := range e.runs {
		err = errors.Join(err, eachFile(dir, search))
	}
	return errors.Join(found, err)
}

// minSecret is the length below which a value occurs by chance.
const minSecret = 6

// withoutSecrets keeps a leaked credential from leaking on through the report.
func (e *examination) withoutSecrets(err error) error {
	for name, secret := range e.secrets {
		if err != nil && len(secret) >= minSecret && strings.Contains(err.Error(), secret) {
			err = errors.New(strings.ReplaceAll(err.Error(), secret, "$"+name))
		}
	}
	return err
}

func eachFile(dir string, visit func(name string, data []byte)) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		visit(name, data)
		return err
	})
}

// lockedBuffer keeps the start of what several processes write.
type lockedBuffer struct {
	mu   sync.Mutex
	data []byte
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.data) < 64<<20 {
		b.data = append(b.data, data...)
	}
	return len(data), nil
}

func (b *lockedBuffer) bytes() []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data
}
