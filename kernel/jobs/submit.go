package jobs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"capstone/kernel/archive"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/gateway"
	"capstone/kernel/policy"
	"capstone/kernel/run"
	"capstone/kernel/signing"
)

// Order is what to submit.
type Order struct {
	// Questions are answered each on its own. Without any, Calls are made in turn, and the last is split.
	Questions []string
	Calls     []capability.Call
	Caller    policy.Caller
	// Parts is zero to let the authority choose, and Replicas for three on a cluster.
	Parts, Replicas, Attempts int
	Lease                     time.Duration
}

// Submit turns a new run into a job, which the caller then leaves suspended.
func (q *Queue) Submit(ctx context.Context, r *run.Run, order Order) (*Ticket, error) {
	t := &Ticket{Profile: r.Info.Profile, Run: r.Store.Dir, Server: q.server.name(), state: q.server.State}
	if old, err := Load(t.state, r.Info.ID); err == nil && old.Final == nil {
		return nil, fmt.Errorf("a job named %s is still open", r.Info.ID)
	}
	t.Spec = Spec{ID: r.Info.ID, Submitted: time.Now().UTC(), Caller: order.Caller, Items: len(order.Questions), Inputs: r.Inputs,
		Questions: order.Questions, Attempts: order.Attempts, LeaseSeconds: order.Lease.Seconds()}
	if t.Spec.actFor(r.Gateway); len(order.Questions) == 0 {
		if err := t.Spec.split(ctx, r, order); err != nil {
			return nil, err
		}
	}
	if t.Spec.Items > maxItems {
		return nil, fmt.Errorf("a job has at most %d items, and this has %d", maxItems, t.Spec.Items)
	}
	files, err := archive.Bundle(r.Store, inBinding)
	if err != nil {
		return nil, err
	}
	t.Spec.Files = objectOf(files)
	spec, err := evidence.Marshal(t.Spec)
	if err != nil {
		return nil, err
	}
	t.Notice = Notice{Schema: Schema, ID: t.Spec.ID, Spec: objectOf(spec), Application: r.Info.Application}
	if t.Notice.Engine, err = Engine(ctx, r.App); err != nil {
		return nil, err
	} else if _, t.Notice.Trusted, err = t.keys(); err != nil {
		return nil, err
	} else if err := r.Reserve(); err != nil {
		return nil, err
	}
	if err := q.post(ctx, t, order.Replicas, spec, files); err != nil {
		leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = q.remove(leaving, t.Notice.Token()) // the first failure is the one to report
		return nil, fmt.Errorf("cannot put the job on the server: %w", err)
	}
	return t, nil
}

func (q *Queue) post(ctx context.Context, t *Ticket, replicas int, objects ...[]byte) error {
	c, err := q.create(ctx, &t.Notice, t.Spec.lease(), replicas, objects...)
	if err == nil {
		err = c.enqueue(ctx, newTally(t).missing())
	}
	if err != nil {
		return err
	}
	return t.save()
}

func (t *Ticket) keys() (*signing.Signer, []signing.Key, error) {
	signer, err := signing.Own(t.state)
	if err != nil {
		return nil, nil, err
	}
	trusted, err := signing.Trusted(t.state)
	return signer, trusted, err
}

// split makes every call but the last, and asks into how many parts that divides.
func (s *Spec) split(ctx context.Context, r *run.Run, order Order) error {
	last := len(order.Calls) - 1
	for _, call := range order.Calls[:last] {
		reply, err := r.Gateway.CallByName(ctx, gateway.Request{Call: call, By: s.Caller, Progress: r.Progress})
		if err != nil {
			return err
		} else if reply.Fault != nil {
			return reply.Fault
		}
	}
	request, err := r.Gateway.Resolve(ctx, gateway.Request{Call: order.Calls[last], By: s.Caller})
	if err != nil {
		return err
	}
	call, err := r.Gateway.Clear(ctx, request)
	if err != nil {
		return err
	}
	var split capability.SplitResult
	err = inquire(ctx, call, capability.Split, capability.SplitRequest{Call: request.Call, Parts: order.Parts}, &split)
	if fault, ok := errors.AsType[*capability.Fault](err); ok && fault.Code == capability.Unsupported {
		return fmt.Errorf("%w; use `capstone call` for it", fault)
	}
	s.Binding, s.Call, s.Items = request.Binding, request.Call, max(split.Parts, 0)
	return err
}
