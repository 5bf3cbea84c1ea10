package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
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

// Binding is one pack and its authority. A pack that dies, hangs, floods its
// output or breaks its contract fails that call, and the next call starts another.
type Binding struct {
	profile.Binding
	app *Application

	mu       sync.Mutex
	process  *process
	closed   bool
	retiring sync.WaitGroup
	forced   atomic.Bool

	describing  sync.Mutex
	description atomic.Pointer[Description]
	failure     error // of the last attempt to describe
	retryAt     time.Time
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
	if description := b.Described(); description != nil {
		return description, nil
	} else if time.Now().Before(b.retryAt) {
		return nil, b.failure
	}
	start := time.Now()
	description, err := b.describe(ctx)
	if err != nil && ctx.Err() == nil { // a pack that was slow to fail does not hold up each turn anew
		b.failure, b.retryAt = err, time.Now().Add(3*time.Since(start))
	}
	b.description.Store(description)
	return description, err
}

func (b *Binding) describe(ctx context.Context) (*Description, error) {
	published, err := use(ctx, b, replyTimeout, func(ctx context.Context, pack packrpc.Service) (*packrpc.Description, error) {
		return pack.Describe(ctx)
	})
	if err != nil {
		return nil, err
	}
	description := &Description{published, map[string]*Capability{}}
	for i := range published.Contracts {
		contract := &published.Contracts[i]
		contract.ToolName = toolName(b.Prefix(), published.Name, *contract)
		if contract.TimeoutSeconds <= 0 {
			contract.TimeoutSeconds = 60
		}
		contract.TimeoutSeconds = cmp.Or(b.TimeoutSeconds, contract.TimeoutSeconds)
		description.capabilities[contract.ID] = NewCapability(*contract)
	}
	if err := b.app.Profile.CheckPolicy(b.Name, published.Contracts); err != nil {
		return nil, err
	}
	return description, nil
}

// toolName puts the binding's prefix in place of the pack's own.
func toolName(prefix, pack string, contract capability.Contract) string {
	name := cmp.Or(contract.ToolName, strings.ReplaceAll(contract.ID, ".", "_"))
	word, _, _ := strings.Cut(pack, "-")
	return prefix + "_" + strings.TrimPrefix(name, word+"_")
}

// limit returns the binding's own timeout, if it has one, or else usual.
func (b *Binding) limit(usual time.Duration) time.Duration {
	return cmp.Or(time.Duration(b.TimeoutSeconds)*time.Second, usual)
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
	pack, err := b.acquire()
	if err != nil {
		return out, err
	}
	defer pack.calls.Done()
	timeout = b.limit(timeout)
	deadline := time.Now().Add(timeout)
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	out, err = fn(limited, pack.service)
	switch code := status.Code(err); {
	case err == nil:
		return out, nil
	case errors.Is(ctx.Err(), context.Canceled):
		return out, ctx.Err()
	case ctx.Err() != nil || code == codes.DeadlineExceeded && time.Now().Before(deadline): // the caller's own limit came first
		err = context.DeadlineExceeded
	case pack.output.flooded.Load():
		err = fmt.Errorf("the %s binding was stopped for writing more than %d MiB of logs in %v", b.Name, floodBytes>>20, floodWindow)
	case !time.Now().Before(deadline):
		err = fmt.Errorf("the %s binding gave no reply within %v", b.Name, timeout)
	case code == codes.Unavailable || code == codes.Canceled:
		pack.stop() // so that its last words are in
		err = fmt.Errorf("the pack %s stopped%s", b.Pack, pack.said.Clause())
	default:
		return out, errors.New(status.Convert(err).Message())
	}
	b.retire(pack)
	return out, err
}

// acquire returns a running pack, with one more call counted on it.
func (b *Binding) acquire() (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, errors.New("the application has been closed")
	}
	if b.process == nil || b.process.client.Exited() {
		b.retireLocked()
		var err error
		if b.process, err = b.launch(); err != nil {
			return nil, err
		}
	}
	b.process.calls.Add(1)
	return b.process, nil
}

// Restart makes the next call start a new pack and authority. Calls in
// progress finish on the old ones.
func (b *Binding) Restart() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.retireLocked()
}

// retire is Restart, unless that pack has been replaced already.
func (b *Binding) retire(pack *process) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process == pack {
		b.retireLocked()
	}
}

func (b *Binding) retireLocked() {
	if pack := b.process; pack != nil {
		b.process = nil
		b.retiring.Go(func() {
			pack.calls.Wait()
			b.stop(pack)
		})
	}
}

func (b *Binding) stop(pack *process) {
	if pack.stop(); pack.forced.Load() {
		b.forced.Store(true)
	}
}

func (b *Binding) close() {
	b.mu.Lock()
	defer b.retiring.Wait()
	defer b.mu.Unlock()
	b.closed = true
	if b.process != nil {
		b.stop(b.process)
		b.process = nil
	}
}

// Killed reports whether a pack of this binding ever had to be ended by force.
func (b *Binding) Killed() bool { return b.forced.Load() }

// Described returns what Describe has found, or nil, and starts nothing.
func (b *Binding) Described() *Description { return b.description.Load() }
