// Package margin finds how much more a network can carry: between buses, at one bus, or of all its load.
package margin

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/limits"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// What ends a margin.
const (
	byLoading       = "loading"
	byVoltage       = "voltage"
	byVoltageChange = "voltage_change"
	byNoSolution    = "no_solution"
	byCeiling       = "max_mw"
)

// A margin needs a limit everywhere, so these stand in where neither the model nor the user gives one.
const (
	usualLoading       = 100
	usualLow, usualTop = 0.9, 1.1
)

// grace is the share of a limit by which a violation of the base case may grow.
// With none, the faintest effect on a distant violation would leave no margin at all.
const grace = 0.001

// room is how far one row of the meter may move from its base value, and what stops it.
type room struct {
	base, down, up float64
	downBy, upBy   string
	limit          float64 // the upper one
}

// envelope holds the room of every row.
type envelope struct {
	rooms       []room
	assumptions []string
}

func newEnvelope(m *batch.Model, user protocol.Limits, changePercent *float64) (*envelope, error) {
	set, err := limits.Of(m.Net, user)
	if err != nil {
		return nil, err
	}
	e := &envelope{rooms: make([]room, m.Rows())}
	var assumed [2]int // branches and buses
	broken := 0
	for section, s := range m.Sections {
		for row := s.First; row < s.End; row++ {
			band, base := set[section], m.Base.Value(row, 0)
			if math.IsNaN(base) {
				continue
			}
			low, high, by, usual := math.Inf(-1), band.Upper[row-s.First], byLoading, false
			if section == batch.Buses {
				low, by = band.Lower[row-s.First], byVoltage
				if usual = user.MinVmPU == nil && !(low > 0); usual {
					low = usualLow
				}
				if user.MaxVmPU == nil && !(high < 2) {
					high, usual = usualTop, true
				}
			} else if usual = math.IsNaN(high); usual {
				high = usualLoading
			}
			if usual {
				assumed[section/batch.Buses]++
			}
			r := room{base, base - low, high - base, by, by, high}
			if r.up < -limits.Margin {
				r.up, broken = grace*high, broken+1
			} else if r.down < -limits.Margin {
				r.down, broken = grace*low, broken+1
			}
			if section == batch.Buses && changePercent != nil {
				r.narrow(*changePercent / 100)
			}
			const noise = 1e-7 // a voltage that is held at its limit moves this much at most
			r.down, r.up = max(r.down, noise), max(r.up, noise)
			e.rooms[row] = r
		}
	}
	e.assumptions = slices.Concat(m.Assumptions(), batch.Counted("branches with no rating, which limit nothing", m.Unrated()),
		batch.Counted(fmt.Sprintf("branches with no limit, which are held to %d%%", usualLoading), assumed[0]),
		batch.Counted(fmt.Sprintf("buses with no limits, which are held between %v and %v p.u.", usualLow, usualTop), assumed[1]),
		batch.Counted(fmt.Sprintf("limits that the base case already breaks, and that may be passed by %v%% more", 100*grace), broken))
	return e, nil
}

func (r *room) narrow(change float64) {
	if change < r.up {
		r.up, r.upBy = change, byVoltageChange
	}
	if change < r.down {
		r.down, r.downBy = change, byVoltageChange
	}
}

// probe is one tried amount. used is the largest share of any row's room that it takes.
type probe struct {
	mw, used float64
	by       string
	row      int
}

func (e *envelope) read(sheet *batch.Sheet, lane int, mw float64) probe {
	if !sheet.Solved[lane] {
		return probe{mw, math.Inf(1), byNoSolution, -1}
	}
	p := probe{mw, 0, byCeiling, -1}
	for row := range e.rooms {
		r := &e.rooms[row]
		if move := sheet.Value(row, lane) - r.base; move > p.used*r.up && r.up > 0 {
			p.used, p.by, p.row = move/r.up, r.upBy, row
		} else if -move > p.used*r.down && r.down > 0 {
			p.used, p.by, p.row = -move/r.down, r.downBy, row
		}
	}
	return p
}

// bracket closes in on the amount that uses up a room, by secant steps with bisection as their guard.
type bracket struct {
	inside, outside probe // outside has no mw until one is found
	last            probe
	next            float64 // zero when done
	tries           int
}

func (b *bracket) note(p probe, ceiling float64) {
	const precision, collapsePrecision = 1e-7, 1e-4
	secant := p.mw + (1-p.used)*(p.mw-b.last.mw)/(p.used-b.last.used)
	if b.last, b.tries = p, b.tries+1; p.used <= 1 {
		b.inside = p
	} else {
		b.outside = p
	}
	gap := b.outside.mw - b.inside.mw
	switch {
	case math.Abs(p.used-1) < precision:
		b.inside, b.outside, b.next = p, p, 0
	case b.outside.mw == 0 && p.mw >= ceiling:
		b.outside, b.next = probe{by: byCeiling, row: -1}, 0
	case b.outside.mw == 0:
		if b.next = min(8*p.mw, ceiling); secant > p.mw {
			b.next = min(b.next, secant*1.01)
		}
	case gap < precision*b.outside.mw || b.outside.by == byNoSolution && gap < collapsePrecision*b.outside.mw || b.tries > 100:
		b.next = 0
	case secant > b.inside.mw && secant < b.outside.mw && (b.tries < 12 || b.tries%2 == 0):
		b.next = secant
	default:
		b.next = b.inside.mw + gap/2
	}
}

// search returns, for each pattern of injections that add up to 1 MW, the most
// that stays within the envelope and what stops it there. Each round is one batch.
func (e *envelope) search(job *study.Job, m *batch.Model, patterns [][]lanes.Injection, ceiling float64) ([]probe, error) {
	first := min(cmp.Or(math.Abs(m.Islands().LoadMW())/100, m.BaseMVA/100), ceiling)
	brackets, open := slices.Repeat([]bracket{{next: first}}, len(patterns)), table.Sequence(len(patterns))
	for len(open) > 0 {
		err := m.Run(job.Quiet(), len(open), "", func(i int) (s batch.Scenario) {
			for _, share := range patterns[open[i]] {
				s.Power = append(s.Power, lanes.Injection{Node: share.Node, S: perunit.Scale(share.S, brackets[open[i]].next/m.BaseMVA)})
			}
			return s
		}, func() batch.Visitor {
			return func(sheet *batch.Sheet) {
				for lane := range sheet.Count {
					b := &brackets[open[sheet.Scenario[lane]]]
					b.note(e.read(sheet, lane, b.next), ceiling)
				}
			}
		})
		if err != nil {
			return nil, err
		}
		open = slices.DeleteFunc(open, func(i int) bool { return brackets[i].next == 0 })
		job.Progress(len(patterns)-len(open), len(patterns), "margins")
	}
	found := make([]probe, len(patterns))
	for i, b := range brackets {
		found[i] = probe{mw: b.inside.mw, by: b.outside.by, row: b.outside.row}
	}
	return found, nil
}
