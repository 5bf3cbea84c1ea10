package powerflow

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/table"
)

const degreesPerRadian = 180 / math.Pi

// Point is an operating point of a circuit, however it was found.
type Point struct {
	Circuit *circuit.Circuit
	// V is each node's voltage. A DC point has none, and gives Va, in radians.
	V  []complex128
	Va []float64
	// Output is what each of the circuit's Sources injects, in MVA. If it is
	// nil, the sources of each node share what the voltages ask of them.
	Output []complex128
	// Demands replaces, by table and row, the power of the circuit's Demands:
	// in MVA, scaled, with the table's own sign. A NaN replaces nothing.
	Demands map[string][]complex128
}

// Results is what follows from a Point.
type Results struct {
	// Tables holds res_bus first. Tables of rarer equipment are left out if empty.
	Tables []*table.Table
	// Injection is what each node sends into its branches, per unit.
	Injection []complex128
	Outputs   []complex128 // what each source injects, in MVA
	// Residual is the largest imbalance at a node, per unit, between the flows
	// and the powers in the tables. It owes nothing to a solver's matrix.
	Residual float64
	// Loss is that of lines and transformers, and OtherLoss that of impedances,
	// switches, FACTS and DC lines, in MVA.
	Loss, OtherLoss              complex128
	LostLoadMW, LostGenerationMW float64

	circuit *circuit.Circuit
}

// state is a Point on its way into result tables.
type state struct {
	*circuit.Circuit
	Results
	point   Point
	ac      bool
	vm, va  []float64 // by node, in p.u. and degrees; NaN where dead
	kaPerPU []float64 // by node: the current of 1 p.u. of power
	ratings []circuit.Rating
	buses   powerTable
	// balance is what each node takes and sends, in MVA. It ends as zero.
	balance []complex128
}

// Results fills the res_* tables. trafoLoading is "current" or "power".
func (p Point) Results(trafoLoading string) *Results {
	c, n := p.Circuit, len(p.Circuit.Kind)
	s := &state{
		Circuit: c, point: p, ac: p.V != nil, vm: make([]float64, n), va: make([]float64, n),
		ratings: c.Ratings(trafoLoading == "power"), balance: make([]complex128, n),
	}
	s.circuit, s.Injection, s.kaPerPU = c, make([]complex128, n), make([]float64, n)
	for node, kind := range c.Kind {
		switch {
		case kind == perunit.Dead:
			s.vm[node], s.va[node] = math.NaN(), math.NaN()
		case s.ac:
			s.vm[node], s.va[node] = perunit.Abs(p.V[node]), cmplx.Phase(p.V[node])*degreesPerRadian
		default:
			s.vm[node], s.va[node] = c.DCVoltage(int32(node)), p.Va[node]*degreesPerRadian
		}
		s.kaPerPU[node] = c.BaseKA(int32(node)) / s.vm[node]
	}
	s.busResults()
	s.demandResults()
	s.branchResults()
	if s.has("svc") || s.has("tcsc") || s.has("ssc") {
		s.deviceResults()
	}
	for node, sent := range s.Injection {
		s.balance[node] += perunit.Scale(sent, c.BaseMVA)
	}
	s.Outputs = s.outputs()
	s.sourceResults()
	s.finish()
	return &s.Results
}

// always lists the result tables that are given even if empty, in their order.
var always = []string{"res_bus", "res_ext_grid", "res_gen", "res_shunt", "res_load", "res_sgen", "res_line", "res_trafo"}

func (s *state) finish() {
	for _, d := range s.balance {
		if s.Residual = max(s.Residual, math.Abs(real(d))); s.ac {
			s.Residual = max(s.Residual, math.Abs(imag(d)))
		}
	}
	s.Residual /= s.BaseMVA
	var ordered []*table.Table
	for _, name := range always {
		ordered = append(ordered, table.Find(s.Tables, name))
	}
	for _, t := range s.Tables {
		if t.Len() > 0 && !slices.Contains(always, t.Name) {
			ordered = append(ordered, t)
		}
	}
	s.Tables = ordered
	if !s.ac {
		for _, t := range s.Tables {
			if t.Name != "res_motor" && !strings.HasPrefix(t.Name, "res_asymmetric") { // pandapower keeps their given q_mvar
				blank(t, "q_mvar", "vm_pu")
			}
		}
		if links := table.Find(s.Tables, "res_dcline"); links != nil {
			blank(links, "q_from_mvar", "q_to_mvar")
		}
	}
}

// blank nulls the columns that a table has of these.
func blank(t *table.Table, names ...string) {
	for _, name := range names {
		if c := t.Column(name); c != nil {
			for row := range c.Floats {
				c.Floats[row] = math.NaN()
			}
		}
	}
}

func (s *state) has(name string) bool { return s.Net.Table(name).Len() > 0 }

// newTable starts the result table of a table of equipment.
func (s *state) newTable(name string) *table.Table {
	t := table.New("res_"+name, s.Net.Table(name).Index)
	s.Tables = append(s.Tables, t)
	return t
}

// addNulls appends a column of nulls.
func addNulls(t *table.Table, name string) []float64 {
	values := t.AddNumbers(name)
	blank(t, name)
	return values
}

// Outcome returns the results as a study's. It is NonConverged, with no tables,
// unless every node balances to about the tolerance, which is per unit.
func (r *Results) Outcome(tolerance float64) *study.Outcome {
	if !(r.Residual < max(100*tolerance, 1e-6)) {
		return &study.Outcome{Status: study.NonConverged, Summary: map[string]any{"converged": false}}
	}
	c := r.circuit
	unsupplied := c.Unsupplied()
	outcome := &study.Outcome{Status: study.Succeeded, Tables: r.Tables, Assumptions: slices.Clone(c.Notes), Summary: map[string]any{
		"converged": true, "max_mismatch_mva": r.Residual * c.BaseMVA,
		"total_active_loss_mw": real(r.Loss), "total_reactive_loss_mvar": imag(r.Loss),
		"unsupplied_bus_count": len(unsupplied), "lost_load_mw": r.LostLoadMW, "lost_generation_mw": r.LostGenerationMW,
	}}
	if real(r.OtherLoss) != 0 {
		outcome.Summary["other_active_loss_mw"] = real(r.OtherLoss)
	}
	if len(unsupplied) > 0 {
		const listed = 1000
		outcome.Summary["unsupplied_buses"] = busIndices(c, unsupplied[:min(len(unsupplied), listed)])
		outcome.Assumptions = append(outcome.Assumptions, fmt.Sprintf("buses with no path to a slack are left unsupplied: %d", len(unsupplied)))
	}
	return outcome
}

func busIndices(c *circuit.Circuit, rows []int) []int {
	index, indices := c.Net.Table("bus").Index, make([]int, len(rows))
	for i, row := range rows {
		indices[i] = index[row]
	}
	return indices
}
