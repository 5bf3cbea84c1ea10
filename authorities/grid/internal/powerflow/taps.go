package powerflow

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// regulator is a tap changer under automatic control.
type regulator struct {
	network.TapController
	busRow          int
	start, min, max float64
	// perStep is about how much one step up raises the voltage, per unit.
	perStep   float64
	last      float64 // the previous move
	reversals int
	state     string
}

// maxReversals is how often a tap may turn back before it is held as hunting.
const maxReversals = 6

// tapLoop moves all taps at once, as pandapower does, level after level.
type tapLoop struct {
	regulators []regulator // by level
	active     int         // the first of the level at work
}

func newTapLoop(c *circuit.Circuit, in protocol.ACOptions, problems *network.Problems) *tapLoop {
	var controllers []network.TapController
	if in.RunControl {
		controllers = c.Net.TapControllers(problems)
	}
	if in.AutoTaps {
		controllers = append(controllers, automaticControllers(c, controllers, in.TapVmPU)...)
	}
	slices.SortStableFunc(controllers, func(a, b network.TapController) int { return cmp.Compare(a.Level, b.Level) })
	loop := &tapLoop{}
	for _, controller := range controllers {
		t, row := c.Net.Table(controller.Table), controller.Row
		if network.InService(t)[row] == 0 {
			continue
		}
		if field := lacksForControl(t, row); field != "" {
			problems.Add(t, row, field, "tap control needs a tap changer that moves the voltage, with this value")
			continue
		}
		loop.regulators = append(loop.regulators, newRegulator(c, t, controller))
	}
	return loop
}

// lacksForControl names a field that keeps a transformer from controlling a voltage.
func lacksForControl(t *table.Table, row int) string {
	for _, field := range []string{"tap_neutral", "tap_min", "tap_max", "tap_step_percent"} {
		if c := t.Column(field); c == nil || c.Value(row) == nil || field == "tap_step_percent" && c.Value(row) == 0.0 {
			return field
		}
	}
	if network.Blank(t.Texts("tap_side")[row]) {
		return "tap_side"
	}
	if kind := t.Texts("tap_changer_type")[row]; network.Blank(kind) || kind == "Ideal" {
		return "tap_changer_type"
	}
	return ""
}

// automaticControllers gives each tap changer that has no controller a band of
// just over one step, unless a source already holds its bus.
func automaticControllers(c *circuit.Circuit, own []network.TapController, target float64) (added []network.TapController) {
	for _, name := range []string{"trafo", "trafo3w"} {
		t, taken := c.Net.Table(name), map[int]bool{}
		for _, controller := range own {
			taken[controller.Row] = taken[controller.Row] || controller.Table == name
		}
		for row, tapSide := range t.Texts("tap_side") {
			side := "lv"
			if name == "trafo3w" && tapSide != "lv" {
				side = "mv"
			}
			if !taken[row] && lacksForControl(t, row) == "" && c.Kind[c.Node(t.Floats(side + "_bus")[row])] == perunit.PQ {
				margin := math.Abs(t.Floats("tap_step_percent")[row])/200 + 0.001
				added = append(added, network.TapController{Table: name, Row: row, Side: side, Lower: target - margin, Upper: target + margin})
			}
		}
	}
	return added
}

func newRegulator(c *circuit.Circuit, t *table.Table, controller network.TapController) regulator {
	cell := func(field string) float64 { return t.Floats(field)[controller.Row] }
	r := regulator{TapController: controller, busRow: c.BusRow(cell(controller.Side + "_bus")), start: cell("tap_pos")}
	r.min, r.max = min(cell("tap_min"), cell("tap_max")), max(cell("tap_min"), cell("tap_max"))
	if math.IsNaN(r.start) {
		r.start = cell("tap_neutral")
	}
	level := func(side string) float64 { return cell("vn_"+side+"_kv") / c.BaseKV[c.Node(cell(side+"_bus"))] }
	r.perStep = cell("tap_step_percent") / 100 * level(map[string]string{"hv": "lv", "mv": "mv", "lv": "lv"}[r.Side]) / level("hv")
	if (t.Texts("tap_side")[r.Row] == "hv") != (r.Side == "hv") {
		r.perStep = -r.perStep
	}
	if math.Cos(cell("tap_step_degree")/degreesPerRadian) < 0 {
		r.perStep = -r.perStep
	}
	return r
}

