package packrpc

import (
	"context"

	"github.com/go-json-experiment/json"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	pb "capstone/proto/capstone/v1"
)

type client struct{ rpc pb.PackServiceClient }

func (c client) Describe(ctx context.Context) (*Description, error) {
	d, err := c.rpc.Describe(ctx, &pb.DescribeRequest{})
	if err != nil {
		return nil, err
	}
	return &Description{
		Name: d.GetName(), Version: d.GetVersion(), OutputSchema: d.GetOutputSchema(), Terms: d.GetTerms(), HasPlanner: d.GetHasPlanner(),
		FileTypes: d.GetFileTypes(),
		Contracts: convert(d.GetContracts(), func(c *pb.Contract) capability.Contract {
			return capability.Contract{ID: c.GetId(), Title: c.GetTitle(), Description: c.GetDescription(), ToolName: c.GetToolName(),
				Effect: capability.Effect(c.GetEffect()), TimeoutSeconds: int(c.GetTimeoutSeconds()), Input: c.GetInputSchema(), Output: c.GetOutputSchema()}
		}),
		States: convert(d.GetStates(), func(s *pb.State) capability.State {
			return capability.State{Says: s.GetSays(), Denies: s.GetDenies(), ShownBy: s.GetShownBy(), RuledOutBy: s.GetRuledOutBy()}
		}),
		Guides: convert(d.GetGuides(), func(g *pb.Guide) capability.Guide {
			return capability.Guide{ID: g.GetId(), Title: g.GetTitle(), Text: g.GetText()}
		}),
	}, nil
}

func (c client) Call(ctx context.Context, workspace string, call capability.Call, progress func(capability.Progress)) (evidence.Ref, error) {
	ctx, cancel := context.WithCancel(ctx) // releases the stream, which is not read to its end
	defer cancel()
	stream, err := c.rpc.Call(ctx, &pb.CallRequest{Workspace: workspace, Invocation: toInvocation(call)})
	if err != nil {
		return "", err
	}
	for {
		response, err := stream.Recv()
		if err != nil {
			return "", err
		}
		p := response.GetProgress()
		if p == nil {
			return evidence.Ref(response.GetRecordRef()), nil
		}
		if progress != nil {
			progress(capability.Progress{Done: p.GetDone(), Total: p.GetTotal(), Note: p.GetNote()})
		}
	}
}

func (c client) Plan(ctx context.Context, request PlanRequest) (Step, error) {
	response, err := c.rpc.Plan(ctx, &pb.PlanRequest{
		Question: request.Question, Context: request.Context, Inputs: request.Inputs,
		Outcomes: convert(request.Outcomes, func(o Outcome) *pb.Outcome { return &pb.Outcome{Handle: o.Handle, Result: o.Result, Fault: o.Fault} }),
	})
	if err != nil {
		return Step{}, err
	}
	step := Step{Calls: convert(response.GetCalls(), fromInvocation), Context: response.GetContext(), Guides: response.GetGuides()}
	err = json.Unmarshal(response.GetDraft(), &step.Draft)
	return step, err
}
