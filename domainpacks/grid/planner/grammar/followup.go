package grammar

import (
	"cmp"
	"slices"
)

// followUp completes the asks of a frame that leans on the last turn: "and at bus 9?", "in kW?".
func (p *parser) followUp(f *frame, asks []Ask) (out []Ask) {
	previous := slices.DeleteFunc(slices.Clone(p.previous), func(a Ask) bool { return a.Optional && f.subject() })
	if id := p.runsFor(f.clause, false)[0].Analysis; id != "" && len(previous) > 0 && (len(previous[0].Runs) == 0 || cmp.Or(previous[0].Runs[0].Analysis, "powerflow") != id) {
		previous = nil // another study starts afresh
	}
	for _, a := range asks {
		if rank := a.Of.Rank; rank != nil && rank.By == "" && !f.has(kind, "load", "gen", "sgen") && len(previous) > 0 && previous[0].Of.Rank != nil && a.Quantity == "" && (a.Of.Kind == "" || a.Of.Kind == previous[0].Of.Kind) {
			rank.By, a.Of.Kind = previous[0].Of.Rank.By, previous[0].Of.Kind // "and the lowest?"
			if len(a.Phases) == 0 {
				a.Phases = previous[0].Phases
			}
		}
		if rank := a.Of.Rank; rank != nil && rank.By == "" && rank.Order != Worst && a.Quantity == "" && a.Of.Kind == "bus" && len(previous) == 1 && previous[0].Of.Kind == "bus" {
			rank.By, a.Phases = previous[0].Quantity, previous[0].Phases // "which bus has the lowest?", after one bus's value
		}
		if len(previous) == 1 && previous[0].Of.Rank != nil && !f.headed() && a.Which && !a.Of.Narrowed() && !a.Of.All { // "which bus is that?"
			again := previous[0]
			again.Which, again.ByBus, again.Outage = true, a.Of.Kind == "bus", a.Outage
			out, p.repeats = append(out, again), true
			continue
		}
		if len(previous) == 1 && (previous[0].Form == Count || previous[0].Form == Whether && !previous[0].Of.Named() && previous[0].Of.Narrowed() || previous[0].Of.State == "unsupplied") &&
			!f.headed() && a.Which && !f.has(element) && (!f.has(kind) || a.Of.Kind == previous[0].Of.Kind || previous[0].Of.Kind == "") { // "list them"
			again := previous[0]
			again.Form, again.Which, again.None, again.ByName, again.Of.Kind = Value, true, false, a.ByName, cmp.Or(a.Of.Kind, again.Of.Kind)
			if again.Of.State == "unsupplied" {
				again.Quantity, again.Unit = "", ""
			}
			out, p.repeats = append(out, again), true
			continue
		}
		// "Now both" may be two edits or two elements, and no selection stands for "the rest".
		if len(f.items) == 1 && f.has(asking, "all") && !p.hasEdits() || !f.headed() && f.has(refer, "other") {
			p.fail(Unread, f.items...)
		}
		p.unsaidValue(f, &a)
		p.unsaidSubject(f, &a)
		p.allCounted(&a)
		p.loadThere(f, &a)
		if again, ok := p.ofLastList(f, a); ok {
			out, p.repeats = append(out, again), true
			continue
		}
		if len(previous) > 0 && len(p.study.Networks) == 0 && !f.subject() && f.like == nil {
			p.keepSubject(&a, previous[len(previous)-1])
			if both := p.lossOfBoth(f, a, previous[0]); both != nil {
				out = append(out, both...)
				continue
			}
		}
		if f.headed() || f.apart || f.like != nil || len(previous) == 0 || a.Form != Value || f.has(asking, "which") && f.has(kind) || a.Outage || p.yields {
			out = append(out, p.standAlone(f, a)...)
			continue
		}
		before := len(out)
		for _, old := range previous {
			if merged, ok := p.revise(old, a); ok {
				out, p.repeats = append(out, merged), true
			}
		}
		if len(out) == before && !f.subject() && f.has(unit) && a.Of.Kind == "" && !a.Of.Narrowed() {
			p.fail(Unread, f.items...) // a unit that the last answer cannot be given in
		} else if len(out) == before {
			out = append(out, p.standAlone(f, a)...)
		}
	}
	return out
}

// keepSubject gives "and the reactive power?" the elements that the last ask was about.
func (p *parser) keepSubject(a *Ask, old Ask) {
	q := p.words.Quantities[a.Quantity]
	bare := a.Form == Value && a.Of.Kind == "" && !a.Of.Narrowed() && !a.Of.All && a.Reduce == "" && !a.Which && a.Quantity != "generation" && !q.Describes("system")
	settled := (old.Form == Value || old.Form == Ends || old.Form == Details) && !old.Optional && old.Of.Rank == nil && old.Of.Filter == nil && (old.Of.Named() || q.Adds && old.Quantity == "p")
	adds := slices.ContainsFunc(p.clauses, func(c *clause) bool { return len(c.edits) > 0 && c.edits[0].Action == Add })
	switch {
	case !bare || !q.Describes(old.Of.Kind) || old.Optional || adds:
	case settled && (!p.hasEdits() || a.Quantity == old.Quantity):
		a.Of, a.Reduce = old.Of, old.Reduce
	case old.Form == Value && old.Of.Rank != nil && old.Of.Rank.Count == 0 && !old.Of.Rank.Many && !old.Outage && (a.Side != "" || !p.hasEdits() && old.Which && old.Of.Rank.By != a.Quantity):
		a.Of = Selection{Kind: old.Of.Kind, Prior: It} // "which is the most loaded?", "and the current?"
	}
}

