package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"capstone/kernel/model"
)

// longestWait is the most that a provider may ask us to wait before a retry.
const longestWait = 2 * time.Minute

// complete gets the model's next reply. It compacts a history that is too
// long, retries passing failures, and then turns to the fallback model.
func (t *turn) complete(ctx context.Context) (model.Reply, error) {
	for t.request().Tokens() > t.Limits.ContextTokens {
		if !t.compact() {
			break
		}
	}
	for {
		reply, err := t.retry(ctx)
		failure, fromProvider := errors.AsType[*model.Error](err)
		switch {
		case ctx.Err() != nil:
			return model.Reply{}, ctx.Err()
		case !fromProvider:
			return reply, err
		case failure.Kind == model.Overflow && t.compact():
			t.say("the request was too long for the model; sending a shorter one")
		case t.Fallback != nil && t.current != t.Fallback:
			t.say("%s failed: %v; turning to %s", t.current.Name(), failure, t.Fallback.Name())
			t.current = t.Fallback
		default:
			return model.Reply{}, fmt.Errorf("%s: %w", t.current.Name(), err)
		}
	}
}

func (t *turn) compact() bool {
	t.recorded = 0
	return t.history.compact()
}

func (t *turn) request() model.Request {
	request := t.prefix
	request.Messages = t.history.messages(t.current.Name())
	return request
}

func (t *turn) retry(ctx context.Context) (model.Reply, error) {
	var last error
	reply, err := backoff.Retry(ctx, func() (reply model.Reply, _ error) {
		reply, last = t.send(ctx)
		failure, ok := errors.AsType[*model.Error](last)
		switch {
		case last == nil:
			return reply, nil
		case !ok || failure.Kind != model.Transient:
			return reply, backoff.Permanent(last)
		case failure.RetryAfter() > longestWait:
			last = fmt.Errorf("%w; the provider asks for a wait of %v", last, failure.RetryAfter().Round(time.Second))
			return reply, backoff.Permanent(last)
		case failure.RetryAfter() > 0:
			return reply, &backoff.RetryAfterError{Duration: failure.RetryAfter()}
		}
		return reply, last
	}, backoff.WithMaxTries(uint(t.Retries)+1), backoff.WithMaxElapsedTime(0), backoff.WithNotify(func(_ error, wait time.Duration) {
		t.say("%v; trying again in %v", last, wait.Round(100*time.Millisecond))
	}))
	if err != nil {
		return reply, last
	}
	return reply, nil
}

// send makes one request, and records it with its outcome.
func (t *turn) send(ctx context.Context) (model.Reply, error) {
	request, name := t.request(), t.current.Name()
	if err := t.run.Record(EventRequested, Requested{name, t.recorded, request.Messages[t.recorded:]}); err != nil {
		return model.Reply{}, err
	}
	t.recorded = len(request.Messages)
	t.say("asking %s", name)
	start := time.Now()
	reply, err := t.current.Complete(ctx, request)
	elapsed := float64(time.Since(start).Microseconds()) / 1000
	if failure, ok := errors.AsType[*model.Error](err); ok {
		if err := t.run.Record(EventFailed, Failed{*failure, elapsed}); err != nil {
			return model.Reply{}, err
		}
	}
	if err != nil {
		return model.Reply{}, err
	}
	reply.Message.Role, reply.Message.Author = model.Assistant, name
	t.nameCalls(reply.Message.Calls)
	if reply.Usage.Input > 0 {
		t.spent += reply.Usage.Input + reply.Usage.Output
	} else { // a server that reports no usage still spends the budget
		t.spent += request.Tokens()
	}
	return reply, t.run.Record(EventReplied, Replied{reply, elapsed})
}

// nameCalls gives an id to each call that has none, or shares one.
func (l *Loop) nameCalls(calls []model.Call) {
	taken := map[string]bool{"": true}
	for i := range calls {
		if taken[calls[i].ID] {
			l.callIDs++
			calls[i].ID = fmt.Sprintf("call%05d", l.callIDs) // nine letters and digits, as some chat templates demand
		}
		taken[calls[i].ID] = true
	}
}
