package service

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/lock"
	"capstone/authorities/remote/internal/source"
	"capstone/authorities/remote/internal/web"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

const (
	attempts = 3
	// The longest Retry-After that is waited for.
	patienceSeconds = 10
	// The kernel waits this much longer than we do, so that a timeout arrives as a fault.
	margin = 5 * time.Second
)

// Service returns the authority for what a lock pins.
func (b *Binding) Service(pinned *lock.Lock) *authority.Service {
	service := authority.New("remote-capability", "1.0")
	for _, operation := range pinned.Operations {
		spec := authority.Spec{ID: operation.ID, Title: operation.Title, Description: operation.Description, Effect: operation.Effect,
			ToolName: "remote_" + toolName(b.Settings.Name, operation.ID), Timeout: b.Settings.Limits().Timeout + margin}
		authority.HandleJSON(service, spec, operation.Input, outputSchema(operation), func(call *authority.Call, arguments jsontext.Value) (any, error) {
			return b.call(call, pinned, operation, arguments)
		})
	}
	return service
}

// toolName leaves room for the binding's name within the 64 characters that providers allow.
func toolName(binding, id string) string {
	name, room := strings.ReplaceAll(id, ".", "_"), max(63-len(binding), 16)
	if len(name) > room {
		return fmt.Sprintf("%.*s_%.6s", room-7, name, evidence.Sum([]byte(id)).Hex())
	}
	return name
}

func (b *Binding) call(call *authority.Call, pinned *lock.Lock, operation *source.Operation, arguments jsontext.Value) (any, error) {
	exchange := &source.Exchange{Operation: operation}
	if err := json.Unmarshal(arguments, &exchange.Arguments); err != nil {
		return nil, err
	} else if source.Imprecise(exchange.Arguments) {
		return nil, source.BadArgument(operation.ID, "a whole number above %d cannot be passed exactly; it must be declared and given as text", source.MaxInteger)
	}
	asked := time.Now().UTC()
	err := b.within(call, func(ctx context.Context) error {
		return retrying(ctx, operation.Effect, func() error {
			if err := b.check(ctx, pinned); err != nil {
				return err
			}
			return b.Call(ctx, exchange)
		})
	})
	scrub := b.Settings.Secrets.Scrub
	requests, _ := clean(source.Encode(exchange.Requests), scrub, nil) // it was encoded just now
	call.Observe(evidence.Observation{Source: scrub(b.Name()), Time: asked, Requests: requests, Write: operation.Effect != capability.Read})
	var result Result
	if err == nil {
		result, err = b.present(call, exchange)
	}
	if fault, ok := errors.AsType[*capability.Fault](err); ok && operation.Effect != capability.Read {
		status, _ := fault.Details["status"].(int)
		if fault.Retryable = false; len(exchange.Requests) > 0 && status/100 != 4 {
			fault.StateEffect = "unknown"
			fault.Message += ". The write may have taken effect; check before repeating it"
		}
	}
	return result, err
}

// retrying tries a read again after a failure that may pass. A write is tried once.
func retrying(ctx context.Context, effect capability.Effect, try func() error) (last error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = 100 * time.Millisecond
	_, _ = backoff.Retry(ctx, func() (struct{}, error) { // last says more than its error
		last = try()
		fault, ok := errors.AsType[*capability.Fault](last)
		if !ok || !fault.Retryable || effect != capability.Read {
			return struct{}{}, nil
		}
		if seconds, asked := fault.Details[web.RetryAfter].(int); seconds > patienceSeconds {
			return struct{}{}, nil
		} else if asked {
			return struct{}{}, backoff.RetryAfter(seconds)
		}
		return struct{}{}, last
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(attempts))
	return last
}
