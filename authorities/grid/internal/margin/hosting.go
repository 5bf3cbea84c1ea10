package margin

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Hosting is the operation margin.hosting.
var Hosting = study.Define(study.Spec{ID: protocol.HostingCapacity, Title: "Hosting capacity"}, runHosting)

// runHosting raises a new unit at each bus in turn, by AC power flows, until it reaches a limit.
func runHosting(job *study.Job, options protocol.HostingOptions) (*study.Outcome, error) {
	m, err := batch.OpenAC(job.Net, options.ACSettings)
	if err != nil {
		return nil, err
	}
	buses, err := m.SuppliedBuses("buses", options.Buses)
	if err != nil {
		return nil, err
	}
	if len(options.Buses) == 0 {
		buses = slices.DeleteFunc(buses, func(row int) bool { return m.Kind[m.NodeOf[row]] == perunit.Slack })
	}
	if len(buses) == 0 {
		return nil, study.Missing("the network has no supplied bus but its slacks")
	}
	if unsolved := m.Unsolved(); unsolved != nil {
		return unsolved, nil
	}
	e, err := newEnvelope(m, options.Limits, options.MaxVoltageChangePercent)
	if err != nil {
		return nil, err
	}
	unit := complex(1, -math.Tan(math.Acos(options.PowerFactor)))
	if options.Kind == "load" {
		unit -= 2
	}
	patterns, index := make([][]lanes.Injection, len(buses)), make([]int, len(buses))
	for i, row := range buses {
		patterns[i], index[i] = []lanes.Injection{{Node: m.NodeOf[row], S: unit}}, m.Net.Table("bus").Index[row]
	}
	found, err := e.search(job, m, patterns, options.MaxMW)
	if err != nil {
		return nil, err
	}
	t := table.New("res_bus_hosting", index)
	capacity, by, element := t.AddNumbers("hosting_capacity_mw"), t.Add("limited_by", table.String).Texts, batch.AddElements(t, "limiting_element")
	least, most := batch.NoPeak(), batch.NoPeak()
	for row, p := range found {
		kind, at := m.Measured(p.row)
		element.Set(row, kind, at)
		capacity[row], by[row] = p.mw, p.by
		least.Lower(p.mw, row)
		most.Raise(p.mw, row)
	}
	o := &study.Outcome{Status: study.Succeeded, Tables: []*table.Table{t},
		Assumptions: append(e.assumptions, "each bus is studied alone, at the present load and generation, and the slack balances"),
		Summary: map[string]any{"bus_count": t.Len(), "min_hosting_capacity_mw": least.Value, "min_hosting_bus": index[least.At],
			"max_hosting_capacity_mw": most.Value, "max_hosting_bus": index[most.At]}}
	if t.Len() == 1 {
		batch.CopyRow(o.Summary, t, 0)
	}
	return o, nil
}
