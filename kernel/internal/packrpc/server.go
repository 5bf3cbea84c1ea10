package packrpc

import (
	"context"

	"google.golang.org/grpc"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	pb "capstone/proto/capstone/v1"
)

type server struct {
	pb.UnimplementedPackServiceServer
	service Service
}

func (s *server) Describe(ctx context.Context, _ *pb.DescribeRequest) (*pb.DescribeResponse, error) {
	d, err := s.service.Describe(ctx)
	if err != nil {
		return nil, err
	}
	return &pb.DescribeResponse{
		Name: d.Name, Version: d.Version, OutputSchema: d.OutputSchema, Terms: d.Terms, HasPlanner: d.HasPlanner, FileTypes: d.FileTypes,
		Contracts: convert(d.Contracts, func(c capability.Contract) *pb.Contract {
			return &pb.Contract{Id: c.ID, Title: c.Title, Description: c.Description, ToolName: c.ToolName,
				Effect: string(c.Effect), TimeoutSeconds: int64(c.TimeoutSeconds), InputSchema: c.Input, OutputSchema: c.Output}
		}),
		States: convert(d.States, func(s capability.State) *pb.State {
			return &pb.State{Says: s.Says, Denies: s.Denies, ShownBy: s.ShownBy, RuledOutBy: s.RuledOutBy}
		}),
		Guides: convert(d.Guides, func(g capability.Guide) *pb.Guide { return &pb.Guide{Id: g.ID, Title: g.Title, Text: g.Text} }),
	}, nil
}

func (s *server) Call(request *pb.CallRequest, stream grpc.ServerStreamingServer[pb.CallResponse]) error {
	ref, err := s.service.Call(stream.Context(), request.GetWorkspace(), fromInvocation(request.GetInvocation()), func(p capability.Progress) {
		// A broken stream cancels the call, so the error needs no handling here.
		_ = stream.Send(&pb.CallResponse{Event: &pb.CallResponse_Progress{Progress: &pb.Progress{Done: p.Done, Total: p.Total, Note: p.Note}}})
	})
	if err != nil {
		return err
	}
	return stream.Send(&pb.CallResponse{Event: &pb.CallResponse_RecordRef{RecordRef: string(ref)}})
}

func (s *server) Plan(ctx context.Context, request *pb.PlanRequest) (*pb.PlanResponse, error) {
	step, err := s.service.Plan(ctx, PlanRequest{
		Question: request.GetQuestion(), Context: request.GetContext(), Inputs: request.GetInputs(),
		Outcomes: convert(request.GetOutcomes(), func(o *pb.Outcome) Outcome { return Outcome{o.GetHandle(), o.GetResult(), o.GetFault()} }),
	})
	if err != nil {
		return nil, err
	}
	draft, err := evidence.Marshal(step.Draft)
	return &pb.PlanResponse{Calls: convert(step.Calls, toInvocation), Draft: draft, Context: step.Context, Guides: step.Guides}, err
}
