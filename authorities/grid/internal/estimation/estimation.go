// Package estimation estimates a network's state from its measurements, and
// finds the measurements that are missing or wrong.
package estimation

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/newton"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/powerflow"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/suggest"
	"capstone/authorities/grid/internal/wls"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// The operations.
var (
	Estimate      = study.Define(study.Spec{ID: protocol.OpEstimate, Title: "State estimation", Pandapower: "estimate"}, runEstimate)
	Chi2          = study.Define(study.Spec{ID: protocol.OpChi2, Title: "Chi-squared test for bad measurements", Pandapower: "chi2_analysis"}, runChi2)
	RemoveBadData = study.Define(study.Spec{ID: protocol.OpRemoveBadData, Title: "State estimation without the bad measurements", Pandapower: "remove_bad_data"}, runRemoval)
	Observability = study.Define(study.Spec{ID: protocol.OpObservability, Title: "Buses that the measurements leave unknown"}, runObservability)
)

func runEstimate(job *study.Job, settings protocol.EstimateSettings) (*study.Outcome, error) {
	const instead = "; for an estimate that resists gross errors, use algorithm irwls with estimator huber"
	huber := 0.0
	switch {
	case settings.Algorithm == "lp" || settings.Algorithm == "af-wls":
		return nil, study.BadOptions("algorithm %s is not supported"+instead, settings.Algorithm)
	case settings.Estimator == "huber":
		huber = cmp.Or(settings.A, 1.5)
	case settings.Estimator != "" && settings.Estimator != "wls":
		return nil, study.BadOptions("estimator %s is not supported"+instead, settings.Estimator)
	}
	r, err := newRun(job, settings.EstimatorSettings, settings.MaximumIterations, true)
	if err != nil {
		return nil, err
	}
	if r.huber = huber; huber > 0 {
		r.note("a residual beyond %v standard deviations counts linearly (Huber's estimator)", huber)
	}
	if r.estimate(); r.converged() && huber == 0 {
		r.noteMisfit()
	}
	return r.outcome(nil), nil
}

func runObservability(job *study.Job, settings protocol.MeasurementSettings) (*study.Outcome, error) {
	m, err := newModel(job, settings, circuit.Options{})
	if err != nil {
		return nil, err
	}
	buses := m.unobservable(m.measurements)
	t := table.New("res_unobservable_bus", table.Sequence(len(buses)))
	column := t.Add("bus_index", table.Integer).Floats
	for row, index := range buses {
		column[row] = float64(index)
	}
	return &study.Outcome{Status: study.Succeeded, Tables: []*table.Table{t}, Assumptions: append(slices.Concat(m.Notes, m.notes), currentsNote),
		Summary: map[string]any{"observable": len(buses) == 0, "unobservable_bus_count": len(buses), "measurement_count": m.count()}}, nil
}

const currentsNote = "currents do not count towards observability, since their direction is unknown"

// unobservable returns bus indices. A node inside equipment stands for the buses next to it.
func (m *model) unobservable(measurements []wls.Measurement) (buses []int) {
	nodes := wls.Unobservable(&m.System, measurements)
	if nodes == nil {
		return nil
	}
	unknown := make([]bool, len(m.Kind))
	for _, node := range nodes {
		unknown[node] = true
	}
	if int(nodes[0]) >= len(m.NodeOf) {
		for _, b := range m.Branches {
			unknown[b.From] = unknown[b.From] || int(b.To) >= len(m.NodeOf) && unknown[b.To]
		}
	}
	for row, index := range m.Net.Table("bus").Index {
		if unknown[m.NodeOf[row]] {
			buses = append(buses, index)
		}
	}
	return buses
}

// count returns how many of the given measurements are in use.
func (m *model) count() (rows int) {
	for _, o := range m.origins {
		if o.row >= 0 {
			rows += 1 + len(o.more)
		}
	}
	return rows
}

// run is a model and its latest estimate.
type run struct {
	*model
	protocol.EstimatorSettings
	maxIterations int
	huber         float64
	estimator     *wls.Estimator
	last          wls.Outcome
	iterations    int
}

func newRun(job *study.Job, settings protocol.EstimatorSettings, maxIterations int, angles bool) (*run, error) {
	m, err := newModel(job, settings.MeasurementSettings, circuit.Options{IgnoreShift: !angles})
	if err != nil {
		return nil, err
	}
	if buses := m.unobservable(m.measurements); buses != nil {
		hint := "add voltage or power measurements there, or declare zero_injection buses"
		if !slices.ContainsFunc(m.measurements, func(z wls.Measurement) bool { return z.Quantity == wls.Magnitude }) {
			hint = "at least one voltage magnitude is needed"
		} else if slices.ContainsFunc(m.measurements, func(z wls.Measurement) bool { return z.Quantity == wls.Current }) {
			hint += "; " + currentsNote
		}
		return nil, study.Missing("the measurements leave these buses unobservable: %s; %s", suggest.Few(buses, 20), hint).
			With("unobservable_buses", buses[:min(len(buses), 1000)]).With("unobservable_bus_count", len(buses))
	}
	return &run{model: m, EstimatorSettings: settings, maxIterations: maxIterations}, nil
}

