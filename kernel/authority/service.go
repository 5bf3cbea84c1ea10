// Package authority turns typed Go functions into an authority: a process that
// computes facts and speaks JSON lines. It links no gRPC.
package authority

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/schema"
)

// Service is a set of capabilities under one protocol name.
type Service struct {
	protocol capability.Protocol
	handlers map[string]*handler
	order    []*handler
}

// New returns an empty service for a protocol such as "stock-capability", "1.0".
func New(protocol, version string) *Service {
	return &Service{protocol: capability.Protocol{Name: protocol, Version: version}, handlers: map[string]*handler{}}
}

// Spec is the part of a contract that a function's types cannot say.
type Spec struct {
	ID          string // dotted, such as "stock.get"
	Title       string
	Description string
	// ToolName defaults to the protocol's first word and the ID, with underscores.
	ToolName string
	Effect   capability.Effect // defaults to Read
	Timeout  time.Duration     // defaults to one minute
	// Divisible says that the function honours Call.Division, so that a job can split it.
	Divisible bool
}

type handler struct {
	spec          Spec
	input, output func() jsontext.Value
	run           func(*Call, jsontext.Value) (any, error)
}

// Handle publishes fn. Its schemas follow from In and Out as package schema
// describes, and the label and unit tags of Out's fields label its claims.
// To refuse a call, return Refuse or another *capability.Fault.
func Handle[In, Out any](s *Service, spec Spec, fn func(*Call, In) (Out, error)) {
	h := s.add(spec, sync.OnceValue(schema.Input[In]), sync.OnceValue(schema.Output[Out]))
	checker := schema.NewChecker(h.input)
	h.run = func(call *Call, arguments jsontext.Value) (any, error) {
		var in In
		if err := checker.Decode(arguments, &in); err != nil {
			return nil, refuseArguments(spec.ID, err)
		}
		out, err := fn(call, in)
		if err == nil {
			call.labelFields(reflect.TypeFor[Out](), "")
		}
		return out, err
	}
}

// HandleJSON publishes a capability whose schemas are known only at run time.
// fn gets arguments that fit the input schema, with no defaults filled in.
func HandleJSON(s *Service, spec Spec, input, output jsontext.Value, fn func(*Call, jsontext.Value) (any, error)) {
	h := s.add(spec, func() jsontext.Value { return input }, func() jsontext.Value { return output })
	checker := schema.NewChecker(h.input)
	h.run = func(call *Call, arguments jsontext.Value) (any, error) {
		if err := checker.Check(arguments); err != nil {
			return nil, refuseArguments(spec.ID, err)
		}
		return fn(call, arguments)
	}
}

func (s *Service) add(spec Spec, input, output func() jsontext.Value) *handler {
	if _, taken := s.handlers[spec.ID]; taken || !capability.ValidID(spec.ID) {
		panic(fmt.Sprintf("authority: the id %q is taken, or is not lowercase words joined by dots", spec.ID))
	}
	prefix, _, _ := strings.Cut(s.protocol.Name, "-")
	spec.ToolName = cmp.Or(spec.ToolName, prefix+"_"+strings.ReplaceAll(spec.ID, ".", "_"))
	spec.Effect = cmp.Or(spec.Effect, capability.Read)
	spec.Timeout = cmp.Or(spec.Timeout, time.Minute)
	h := &handler{spec: spec, input: input, output: output}
	s.handlers[spec.ID] = h
	s.order = append(s.order, h)
	return h
}

func refuseArguments(id string, err error) error {
	if breach, ok := errors.AsType[*schema.Breach](err); ok {
		return capability.Faultf(capability.Validate, capability.InvalidArguments, "%s: %v", id, breach).With("problems", breach.Problems)
	}
	return err
}

// Specs lists the capabilities in the order they were published.
func (s *Service) Specs() []Spec {
	specs := make([]Spec, len(s.order))
	for i, h := range s.order {
		specs[i] = h.spec
	}
	return specs
}

// Contracts lists the capabilities with their schemas.
func (s *Service) Contracts() []capability.Contract {
	contracts := make([]capability.Contract, len(s.order))
	for i, h := range s.order {
		contracts[i] = capability.Contract{
			ID: h.spec.ID, Title: h.spec.Title, Description: h.spec.Description, ToolName: h.spec.ToolName,
			Effect: h.spec.Effect, TimeoutSeconds: int(math.Ceil(h.spec.Timeout.Seconds())), Input: h.input(), Output: h.output(),
		}
	}
	return contracts
}

// dispatch runs one call and turns every way it can go wrong into a fault.
func (s *Service) dispatch(call *Call, asked capability.Call) (result jsontext.Value, fault *capability.Fault) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n%s", cause, debug.Stack())
			result, fault = nil, capability.Faultf(capability.Execute, capability.Internal, "%s broke: %v", asked.Capability, cause)
		}
	}()
	h, ok := s.handlers[asked.Capability]
	if !ok {
		return nil, capability.Faultf(capability.Execute, capability.Unsupported, "no capability is named %q", asked.Capability)
	}
	out, err := h.run(call, asked.Arguments)
	if errors.Is(err, errDivided) {
		return nil, nil
	} else if err == nil {
		result, err = evidence.Marshal(out)
	}
	if err == nil {
		return result, nil
	}
	if fault, ok := errors.AsType[*capability.Fault](err); ok {
		return nil, fault
	}
	if errors.Is(err, context.Canceled) {
		return nil, capability.Faultf(capability.Execute, capability.Cancelled, "%s was cancelled", asked.Capability)
	}
	return nil, capability.Faultf(capability.Execute, capability.Internal, "%s broke: %v", asked.Capability, err)
}
