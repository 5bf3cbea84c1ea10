package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// inOtherUnit gives the quantity that is meant by another in a unit that is not its own: "the flow in Mvar".
var inOtherUnit = map[string]string{
	"p var": "q", "p VA": "s", "p A": "current", "generation var": "q", "loss var": "reactive_loss", "voltage V": "voltage_kv", "ikss VA": "skss",
	"voltage percent": "voltage_percent", "angle rad": "angle_rad", "r ohm": "r_total", "x ohm": "x_total", "rating VA": "line_capacity",
	"voltage_drop percent": "voltage_drop_percent", "voltage_deviation percent": "voltage_deviation_percent",
	"voltage_drop V": "voltage_kv_drop", "r p.u.": "r_pu", "x p.u.": "x_pu",
	"headroom A": "current_headroom", "headroom VA": "s_headroom", "headroom W": "p_headroom", "headroom var": "q_headroom",
	"loading W": "p", "loading VA": "s", "loading A": "current",
}

// measureIn applies a frame's units, which may name its quantity or ask for a second one.
func (p *parser) measureIn(r *reading, a Ask) (out []Ask) {
	q := a.Quantity
	if q == "" && a.Of.Rank != nil {
		q = a.Of.Rank.By
	}
	if q == "" && a.Of.Filter != nil {
		q = a.Of.Filter.Quantity
	}
	var extra []Ask
	for _, it := range r.units {
		given, own := it.Meaning, p.words.Quantities[q].Unit
		switch implied := byUnit[baseUnit(given)]; {
		case baseUnit(own) == baseUnit(given) || q == "capacity" && (implied == "p" || implied == "capacity" || implied == "current") || (a.Form == Distance || r.has(relation, "farthest")) && implied == "length":
			a.Unit = given
		case given == "percent" && (a.Change != "" || r.has(asking, "moves_up", "moves_down", "moves_change")):
			a.Unit = given
		case given == "percent" && a.ShareOf != "":
		case given == "V" && it.says("volt") && it.prep == "" && (r.units.has(unit, "p.u.") || r.units.has(unit, "kV")): // "the volts at bus 3, in pu"
		case p.sibling(r.frame, given), a.Form != Value && a.Form != Whether && a.Of.State != "":
		case q == "" && implied != "":
			implied = cmp.Or(inOtherUnit[implied+" "+baseUnit(given)], implied)
			q, a.Quantity, a.Unit = implied, implied, given
		case inOtherUnit[q+" "+baseUnit(given)] != "":
			other := a
			other.Quantity, other.Unit = inOtherUnit[q+" "+baseUnit(given)], given
			if extra = append(extra, other); len(r.units) == 1 && q != "loading" {
				return extra
			}
		case implied != "" && given != "percent" && it.prep == "" && len(r.units) > 1 && p.words.Quantities[implied].Describes(a.Of.Kind): // "uk in % and MVA"
			other := a
			other.Quantity, other.Unit = implied, given
			extra = append(extra, other)
		default:
			p.fail(Unread, it)
		}
	}
	if a.Unit == "" && q != "" {
		for _, f := range p.frames {
			for _, it := range f.items {
				if own := p.words.Quantities[q].Unit; it.is(unit) && f.clause.stage == r.clause.stage && baseUnit(it.Meaning) == baseUnit(own) && f.about() != q && baseUnit(p.words.Quantities[f.about()].Unit) != baseUnit(own) {
					a.Unit = it.Meaning
				}
			}
		}
	}
	return append([]Ask{a}, extra...)
}

// sibling reports whether a unit belongs to another ask of the question, as in "P and Q (MW, Mvar)".
func (p *parser) sibling(f *frame, given string) bool {
	return slices.ContainsFunc(p.frames, func(g *frame) bool {
		return g != f && g.about() != "" && baseUnit(p.words.Quantities[g.about()].Unit) == baseUnit(given) && !g.has(unit)
	})
}

// nearOne reports whether a number with no unit can only be a voltage in per unit.
func nearOne(n Number) bool {
	return n.Unit == "" && n.Value >= 0.8 && n.Value <= 1.2 && strings.Contains(n.Text, ".")
}

// impedanceUnit gives the resistance the unit that "r and x in ohms" states once.
func (p *parser) impedanceUnit(a *Ask) {
	for _, f := range p.frames {
		given := f.first(unit).Meaning
		if other := inOtherUnit[a.Quantity+" "+given]; a.Quantity == "r" && a.Unit == "" && f.about() == "x" && other != "" {
			a.Quantity, a.Unit = other, given
		}
	}
}

// ownUnit picks the form of a quantity that the kind or the unit calls for.
func ownUnit(a *Ask) {
	of := &a.Of
	source := of.Kind == "gen" || of.Kind == "ext_grid"
	settle := func(id *string) {
		switch {
		case *id == "headroom" && source:
			*id = "p_headroom"
		case strings.HasPrefix(*id, "voltage_drop") && (of.Kind == "bus" || of.Kind == "" && !of.Named()):
			*id = strings.Replace(*id, "drop", "sag", 1)
		case *id == "capacity" && of.Kind == "line" && baseUnit(a.Unit) == "VA":
			*id = "line_capacity"
		case (*id == "r" || *id == "x") && a.Reduce == "total":
			*id += "_total"
		}
	}
	asked := a.Quantity
	settle(&a.Quantity)
	if rank := of.Rank; rank != nil {
		if other := inOtherUnit[rank.By+" "+baseUnit(a.Unit)]; other != "" && other == asked && rank.By != "loading" {
			rank.By = other // ranked in the unit asked for
		}
		settle(&rank.By)
	}
	if f := of.Filter; f != nil {
		of.Filter = new(*f)
		settle(&of.Filter.Quantity)
	}
}

// testedIn returns the form of a quantity that a limit's unit calls for, as "voltage below 19 kV" does, or "".
func testedIn(id string, limit Number) string {
	if id == "voltage" && limit.Unit == "percent" && limit.Value < 50 {
		return "" // a deviation, if anything
	}
	return inOtherUnit[id+" "+baseUnit(limit.Unit)]
}
