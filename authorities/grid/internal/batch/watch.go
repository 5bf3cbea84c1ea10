package batch

import (
	"math"

	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/limits"
)

// Peak is an extreme value and where it was found: at a row of the meter, or in
// a scenario. With no value it is NaN at -1.
type Peak struct {
	Value float64
	At    int
}

// NoPeak is the extreme of nothing.
func NoPeak() Peak { return Peak{math.NaN(), -1} }

// tie is the relative difference within which values rank by their order, and not by rounding error.
const tie = 1e-9

// Raise keeps the higher peak, and of two near equals the one that it has.
func (p *Peak) Raise(value float64, at int) {
	if value > p.Value+tie*math.Abs(p.Value) || p.At < 0 && !math.IsNaN(value) {
		*p = Peak{value, at}
	}
}

// Lower is Raise for the lower peak.
func (p *Peak) Lower(value float64, at int) {
	if value < p.Value-tie*math.Abs(p.Value) || p.At < 0 && !math.IsNaN(value) {
		*p = Peak{value, at}
	}
}

// Extremes is the worst rows of one scenario.
type Extremes struct {
	Line, Trafo, MinVm, MaxVm Peak
	LossMW                    float64
}

// NoExtremes is what a scenario with no solution has.
func NoExtremes() Extremes { return Extremes{NoPeak(), NoPeak(), NoPeak(), NoPeak(), math.NaN()} }

// Loading returns the highest loading of any branch.
func (e *Extremes) Loading() Peak {
	p := e.Line
	p.Raise(e.Trafo.Value, e.Trafo.At)
	return p
}

// Breach is a value beyond a limit of its row.
type Breach struct {
	Row          int
	Value, Limit float64
}

// Reading is what a Watch saw in one scenario. Breaches is valid until it reads the next sheet.
type Reading struct {
	Extremes
	Breaches []Breach
}

// record is the extreme of one row so far. Values are compared by their leading
// bits, so that near equals tie whatever the order in which they come.
type record struct {
	square   float64
	scenario int
}

const trailingBits = 1<<23 - 1

func ceiling(square float64) float64 {
	return math.Float64frombits(math.Float64bits(square) | trailingBits)
}
func floor(square float64) float64 {
	return math.Float64frombits(math.Float64bits(square) &^ trailingBits)
}

// row is what a Watch knows of one row. Bounds are squared, as a sheet's values are.
type row struct {
	allowed, seen   lanes.Range
	highest, lowest record
	breaches        int
}

// Watch follows sheets for each scenario's extremes and breaches, and each
// row's extremes over the scenarios. A vector scan skips the rows that hold
// nothing new, which is nearly all. It serves one thread; merge joins several.
type Watch struct {
	meter *Meter
	set   limits.Set
	rows  []row
	// quiet is where a row's values are neither a record nor a breach.
	quiet    []lanes.Range
	readings [lanes.Width]Reading
	// hints holds the rows of the last sheet's extremes, which the next one's are seldom far from.
	hints [sectionCount][2]int
}

// NewWatch returns a watch for these limits.
func (m *Meter) NewWatch(set limits.Set) *Watch {
	w := &Watch{meter: m, set: set, rows: make([]row, m.Rows()), quiet: make([]lanes.Range, m.Rows())}
	inf := math.Inf(1)
	for section, s := range m.Sections {
		w.hints[section] = [2]int{s.First, s.First}
		for i := s.First; i < s.End; i++ {
			r := row{allowed: lanes.Range{Low: -inf, High: inf}, seen: lanes.Range{Low: -inf, High: -inf}, highest: record{math.NaN(), -1}, lowest: record{math.NaN(), -1}}
			if section == Buses {
				r.seen.Low = inf
			}
			if low := set[section].Lower[i-s.First] - limits.Margin; low > 0 {
				r.allowed.Low = low * low
			}
			if high := set[section].Upper[i-s.First] + limits.Margin; !math.IsNaN(high) {
				r.allowed.High = high * math.Abs(high)
			}
			w.rows[i], w.quiet[i] = r, r.seen
		}
	}
	return w
}

// Read returns each lane's reading. The lanes that skip marks count toward no row's extremes or breaches.
func (w *Watch) Read(s *Sheet, skip [lanes.Width]bool) []Reading {
	readings := w.readings[:s.Count]
	for lane := range readings {
		readings[lane] = Reading{NoExtremes(), readings[lane].Breaches[:0]}
		readings[lane].LossMW = s.LossMW[lane]
	}
	for section := range w.meter.Sections {
		highest, lowest := w.scan(s, section, &skip)
		for lane := range readings {
			switch r, high := &readings[lane], highest[lane]; {
			case high < 0:
			case section == Lines:
				r.Line = Peak{s.Value(high, lane), high}
			case section == Buses:
				r.MinVm, r.MaxVm = Peak{math.Sqrt(s.lows[lowest[lane]][lane]), lowest[lane]}, Peak{s.Value(high, lane), high}
			default:
				r.Trafo.Raise(s.Value(high, lane), high)
			}
		}
	}
	return readings
}

