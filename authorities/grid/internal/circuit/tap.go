package circuit

import (
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/table"
)

// tap is what a tap changer does to its winding's voltage.
type tap struct{ ratio, angle float64 }

func (t tap) inverse() tap { return tap{1 / t.ratio, -t.angle} }

func (u *unit) turn(t tap, highSide bool) {
	if highSide {
		u.hvKV, u.shift = u.hvKV*t.ratio, u.shift+t.angle
	} else {
		u.lvKV, u.shift = u.lvKV*t.ratio, u.shift-t.angle
	}
}

// tapChanger holds the columns of a table's first or second tap changer.
type tapChanger struct {
	kind, side        []string
	position, neutral []float64
	percent, degree   optional
}

// tapChangers is all that a table of transformers says about taps.
type tapChangers struct {
	owner *table.Table
	all   []tapChanger
	// steps is the network's tap table, and stepOf the row in it of each transformer that uses it.
	steps  *table.Table
	stepOf map[int]int
}

func (c *Circuit) tapChangers(t *table.Table) *tapChangers {
	changers := &tapChangers{owner: t, steps: c.Net.Table(network.TapTable)}
	if c.Options.IgnoreTaps {
		return changers
	}
	changers.stepOf = c.Net.CharacteristicRows(t)
	for _, prefix := range []string{"tap", "tap2"} {
		if t.Column(prefix+"_pos") == nil {
			continue
		}
		changer := tapChanger{
			t.Texts(prefix + "_changer_type"), t.Texts(prefix + "_side"), t.Floats(prefix + "_pos"), t.Floats(prefix + "_neutral"),
			column(t, prefix+"_step_percent", 0), column(t, prefix+"_step_degree", 0),
		}
		changers.all = append(changers.all, changer)
		idle := 0
		for row, kind := range changer.kind {
			_, tabled := changers.stepOf[row]
			if steps := changer.position[row] - changer.neutral[row]; network.Blank(kind) && !tabled && math.Abs(steps*changer.percent.at(row)) > 0 {
				idle++
			}
		}
		if idle > 0 {
			c.Note("%s_pos has no effect in %d rows of %s, because they have no %[1]s_changer_type", prefix, idle, t.Name)
		}
	}
	return changers
}

// values returns a column of the transformers, with the tap table's value where one uses it.
func (t *tapChangers) values(name string) []float64 {
	values := t.owner.Floats(name)
	if len(t.stepOf) == 0 {
		return values
	}
	values, tabled := slices.Clone(values), t.steps.Floats(name)
	for row, step := range t.stepOf {
		if !math.IsNaN(tabled[step]) {
			values[row] = tabled[step]
		}
	}
	return values
}

// tap returns the side and the effect of a row's tap changer i, or no side if it has no effect.
func (t *tapChangers) tap(i, row int) (side string, effect tap) {
	changer := &t.all[i]
	if step, ok := t.stepOf[row]; ok && i == 0 {
		return changer.side[row], tap{column(t.steps, "voltage_ratio", 1).at(step), column(t.steps, "angle_deg", 0).at(step) * radiansPerDegree}
	}
	steps := changer.position[row] - changer.neutral[row]
	boost, angle := steps*changer.percent.at(row)/100, changer.degree.at(row)*radiansPerDegree
	switch kind := changer.kind[row]; {
	case math.IsNaN(steps) || kind != "Ideal" && kind != "Ratio" && kind != "Symmetrical":
		return "", effect
	case kind == "Ideal" && angle != 0:
		effect = tap{1, steps * angle}
	case kind == "Ideal":
		effect = tap{1, 2 * math.Asin(boost/2)}
	case angle == 0:
		effect = tap{1 + boost, 0}
	default:
		sin, cos := math.Sincos(angle)
		effect = tap{math.Hypot(1+boost*cos, boost*sin), math.Atan(boost * sin / (1 + boost*cos))}
	}
	return changer.side[row], effect
}
