package matpower

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/formats/flat"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
)

// Write writes a case file whose function has this name, and returns what the format could not keep.
func Write(w io.Writer, net *network.Network, name string) (notes []string, err error) {
	c, err := flat.New(net, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	branches := branchRows(c) // before the buses, whose shunts it adds to
	buses, names := busRows(c)
	out := bufio.NewWriter(w)
	name = regexp.MustCompile(`\W`).ReplaceAllString(name, "_")
	if name == "" || !isLetter(name[0]) {
		name = "case_" + name
	}
	fmt.Fprintf(out, "function mpc = %s\nmpc.version = '2';\nmpc.baseMVA = %v;\n", name, net.SnMVA)
	writeMatrix(out, "bus", buses)
	writeMatrix(out, "gen", generatorRows(c))
	writeMatrix(out, "branch", branches)
	if costs := costRows(c); costs != nil {
		writeMatrix(out, "gencost", costs)
	}
	fmt.Fprint(out, "\nmpc.bus_name = {\n")
	quote := strings.NewReplacer("'", "''", "\n", " ", "\r", " ")
	for _, name := range names {
		fmt.Fprintf(out, "\t'%s';\n", quote.Replace(name))
	}
	fmt.Fprint(out, "};\n")
	return c.Lines(), out.Flush()
}

func writeMatrix(out *bufio.Writer, name string, rows [][]float64) {
	fmt.Fprintf(out, "\n%%\t%s\nmpc.%s = [\n", strings.Join(strings.Fields(strings.NewReplacer("*", "", "?", "", "|", "").Replace(layouts[name])), "\t"), name)
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for _, row := range rows {
		for _, x := range append(row, make([]float64, width-len(row))...) {
			fmt.Fprint(out, "\t", strings.TrimPrefix(strconv.FormatFloat(x+0, 'g', -1, 64), "+"))
		}
		fmt.Fprint(out, ";\n")
	}
	fmt.Fprint(out, "];\n")
}

func busRows(c *flat.Case) (rows [][]float64, names []string) {
	loads, shunts := make([]complex128, len(c.Buses)), make([]complex128, len(c.Buses))
	for _, l := range c.Loads {
		if loads[l.Node] += l.S + (perunit.ZIP{I: l.I, Z: l.Z}).Change(c.Buses[l.Node].Vm); l.I != 0 || l.Z != 0 {
			c.Warn("voltage-dependent loads are written as constant at their solved power", fmt.Sprint("bus ", c.Buses[l.Node].Index))
		}
	}
	for _, s := range c.Shunts {
		shunts[s.Node] += s.S
	}
	for node, b := range c.Buses {
		if int(b.Node) != node {
			c.Warn("buses that closed switches join are written as the first of them", fmt.Sprint("bus ", b.Index))
			continue
		}
		rows = append(rows, []float64{float64(b.Index), float64(b.Type), real(loads[node]), imag(loads[node]), real(shunts[node]), 0 - imag(shunts[node]),
			b.Area, b.Vm, b.Degrees, b.KV, b.Zone, b.MaxVm, b.MinVm})
		names = append(names, b.Name)
	}
	return rows, names
}

func generatorRows(c *flat.Case) (rows [][]float64) {
	const columns = 21
	if len(c.Remotes) > 0 {
		c.Warn("machines that hold a remote voltage are written as holding their own at its solved value", "")
	}
	for _, m := range c.Machines {
		none := math.Inf(1)
		row := []float64{float64(c.Buses[m.Node].Index), flat.Or(m.P, 0), m.Q, flat.Or(m.MaxQ, none), flat.Or(m.MinQ, -none), flat.Or(m.Vm, 1),
			flat.Or(m.MVA, c.BaseMVA), assemble.Bit(m.InService), flat.Or(m.MaxP, none), flat.Or(m.MinP, -none)}
		rows = append(rows, append(row, make([]float64, columns-len(row))...))
	}
	return rows
}

func branchRows(c *flat.Case) (rows [][]float64) {
	angles := map[string][2][]float64{}
	for _, name := range []string{"line", "trafo"} {
		angles[name] = [2][]float64{c.Net.Table(name).FloatsOr("min_angle_degree", -360), c.Net.Table(name).FloatsOr("max_angle_degree", 360)}
	}
	for i := range c.Sections {
		b := &c.Sections[i]
		charging, ratio, limits := imag(b.YFrom+b.YTo), b.Ratio, [2]float64{-360, 360}
		c.Ground(b, b.From, perunit.Scale(b.YFrom-complex(0, charging/2), 1/(ratio*ratio)))
		c.Ground(b, b.To, b.YTo-complex(0, charging/2))
		if !b.Transformer {
			ratio = 0
		}
		if given, ok := angles[b.Table]; ok {
			limits = [2]float64{given[0][b.Row], given[1][b.Row]}
		}
		rows = append(rows, []float64{float64(c.Buses[b.From].Index), float64(c.Buses[b.To].Index), real(b.Z), imag(b.Z), charging, b.MVA, 0, 0,
			ratio, b.Shift * 180 / math.Pi, assemble.Bit(b.Active), limits[0], limits[1]})
	}
	return rows
}

// costRows returns the cost of each machine's active power, or nil if none has one.
func costRows(c *flat.Case) (rows [][]float64) {
	costs := map[element][]float64{}
	t := c.Net.Table("poly_cost")
	indices, c0, c1, c2 := t.Floats("element"), t.FloatsOr("cp0_eur", 0), t.FloatsOr("cp1_eur_per_mw", 0), t.FloatsOr("cp2_eur_per_mw2", 0)
	for row, et := range t.Texts("et") {
		costs[element{et, int(indices[row])}] = []float64{2, 0, 0, 3, c2[row], c1[row], c0[row]}
	}
	lost := slices.ContainsFunc(slices.Concat(t.FloatsOr("cq1_eur_per_mvar", 0), t.FloatsOr("cq2_eur_per_mvar2", 0)), func(x float64) bool { return x != 0 })
	t = c.Net.Table("pwl_cost")
	indices, offsets, points, power := t.Floats("element"), t.FloatsOr("offset_eur", 0), t.Texts("points"), t.Texts("power_type")
	for row, et := range t.Texts("et") {
		var segments [][3]float64
		if json.Unmarshal([]byte(points[row]), &segments) != nil || len(segments) == 0 || power[row] == "q" {
			lost = true
			continue
		}
		cost := []float64{1, 0, 0, float64(len(segments) + 1), segments[0][0], offsets[row] + segments[0][0]*segments[0][2]}
		for _, s := range segments {
			cost = append(cost, s[1], cost[len(cost)-1]+(s[1]-s[0])*s[2])
		}
		costs[element{et, int(indices[row])}] = cost
	}
	found := 0
	for _, m := range c.Machines {
		cost := costs[element{m.Table, m.Index}]
		if cost == nil || m.Table == "dcline" {
			cost = []float64{2, 0, 0, 3, 0, 0, 0}
		} else {
			found++
		}
		rows = append(rows, cost)
	}
	if lost || found < len(costs) {
		c.Warn("costs of reactive power, and of equipment that is not written as a generator, are left out", "")
	}
	if found == 0 {
		return nil
	}
	return rows
}
