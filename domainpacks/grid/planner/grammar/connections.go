package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// terminal reads "the HV bus" of a branch as one of its ends.
func (p *parser) terminal(s items, i int) {
	it, next := s[i], s.at(i+1)
	if !it.is(side) || !next.is(kind, "bus") || !next.plain() || !slices.ContainsFunc(s, func(x *item) bool { return x.is(element) && IsBranch(x.Meaning) || x.is(refer, It) }) {
		return
	}
	earlier, later := clauseOf(s, i)
	if earlier.has(quantity) || later.has(quantity) || earlier.has(unit) {
		next.used = true
	} else if !s.has(action) {
		it.Class, it.Meaning = relation, "ends"
	}
}

// connections reads "the bus with the most lines" and "the best connected bus".
func connections(s items, i int) {
	it := s[i]
	if next := s.at(i + 1); it.is(filter) && it.filter.Value.Unit == "" && next.plain() && s[:i].has(kind, "bus") && !s.has(element) { // "more than 3 branches"
		if id := map[string]string{"line": "line_count", "branch": "branch_count", "connect": "branch_count", "neighbours": "neighbor_count"}[next.Meaning]; id != "" {
			next.Class, next.Meaning = quantity, id
			s.at(i + 2).used = s.at(i+2).is(relation, "connect")
		}
	}
	if !it.is(order, Max, Min) || !s.has(kind, "bus") || s.has(element) || s.has(relation, "path", "distance") {
		return
	}
	counted := s.at(i + 1)
	switch {
	case it.says("最多", "最少") && s.at(i-1).is(asking, "count"):
		counted = s.at(i - 2)
	case it.says("最多", "最少"):
		counted = s.at(i - 1)
	case counted.is(asking, "count") && s.at(i+2).is(relation, "connect") && s.at(i+3).is(kind):
		counted = s.at(i + 3)
	case counted.is(asking, "count"):
		counted = s.at(i + 2)
	case !it.says("most", "fewest", "least", "best") || counted.is(kind) && !counted.Plural:
		return
	}
	switch {
	case counted.is(kind, "line") && len(counted.kinds) == 1 && !counted.says("circuit", "出线"):
		counted.Meaning = "line_count"
	case counted.is(kind, "line", "branch"), counted.is(relation, "connect") && (!s.at(i+2).is(kind) || s.at(i+2).is(kind, "bus")):
		counted.Meaning = "branch_count"
	case counted.is(relation, "neighbours"), counted.is(kind, "bus") && s.has(relation):
		counted.Meaning = "neighbor_count"
	default:
		return
	}
	counted.Class, counted.Plural, it.by, counted.used = quantity, false, counted.Meaning, true
	it.names = true
	for _, x := range s {
		x.used = x.used || x.is(relation, "connect", "neighbours") || x.is(asking, "count") || x.is(refer, It, "that")
	}
}

// slackBus reads the slack as its bus, where only a bus makes sense: "the path from the slack to bus 9".
func slackBus(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	if !it.is(kind, "ext_grid", "source") {
		return
	}
	from, to := clauseAround(s, i)
	if s, i = s[from:to], i-from; s.has(number) || slices.ContainsFunc(s, func(x *item) bool { return x.is(action) && !x.says("drop") }) {
		return
	}
	apart := s.has(relation, "path", "distance", "farthest") || s.has(unit, "hop") || (s.has(asking, "change") || s.has(action, "down")) && s.has(quantity, "angle", "voltage")
	paired := it.prep == "from" || it.prep == "to" || it.prep == "between" || joins(before) || joins(next) || it.chinese()
	attached := s.has(relation, "connect") && s.has(kind, "line", "trafo", "branch") && !s.has(element)
	attached = attached || before.is(relation, "connect") && it.prep == "to" && !s[:i].has(kind) && !s.has(element) && !s.has(quantity) // "what is connected to the slack?"
	attached = attached || it.prep == "at" && (strings.HasSuffix(it.Text, "bus") || strings.HasSuffix(it.Text, "node")) && slices.ContainsFunc(s[:i], func(x *item) bool { return x.is(kind) && !isBus(x) })
	if apart && paired && (s.has(element, "bus") || s.has(relation, "farthest")) || attached && !s.has(kind, "bus") || s.has(relation, "neighbours") {
		it.Class, it.Meaning, it.refs = element, "bus", []Ref{{Kind: "bus", Slack: true}}
	}
}

