package batch

import (
	"math"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sequence"
)

// Sheet holds what was measured in up to lanes.Width scenarios.
type Sheet struct {
	Count    int
	Scenario [lanes.Width]int // each lane's number in its batch
	Solved   [lanes.Width]bool
	Cut      [lanes.Width]Cut
	// LossMW is that of lines and transformers. It is NaN in DC and where there is no solution.
	LossMW lanes.Reals
	// Phased is nil unless the sheet is of a three-phase study.
	Phased Phased

	meter   *Meter
	removed [lanes.Width][]int32
	squares []lanes.Reals // by row; NaN without supply, a rating or a solution
	// lows differs from squares only in a three-phase sheet, where it has each bus's lowest phase and squares its highest.
	lows []lanes.Reals
	// v is the sheet's own room for voltages, and measured those that it was read from.
	v, measured []lanes.Phasors
}

func (m *Meter) newSheet() *Sheet {
	squares := lanes.Make[lanes.Reals](m.Rows())
	return &Sheet{meter: m, squares: squares, lows: squares}
}

// Phased is a solution in three phases.
type Phased interface {
	// Measure gives squares: each branch's loading, and each bus's lowest and highest voltage. It returns the loss in MW.
	Measure(loading, low, high []lanes.Reals) lanes.Reals
	// Voltages and Currents return the sequences at a bus, and in kA at the from end of a line.
	Voltages(busRow, lane int) sequence.Triple
	Currents(line, lane int) sequence.Triple
}

// NewPhasedSheet returns a sheet that reads a three-phase solution.
func (m *Meter) NewPhasedSheet(solution Phased) *Sheet {
	s := m.newSheet()
	s.Phased, s.lows = solution, lanes.Make[lanes.Reals](m.Rows())
	return s
}

// MeasurePhases reads the solution as it now is, for consecutive scenarios.
func (s *Sheet) MeasurePhases(first, count int, solved [lanes.Width]bool) {
	buses := s.meter.Sections[Buses].First
	s.Count, s.Solved, s.LossMW = count, solved, s.Phased.Measure(s.squares[:buses], s.lows[buses:], s.squares[buses:])
	for lane := range s.Scenario {
		s.Scenario[lane] = first + lane
	}
	s.finish()
}

// BusRow returns the row in the table bus that a row measures.
func (s *Sheet) BusRow(row int) int { return row - s.meter.Sections[Buses].First }

// Value returns a loading in percent or a voltage in p.u., or NaN.
func (s *Sheet) Value(row, lane int) float64 { return math.Sqrt(s.squares[row][lane]) }

// Voltage returns the voltage at a bus's row of an AC sheet.
func (s *Sheet) Voltage(row, lane int) complex128 {
	return s.measured[s.meter.buses[s.BusRow(row)]].At(lane)
}

// Flow returns the power in MVA that enters a line or a two-winding transformer of an AC sheet at its first end.
func (s *Sheet) Flow(row, lane int) complex128 {
	g := &s.meter.gauges[row]
	from, _ := g.Flow(s.measured[g.From].At(lane), s.measured[g.To].At(lane))
	return perunit.Scale(from, s.meter.circuit.BaseMVA)
}

// add takes the next lane for a scenario, which is not yet solved.
func (s *Sheet) add(number int, scenario *Scenario, cut Cut) (lane int) {
	lane, s.Count = s.Count, s.Count+1
	s.Scenario[lane], s.Cut[lane], s.removed[lane], s.Solved[lane] = number, cut, scenario.Branches, false
	return lane
}

func (s *Sheet) voltages() []lanes.Phasors {
	if s.v == nil {
		s.v = lanes.Make[lanes.Phasors](len(s.meter.pattern.Pos))
	}
	return s.v
}

// setVoltages puts an ordinary solution, by node, in a lane.
func (s *Sheet) setVoltages(lane int, v []complex128, kind []perunit.Kind) {
	out := s.voltages()
	for at, z := range byPosition(s.meter.pattern, v, kind) {
		out[at].Set(lane, z)
	}
}

// measure reads every lane of an AC sheet from its voltages.
func (s *Sheet) measure(v []lanes.Phasors) {
	m := s.meter
	s.measured, s.LossMW = v, lanes.Loadings(m.gauges, v, s.squares)
	lanes.Magnitudes(m.buses, v, s.squares[m.Sections[Buses].First:])
	for lane := range s.Count {
		for i := m.Sections[Trafos].First; i < len(m.gauges) && m.ratings[i].ByPower; i++ {
			g := &m.gauges[i]
			from, to := g.Flow(v[g.From].At(lane), v[g.To].At(lane))
			s.squares[i][lane] = max(g.WeightFrom*perunit.SquaredAbs(from), g.WeightTo*perunit.SquaredAbs(to))
		}
		for _, i := range s.removed[lane] {
			g := &m.gauges[i]
			if _, loss := g.Read(v[g.From].At(lane), v[g.To].At(lane)); !math.IsNaN(loss) {
				s.LossMW[lane] -= loss
			}
		}
		s.LossMW[lane] *= m.circuit.BaseMVA
	}
	s.finish()
}

// setFlows reads one lane of a DC sheet from the flows of an ordinary solution.
func (s *Sheet) setFlows(lane int, c *circuit.Circuit, flows []float64) {
	for i := range s.meter.gauges {
		loading := flows[i] * s.meter.linearWeight(c.DCVoltage, i)
		s.squares[i][lane] = loading * loading
	}
}

// finish empties lost branches and unsolved lanes, and gives each trafo3w its highest winding.
func (s *Sheet) finish() {
	for lane := range lanes.Width {
		if s.meter.buses == nil {
			s.LossMW[lane] = math.NaN()
		}
		if lane < s.Count && s.Solved[lane] {
			for _, i := range s.removed[lane] {
				s.squares[i][lane] *= 0 // and NaN stays
			}
			continue
		}
		s.LossMW[lane] = math.NaN()
		for row := range s.squares {
			s.squares[row][lane], s.lows[row][lane] = math.NaN(), math.NaN()
		}
	}
	units := s.meter.Sections[Trafo3ws]
	for row := units.First; row < units.End; row++ {
		windings := s.squares[row+2*(row-units.First):]
		for lane := range lanes.Width {
			s.squares[row][lane] = max(windings[0][lane], windings[1][lane], windings[2][lane])
		}
	}
}
