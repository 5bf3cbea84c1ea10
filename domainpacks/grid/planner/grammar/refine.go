package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// refine completes an ask with what its frame says about derived values. Each word of that
// sort is used here or is a problem.
func (p *parser) refine(r *reading, a *Ask) {
	if a.Of.Rank != nil {
		a.Of.Rank = new(*a.Of.Rank) // the asks of a frame share it
	}
	for _, it := range r.items {
		if !it.is(asking) {
			continue
		}
		switch way, moves := strings.CutPrefix(it.Meaning, "moves_"); {
		case moves && a.Of.Rank != nil:
			a.Quantity, a.Moves, a.Change = cmp.Or(a.Of.Rank.By, a.Quantity), way, ""
		case it.Meaning == "median" || it.Meaning == "spread":
			a.Reduce = it.Meaning
		case it.Meaning == "direction":
			a.Direction, a.Which, a.Form, a.Quantity = true, false, Value, cmp.Or(a.Quantity, "p")
		case moves, it.Meaning == "share":
			p.fail(Unread, it)
		}
	}
	p.routes(r, a)
	p.construction(r, a)
	p.signOf(r, a)
	if most := r.index(order); r.at(most).says("most", "fewest") && r.at(most+1).is(kind, addable...) && r.at(most+1).Plural && r.at(most+1).plain() {
		p.fail(Unread, r.at(most), r.at(most+1)) // "the most loads" is a count that no table has
	}
	if at := a.Of.At; p.study.Contest != "" && a.Of.Kind == "load" && at != nil && len(at.Refs) > 1 && (a.Quantity == "" || a.Quantity == "p") {
		a.Quantity, a.Reduce, a.Of = "demand", "", *at // each bus is a side
	}
	busLoad(r, a)
	sourceLimits(a)
	p.impedanceUnit(a)
	ownUnit(a)
	byPhase(r, a)
	ofItsKind(r, a)
	p.oneByOne(r, a)
	if a.Of.State == "dead_end" && (a.Of.Kind == "" || a.Of.Kind == "bus") && a.Of.Filter == nil {
		a.Of.Kind, a.Of.State, a.Of.Filter = "bus", "", &Filter{Quantity: "neighbor_count", Op: "within", Value: Number{Value: 1}, High: Number{Value: 1}}
	}
	if a.ShareOf == Whole && a.Form == Value && a.Of.Rank == nil && (a.Quantity == "" || a.Of.Filter != nil && a.Of.Filter.Quantity == a.Quantity) {
		a.Form = Count
	}
}

// construction tells overhead lines from cables. People call any line a cable, so that
// word narrows only a count or a total length.
func (p *parser) construction(r *reading, a *Ask) {
	var said string
	for _, it := range r.items {
		if it.is(kind, "line") {
			said += strings.ToLower(p.text[it.Start:it.End]) + " "
		}
	}
	overhead, cable := mentions(said, "overhead", "ohl", "架空"), mentions(said, "cable", "电缆")
	switch tally := a.Form == Count && !a.Of.Narrowed() || a.Quantity == "length" && a.Of.Rank == nil && !a.Of.Narrowed(); {
	case a.Of.Kind != "line" || a.Of.Named():
	case overhead && cable:
		if tally {
			a.Of.Construction, a.Change = Both, ""
		}
	case overhead:
		a.Of.Construction = Overhead
	case mentions(said, "underground", "地下"):
		a.Of.Construction = Cable
	case cable && tally && !mentions(said, "line", "线路和", "和线路"):
		a.Of.Construction = Cable
		if len(p.frames) == 1 { // all lines may have been meant
			a.Of.Construction = CableAndAll
		}
	}
}

// busLoad ranks buses by all their loads together: "which bus has the largest load".
func busLoad(r *reading, a *Ask) {
	of, bus, load, most := &a.Of, r.index(kind, "bus"), r.index(kind, "load"), r.index(order)
	if f := of.Filter; f != nil && of.Kind == "load" && of.Rank == nil && of.At == nil && !of.Named() && bus >= 0 && (bus < load || r.at(bus).chinese()) && (f.Quantity == "p" || f.Quantity == "q") {
		tested := *f
		tested.Quantity = map[string]string{"p": "demand", "q": "reactive_demand"}[f.Quantity]
		a.Quantity, of.Kind, of.Filter, a.ByBus = "", "bus", &tested, false
	}
	if of.Rank == nil || of.Named() || bus < 0 {
		return
	}
	if of.Kind == "bus" && of.Rank.By == "generation" {
		of.Rank.By = "bus_generation"
	}
	by, summed := map[string]string{"": "demand", "p": "demand", "q": "reactive_demand", "loading": "demand"}[of.Rank.By]
	switch {
	case !summed:
		return
	case of.Kind == "bus" && of.Rank.By == "loading":
	case of.Kind != "load" || of.At != nil || of.Filter != nil || len(of.Except) > 0:
		return
	case r.items[most].chinese() && load < most, !r.items[most].chinese() && (bus < most || r.at(load).prep == "by"):
	default:
		return
	}
	if a.Quantity == "q" && of.Rank.By == "" {
		by = "reactive_demand"
	}
	if a.Quantity == "p" || a.Quantity == "q" {
		a.Quantity = ""
	}
	of.Kind, of.Rank.By, of.Rank.Many, a.ByBus = "bus", by, of.Rank.Many && r.at(bus).Plural, false
}

