package wls

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/perunit"
)

// Objective returns the sum of the squared residuals in standard deviations,
// and its degrees of freedom.
func (e *Estimator) Objective() (sum float64, freedom int) {
	for i, m := range e.Measurements {
		if m.Sigma > 0 {
			sum += e.Residuals[i] * e.Residuals[i] / (m.Sigma * m.Sigma)
		}
	}
	freedom = len(e.Measurements)
	for _, kind := range e.Kind {
		freedom -= [...]int{perunit.PQ: 2, perunit.PV: 2, perunit.Slack: 1, perunit.Dead: 0}[kind]
	}
	return sum, freedom
}

// Screen follows the residuals as measurements are set aside. With Ω their
// covariance, setting i aside takes Ω to Ω − ω·ωᵀ/Ωᵢᵢ, for its column ω. That is
// exact for the linearised equations, and costs one solve in place of an estimate.
type Screen struct {
	e                    *Estimator
	residuals, variances []float64
	columns              [][]float64 // each ω/√Ωᵢᵢ
}

func fullTrust(*Measurement, float64) float64 { return 1 }

// Screen returns the residuals of the present estimate. It holds until the next Solve.
func (e *Estimator) Screen() *Screen {
	s := &Screen{e: e, residuals: slices.Clone(e.Residuals), variances: make([]float64, len(e.rows))}
	e.assemble(fullTrust)
	if _, ok := e.ldl.Factor(); !ok {
		return s
	}
	e.ldl.Invert()
	var stiff []int
	for i, r := range e.rows {
		m, entries := &e.Measurements[i], e.entries[r.first:r.last]
		if s.variances[i] = m.Sigma * m.Sigma; r.bordered {
			s.variances[i] *= -s.variances[i] * e.ldl.At(e.lanes[m.Node][2+m.Quantity])
			continue
		}
		for p, a := range entries {
			s.variances[i] -= e.covariance(a, a)
			for _, b := range entries[p+1:] {
				s.variances[i] -= 2 * e.covariance(a, b)
			}
		}
		if e.covariance(entries[0], entries[0]) > 1e6*m.Sigma*m.Sigma {
			stiff = append(stiff, i)
		}
	}
	// Across a very short line those terms cancel to the last digit. A substitution does not.
	e.assemble(fullTrust)
	e.ldl.Factor()
	clear(e.step)
	for _, i := range stiff {
		first, sigma := int32(len(e.step)), e.Measurements[i].Sigma
		for _, a := range e.entries[e.rows[i].first:e.rows[i].last] {
			at := e.ldl.Pos[a.node]
			first, e.step[at][0], e.step[at][1] = min(first, at), e.step[at][0]+a.angle, e.step[at][1]+a.level
		}
		s.variances[i] = sigma*sigma - e.ldl.Energy(e.step, first)
	}
	return s
}

// covariance returns aᵀ·P·b for the state's covariance P, once the factors are inverted.
func (e *Estimator) covariance(a, b entry) float64 {
	if e.ldl.Pos[a.node] > e.ldl.Pos[b.node] {
		a, b = b, a
	}
	p := e.ldl.Corner(e.ldl.Cell(4*a.node, 4*b.node))
	return a.angle*(p.A*b.angle+p.B*b.level) + a.level*(p.C*b.angle+p.D*b.level)
}

// Normalised returns each residual over its own standard deviation. It is NaN for a constraint,
// for a measurement set aside, and for a critical one, which no other can contradict.
func (s *Screen) Normalised() []float64 {
	normalised := make([]float64, len(s.residuals))
	for i, m := range s.e.Measurements {
		if normalised[i] = math.NaN(); m.Sigma > 0 && s.variances[i] > 1e-5*m.Sigma*m.Sigma {
			normalised[i] = math.Abs(s.residuals[i]) / math.Sqrt(s.variances[i])
		}
	}
	return normalised
}

// SetAside takes out a measurement that has a normalised residual.
func (s *Screen) SetAside(i int) {
	e := s.e
	// ω is the residuals that an error of σ² in this measurement alone would leave.
	m, column := &e.Measurements[i], make([]float64, len(e.rows))
	column[i] = m.Sigma * m.Sigma
	if clear(e.step); e.rows[i].bordered {
		e.step[m.Node][2+m.Quantity] = column[i]
	} else {
		for _, a := range e.entries[e.rows[i].first:e.rows[i].last] {
			e.step[a.node][0] += a.angle
			e.step[a.node][1] += a.level
		}
	}
	e.ldl.Solve(e.step)
	for j, r := range e.rows {
		for _, a := range e.entries[r.first:r.last] {
			column[j] -= a.angle*e.step[a.node][0] + a.level*e.step[a.node][1]
		}
	}
	for _, earlier := range s.columns {
		for j, x := range earlier {
			column[j] -= x * earlier[i]
		}
	}
	deviation := math.Sqrt(s.variances[i])
	size := s.residuals[i] / deviation
	for j := range column {
		column[j] /= deviation
		s.residuals[j] -= column[j] * size
		s.variances[j] -= column[j] * column[j]
	}
	s.columns, s.variances[i] = append(s.columns, column), 0
}
