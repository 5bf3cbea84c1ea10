package assemble

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/network"
)

// Line is a π section, in per unit of its buses' base voltages.
type Line struct {
	Name     string
	From, To int
	// Y is the whole shunt admittance that the ends share. YFrom and YTo are what each has besides.
	Z, Y, YFrom, YTo complex128
	KA, KM           float64 // zero if not known
	InService        bool
	OpenFrom, OpenTo bool
}

// leastReactance stands for none, where a branch cannot become a switch.
const leastReactance = 1e-6

// Line adds a line, or a switch if it has no impedance.
func (b *Builder) Line(l Line) *Row {
	kv, closed := b.KV(l.From), l.InService && !l.OpenFrom && !l.OpenTo
	if l.Z == 0 && l.Y == 0 && l.YFrom == 0 && l.YTo == 0 && kv == b.KV(l.To) {
		b.Mention("a branch with no impedance is a switch", l.Name)
		return b.Switch(l.Name, l.From, l.To, closed)
	}
	if closed {
		b.link(l.From, l.To)
	}
	km, ohm := cmp.Or(l.KM, 1), kv*kv/b.Net.SnMVA
	z := b.nonZero(l.Z, l.Name)
	r := b.Add("line").Text("name", l.Name).Integer("from_bus", l.From).Integer("to_bus", l.To).Number("length_km", km).
		Number("r_ohm_per_km", real(z)*ohm/km).Number("x_ohm_per_km", imag(z)*ohm/km).
		Number("c_nf_per_km", imag(l.Y)/ohm/(2*math.Pi*b.Net.FHz)*1e9/km).Number("g_us_per_km", real(l.Y)/ohm*1e6/km).
		Number("max_i_ka", Positive(l.KA)).Number("max_loading_percent", LoadingLimit(l.KA)).
		Number("df", 1).Integer("parallel", 1).Flag("in_service", l.InService)
	b.addEnd(r, "l", "from", l.From, l.YFrom, l.OpenFrom)
	b.addEnd(r, "l", "to", l.To, l.YTo, l.OpenTo)
	return r
}

func (b *Builder) nonZero(z complex128, name string) complex128 {
	if z != 0 {
		return z
	}
	b.Mention("a branch with no impedance is given a reactance of 1e-6 p.u.", name)
	return complex(0, leastReactance)
}

// addEnd gives one end of a branch its own admittance, and its open switch.
func (b *Builder) addEnd(r *Row, et, side string, bus int, y complex128, open bool) {
	if y != 0 {
		p, q := network.EndShuntFields(side)
		r.Number(p, real(y)*b.Net.SnMVA).Number(q, -imag(y)*b.Net.SnMVA)
	}
	if open {
		b.addSwitch("", et, bus, r.Index(), false)
	}
}

// Switch adds a switch between two buses.
func (b *Builder) Switch(name string, from, to int, closed bool) *Row {
	if closed {
		b.link(from, to)
		b.buses[from].node.join(&b.buses[to].node)
	}
	return b.addSwitch(name, "b", from, to, closed)
}

func (b *Builder) addSwitch(name, et string, bus, element int, closed bool) *Row {
	return b.Add("switch").Text("name", name).Integer("bus", bus).Integer("element", element).Text("et", et).Flag("closed", closed).Number("z_ohm", 0)
}

// Winding is an ideal transformer between a bus and a transformer's impedance.
type Winding struct {
	Bus int
	// The bus voltage, in per unit of its base, is Ratio times the inner voltage and leads it by Degrees.
	Ratio, Degrees float64
	Y              complex128 // at the bus
	MVA            float64    // zero if not rated
	Open           bool
	Tap            *Tap // the part of Ratio that a tap changer gives, if any
}

// Tap is a tap changer with even steps.
type Tap struct{ Position, Neutral, Min, Max, StepPercent float64 }

func (t *Tap) ratio() float64 { return 1 + (t.Position-t.Neutral)*t.StepPercent/100 }

// Transformer adds one with two or three windings. z holds the per-unit
// impedance between windings 1 and 2 and, if there are three, 2 and 3, then 3 and 1.
func (b *Builder) Transformer(name string, windings []Winding, z []complex128, inService bool) *Row {
	order := []int{0, 1, 2}[:len(windings)]
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(b.KV(windings[j].Bus), b.KV(windings[i].Bus)) })
	kind, et, sides := "trafo", "t", []string{"hv", "lv"}
	if len(windings) == 3 {
		kind, et, sides = "trafo3w", "t3", []string{"hv", "mv", "lv"}
	}
	r, tapped := b.Add(kind).Text("name", name), false
	for i, side := range sides {
		w := &windings[order[i]]
		kv := w.Ratio * b.KV(w.Bus)
		if tap := w.Tap; tap != nil && !tapped && tap.ratio() > 0 { // the ratios of further changers stay in the rated voltage
			kv, tapped = kv/tap.ratio(), true
			r.Text("tap_side", side).Text("tap_changer_type", "Ratio").Number("tap_pos", tap.Position).Number("tap_neutral", tap.Neutral).
				Number("tap_min", min(tap.Min, tap.Position)).Number("tap_max", max(tap.Max, tap.Position)).Number("tap_step_percent", tap.StepPercent)
		}
		r.Integer(side+"_bus", w.Bus).Number("vn_"+side+"_kv", kv)
		b.addEnd(r, et, side, w.Bus, w.Y, w.Open)
		for _, other := range windings[:order[i]] {
			if inService && !w.Open && !other.Open {
				b.link(w.Bus, other.Bus)
			}
		}
	}
	leakage := func(side string, z complex128, mva float64) {
		z = b.nonZero(z, name)
		r.Number("vk"+side+"_percent", math.Copysign(cmplx.Abs(z), imag(z))*mva/b.Net.SnMVA*100).Number("vkr"+side+"_percent", real(z)*mva/b.Net.SnMVA*100)
	}
	hv := windings[order[0]]
	r.Number("pfe_kw", 0).Number("i0_percent", 0).Number("max_loading_percent", 100).Flag("in_service", inService)
	if len(windings) == 2 {
		rating := cmp.Or(windings[0].MVA, windings[1].MVA)
		leakage("", z[0], cmp.Or(rating, b.Net.SnMVA))
		return r.Number("sn_mva", cmp.Or(rating, b.Net.SnMVA)).Flag("unrated", rating == 0).Number("max_loading_percent", LoadingLimit(rating)).
			Number("shift_degree", hv.Degrees-windings[order[1]].Degrees).Number("df", 1).Integer("parallel", 1)
	}
	mva := func(w int) float64 { return cmp.Or(windings[w].MVA, b.Net.SnMVA) }
	for i, side := range sides {
		own, next := order[i], order[(i+1)%3]
		third := 3 - own - next
		leakage("_"+side, z[(third+1)%3], min(mva(own), mva(next)))
		r.Number("sn_"+side+"_mva", mva(own)).Flag("unrated_"+side, windings[own].MVA == 0)
		if i > 0 {
			r.Number("shift_"+side+"_degree", hv.Degrees-windings[own].Degrees)
		}
	}
	return r
}
