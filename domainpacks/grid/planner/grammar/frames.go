package grammar

import (
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// frame is the items of one ask. A clause can hold several, and one can span clauses.
type frame struct {
	items
	clause *clause
	// like is the frame whose question this one repeats for another subject.
	like *frame
	// apart is set for a bare subject that asks for something of its own: "the lowest voltage and the slack".
	apart bool
	// phased is set by the word "phase", as in "the highest phase voltage".
	phased bool
}

// cut divides what is left of a clause into frames, starting one wherever a slot is filled twice.
func (c *clause) cut() {
	f := &frame{clause: c}
	rest := c.unused()
	for i, it := range rest {
		if f.phased = f.phased || it.is(phase) && !rest.has(letter); it.is(phase) || it.is(relation, "feeds") {
			continue
		}
		owned := f.has(kind) || f.has(element)
		measured := f.has(order) && f.first(order).by != ""
		twice := it.is(quantity) && (f.has(quantity) && !f.has(quantity, it.Meaning) || measured && !owned && f.about() != it.Meaning) ||
			it.is(order) && (f.has(order) && (it.by != "" && measured || !f.has(order, it.Meaning, Worst) && it.Meaning != Worst) && f.items.at(len(f.items)-1).Class != order || f.has(quantity) && !owned && it.prep == "" && it.by != "" && !it.names && !it.chinese()) ||
			it.is(filter) && f.has(filter) || it.is(asking, "count") && f.has(asking, "count") && owned && rest[i:].has(kind)
		if twice {
			c.frames, f = append(c.frames, f), &frame{clause: c}
		}
		f.items = append(f.items, it)
	}
	if len(f.items) > 0 {
		c.frames = append(c.frames, f)
	}
}

// about returns the quantity that a frame names, if any.
func (f *frame) about() string {
	for _, it := range f.items {
		if it.is(quantity) {
			return it.Meaning
		}
	}
	if i := f.index(order); i >= 0 {
		return f.items[i].by
	}
	if i := f.index(filter); i >= 0 {
		limit := f.items[i].filter.Value
		return ifElse(nearOne(limit) && f.has(kind, "bus"), "voltage", byUnit[baseUnit(limit.Unit)])
	}
	return ifElse(f.has(state, "overloaded"), "loading", "")
}

// byUnit gives the quantity that a unit alone stands for.
var byUnit = map[string]string{"percent": "loading", "p.u.": "voltage", "W": "p", "var": "q", "A": "current", "m": "length", "degree": "angle", "V": "voltage", "VA": "capacity"}

// sources are the kinds whose amount is their active power.
var sources = []string{"load", "gen", "sgen", "ext_grid"}

// headed reports whether a frame says what it wants to know, and not only of what or how.
func (f *frame) headed() bool {
	if f.has(asking, "limit") && (f.has(number) || f.has(filter) && !f.subject() && !f.has(asking, "whether", "any", "count")) && !f.has(state) && !f.has(asking, "which") {
		return false // "with a limit of 70%"
	}
	powered := slices.ContainsFunc(f.items, func(it *item) bool {
		return (it.is(kind) || it.is(element)) && slices.Contains(sources, it.Meaning)
	}) && (f.has(asking, "total", "amount") || f.has(unit) && !f.at(0).is(negation, "except"))
	powered = powered || f.has(asking, "total") && f.has(refer, Them) && f.has(unit)                                                        // "…, and their total MW"
	powered = powered || len(f.items) <= 2 && (f.at(0).yields || f.at(1).yields) && (f.has(kind, sources...) || f.has(element, sources...)) // "what does the slack produce?"
	counts := f.has(asking, "count") && (!f.has(unit) || f.has(unit, "km") && f.has(kind, "line")) || f.countsInChinese()
	return powered || counts || f.has(quantity) || f.has(order) || f.has(filter) || f.has(state) || f.has(relation) || f.has(asking, "details", "limit", "help", "networks", "edits")
}

// countsInChinese reports whether 多少 stands before a kind, and so means "how many".
func (f *frame) countsInChinese() bool {
	i := f.index(asking, "amount")
	return i >= 0 && f.items[i].chinese() && f.items.at(i+1).is(kind) && !f.items[:i].has(order) && f.items[i+1].prep == ""
}

func (f *frame) subject() bool { return f.has(kind) || f.has(element) }

func (f *frame) namesSeveral() bool {
	n := 0
	for _, it := range f.items {
		n += len(it.refs)
	}
	return n > 1
}

// introduces reports whether a frame is a command to find an element: "identify the most loaded line".
func (f *frame) introduces() bool {
	return f.has(order) && f.first(order).names && f.has(kind) && !f.first(order).chinese()
}

// elaborates reports whether f says more about the ask of g: "Give index and loading."
func (f *frame) elaborates(g *frame) bool {
	if (g.has(filter) || g.has(state, "undervoltage", "overvoltage")) && f.has(quantity, "voltage") && f.first(quantity).Plural && !f.subject() && !f.has(order) && !f.has(asking, "all") && !f.has(filter) && f.clause.sentence == g.clause.sentence && g.about() != "loading" {
		return true // "…: bus indices and voltages"
	}
	if len(f.items) == 1 && f.has(asking, "count") {
		return g.has(filter) || g.has(state) // "…? How many?"
	}
	if f.has(element) && g.has(element) || f.has(asking, "count") != g.has(asking, "count") && f.has(asking, "count") && !f.has(unit) || f.has(side) && g.has(side) || f.has(letter) && g.has(letter) {
		return false
	}
	if f.has(kind, "ext_grid") && g.has(element, "line", "trafo") || g.has(kind, "ext_grid") && f.has(element, "line", "trafo") {
		return false
	}
	if f.has(kind) && g.has(kind) && !g.has(kind, f.first(kind).Meaning) && (!f.has(relation) || !f.has(kind, "bus")) {
		return false
	}
	switch {
	case f.has(relation, "connect", "ends") && g.has(order) && !f.has(element) && f.about() == "":
		return true // "…, and to which bus is it connected?"
	case f.has(relation):
		return g.has(relation) && !g.has(relation, "path") == !f.has(relation, "path") && f.about() == "" && !f.has(element)
	case f.has(state):
		return g.has(filter) && !f.subject() && !f.has(state, "converged", "diverged", "radial", "meshed") || len(g.items) > 0 && g.about() == f.about() && !g.has(order) && !g.has(state) && !g.subject() && g.about() != ""
	case f.has(order):
		order := f.first(order)
		if g.has(relation, "path", "distance") {
			return order.by == "" || order.by == "length"
		}
		if order.by == "" && f.has(asking, "which") && !f.subject() && !g.has(order.Class) && g.about() != "" && g.namesSeveral() { // "…, which is the larger?"
			return true
		}
		if g.has(asking, "rank") && !g.has(order.Class) && order.by == "" && !f.subject() { // "rank them, top three"
			return true
		}
		return (g.has(order.Class, order.Meaning) || g.has(order.Class, Worst) && order.by != "" && (order.Meaning == Min) == (order.by == "voltage")) && (order.by == "" || order.by == g.about()) && len(f.clause.settings) == 0 && !f.introduces()
	case f.has(filter):
		return g.has(state, "violated", "overloaded", "undervoltage", "overvoltage", "secure") && !g.has(filter) && (!f.subject() || g.has(state, "secure") && !g.subject()) ||
			!g.has(order) && !g.has(filter) && !g.subject() && g.about() == f.about()
	}
	if f.about() == "" || f.has(asking, "total", "mean") && !g.has(asking, "total", "mean") || len(f.clause.settings) > 0 && len(g.clause.settings) > 0 && f.clause != g.clause {
		return false
	}
	return f.about() == g.about() && (!g.has(order) && !g.has(filter) || !f.has(element) && !f.has(asking, "all") && (!f.has(asking, "each") || !f.subject())) ||
		g.has(order) && g.about() == "" && !f.subject() && g.has(order, Worst) ||
		g.has(state, "violated", "undervoltage", "overvoltage") && !f.subject() && (f.about() == "loading" || f.about() == "voltage") && f.clause.lead != "and"
}

// gather joins the frames that are parts of one ask, and returns the asks' frames in order.
func (p *parser) gather() (out []*frame) {
	var all []*frame
	for _, c := range p.clauses {
		if c.condition == nil {
			all = append(all, c.frames...)
		}
	}
	for i, f := range all {
		var previous, next *frame
		if len(out) > 0 {
			previous = out[len(out)-1]
		}
		if j := slices.IndexFunc(all[i+1:], (*frame).headed); j >= 0 {
			next = all[i+1+j]
		}
		edited := previous != nil && slices.ContainsFunc(p.clauses[previous.clause.at+1:f.clause.at+1], func(c *clause) bool { return len(c.edits) > 0 && (!c.subordinate() || c.stage > previous.clause.stage) })
		near := next != nil && next.clause.sentence == f.clause.sentence
		identifies := !f.has(element) && (f.has(asking, "index", "name") || f.has(asking, "which") && previous != nil && (previous.has(order) || previous.has(filter) || previous.has(state)) && !near) ||
			!f.subject() && !f.has(action) || f.items[0].is(negation) || f.has(negation, "except_after")
		switch {
		case !f.headed() && slices.ContainsFunc(f.items, (*item).isInteger) && !f.has(asking, "first", "rank") && !f.has(kind) && !f.has(asking, "limit") && f.first(number).Text == f.first(number).Meaning:
			p.fail(Unread, f.items...) // a stray number must not become another clause's count
		case len(f.items) == 1 && f.has(asking, "count") && previous != nil && previous.has(asking, "whether"): // "Are there any? How many?"
			f.like, out = previous, append(out, f)
		case f.headed() && previous != nil && !edited && f.elaborates(previous):
			previous.merge(f)
		case f.headed():
			out = append(out, f)
		case previous != nil && !identifies && p.besides(f, previous):
			if f.apart, out = true, append(out, f); f.has(refer) { // "the voltage at bus 7 and its load"
				f.items = slices.DeleteFunc(f.items, func(it *item) bool { return it.is(refer) })
				if previous.has(element, "bus") {
					f.items = append(f.items, previous.first(element, "bus"))
				} else if previous.has(element) || previous.has(order) {
					p.fail(Unread, f.items...)
				}
			}
		case previous != nil && previous.has(kind, "branch") && !slices.ContainsFunc(f.items, func(it *item) bool { return len(it.kinds) < 2 }): // "…branches? Lines and transformers."
		case identifies && f.has(asking, "index", "name") && previous != nil && previous.has(asking, "which") && near && !next.subject() && next.elaborates(previous): // "Give the line index and the voltage."
			previous.merge(f)
		case f.changes() && edited && !near:
			f.like, out = previous, append(out, f)
		case near && (!identifies || previous == nil || f.changes() || f.has(asking, "limit") || previous.clause.sentence != f.clause.sentence) && (!f.has(element) || !next.has(element) || next.has(relation)) && (previous == nil || f.clause.lead != "and" || identifies || previous.clause.sentence != f.clause.sentence):
			next.items = append(slices.Clone(f.items), next.items...)
		case previous != nil && (identifies || !previous.subject() || f.has(action) || !f.has(element) && previous.has(kind, f.first(kind).Meaning) || f.has(element) && !previous.has(element)):
			previous.merge(f)
		case previous != nil:
			f.like, out = previous, append(out, f)
		case next != nil && (!f.subject() || !next.subject()):
			next.items = append(slices.Clone(f.items), next.items...)
		default:
			out = append(out, f)
		}
	}
	return out
}

// besides reports whether a bare subject after "and" is asked about in its own right, rather than being
// what the frame before it measures or finds, as in "the highest loading and the line".
func (p *parser) besides(f, previous *frame) bool {
	subject := f.first(kind)
	if f.clause.lead != "and" || f.has(element) || !subject.is(kind) || subject.prep != "" || f.has(action) || f.has(asking, "which") || previous.has(kind, subject.Meaning) {
		return false
	}
	if previous.has(order) || previous.has(filter) || previous.has(state) {
		return slices.Contains(sources, subject.Meaning) || subject.Meaning != "bus" && previous.about() == "voltage" && !p.sweeps
	}
	return slices.Contains(sources, subject.Meaning) && (!previous.subject() || !p.words.Quantities[previous.about()].Adds)
}

// merge adds what another frame says, without repeating what this one has.
func (f *frame) merge(other *frame) {
	for _, it := range other.items {
		repeated := it.is(order) && f.has(order) || it.is(kind) && !other.has(negation) && (f.subject() && !other.headed() && other.has(asking, "index", "name", "which") && !f.has(relation) || f.has(kind, it.Meaning)) ||
			it.is(refer, It, Them, "that") || it.is(asking, "which") && !f.has(asking, "count") && other.clause != f.clause && f.has(order) || it.is(asking, "all", "each") || it.is(asking, "whether") && !other.has(filter) && len(other.items) > 1
		if !repeated {
			f.items = append(f.items, it)
		}
	}
}

// spread gives the frames of a list what only one of them says: the subject of
// "r and x of line 10", the quantity of "highest and lowest voltage".
func (p *parser) spread(frames []*frame) {
	for i, f := range frames {
		var neighbours []*frame
		for j := i - 1; j >= 0 && frames[j].clause.stage >= f.clause.stage-1; j-- {
			neighbours = append(neighbours, frames[j])
		}
		before := len(neighbours)
		for j := i + 1; j < len(frames) && frames[j].clause.stage == f.clause.stage; j++ {
			neighbours = append(neighbours, frames[j])
		}
		if f.like != nil {
			f.items = append(f.items, slices.DeleteFunc(slices.Clone(f.like.items), func(it *item) bool {
				return f.subject() && (isSubject(it) || it.is(refer)) || it.is(unit) && f.has(unit)
			})...)
			continue
		}
		if at := f.index(order); at >= 0 && f.about() == "" && (!f.subject() || f.items[at].is(order, Max, Min) && !f.has(kind, "load", "gen", "sgen", "trafo")) && !f.has(relation) {
			p.borrowQuantity(f, at, neighbours, before)
		}
		for j, g := range neighbours {
			same := g.clause.stage == f.clause.stage
			if same && g.changes() && !f.changes() && !f.has(asking, "count", "which", "whether") && !f.has(state) && (j < before == (g.index(asking, "change", "compare", "up", "down") < max(g.index(quantity), g.index(order))) || j >= before) {
				f.items = append(f.items, g.first(asking, "change", "compare", "up", "down"))
			}
			if same && j < before && f.clause.lead == "or" && g.has(asking, "whether", "any", "which", "count") {
				f.items = append(f.items, g.first(asking, "whether", "any", "which", "count"))
			}
		}
		if j := slices.IndexFunc(neighbours[:before], func(g *frame) bool { return g.has(state, "unsupplied") }); j == 0 && f.alsoCutOff() {
			f.items = append(slices.DeleteFunc(f.items, func(it *item) bool { return it.is(refer) }), neighbours[0].at(neighbours[0].index(state)))
		}
		if before > 0 && !f.subject() {
			f.borrowFromLast(neighbours[0])
		}
		if !f.subject() {
			p.borrowSubject(f, neighbours, before)
		}
	}
}

// borrowFromLast completes "…, and which is the largest?", "…, and how many do not converge?" and "… and its limits".
func (f *frame) borrowFromLast(g *frame) {
	switch {
	case f.has(order) && f.about() == "" && g.has(asking, "count") && g.has(kind):
		subject := *g.first(kind)
		subject.Plural = false
		f.items = append(f.items, &subject)
	case f.has(asking, "count") && g.has(asking, "count") && g.has(action, "outage") && !f.has(action):
		f.items = append(items{g.first(action)}, f.items...)
	case f.has(asking, "limit") && f.about() == "" && f.clause.lead == "and" && g.has(element) && g.has(quantity):
		f.items = append(f.items, g.first(quantity), g.first(element))
	}
}

func (p *parser) borrowQuantity(f *frame, at int, neighbours []*frame, before int) {
	// "highest and lowest voltage" looks ahead, and "…, and how low does it get?" back.
	if len(neighbours) > before && neighbours[before].has(order) {
		neighbours = slices.Concat(neighbours[before:], neighbours[:before])
	}
	for _, g := range neighbours {
		if g.about() != "" {
			copied := *f.items[at]
			copied.by, f.items[at] = g.about(), &copied
			if !f.has(letter) {
				f.items = append(f.items, slices.DeleteFunc(slices.Clone(g.items), func(it *item) bool { return !it.is(letter) })...)
			}
			if k := max(g.index(kind), g.index(element)); k >= 0 && !f.subject() {
				f.items = append(f.items, g.items[k])
			}
			return
		}
	}
}

func (p *parser) borrowSubject(f *frame, neighbours []*frame, before int) {
	q := p.words.Quantities[f.about()]
	if f.about() == "" && !f.has(state) || f.has(order) || f.has(filter) && f.clause.lead != "or" || f.has(asking, "total") && q.Describes("system") {
		return
	}
	for j, g := range neighbours {
		if owner := g.first(refer, It, Them); j == 0 && before > 0 && !g.subject() && possessive(owner) && !f.has(refer) && !q.Describes("system") && f.clause.sentence == g.clause.sentence {
			f.items = append(f.items, owner) // "its voltage and angle"
			return
		}
		if !g.subject() {
			continue
		}
		s := g.items[slices.IndexFunc(g.items, func(it *item) bool { return it.is(kind) || it.is(element) })]
		of := tableOf(s.Meaning)
		if s.is(element) {
			of = s.refs[0].Kind
		}
		picks := g.has(order) && !s.is(element) || g.has(filter) || g.has(state)
		switch {
		case of != "" && !q.Describes(of) && (of != "branch" || !q.Describes("line")), f.has(state), g.has(relation) && !s.is(element) && g.about() == "":
		case picks && j < before && (f.has(refer) || g.has(asking, "which") || g.has(order) && g.first(order).names) && !q.Describes("system"):
			f.items = append(f.items, &item{Token: vocabulary.Token{Class: refer, Meaning: Them, Text: "their"}})
			return
		case picks, g.has(asking, "count") && !f.has(refer) && f.first(quantity).Text != "容量": // "几台变压器，容量多大"
		case q.Describes("system") && (j < before && !f.has(refer) && g.index(quantity) < slices.Index(g.items, s) || !g.has(element) && j < before):
		case g.clause.stage == f.clause.stage || f.has(refer) || g.has(element):
			f.items = slices.DeleteFunc(f.items, func(it *item) bool { return it.is(refer, It, Them) })
			for _, it := range g.items {
				if it.is(kind) || it.is(element) || it.is(side) && !f.has(side) || it.is(asking, "each", "all") {
					f.items = append(f.items, it)
				}
			}
			return
		}
	}
}

// possessive reports whether a pronoun can only stand for an element.
func possessive(it *item) bool {
	return slices.Contains([]string{"its", "their", "它", "其", "它们"}, strings.ToLower(it.Text))
}

// alsoCutOff reports whether a frame that follows one about lost supply goes on with it: "…, and on how many buses?".
func (f *frame) alsoCutOff() bool {
	counted := f.has(asking, "count", "amount", "which") || f.has(unit) || f.has(refer)
	return counted && f.has(kind, "bus", "load") && !f.has(state) && !f.has(order) && !f.has(filter) && !f.has(element) && !f.has(asking, "total", "all") && len(f.clause.edits) == 0
}

func (f *frame) changes() bool { return f.has(asking, "change", "compare", "up", "down") }
