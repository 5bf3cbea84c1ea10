package powerflow

import (
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
)

// group sums the sources of one node, in MW and Mvar.
type group struct {
	free, minQ, maxQ, fixedQ  float64 // the sources that hold the voltage, their range, and what the others give
	middle                    float64 // of that range, summed source by source to keep its digits
	p, slacks, slackP, weight float64
}

// groupSources returns each source's group.
func groupSources(c *circuit.Circuit) []*group {
	of, all, at := make([]*group, len(c.Sources)), make([]group, len(c.Sources)), make([]int32, len(c.Kind))
	for i := range c.Sources {
		source := &c.Sources[i]
		if at[source.Node] == 0 {
			at[source.Node] = int32(i + 1)
		}
		g := &all[at[source.Node]-1]
		of[i] = g
		g.p += source.P
		if source.Slack {
			g.slacks, g.slackP, g.weight = g.slacks+1, g.slackP+source.P, g.weight+source.Weight
		}
		if source.Limited {
			g.fixedQ += source.Q
		} else {
			g.free, g.minQ, g.maxQ, g.middle = g.free+1, g.minQ+source.MinQ, g.maxQ+source.MaxQ, g.middle+(source.MinQ+source.MaxQ)/2
		}
	}
	return of
}

// share returns a source's part of what its node needs. As in pandapower, slacks
// share active power by weight (equally in DC), and every source stands at the
// same fraction of its reactive range.
func (g *group) share(source *circuit.Source, needed complex128, ac bool) complex128 {
	p, q := source.P, imag(needed)-g.fixedQ
	switch surplus := real(needed) - g.p; {
	case !source.Slack:
	case !ac:
		p += surplus / g.slacks
	case g.weight > 0:
		p += surplus * source.Weight / g.weight
	default:
		p = (surplus + g.slackP) / g.slacks
	}
	switch {
	case source.Limited:
		q = source.Q
	case g.free > 1 && g.maxQ > g.minQ:
		q = (source.MinQ+source.MaxQ)/2 + (q-g.middle)*(source.MaxQ-source.MinQ)/(g.maxQ-g.minQ)
	default:
		q /= g.free
	}
	return complex(p, q)
}

// outputs returns what each source injects, from what its node is short of.
func (s *state) outputs() []complex128 {
	if s.point.Output != nil {
		return s.point.Output
	}
	outputs := make([]complex128, len(s.Sources))
	for i, g := range groupSources(s.Circuit) {
		outputs[i] = g.share(&s.Sources[i], s.balance[s.Sources[i].Node], s.ac)
	}
	return outputs
}

func (s *state) sourceResults() {
	grids, gens, wards := s.powers("ext_grid"), s.powers("gen"), s.powers("xward")
	va, vm := gens.AddNumbers("va_degree"), gens.AddNumbers("vm_pu")
	links := s.newTable("dcline")
	from, to := addFlows(links, "from"), addFlows(links, "to")
	loss := links.AddNumbers("pl_mw")
	from.addVoltages(links, "from")
	to.addVoltages(links, "to")
	for i, output := range s.Outputs {
		source := &s.Sources[i]
		row, node := source.Row, source.Node
		if s.Kind[node] == perunit.Dead {
			s.LostGenerationMW += source.P
			continue
		}
		switch source.Table {
		case "ext_grid":
			grids.add(row, output)
			s.consume(source.BusRow, -output)
		case "gen":
			gens.add(row, output)
			s.consume(source.BusRow, -output)
			vm[row], va[row] = s.vm[node], s.va[node]
		case "dcline": // like a branch, it is no part of a bus's power
			end := &from
			if source.ToEnd {
				end = &to
			}
			end.p[row], end.q[row], end.vm[row], end.va[row] = -real(output), -imag(output), s.vm[node], s.va[node]
			loss[row] -= real(output)
			s.OtherLoss -= complex(real(output), 0)
			s.balance[node] -= output
		default: // an xward gives reactive power at its inner bus, and its part of a distributed slack at the outer
			s.balance[node] -= complex(0, imag(output))
			wards.add(row, complex(-real(output), 0))
			s.consume(source.BusRow, complex(-real(output), 0))
		}
	}
}
