package newton

import (
	"slices"

	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/sparse"
)

// SolveDamped is Solve with each step halved until it reduces the mismatch. It
// gives up where no step does, so v ends near the least mismatch.
func (s *Solver) SolveDamped(scheduled, v []complex128, tol float64, maxIterations int) Outcome {
	const shortest = 1.0 / 1024
	worst := s.Mismatch(scheduled, v)
	from, step := slices.Clone(v), slices.Clone(s.X)
	var startSign bool
	iteration := 0
	for ; !(worst < tol) && iteration < maxIterations; iteration++ {
		before := squaredNorm(s.X)
		s.Factor(v)
		if iteration == 0 {
			startSign = s.LU.Negative()
		}
		s.LU.Solve(s.X)
		copy(from, v)
		copy(step, s.X)
		for length := 1.0; ; length /= 2 {
			if length < shortest {
				copy(v, from)
				return Outcome{Iterations: iteration + 1, Mismatch: s.Mismatch(scheduled, v)}
			}
			for i, x := range step {
				v[i] = from[i] * Turn(sparse.Pair{P: length * x.P, Q: max(length*x.Q, -0.5)})
			}
			if worst = s.Mismatch(scheduled, v); squaredNorm(s.X) < before {
				break
			}
		}
	}
	return Outcome{worst < tol, iteration, worst, iteration > 1 && s.LU.Negative() != startSign}
}

func squaredNorm(x []sparse.Pair) (sum float64) {
	for _, x := range x {
		sum += x.P*x.P + x.Q*x.Q
	}
	return sum
}

// Growth returns how angles and relative magnitudes move as the whole schedule grows, by the last factors.
func (s *Solver) Growth(scheduled []complex128) []sparse.Pair {
	x := make([]sparse.Pair, s.Free)
	for i := range x {
		x[i] = sparse.Pair{P: real(scheduled[i]), Q: imag(scheduled[i]) * s.HasQ[i]}
	}
	s.LU.Solve(x)
	return x
}

// Continue raises the whole schedule and the shunts, which are by position,
// from nothing, following the normal solution. v starts as a guess for the
// unloaded network and ends as the solution at the share that was reached: 1 on
// success, and 0 if not even the unloaded network could be solved. With a nil
// schedule only the shunts grow, and nothing is injected.
func (s *Solver) Continue(scheduled, shunts, v []complex128, tol float64) (outcome Outcome, reached float64) {
	const smallestStep, perStep = 1.0 / 2048, 8
	loads, matrix := s.Loads, s.Matrix
	defer func(loads []perunit.ZIP) { s.Loads, s.Matrix = loads, matrix }(loads)
	scaled := *matrix
	scaled.Diag = slices.Clone(matrix.Diag)
	s.Loads, s.Matrix = slices.Clone(loads), &scaled
	if scheduled == nil {
		scheduled, loads, s.Loads = make([]complex128, len(v)), nil, nil
	}
	part, trial := slices.Clone(scheduled), slices.Clone(v)
	scale := func(share float64) []complex128 {
		for i, power := range scheduled {
			part[i], scaled.Diag[i] = perunit.Scale(power, share), matrix.Diag[i]-perunit.Scale(shunts[i], 1-share)
		}
		for i, load := range loads {
			s.Loads[i].I, s.Loads[i].Z = perunit.Scale(load.I, share), perunit.Scale(load.Z, share)
		}
		return part
	}
	outcome = s.SolveDamped(scale(0), v, tol, 30)
	if !outcome.Converged {
		return outcome, 0
	}
	for step := 0.25; reached < 1 && step >= smallestStep; {
		share := min(reached+step, 1)
		copy(trial, v)
		attempt := s.Solve(scale(share), trial, tol, perStep)
		outcome.Iterations += attempt.Iterations
		if attempt.Converged && !attempt.Crossed {
			reached, outcome.Mismatch = share, attempt.Mismatch
			copy(v, trial)
		} else {
			step = (share - reached) / 2
		}
	}
	outcome.Converged, outcome.Crossed = reached == 1, false
	return outcome, reached
}