func (r *run) converged() bool { return r.last.Step <= r.Tolerance }

func (r *run) solveFrom(start []complex128, warm bool) {
	r.estimator = wls.New(&r.System, r.measurements, start)
	r.last = r.estimator.Solve(r.Tolerance, r.maxIterations, r.huber, warm)
	r.iterations += r.last.Iterations
}

// estimate starts as the options ask, and from the other start if that leads nowhere.
func (r *run) estimate() {
	for _, fromFlow := range []bool{r.Init == "results", r.Init != "results"} {
		if !fromFlow {
			r.solveFrom(r.flatStart(), false)
		} else if flow := powerflow.Solve(r.Circuit, powerflow.Options{}); flow.Converged {
			r.solveFrom(flow.V, true)
		}
		if r.estimator != nil && r.last.Step < 0.1 {
			return
		}
	}
}

// flatStart follows the transformers' phase shifts and the slacks' angles.
func (r *run) flatStart() []complex128 {
	v := slices.Repeat([]complex128{1}, len(r.Kind))
	if slices.ContainsFunc(r.Branches, func(b perunit.Branch) bool { return b.Shift != 0 }) || slices.Max(r.Va) != 0 || slices.Min(r.Va) != 0 {
		for node, va := range newton.UnloadedAngles(&r.System) {
			v[node] = cmplx.Rect(1, va)
		}
	}
	return v
}

// outcome reports the latest estimate, with its normalised residuals if they are given.
func (r *run) outcome(normalised []float64) *study.Outcome {
	outcome := &study.Outcome{Status: study.NonConverged, Assumptions: slices.Concat(r.Notes, r.notes),
		Summary: map[string]any{"success": r.converged(), "num_iterations": r.iterations, "measurement_count": r.count()}}
	if !r.converged() {
		outcome.Summary["reason"] = r.whyNot()
		return outcome
	}
	results := powerflow.Point{Circuit: r.Circuit, V: r.estimator.V}.Results("power")
	for _, kind := range []string{"bus", "line", "trafo", "trafo3w", "impedance", "switch", "shunt"} {
		if t := table.Find(results.Tables, "res_"+kind); t != nil {
			t.Name += "_est"
			outcome.Tables = append(outcome.Tables, t)
		}
	}
	if r.Net.Table("trafo").Len()+r.Net.Table("trafo3w").Len() > 0 {
		outcome.Assumptions = append(outcome.Assumptions, "the loading of transformers is by apparent power, as in pandapower's estimates")
	}
	// The model's loads say nothing here: a bus takes what its branches bring, and fused buses give it at the first.
	p, q := outcome.Tables[0].Floats("p_mw"), outcome.Tables[0].Floats("q_mvar")
	for row := range p {
		p[row], q[row] = 0-real(results.Injection[row])*r.BaseMVA, 0-imag(results.Injection[row])*r.BaseMVA
	}
	outcome.Status, outcome.Tables = study.Succeeded, append(outcome.Tables, r.residuals(normalised))
	outcome.Summary["weighted_residual_sum"], outcome.Summary["degrees_of_freedom"] = r.estimator.Objective()
	outcome.Summary["total_active_loss_mw"], outcome.Summary["unsupplied_bus_count"] = real(results.Loss), len(r.Unsupplied())
	return outcome
}

func (r *run) whyNot() string {
	if r.last.Step < 1e-2 {
		return fmt.Sprintf("the last step, %.2g, is still above the tolerance; raise maximum_iterations", r.last.Step)
	}
	// The model's own power flow is the only yardstick left.
	reason, flow := "the measurements fit no state of this network; check their units and signs, and the switches", powerflow.Solve(r.Circuit, powerflow.Options{})
	if !flow.Converged {
		return reason
	}
	e, worst, row := wls.New(&r.System, r.measurements, flow.V), 0.0, 0
	e.Solve(0, 0, 0, true)
	for i, o := range r.origins {
		if size := math.Abs(e.Residuals[i]) / r.measurements[i].Sigma; o.row >= 0 && size > worst {
			worst, row = size, o.row
		}
	}
	return fmt.Sprintf("%s; %s %d is farthest from the model's power flow", reason, r.table.Name, r.table.Index[row])
}

// residuals returns the measurements with their residuals, which are null for those not in use.
func (r *run) residuals(normalised []float64) *table.Table {
	t := table.New("res_measurement_est", r.table.Index)
	for _, name := range []string{"measurement_type", "element_type", "element", "side", "value", "std_dev"} {
		if column := r.table.Column(name); column != nil {
			t.Columns = append(t.Columns, column)
		}
	}
	add := func(name string, value func(i int) float64) {
		column := &table.Column{Name: name, Floats: slices.Repeat([]float64{math.NaN()}, t.Len())}
		for i, o := range r.origins {
			if o.row >= 0 {
				column.Floats[o.row] = value(i)
			}
		}
		t.Columns = append(t.Columns, column)
	}
	add("residual", func(i int) float64 { return r.estimator.Residuals[i] * r.origins[i].scale })
	if normalised != nil {
		add("normalized_residual", func(i int) float64 { return normalised[i] })
	}
	return t
}
