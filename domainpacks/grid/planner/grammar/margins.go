package grammar

import (
	"cmp"
	"strings"
)

// margins gives, for a state of a source, the margin that it tests and how.
var margins = map[string][2]string{
	"violated": {"margin", "lt"}, "secure": {"margin", "gte"}, "at_limit": {"margin", "lte"},
	"at_max": {"headroom", "lte"}, "at_min": {"footroom", "lte"}, "above_max": {"headroom", "lt"}, "below_min": {"footroom", "lt"},
}

// sourceLimits turns "at its limit" and "beyond Qmax" into tests of a margin.
func sourceLimits(a *Ask) {
	of := &a.Of
	test, known := margins[of.State]
	if !known || of.Filter != nil || of.Rank != nil {
		return
	}
	if of.Kind == "" && !of.Named() && a.Quantity == "q" {
		of.Kind = "gen"
	}
	switch power := cmp.Or(a.Quantity, "p"); {
	case IsBranch(of.Kind) && (of.State == "at_limit" || of.State == "at_max"):
		of.State, of.Filter = "", &Filter{Quantity: "loading", Op: "gte", Value: Number{Value: 99.99}} // an optimum only approaches it
	case (of.Kind == "gen" || of.Kind == "ext_grid") && (power == "p" || power == "q"):
		if a.Form == Whether && of.State == "secure" {
			a.None, test[1] = !a.None, "lt"
		}
		if a.Quantity == "" && test[0] == "margin" {
			power = "any"
		}
		a.Quantity, of.State, of.Filter = "", "", &Filter{Quantity: power + "_" + test[0], Op: test[1]}
	}
}

// signOf reads "is it absorbing reactive power?" and "which generators produce vars?" as tests of a sign.
func (p *parser) signOf(r *reading, a *Ask) {
	of := &a.Of
	asked := r.has(asking, "whether", "any") && !a.Which || (r.at(0).is(asking, "which", "count") && r.at(1).is(kind) && !of.Named())
	if !asked || a.Direction || of.Filter != nil || of.Rank != nil || of.State != "" || a.Change != "" || a.Form != Value && a.Form != Count || a.Quantity != "p" && a.Quantity != "q" {
		return
	}
	start := r.at(0).Start
	said, _, _ := strings.Cut(strings.NewReplacer("?", ",", ";", ",").Replace(strings.ToLower(p.text[min(start, r.clause.items.at(0).Start):])), ",")
	takes, gives := mentions(said, "absorb", "consum", "吸收", "消耗"), mentions(said, "produc", "generating", "inject", "deliver", "supplying", "发出", "注入")
	source := of.Kind == "gen" || of.Kind == "sgen" || of.Kind == "ext_grid"
	if a.Quantity == "q" && IsBranch(of.Kind) && a.Side == "" && takes != gives {
		a.Quantity = "reactive_loss"
	} else if takes == gives || !source && of.Kind != "shunt" && of.Kind != "storage" {
		return
	}
	of.Filter = &Filter{Quantity: a.Quantity, Op: map[bool]string{true: "lt", false: "gt"}[takes == source], Value: Number{Text: Zero}}
	if r.at(0).is(asking, "count") {
		a.Form = Count
	} else if !a.Which {
		a.Form = Whether
	}
}
