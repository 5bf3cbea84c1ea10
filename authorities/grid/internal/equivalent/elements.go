package equivalent

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/protocol"
)

// builder writes an equivalent as the patches that create its elements.
type builder struct {
	*reduction
	*outside
	patches []protocol.Patch
	bus     map[int32]any // a terminal's bus index, or a reference to a new bus
	kv      map[int32]float64
}

type arguments = map[string]any

func (b *builder) create(creator string, given arguments) (reference any) {
	id := fmt.Sprint("e", len(b.patches))
	if given["name"] == nil {
		given["name"] = network.EquivalentName
	}
	b.patches = append(b.patches, protocol.Patch{Operation: protocol.Create, ID: id, Creator: creator, Arguments: given})
	return arguments{"element_ref": id}
}

func (b *builder) mva(perUnit complex128) (p, q float64) {
	return real(perUnit) * b.BaseMVA, imag(perUnit) * b.BaseMVA
}

// build creates the equivalent. The last step makes each terminal take its
// present power, so the present state is exact whatever was neglected before.
func (b *builder) build(settings protocol.ReductionSettings) error {
	for _, node := range b.terminals {
		b.placeTerminal(node)
	}
	passive := settings.EquivalentType == "rei" || settings.WardType == "ward_admittance"
	var centres []int32
	if settings.EquivalentType == "rei" {
		centres = b.gatherInjections()
	} else if passive {
		for _, node := range b.inner {
			b.shunt[node] += b.asAdmittance(node, b.injected[node])
		}
	}
	// A centre's own admittances add up to nearly nothing, so it goes last.
	b.terminals = append(b.terminals, centres...)
	y := b.eliminate(func(int32) bool { return false })
	var held [][]complex128
	if settings.EquivalentType == "xward" {
		held = b.eliminate(func(node int32) bool { return b.Kind[node] != perunit.PQ })
	}
	if y == nil || held == nil && settings.EquivalentType == "xward" {
		return failed("the external network resonates, so its admittance matrix cannot be reduced")
	}
	for range centres {
		y, b.terminals = dropLast(y), b.terminals[:len(y)-1]
	}
	taken := b.addBranches(y)
	for i, node := range b.terminals {
		vm2, rest := perunit.SquaredAbs(b.outside.v[node]), b.injected[node]-taken[i]
		atOne := cmplx.Conj(sum(y[i]))
		if passive {
			atOne = perunit.Scale(rest, 1/vm2)
		}
		ps, qs := b.mva(rest - perunit.Scale(atOne, vm2))
		pz, qz := b.mva(atOne)
		ward := arguments{"bus": b.bus[node], "ps_mw": ps, "qs_mvar": qs, "pz_mw": pz, "qz_mvar": qz}
		switch settings.EquivalentType {
		case "rei":
			b.create("shunt", arguments{"bus": b.bus[node], "p_mw": pz, "q_mvar": qz, "vn_kv": b.kv[node]})
		case "xward":
			// The support of the external generators: what more flows to earth when they hold their voltage.
			susceptance := max(-imag(sum(held[i])-sum(y[i])), 1e-6*cmplx.Abs(y[i][i]), 1e-12)
			ward["r_ohm"], ward["x_ohm"], ward["vm_pu"] = 0.0, b.BaseOhm(node)/susceptance, math.Sqrt(vm2)
			b.create("xward", ward)
		default:
			b.create("ward", ward)
		}
	}
	return nil
}

func sum(row []complex128) (total complex128) {
	for _, y := range row {
		total += y
	}
	return total
}

// placeTerminal picks a node's bus, on the boundary if it has one there.
func (b *builder) placeTerminal(node int32) {
	chosen := int(node)
	for row := chosen; row < len(b.areas) && b.areas[chosen] != boundary; row++ {
		if b.NodeOf[row] == node && b.areas[row] == boundary {
			chosen = row
		}
	}
	b.bus[node], b.kv[node] = float64(b.buses.Index[chosen]), b.BaseKV[node]
}

