package powerflow

import (
	"context"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
)

// outerLoop is something that changes the network's data in answer to a solution.
type outerLoop interface {
	// adjust returns the network to solve next, which is net itself once the loop is content.
	adjust(s *Solution, net *network.Network) *network.Network
	// report adds to the outcome of the last solution.
	report(s *Solution, outcome *study.Outcome)
}

func outerLoops(c *circuit.Circuit, in protocol.ACOptions) (loops []outerLoop, err error) {
	var problems network.Problems
	if in.TDPF {
		loops = append(loops, newThermalLoop(c.Net, in.TDPFDelayS, &problems))
	}
	if in.RunControl || in.AutoTaps {
		loops = append(loops, newTapLoop(c, in, &problems))
	}
	return loops, problems.Err()
}

// settle solves the circuit again, from the last voltages, until no loop changes
// its network. A loop gets its turn only when those before it are content.
func settle(ctx context.Context, c *circuit.Circuit, options Options, loops []outerLoop) (*Solution, error) {
	const rounds = 2000
	iterations := 0
	for round := 0; ; round++ {
		s := Solve(c, options)
		iterations += s.Iterations
		s.Iterations = iterations
		net := c.Net
		for _, loop := range loops {
			if s.Converged && net == c.Net {
				net = loop.adjust(s, net)
			}
		}
		if net == c.Net || round == rounds {
			s.Converged = s.Converged && net == c.Net
			return s, nil
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var err error
		if c, err = circuit.Build(net, c.Options); err != nil {
			return nil, err
		}
		options.Start = s.V
	}
}
