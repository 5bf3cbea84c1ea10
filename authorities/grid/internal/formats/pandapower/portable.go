package pandapower

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/catalog"
	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/kernel/table"
)

// standsFor marks a shunt that gives pandapower an admittance which belongs to
// a branch, in a column that pandapower does not read. Our reader drops it again.
const standsFor = "stands_for"

// portable returns a network's tables as pandapower needs them, and notes on what it will not follow.
func portable(net *network.Network) (tables []*table.Table, notes []string) {
	var report assemble.Report
	net = withSolvedSetPoints(net, &report)
	shunts := stack(net.Table("shunt"), standIns(net, &report))
	for _, t := range append(slices.DeleteFunc(slices.Clone(net.Tables), func(t *table.Table) bool { return t.Name == "shunt" }), shunts) {
		if t.Name == network.StartTable {
			t = &table.Table{Name: "res_bus", Index: t.Index, Columns: slices.Concat(t.Columns,
				[]*table.Column{{Name: "p_mw", Floats: t.Floats("p_mw")}, {Name: "q_mvar", Floats: t.Floats("q_mvar")}})}
		}
		if t.Len() > 0 && !slices.Contains([]string{network.SourceTable, network.OptionsTable, network.TypesTable}, t.Name) {
			tables = append(tables, complete(t))
		}
	}
	return tables, report.Lines()
}

// withSolvedSetPoints gives each machine that holds a remote voltage the vm_pu that does so.
func withSolvedSetPoints(net *network.Network, report *assemble.Report) *network.Network {
	if net.Table("gen").Column(network.RegulatedBus) == nil && net.Table("ext_grid").Column(network.RegulatedBus) == nil {
		return net
	}
	report.Warn("pandapower does not follow regulated_bus, and holds each machine's own bus at the vm_pu of the present state", "")
	c, err := powerflow.Build(net, circuit.Options{})
	if err != nil {
		return net
	}
	solution := powerflow.Solve(c, powerflow.Options{})
	for _, name := range []string{"gen", "ext_grid"} {
		vm := slices.Clone(net.Table(name).Floats("vm_pu"))
		for _, source := range solution.Circuit.Sources {
			if source.Table == name && solution.Converged {
				vm[source.Row] = solution.Circuit.Vm[source.Node]
			}
		}
		net = net.With(name, &table.Column{Name: "vm_pu", Floats: vm})
	}
	return net
}

// complete gives a table every column that pandapower expects, with its defaults.
func complete(t *table.Table) *table.Table {
	whole := table.New(t.Name, t.Index)
	whole.Columns = slices.Clone(t.Columns)
	defaults := map[string]any{}
	for _, f := range slices.Concat(catalog.Arguments(t.Name), catalog.Arguments(strings.Replace(t.Name, "trafo", "transformer", 1)+"_from_parameters")) {
		defaults[f.Name] = f.Default
	}
	if t.Name == "gen" { // as an optimal power flow takes it, though the creator leaves it null
		defaults["controllable"] = true
	}
	for _, f := range catalog.Columns(t.Name) {
		if f.Type.IsText() && t.Column(f.Name) == nil {
			whole.Add(f.Name, f.Type)
		} else if old := t.Column(f.Name); !f.Type.IsText() && (old == nil || old.Type == table.Boolean) {
			fallback, isNumber := defaults[f.Name].(float64)
			if f.Type == table.Boolean {
				fallback = assemble.Bit(defaults[f.Name] == true)
			} else if !isNumber {
				fallback = math.NaN()
			}
			whole.Columns = append(slices.DeleteFunc(whole.Columns, func(c *table.Column) bool { return c == old }),
				&table.Column{Name: f.Name, Type: f.Type, Floats: t.FloatsOr(f.Name, fallback)})
		}
	}
	return whole
}

// standIns returns a shunt for each admittance at a branch's end that pandapower's columns do not give.
func standIns(net *network.Network, report *assemble.Report) *table.Table {
	b, bare := assemble.New("", net.SnMVA, net.FHz), net
	for _, name := range network.RatedBranches {
		for _, c := range net.Table(name).Columns {
			if c.Name == "charging_percent" || strings.HasPrefix(c.Name, "shunt_") {
				bare = bare.With(name, &table.Column{Name: c.Name, Floats: make([]float64, len(c.Floats))})
			}
		}
	}
	if bare == net {
		return table.New("shunt", nil)
	}
	with, _ := circuit.Build(net, circuit.Options{}) // its branches are right whatever else is wrong
	without, _ := circuit.Build(bare, circuit.Options{})
	buses, next := net.Table("bus"), slices.Max(append([]int{-1}, net.Table("shunt").Index...))+1
	for i, branch := range with.Branches {
		ends := [2]complex128{perunit.Scale(branch.YFrom-without.Branches[i].YFrom, 1/(branch.Ratio*branch.Ratio)), branch.YTo - without.Branches[i].YTo}
		for end, node := range [2]int32{branch.From, branch.To} {
			if ends[end] == 0 || !branch.Active {
				continue
			}
			kind, row := with.Element(i)
			owner := fmt.Sprint(kind, " ", net.Table(kind).Index[row])
			if int(node) >= buses.Len() {
				report.Warn("pandapower will not see the admittance at an open end", owner)
				continue
			}
			report.Warn("pandapower sees the admittances at a branch's ends as shunts, which stay in when the branch is out", owner)
			b.Add("shunt").At(next).Text("name", "end of "+owner).Integer("bus", buses.Index[node]).Number("p_mw", real(ends[end])*net.SnMVA).
				Number("q_mvar", -imag(ends[end])*net.SnMVA).Number("vn_kv", with.BaseKV[node]).Number("step", 1).Number("max_step", 1).
				Flag("in_service", true).Text(standsFor, owner)
			next++
		}
	}
	return b.Finish().Table("shunt")
}

// stack returns the rows of two tables as one.
func stack(upper, lower *table.Table) *table.Table {
	if lower.Len() == 0 {
		return upper
	}
	t := table.New(upper.Name, slices.Concat(upper.Index, lower.Index))
	for _, c := range slices.Concat(upper.Columns, lower.Columns) {
		if t.Column(c.Name) != nil {
			continue
		}
		if joined := t.Add(c.Name, c.Type); c.Type.IsText() {
			joined.Texts = slices.Concat(upper.Texts(c.Name), lower.Texts(c.Name))
		} else {
			joined.Floats = slices.Concat(upper.Floats(c.Name), lower.Floats(c.Name))
		}
	}
	return t
}

func (r *reading) dropStandIns() {
	old := r.net.Table("shunt")
	if old.Column(standsFor) == nil {
		return
	}
	kept := table.New(old.Name, nil)
	for _, c := range old.Columns {
		kept.Add(c.Name, c.Type)
	}
	for row, owner := range old.Texts(standsFor) {
		if !network.Blank(owner) {
			continue
		}
		kept.Index = append(kept.Index, old.Index[row])
		for i, c := range kept.Columns {
			if c.Type.IsText() {
				c.Texts = append(c.Texts, old.Columns[i].Texts[row])
			} else {
				c.Floats = append(c.Floats, old.Columns[i].Floats[row])
			}
		}
	}
	r.net.Tables[slices.Index(r.net.Tables, old)] = kept
}
