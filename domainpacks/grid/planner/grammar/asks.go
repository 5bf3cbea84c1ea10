package grammar

import (
	"cmp"
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// reading is a frame sorted into its parts.
type reading struct {
	*frame
	ask      Ask
	phrase   items
	units    items
	numbers  items
	relation *item
	negated  *item
	// negationFollows tells "which lines are not …" from "is no line …".
	negationFollows bool
}

// asks turns a frame into asks: one for each kind of element that it names.
func (p *parser) asks(f *frame) (out []Ask) {
	r := p.sortParts(f)
	selections := p.selections(r.phrase)
	if kinds := r.phrase.at(slices.IndexFunc(r.phrase, func(it *item) bool { return len(it.kinds) > 1 })).kinds; len(kinds) == 2 && IsBranch(kinds[0]) && IsBranch(kinds[1]) && p.study.Contest == "" &&
		(strings.HasSuffix(r.ask.Quantity, "loss") || f.has(filter) || f.has(state) || f.has(relation) || selections[0].Rank != nil && selections[0].Rank.Count > 1) {
		selections[0].Kind, selections = "branch", selections[:1]
	}
	for _, of := range selections {
		a := r.ask
		a.Of = of
		a.Of.Kind = tableOf(of.Kind)
		p.relate(r, &a)
		p.shape(r, &a)
		out = append(out, p.measureIn(r, a)...)
	}
	for i := range out {
		p.refine(r, &out[i])
	}
	for i := 0; p.consumes && i < len(out); i++ {
		asLoss(&out[i])
	}
	return out
}

// sortParts copies a frame's items, which a list may share, into the parts of a reading.
func (p *parser) sortParts(f *frame) *reading {
	r := &reading{frame: f, ask: Ask{Form: Value, Or: f.clause.lead == "or"}}
	a := &r.ask
	aside := p.setAside(r)
	for i, shared := range f.items {
		it, next := new(*shared), f.at(i+1)
		switch {
		case aside >= 0 && (i == aside || i == aside+1):
		case it.is(quantity):
			a.Quantity = it.Meaning
		case it.is(kind, "load") && !f.has(state) && !f.has(quantity) && (next.is(element) && IsBranch(next.Meaning) || f.items.at(i-1).is(element) && IsBranch(f.items.at(i-1).Meaning)):
			a.Quantity = "loading" // "the load on line 3"
		case it.is(unit):
			r.units = append(r.units, it)
		case it.is(side):
			a.Side = ifElse(a.Side == "" || a.Side == it.Meaning, it.Meaning, "both")
		case it.is(letter):
			a.Phases = append(a.Phases, it.Meaning)
		case it.is(relation):
			if r.relation == nil || r.relation.is(relation, "connect") || it.is(relation, "distance") {
				r.relation = it
			}
		case it.is(negation, "not", "without"):
			if r.negated != nil {
				p.fail(Unread, r.negated, it)
			}
			r.negated, r.negationFollows = it, f.items[:i].has(kind) || f.items[:i].has(element)
		case it.is(action, "outage", Off):
			a.Outage = a.Outage || !f.items[:i].has(kind) && !f.items[:i].has(filter) && !f.items[:i].has(state) && (f.has(asking, "which", "count", "rank", "each") || f.has(order))
		case it.is(number) && it.number.Unit == "kV" && (next.is(kind) || (it.prep == "at" || it.prep == "in") && (f.has(filter) || f.has(order) || f.has(asking, "count", "which") && !f.has(quantity) || f.has(quantity, "length"))):
			r.phrase, it.Class = append(r.phrase, it), level
		case it.isInteger() && (f.has(order) || f.has(asking, "rank", "first")) && it.number.Value > 0 && it.prep != "in" && it.prep != "at" && (it.counts || next.is(kind) || next.is(order) || f.items.at(i-1).is(order) || f.items.at(i-1).is(asking, "first", "rank")):
			r.phrase = append(r.phrase, it)
		case it.isInteger() && next.is(kind) && it.Text != it.Meaning, it.isInteger() && it.Text != it.Meaning && len(p.runsFor(f.clause, true)) == int(it.number.Value): // "the two buses"
		case it.is(number):
			r.numbers = append(r.numbers, it)
		case it.is(refer, It, Them):
			if p.refersBack(f, it, next) {
				r.phrase = append(r.phrase, it)
			}
		case it.is(refer, "same") && !next.is(kind), it.is(refer, "other") && len(f.clause.edits) == 0 && (f.has(state) || f.has(order) || f.has(filter)), it.is(option, "constant_pf", "unity_pf"):
		case it.is(refer, "base"):
			a.FromBase, a.Earlier = true, true
		case it.is(refer, "before"):
			a.Earlier = true
		case it.is(asking, "total", "mean"), it.is(asking, "each") && !f.has(order) && !f.has(action) && (next.is(kind) || !f.has(kind)):
			a.Reduce = it.Meaning
		case it.is(asking, "change", "compare", "up", "down"):
			if a.Change == "" || a.Change == "compare" {
				a.Change = it.Meaning
			}
		case it.is(asking, "each"), it.is(asking, "all") && f.has(order):
		case it.is(state), inPhrase(it) && !it.is(asking, "first"):
			r.phrase = append(r.phrase, it)
		case it.is(asking):
			a.ByName = a.ByName || it.Meaning == "name"
			a.Which = a.Which || it.Meaning == "which"
			a.Outage = a.Outage || it.Meaning == "outages" || p.sweeps && it.says("which") && (next.is(refer, It) && !next.gap || next.is(order, Worst) && !f.at(i+2).is(kind) || next.is(order) && next.verb && !next.names)
			a.None = a.None || it.Meaning == "none"
			a.WithSlack = a.WithSlack || it.Meaning == "with_slack"
			if whole, ok := strings.CutPrefix(it.Meaning, "share_of_"); ok {
				a.ShareOf = whole
			}
		default:
			p.fail(Unread, it)
		}
	}
	if len(a.Phases) > 1 && f.has(order) {
		a.Reduce = "each" // an extreme for each phase that is named
	}
	if f.phased && len(a.Phases) == 0 {
		a.Phases = []string{"a", "b", "c"}
	}
	if a.Reduce == "each" && p.words.Quantities[a.Quantity].Describes("system") && !f.subject() {
		a.Reduce = "" // of each run, or before and after
	}
	if a.Change != "" {
		a.Earlier = false
	}
	if f.has(asking, "rank") && !f.has(order) {
		r.phrase = append(r.phrase, &item{Token: vocabulary.Token{Class: order, Meaning: Worst}, by: a.Quantity})
	}
	return r
}

// setAside finds a kind that the ask leaves out anyway, as in "line losses (no transformers)".
// It returns the place of the first of those two words, or -1.
func (p *parser) setAside(r *reading) int {
	i := r.index(negation, "not", "without", "except")
	left := r.at(i + 1)
	if after := r.index(negation, "except_after"); i < 0 && after > 0 { // "transformers aside"
		i, left = after-1, r.at(after-1)
	}
	other := r.at(slices.IndexFunc(r.items, func(it *item) bool { return it.is(kind) && it != left }))
	switch {
	case i < 0 || !left.is(kind, "trafo", "line", "ext_grid", "sgen") || r.has(filter) || r.has(state) || r.has(relation) || r.has(element):
	case other.is(kind, "line", "trafo", "gen") && other.Meaning != left.Meaning:
		return i
	case !other.is(kind) && left.is(kind, "trafo", "ext_grid"):
		implied := *left
		implied.Meaning = map[string]string{"trafo": "line", "ext_grid": "gen"}[left.Meaning]
		implied.kinds = []string{implied.Meaning}
		r.phrase = append(r.phrase, &implied)
		return i
	}
	return -1
}

// refersBack tells the "it" of "its loading" from that of "how low does it get".
func (p *parser) refersBack(f *frame, it, next *item) bool {
	q, measured := p.words.Quantities[cmp.Or(f.about(), byUnit[baseUnit(f.first(unit).Meaning)])]
	switch {
	case it.says("its") && len(p.study.Networks) > 0 && !p.study.Carry && !slices.ContainsFunc(p.clauses, func(c *clause) bool {
		return slices.ContainsFunc(c.items, func(x *item) bool { return x.is(element) || x.is(kind) || x.is(order) })
	}):
		return false // the network's
	case it.Meaning == Them && f.has(asking, "rank") && !f.subject(), f.has(order, Listed), it.Text == "there" && f.first(order).says("how "), it.Meaning == Them && it.prep == "of" && f.has(order) && !f.has(kind) && !f.has(element) && !p.sweeps:
		return true // "how low is it there?", "the lowest of them"
	case it.Meaning == It && !it.chinese() && f.has(kind, "bus") && f.about() == "" && !f.has(order) && !f.has(element) && !f.has(state) && p.asksForBuses(f):
		return true
	case next.is(kind) && (it.chinese() || it.Meaning == Them), f.items.at(slices.Index(f.items, next)-2).is(refer, "that") && !f.subject():
		return true
	case f.has(element), f.has(order) && (it.Meaning == It || it.says("their") && f.index(order) < slices.Index(f.items, next)):
		return false
	case f.has(relation):
		return !f.has(kind) || f.has(kind, "bus") || it.prep != ""
	case f.has(kind):
		return false
	case it.Text == "there":
		return q.Describes("bus") && (f.about() != "p" && f.about() != "q")
	}
	return possessive(it) || measured && !q.Describes("system") && f.about() != "generation" || f.has(state) && !f.has(state, "converged", "diverged", "secure", "radial", "meshed", "violated", "islanding")
}

// asksForBuses tells "which buses is it between?" from "which bus is it?", which repeats the last ask.
func (p *parser) asksForBuses(f *frame) bool {
	return f.first(kind, "bus").Plural || p.saying("it on", "it at")
}

// shape decides between a value, a count and a verdict, and places the numbers.
func (p *parser) shape(r *reading, a *Ask) {
	of := &a.Of
	if of.Rank != nil && of.Rank.Order != Listed {
		rank, order := *of.Rank, r.phrase[slices.IndexFunc(r.phrase, func(it *item) bool { return it.is(order) })]
		rank.Many = r.has(asking, "rank") || rank.Many && (order.names || a.Which || rank.By == "") || order.Plural && !strings.HasSuffix(rank.By, "loss") && len(p.frames) == 1
		if rank.Count == 0 && !r.has(asking, "rank") && p.saying("which has", "which is", "which one ") {
			rank.Many = false // "of the generators, which has the highest …"
		}
		if measure := r.first(quantity); rank.By == "" && measure.prep == "by" {
			rank.By = measure.Meaning
		}
		if of.Rank = &rank; rank.By == "" && slices.Contains([]string{"voltage", "loading", "loss"}, cmp.Or(a.Quantity, byUnit[r.units.at(0).Meaning])) && (of.Kind == "" || of.Kind == "bus") && !of.Named() {
			rank.By = cmp.Or(a.Quantity, byUnit[r.units.at(0).Meaning]) // "the worst, in pu"
		}
		subjectFirst := slices.IndexFunc(r.items, func(it *item) bool { return it.is(kind) || it.is(element) }) < r.index(order.Class) && r.subject() && !order.chinese() && order.gap
		at := r.index(order.Class)
		next := r.at(at + 1)
		if next.isInteger() {
			next = r.at(at + 2)
		}
		describes := next.is(kind) && (order.names || rank.By == "" || order.tight && next.plain())
		if a.Which = a.Which || a.Quantity == "" && (describes || subjectFirst || rank.Count > 1 && r.subject()); order.says("how ") && rank.By != "" && (len(of.Refs) == 1 || of.Prior == It) && !p.sweeps {
			a.Quantity, a.Which, of.Rank = rank.By, false, nil // "how low is the voltage at bus 3?"
		} else if len(of.Refs) == 1 && p.bound(order) != "" && len(a.Phases) == 0 && !p.sweeps && !p.reports {
			a.Quantity, of.Rank = p.bound(order), nil // "the maximum current of line 3"
		}
	}
	a.Outage = a.Outage || p.sweeps && of.Rank != nil && of.Rank.By == "" && of.Kind == ""  // "which is the worst?"
	if of.Rank != nil && cmp.Or(of.Rank.By, a.Quantity) == "cost" && of.Rank.Order == Min { // an optimum is a minimum already
		a.Quantity, a.Which, of.Rank = "cost", false, nil
	}
	if (len(of.Refs) == 1 || of.Prior == It) && of.Rank == nil && of.Filter == nil && (a.Quantity != "" || len(r.units) > 0) {
		a.Which = false // "which voltage has bus 3?"
	}
	secure := of.State == "secure" && !a.Which && !r.has(asking, "count")
	p.placeNumbers(r, a)
	if secure && of.Filter != nil && of.State == "" { // "does it survive, with a limit of 100%?"
		if a.Form, a.None = Whether, true; healthy(of.Filter) {
			flip(of)
		}
		return
	}
	tests := of.Filter != nil || of.State != ""
	amount := r.countsInChinese() && !r.has(unit) && of.Kind != "load" && a.Quantity == ""
	switch {
	case r.has(asking, "help"):
		a.Form = Help
	case r.has(asking, "networks"):
		a.Form = Catalog
	case r.has(asking, "edits"):
		a.Form = Edits
	case a.Form != Value:
		if r.has(asking, "count") || r.has(unit, "hop") {
			a.Reduce = "count"
		}
	case r.has(asking, "count") && len(r.units) == 0 && a.Quantity != "iterations" && a.Quantity != "parallel" || amount:
		a.Form = Count
	case r.has(asking, "whether", "any") && !a.Which && of.Rank == nil && (tests || a.Change == "up" || a.Change == "down" || (r.has(asking, "whether") || r.has(kind, "island")) && a.Quantity == "" && len(r.units) == 0 && (of.At != nil || r.has(kind) && !of.Named())),
		slices.Contains([]string{"converged", "diverged", "radial", "meshed", "connected"}, of.State) && !a.Outage, (of.State == "secure" || of.State == "islanding" && !p.sweeps) && !a.Which && of.Kind == "",
		r.has(asking, "whether") && of.Filter != nil:
		a.Form = Whether
	case r.has(asking, "whether") && of.Rank != nil && of.Named():
		p.fail(Unread, r.items...)
	case r.has(asking, "limit") && of.Filter == nil && of.State == "" && a.Which && of.Kind != "":
		p.fail(Unread, r.items...)
	case r.has(asking, "limit") && of.Filter == nil && of.State == "" && !strings.HasPrefix(a.Quantity, "min_") && !strings.HasPrefix(a.Quantity, "max_"):
		a.Form = Limits
	case r.has(asking, "details") && a.Quantity == "" && of.Rank == nil && !tests:
		a.Form = Details
	}
	if a.Form == Whether && !tests && a.Change == "" && of.At == nil && !r.asksExistence() {
		p.fail(Unread, r.items...)
	}
	a.Which = a.Which || a.Form == Whether && r.has(asking, "index", "name") // "any above 80%? Give their indices."
	// Nothing selects the elements that a change has raised, lowered or affected.
	selectsByChange := !of.Narrowed() && !a.Outage && of.Kind != "" && (a.Which && (a.Change == "up" || a.Change == "down") || a.Form == Count && of.Kind == "bus" && a.Change != "")
	if a.Change != "" && a.Form == Whether && tests || selectsByChange {
		p.fail(Unread, r.items...)
	}
	switch universal := a.Form == Whether && (r.has(asking, "all") || r.impliesAll(of)) && !r.negationFollows; {
	case r.negated != nil && a.Form == Whether && !r.negationFollows && !universal:
		a.None = true
	case r.negated != nil && (universal || !tests || !flip(of)):
		p.fail(Unread, r.items...)
	case a.Form == Whether && tests && (universal || of.State == "supplied" && !r.has(asking, "any")) && of.State != "secure" && of.State != "converged" && of.State != "connected":
		if a.None = true; !flip(of) {
			p.fail(Unread, r.items...)
		}
	}
}

// asksExistence tells "are there generators?" from "can the generators cope?", whose verb was not read.
func (r *reading) asksExistence() bool {
	opener := r.first(asking, "whether")
	definite := r.first(kind).the || strings.HasSuffix(opener.Text, " the")
	return !definite && !opener.says("can", "could", "能", "可")
}
