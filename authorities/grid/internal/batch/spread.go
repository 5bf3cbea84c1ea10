package batch

import (
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"capstone/authorities/grid/internal/study"
)

// Spread cuts total items into chunks and shares them among the job's threads,
// until it is cancelled. It calls newWorker once for each thread, before any
// starts, and each worker then gets its chunks in ascending order.
//
// The size must not follow from the number of threads, or the results would too.
func Spread(job *study.Job, total, size int, note string, newWorker func() func(from, to int) error) error {
	first := 0
	if part := job.Chunks; part != nil {
		part.Items, part.Size = total, size
		first, total = part.From*size, min(part.To*size, total)
	}
	workers := make([]func(int, int) error, min(max(job.Threads, 1), (total-first+size-1)/size))
	for i := range workers {
		workers[i] = newWorker()
	}
	var next, done atomic.Int64
	group, running := errgroup.WithContext(job)
	for _, work := range workers {
		group.Go(func() (err error) {
			defer func() { // a panic here would end every other request too
				if cause := recover(); cause != nil {
					err = fmt.Errorf("a batch broke: %v", cause)
				}
			}()
			for running.Err() == nil {
				from := first + int(next.Add(int64(size))) - size
				if from >= total {
					break
				}
				to := min(from+size, total)
				if err := work(from, to); err != nil {
					return err
				}
				job.Progress(int(done.Add(int64(to-from))), total-first, note)
			}
			return job.Err()
		})
	}
	return group.Wait()
}
