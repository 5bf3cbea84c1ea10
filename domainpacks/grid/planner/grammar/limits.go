package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// threshold reads "above 80%", "80%以上" and "outside 0.95 to 1.05 pu".
func (p *parser) threshold(s items, i int) {
	it := s[i]
	if !it.is(number) {
		return
	}
	if sign := s.at(i - 1); sign.is(compare, "about") && it.number.Unit == "percent" { // of the rated voltage
		n := it.number
		it.Class, it.filter = filter, &Filter{Op: "within", Value: Number{1 - n.Value/100, "p.u.", "-" + n.Text}, High: Number{1 + n.Value/100, "p.u.", "+" + n.Text}}
		if side := s.at(i - 2); side.is(compare, "within", "outside", "gt") {
			it.filter.Op = strings.Replace(side.Meaning, "gt", "outside", 1)
			it.absorb(side)
		}
		if after := s.at(i + 1); after.is(compare, "within_after", "outside_after") {
			it.filter.Op = strings.TrimSuffix(after.Meaning, "_after")
			it.absorb(after)
		}
		it.absorb(sign)
		return
	}
	f, end := Filter{Value: it.number}, i+1
	j := end
	if s.at(j).is(mark, "~") || s.at(j).is(link, "and") {
		j++
	}
	if high := s.at(j); high.is(number) && (j > end || high.prep == "to") && high.number.Unit == it.number.Unit && high.number.Value > it.number.Value {
		if j == end || s[end].is(mark) || it.prep == "between" || s.at(j+1).is(compare) || s.at(i-1).is(compare, "within", "outside") ||
			(s.at(i-1).is(asking, "limit") || s.at(j+1).is(asking, "limit")) && it.number.Value < 1 && high.number.Value > 1 {
			f.High, end = high.number, j+1
		}
	}
	start := i - 1
	for s.at(start).is(asking, "limit") || s.at(start).is(quantity) && s.at(start-1).is(compare) {
		start--
	}
	parts := slices.Clone(s[i+1 : end])
	if before := s.at(start); before.is(compare) && !strings.HasSuffix(before.Meaning, "_after") && !before.used {
		f.Op, parts = before.Meaning, append(parts, before)
	}
	if after := s.at(end); after.is(compare) && strings.HasSuffix(after.Meaning, "_after") {
		if parts = append(parts, after); f.Op == "" || after.Meaning == "outside_after" {
			f.Op = strings.TrimSuffix(after.Meaning, "_after")
		}
	}
	ranged := f.High.Text != ""
	if f.Op == "" && ranged && (it.prep == "between" || it.number.Unit == "p.u." && it.prep != "from" || s.at(end).is(asking, "limit") || s.at(i-1).is(asking, "limit")) {
		f.Op = "within"
	}
	if f.Op == "within" && it.number.Unit == "hop" {
		f.Op = "lte"
	}
	if f.Op == "gt" && ranged {
		f.Op = "outside" // "beyond 0.95 to 1.05"
	}
	if f.Op != "" && ranged == (f.Op == "within" || f.Op == "outside") {
		it.Class, it.filter = filter, &f
		it.absorb(parts...)
	}
}

// band joins "below 0.95 or above 1.05 pu" into one filter.
func (p *parser) band(s items, i int) {
	low, high := s[i], s.at(i+2)
	if !low.is(filter) || !joins(s.at(i+1)) || !high.is(filter) || low.filter.Op[0] == high.filter.Op[0] || low.filter.High.Text+high.filter.High.Text != "" {
		return
	}
	a, b := *low.filter, *high.filter
	if a.Value.Unit != b.Value.Unit && a.Value.Unit != "" {
		return
	}
	if a.Value.Unit = b.Value.Unit; a.Value.Value > b.Value.Value {
		a, b = b, a
	}
	low.filter = &Filter{Op: map[byte]string{'l': "outside", 'g': "within"}[a.Op[0]], Value: a.Value, High: b.Value}
	low.absorb(s[i+1], high)
}

