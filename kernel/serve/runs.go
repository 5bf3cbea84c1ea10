package serve

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"capstone/kernel/agent"
	"capstone/kernel/run"
)

// whole is the weight of a call that needs its run to itself.
const whole = 1 << 30

// session is an open run.
type session struct {
	run    *run.Run
	thread string
	turn   *semaphore.Weighted
	// abandoned is when a call was last cut short, in Unix milliseconds.
	abandoned atomic.Int64
	// bytes counts the arguments and results that have passed.
	bytes atomic.Int64

	// The account's lock guards these.
	holders, uses int
	used          time.Time

	// These change only while the run is held whole.
	finished     bool
	reviewer     agent.Reviewer
	answer       run.Answerer
	stopAnswerer func()
}

func (o *session) finish() error {
	if o.finished {
		return nil
	}
	o.finished = true
	if o.stopAnswerer != nil {
		o.stopAnswerer()
	}
	// An authority that has yet to hear of a cancellation may still be storing its result.
	time.Sleep(time.Until(time.UnixMilli(o.abandoned.Load()).Add(time.Second)))
	return o.run.Close()
}

// checkRoom bounds a run, because its results stay in memory while it is open.
func (o *session) checkRoom() error {
	if len(o.run.Calls()) >= maxResultsInRun || o.bytes.Load() >= maxBytesInRun {
		return Refuse(runFull, "a run holds up to %d results, or %d MiB; finish it and begin another", maxResultsInRun, maxBytesInRun>>20)
	}
	return nil
}

// account is one caller's share of the service. No other caller reaches its runs.
type account struct {
	calls atomic.Int64

	mu      sync.Mutex
	open    map[string]*session // by run id
	threads map[string]*session
}

func (s *Service) account(caller Caller) *account {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.accounts[caller.ID] == nil {
		s.accounts[caller.ID] = &account{open: map[string]*session{}, threads: map[string]*session{}}
	}
	return s.accounts[caller.ID]
}

func (s *Service) allAccounts() []*account {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.accounts))
}

// lookUp returns the open run with this id, or without one the thread's, or nil.
func (a *account) lookUp(id, thread string) *session {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.named(id, thread)
}

func (a *account) named(id, thread string) *session {
	if id == "" {
		return a.threads[thread]
	}
	return a.open[id]
}

func (a *account) forget(o *session) {
	delete(a.open, o.run.Info.ID)
	if a.threads[o.thread] == o {
		delete(a.threads, o.thread)
	}
}

// take removes the chosen runs, for the caller to finish.
func (a *account) take(chosen func(*session) bool) (taken []*session) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, o := range a.open {
		if chosen(o) {
			a.forget(o)
			taken = append(taken, o)
		}
	}
	return taken
}

// hold returns the request's run once the tool may use it.
func (s *Service) hold(ctx context.Context, request *Request, tool *Tool) (_ *session, release func(), _ error) {
	a := s.account(request.Caller)
	o, err := s.join(a, request, tool)
	if err != nil {
		return nil, nil, err
	}
	leave := func(finished bool) {
		a.mu.Lock()
		defer a.mu.Unlock()
		if o.holders, o.used = o.holders-1, time.Now(); finished {
			a.forget(o)
		}
	}
	weight := int64(1)
	if tool.access == WholeRun {
		weight = whole
	}
	if err := o.turn.Acquire(ctx, weight); err != nil {
		leave(false)
		return nil, nil, err
	}
	release = func() { leave(o.finished); o.turn.Release(weight) }
	if o.finished {
		release()
		return nil, nil, finishedFault(o.run.Info.ID)
	}
	return o, release, nil
}

func finishedFault(id string) error {
	return Refuse(runFinished, "the run %s takes no more calls; leave out run_id to begin another", id)
}

