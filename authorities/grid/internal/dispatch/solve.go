package dispatch

import (
	"context"
	"math"

	"capstone/authorities/grid/internal/ipm"
)

// negligible is an excess that counts as none, in multiples of a typical power or in p.u.
const negligible = 1e-6

// search makes attempts at one problem.
type search struct {
	*Problem
	scales
	ctx        context.Context
	iterations int
	err        error
}

// attempt is how one run of the method ended.
type attempt struct {
	*Solution
	converged bool
	excess    float64
}

// Solve returns the optimum and fills in the problem's limits. If the method
// stalls, it minimises the excess over the limits instead: what is left of that
// tells an infeasible problem from a hard one. The only error is the context's.
//
// An AC problem is not convex, so both its optimum and its least excess are local.
func Solve(ctx context.Context, p *Problem) (*Solution, error) {
	s := &search{Problem: p, scales: p.scales(), ctx: ctx}
	solution, status := s.run()
	if s.err != nil {
		return nil, s.err
	}
	solution.Status, solution.Iterations = status, s.iterations
	return solution, nil
}

func (s *search) run() (*Solution, Status) {
	cheapest, nearest := goal{cost: 1}, goal{excess: 1}
	if !s.Doubtful {
		if direct := s.try(cheapest, false, nil); s.runsAway() {
			return direct.Solution, Unbounded
		} else if direct.converged {
			return direct.Solution, Optimal
		}
	}
	// A least excess that is only local proves little, so the cautious way has its turn first.
	if !s.DC {
		if second := s.try(cheapest, true, nil); second.converged {
			return second.Solution, Optimal
		}
	}
	least := s.persist(nearest, nil)
	if !least.converged { // no voltage may be able to carry the demand
		least = s.persist(goal{excess: 1, shed: true}, nil)
	}
	if least.converged && least.excess > negligible {
		return least.Solution, Infeasible
	}
	var from *Solution
	if least.converged {
		from = least.Solution
	}
	if again := s.try(cheapest, true, from); again.converged {
		return again.Solution, Optimal
	}
	// Limits that can only just be met leave a barrier no room. A high price on excess does.
	for _, price := range []float64{1e2, 1e5} {
		if soft := s.persist(goal{cost: 1, excess: price}, from); soft.converged && soft.excess <= negligible {
			return soft.Solution, Optimal
		}
	}
	return least.Solution, Failed
}

// persist tries the quick way, and then the cautious one.
func (s *search) persist(g goal, from *Solution) attempt {
	if quick := s.try(g, false, from); quick.converged {
		return quick
	}
	return s.try(g, true, from)
}

func (s *search) try(g goal, cautious bool, from *Solution) attempt {
	s.centreOffers(s.power)
	state := s.quietState(s.power)
	unwrap(state, s.Start)
	if from != nil {
		for node := range state {
			state[node] = complex(from.Vm[node], from.Va[node])
		}
	}
	m := newModel(s.Problem, s.scales, g, state)
	found, err := ipm.Solve(s.ctx, m.nlp, ipm.Options{MaxIterations: s.MaxIterations, Cautious: cautious})
	if err != nil {
		s.err = err
		return attempt{}
	}
	s.iterations += found.Iterations
	return attempt{m.read(found), found.Optimal, m.worstExcess()}
}

// runsAway reports whether a power has grown past anything that a network carries.
func (s *search) runsAway() (found bool) {
	s.eachOffer(func(o *Offer) { found = found || math.Abs(o.Value) > 1e7*s.power && o.Lo < o.Hi })
	return found && s.DC
}
