package assemble

import (
	"cmp"
	"math"

	"capstone/authorities/grid/internal/network"
)

// Bus is a bus with the voltage that its file was saved with.
type Bus struct {
	Index        int
	Name         string
	KV           float64 // zero if the file is only in per unit
	MinVm, MaxVm float64
	Vm, Degrees  float64 // Vm is zero if none is stored
	InService    bool
}

type busState struct {
	Bus
	node, island set // what closed switches fuse it with, and what branches join it to
}

// set is a member of a union-find forest.
type set struct{ parent *set }

func (s *set) root() *set {
	for s.parent != nil {
		s.parent = cmp.Or(s.parent.parent, s.parent)
		s = s.parent
	}
	return s
}

func (s *set) join(other *set) {
	if a, b := s.root(), other.root(); a != b {
		b.parent = a
	}
}

func (b *Builder) link(from, to int) {
	if f, t := b.buses[from], b.buses[to]; f.InService && t.InService {
		f.island.join(&t.island)
	}
}

// Bus adds a bus. Equipment may only be added at buses that have been.
func (b *Builder) Bus(bus Bus) *Row {
	r := b.Add("bus").At(bus.Index).Text("name", bus.Name).Number("vn_kv", cmp.Or(bus.KV, 1)).
		Number("min_vm_pu", Positive(bus.MinVm)).Number("max_vm_pu", Positive(bus.MaxVm)).Flag("in_service", bus.InService)
	if bus.KV == 0 {
		r.Flag(network.PerUnitOnly, true)
		b.NoBaseVoltage(bus.Index)
	}
	if bus.Vm > 0 {
		b.Add(network.StartTable).At(bus.Index).Number("vm_pu", bus.Vm).Number("va_degree", bus.Degrees)
	}
	b.buses[bus.Index] = &busState{Bus: bus}
	return r
}

// Find returns a bus that has been added, or nil.
func (b *Builder) Find(index int) *Bus {
	if state := b.buses[index]; state != nil {
		return &state.Bus
	}
	return nil
}

// KV returns a bus's base voltage, or 1 as a stand-in for none.
func (b *Builder) KV(bus int) float64 { return cmp.Or(b.buses[bus].KV, 1) }

// KA returns the current of an apparent power at a bus's base voltage.
func (b *Builder) KA(bus int, mva float64) float64 { return mva / (math.Sqrt(3) * b.KV(bus)) }

// Load adds a load, given in MVA at 1 p.u. as its parts of constant power,
// current and impedance. Each part is a row, since they may differ in sign.
func (b *Builder) Load(name, id string, bus int, parts [3]complex128, inService bool) {
	for i, s := range parts {
		if s == 0 && (i > 0 || parts != [3]complex128{}) {
			continue
		}
		current, impedance := 100*Bit(i == 1), 100*Bit(i == 2)
		b.Add("load").Text("name", name+[...]string{"", " (constant current)", " (constant impedance)"}[i]).Text(IDField, id).
			Integer("bus", bus).Number("p_mw", real(s)).Number("q_mvar", imag(s)).
			Number("const_i_p_percent", current).Number("const_i_q_percent", current).
			Number("const_z_p_percent", impedance).Number("const_z_q_percent", impedance).Number("scaling", 1).Flag("in_service", inService)
	}
}

// Shunt adds an admittance that consumes s, in MVA at 1 p.u., for each of its steps.
func (b *Builder) Shunt(name string, bus int, s complex128, step, maxStep float64, inService bool) *Row {
	return b.Add("shunt").Text("name", name).Integer("bus", bus).Number("p_mw", real(s)).Number("q_mvar", imag(s)).
		Number("vn_kv", b.KV(bus)).Number("step", step).Number("max_step", max(step, maxStep)).Flag("in_service", inService)
}

// IDField is the column that holds a file's own identifier of an element: a
// circuit or machine identifier in RAW, and the mRID in CGMES.
const IDField = "origin_id"
