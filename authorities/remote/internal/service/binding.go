// Package service is the remote authority: it publishes what a lock file pins,
// and calls the source only while that still holds.
package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"capstone/authorities/remote/internal/command"
	"capstone/authorities/remote/internal/database"
	"capstone/authorities/remote/internal/graphql"
	"capstone/authorities/remote/internal/lock"
	"capstone/authorities/remote/internal/mcptools"
	"capstone/authorities/remote/internal/openapi"
	"capstone/authorities/remote/internal/source"
	"capstone/authorities/remote/internal/web"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// trustFor is how long a source is taken to be unchanged after a check. An MCP
// server, whose list is cheap and may change at any time, is checked before each call.
const trustFor = 30 * time.Second

// Binding is a source with its settings.
type Binding struct {
	Settings *source.Settings
	source.Source

	checking sync.Mutex
	checked  time.Time
}

// Open returns the binding for some settings. It reaches nothing yet.
func Open(settings *source.Settings) (b *Binding, err error) {
	var client *web.Client
	if settings.URL != "" {
		if client, err = web.NewClient(settings); err != nil {
			return nil, err
		}
	}
	return &Binding{Settings: settings, Source: map[string]source.Source{
		source.SQL:     database.New(settings),
		source.OpenAPI: openapi.API{Client: client},
		source.MCP:     mcptools.New(settings, client),
		source.GraphQL: graphql.API{Client: client},
		source.HTTP:    web.Requests{Client: client},
		source.Command: command.Commands{Settings: settings},
	}[settings.Kind]}, nil
}

// Offer returns what the source offers now.
func (b *Binding) Offer(ctx context.Context) (catalog *source.Catalog, err error) {
	err = b.within(ctx, func(ctx context.Context) error {
		catalog, err = b.Settings.Offer(ctx, b.Source)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, operation := range catalog.Operations { // it goes to the lock file and to a model
		if text := string(source.Encode(operation)); len(b.Settings.SecretNames()) > 0 && b.Settings.Secrets.Scrub(text) != text {
			return nil, source.Faultf(source.BadReply, "the description of %s holds a secret of this binding; if that is by chance, choose a less common secret", operation.ID)
		}
	}
	return catalog, nil
}

// Reach reports why the source cannot be called now.
func (b *Binding) Reach(ctx context.Context) error { return b.within(ctx, b.Probe) }

// within limits the time of some work, and turns its failure into a fault that holds no secret.
func (b *Binding) within(ctx context.Context, work func(context.Context) error) error {
	timeout := b.Settings.Limits().Timeout
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := work(limited)
	fault, isFault := errors.AsType[*capability.Fault](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		fault = source.Faultf(source.Timeout, "%s gave no reply within %v; ask for less, or raise timeout_seconds in the source's file", b.Name(), timeout)
	case !isFault:
		fault = source.Faultf(source.Refused, "%v", err)
	}
	fault.Message = b.Settings.Secrets.Scrub(fault.Message)
	return fault
}

// check refuses to go on if the source no longer offers what the lock pins.
func (b *Binding) check(ctx context.Context, pinned *lock.Lock) error {
	if b.Settings.Kind != source.MCP {
		b.checking.Lock()
		defer b.checking.Unlock()
		if time.Since(b.checked) < trustFor {
			return nil
		}
	}
	if !b.sameDocuments(ctx, pinned) {
		catalog, err := b.Settings.Offer(ctx, b.Source)
		if err != nil {
			return err
		}
		if differences := pinned.Compare(catalog); len(differences) > 0 {
			return changed(b.Settings.Name, pinned, differences)
		}
	}
	if b.Settings.Kind != source.MCP {
		b.checked = time.Now()
	}
	return nil
}

func (b *Binding) sameDocuments(ctx context.Context, pinned *lock.Lock) bool {
	documented, ok := b.Source.(source.Documented)
	if !ok || len(pinned.Documents) == 0 || pinned.Settings != evidence.Sum(b.Settings.Text) {
		return false
	}
	for location, digest := range pinned.Documents {
		if text, err := documented.Read(ctx, location); err != nil || evidence.Sum(text) != digest {
			return false
		}
	}
	return true
}

// changed names only what was pinned: a model reads this, and nobody has seen the new text yet.
func changed(name string, pinned *lock.Lock, differences []lock.Difference) error {
	what := "its list of capabilities or types"
	for _, operation := range pinned.Operations {
		if operation.ID == differences[0].Name {
			what = operation.ID
		}
	}
	if len(differences) > 1 {
		what += " and more"
	}
	return source.Faultf(source.Changed, "%s has changed since it was pinned (%s), so nothing was called. A person can see the difference and accept it with `capstone update %s`",
		name, what, name)
}
