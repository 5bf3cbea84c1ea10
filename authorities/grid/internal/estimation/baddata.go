package estimation

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/internal/wls"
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
	threshold := chi2Threshold(freedom, settings.Chi2ProbFalse)
	outcome := r.withResiduals(r.estimator.Screen().Normalised())
	outcome.Summary["bad_data_detected"], outcome.Summary["chi2_statistic"], outcome.Summary["chi2_threshold"] = statistic > threshold, statistic, threshold
	return outcome, nil
}

func chi2Threshold(freedom int, falseAlarm float64) float64 {
	return 2 * mathext.GammaIncRegCompInv(float64(freedom)/2, falseAlarm)
}

// noteMisfit keeps an estimate that is bent by bad data from passing as a clean one.
func (r *run) noteMisfit() {
	const falseAlarm = 1e-4 // nobody asked for the test, so it speaks only when sure
	if statistic, freedom := r.estimator.Objective(); freedom > 0 && statistic > chi2Threshold(freedom, falseAlarm) {
		r.note(protocol.Warning+"the measurements contradict each other or the model (weighted residual sum %.4g, where about %d is normal), so this estimate is not reliable; run %s",
			statistic, freedom, protocol.OpRemoveBadData)
	}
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

// runRemoval takes out the measurement with the largest normalised residual,
// again and again, until none of a fresh estimate is above the threshold.
func runRemoval(job *study.Job, settings protocol.RemoveBadDataSettings) (*study.Outcome, error) {
	r, err := newRun(job, settings.EstimatorSettings, settings.MaximumIterations, settings.CalculateVoltageAngles)
	if err != nil {
		return nil, err
	}
	var removed []removal
	var normalised []float64
	// A gross error slows convergence, and shows long before the end.
	for r.estimate(); r.last.Step < 0.1; r.solveFrom(r.estimator.V, true) {
		if err := job.Err(); err != nil {
			return nil, err
		}
		screen := r.estimator.Screen()
		normalised = screen.Normalised()
		suspects := r.suspects(screen, settings.RnMaxThreshold, mostRemovals-len(removed))
		if suspects = r.dispensable(suspects); len(suspects) == 0 {
			break
		}
		for _, s := range suspects {
			if s.twin >= 0 {
				r.note(protocol.Warning+"measurements %d and %d contradict only each other, so the wrong one may be either", r.index(s.at), r.index(s.twin))
			}
			for _, row := range append([]int{r.origins[s.at].row}, r.origins[s.at].more...) {
				removed = append(removed, removal{r.table.Index[row], r.reading(row), s.size})
			}
		}
		r.measurements, r.origins, normalised = without(r.measurements, suspects), without(r.origins, suspects), nil
		job.Progress(len(removed), 0, "removing bad measurements")
	}
	if len(removed) >= mostRemovals {
		r.note(protocol.Warning+"removal stops at %d measurements; check the model, its switches and the standard deviations", mostRemovals)
	}
	outcome := r.withResiduals(normalised)
	if at := r.worst(normalised, -1); outcome.Status.Solved() && at >= 0 && normalised[at] > settings.RnMaxThreshold {
		outcome.Status, outcome.Summary["success"] = study.Partial, false
	}
	outcome.Summary["removed_count"] = len(removed)
	outcome.Tables = append(outcome.Tables, table.FromRecords("res_removed_measurement", removed))
	return outcome, nil
}

// suspect is a measurement to remove. Its twin, if it has one, looks just as wrong.
type suspect struct {
	at, twin int
	size     float64
}

// suspects returns the next measurements to remove, as far as the linearised residuals can be trusted.
func (r *run) suspects(screen *wls.Screen, threshold float64, most int) (found []suspect) {
	const batch, gross = 50, 10 // a gross error bends the estimate, and the equations with it
	for len(found) < min(most, batch) {
		normalised := screen.Normalised()
		at := r.worst(normalised, -1)
		// What is left after a larger error may be no more than that bend.
		if at < 0 || normalised[at] <= threshold || found != nil && found[0].size > gross && normalised[at] < found[0].size/3 {
			break
		}
		twin := r.worst(normalised, at)
		if twin >= 0 && normalised[twin] < 0.9999*normalised[at] {
			twin = -1
		}
		if found = append(found, suspect{at, twin, normalised[at]}); !r.converged() {
			break
		}
		screen.SetAside(at)
	}
	return found
}

// dispensable returns as many of the first suspects as leave the network observable.
func (r *run) dispensable(suspects []suspect) []suspect {
	for ; len(suspects) > 0; suspects = suspects[:len(suspects)/2] {
		buses := r.unobservable(without(r.measurements, suspects))
		if buses == nil {
			break
		} else if len(suspects) == 1 {
			r.note(protocol.Warning+"measurement %d looks wrong, but is kept: without it bus %d would be unobservable", r.index(suspects[0].at), buses[0])
		}
	}
	return suspects
}

func without[T any](all []T, suspects []suspect) []T {
	gone, rest := make([]bool, len(all)), make([]T, 0, len(all))
	for _, s := range suspects {
		gone[s.at] = true
	}
	for i, item := range all {
		if !gone[i] {
			rest = append(rest, item)
		}
	}
	return rest
}

func (r *run) index(measurement int) int { return r.table.Index[r.origins[measurement].row] }

func (m *model) reading(row int) reading {
	t := m.table
	return reading{t.Texts("measurement_type")[row], t.Texts("element_type")[row], int(t.Floats("element")[row]),
		sideTexts(t)[row], t.Floats("value")[row], t.Floats("std_dev")[row]}
}
