// Package a2aserver carries a service over the Agent2Agent protocol. A message
// is a task, and the tasks of one context share a run.
package a2aserver

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/limiter"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/policy"
	"capstone/kernel/serve"
	"capstone/kernel/version"
)

// Path is the JSON-RPC endpoint, and the root of the REST ones.
const (
	Path     = "/a2a"
	CardPath = a2asrv.WellKnownAgentCardPath
)

// NewHandler returns both transports for one caller, whose tasks no other can see.
func NewHandler(service *serve.Service, caller serve.Caller) http.Handler {
	// With no input modes to check, this cannot fail, and a file may be of any type.
	enforcer, _ := a2asrv.NewAgentCardEnforcer(&a2a.AgentCard{Capabilities: a2a.AgentCapabilities{Streaming: true}})
	requests := a2asrv.NewHandler(&executor{service, caller},
		a2asrv.WithTaskStore(newTasks()),
		a2asrv.WithCallInterceptors(enforcer),
		a2asrv.WithConcurrencyConfig(limiter.ConcurrencyConfig{MaxExecutions: service.Limits.Concurrent}),
		a2asrv.WithLogger(slog.New(slog.DiscardHandler))) // the service logs what fails
	mux := http.NewServeMux()
	mux.Handle(Path, a2asrv.NewJSONRPCHandler(requests))
	mux.Handle(Path+"/", http.StripPrefix(Path, a2asrv.NewRESTHandler(requests)))
	return mux
}

// Card returns the agent card. Anybody may read it, so it names only public capabilities.
func Card(ctx context.Context, service *serve.Service, baseURL string, needsToken bool) (jsontext.Value, error) {
	profile := service.App.Profile
	card := a2a.AgentCard{
		Name: "Capstone: " + profile.Name, Version: version.Number,
		Description: profile.Description + ". Every number in an answer is bound to stored evidence.",
		SupportedInterfaces: []*a2a.AgentInterface{
			a2a.NewAgentInterface(baseURL+Path, a2a.TransportProtocolJSONRPC),
			a2a.NewAgentInterface(baseURL+Path, a2a.TransportProtocolHTTPJSON),
		},
		Capabilities:       a2a.AgentCapabilities{Streaming: true},
		DefaultInputModes:  []string{"text/plain", "application/json", "application/octet-stream"},
		DefaultOutputModes: []string{"text/plain", "application/json"},
		Skills: []a2a.AgentSkill{
			{ID: serve.Ask, Name: "Answer a question", Tags: []string{profile.Name},
				Description: "Send the question as text, with any files of your own. Questions in one context build on each other."},
			{ID: serve.CallTool, Name: "Call a tool", Tags: []string{profile.Name},
				Description: "Send a data part with a tool's name and its arguments. finish_run seals the context's run.",
				Examples:    []string{`{"tool": "find_tools", "arguments": {"query": "list"}}`}},
		},
	}
	if needsToken {
		card.SecuritySchemes = a2a.NamedSecuritySchemes{"token": a2a.HTTPAuthSecurityScheme{Scheme: "Bearer"}}
		card.SecurityRequirements = a2a.SecurityRequirementsOptions{{"token": {}}}
	}
	public, err := service.Public(ctx, policy.A2A)
	if err != nil {
		return nil, err
	}
	for _, entry := range public {
		card.Skills = append(card.Skills, a2a.AgentSkill{ID: entry.Name, Name: entry.Title, Description: entry.Description,
			Tags: []string{entry.Binding, string(entry.Effect)}, InputModes: []string{"application/json"}})
	}
	return json.Marshal(card)
}