// join counts the request among the holders of its run, which it begins or resumes if need be.
func (s *Service) join(a *account, request *Request, tool *Tool) (_ *session, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	o := a.named(request.RunID, request.Thread)
	if o == nil {
		if request.RunID == "" && tool.continues {
			return nil, Refuse(runRequired, "%s needs the run_id of an earlier result", tool.Name)
		}
		o = &session{turn: semaphore.NewWeighted(whole)}
		if o.run, err = s.openRun(request); err != nil {
			return nil, err
		}
		holder, id := request.Caller.holder(), o.run.Info.ID
		o.run.Grown = func(bytes int64) { s.disk.change(holder, id, func(old int64) int64 { return old + bytes }) }
		o.run.Scope.AddTerms(request.Menu.Catalog.Terms...)
		o.run.Scope.SetStates(request.Menu.Catalog.States)
		s.makeRoom(a)
		if a.open[o.run.Info.ID] = o; request.RunID == "" && request.Thread != "" {
			o.thread, a.threads[request.Thread] = request.Thread, o
		}
	}
	o.holders++
	o.uses++
	return o, nil
}

// openRun begins a run, or continues one that a crash of the server interrupted.
func (s *Service) openRun(request *Request) (*run.Run, error) {
	if request.RunID == "" {
		return run.CreateFor(request.Caller.ID, s.Runs, run.NewID(), s.App)
	}
	if _, err := s.Owned(request.Caller, request.RunID); err != nil {
		return nil, err
	}
	r, err := run.Resume(s.Runs, request.RunID, s.App)
	if err != nil {
		return nil, finishedFault(request.RunID)
	}
	return r, nil
}

// makeRoom finishes the idle run that is least likely to be missed: one that
// was never continued, before one that was.
func (s *Service) makeRoom(a *account) {
	if len(a.open) < s.Limits.OpenRuns {
		return
	}
	idle := slices.DeleteFunc(slices.Collect(maps.Values(a.open)), func(o *session) bool { return o.holders > 0 })
	if len(idle) == 0 {
		return // the limit on calls bounds these
	}
	const pause = time.Minute // in which a new run may yet be continued
	rank := func(o *session) int {
		if o.uses == 1 && time.Since(o.used) > pause {
			return 0
		}
		return 1
	}
	oldest := slices.MinFunc(idle, func(x, y *session) int { return cmp.Or(rank(x)-rank(y), x.used.Compare(y.used)) })
	a.forget(oldest)
	s.busy.Go(func() { s.retire(oldest) })
}

// retire finishes a run that no caller is waiting for.
func (s *Service) retire(o *session) {
	_ = o.turn.Acquire(context.Background(), whole) // which cannot fail
	defer o.turn.Release(whole)
	if err := o.finish(); err != nil {
		s.Log.Error().Str("run", o.run.Info.ID).Err(err).Msg("a run could not be finished")
	}
}

// retireAll finishes the chosen runs, unless Close is about to.
func (s *Service) retireAll(a *account, chosen func(*session) bool) {
	if !s.begin() {
		return
	}
	defer s.busy.Done()
	for _, o := range a.take(chosen) {
		s.retire(o)
	}
}

// EndThread finishes the run of a connection that has closed.
func (s *Service) EndThread(caller Caller, thread string) {
	s.retireAll(s.account(caller), func(o *session) bool { return o.thread == thread })
}

func (s *Service) finishIdleRuns() {
	ticks := time.Tick(max(s.Limits.Idle/8, 10*time.Millisecond))
	for {
		select {
		case <-s.ending.Done():
			return
		case <-ticks:
			for _, a := range s.allAccounts() {
				s.retireAll(a, func(o *session) bool { return o.holders == 0 && time.Since(o.used) > s.Limits.Idle })
			}
		}
	}
}

// OpenRuns counts the unfinished runs of all callers.
func (s *Service) OpenRuns() (count int) {
	for _, a := range s.allAccounts() {
		a.mu.Lock()
		count += len(a.open)
		a.mu.Unlock()
	}
	return count
}
