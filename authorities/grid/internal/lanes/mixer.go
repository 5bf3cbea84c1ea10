package lanes

import "capstone/authorities/grid/internal/sparse"

// mixer speeds up an iteration with fixed factors by Anderson's method, with a
// memory of one step. If d is the plain correction, the step taken is d + e, with
//
//	e = −γ·(d + the last e),  γ = ⟨d, Δd⟩ / ⟨Δd, Δd⟩.
//
// The products need only a sample of L⁻¹·mismatch from high in the elimination
// tree, where the whole network's mismatch gathers, so γ costs almost nothing.
//
// Reference: Walker and Ni, SIAM J. Numer. Anal. 49(4), 2011.
type mixer struct {
	weights [Width]float32 // −γ
	memory  []pairs        // e
	last    [Width][]sparse.Pair
}

// forget has a lane take a plain step next.
func (m *mixer) forget(lane int) { m.weights[lane], m.last[lane] = 0, m.last[lane][:0] }

// weigh sets a lane's weight from y at these positions, which stay the same until it is forgotten.
func (m *mixer) weigh(lane int, y []pairs, sample []int32) {
	lane &= Width - 1
	if len(m.last[lane]) == 0 {
		for _, k := range sample {
			m.last[lane] = append(m.last[lane], y[k].at(lane))
		}
		return
	}
	var along, size float64
	last := m.last[lane][:len(sample)]
	for i, k := range sample {
		x := y[k].at(lane)
		change := x.Sub(last[i])
		along, size, last[i] = along+(x.P*change.P+x.Q*change.Q), size+(change.P*change.P+change.Q*change.Q), x
	}
	if m.weights[lane] = 0; size > 0 {
		m.weights[lane] = float32(-along / size)
	}
}