// sameBand reads "our band is 0.95 to 1.05 pu; which buses are outside it?".
func (p *parser) sameBand(s items, i int) {
	it, next := s[i], s.at(i+1)
	band := s.at(s[:i].index(filter))
	if !it.is(compare, "outside") || !next.is(refer, It, "that") || !band.is(filter) || band.filter.Op != "within" {
		return
	}
	it.Class, it.filter = filter, &Filter{Op: "outside", Value: band.filter.Value, High: band.filter.High}
	band.used, next.used = true, true
	for _, word := range s[:min(i+3, len(s))] {
		word.used = word.used || word.is(asking, "limit")
	}
}

// ownLimit reads a comparison with no number as one with the element's own limit: "over its rating".
func (p *parser) ownLimit(s items, i int) {
	j := i + 1
	if s.at(j).is(refer, It, Them) {
		j++
	}
	it, limit := s[i], s.at(j)
	if !it.is(compare, "gt", "outside") || s.at(j+1).is(number) || s.at(j+1).is(filter) {
		return
	}
	switch {
	case limit.is(quantity, "capacity", "rating") && it.Meaning == "gt" && !s.has(kind, "gen", "load") && !s.at(j+1).is(element):
		it.Class, it.Meaning = state, "overloaded"
	case limit.is(asking, "limit"):
		it.Class, it.Meaning = state, "violated"
	default:
		return
	}
	it.absorb(s[i+1 : j+1]...)
}

// bothBounds reads "the lower and upper limits" as the limits.
func (p *parser) bothBounds(s items, i int) {
	bound := func(it *item) bool {
		return it.is(order, Max, Min) || it.says("lower", "upper") && !it.is(asking, "limit")
	}
	limit := s.at(i + 3)
	if limit.is(quantity) {
		limit = s.at(i + 4)
	}
	if bound(s[i]) && s.at(i+1).is(link, "and") && bound(s.at(i+2)) && limit.is(asking, "limit") {
		s[i].used, s[i+1].used, s[i+2].used = true, true, true
	}
}

// statedLimit reads the "lower voltage limit of 0.92 pu" that a question about violations brings with it.
func (p *parser) statedLimit(s items, i int) {
	it, value := s[i], s.at(i+1)
	if !it.is(quantity, "min_voltage", "max_voltage") || !value.is(number) || value.number.Unit != "p.u." || s.at(i-1).is(action) || s.has(element) {
		return
	}
	if s.has(state, "violated", "undervoltage", "overvoltage") && (value.number.Value < 1) == (it.Meaning == "min_voltage") {
		it.Class, it.Meaning = asking, "limit"
	}
}

// opfLimit reads "line 3 limited to 50%" and "gen 0 capped at 100 MW" as edits of an optimum's constraints.
func (p *parser) opfLimit(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	subject, value := before, next
	if next.is(element) {
		if subject, value = next, s.at(i+2); value.is(network) {
			value = s.at(i + 3)
		}
	}
	caps := it.is(kind, "capacitor") && it.says("cap") && next.is(element, "gen", "line") && next.plain() && s.has(analysis, "opf")
	limits := it.is(asking, "limit") && it.says("limit") && next.is(element) && next.plain() && value.prep == "to"
	if !it.is(detail, "limited") && !caps && !limits {
		return
	}
	id := map[string]string{"line percent": "max_loading", "trafo percent": "max_loading", "gen W": "max_p", "sgen W": "max_p", "ext_grid W": "max_p"}[subject.Meaning+" "+baseUnit(value.number.Unit)]
	if id == "" || !isSubject(subject) {
		it.Class = unknown
		return
	}
	it.Class, it.Meaning, it.by, value.prep = action, "cap", id, "to"
}

// takeBand reads "the OPF with voltage limits of 0.97 to 1.03 pu" as an edit of every bus's limits.
func (p *parser) takeBand(s items) items {
	i := s.index(filter)
	if i < 0 || !s.has(analysis, "opf") || s[i].filter.Op != "within" || s[i].filter.Value.Unit != "p.u." || s.has(asking, "which", "count", "whether", "any") || s.has(state) || s.has(element, "bus") {
		return s
	}
	band := s[i].filter
	s[i].used = true
	for j := i - 1; s.at(j).is(quantity, "voltage") || s.at(j).is(asking, "limit", "all") || s.at(j).is(kind, "bus") || s.at(j).is(action, Set) || s.at(j).is(detail, "limited"); j-- {
		s[j].used = true
	}
	p.study.Steps = append(p.study.Steps, Step{Edit: &Edit{Action: Set, Target: Selection{Kind: "bus", All: true}, Settings: []Setting{{"min_voltage", band.Value}, {"max_voltage", band.High}}}})
	return s.unused()
}