// gatherInjections makes the REI buses for loads, for fixed generation and for
// generators that hold a voltage, and returns the centres of their stars.
func (b *builder) gatherInjections() (centres []int32) {
	loads, fixed, holding := map[int32]complex128{}, map[int32]complex128{}, map[int32]complex128{}
	scheduled := slices.Clone(b.Power)
	for _, s := range b.Sources {
		scheduled[s.Node] -= complex(s.P/b.BaseMVA, 0)
	}
	for _, node := range b.inner {
		own := b.injected[node]
		if b.Kind[node] != perunit.PQ {
			own, holding[node] = scheduled[node], own-scheduled[node]
		} else if scheduled[node] == 0 {
			continue
		}
		if real(own) > 0 {
			fixed[node] = own
		} else {
			loads[node] = own
		}
	}
	for i, powers := range []map[int32]complex128{loads, fixed, holding} {
		terminal, centre, ok := b.gather(powers)
		if !ok {
			for node, power := range powers {
				b.shunt[node] += b.asAdmittance(node, power)
			}
			continue
		}
		creator := []string{"load", "sgen", "gen"}[i]
		b.kv[terminal] = b.kv[b.terminals[0]]
		b.bus[terminal] = b.create("bus", arguments{"vn_kv": b.kv[terminal], "name": "equivalent " + creator})
		b.terminals, centres = append(b.terminals, terminal), append(centres, centre)
		p, q := b.mva(b.injected[terminal])
		b.create(creator, []arguments{
			{"bus": b.bus[terminal], "p_mw": -p, "q_mvar": -q}, {"bus": b.bus[terminal], "p_mw": p, "q_mvar": q},
			{"bus": b.bus[terminal], "p_mw": p, "vm_pu": cmplx.Abs(b.outside.v[terminal]), "controllable": false}}[i])
	}
	return centres
}

// addBranches joins each pair of terminals, and returns the power that those branches take at each.
func (b *builder) addBranches(y [][]complex128) []complex128 {
	taken, v := make([]complex128, len(y)), b.outside.v
	for i, from := range b.terminals {
		for j, to := range b.terminals[:i] {
			there, back := -y[i][j], -y[j][i]
			if least := 1e-8 * min(cmplx.Abs(y[i][i]), cmplx.Abs(y[j][j])); cmplx.Abs(there) <= least || cmplx.Abs(back) <= least {
				continue
			}
			if shift := b.clock[from] - b.clock[to]; math.Abs(shift) > 1e-9 {
				there = (there + back) / 2
				back = there
				b.addTransformer(from, to, 1/there, shift)
			} else {
				b.create("impedance", arguments{"from_bus": b.bus[to], "to_bus": b.bus[from], "sn_mva": b.BaseMVA,
					"rft_pu": real(1 / back), "xft_pu": imag(1 / back), "rtf_pu": real(1 / there), "xtf_pu": imag(1 / there)})
			}
			taken[i] += v[from] * cmplx.Conj(there*(v[from]-v[to]))
			taken[j] += v[to] * cmplx.Conj(back*(v[to]-v[from]))
		}
	}
	return taken
}

func (b *builder) addTransformer(hv, lv int32, z complex128, shift float64) {
	if b.kv[hv] < b.kv[lv] {
		hv, lv, shift = lv, hv, -shift
	}
	b.create("transformer_from_parameters", arguments{
		"hv_bus": b.bus[hv], "lv_bus": b.bus[lv], "vn_hv_kv": b.kv[hv], "vn_lv_kv": b.kv[lv], "sn_mva": b.BaseMVA, "unrated": true,
		"vk_percent": math.Copysign(100*cmplx.Abs(z), imag(z)), "vkr_percent": 100 * real(z), "pfe_kw": 0.0, "i0_percent": 0.0,
		"shift_degree": math.Round(shift * 180 / math.Pi),
	})
}

// keepDCEnds stands a generator in for the kept end of each DC line whose other end goes.
func (b *builder) keepDCEnds() {
	for i, s := range b.Sources {
		if s.Table != "dcline" || !b.kept[s.Node] {
			continue
		}
		if s.ToEnd && !b.kept[b.Sources[i-1].Node] || !s.ToEnd && !b.kept[b.Sources[i+1].Node] {
			b.create("gen", arguments{"bus": float64(b.buses.Index[s.BusRow]), "p_mw": s.P, "vm_pu": b.Vm[s.Node], "controllable": false})
		}
	}
}

// holdBoundary stands an external grid in for the internal network at each boundary bus.
func (b *builder) holdBoundary() {
	held := map[int32]bool{}
	for _, s := range b.Sources {
		held[s.Node] = held[s.Node] || s.Slack && b.areas[s.BusRow] == boundary
	}
	for row, a := range b.areas {
		if node := b.NodeOf[row]; a == boundary && !held[node] {
			held[node] = true
			v := b.reduction.v[node]
			angle := b.clock[node] + math.Remainder(cmplx.Phase(v)-b.clock[node], 2*math.Pi)
			b.create("ext_grid", arguments{"bus": float64(b.buses.Index[row]), "vm_pu": cmplx.Abs(v), "va_degree": angle * 180 / math.Pi})
		}
	}
	b.note("external grids hold the boundary at its present voltages, in place of the internal network")
}
