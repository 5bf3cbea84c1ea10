package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/inventory/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
)

// response is the envelope of a single request, which is leaner than a serving authority's.
type response struct {
	capability.Protocol
	ID     string         `json:"request_id"`
	OK     bool           `json:"ok"`
	Result jsontext.Value `json:"result,omitzero"`
	Error  *failure       `json:"error,omitzero"`
}

type failure struct {
	Code     string `json:"code"`
	Message  string `json:"message"`
	Recovery string `json:"recovery"`
}

func answerOne(ctx context.Context, service *authority.Service, workspace string, in io.Reader, out io.Writer) error {
	request, err := readRequest(service, in)
	reply := response{Protocol: capability.Protocol{Name: protocol.Name, Version: protocol.Version}, ID: cmp.Or(request.ID, "unknown")}
	switch {
	case err != nil:
		reply.Error = &failure{capability.InvalidRequest, "cannot read the request: " + err.Error(),
			"send one line of JSON with protocol, protocol_version, request_id, capability and arguments"}
	case request.Capability == capability.Describe: // which only a serving authority publishes
		reply.Error = narrow(capability.Faultf(capability.Execute, capability.Unsupported, "no capability is named %q", request.Capability))
	default:
		served := service.Respond(ctx, workspace, request)
		reply.OK, reply.Result, reply.Error = served.OK, served.Result, narrow(served.Error)
	}
	if err := cli.PrintJSON(out, reply); err != nil {
		return err
	} else if reply.Error != nil && reply.Error.Code == capability.Internal {
		return &cli.Exit{Status: 1}
	}
	return nil
}

func readRequest(service *authority.Service, in io.Reader) (request capability.Request, err error) {
	data, err := io.ReadAll(io.LimitReader(in, capability.MaxMessageBytes+1))
	switch {
	case err != nil:
		return request, err
	case len(data) > capability.MaxMessageBytes:
		return request, fmt.Errorf("it is larger than %d MiB", capability.MaxMessageBytes>>20)
	case bytes.ContainsRune(bytes.TrimSpace(data), '\n'):
		return request, errors.New("it must be exactly one line")
	}
	if err := json.Unmarshal(data, &request, json.RejectUnknownMembers(true)); err != nil {
		var named struct {
			ID string `json:"request_id"`
		}
		if json.Unmarshal(data, &named) != nil {
			named.ID = ""
		}
		return capability.Request{ID: named.ID}, err
	}
	return request, service.Check(request)
}

func narrow(fault *capability.Fault) *failure {
	if fault == nil {
		return nil
	}
	f := &failure{fault.Code, fault.Message, cmp.Or(strings.Join(fault.Recovery, "; "), "correct the arguments and send the request again")}
	switch fault.Code {
	case capability.Unsupported:
		f.Code, f.Recovery = "capability_not_published", "list the capabilities with "+protocol.DescribeID
	case capability.Internal, capability.PersistFailed, capability.Cancelled:
		f.Code, f.Recovery = capability.Internal, "check that the workspace can be written, and send the request again"
	}
	return f
}
