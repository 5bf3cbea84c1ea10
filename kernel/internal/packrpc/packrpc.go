// Package packrpc carries the pack service over go-plugin. It is the only
// package that sees protobuf types.
package packrpc

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/evidence"
	pb "capstone/proto/capstone/v1"
)

// Version numbers the pack service. It rises with any change that an older pack would misread.
const Version = 1

// Handshake must match between the kernel and a pack.
var Handshake = plugin.HandshakeConfig{ProtocolVersion: Version, MagicCookieKey: "CAPSTONE_PACK", MagicCookieValue: "evidence-bound"}

// PluginName is the name under which a pack serves.
const PluginName = "pack"

// LaunchVariable holds a Launch, as JSON, in a pack's environment.
const LaunchVariable = "CAPSTONE_LAUNCH"

// Launch tells a pack what it needs before the handshake, so that its
// authority starts while the kernel connects.
type Launch struct {
	Parent    int      `json:"parent"`    // the kernel's process id
	Authority []string `json:"authority"` // the command that serves
}

// Service is the pack service in the kernel's own types.
type Service interface {
	Describe(context.Context) (*Description, error)
	Call(ctx context.Context, workspace string, call capability.Call, progress func(capability.Progress)) (evidence.Ref, error)
	Plan(context.Context, PlanRequest) (Step, error)
}

// Description is what a pack publishes.
type Description struct {
	Name, Version, OutputSchema string
	Contracts                   []capability.Contract
	Guides                      []capability.Guide
	Terms, FileTypes            []string
	States                      []capability.State
	HasPlanner                  bool
}

// PlanRequest is a question and everything learned about it so far.
type PlanRequest struct {
	Question string
	Context  jsontext.Value
	Inputs   []string
	Outcomes []Outcome
}

// Outcome is the result or the fault of one call. A call that the gateway
// refused has no handle.
type Outcome struct {
	Handle        string
	Result, Fault jsontext.Value
}

// Step is a planner's next move: calls to make, or else the answer.
type Step struct {
	Calls   []capability.Call
	Draft   claim.Draft
	Context jsontext.Value
	Guides  []string
}

// Plugin is the go-plugin glue. Only a pack sets Service.
type Plugin struct {
	plugin.NetRPCUnsupportedPlugin
	Service Service
}

// GRPCServer implements plugin.GRPCPlugin.
func (p *Plugin) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	pb.RegisterPackServiceServer(s, &server{service: p.Service})
	return nil
}

// GRPCClient implements plugin.GRPCPlugin. It returns a Service.
func (*Plugin) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return client{pb.NewPackServiceClient(conn)}, nil
}

func convert[From, To any](items []From, fn func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = fn(item)
	}
	return out
}

func toInvocation(c capability.Call) *pb.Invocation {
	return &pb.Invocation{Capability: c.Capability, Arguments: c.Arguments}
}

func fromInvocation(c *pb.Invocation) capability.Call {
	return capability.Call{Capability: c.GetCapability(), Arguments: c.GetArguments()}
}
