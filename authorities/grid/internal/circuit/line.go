package circuit

import (
	"math"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

func (c *Circuit) addLines() {
	t := c.Net.Table("line")
	from, to, length := t.Floats("from_bus"), t.Floats("to_bus"), t.Floats("length_km")
	r, x, capacitance := t.Floats("r_ohm_per_km"), t.Floats("x_ohm_per_km"), t.Floats("c_nf_per_km")
	g, parallel := t.FloatsOr("g_us_per_km", 0), t.FloatsOr("parallel", 1)
	omega := 2 * math.Pi * c.Net.FHz
	c.First[t.Name] = len(c.Branches)
	for row, on := range network.InService(t) {
		b := perunit.Branch{From: c.Node(from[row]), To: c.Node(to[row]), Ratio: 1, Active: on != 0}
		baseOhm := c.BaseKV[b.From] * c.BaseKV[b.From] / c.BaseMVA
		b.Z = perunit.Scale(complex(r[row], x[row]), length[row]/(baseOhm*parallel[row]))
		b.YFrom = perunit.Scale(complex(g[row]*1e-6, omega*capacitance[row]*1e-9), baseOhm*length[row]*parallel[row]/2)
		b.YTo = b.YFrom
		if b.Active && b.Z == 0 {
			c.problems.Add(t, row, "x_ohm_per_km", "the line has no impedance; use a switch")
		}
		// A line to a bus that is out of service stays charged from its other end.
		if fromOff, toOff := c.Kind[b.From] == perunit.Dead, c.Kind[b.To] == perunit.Dead; b.Active && fromOff && !toOff {
			c.detach(&b.From)
		} else if b.Active && toOff && !fromOff {
			c.detach(&b.To)
		}
		c.Branches = append(c.Branches, b)
	}
}
