package authority

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// ErrMalformed reports that Request answered a request that it could not read.
var ErrMalformed = errors.New("malformed request")

// Request reads one request from in and writes one line to out.
func (s *Service) Request(ctx context.Context, workspace string, in io.Reader, out io.Writer) error {
	request := capability.Request{Protocol: s.protocol}
	limited := &io.LimitedReader{R: in, N: capability.MaxMessageBytes + 1}
	err := json.UnmarshalRead(limited, &request, json.RejectUnknownMembers(true))
	if limited.N == 0 {
		err = errTooLarge
	} else if err == nil {
		err = s.Check(request)
	}
	if err != nil {
		return errors.Join(evidence.WriteLine(out, s.malformed(err)), ErrMalformed)
	}
	return evidence.WriteLine(out, s.Respond(ctx, workspace, request))
}

// Respond runs one request in this process, for a test or for another envelope.
func (s *Service) Respond(ctx context.Context, workspace string, request capability.Request) capability.Response {
	return s.respond(ctx, capability.ServeRequest{Request: request, Workspace: workspace}, nil)
}

var errTooLarge = fmt.Errorf("it is larger than %d MiB", capability.MaxMessageBytes>>20)

// Check reports what is wrong with the envelope of a request.
func (s *Service) Check(request capability.Request) error {
	switch {
	case request.Protocol != s.protocol:
		return fmt.Errorf("it speaks %s/%s, and this authority %s/%s", request.Name, request.Version, s.protocol.Name, s.protocol.Version)
	case request.ID == "":
		return errors.New("request_id is missing")
	case !capability.ValidID(request.Capability):
		return fmt.Errorf("%q is not a capability id", request.Capability)
	case request.Arguments.Kind() != '{':
		return errors.New("arguments must be an object")
	}
	return nil
}

func (s *Service) malformed(cause error) capability.Response {
	return capability.Response{Protocol: s.protocol, ID: "invalid-request",
		Error: capability.Faultf(capability.Parse, capability.InvalidRequest, "cannot read the request: %v", cause)}
}

// respond runs a well-formed request and stores what it produced.
func (s *Service) respond(ctx context.Context, request capability.ServeRequest, progress func(capability.Progress)) capability.Response {
	call := &Call{Context: ctx, Workspace: evidence.Store{Dir: request.Workspace}, progress: progress, recorded: request.Record}
	response := capability.Response{Protocol: s.protocol, ID: request.ID}
	if request.Capability == capability.Describe {
		response.Result, _ = evidence.Marshal(capability.Catalog{Contracts: s.Contracts()}) // strings and JSON only
	} else {
		switch request.Capability {
		case capability.Split, capability.Part, capability.Merge:
			response.Result, response.Error = s.divide(call, &request.Call)
		default:
			response.Result, response.Error = s.dispatch(call, request.Call)
		}
		if h, ok := s.handlers[request.Capability]; ok && h.spec.Effect != capability.Write && request.Record && ctx.Err() != nil {
			// Nobody waits for this record, and its run may be sealed by now.
			response.Result, response.Error = nil, capability.Faultf(capability.Execute, capability.Cancelled, "%s was cancelled", request.Capability)
			return response
		}
		if response.Error != nil && len(response.Error.EvidenceRefs) == 0 {
			call.files = nil
		}
		if err := call.commit(request, &response); err != nil {
			response.Result, response.RecordRef = nil, ""
			response.Error = capability.Faultf(capability.Persist, capability.PersistFailed, "cannot store the evidence: %v", err)
		}
	}
	response.OK = response.Error == nil
	return response
}

// commit writes the staged files, then either the record or a sync: a caller
// that asks for records syncs them itself, once per turn.
func (c *Call) commit(request capability.ServeRequest, response *capability.Response) error {
	paths := make([]string, len(c.files))
	for i, file := range c.files {
		paths[i] = file.Path
		if err := c.Workspace.Write(file.Path, c.staged[file]); err != nil {
			return err
		}
	}
	if !request.Record {
		return c.Workspace.Sync(paths...)
	}
	record := evidence.Record{Capability: request.Capability, Arguments: request.Arguments,
		Result: response.Result, Failure: c.failure, Labels: c.labels, Files: c.files, State: c.state, Observed: c.observed}
	var err error
	if response.Error != nil {
		record.Error, err = evidence.Marshal(response.Error)
	} else if c.views != nil {
		record.Views, err = evidence.Marshal(c.views)
	}
	if err != nil {
		return err
	}
	file, err := c.Workspace.WriteRecord(record)
	response.Result, response.RecordRef = nil, file.Ref
	return err
}
