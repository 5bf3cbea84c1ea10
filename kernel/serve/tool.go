package serve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/schema"
	"capstone/kernel/serve/token"
	"capstone/kernel/toolbox"
)

// Access is what a tool needs of a run.
type Access int

// A tool that needs a run gets the one that its caller names, or else a new one.
const (
	// NoRun opens none.
	NoRun Access = iota
	// SharedRun may call the gateway, beside other calls.
	SharedRun
	// WholeRun has the run to itself, as a turn needs.
	WholeRun
)

// Definition is a tool as its callers read it.
type Definition struct {
	Name        string `json:"name"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description"`
	// Capability is set for a tool that is one.
	Capability string `json:"capability,omitempty"`
	// Writes says that the tool may change the system of record.
	Writes        bool           `json:"writes"`
	NeedsApproval bool           `json:"needs_approval,omitzero"`
	Input         jsontext.Value `json:"input_schema"`
	Output        jsontext.Value `json:"output_schema"`
}

// Tool is one thing that a caller can do.
type Tool struct {
	Definition
	// Scope is what a token needs for it.
	Scope token.Scope
	// Unlisted keeps it out of the small listing.
	Unlisted bool

	access Access
	// continues marks a tool that makes no sense in a new run.
	continues bool
	// relays marks a tool that writes if its caller may.
	relays bool
	// large lifts the limit on the size of arguments.
	large bool
	// takesRunID says that run_id is the service's argument, and not the tool's own.
	takesRunID bool
	arguments  *schema.Checker
	// result is the schema of a capability's own result.
	result  jsontext.Value
	perform func(context.Context, *Request) (Result, error)
}

// NewTool returns a tool with schemas derived from In and Out, which are structs.
// A *capability.Fault from perform is a refusal. What perform adds to its run is
// sealed before the caller hears of it.
func NewTool[In, Out any](name, description string, scope token.Scope, access Access, perform func(context.Context, *Request, In) (Out, error)) *Tool {
	input := schema.Input[In]()
	t := &Tool{Definition: Definition{Name: name, Description: description, Input: input, Output: schema.Output[Out]()}, Scope: scope, access: access}
	t.arguments = schema.NewChecker(func() jsontext.Value { return input })
	t.perform = func(ctx context.Context, request *Request) (Result, error) {
		var in In
		if err := t.arguments.Decode(request.Arguments, &in); err != nil {
			return Result{}, Refuse(capability.InvalidArguments, "%s: %v", name, err)
		}
		out, err := perform(ctx, request, in)
		if err != nil {
			return Result{}, err
		}
		return Succeeded(out)
	}
	if access != NoRun {
		t.addRunID()
	}
	return t
}

const runIDField = "run_id"

// addRunID lets a caller name the run, and says that the result does.
func (t *Tool) addRunID() {
	t.Input, t.takesRunID = withProperty(t.Input, runIDField, `{"type":"string","description":"From an earlier result."}`)
	t.Output, _ = withProperty(t.Output, runIDField, `{"type":"string"}`)
}

// withProperty adds a property to an object's schema, unless it has one of that name.
func withProperty(object jsontext.Value, name, property string) (_ jsontext.Value, added bool) {
	root, properties := map[string]jsontext.Value{}, map[string]jsontext.Value{}
	_ = json.Unmarshal(object, &root) // the gateway reports a broken schema
	_ = json.Unmarshal(root["properties"], &properties)
	if properties[name] != nil {
		return object, false
	}
	properties[name] = jsontext.Value(property)
	root["type"] = jsontext.Value(`"object"`)
	root["properties"], _ = evidence.Marshal(properties) // they were JSON
	object, _ = evidence.Marshal(root)
	return object, true
}

// The codes of the refusals that come from serving, beside the gateway's.
const (
	Unauthenticated = "unauthenticated"
	Forbidden       = "forbidden"
	NotFound        = "not_found"
	runRequired     = "run_required"
	runFinished     = "run_finished"
	runFull         = "run_full"
	diskFull        = "disk_full"
	answerRejected  = "answer_rejected"
	TooLarge        = "too_large"
	Busy            = "busy"
	Unavailable     = "unavailable"
)

// Refuse returns a fault that tells the caller why nothing was done.
func Refuse(code, format string, args ...any) *capability.Fault {
	return capability.Faultf(capability.Validate, code, format, args...)
}

// Result is what a caller reads, the same on every surface.
type Result struct {
	// Body is a JSON object. That of a refusal has "error", with a code and a message.
	Body jsontext.Value
	// Code is the refusal's, or empty.
	Code string
	// Recorded says that the body has a handle: an authority spoke, and not the kernel.
	Recorded bool
	// Malformed says that the arguments break the tool's schema.
	Malformed bool
}

// Succeeded returns the result whose body is a struct.
func Succeeded(body any) (Result, error) {
	data, err := evidence.Marshal(body)
	return Result{Body: data}, err
}

// Refused returns the result for a fault.
func Refused(fault *capability.Fault) Result {
	return Result{Body: jsontext.Value(toolbox.Refusal(fault).Content), Code: fault.Code}
}

// Failed returns the result for any error. The cause of a failure can name the
// server's files, so a remote caller is not told it.
func (s *Service) Failed(caller Caller, err error) Result {
	if fault, ok := errors.AsType[*capability.Fault](err); ok && fault.Phase != capability.Persist {
		return Refused(fault)
	} else if errors.Is(err, context.Canceled) {
		return Refused(Refuse(capability.Cancelled, "the call was cancelled"))
	}
	s.Log.Error().Str("caller", string(caller.ID)).Err(err).Msg("a call failed")
	if caller.IsLocal() {
		return Refused(Refuse(Unavailable, "the call failed: %v", err))
	}
	return Refused(Refuse(Unavailable, "the call failed, and the server's log says why; a read can be repeated"))
}

// with puts one more text first in the body.
func (r Result) with(name, text string) Result {
	quoted, _ := evidence.Marshal(text) // any string can be written
	rest := r.Body[1:]
	if len(rest) > 1 {
		rest = slices.Concat([]byte(","), rest)
	}
	r.Body = append(fmt.Appendf(nil, `{"%s":%s`, name, quoted), rest...)
	return r
}
