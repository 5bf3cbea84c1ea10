// Package equivalent replaces the part of a network beyond a boundary by a
// Ward, extended Ward or REI equivalent.
//
// Reference: Deckmann, Pizzolante, Monticelli, Stott and Alsac, IEEE Trans. PAS-99(6), 1980.
package equivalent

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/edit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/table"
)

// Operation is equivalent.reduce.
var Operation = study.Define(study.Spec{ID: protocol.OpEquivalent, Title: "Ward, extended Ward or REI equivalent", Pandapower: "get_equivalent"}, run)

// Result is a reduced network, and how well its power flow agrees with the whole network's.
type Result struct {
	Net *network.Network
	protocol.ReductionQuality
	Assumptions []string

	errors []busError
	flow   *powerflow.Solution
}

type busError struct {
	Index    int     `json:"bus_index"`
	Area     string  `json:"area"`
	VmPU     float64 `json:"vm_error_pu"`
	VaDegree float64 `json:"va_error_degree"`
}

func failed(format string, args ...any) error {
	return capability.Faultf(capability.Execute, "equivalent_derivation_failed", format, args...)
}

func (r *reduction) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func solve(net *network.Network, angles bool) (*powerflow.Solution, error) {
	c, options, err := powerflow.BuildStored(net, angles)
	if err != nil {
		return nil, err
	}
	return powerflow.Solve(c, options), nil
}

// Reduce returns the network within the boundary, with an equivalent for the rest.
func Reduce(net *network.Network, settings protocol.EquivalentSettings) (*Result, error) {
	whole, err := solve(net, settings.CalculateVoltageAngles)
	if err != nil {
		return nil, err
	}
	if !whole.Converged || whole.LowVoltage {
		return nil, failed("an equivalent needs a normal operating point, and the power flow diverges or finds none; run diagnostic.run")
	}
	r := &reduction{Circuit: whole.Circuit, buses: net.Table("bus"), v: whole.V, notes: slices.Clone(whole.Circuit.Notes)}
	if err := r.divide(settings.BoundaryBuses, settings.InternalBuses); err != nil {
		return nil, err
	}
	b := &builder{reduction: r, outside: r.cutOutside(), bus: map[int32]any{}, kv: map[int32]float64{}}
	if len(b.terminals) > 0 {
		if err := b.build(settings.ReductionSettings); err != nil {
			return nil, err
		}
	}
	b.keepDCEnds()
	gone := r.indices(external)
	if !settings.ReturnInternal {
		r.widenBoundary()
		gone = append(gone, r.indices(internal)...)
		b.holdBoundary()
	}
	// Creating comes first, so that no new element takes the index of one that goes.
	drop := protocol.Patch{Operation: protocol.Drop, Kind: "bus", Selector: &protocol.Selector{Indices: gone}}
	revision, err := edit.Derive(dataset.Model{Net: net}, "", append(b.patches, drop))
	if err != nil {
		return nil, failed("the equivalent is not a valid network: %v", err)
	}
	result := &Result{Net: revision.Net, Assumptions: append(r.notes, "the equivalent is exact at the present load, and an approximation at any other")}
	result.RemovedBusCount = len(gone)
	if result.flow, err = solve(result.Net, settings.CalculateVoltageAngles); err != nil {
		return nil, failed("the reduced network cannot be solved: %v", err)
	}
	return result, result.compare(r)
}

// compare measures the errors, and refuses an equivalent that does not give the state that it was made from.
func (result *Result) compare(r *reduction) error {
	const tolerance = 1e-5
	reduced := result.flow.Circuit
	for row, index := range result.Net.Table("bus").Index {
		old, ok := r.buses.Row(index)
		if !ok || r.Kind[r.NodeOf[old]] == perunit.Dead {
			continue
		}
		was, is := r.v[r.NodeOf[old]], result.flow.V[reduced.NodeOf[row]]
		e := busError{index, [...]string{boundary: "boundary", internal: "internal"}[r.areas[old]], cmplx.Abs(is) - cmplx.Abs(was), cmplx.Phase(is/was) * 180 / math.Pi}
		if !result.flow.Converged || !(cmplx.Abs(is-was) < tolerance) {
			return failed("the reduced network's power flow does not give the whole network's voltage at bus %d; try another equivalent_type or boundary", index)
		}
		result.MaxVmErrorPU, result.MaxVaErrorDegree = max(result.MaxVmErrorPU, math.Abs(e.VmPU)), max(result.MaxVaErrorDegree, math.Abs(e.VaDegree))
		result.errors = append(result.errors, e)
	}
	return nil
}

func run(job *study.Job, settings protocol.EquivalentSettings) (*study.Outcome, error) {
	result, err := Reduce(job.Net, settings)
	if err != nil {
		return nil, err
	}
	outcome := &study.Outcome{Status: study.Succeeded, Assumptions: result.Assumptions, Tables: []*table.Table{table.FromRecords("res_equivalent_error", result.errors)},
		Summary: map[string]any{"bus_count": result.Net.Table("bus").Len(), "removed_bus_count": result.RemovedBusCount,
			"max_vm_error_pu": result.MaxVmErrorPU, "max_va_error_degree": result.MaxVaErrorDegree}}
	for _, name := range []string{"bus", "impedance", "trafo", "ward", "xward", "shunt", "load", "sgen", "gen", "ext_grid"} {
		if t := added(job.Net.Table(name), result.Net.Table(name)); t.Len() > 0 {
			outcome.Tables = append(outcome.Tables, t)
		}
	}
	return outcome, nil
}

// added returns the rows that a table has gained at its end.
func added(before, after *table.Table) *table.Table {
	first := after.Len()
	for ; first > 0; first-- {
		if _, old := before.Row(after.Index[first-1]); old {
			break
		}
	}
	t := table.New("res_equivalent_"+after.Name, after.Index[first:])
	for _, c := range after.Columns {
		t.Columns = append(t.Columns, &table.Column{Name: c.Name, Type: c.Type, Floats: c.Floats[min(first, len(c.Floats)):], Texts: c.Texts[min(first, len(c.Texts)):]})
	}
	return t
}
