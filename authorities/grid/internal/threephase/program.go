package threephase

import (
	"math/cmplx"

	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/sequence"
	"capstone/authorities/grid/internal/sparse"
)

// program is the linear half of an iteration, V = Y⁻¹·I for all three sequences, as steps
// on one array. That holds a triple for each position, then a triple of currents for each
// outlet, a triple of voltages for each outlet in delta, the slacks' voltages, and a zero.
type program struct {
	steps     []lanes.Combination
	terminals []lanes.Combination // the voltages across the outlets in delta
	across    []int32             // by outlet: the triple of the voltage across it
	currents  int32               // the first outlet's triple
	constants map[int32]complex128
	zero      int32
}

// deltaGain takes each sequence of the phase voltages to that of the voltages ab, bc and ca.
// Its conjugate takes the currents in a delta to those in the lines.
var deltaGain = sequence.Triple{0, complex(1.5, sequence.Sqrt3/2), complex(1.5, -sequence.Sqrt3/2)}

// triple returns where a node's voltages start.
func (m *model) triple(node int32) int32 { return 3 * m.pattern.Pos[node] }

// gain returns the current that an outlet gives its node for each unit of its own, in one sequence.
func (o outlet) gain(s int) complex128 {
	if o.delta {
		return cmplx.Conj(deltaGain[s])
	}
	return 1
}

func (m *model) compile() error {
	m.program = program{currents: 3 * int32(len(m.Kind)), constants: map[int32]complex128{}}
	next := m.currents + 3*int32(len(m.outlets))
	for _, o := range m.outlets {
		at := m.triple(o.node)
		if o.delta {
			for s := range int32(3) {
				m.terminals = append(m.terminals, lanes.Combination{To: next + s, A: at + s, KA: deltaGain[s], B: at + s})
			}
			at, next = next, next+3
		}
		m.across = append(m.across, at)
	}
	m.zero = next + int32(len(m.sources))
	c := compiler{model: m, holder: make([]int32, m.currents)}
	for i := range c.holder {
		c.holder[i] = m.zero
	}
	for i, s := range m.sources {
		if s.Slack {
			m.constants[next+int32(i)], c.holder[m.triple(s.Node)+1] = cmplx.Rect(m.Vm[s.Node], m.Va[s.Node]), next+int32(i)
		}
	}
	for s, net := range m.nets {
		if s == 1 && m.regulated {
			continue
		}
		lu, err := net.Factor(m.Circuit, m.pattern)
		if err != nil {
			return err
		}
		c.lu[s] = lu
	}
	m.steps = make([]lanes.Combination, 0, 6*len(m.pattern.Idx)+3*len(m.sources))
	c.gather()
	c.forward()
	c.backward()
	return nil
}

// compiler writes a program's steps. The sequences alternate, so that no step waits for the one before it.
type compiler struct {
	*model
	lu [3]*sparse.Complex // nil for a sequence that is solved otherwise
	// holder says where each entry's value is so far, which spares copying and clearing.
	holder []int32
}

// add emits x[to] = ka·x[to] + kb·x[from].
func (c *compiler) add(to int32, ka, kb complex128, from int32) {
	c.steps = append(c.steps, lanes.Combination{To: to, KA: ka, A: c.holder[to], KB: kb, B: from})
	c.holder[to] = to
}

func (c *compiler) gather() {
	for j, o := range c.outlets {
		for s, net := range c.nets {
			to, from := c.triple(o.node)+int32(s), c.currents+int32(3*j+s)
			switch {
			case c.lu[s] == nil || net.Held[o.node] || o.gain(s) == 0:
			case c.holder[to] == c.zero && !o.delta:
				c.holder[to] = from
			default:
				c.add(to, 1, o.gain(s), from)
			}
		}
	}
}

func (c *compiler) forward() {
	for slot, i := range c.pattern.Idx {
		for s, lu := range c.lu {
			if from := c.holder[3*c.pattern.Col[slot]+int32(s)]; lu != nil && from != c.zero && lu.L[slot] != 0 {
				c.add(3*i+int32(s), 1, -lu.L[slot], from)
			}
		}
	}
}

func (c *compiler) backward() {
	p := c.pattern
	for k := int32(p.Free) - 1; k >= 0; k-- {
		for s, lu := range c.lu {
			if lu == nil {
				continue
			}
			to, pivot := 3*k+int32(s), lu.D[k]
			if p.Start[k] == p.Start[k+1] {
				c.add(to, pivot, 0, c.zero)
			}
			for slot := p.Start[k]; slot < p.Start[k+1]; slot++ {
				c.add(to, pivot, -lu.U[slot], 3*p.Idx[slot]+int32(s))
				pivot = 1
			}
		}
	}
}