// scan returns the rows of each lane's highest and, for buses, lowest value in a section, or -1.
func (w *Watch) scan(s *Sheet, section int, skip *[lanes.Width]bool) (highest, lowest [lanes.Width]int) {
	first, end := w.meter.Sections[section].First, w.meter.Sections[section].End
	var beaten lanes.Ranges // what a row must pass to be a lane's new extreme
	for lane := range lanes.Width {
		highest[lane], lowest[lane], beaten.Low[lane], beaten.High[lane] = -1, -1, math.Inf(-1), -1
		if first == end {
			continue
		}
		if x := s.squares[w.hints[section][1]][lane]; x > 0 {
			beaten.High[lane] = x * (1 - 4*tie)
		}
		if x := s.lows[w.hints[section][0]][lane]; section == Buses && x > 0 {
			beaten.Low[lane] = x * (1 + 4*tie)
		} else if section == Buses {
			beaten.Low[lane] = math.Inf(1)
		}
	}
	nextLow := end // the next row whose lowest phase may be news
	if s.Phased != nil && section == Buses {
		nextLow = first - 1
	}
	for i := first; ; i++ {
		if nextLow < i {
			nextLow = i + lanes.FirstOutside(s.lows[i:end], w.quiet[i:], &beaten)
		}
		if i += lanes.FirstOutside(s.squares[i:nextLow], w.quiet[i:], &beaten); i == end {
			break
		}
		quiet, lows, news := w.quiet[i], &s.lows[i], false
		for lane, x := range &s.squares[i] {
			if x > beaten.High[lane] {
				highest[lane], beaten.High[lane] = i, x*(1+2*tie)
			}
			low := lows[lane]
			if low < beaten.Low[lane] {
				lowest[lane], beaten.Low[lane] = i, low*(1-2*tie)
			}
			if x > quiet.High || low < quiet.Low {
				news = true
			}
		}
		if news {
			w.note(s, section, i, skip)
		}
	}
	if highest[0] >= 0 {
		w.hints[section] = [2]int{max(lowest[0], first), highest[0]}
	}
	return highest, lowest
}

// note takes a row's records and breaches from a sheet.
func (w *Watch) note(s *Sheet, section, i int, skip *[lanes.Width]bool) {
	r, lows := &w.rows[i], &s.squares[i]
	if section == Buses {
		lows = &s.lows[i]
	}
	band, at := w.set[section], i-w.meter.Sections[section].First
	lower, upper := band.Lower[at], band.Upper[at]
	for lane, x := range &s.squares[i] {
		low := lows[lane]
		if x > r.allowed.High || low < r.allowed.Low {
			value, limit := x, upper
			if low < r.allowed.Low {
				value, limit = low, lower
			}
			w.readings[lane].Breaches = append(w.readings[lane].Breaches, Breach{i, math.Sqrt(value), limit})
			if !skip[lane] {
				r.breaches++
			}
		}
		if x > r.seen.High && !skip[lane] {
			r.highest, r.seen.High = record{x, s.Scenario[lane]}, ceiling(x)
		}
		if low < r.seen.Low && !skip[lane] {
			r.lowest, r.seen.Low = record{low, s.Scenario[lane]}, floor(low)
		}
	}
	w.quiet[i] = r.seen
	if r.allowed.Low > r.seen.Low {
		w.quiet[i].Low = r.allowed.Low
	}
	if r.allowed.High < r.seen.High {
		w.quiet[i].High = r.allowed.High
	}
}

// merge returns the first of the watches of one batch, with what the others saw added.
func merge(watches []*Watch) *Watch {
	for _, other := range watches[1:] {
		for i := range other.rows {
			r, o := &watches[0].rows[i], &other.rows[i]
			r.breaches += o.breaches
			if o.seen.High > r.seen.High || o.seen.High == r.seen.High && o.highest.scenario < r.highest.scenario {
				r.highest, r.seen.High = o.highest, o.seen.High
			}
			if o.seen.Low < r.seen.Low || o.seen.Low == r.seen.Low && o.lowest.scenario < r.lowest.scenario {
				r.lowest, r.seen.Low = o.lowest, o.seen.Low
			}
		}
	}
	return watches[0]
}

// Row returns a row's extremes with their scenarios, and in how many it broke a limit.
func (w *Watch) Row(i int) (lowest, highest Peak, breaches int) {
	r := &w.rows[i]
	return Peak{math.Sqrt(r.lowest.square), r.lowest.scenario}, Peak{math.Sqrt(r.highest.square), r.highest.scenario}, r.breaches
}

// Read returns the reading of a model's base case.
func (m *Model) Read(set limits.Set) Reading {
	return m.NewWatch(set).Read(m.Base, [lanes.Width]bool{})[0]
}
