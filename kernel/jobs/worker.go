package jobs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/signing"
)

// Worker takes one item at a time from each job in turn, for the applications that it has.
type Worker struct {
	Queue  *Queue
	Signer *signing.Signer
	Name   string
	Apps   []*host.Application
	// Only, if set, is the token of the one job to work on.
	Only string
	Log  func(format string, args ...any)

	mu       sync.Mutex
	presence Presence
	scratch  string
	wake     <-chan struct{}
	jobs     map[string]*assignment // by token
	barred   map[string]string      // why each other job is left alone
	blind    bool                   // the last look failed
}

// assignment is a job that a worker takes items from.
type assignment struct {
	*channel
	Notice
	spec Spec
	app  *host.Application
	// dir holds the job's files once unpacked is set.
	dir      string
	unpacked bool
}

// idlePoll bounds how long a redelivered item, which nothing announces, waits for an idle worker.
const idlePoll = time.Second

// Run works until ctx ends, and then gives back the item that it holds.
func (w *Worker) Run(ctx context.Context) (err error) {
	w.presence = Presence{Name: w.Name, Key: w.Signer.Key(), Started: time.Now().UTC(), Engines: map[string]string{}}
	w.jobs, w.barred = map[string]*assignment{}, map[string]string{}
	for _, app := range w.Apps {
		if w.presence.Engines[app.Profile.Name], err = Engine(ctx, app); err != nil {
			return err
		}
	}
	scratch, remove, err := newScratch(w.Queue.server.State)
	if w.scratch = scratch; err != nil {
		return err
	}
	defer remove()
	roll, err := w.Queue.conn.Subscribe(workersSubject, func(request *nats.Msg) {
		data, _ := evidence.Marshal(w.update(func(*Presence) {})) // strings and numbers only
		_ = request.Respond(data)
	})
	if err != nil {
		return err
	}
	defer func() { _ = roll.Unsubscribe() }()
	wake, stop, err := w.Queue.signal(wakeSubject)
	if w.wake = wake; err != nil {
		return err
	}
	defer stop()
	w.Log("%s works for %s with the key %s", w.Name, strings.Join(slices.Sorted(maps.Keys(w.presence.Engines)), ", "), w.presence.Key)
	for looked := (time.Time{}); ctx.Err() == nil; {
		if w.Queue.conn.IsClosed() {
			return fmt.Errorf("the server closed the connection: %w", w.Queue.conn.LastError())
		} else if err := w.Queue.Denial(); err != nil { // its items would be handed out again and again
			return err
		} else if time.Since(looked) > idlePoll {
			w.look(ctx)
			looked = time.Now()
		}
		if !w.round(ctx) {
			_, looked = pause(ctx, wake, idlePoll), time.Time{}
		}
	}
	return nil
}

func (w *Worker) update(change func(*Presence)) Presence {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.presence)
	return w.presence
}

// look brings the list of jobs up to date. What fails now is tried at the next look.
func (w *Worker) look(ctx context.Context) {
	listing, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	names, open := w.Queue.js.StreamNames(listing, jetstream.WithStreamListSubject(itemSubject("*"))), map[string]bool{}
	for name := range names.Name() {
		if token, ok := strings.CutPrefix(name, streamPrefix); ok && (w.Only == "" || w.Only == token) {
			open[token] = true
		}
	}
	if err := names.Err(); err != nil {
		if !w.blind && ctx.Err() == nil {
			w.Log("%s cannot list the jobs, and keeps trying: %v", w.Name, err)
		}
		w.blind = true
		return
	}
	w.blind = false
	maps.DeleteFunc(w.barred, func(token, _ string) bool { return !open[token] })
	for token, a := range w.jobs {
		if !open[token] {
			_ = os.RemoveAll(a.dir)
			delete(w.jobs, token)
		}
	}
	for token := range open {
		if w.jobs[token] == nil {
			w.consider(ctx, token)
		}
	}
}

