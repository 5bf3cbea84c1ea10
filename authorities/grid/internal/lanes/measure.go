package lanes

import (
	"math"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// The kernels in this file read results off solved lanes. They leave values
// squared, because only the few that are reported need their root. A node
// without supply has a NaN voltage, and so has all that depends on it.

// Gauge measures one branch in an AC power flow.
type Gauge struct {
	perunit.TwoPort
	// WeightFrom and WeightTo turn each end's squared current into a squared loading.
	WeightFrom, WeightTo float64
	From, To             int32 // positions
}

// Read returns the squared loading and the active loss at these end voltages.
func (g *Gauge) Read(vf, vt complex128) (squared, loss float64) {
	from, to := g.FF*vf+g.FT*vt, g.TF*vf+g.TT*vt
	return max(g.WeightFrom*perunit.SquaredAbs(from), g.WeightTo*perunit.SquaredAbs(to)),
		real(vf)*real(from) + imag(vf)*imag(from) + real(vt)*real(to) + imag(vt)*imag(to)
}

// Loadings writes each gauge's squared loading to out, and returns the sum of their losses.
func Loadings(gauges []Gauge, v []Phasors, out []Reals) (total Reals) {
	if out = out[:len(gauges)]; useAVX512 {
		loadingsAVX512(gauges, v, out, &total)
		return total
	} else if sparse.UseAVX2 {
		loadingsAVX2(gauges, v, out, &total)
		return total
	}
	for i := range gauges {
		g := &gauges[i]
		for lane := range Width {
			squared, loss := g.Read(v[g.From].At(lane), v[g.To].At(lane))
			if out[i][lane] = squared; !math.IsNaN(loss) {
				total[lane] += loss
			}
		}
	}
	return total
}

// Magnitudes writes the squared voltage at each position to out.
func Magnitudes(positions []int32, v []Phasors, out []Reals) {
	if out = out[:len(positions)]; sparse.UseAVX2 {
		magnitudesAVX2(positions, v, out)
		return
	}
	for i, at := range positions {
		for lane := range Width {
			out[i][lane] = perunit.SquaredAbs(v[at].At(lane))
		}
	}
}

// LinearGauge measures one branch in a DC power flow, as Base + Slope·(Δθf − Δθt).
type LinearGauge struct {
	Base, Slope float64
	From, To    int32 // positions
}

// LinearLoadings writes each gauge's squared reading to out, for the changes of angle in x.
func LinearLoadings(gauges []LinearGauge, x, out []Reals) {
	if out = out[:len(gauges)]; sparse.UseAVX2 {
		linearLoadingsAVX2(gauges, x, out)
		return
	}
	for i, g := range gauges {
		for lane := range Width {
			reading := g.Base + g.Slope*(x[g.From][lane]-x[g.To][lane])
			out[i][lane] = reading * reading
		}
	}
}

// Range is an interval that includes its ends.
type Range struct{ Low, High float64 }

// Ranges is an interval for each lane.
type Ranges struct{ Low, High Reals }

// FirstOutside returns the first row in which a lane's value is outside the row's
// range or the lane's, or len(values). NaN is outside nothing, and no bound may be NaN.
func FirstOutside(values []Reals, byRow []Range, byLane *Ranges) int {
	if byRow = byRow[:len(values)]; sparse.UseAVX2 {
		return firstOutsideAVX2(values, byRow, byLane)
	}
	for row, r := range byRow {
		for lane, x := range &values[row] {
			if x < r.Low || x > r.High || x < byLane.Low[lane] || x > byLane.High[lane] {
				return row
			}
		}
	}
	return len(values)
}