// farthest drops what "the farthest bus" implies: "how far is it, along the cables?".
func farthest(s items, i int) {
	if !s[i].is(relation, "farthest") {
		return
	}
	for _, it := range s {
		it.used = it.used || it.is(relation, "distance") || it.is(quantity, "length") || it.is(kind, "line") && it.gap || it.is(refer, It)
	}
}

// switchOf reads "on which line is switch 4?" as a question about its place.
func switchOf(s items, i int) {
	if it := s[i]; it.is(kind, "line", "branch") && s.at(i-1).is(asking, "which") && s.has(element, "switch") && !s.has(action) && !s.has(quantity) && !s.has(state) && !s.has(order) && !s.has(filter) {
		it.Class, it.Meaning = relation, "connect"
	}
}

// relate settles the asks about how things are connected.
func (p *parser) relate(r *reading, a *Ask) {
	of, meaning := &a.Of, ""
	if r.relation != nil {
		meaning = r.relation.Meaning
	}
	if hops := slices.IndexFunc(r.numbers, func(it *item) bool { return it.number.Unit == "hop" }); hops >= 0 {
		a.Depth, meaning = int(r.numbers[hops].number.Value), "neighbours"
		r.numbers = slices.Delete(r.numbers, hops, hops+1)
	} else if of.Filter != nil && of.Filter.Value.Unit == "hop" {
		a.Depth, of.Filter, meaning = int(of.Filter.Value.Value), nil, "neighbours"
	}
	ends := of
	if of.At != nil {
		ends = of.At
	}
	twoBuses := ends.Kind == "bus" && len(ends.Refs) == 2
	if meaning == "" && twoBuses && (r.units.has(unit, "hop") || (of.At == nil || of.Between) && (a.Quantity == "length" || r.units.has(unit, "km"))) {
		meaning = ifElse(r.units.has(unit, "hop"), "path", "distance")
	}
	if meaning == "" && twoBuses && of.Rank != nil && of.Rank.By == "" && of.Rank.Order == Min {
		meaning = "path" // "the fewest branches from bus 0 to bus 9"
	}
	anyBus := of.At != nil && !of.At.Narrowed()
	switch {
	case meaning == "path" || meaning == "distance":
		if a.Form = Path; meaning == "distance" && !r.units.has(unit, "hop") || a.Quantity == "length" || r.units.has(unit, "km", "m") || r.about() == "length" && !r.has(kind, "branch") && r.has(unit) {
			a.Form = Distance
		}
		if !twoBuses {
			p.fail(Unread, r.items...)
		}
		a.Quantity, *of = "", Selection{Kind: "bus", Refs: ends.Refs}
		r.units = slices.DeleteFunc(r.units, func(it *item) bool { return it.is(unit, "hop") })
	case meaning == "connect" && of.Kind == "" && !of.Narrowed(), meaning == "connect" && of.Kind == "bus" && !of.Narrowed() && r.has(asking, "whether"):
		*of = Selection{State: "connected"}
	case meaning != "" && twoBuses && of.At == nil && a.Quantity == "" && (r.has(asking, "whether") || !r.has(kind)):
		*of = Selection{Kind: "branch", At: &Selection{Kind: "bus", Refs: of.Refs}, Between: true}
	case meaning != "" && meaning != "ends" && of.Kind == "bus" && of.Named() && a.Quantity == "" && (of.Prior == "" || meaning == "neighbours"):
		a.Form = Neighbours
	case twoBuses && of.At == nil && slices.ContainsFunc(r.phrase, func(it *item) bool { return it.prep == "to" || it.prep == "between" }) &&
		slices.Contains([]string{"p", "q", "s", "current", "loading"}, cmp.Or(a.Quantity, byUnit[baseUnit(r.units.at(0).Meaning)])):
		*of, a.Side = Selection{Kind: "branch", At: &Selection{Kind: "bus", Refs: of.Refs}, Between: true}, "first" // "the flow from bus 0 to bus 1"
	case meaning == "neighbours":
		p.fail(Unread, r.items...)
	case of.Named() && a.Quantity == "" && of.Filter == nil && (meaning != "" || anyBus || a.Which && len(r.units) == 0 && !r.has(kind) && of.Rank == nil && of.State == "" && of.Kind != "bus" && !a.Outage):
		if a.Form = Ends; anyBus {
			of.At = nil
		}
	case meaning == "ends" && a.Quantity != "":
		a.Side = "both"
		if anyBus {
			of.At = nil
		}
	case anyBus && of.Rank == nil && of.Filter == nil && of.State == "" && a.Quantity == "" && !IsBranch(of.Kind) && (of.Kind != "ext_grid" || r.has(asking, "count")):
		*of = Selection{Kind: "bus", Hosting: of.Kind}
	case anyBus:
		if a.ByBus, of.At = a.Which || r.at(len(r.items)-1).is(kind, "bus") && r.at(len(r.items)-1).chinese(), nil; meaning != "" && a.Quantity == "" && of.Rank != nil && IsBranch(of.Kind) || of.Kind == "ext_grid" && a.Quantity == "" {
			a.Form = Ends
		}
	case meaning == "ends":
		a.Form = Ends
	case meaning == "connect" && of.At != nil && len(of.At.Refs) == 2 && IsBranch(of.Kind):
		of.Between = true
	}
	if of.At != nil && len(of.At.Refs) != 2 || of.At == nil {
		of.Between = false
	}
}

