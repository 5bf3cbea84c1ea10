package protection

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/interp"

	"capstone/authorities/grid/protocol"
)

// never is the operating time of a device that does not operate.
var never = math.Inf(1)

// curve is a time-current characteristic.
type curve interface {
	// seconds returns the operating time at a current in kA.
	seconds(ka float64) float64
	// corners returns the currents at which the curve starts, jumps or ends, in ascending order.
	corners() []float64
}

// fuseCurve joins a fuse's published points by a monotone cubic on logarithmic axes.
type fuseCurve struct {
	firstKA, lastKA float64
	spline          interp.FritschButland
}

// newFuseCurve takes the decimal logarithms of amperes and seconds.
func newFuseCurve(logA, logS []float64) (*fuseCurve, error) {
	if len(logA) < 2 || len(logA) != len(logS) {
		return nil, errors.New("its curve needs two or more points, each with a current and a time")
	}
	for i := 1; i < len(logA); i++ {
		if !(logA[i] > logA[i-1]) {
			return nil, errors.New("the currents of its curve do not rise")
		}
	}
	c := &fuseCurve{firstKA: math.Pow(10, logA[0]-3), lastKA: math.Pow(10, logA[len(logA)-1]-3)}
	return c, c.spline.Fit(logA, logS)
}

// seconds is zero past the last point, where the fuse limits the current within the first half cycle.
func (c *fuseCurve) seconds(ka float64) float64 {
	switch {
	case ka < c.firstKA:
		return never
	case ka > c.lastKA:
		return 0
	}
	return math.Pow(10, c.spline.Predict(math.Log10(ka)+3))
}

func (c *fuseCurve) corners() []float64 { return []float64{c.firstKA, c.lastKA} }

// relayCurve is an overcurrent relay's stages.
type relayCurve protocol.Relay

// inverseConstants returns k and α of t = TMS·k/((I/Is)^α − 1), from IEC 60255-151.
func inverseConstants(curveType string) (k, alpha float64, ok bool) {
	switch curveType {
	case "standard_inverse", "":
		return 0.14, 0.02, true
	case "very_inverse":
		return 13.5, 1, true
	case "extremely_inverse":
		return 80, 2, true
	case "long_inverse":
		return 120, 1, true
	}
	return 0, 0, false
}

func newRelayCurve(r protocol.Relay) (curve, error) {
	_, _, known := inverseConstants(r.CurveType)
	switch {
	case !known:
		return nil, errors.New("curve_type is not standard_inverse, very_inverse, extremely_inverse or long_inverse")
	case !(min(r.IggKA, r.IgKA, r.IsKA, r.TggS, r.TgS, r.TMS, r.TGradeS) >= 0):
		return nil, errors.New("a relay's currents and times cannot be negative")
	case r.IggKA+r.IgKA+r.IsKA == 0:
		return nil, errors.New("a relay needs a pick-up current: i_gg_ka, i_g_ka or i_s_ka")
	case (r.IsKA > 0) != (r.TMS > 0):
		return nil, errors.New("an inverse-time stage needs both i_s_ka and tms")
	case r.TggS > 0 && r.IggKA == 0, r.TgS > 0 && r.IgKA == 0:
		return nil, errors.New("a stage with a delay needs its pick-up current")
	}
	return (*relayCurve)(&r), nil
}

func (r *relayCurve) seconds(ka float64) float64 {
	t := never
	if r.IggKA > 0 && ka > r.IggKA {
		t = r.TggS
	}
	if r.IgKA > 0 && ka > r.IgKA {
		t = min(t, r.TgS)
	}
	if r.IsKA > 0 && ka > r.IsKA {
		k, alpha, _ := inverseConstants(r.CurveType)
		t = min(t, r.TMS*k/(math.Pow(ka/r.IsKA, alpha)-1)+r.TGradeS)
	}
	return t
}

func (r *relayCurve) corners() []float64 {
	kas := slices.DeleteFunc([]float64{r.IsKA, r.IgKA, r.IggKA}, func(ka float64) bool { return ka == 0 })
	slices.Sort(kas)
	return append(kas, 20*kas[len(kas)-1])
}

// plotCurrents returns currents that trace a curve on logarithmic axes, with a point on each side of every jump.
func plotCurrents(c curve) (kas []float64) {
	const pointsPerPiece, justInside = 20, 1 + 1e-6
	corners := slices.Compact(c.corners())
	for i, end := range corners[1:] {
		first, last := corners[i]*justInside, end/justInside
		for point := range pointsPerPiece {
			kas = append(kas, first*math.Pow(last/first, float64(point)/(pointsPerPiece-1)))
		}
	}
	return kas
}