func (r *regulator) position(net *network.Network) float64 {
	if at := net.Table(r.Table).Floats("tap_pos")[r.Row]; !math.IsNaN(at) {
		return at
	}
	return r.start
}

func (r *regulator) voltage(s *Solution) float64 {
	if node := s.Circuit.NodeOf[r.busRow]; s.Circuit.Kind[node] != perunit.Dead {
		return perunit.Abs(s.V[node])
	}
	return math.NaN()
}

// next returns where the tap should go, and sets the state that it is in now.
func (r *regulator) next(s *Solution, net *network.Network) float64 {
	at, vm := r.position(net), r.voltage(s)
	move := ((r.Lower+r.Upper)/2 - vm) / r.perStep
	if r.Continuous {
		move = (r.Target - vm) / r.perStep
	} else {
		move = math.Copysign(1, move)
	}
	to := min(max(at+move, r.min), r.max)
	switch {
	case math.IsNaN(vm):
		r.state = "unsupplied"
	case vm >= r.Lower && vm <= r.Upper:
		r.state = "on_target"
	case s.Circuit.Kind[s.Circuit.NodeOf[r.busRow]] == perunit.Slack || to == at:
		r.state = "at_limit"
	case r.reversals >= maxReversals:
		r.state = "hunting"
	default:
		r.state = ""
		return to
	}
	return at
}

func (l *tapLoop) adjust(s *Solution, net *network.Network) *network.Network {
	for l.active < len(l.regulators) {
		positions, end := map[string][]float64{}, l.active
		for ; end < len(l.regulators) && l.regulators[end].Level == l.regulators[l.active].Level; end++ {
			r := &l.regulators[end]
			at, to := r.position(net), r.next(s, net)
			if to == at {
				continue
			}
			// A continuous tap that overshoots by less each time is closing in, not hunting.
			if (to-at)*r.last < 0 && math.Abs(to-at) > 0.9*math.Abs(r.last) {
				r.reversals++
			}
			if positions[r.Table] == nil {
				positions[r.Table] = slices.Clone(net.Table(r.Table).Floats("tap_pos"))
			}
			positions[r.Table][r.Row], r.last = to, to-at
		}
		for name, values := range positions {
			net = net.With(name, &table.Column{Name: "tap_pos", Floats: values})
		}
		if len(positions) > 0 {
			break
		}
		l.active = end
	}
	return net
}

func (l *tapLoop) report(s *Solution, outcome *study.Outcome) {
	net, t := s.Circuit.Net, table.New("res_tap", table.Sequence(len(l.regulators)))
	kind, index, bus := t.Add("element_kind", table.String).Texts, t.Add("element_index", table.Integer).Floats, t.Add("bus_index", table.Integer).Floats
	start, position, vm, state := t.AddNumbers("tap_start"), t.AddNumbers("tap_pos"), t.AddNumbers("vm_pu"), t.Add("state", table.String).Texts
	moved, missed := 0, 0
	for row := range l.regulators {
		r := &l.regulators[row]
		r.next(s, net)
		kind[row], index[row], bus[row] = r.Table, float64(net.Table(r.Table).Index[r.Row]), float64(net.Table("bus").Index[r.busRow])
		// With no state, it was left off target by the taps of a later level.
		start[row], position[row], vm[row], state[row] = r.start, r.position(net), r.voltage(s), cmp.Or(r.state, "off_target")
		if position[row] != r.start {
			moved++
		}
		if r.state != "on_target" {
			missed++
		}
		if r.state == "hunting" {
			outcome.Status = study.Partial
		}
	}
	outcome.Tables = append(outcome.Tables, t)
	outcome.Summary["moved_tap_count"], outcome.Summary["off_target_tap_count"] = moved, missed
	outcome.Assumptions = append(outcome.Assumptions, fmt.Sprintf("tap changers under control: %d, of which off target: %d (see res_tap)", t.Len(), missed))
}
