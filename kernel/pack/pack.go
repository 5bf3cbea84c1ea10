// Package pack is what the author of a domain pack imports. A pack publishes
// its authority's capabilities with guides and vocabulary, and may answer
// questions without a model. Its program is one line:
//
//	func main() { pack.Main(stock.Pack()) }
package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/go-json-experiment/json"
	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/internal/packrpc"
	"capstone/kernel/internal/parent"
)

// Pack describes a domain to the kernel.
type Pack struct {
	Name    string
	Version string
	// Protocol is the dialect that the pack's authority must speak. It defaults
	// to NAME-capability, version 1.0.
	Protocol capability.Protocol
	// OutputSchema names and versions the pack's section of a run's output.
	// It defaults to NAME-output/1.0.
	OutputSchema string
	Guides       []capability.Guide
	// Terms are names with digits that an answer may use without a slot.
	Terms []string
	// States are the findings that a model could report in words alone.
	States []capability.State
	// FileTypes are the extensions, such as ".csv", that the authority reads in a
	// user's folder. Only such files are copied into a run.
	FileTypes []string
	// Planner is optional.
	Planner Planner
}

// Main serves the pack to the kernel that started this process, and ends with it.
func Main(p Pack) {
	debug.SetGCPercent(400) // a pack's heap is small, and collecting it would slow the start
	var launch packrpc.Launch
	if err := json.Unmarshal([]byte(os.Getenv(packrpc.LaunchVariable)), &launch); err != nil {
		fmt.Fprintf(os.Stderr, "This is the %s pack. Capstone starts it when a profile binds it; try: capstone list\n", p.Name)
		os.Exit(2)
	}
	// The kernel's stdin is handed to plugins, and may carry a protocol of its own.
	_ = os.Stdin.Close()
	// Writing to a kernel that has been killed must not end the pack before it has removed its socket.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	p.Protocol = cmp.Or(p.Protocol, capability.Protocol{Name: p.Name + "-capability", Version: "1.0"})
	p.OutputSchema = cmp.Or(p.OutputSchema, p.Name+"-output/1.0")
	authority := &supervisor{command: launch.Authority, protocol: p.Protocol, stderr: os.Stderr}
	go func() { _, _ = authority.catalog(context.Background()) }() // Describe reports a failure
	go func() {
		parent.Wait(launch.Parent)
		authority.stop()
		_ = os.RemoveAll(os.Getenv(plugin.EnvUnixSocketDir))
		os.Exit(1)
	}()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: packrpc.Handshake,
		Plugins:         plugin.PluginSet{packrpc.PluginName: &packrpc.Plugin{Service: &service{p, authority}}},
		Logger:          hclog.NewNullLogger(),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(capability.MaxMessageBytes))...)
		},
	})
	authority.stop()
}

type service struct {
	pack      Pack
	authority *supervisor
}

func (s *service) Describe(ctx context.Context) (*packrpc.Description, error) {
	contracts, err := s.authority.catalog(ctx)
	p := s.pack
	return &packrpc.Description{Name: p.Name, Version: p.Version, OutputSchema: p.OutputSchema,
		Contracts: contracts, Guides: p.Guides, Terms: p.Terms, States: p.States, FileTypes: p.FileTypes, HasPlanner: p.Planner != nil}, err
}

func (s *service) Call(ctx context.Context, workspace string, call capability.Call, progress func(capability.Progress)) (evidence.Ref, error) {
	response, err := s.authority.send(ctx, capability.ServeRequest{Request: capability.Request{Call: call}, Workspace: workspace, Record: true}, progress)
	switch {
	case err != nil:
		return "", err
	case response.RecordRef != "":
		return response.RecordRef, nil
	case response.Error != nil:
		return "", response.Error
	}
	return "", errors.New("the authority stored no record of the call")
}

func (s *service) Plan(_ context.Context, request packrpc.PlanRequest) (packrpc.Step, error) {
	if s.pack.Planner == nil {
		return packrpc.Step{}, fmt.Errorf("the %s pack has no planner", s.pack.Name)
	}
	return plan(s.pack.Planner, request)
}
