// Package host starts and supervises the packs of an application.
package host

import (
	"context"
	"fmt"
	"io"
	"sync"

	"capstone/kernel/profile"
)

// Application is a profile whose packs start when they are first needed. One
// application can serve many runs at once.
type Application struct {
	Profile  *profile.Profile
	Bindings []*Binding
}

// New returns the application for a profile. What its packs and authorities
// write to stderr goes to log.
func New(p *profile.Profile, log io.Writer) *Application {
	app := &Application{Profile: p}
	for _, b := range p.Bindings {
		app.Bindings = append(app.Bindings, &Binding{Binding: b, dir: p.Dir, log: log})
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

// Close stops every pack, and with it its authority.
func (a *Application) Close() {
	var stopping sync.WaitGroup
	for _, b := range a.Bindings {
		stopping.Go(b.close)
	}
	stopping.Wait()
}