// byPhase reads "which phase has the highest voltage at bus 5?" as a ranking of its phases.
func byPhase(r *reading, a *Ask) {
	if len(a.Phases) == 0 {
		return
	}
	if most := r.first(order); len(a.Phases) > 1 && a.Of.Rank == nil && most.by != "" && a.Quantity != most.by && len(a.Of.Refs) == 1 {
		a.Quantity, a.Of.Rank = "", &Rank{Order: most.Meaning, By: most.by}
	}
	if a.Quantity == "loading" {
		a.Quantity = "phase_loading"
	}
	if rank := a.Of.Rank; rank != nil && rank.By == "loading" {
		rank.By = "phase_loading"
	}
}

// ofItsKind settles the quantities that mean something else for some kinds of element.
func ofItsKind(r *reading, a *Ask) {
	of, word := &a.Of, r.first(quantity)
	switch {
	case a.Quantity == "rated_voltage" && of.Level != nil && a.Form != Value: // "buses with a rated voltage of 345 kV"
		a.Quantity = ""
	case a.Side == "first" && r.has(asking, "whether") && a.Form == Value && (a.Quantity == "p" || a.Quantity == "q"): // "does power flow from A to B?"
		a.Direction, a.Reduce = true, "whether"
	case a.Quantity == "efficiency" && of.Kind == "" && !of.Narrowed():
		a.Quantity, a.Unit, a.ShareOf, of.Kind = "p", "", "generation", "load"
	case of.Kind == "bus" && (a.Quantity == "p" || a.Quantity == "q") && strings.Contains(strings.ToLower(word.Text), "injection"):
		a.Quantity = map[string]string{"p": "injection", "q": "reactive_injection"}[a.Quantity]
	case a.Quantity == "parallel" && !of.Narrowed() && a.Reduce == "" && (a.Which || r.has(asking, "count", "any", "whether") || word.Plural):
		a.Quantity, a.Form, of.Kind = "", ifElse(r.has(asking, "count"), Count, Value), cmp.Or(of.Kind, "line")
		of.Filter = &Filter{Quantity: "circuit_count", Op: "gt", Value: Number{Value: 1}}
		if r.has(asking, "any", "whether") && !a.Which {
			a.Form = Whether
		}
	}
}

// oneByOne keeps "the ratings of the transformers" and "list the loads with P and Q" from being totals.
func (p *parser) oneByOne(r *reading, a *Ask) {
	subject := r.first(kind)
	if a.Form != Value || a.Reduce != "" || !subject.Plural || a.Of.Narrowed() || a.ShareOf != "" || p.study.Contest != "" {
		return
	}
	listed := slices.ContainsFunc(p.frames, func(g *frame) bool {
		return g != r.frame && slices.Contains(g.items, subject) && g.has(asking, "which")
	})
	if word := r.first(quantity); listed && a.Quantity != "" || word.Plural && word.is(quantity, "capacity", "length", "p", "q", "energy") {
		a.Reduce = "each"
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
	of.Filter = &Filter{Quantity: a.Quantity, Op: ifElse(takes == source, "lt", "gt"), Value: Number{Text: zero}}
	if r.at(0).is(asking, "count") {
		a.Form = Count
	} else if !a.Which {
		a.Form = Whether
	}
}

// consumedInBranch reports whether the question is about the power that branches use up, which is their loss.
func (p *parser) consumedInBranch(s items) bool {
	other := func(it *item) bool { return isSubject(it) && !IsBranch(it.Meaning) || it.is(side) || it.is(action) }
	return p.saying("consum", "absorb", "消耗", "吸收") && slices.ContainsFunc(s, isSubject) && !slices.ContainsFunc(s, other)
}

// asLoss turns an ask for power into one for the loss of that power.
func asLoss(a *Ask) {
	loss := func(id string) string {
		return cmp.Or(map[string]string{"p": "loss", "q": "reactive_loss"}[id], id)
	}
	if a.Quantity = loss(a.Quantity); a.Of.Rank != nil {
		a.Of.Rank.By = loss(a.Of.Rank.By)
	}
	if a.Of.Filter != nil {
		a.Of.Filter.Quantity = loss(a.Of.Filter.Quantity)
	}
}
