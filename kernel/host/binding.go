package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/internal/packrpc"
	"capstone/kernel/profile"
	"capstone/kernel/schema"
)

// replyTimeout bounds what a pack does by itself: describing and planning.
const replyTimeout = 20 * time.Second

// Binding is one pack and its authority. A pack that has died is started again
// by the next call.
type Binding struct {
	profile.Binding
	dir string
	log io.Writer

	mu      sync.Mutex
	process *process
	closed  bool

	describing  sync.Mutex
	description *Description
}

// Description is what a binding's pack publishes.
type Description struct {
	*packrpc.Description
	capabilities map[string]*Capability
}

// Capability is a contract with the checkers for its schemas.
type Capability struct {
	capability.Contract
	Arguments, Result *schema.Checker
}

// NewCapability returns checkers that compile the contract's schemas on first use.
func NewCapability(c capability.Contract) *Capability {
	return &Capability{c,
		schema.NewChecker(func() jsontext.Value { return c.Input }),
		schema.NewChecker(func() jsontext.Value { return c.Output })}
}

// Capability returns the capability with this id, or nil.
func (d *Description) Capability(id string) *Capability { return d.capabilities[id] }

// Describe returns what the pack publishes, asking it only once.
func (b *Binding) Describe(ctx context.Context) (*Description, error) {
	b.describing.Lock()
	defer b.describing.Unlock()
	if b.description != nil {
		return b.description, nil
	}
	published, err := use(ctx, b, replyTimeout, func(ctx context.Context, pack packrpc.Service) (*packrpc.Description, error) {
		return pack.Describe(ctx)
	})
	if err != nil {
		return nil, err
	}
	b.description = &Description{published, map[string]*Capability{}}
	for _, contract := range published.Contracts {
		b.description.capabilities[contract.ID] = NewCapability(contract)
	}
	return b.description, nil
}

// Call has the authority run a call in a workspace, and returns its record's
// reference. Only the gateway should use it.
func (b *Binding) Call(ctx context.Context, workspace string, call capability.Call, timeout time.Duration, progress func(capability.Progress)) (evidence.Ref, error) {
	return use(ctx, b, timeout, func(ctx context.Context, pack packrpc.Service) (evidence.Ref, error) {
		return pack.Call(ctx, workspace, call, progress)
	})
}

// Plan asks the pack's planner for its next step.
func (b *Binding) Plan(ctx context.Context, request packrpc.PlanRequest) (packrpc.Step, error) {
	return use(ctx, b, replyTimeout, func(ctx context.Context, pack packrpc.Service) (packrpc.Step, error) {
		return pack.Plan(ctx, request)
	})
}

// use runs fn on the binding's pack and puts any failure into one plain line.
func use[T any](ctx context.Context, b *Binding, timeout time.Duration, fn func(context.Context, packrpc.Service) (T, error)) (out T, err error) {
	pack, err := b.running()
	if err != nil {
		return out, err
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	out, err = fn(limited, pack.service)
	switch code := status.Code(err); {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return out, ctx.Err()
	case code == codes.DeadlineExceeded:
		return out, fmt.Errorf("the %s binding gave no reply within %v", b.Name, timeout)
	case code == codes.Unavailable || code == codes.Canceled:
		pack.stop()
		return out, fmt.Errorf("the pack %s stopped%s", b.Pack, pack.said.Clause())
	}
	return out, errors.New(status.Convert(err).Message())
}

func (b *Binding) running() (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, errors.New("the application has been closed")
	}
	if b.process != nil && !b.process.client.Exited() {
		return b.process, nil
	}
	if b.process != nil {
		b.process.stop()
	}
	var err error
	b.process, err = launch(b.Binding, b.dir, b.log)
	return b.process, err
}

func (b *Binding) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	if b.process != nil {
		b.process.stop()
	}
}

// Described returns what Describe has found, or nil, and starts nothing.
func (b *Binding) Described() *Description {
	b.describing.Lock()
	defer b.describing.Unlock()
	return b.description
}
