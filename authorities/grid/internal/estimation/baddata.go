package estimation

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

func runChi2(job *study.Job, settings protocol.Chi2Settings) (*study.Outcome, error) {
	r, err := newRun(job, settings.EstimatorSettings, settings.MaximumIterations, settings.CalculateVoltageAngles)
	if err != nil {
		return nil, err
	}
	if r.estimate(); !r.converged() {
		outcome := r.outcome(nil)
		outcome.Summary["bad_data_detected"] = nil
		return outcome, nil
	}
	statistic, freedom := r.estimator.Objective()
	if freedom < 1 {
		return nil, study.Missing("no measurement is redundant, so none can be tested; add more")
	}
	threshold := 2 * mathext.GammaIncRegCompInv(float64(freedom)/2, settings.Chi2ProbFalse)
	outcome := r.withResiduals(r.estimator.Normalised())
	outcome.Summary["bad_data_detected"], outcome.Summary["chi2_statistic"], outcome.Summary["chi2_threshold"] = statistic > threshold, statistic, threshold
	return outcome, nil
}

// worst returns the given measurement with the largest normalised residual, or -1.
func (r *run) worst(normalised []float64, except int) (at int) {
	at = -1
	for i, size := range normalised {
		if r.origins[i].row >= 0 && i != except && size >= 0 && (at < 0 || size > normalised[at]*(1+1e-9)) {
			at = i
		}
	}
	return at
}

func (r *run) withResiduals(normalised []float64) *study.Outcome {
	critical := 0
	for i, size := range normalised {
		if r.origins[i].row >= 0 && math.IsNaN(size) {
			critical++
		}
	}
	if critical > 0 {
		r.note("%d measurements are critical: no other can contradict them, so an error in them would not show", critical)
	}
	outcome := r.outcome(normalised)
	if at := r.worst(normalised, -1); at >= 0 && r.converged() {
		outcome.Summary["max_normalized_residual"], outcome.Summary["critical_measurement_count"] = normalised[at], critical
	}
	return outcome
}

// removal is a row of res_removed_measurement.
type removal struct {
	Index int `json:"measurement_index"`
	reading
	Normalised float64 `json:"normalized_residual"`
}

// mostRemovals stops a run whose trouble is not a few bad meters, but the model.
const mostRemovals = 500

// runRemoval takes out the measurement with the largest normalised residual
// and estimates again, until none is above the threshold.
func runRemoval(job *study.Job, settings protocol.RemoveBadDataSettings) (*study.Outcome, error) {
	r, err := newRun(job, settings.EstimatorSettings, settings.MaximumIterations, settings.CalculateVoltageAngles)
	if err != nil {
		return nil, err
	}
	var removed []removal
	var normalised []float64
	clean := false
	// A gross error slows convergence, and shows long before the end.
	for r.estimate(); r.last.Step < 0.1; r.solveFrom(r.estimator.V, true) {
		if err := job.Err(); err != nil {
			return nil, err
		}
		normalised = r.estimator.Normalised()
		at := r.worst(normalised, -1)
		if clean = at < 0 || normalised[at] <= settings.RnMaxThreshold; clean || !r.canRemove(at, len(removed)) {
			break
		}
		if next := r.worst(normalised, at); next >= 0 && normalised[next] > 0.9999*normalised[at] {
			r.note("measurements %d and %d contradict only each other, so the wrong one may be either", r.index(at), r.index(next))
		}
		for _, row := range append([]int{r.origins[at].row}, r.origins[at].more...) {
			removed = append(removed, removal{r.table.Index[row], r.reading(row), normalised[at]})
		}
		r.measurements, r.origins, normalised = slices.Delete(r.measurements, at, at+1), slices.Delete(r.origins, at, at+1), nil
		job.Progress(len(removed), 0, "removing bad measurements")
	}
	outcome := r.withResiduals(normalised)
	if outcome.Status.Solved() && !clean {
		outcome.Status, outcome.Summary["success"] = study.Partial, false
	}
	outcome.Summary["removed_count"] = len(removed)
	outcome.Tables = append(outcome.Tables, table.FromRecords("res_removed_measurement", removed))
	return outcome, nil
}

func (r *run) canRemove(at, removed int) bool {
	if removed >= mostRemovals {
		r.note("bad data remains after %d removals; check the model, its switches and the standard deviations", removed)
		return false
	}
	if buses := r.unobservable(slices.Delete(slices.Clone(r.measurements), at, at+1)); buses != nil {
		r.note("measurement %d looks wrong, but is kept: without it bus %d would be unobservable", r.index(at), buses[0])
		return false
	}
	return true
}

func (r *run) index(measurement int) int { return r.table.Index[r.origins[measurement].row] }

func (m *model) reading(row int) reading {
	t := m.table
	return reading{t.Texts("measurement_type")[row], t.Texts("element_type")[row], int(t.Floats("element")[row]),
		sideTexts(t)[row], t.Floats("value")[row], t.Floats("std_dev")[row]}
}
