package cgmes

import (
	"cmp"
	"math"
)

// compareStates decides how much of the solved state (SV) stands in for the
// hypothesis (SSH). A solver moves taps, and spreads the imbalance over machines
// in one direction. Any other difference means that the hypothesis is newer.
func (r *reader) compareStates() {
	const tolerance = 1e-3 // MW
	raised, lowered := false, false
	r.stateIsCurrent = true
	for _, o := range r.order {
		if node := o.link("TopologicalNode"); o.class == "SvInjection" && node != nil && math.Abs(o.number("pInjection", 0)) > 0.1 {
			r.Warn("the solved state (SV) left a power mismatch at a bus, which the slack now takes", node.name())
		}
		flow := o.first("Terminal").first("SvPowerFlow")
		if flow == nil || !o.has("p") || !connected(o.first("Terminal")) {
			continue
		}
		switch change := flow.number("p", 0) - o.number("p", 0); {
		case math.Abs(change) < tolerance || o.has("LoadResponse") && math.Abs(change) < 0.1*math.Abs(o.number("p", 0)):
		case o.class == "SynchronousMachine":
			raised, lowered = raised || change < 0, lowered || change > 0
		case o.class == "EnergyConsumer" || o.class == "ConformLoad" || o.class == "NonConformLoad":
			r.stateIsCurrent = false
		}
	}
	if r.stateIsCurrent = r.stateIsCurrent && (!raised || !lowered); !r.stateIsCurrent {
		r.Mention("the solved state (SV) is not that of the hypothesis (SSH), and serves only as a start", "")
	}
}

// saved returns a setting as a current solved state has it, or else as the hypothesis does.
func (r *reader) saved(o *object, field, normal, stateClass, stateField string) float64 {
	control := cmp.Or(o.link("TapChangerControl"), o.link("RegulatingControl"))
	if o.flag("controlEnabled", false) && control.flag("enabled", false) {
		r.Warn("tap changers and switched shunts stay as they were saved, and do not regulate", o.name())
	}
	given := o.number(field, o.number(normal, 0))
	solved := o.first(stateClass).number(stateField, given)
	if o.has(field) && !r.stateIsCurrent {
		return given
	} else if o.has(field) && solved != given {
		r.Warn("taps and shunt sections are those of the solved state (SV), where the hypothesis (SSH) differs", o.name())
	}
	return solved
}

// dispatched returns what a machine gives, with its part of the imbalance in a current solved state.
func (r *reader) dispatched(e equipment, scheduled float64) float64 {
	solved := 0 - e.terminals[0].first("SvPowerFlow").number("p", -scheduled)
	if !r.stateIsCurrent || e.class != "SynchronousMachine" || !e.running() {
		return scheduled
	}
	if math.Abs(solved-scheduled) > 1e-3 {
		r.moved = append(r.moved, e.name())
	}
	return solved
}

// noteDispatch is silent about a single machine that has moved, which is the slack.
func (r *reader) noteDispatch() {
	for i := 0; i < len(r.moved) && len(r.moved) > 1; i++ {
		r.Warn("machines give the power of the solved state (SV), which spread an imbalance of the hypothesis (SSH) over them", r.moved[i])
	}
}