// placeNumbers reads the loose numbers of a frame: a limit, or a value to confirm.
func (p *parser) placeNumbers(r *reading, a *Ask) {
	of := &a.Of
	limited := r.has(asking, "limit") || slices.Contains([]string{"violated", "overloaded", "undervoltage", "overvoltage", "secure"}, of.State)
	for _, it := range r.numbers {
		n := it.number
		switch {
		case of.Filter != nil:
			p.fail(Unread, it)
		case limited && n.Unit == "percent" && a.Quantity != "voltage", limited && (n.Unit == "p.u." || nearOne(n) && !IsBranch(of.Kind)):
			of.Filter = &Filter{Op: ifElse(n.Unit != "percent" && n.Value < 1, "lt", "gt"), Value: n}
			if of.State == "secure" {
				flip(of)
			}
		case r.has(asking, "whether"):
			of.Filter = &Filter{Op: "eq", Value: n}
		default:
			p.fail(Unread, it)
		}
	}
	if of.Filter == nil {
		return
	}
	f := *of.Filter
	if of.Filter = &f; limited && of.State != "" {
		if f.Op == "within" && of.State != "secure" {
			f.Op = "outside"
		}
		of.State = ""
	}
	implied := byUnit[baseUnit(f.Value.Unit)]
	switch q := cmp.Or(a.Quantity, r.about()); {
	case q != "" && (f.Value.Unit == "" || baseUnit(p.words.Quantities[q].Unit) == baseUnit(f.Value.Unit) || q == "capacity"):
		f.Quantity = q
	case testedIn(cmp.Or(q, implied), f.Value) != "":
		f.Quantity = testedIn(cmp.Or(q, implied), f.Value)
	case implied != "" && (implied != "loading" || of.Kind != "bus" && a.Change == ""):
		f.Quantity = implied
	case f.Value.Unit == "" && (of.Kind == "bus" && f.Value.Value < 2 || of.Kind == "" && nearOne(f.Value)):
		f.Quantity = "voltage"
	default:
		p.fail(Unread, r.items...)
	}
}

var opposites = map[string]string{
	"gt": "lte", "lte": "gt", "lt": "gte", "gte": "lt", "within": "outside", "outside": "within",
	"supplied": "unsupplied", "unsupplied": "supplied", "in_service": "out_of_service", "out_of_service": "in_service",
	"converged": "diverged", "diverged": "converged", "secure": "violated", "violated": "secure", "radial": "meshed", "meshed": "radial",
}

// Opposite reports whether one state is the other's negation.
func Opposite(a, b string) bool { return a != "" && opposites[a] == b }

// flip negates what a selection tests, and reports whether it could.
func flip(of *Selection) bool {
	if of.Filter != nil {
		flipped := *of.Filter
		flipped.Op = opposites[flipped.Op]
		of.Filter = &flipped
		return flipped.Op != ""
	}
	if of.State == "overloaded" {
		of.State, of.Filter = "", &Filter{Quantity: "loading", Op: "lte", Value: Number{Value: 100}}
		return true
	}
	of.State = opposites[of.State]
	return of.State != ""
}

// healthy reports whether a filter keeps the good side of a limit.
func healthy(f *Filter) bool {
	above := f.Op[0] == 'g'
	return f.Op != "eq" && f.Op != "outside" && (f.Quantity == "voltage" && (f.Op == "within" || f.Value.Value != 1 && above == (f.Value.Value < 1)) || (f.Quantity == "loading" || f.Quantity == "unbalance") && f.Op[0] == 'l')
}

// impliesAll reports whether a frame tests for the healthy side of a limit, as in "are the
// voltages above 0.9 pu?". That asks about all of them, unless it says "any".
func (r *reading) impliesAll(of *Selection) bool {
	f := of.Filter
	if f == nil || of.Named() || of.Rank != nil || r.negated != nil || r.has(asking, "any") ||
		slices.ContainsFunc(r.items, func(it *item) bool {
			return it.an || it.is(asking, "whether") && (strings.Contains(it.Text, "there") || strings.Contains(it.Text, "有"))
		}) {
		return false
	}
	return healthy(f)
}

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
