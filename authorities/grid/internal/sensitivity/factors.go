// Package sensitivity finds how flows and voltages answer to injections and outages.
package sensitivity

import (
	"math"
	"slices"
	"sync/atomic"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// The operations sensitivity.ptdf and sensitivity.lodf.
var (
	PTDF = study.Define(study.Spec{ID: protocol.PTDF, Title: "Power transfer distribution factors", Pandapower: "makePTDF"}, runPTDF)
	LODF = study.Define(study.Spec{ID: protocol.LODF, Title: "Line outage distribution factors", Pandapower: "makeLODF"}, runLODF)
)

// maxFactors bounds the rows of a table of factors.
const maxFactors = 5_000_000

func tooMany() error {
	return study.BadOptions("there would be more than %d factors: list the buses or branches that matter, or leave out small factors with threshold", maxFactors)
}

// branches returns the listed lines and two-winding transformers, or else all that are active.
func branches(m *batch.Model, prefix string, lines, trafos []int) (found []int32, err error) {
	for section, indices := range [][]int{lines, trafos} {
		s := m.Sections[section]
		rows, err := batch.Rows(m.Net, s.Table.Name, prefix+s.Table.Name+"s", indices)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			found = append(found, int32(s.First+row))
		}
	}
	for branch := int32(0); len(lines)+len(trafos) == 0 && int(branch) < m.Sections[batch.Trafos].End; branch++ {
		if m.Branches[branch].Active {
			found = append(found, branch)
		}
	}
	return found, nil
}

type factor struct {
	branch int32
	value  float64
}

// matrix holds the factors that were kept, for each cause.
type matrix struct {
	*batch.Model
	columns [][]factor
	count   int
	failed  int // causes with no solution
}

func respond(job *study.Job, m *batch.Model, monitored protocol.Monitored, causes int, scenario func(int) batch.Scenario) (*matrix, error) {
	watched, err := branches(m, "", monitored.Lines, monitored.Trafos)
	if err != nil {
		return nil, err
	}
	if monitored.Threshold == 0 && causes*len(watched) > maxFactors {
		return nil, tooMany()
	}
	var count, failed atomic.Int64
	columns := make([][]factor, causes)
	err = m.Respond(job, causes, true, scenario, func(i int, change []float64) {
		if len(change) > 0 && math.IsNaN(change[0]) {
			failed.Add(1)
		}
		for k := 0; k < len(watched) && count.Load() <= maxFactors; k++ {
			if x := study.Denoised(change[watched[k]]); math.Abs(x) >= monitored.Threshold {
				columns[i] = append(columns[i], factor{watched[k], x})
			}
		}
		count.Add(int64(len(columns[i])))
	})
	if err == nil && count.Load() > maxFactors {
		err = tooMany()
	}
	return &matrix{m, columns, int(count.Load()), int(failed.Load())}, err
}

// outcome lists the factors under a name. cause appends the columns that name
// a row's cause, and trivial tells the factors that the summary passes over.
func (x *matrix) outcome(name string, cause func(*table.Table) func(row, i int), trivial func(i int, branch int32) bool) *study.Outcome {
	t := table.New("res_"+name, table.Sequence(x.count))
	element, setCause := batch.AddElements(t, "element"), cause(t)
	values, sizes := t.AddNumbers(name), t.AddNumbers("abs_"+name)
	row, largest := 0, batch.NoPeak()
	for i, column := range x.columns {
		for _, f := range column {
			kind, index := x.Measured(int(f.branch))
			element.Set(row, kind, index)
			setCause(row, i)
			if values[row], sizes[row] = f.value, math.Abs(f.value); x.count == 1 || !trivial(i, f.branch) {
				largest.Raise(sizes[row], row)
			}
			row++
		}
	}
	o := &study.Outcome{Status: study.Succeeded, Tables: []*table.Table{t}, Summary: map[string]any{"factor_count": x.count, name: nil},
		Assumptions: append(x.Assumptions(), batch.Counted("outages whose factors rounding error would spoil", x.failed)...)}
	if largest.At >= 0 {
		batch.CopyRow(o.Summary, t, largest.At)
	}
	if x.failed > 0 {
		o.Status = study.Partial
	}
	return o
}

