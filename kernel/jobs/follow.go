package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/report"
	"capstone/kernel/run"
	"capstone/kernel/signing"
)

// results is where a ticket's folder keeps what has been fetched, so that attaching again is cheap.
var results = evidence.Shelf{Kind: "part", Dir: "results", Ext: ".bin"}

// follower is a submitter attached to its job.
type follower struct {
	*tally
	*channel
	signer  *signing.Signer
	trusted []signing.Key
	// requeued counts how often each item has gone back, and doubts holds why its last result was rejected.
	requeued map[int]int
	doubts   map[int]string
}

// follow attaches to a job and passes it to work. It returns the final status if the job has one by then.
func (q *Queue) follow(ctx context.Context, t *Ticket, work func(*follower) (*Status, error)) (status *Status, err error) {
	f := &follower{tally: newTally(t), requeued: map[int]int{}, doubts: map[int]string{}}
	if f.channel, err = patiently(ctx, func() (*channel, error) { return q.open(ctx, t.Notice.Token()) }); err == nil {
		if err = f.trust(ctx); err == nil {
			status, err = work(f)
		}
	}
	if isGone(err) { // another process may have merged or cancelled it
		err = t.change(ctx, func() error {
			return cmp.Or(q.elsewhere(t), fmt.Errorf("the server does not have the job %s; `capstone jobs cancel` closes its run", t.Spec.ID))
		})
	}
	if t.Final != nil {
		return t.Final, err
	}
	return status, err
}

// elsewhere explains a job that this server lacks, if it was submitted to another.
func (q *Queue) elsewhere(t *Ticket) error {
	if here := q.server.name(); here != t.Server {
		return fmt.Errorf("%s does not have the job %s, which was submitted to %s", here, t.Spec.ID, t.Server)
	}
	return nil
}

// trust reads the trusted keys again, and tells the workers of a change.
func (f *follower) trust(ctx context.Context) error {
	signer, trusted, err := f.keys()
	if err != nil {
		return err
	}
	if !slices.Equal(trusted, f.trusted) { // what was rejected may hold now, or the reverse
		f.signer, f.trusted, f.tally = signer, trusted, newTally(f.Ticket)
	}
	if posted, _ := f.notice(); slices.Equal(posted.Trusted, trusted) {
		return nil
	}
	notice, config := f.Notice, f.stream.CachedInfo().Config
	notice.Trusted = trusted
	notice.describe(&config)
	f.stream, err = patiently(ctx, func() (jetstream.Stream, error) { return f.js.UpdateStream(ctx, config) })
	return err
}

// collect reads the results that have come since it last did.
func (f *follower) collect(ctx context.Context) error {
	for {
		message, err := patiently(ctx, func() (*jetstream.RawStreamMsg, error) {
			return f.stream.GetMsg(ctx, f.read+1, jetstream.WithGetMsgSubject(ResultSubject(f.token)))
		})
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		} else if err := f.judge(ctx, message); err != nil {
			return err
		}
		f.read = message.Sequence
	}
}

// judge admits, rejects or ignores one result. An error is the submitter's own trouble.
func (f *follower) judge(ctx context.Context, message *jetstream.RawStreamMsg) error {
	a := admitted{envelope: message.Data, at: message.Time}
	_, err := signing.Open(ResultSchema, message.Data, f.trusted, &a.Result)
	switch _, done := f.done[a.Item]; {
	case err != nil:
		f.reject(-1, err.Error())
	case a.Job != f.Notice.Spec.Digest || a.Item < 0 || a.Item >= f.Spec.Items:
		f.reject(-1, "it belongs to another job")
	case a.Engine != f.Notice.Engine:
		f.reject(a.Item, "it is from the engine "+a.Engine)
	case done:
		f.duplicates++
	case a.Failure == "":
		return f.fetch(ctx, a)
	case cmp.Or(a.Message, message.Sequence) > f.Forgiven: // a delivery from before a retry may fail after it
		f.aside[a.Item] = a.Failure
	}
	return nil
}

func (f *follower) reject(item int, reason string) {
	const mostReasons = 20
	if f.doubts[item] = reason; f.rejections[reason] == 0 && len(f.rejections) >= mostReasons {
		reason = "other reasons"
	}
	f.rejections[reason]++
}

func (f *follower) fetch(ctx context.Context, a admitted) error {
	file := results.File(a.Object.Digest)
	if _, err := f.store().Read(file); err != nil {
		data, err := f.get(ctx, a.Object)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			f.reject(a.Item, "its object is unsound: "+err.Error())
			return nil
		} else if err := f.store().Write(file.Path, data); err != nil {
			return err
		}
	}
	f.admit(a)
	return nil
}