// routes completes the asks about how buses are connected.
func (p *parser) routes(r *reading, a *Ask) {
	switch {
	case r.has(relation, "farthest"):
		from := r.first(element, "bus").refs
		if a.Of.Filter != nil || a.Of.State != "" || a.Of.Rank != nil || r.has(element) && len(from) != 1 || r.about() != "" || slices.ContainsFunc(r.items, func(it *item) bool { return it.is(kind) && (it.Meaning != "bus" || it.prep == "from") }) {
			p.fail(Unread, r.items...)
		}
		*a = Ask{Form: Farthest, Of: Selection{Kind: "bus", Refs: from}, ByName: a.ByName, Unit: a.Unit}
		if len(from) == 0 {
			a.Of.Refs = []Ref{{Kind: "bus", Slack: true}}
		}
	case (a.Form == Path || a.Form == Distance) && r.about() != "" && r.about() != "length":
		p.fail(Unread, r.items...)
	case r.like != nil && a.Form == Value && a.Which && a.Of.Kind == "bus" && !a.Of.Narrowed() && r.like.has(kind, addable...): // "the shunt's Mvar, and at which bus?"
		*a = Ask{Form: Ends, Of: Selection{Kind: tableOf(r.like.at(r.like.index(kind)).Meaning)}, ByName: a.ByName}
		if r.like.has(element) || r.like.has(order) || r.like.has(filter) {
			a.Of.Prior = Them
		}
	case (a.Form == Ends || a.Form == Neighbours) && a.Of.Kind == "bus" && !a.Of.Narrowed():
		p.fail(NoTarget, r.items...)
	case a.Form == Path && r.has(asking, "whether") && !r.has(filter):
		a.Reduce = "whether"
	case a.Form == Ends && a.Quantity != "" && IsBranch(a.Of.Kind) && (r.first(relation, "ends").prep == "at" || r.at(r.index(relation, "ends")-1).is(asking, "all", "each")):
		a.Form, a.Side = Value, "both" // "the MW at both ends"
	case a.Form == Ends && a.Reduce == "count" && IsBranch(a.Of.Kind):
		p.fail(Unread, r.items...) // "how many buses does it feed?"
	case a.Form == Neighbours && len(a.Of.Refs) == 2 && (r.has(asking, "all") || strings.Contains(p.text, "同时")):
		a.Reduce = "common"
	case a.Form == Path && a.Which && r.at(r.index(asking, "which")+1).is(kind, "line", "branch"):
		a.Reduce = "each"
	case a.Form == Neighbours && a.Depth == 0 && a.Reduce == "" && !r.has(kind) && !r.has(relation, "neighbours"):
		a.Form = Attached
	}
}