// runPTDF injects power at each bus in turn.
func runPTDF(job *study.Job, options protocol.PTDFOptions) (*study.Outcome, error) {
	m, err := batch.OpenDC(job.Net, options.DCSettings, protocol.EquipmentModels{})
	if err != nil {
		return nil, err
	}
	buses, err := m.SuppliedBuses("buses", options.Buses)
	if err != nil {
		return nil, err
	}
	var taken []lanes.Injection
	if options.ToBus != nil {
		sink, err := m.SuppliedBuses("to_bus", []int{*options.ToBus})
		if err != nil {
			return nil, err
		}
		taken = []lanes.Injection{{Node: m.NodeOf[sink[0]], S: -1}}
		islands := m.Circuit.Islands()
		apart := func(row int) bool { return islands[m.NodeOf[row]] != islands[taken[0].Node] }
		if at := slices.IndexFunc(buses, apart); at >= 0 && len(options.Buses) > 0 {
			return nil, study.Missing("no path joins bus %d to bus %d", m.Net.Table("bus").Index[buses[at]], *options.ToBus)
		}
		buses = slices.DeleteFunc(buses, apart)
	}
	x, err := respond(job, m, options.Monitored, len(buses), func(i int) batch.Scenario {
		return batch.Scenario{Power: append([]lanes.Injection{{Node: m.NodeOf[buses[i]], S: 1}}, taken...)}
	})
	if err != nil {
		return nil, err
	}
	o := x.outcome("ptdf", func(t *table.Table) func(int, int) {
		column, index := batch.AddIntegers(t, "bus"), m.Net.Table("bus").Index
		return func(row, i int) { column[row] = float64(index[buses[i]]) }
	}, func(int, int32) bool { return false })
	if taken == nil {
		o.Assumptions = append(o.Assumptions, "the slack takes the injected power")
	}
	return o, nil
}

// runLODF takes out each branch in turn.
func runLODF(job *study.Job, options protocol.LODFOptions) (*study.Outcome, error) {
	m, err := batch.OpenDC(job.Net, options.DCSettings, protocol.EquipmentModels{})
	if err != nil {
		return nil, err
	}
	asked, err := branches(m, "outage_", options.OutageLines, options.OutageTrafos)
	if err != nil {
		return nil, err
	}
	var outages []int32
	splitting, idle := 0, 0
	for _, branch := range asked {
		if kind, index := m.Measured(int(branch)); !m.Branches[branch].Active {
			return nil, study.Missing("%s %d is out of service or has no supply, so it has no flow to shift", kind, index)
		} else if !m.Islands().IsBridge(branch) {
			outages = append(outages, branch)
		} else if m.Islands().Cut([]int32{branch}).Buses > 0 {
			splitting++
		} else {
			idle++
		}
	}
	x, err := respond(job, m, options.Monitored, len(outages), func(i int) batch.Scenario { return batch.Scenario{Branches: outages[i : i+1]} })
	if err != nil {
		return nil, err
	}
	o := x.outcome("lodf", func(t *table.Table) func(int, int) {
		columns := batch.AddElements(t, "outage")
		return func(row, i int) {
			kind, index := m.Measured(int(outages[i]))
			columns.Set(row, kind, index)
		}
	}, func(i int, branch int32) bool { return outages[i] == branch })
	if o.Summary["islanding_count"] = splitting; splitting > 0 {
		o.Status = study.Partial
	}
	o.Assumptions = slices.Concat(o.Assumptions, batch.Counted("outages that split the network, and so have no factors", splitting),
		batch.Counted("branches that are open at one end or bypassed by a switch, and so have no flow to shift", idle))
	return o, nil
}
