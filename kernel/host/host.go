// Package host starts and supervises the packs of an application.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"capstone/kernel/approval"
	"capstone/kernel/capability"
	"capstone/kernel/profile"
)

// Application is a profile whose packs start when they are first needed. One
// application can serve many runs at once.
type Application struct {
	Profile  *profile.Profile
	Bindings []*Binding

	// The fields below may be changed before the first pack starts.

	// State is the folder for what outlasts a run: approvals, and each binding's own data.
	State string
	// LookupEnv is where the variables that packs receive come from.
	LookupEnv func(name string) (string, bool)
	// Approver, if set, asks a person about a local call that needs approval. It
	// returns who approved, or "" for a refusal. Without it the call is left pending.
	Approver func(context.Context, approval.Request) (string, error)

	log io.Writer
}

// StateDir returns $CAPSTONE_STATE, or else .capstone in the current folder.
func StateDir() string {
	dir := cmp.Or(os.Getenv("CAPSTONE_STATE"), ".capstone")
	if absolute, err := filepath.Abs(dir); err == nil {
		return absolute
	}
	return dir
}

// New returns the application for a profile. What its packs and authorities
// write to stderr goes to log.
func New(p *profile.Profile, log io.Writer) *Application {
	app := &Application{Profile: p, State: StateDir(), LookupEnv: os.LookupEnv, log: log}
	for _, b := range p.Bindings {
		app.Bindings = append(app.Bindings, &Binding{Binding: b, app: app})
	}
	return app
}

// Warm starts every pack in the background. A failure shows when the pack is used.
func (a *Application) Warm(ctx context.Context) {
	for _, b := range a.Bindings {
		go func() { _, _ = b.Describe(ctx) }()
	}
}

// Binding returns the binding with this name.
func (a *Application) Binding(name string) (*Binding, error) {
	for _, b := range a.Bindings {
		if b.Name == name {
			return b, nil
		}
	}
	return nil, fmt.Errorf("the %s application has no binding %q", a.Profile.Name, name)
}

// Publisher returns the name of the one binding that publishes a capability.
func (a *Application) Publisher(ctx context.Context, id string) (string, error) {
	if len(a.Bindings) == 1 {
		return a.Bindings[0].Name, nil
	}
	var names []string
	var broken error
	for _, b := range a.Bindings {
		description, err := b.Describe(ctx)
		if broken = errors.Join(broken, err); err == nil && description.Capability(id) != nil {
			names = append(names, b.Name)
		}
	}
	switch len(names) {
	case 0:
		return "", errors.Join(unsupported("no binding publishes a capability %q", id), broken)
	case 1:
		return names[0], nil
	}
	return "", unsupported("%s publish %s; write BINDING:%[2]s", strings.Join(names, " and "), id)
}

// unsupported is the caller's mistake, which a server must not report as its own failure.
func unsupported(format string, args ...any) error {
	return capability.Faultf(capability.Validate, capability.Unsupported, format, args...)
}

// Close stops every pack, and with it its authority.
func (a *Application) Close() {
	var stopping sync.WaitGroup
	for _, b := range a.Bindings {
		stopping.Go(b.close)
	}
	stopping.Wait()
}