// lossOfBoth answers "and the losses?", after a question about one branch, for it and for the network,
// since either may be meant. The likelier comes first.
func (p *parser) lossOfBoth(f *frame, a, old Ask) []Ask {
	word := f.first(quantity, "loss", "reactive_loss")
	bare := a.Form == Value && a.Of.Kind == "" && !a.Of.Narrowed() && a.Reduce == "" && a.Change == "" && a.ShareOf == "" && len(p.frames) == 1
	if !bare || word.Text == "" || word.says("网损") || p.hasEdits() || p.sweeps || old.Optional || !IsBranch(old.Of.Kind) || len(old.Of.Refs) == 0 && !old.Of.Between {
		return nil
	}
	own := a
	own.Of = Selection{Kind: old.Of.Kind, Refs: old.Of.Refs, At: old.Of.At, Between: old.Of.Between}
	return ifElse(word.Plural, []Ask{a, own}, []Ask{own, a})
}

// revise returns an earlier ask with what a fragment changes, if the fragment fits it.
func (p *parser) revise(old, fragment Ask) (Ask, bool) {
	id := old.Subject()
	q, of := p.words.Quantities[id], fragment.Of
	switch {
	case old.Change != "" && fragment.Unit == "percent" && len(fragment.Of.Refs) == len(old.Of.Refs):
		old.Unit = fragment.Unit
		return old, true
	case old.Form == Whether && fragment.Which:
		return old, false
	case old.Form == Count && fragment.Which && of.Kind == "" && old.Of.Narrowed():
		old.Form, old.Which = Value, true
	case fragment.Unit != "" && baseUnit(fragment.Unit) != baseUnit(q.Unit) && fragment.Change == "", of.Filter != nil:
		return old, false
	case (old.Form == Path || old.Form == Distance) && of.Kind != "" && (of.Kind != "bus" || len(of.Refs) != 2):
		return old, false
	case (old.Form == Farthest || old.Form == Attached) && of.Kind != "" && (of.Kind != "bus" || !of.Named()):
		return old, false
	case old.Form == Report && of.Named():
		i := slices.IndexFunc(old.Arguments, func(a Argument) bool { return a.Of != nil && a.Of.Kind == of.Kind })
		if i < 0 {
			return old, false
		}
		old.Arguments = slices.Clone(old.Arguments)
		old.Arguments[i].Of = &of
	case of.Prior != "" && (of.Kind == "" || of.Kind == old.Of.Kind) && len(old.Of.Refs) > 0:
	case len(old.Runs) == 1 && old.Runs[0].Outages != nil && old.Runs[0].Outages.Named() && of.Named() && !old.Of.Named():
		old.Runs = []Run{old.Runs[0]}
		old.Runs[0].Outages = &of
	case len(old.Runs) == 1 && old.Runs[0].Analysis == "contingency" && (old.Runs[0].Outages == nil || !old.Runs[0].Outages.Narrowed()) &&
		((old.Outage || p.saying(onlyWords...)) && old.Of.Kind == "" && !of.Narrowed() || old.Of.Kind == "bus") && of.Kind != "bus" && of.Kind != "":
		old.Runs = []Run{old.Runs[0]} // "and for transformers?"
		old.Runs[0].Outages = &of
	case of.Named() && old.Of.At != nil && of.Kind == "bus":
		old.Of.At = &of
	case of.Named() && fragment.Side != "" && slices.Contains(faultQuantities, id): // a fault at the bus there
		old.Of = of
	case of.Kind != "" && id != "" && !q.Describes(of.Kind) && (of.Kind != "branch" || !q.Describes("line")):
		return old, false
	case of.Named():
		if old.Quantity = id; old.Form == Whether {
			of.Filter, of.State = old.Of.Filter, old.Of.State
		} else if old.Form == Count || old.Form == Value && id == "" {
			return old, false
		}
		old.Of, old.Which = of, false
	case of.Kind != "":
		old.Of.Kind, old.Of.Refs, old.Of.Prior = of.Kind, nil, ""
	}
	old.Unit, old.Side = cmp.Or(fragment.Unit, old.Unit), cmp.Or(fragment.Side, old.Side)
	if len(fragment.Phases) > 0 {
		old.Phases = fragment.Phases
	}
	if old.ByName = fragment.ByName; fragment.Change != "" || fragment.Earlier || !p.onlyChangesCase() {
		old.Change, old.FromBase, old.Earlier = fragment.Change, fragment.FromBase, fragment.Earlier
	}
	return old, true
}

