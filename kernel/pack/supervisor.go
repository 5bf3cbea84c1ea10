package pack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
)

// supervisor keeps a pack's authority running: a call that finds it dead
// starts another.
type supervisor struct {
	command  []string
	protocol capability.Protocol
	stderr   io.Writer

	mu      sync.Mutex
	process *process
	stopped bool

	describing sync.Mutex
	contracts  []capability.Contract
}

func (s *supervisor) running() (*process, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return nil, errors.New("the pack is shutting down")
	}
	if s.process == nil || s.process.ended() {
		started, err := startProcess(s.command, s.stderr)
		if err != nil {
			return nil, err
		}
		s.process = started
	}
	return s.process, nil
}

func (s *supervisor) send(ctx context.Context, request capability.ServeRequest, progress func(capability.Progress)) (capability.Response, error) {
	authority, err := s.running()
	if err != nil {
		return capability.Response{}, err
	}
	request.Protocol = s.protocol
	response, err := authority.send(ctx, request, progress)
	if theirs := response.Protocol; err == nil && theirs != s.protocol {
		err = fmt.Errorf("the pack speaks %s/%s, and its authority %s/%s", s.protocol.Name, s.protocol.Version, theirs.Name, theirs.Version)
	}
	return response, err
}

// catalog returns the authority's contracts, asking only once.
func (s *supervisor) catalog(ctx context.Context) ([]capability.Contract, error) {
	s.describing.Lock()
	defer s.describing.Unlock()
	if s.contracts != nil {
		return s.contracts, nil
	}
	describe := capability.Call{Capability: capability.Describe, Arguments: []byte("{}")}
	response, err := s.send(ctx, capability.ServeRequest{Request: capability.Request{Call: describe}}, nil)
	if err != nil {
		return nil, err
	}
	if response.Error != nil {
		return nil, fmt.Errorf("the authority did not list its capabilities: %w", response.Error)
	}
	var catalog capability.Catalog
	err = json.Unmarshal(response.Result, &catalog)
	s.contracts = catalog.Contracts
	return s.contracts, err
}

func (s *supervisor) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	if s.process != nil {
		s.process.stop()
	}
}
