// Package serve offers an application to other agents and programs. Everything
// a caller can do is a Tool, and Service.Call is the only way to one. The
// packages below this one carry tools over MCP, HTTP and A2A.
package serve

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"capstone/kernel/host"
	"capstone/kernel/policy"
	"capstone/kernel/run"
	"capstone/kernel/serve/token"
)

// Config says what a Service offers.
type Config struct {
	App *host.Application
	// Runs is the folder that runs go to.
	Runs string
	// NewAnswerer returns who answers one run's questions, and what to call when that run ends.
	NewAnswerer func() (_ run.Answerer, stop func(), _ error)
	// Tools are offered beside the built-in ones, on every surface.
	Tools []*Tool
	// ScriptWorker is the program, with its arguments, that calls script.Work.
	ScriptWorker []string
	// ListAll lists each capability as a tool. Unlisted ones can be called all the same.
	ListAll bool
	Limits  Limits
	// Observe, if set, hears of each finished call. Code is empty for a success.
	Observe func(surface policy.Caller, tool, code string, took time.Duration)
	Log     zerolog.Logger
}

// Limits bounds what one caller may use.
type Limits struct {
	// Concurrent counts the calls in progress.
	Concurrent int
	// OpenRuns counts unfinished runs. One more finishes an idle one.
	OpenRuns int
	// DiskBytes bounds the runs, finished ones too. Calls in progress may pass it.
	DiskBytes int64
	// Idle is how long an unused run stays open. Zero is for ever.
	Idle time.Duration
}

// Bounds that keep one request, and one run, within memory.
const (
	maxArgumentBytes = 8 << 20
	maxResultsInRun  = 10_000
	maxBytesInRun    = 256 << 20
	maxFilesInRun    = 64
)

// Caller is who makes a request, and over which surface.
type Caller struct {
	// ID is the surface, then the token's name if there is one: "http:alice".
	ID policy.Caller
	// scopes is joined by spaces, so that a Caller can be a map's key.
	scopes string
}

// Local returns the person at this machine, who needs no token.
func Local(surface policy.Caller) Caller { return Caller{ID: surface} }

// Bearer returns the holder of a token.
func Bearer(surface policy.Caller, t token.Token) Caller {
	caller := Caller{ID: surface + ":" + policy.Caller(t.Name)}
	for _, scope := range t.Scopes {
		caller.scopes += string(scope) + " "
	}
	return caller
}

// IsLocal reports whether the caller is the person at this machine. The zero Caller is a stranger.
func (c Caller) IsLocal() bool { return c.ID != "" && c.ID == c.ID.Kind() }

// holder is the same for one token on every surface, and empty for the local caller.
func (c Caller) holder() string {
	_, name, _ := strings.Cut(string(c.ID), ":")
	return name
}

// Require returns a fault unless the caller has the scope.
func (c Caller) Require(scope token.Scope) error {
	if c.IsLocal() || slices.Contains(strings.Fields(c.scopes), string(scope)) {
		return nil
	}
	return Refuse(Forbidden, "this token lacks the %s scope", scope)
}

// Service runs the tools of one application for many callers.
type Service struct {
	Config
	tools []*Tool
	disk  *ledger

	// ending is cancelled when calls in progress have had their time to finish.
	ending context.Context
	end    context.CancelFunc
	busy   sync.WaitGroup

	mu       sync.Mutex
	draining bool
	accounts map[policy.Caller]*account
	menus    map[Caller]*Menu
}

// New returns a service. The caller closes it.
func New(config Config) *Service {
	s := &Service{Config: config, accounts: map[policy.Caller]*account{}, menus: map[Caller]*Menu{}}
	s.ending, s.end = context.WithCancel(context.Background())
	s.disk = &ledger{root: config.Runs, runs: map[string]runSize{}, holders: map[string]int64{}}
	if s.Limits.DiskBytes > 0 {
		go s.measureAll()
	}
	s.tools = slices.Concat(findingTools(), answeringTools(), runTools(), config.Tools)
	if config.App.Profile.Scripts {
		s.tools = append(s.tools, scriptTool(config.ScriptWorker))
	}
	if s.Limits.Idle > 0 {
		go s.finishIdleRuns()
	}
	return s
}

// begin counts some work as in progress, unless the service is closing.
func (s *Service) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.draining {
		s.busy.Add(1)
	}
	return !s.draining
}

// Draining reports whether Close has been called.
func (s *Service) Draining() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.draining
}

// Close refuses new calls, gives those in progress some time, stops the packs
// and finishes every open run.
func (s *Service) Close(grace time.Duration) error {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	defer time.AfterFunc(grace, s.end).Stop()
	s.busy.Wait()
	s.end()
	s.App.Close() // first, so that an abandoned call adds no file to a sealed run
	var failures error
	for _, a := range s.allAccounts() {
		for _, open := range a.take(func(*session) bool { return true }) {
			failures = errors.Join(failures, open.finish())
		}
	}
	return failures
}
