package gateway

import (
	"context"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/profile"
)

// CallByName is Call for a request as a person writes it. Its capability may be
// BINDING:ID, and an argument such as "{{r1:/id}}" stands for an earlier value.
func (g *Gateway) CallByName(ctx context.Context, request Request) (reply Reply, err error) {
	if request, err = g.Resolve(ctx, request); err != nil {
		return reply, err
	}
	return g.Call(ctx, request)
}

// Resolve returns the request that CallByName would make.
func (g *Gateway) Resolve(ctx context.Context, request Request) (_ Request, err error) {
	if request.Arguments, err = claim.Sources(g.Source).Expand(request.Arguments); err != nil {
		return request, err
	}
	if binding, id, ok := strings.Cut(request.Capability, ":"); ok {
		request.Binding, request.Capability = binding, id
	} else if strings.HasPrefix(request.Capability, profile.Core+".") {
		request.Binding = profile.Core
	} else {
		request.Binding, err = g.app.Publisher(ctx, request.Capability)
	}
	return request, err
}