func (w *Worker) consider(ctx context.Context, token string) {
	c, err := w.Queue.open(ctx, token)
	if err != nil {
		return
	}
	a := &assignment{channel: c, dir: filepath.Join(w.scratch, token)}
	if a.Notice, err = c.notice(); err == nil {
		err = w.accept(ctx, a)
	}
	if err == nil {
		w.jobs[token] = a
	} else if w.barred[token] != err.Error() && ctx.Err() == nil {
		w.barred[token] = err.Error()
		w.Log("%s leaves the job %s alone: %v", w.Name, a.ID, err)
	}
}

func (w *Worker) accept(ctx context.Context, a *assignment) error {
	if why := a.bars(w.presence); why != "" {
		return errors.New(why)
	}
	a.app = w.Apps[slices.IndexFunc(w.Apps, func(app *host.Application) bool { return app.Profile.Name == a.Application })]
	data, err := a.get(ctx, a.Spec)
	if err == nil {
		err = json.Unmarshal(data, &a.spec)
	}
	if err == nil && (a.spec.lease() < time.Second || len(a.spec.Questions) > 0 && len(a.spec.Questions) != a.spec.Items) {
		err = errors.New("its description is malformed")
	}
	return err
}

// round takes an item from each job that has one, and reports whether any had.
func (w *Worker) round(ctx context.Context) (worked bool) {
	for _, a := range w.jobs {
		if ctx.Err() != nil {
			break
		}
		batch, err := a.consumer.FetchNoWait(1)
		if err != nil {
			continue
		}
		for message := range batch.Messages() {
			worked = true
			w.update(func(p *Presence) { p.Job = a.ID })
			if err := w.take(ctx, a, message); err != nil {
				w.Log("%s, job %s, item %s: %v", w.Name, a.ID, message.Data(), err)
			}
			w.update(func(p *Presence) { p.Job = "" })
		}
	}
	return worked
}

var errWithdrawn = errors.New("the job has ended")

// take settles one delivery. The item is acknowledged only after its result is stored.
func (w *Worker) take(ctx context.Context, a *assignment, message jetstream.Msg) error {
	item, err := strconv.Atoi(string(message.Data()))
	delivery, _ := message.Metadata()
	if err != nil || delivery == nil || item < 0 || item >= a.spec.Items {
		return errors.Join(errors.New("the job has no such item"), message.Term())
	}
	working, stop := w.hold(ctx, a, message)
	defer stop()
	result := Result{Job: a.Spec.Digest, Item: item, Engine: a.Engine, Worker: w.Name, Message: delivery.Sequence.Stream}
	attempt, start := int(delivery.NumDelivered), time.Now()
	if attempt > a.spec.Attempts {
		err = fmt.Errorf("it was handed out %d times, and the last worker fell silent", a.spec.Attempts)
	} else {
		result.Object, err = a.perform(working, item)
	}
	switch result.Seconds = time.Since(start).Seconds(); {
	case errors.Is(context.Cause(working), errWithdrawn):
		return nil
	case ctx.Err() != nil: // as a new message, so that it costs no attempt
		leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		if err := a.enqueue(leaving, []int{item}); err != nil {
			return err
		}
		return message.Ack()
	case err != nil && attempt < a.spec.Attempts:
		return errors.Join(err, message.NakWithDelay(time.Duration(attempt)*100*time.Millisecond))
	case err != nil:
		result.Failure = fmt.Sprintf("%.2000s", err)
	}
	if err := a.report(working, w.Signer, result); err != nil {
		return err
	}
	w.update(func(p *Presence) { p.Done++ })
	return errors.Join(err, message.Ack())
}

// hold renews an item's lease until it is stopped. Its context ends if the job does.
func (w *Worker) hold(ctx context.Context, a *assignment, message jetstream.Msg) (context.Context, func()) {
	working, cancel := context.WithCancelCause(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for pause(working, w.wake, a.spec.lease()/4) == nil {
			_ = message.InProgress() // at worst the item is done twice
			asking, done := context.WithTimeout(working, a.spec.lease()/4)
			if _, err := a.js.Stream(asking, streamPrefix+a.token); isGone(err) {
				cancel(errWithdrawn)
			}
			done()
		}
	})
	return working, func() {
		cancel(nil)
		renewing.Wait()
	}
}