// standAlone gives a meaning to a frame with no quantity, or drops it if it has none.
func (p *parser) standAlone(f *frame, a Ask) []Ask {
	of := a.Of
	if a.Form != Value || a.Quantity != "" || of.Rank != nil || of.Filter != nil || of.State != "" && of.Kind != "load" {
		return []Ask{a}
	}
	switch powered := slices.Contains(sources, of.Kind); {
	case a.ShareOf == "load" && of.Kind == "bus" && of.Named(): // "what share of the load is at bus 3?"
		a.Quantity, a.Of = "p", Selection{Kind: "load", At: &of}
	case a.ShareOf != "" && of.Kind == "":
		p.fail(NoAsk, f.items...)
	case p.faults && of.Kind == "bus":
		a.Quantity = "ikss"
	case of.Kind == "ext_grid" && (a.Which || f.has(asking, "index", "name")):
		a.Form = Ends
	case powered && !a.Which && !f.has(asking, "index", "name") && (a.Reduce != "" || of.At != nil || of.State != "" || f.has(asking, "amount") || p.yields || of.Kind == "ext_grid" || a.Change != "" || of.Kind == "load" && !of.Named() && !of.All):
		a.Quantity = "p"
	case a.Change != "" && of.Kind == "" && p.sweeps:
		return p.summary(Run{Analysis: "contingency"}, a)
	case a.Outage || p.sweeps && !of.Named():
		if a.Outage = true; !a.Which && a.Reduce == "" {
			return nil
		}
		a.Of.Rank = &Rank{Order: Worst, Many: true}
	case of.Named() && (a.Change != "" || f.asksOutcome(p.hasEdits())) && (IsBranch(of.Kind) || of.Kind == "bus"): // "the effect on line 4"
		a.Quantity = ifElse(of.Kind == "bus", "voltage", "loading")
	case len(of.Refs) > 0 && p.hasEdits() && !f.has(asking, "index", "name") && (of.Kind == "bus" || IsBranch(of.Kind) && f.has(asking, "amount")): // "what does bus 7 come to?"
		a.Quantity = ifElse(of.Kind == "bus", "voltage", "p")
	case len(of.Refs) > 0 && (len(p.frames) > 1 || of.Between) && !f.has(asking, "index", "name"): // a verb that was not read may have been meant for it
		p.fail(Unread, f.items...)
	case of.Named() && len(p.study.Networks) == 0 && (f.has(refer, "same") && len(p.previous) == 0 || f.clause.at == 0 && f.clause.lead == "and" || f.first(element).prep == "at" && len(p.previous) == 0):
		// It leans on a question that was not asked, or that it does not fit.
		p.fail(NoAsk, f.items...)
	case of.Named() && (len(of.Refs) > 0 || of.Kind != ""):
		a.Form = Details
	case of.Kind != "" && (a.Which || of.Narrowed() || f.has(asking, "index", "name") && len(p.frames) == 1):
		a.Which = true
	case a.Change != "":
		return p.summary(Run{}, a)
	case of.Kind != "" && (powered || !slices.ContainsFunc(p.clauses, func(c *clause) bool { return len(c.settings) > 0 })) || a.Reduce != "" && a.Reduce != "each" || a.Side != "" || len(a.Phases) > 0:
		p.fail(NoAsk, f.items...)
	default:
		return nil
	}
	return []Ask{a}
}

// inherit keeps the analysis of a repeated ask, with whatever the new question changes.
func (p *parser) inherit(runs, old []Run) []Run {
	if len(old) == 0 {
		return runs
	}
	var out []Run
	for _, run := range runs {
		if run.Analysis == "" && run.Method == "" && len(run.Options)+len(run.Values) == 0 {
			return old
		}
		out = append(out, run.Over(old[len(old)-1]))
	}
	return out
}

// Over returns the run with whatever it leaves unsaid taken from an earlier one.
func (r Run) Over(old Run) Run {
	if r.Analysis != "" && r.Analysis != old.Analysis && old.Analysis != "" {
		return r
	}
	r.Analysis, r.Method, r.Outages = cmp.Or(r.Analysis, old.Analysis), cmp.Or(r.Method, old.Method), cmp.Or(r.Outages, old.Outages)
	if r.Values == nil {
		r.Values = old.Values
	}
	axis := func(option string) string { return cmp.Or(axes[option], option) }
	options := slices.Clone(r.Options)
	for _, option := range old.Options {
		if !slices.ContainsFunc(r.Options, func(o string) bool { return axis(o) == axis(option) }) {
			options = append(options, option)
		}
	}
	slices.Sort(options)
	r.Options = options
	return r
}

// asksOutcome reports whether a frame that only names an element wants its result rather than
// its data: 9号线带了多少, or 看下28号线 after an edit.
func (f *frame) asksOutcome(edited bool) bool {
	named := f.first(element)
	return named.chinese() && len(named.refs) == 1 && !f.has(asking, "index", "name", "which") && (edited || f.has(asking, "amount"))
}
