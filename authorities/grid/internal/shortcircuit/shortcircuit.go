package shortcircuit

import (
	"fmt"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Operation is short_circuit.iec60909.
var Operation = study.Define(study.Spec{
	ID: protocol.ShortCircuitID, Title: "IEC 60909 short circuit", Pandapower: "calc_sc", FailsAsError: true,
}, Run)

// maxCurrents bounds the branches times the faults of return_all_currents.
const maxCurrents = 1_000_000

// Run computes the fault at each chosen bus.
func Run(job *study.Job, settings protocol.ShortCircuitSettings) (*study.Outcome, error) {
	settings.BranchResults = settings.BranchResults || settings.ReturnAllCurrents
	settings.Ip = settings.Ip || settings.Case == "max" && anyRated(job.Net.Table("switch"), "rated_making_ka")
	s, err := New(job, settings)
	if err != nil {
		return nil, err
	}
	if count := len(s.Branches) * len(s.Buses); s.ReturnAllCurrents && count > maxCurrents {
		return nil, study.BadOptions("return_all_currents would give %d rows, and the limit is %d; name fewer buses", count, maxCurrents)
	}
	buses := s.newBusTable()
	outcome := &study.Outcome{Status: study.Succeeded, Summary: map[string]any{}, Tables: []*table.Table{buses.Table}}
	// Only these need the whole network's response to each fault.
	if decaying := s.Ib && s.decaying(); s.BranchResults || decaying || s.prefault != nil && len(s.converters) > 0 {
		branches, err := s.spreadAll(job, buses, decaying)
		if err != nil {
			return nil, err
		}
		outcome.Tables = append(outcome.Tables, branches...)
	} else {
		for at, row := range s.Buses {
			if node := s.NodeOf[row]; s.Kind[node] != perunit.Dead {
				f := s.solve(node)
				buses.set(at, &f, f.current())
			}
		}
	}
	buses.summarise(outcome.Summary)
	if s.Case == "max" {
		s.checkBreakers(buses.Table, outcome)
	}
	return outcome, s.Finish(outcome)
}

func (s *Study) spreadAll(job *study.Job, buses *busTable, decaying bool) ([]*table.Table, error) {
	sets, voltages := make([]*extremes, s.Parts()), s.knowsVoltages()
	if s.ReturnAllCurrents {
		sets = make([]*extremes, len(s.Buses))
	}
	err := s.EachFault(job, func(set int, p *Spread) {
		breaking := p.fault.current()
		if decaying {
			breaking = p.breakingCurrent()
		}
		if buses.set(p.At, &p.fault, breaking); !s.BranchResults {
			return
		}
		if s.ReturnAllCurrents {
			set = p.At
		}
		if sets[set] == nil {
			sets[set] = s.newExtremes(voltages)
		}
		sets[set].record(p)
	})
	if err != nil || !s.BranchResults {
		return nil, err
	}
	if first := slices.IndexFunc(sets, func(set *extremes) bool { return set != nil }); first >= 0 && !s.ReturnAllCurrents {
		for _, later := range sets[first+1:] {
			if later != nil {
				sets[first].join(later)
			}
		}
		sets = sets[first : first+1]
	}
	return s.branchTables(sets), nil
}

// Finish checks the factors, and adds to an outcome what every fault study states.
func (s *Study) Finish(outcome *study.Outcome) error {
	var factors []float64
	residual, unsupplied := 0.0, 0
	for _, row := range s.Buses {
		node := s.NodeOf[row]
		if s.Kind[node] == perunit.Dead {
			unsupplied++
			continue
		}
		for _, m := range []*impedances{s.positive, s.zero} {
			if len(factors) == 0 && m != nil && (m.Held == nil || !m.Held[node]) {
				worst, err := s.check(m, node)
				if residual = max(residual, worst); err != nil {
					return err
				}
			}
		}
		if c := s.voltageFactor(node); !slices.Contains(factors, c) {
			factors = append(factors, c)
		}
	}
	summary := outcome.Summary
	summary["fault"], summary["case"], summary["max_residual_pu"] = s.Fault, s.Case, residual
	summary["bus_count"], summary["unsupplied_bus_count"] = len(s.Buses), unsupplied
	if len(factors) == 1 && s.prefault == nil {
		summary["voltage_factor"] = factors[0]
	}
	outcome.Assumptions = slices.Concat(outcome.Assumptions, s.method(factors), s.assumptions, s.Notes)
	if unsupplied > 0 {
		outcome.Assumptions = append(outcome.Assumptions, fmt.Sprintf("buses with no path to a source have no fault current: %d", unsupplied))
	}
	s.data.Report(outcome)
	return nil
}

// method says how the fault is driven, and what that leaves out.
func (s *Study) method(factors []float64) []string {
	factor := fmt.Sprint(factors[0])
	if len(factors) > 1 {
		factor = fmt.Sprintf("%v and, below 1 kV, %v", slices.Max(factors), slices.Min(factors))
	}
	lines := []string{
		fmt.Sprintf("IEC 60909 %simum case, with voltage factor c = %s", s.Case, factor),
		"transformers are at their rated ratio; loads, shunts and positive-sequence line capacitance are left out",
	}
	if s.prefault != nil {
		lines = []string{fmt.Sprintf("the fault is superposed on the solved power flow, with the grids of the %simum case and loads as admittances", s.Case)}
	}
	if s.RFaultOhm+s.XFaultOhm > 0 {
		lines = append(lines, "the fault's impedance is in each faulted phase, and is included in Rk and Xk")
	}
	for _, name := range []string{"storage", "dcline", "ssc", "asymmetric_sgen"} {
		if slices.Contains(network.InService(s.Net.Table(name)), 1) {
			lines = append(lines, name+" feeds no fault current; model a converter that does as an sgen")
		}
	}
	return lines
}
