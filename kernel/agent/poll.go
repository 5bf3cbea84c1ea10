package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"capstone/kernel/run"
)

// patience is how long a pack that can read a question waits for the others to
// say whether they can too. It keeps one that hangs from holding up the rest.
const patience = 3 * time.Second

// votes sorts an application's planners by what they make of one question.
type votes struct {
	readers, decliners []*planning
	broken             error
}

func (v *votes) add(p *planning, err error) {
	switch {
	case errors.Is(err, errNoPlanner):
	case err != nil:
		v.broken = errors.Join(v.broken, err)
	case p.declined():
		v.decliners = append(v.decliners, p)
	default:
		v.readers = append(v.readers, p)
	}
}

func poll(ctx context.Context, r *run.Run, question string) (votes, error) {
	v := firstSteps(ctx, r, question)
	packs := map[string]bool{}
	for _, p := range v.readers {
		packs[p.description.Name] = true
	}
	// A planner may have to look something up before it can tell that a question is not its own.
	// One pack bound twice is a tie without that.
	if candidates := v.readers; len(packs) > 1 || len(candidates) == 1 {
		v.readers = nil
		for _, p := range candidates {
			v.add(p, p.advance(ctx, false))
		}
	}
	return v, ctx.Err()
}

// firstSteps starts every planner at once.
func firstSteps(ctx context.Context, r *run.Run, question string) (v votes) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	plannings, outcomes := make([]*planning, len(r.App.Bindings)), make([]chan error, len(r.App.Bindings))
	for i, binding := range r.App.Bindings {
		plannings[i], outcomes[i] = newPlanning(r, binding, question), make(chan error, 1)
		go func() {
			err := plannings[i].start(ctx)
			if err == nil && !plannings[i].declined() {
				time.AfterFunc(patience, cancel)
			}
			outcomes[i] <- err
		}()
	}
	for i, p := range plannings {
		select {
		case err := <-outcomes[i]:
			outcomes[i] <- err
		case <-ctx.Done():
		}
		if len(outcomes[i]) == 0 {
			v.add(p, fmt.Errorf("the %s binding did not say in time whether it can read the question", p.binding.Name))
		} else {
			v.add(p, <-outcomes[i])
		}
	}
	return v
}