// mend puts back the items that have left the queue with no sound result. It
// looks at the queue first: a worker stores its result before it acknowledges.
func (f *follower) mend(ctx context.Context) error {
	info, err := patiently(ctx, func() (*jetstream.ConsumerInfo, error) { return f.consumer.Info(ctx) })
	if err != nil || info.NumPending > 0 || info.NumAckPending > 0 {
		return err
	} else if err := f.collect(ctx); err != nil {
		return err
	}
	var again []int
	for _, item := range f.missing() {
		if f.requeued[item]++; f.requeued[item] <= f.Spec.Attempts {
			again = append(again, item)
			continue
		}
		reason := strings.TrimSuffix("no sound result came for it: "+f.doubts[item], ": ")
		if err := f.report(ctx, f.signer, Result{Job: f.Notice.Spec.Digest, Item: item, Engine: f.Notice.Engine, Failure: reason}); err != nil {
			return err
		}
	}
	return f.enqueue(ctx, again)
}

// stalled says why no worker can take the job, or nothing if one can.
func (f *follower) stalled(ctx context.Context) string {
	workers, err := f.Workers(ctx)
	if err != nil {
		return ""
	}
	notice, why := f.Notice, "no worker is alive; start `capstone worker`, or `capstone jobs wait --work`"
	notice.Trusted = f.trusted
	for _, worker := range workers {
		reason := notice.bars(worker)
		if reason == "" {
			return ""
		}
		why = fmt.Sprintf("no worker can take the job; %s cannot because %s", worker.Name, reason)
	}
	return why
}

// Status checks the results so far.
func (q *Queue) Status(ctx context.Context, t *Ticket) (*Status, error) {
	return q.follow(ctx, t, func(f *follower) (*Status, error) {
		if err := f.collect(ctx); err != nil || f.left() == 0 {
			return f.status(), err
		}
		err, status := f.mend(ctx), f.status()
		if status.Note = f.stalled(ctx); status.Note != "" {
			status.SecondsLeft = nil
		}
		return status, err
	})
}

// Waiter is who waits for a job.
type Waiter struct {
	App     *host.Application
	Reports []report.Format
	// Retry gives the items that were set aside their attempts again.
	Retry    bool
	Progress func(*Status)
}

// Wait follows a job until every item is settled, and merges it into its run.
func (q *Queue) Wait(ctx context.Context, t *Ticket, w Waiter) (*Status, error) {
	return q.follow(ctx, t, func(f *follower) (*Status, error) {
		if w.Retry {
			if err := t.change(ctx, func() error { t.Forgiven = f.stream.CachedInfo().State.LastSeq; return nil }); err != nil {
				return nil, err
			}
		}
		if err := f.await(ctx, w.Progress); err != nil {
			return nil, err
		}
		if status := f.status(); status.State == Incomplete && len(t.Spec.Questions) == 0 {
			return status, nil // a call has no result without all its parts, so the job stays open for a retry
		}
		merge := func(r *run.Run, status *Status) error { return f.merge(ctx, r, status, w.Reports) }
		if err := t.change(ctx, func() error { return f.close(w.App, merge) }); err != nil {
			return nil, err
		}
		return t.Final, q.remove(ctx, f.token)
	})
}

func (f *follower) await(ctx context.Context, progress func(*Status)) error {
	const patience = 5 * time.Second
	news, stop, err := f.signal(ResultSubject(f.token))
	if err != nil {
		return err
	}
	defer stop()
	note, moved, shown := "", time.Now(), time.Time{}
	for {
		before := f.read
		if err := f.collect(ctx); err != nil || f.left() == 0 {
			return err
		} else if f.read != before {
			note, moved = "", time.Now()
		} else if err := errors.Join(f.mend(ctx), f.trust(ctx)); err != nil || f.left() == 0 {
			return err
		} else if time.Since(moved) > patience {
			note, moved = f.stalled(ctx), time.Now()
		}
		if time.Since(shown) > 100*time.Millisecond {
			status := f.status()
			status.Note, shown = note, time.Now()
			progress(status)
		}
		if err := pause(ctx, news, idlePoll); err != nil {
			return err
		}
	}
}

// Cancel withdraws a job from the workers and closes its run without a result.
func (q *Queue) Cancel(ctx context.Context, t *Ticket, app *host.Application) (*Status, error) {
	err := t.change(ctx, func() error {
		if wrong := q.elsewhere(t); wrong != nil { // unless it is another name for the same cluster
			if _, err := patiently(ctx, func() (*channel, error) { return q.open(ctx, t.Notice.Token()) }); isGone(err) {
				return wrong
			} else if err != nil {
				return err
			}
		}
		if err := q.remove(ctx, t.Notice.Token()); err != nil {
			return err
		}
		return newTally(t).close(app, nil)
	})
	return t.Final, err
}
