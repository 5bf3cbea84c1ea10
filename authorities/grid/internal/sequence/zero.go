package sequence

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
)

// Earthing is the best path to earth that a node has in the zero sequence.
type Earthing uint8

// A Leaking node reaches earth only through capacitances and the like.
const (
	Floating Earthing = iota
	Leaking
	Earthed
)

// Zero is the zero-sequence network.
type Zero struct {
	Network
	Earthing []Earthing // by node
	// Feeders holds the admittance of each of the options' feeders, which Shunt includes.
	Feeders []complex128

	c       *circuit.Circuit
	data    *Data
	options ZeroOptions
	through []perunit.Branch // active where zero-sequence current passes from end to end
}

// ZeroOptions holds what differs between the studies.
type ZeroOptions struct {
	Case    string
	Feeders []Feeder
	// Shunt is further admittance to earth, by node.
	Shunt []complex128
	// Heating multiplies each line's resistance. It may be nil.
	Heating []float64
	// Correction multiplies the leakage of each trafo, and PairCorrection that of each
	// pair of windings of a trafo3w. They may be nil.
	Correction     []float64
	PairCorrection [][3]float64
}

// NewZero builds the zero-sequence network. It is usable if d.Err() is nil.
func NewZero(c *circuit.Circuit, d *Data, options ZeroOptions) *Zero {
	z := &Zero{c: c, data: d, options: options, Earthing: make([]Earthing, len(c.Kind)), through: slices.Clone(c.Branches)}
	z.Ports, z.Shunt = make([]perunit.TwoPort, len(c.Branches)), slices.Clone(options.Shunt)
	for node, y := range z.Shunt {
		if y != 0 {
			z.Earthing[node] = Leaking
		}
	}
	z.addFeeders()
	z.addLines()
	z.addTransformers()
	z.addThreeWindings()
	z.addImpedances()
	// Switches and the like are the same in every sequence.
	for i := c.First["impedance"] + c.Net.Table("impedance").Len(); i < len(c.Branches); i++ {
		if c.Branches[i].Active {
			z.connect(i)
		}
	}
	view := *c
	view.Branches = z.through
	islands := view.Islands()
	for node, island := range islands {
		z.Earthing[island] = max(z.Earthing[island], z.Earthing[node])
	}
	for node, island := range islands {
		z.Earthing[node] = z.Earthing[island]
	}
	return z
}

// HoldBelow keeps at zero the voltage of every node that is earthed less well than this.
func (z *Zero) HoldBelow(least Earthing) {
	z.Held = make([]bool, len(z.Earthing))
	for node, earthing := range z.Earthing {
		z.Held[node] = earthing < least
	}
}

func (z *Zero) earth(node int32, how Earthing) { z.Earthing[node] = max(z.Earthing[node], how) }

// connect lets current pass through a branch, as z.through now models it.
func (z *Zero) connect(i int) {
	b := &z.through[i]
	if z.Ports[i] = b.TwoPort(); b.YFrom != 0 || b.YTo != 0 {
		z.earth(b.From, Leaking)
	}
}

func (z *Zero) addFeeders() {
	t, rows := z.c.Net.Table("ext_grid"), []int(nil)
	for _, feeder := range z.options.Feeders {
		rows = append(rows, feeder.Row)
	}
	x0x, r0x0 := z.data.Need(t, "x0x_"+z.options.Case, rows), z.data.Need(t, "r0x0_"+z.options.Case, rows)
	for _, feeder := range z.options.Feeders {
		x := x0x[feeder.Row] * imag(feeder.Z)
		y := perunit.Reciprocal(complex(r0x0[feeder.Row]*x, x))
		z.Shunt[feeder.Node], z.Feeders = z.Shunt[feeder.Node]+y, append(z.Feeders, y)
		z.earth(feeder.Node, Earthed)
	}
}

func (z *Zero) addLines() {
	t, first := z.c.Net.Table("line"), z.c.First["line"]
	rows, length, parallel := Active(z.c, t), t.Floats("length_km"), t.FloatsOr("parallel", 1)
	r, x, capacitance := z.data.Need(t, "r0_ohm_per_km", rows), z.data.Need(t, "x0_ohm_per_km", rows), z.data.Need(t, "c0_nf_per_km", rows)
	for _, row := range rows {
		b, resistance := &z.through[first+row], r[row]
		if z.options.Heating != nil {
			resistance *= z.options.Heating[row]
		}
		if resistance == 0 && x[row] == 0 {
			z.data.Bad.Add(t, row, "x0_ohm_per_km", "the line has no zero-sequence impedance")
		}
		z.c.ModelLine(b, complex(resistance, x[row]), 0, capacitance[row], length[row], parallel[row])
		z.connect(first + row)
	}
}

func (z *Zero) addImpedances() {
	t, first := z.c.Net.Table("impedance"), z.c.First["impedance"]
	rows := Active(z.c, t)
	r, x, mva := z.data.Need(t, "rft0_pu", rows), z.data.Need(t, "xft0_pu", rows), t.Floats("sn_mva")
	rBack, xBack := t.Floats("rtf0_pu"), t.Floats("xtf0_pu")
	gf, bf, gt, bt := t.FloatsOr("gf0_pu", 0), t.FloatsOr("bf0_pu", 0), t.FloatsOr("gt0_pu", 0), t.FloatsOr("bt0_pu", 0)
	for _, row := range rows {
		b, base := &z.through[first+row], z.c.BaseMVA/mva[row]
		b.Z, b.ZAsym = perunit.Scale(complex(r[row], x[row]), base), 0
		if !math.IsNaN(rBack[row] + xBack[row]) {
			b.ZAsym = perunit.Scale(complex(rBack[row], xBack[row]), base) - b.Z
		}
		b.YFrom, b.YTo = perunit.Scale(complex(gf[row], bf[row]), 1/base), perunit.Scale(complex(gt[row], bt[row]), 1/base)
		z.connect(first + row)
	}
}
