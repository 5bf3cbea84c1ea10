package dispatch

import (
	"math"
	"math/rand/v2"
	"testing"

	"capstone/authorities/grid/internal/perunit"
)

// Wrong derivatives would only slow the method down, so no other test would see them.
func TestDerivativesMatchDifferences(t *testing.T) {
	const h = 1e-6
	random := rand.New(rand.NewPCG(1, 1))
	p := &Problem{Voltages: []Limit{{Hi: 2}, {Hi: 2}}, System: &perunit.System{
		Kind: make([]perunit.Kind, 2), Shunt: []complex128{0.1 + 0.3i, 0}, Power: make([]complex128, 2),
		Branches: []perunit.Branch{
			{From: 0, To: 1, Z: 0.1 + 0.4i, YFrom: 0.1i, YTo: 0.02, Ratio: 1.1, Shift: 0.2, Active: true},
			{From: 1, To: 0, Z: 0.3 + 0.2i, ZAsym: 0.1i, Ratio: 1, Active: true},
		}}}
	for i := range 4 {
		p.Flows = append(p.Flows, Flow{Limit: Limit{Hi: 0.7}, Branch: i / 2, AtTo: i%2 == 1, Current: i%3 == 0})
	}
	nlp := newModel(p, scales{1, 1}, goal{cost: 1}, []complex128{1, 1}).nlp
	x, y := []float64{0.1, 1.05, -0.2, 0.93}, make([]float64, len(nlp.Constants))
	for i := range y {
		y[i] = random.NormFloat64()
	}
	evaluate := func() (value float64, gradient [4]float64, hessian [4][4]float64) {
		rows, first, second := make([]float64, len(y)), make([]float64, len(nlp.Jacobian)), make([]float64, len(nlp.Hessian))
		nlp.Functions.AddValues(x, rows)
		nlp.Functions.Derive(x, y, first, second)
		for i, r := range rows {
			value += y[i] * r
		}
		for at, e := range nlp.Jacobian {
			gradient[e.Col] += y[e.Row] * first[at]
		}
		for at, e := range nlp.Hessian {
			if hessian[e.Row][e.Col] += second[at]; e.Row != e.Col {
				hessian[e.Col][e.Row] += second[at]
			}
		}
		return value, gradient, hessian
	}
	value, gradient, hessian := evaluate()
	for i := range x {
		x[i] += h
		moved, slopes, _ := evaluate()
		x[i] -= h
		if d := (moved - value) / h; math.Abs(d-gradient[i]) > 1e-4 {
			t.Errorf("derivative %d is %v, want %v", i, gradient[i], d)
		}
		for j := range x {
			if d := (slopes[j] - gradient[j]) / h; math.Abs(d-hessian[i][j]) > 1e-3 {
				t.Errorf("second derivative (%d, %d) is %v, want %v", i, j, hessian[i][j], d)
			}
		}
	}
}
