package batch

import (
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/authority"
)

const (
	// partEffort is the work of one part, in buses times power flows: a second or two of one core.
	partEffort = 80_000_000
	// maxParts bounds what a merge has to read, since each part carries every element's extremes.
	maxParts = 1024
)

// Divisible is a batch that a job can share among machines. A part is whole
// chunks of Spread, so the merged batch has the same bits as an undivided one.
type Divisible struct {
	// Effort is buses times power flows.
	Effort int
	// Solve calls Spread once, with the job that it is given.
	Solve func(*study.Job) error
	// Code writes what Solve found for some items, or adds it from a part.
	Code func(c *Coder, from, to int)
}

// Run solves the batch, or does what the job's division asks.
func (d Divisible) Run(job *study.Job) error {
	if job.Division == nil {
		return d.Solve(job)
	}
	part := *job
	part.Division, part.Chunks = nil, &study.Chunks{}
	if err := d.Solve(&part); err != nil { // of no chunks, to learn their size
		return err
	}
	total, size := part.Chunks.Items, part.Chunks.Size
	code := func(c *Coder, from, to int) error {
		c.Expect(partFormat, total, size, from, to)
		d.Code(c, from*size, min(to*size, total))
		return c.finish()
	}
	return job.Division.Run(authority.Work{
		Pieces: (total + size - 1) / size,
		Parts:  min(d.Effort/partEffort+1, maxParts),
		Compute: func(from, to int) ([]byte, error) {
			part.Chunks.From, part.Chunks.To = from, to
			if err := d.Solve(&part); err != nil {
				return nil, err
			}
			c := &Coder{}
			err := code(c, from, to)
			return c.data, err
		},
		Restore: func(from, to int, data []byte) error { return code(&Coder{Reading: true, data: data}, from, to) },
	})
}

// Watched runs a Divisible of count scenarios. solve returns its threads' watches, and code takes one scenario.
func (m *Model) Watched(job *study.Job, set limits.Set, count int, solve func(*study.Job) ([]*Watch, error), code func(c *Coder, i int)) (seen *Watch, err error) {
	add := func(watches ...*Watch) {
		if seen != nil {
			watches = append([]*Watch{seen}, watches...)
		}
		if len(watches) > 0 {
			seen = merge(watches)
		}
	}
	err = Divisible{count * len(m.Kind), func(job *study.Job) error {
		watches, err := solve(job)
		add(watches...)
		return err
	}, func(c *Coder, from, to int) {
		for i := from; i < to; i++ {
			code(c, i)
		}
		if !c.Reading {
			seen.code(c)
			return
		}
		watch := m.NewWatch(set)
		watch.code(c)
		add(watch)
	}}.Run(job)
	return seen, err
}

func (w *Watch) code(c *Coder) {
	c.Expect(len(w.rows))
	for i := range w.rows {
		r := &w.rows[i]
		c.Floats(&r.seen.Low, &r.seen.High, &r.lowest.square, &r.highest.square)
		c.Ints(&r.lowest.scenario, &r.highest.scenario, &r.breaches)
	}
}

// Code writes or reads the extremes.
func (e *Extremes) Code(c *Coder) {
	c.Floats(&e.Line.Value, &e.Trafo.Value, &e.MinVm.Value, &e.MaxVm.Value, &e.LossMW)
	c.Ints(&e.Line.At, &e.Trafo.At, &e.MinVm.At, &e.MaxVm.At)
}
