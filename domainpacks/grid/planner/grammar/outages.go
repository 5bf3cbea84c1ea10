package grammar

import (
	"cmp"
	"slices"
	"strings"
)

func takesOutages(it *item) bool {
	return it.is(analysis, "contingency", "double_contingency", "restoration")
}

// claimOutages finds what the contingency study at i takes out: "N-1 on line 11", "全部线路的N-1".
func (p *parser) claimOutages(c *clause, i int) {
	s := c.items
	if s.at(i-1).is(kind) && s.at(i-2).is(asking, "which", "count") && s[i].plain() && s[i].says("contingenc") {
		s[i].Class, s[i].Meaning, s[i].used = action, "outage", false // "how many line contingencies"
		return
	}
	if before := s.at(i - 1); before.is(asking, "which", "count", "rank") || before.is(order) && before.by == "" && s[i].plain() || before.is(asking, "each") && s.at(i-2).is(asking, "which") {
		s[i].Class, s[i].Meaning, s[i].used = action, "outage", false // "the worst contingency"
		if before.is(order) && len(s.at(i+1).refs) == 1 {
			return // "… for line 5" is what it is worst for
		}
	}
	j := i + 1
	for s.at(j).is(asking, "all", "each", "any") || takesOutages(s.at(j)) || s.at(j).is(action, "outage") || s.at(j).is(method) || s.at(j).is(option) {
		j++
	}
	if s.at(j).is(order) && s.at(j).prep != "" && s.at(j+1).is(kind) && (s.at(j).by == "" || s.at(j).names) || s.at(j).isInteger() {
		j++
	}
	measured := func(it *item) bool {
		return it.is(quantity) || it.is(order) || it.is(filter) || it.is(state) || it.is(number)
	}
	switched := s.at(j+1).is(action) && s.at(j).plain()
	var target int
	switch after, before := s.at(j), s.at(i-1); {
	case isSubject(after) && !isBus(after) && (after.prep != "" && !measured(s.at(j+1)) || after.is(element) && after.prep != "" && (!s.at(j+1).is(quantity) || !s.at(j+1).plain()) || switched || (after.plain() || after.Plural) && (!measured(s.at(j+1)) || s[j+1].is(state) && s[j+1].gap)) &&
		(switched || !s[j:].has(action, Off, On, Set)) && !s[:i].has(order):
		target = j
	case isSubject(before) && !isBus(before) && !before.says("it") && !slices.ContainsFunc(s[:i], func(it *item) bool {
		return measured(it) && (!it.is(order) || it.by != "" && !it.names) && !it.isInteger() || it.is(action) || it.is(asking, "which", "count")
	}) &&
		(before.is(element) || s[i].plain() || before.chinese()):
		if before.is(element) && s[:i].has(order) && watches(p.text[before.End:]) {
			return // "the highest loading of line 5 under N-1" watches that line
		}
		target = i - 1
	case i == len(s)-1 && c.at+1 < len(p.clauses) && p.clauses[c.at+1].sentence == c.sentence && !slices.ContainsFunc(p.clauses[c.at+1].items, func(it *item) bool {
		return !it.is(kind) && !it.is(asking, "all", "each") && (!it.is(element) || isBus(it))
	}):
		s = p.clauses[c.at+1].items // "N-1, lines only"
		if target, i = slices.IndexFunc(s, isSubject), -1; target < 0 {
			return
		}
	default:
		return
	}
	from, to := phraseAround(s, target)
	if target < i {
		to = i
	} else if place := s.at(target + 1); s[target].is(kind) && place.is(element) && isBus(place) && (place.prep == "between" || place.prep == "at" && !slices.ContainsFunc(s[:i], measured)) {
		to = target + 2 // "N-1 on the lines at bus 5"
	} else if s[target].is(element) && IsBranch(s[target].Meaning) {
		for to = target + 1; s.at(to).is(element) && IsBranch(s[to].Meaning) && s[to].plain() && !measured(s.at(to+1)); to++ { // "line 1, line 4 and line 7"
		}
	} else if s[target].is(element) || !s.at(target+1).is(order) || s.at(target+1).prep == "" && !s.at(target+1).gap {
		to = target + 1
	}
	if i >= 0 && target > i && strings.Contains(strings.ToLower(p.text[s[i].End:max(s[i].End, s[target].Start)]), "including") {
		p.outagesOf(s[target], Selection{Kind: "branch"}) // "N-1 including generators"
	}
	for _, selection := range p.selections(s[from:to]) {
		p.outagesOf(s[target], selection)
	}
}

// watches reports whether the words after an element range over many outages, as "under N-1" does.
func watches(rest string) bool {
	first, _, _ := strings.Cut(strings.ToLower(rest), ",")
	return mentions(first, " over ", " under ", " across ", " in any ", " after any ", " in all ")
}

// outagesOf adds elements to those that the contingency study takes out.
func (p *parser) outagesOf(it *item, s Selection) {
	if len(it.kinds) > 1 && !s.Narrowed() {
		s.Kind = "branch"
	}
	switch old := p.outages; {
	case old == nil, !old.Narrowed() && s.Narrowed():
		p.outages = &s
	case len(old.Refs) > 0 && len(s.Refs) > 0:
		if old.Refs = append(old.Refs, s.Refs...); old.Kind != s.Kind {
			old.Kind = ""
		}
	case s.Narrowed():
		p.fail(Unread, it)
	case old.Narrowed() || old.Kind == s.Kind:
	case IsBranch(old.Kind) && IsBranch(s.Kind):
		old.Kind = "branch"
	default:
		old.Kind = "all"
	}
}

// skipping reads "ignoring outages that split the network" and "造成解列的不计".
func (p *parser) skipping(s items, i int) {
	step := map[string]int{"except": 1, "except_after": -1}[s[i].Meaning]
	if !s[i].is(negation) || step == 0 {
		return
	}
	var parts, pending items
	for j := i + step; ; j += step {
		it := s.at(j)
		if pending = append(pending, it); it.is(state, "islanding", "unsupplied", "diverged") || it.is(kind, "island") {
			parts, pending = append(parts, pending...), nil
		} else if len(parts) > 0 && len(pending) == 1 && (it.is(action, "outage", Off) || it.is(analysis, "contingency") || it.is(kind)) {
			parts, pending = append(parts, it), nil
		} else if !it.is(action, "outage", Off) && !it.is(analysis, "contingency") && !it.is(refer) && !it.is(kind) && !it.is(asking, "which", "any") && !it.is(link, "and", "with") {
			break
		}
	}
	if parts.has(state, "islanding", "unsupplied") || parts.has(kind, "island") {
		s[i].Class, s[i].Meaning = option, "skip_islanding"
		s[i].absorb(parts...)
	} else if len(parts) > 0 { // outages that diverge are always left out
		s[i].absorb(append(parts, s[i])...)
	}
}

// bridges reads any way of asking which branches split the network as "which line outages cause islanding?".
func (p *parser) bridges(s items, i int) {
	it := s[i]
	if !it.is(kind) || !IsBranch(it.Meaning) || it.chinese() || s.has(element) || s.has(order) || s.has(filter) || s.has(number) || s.has(negation, "except", "except_after") || s[:i].has(kind) {
		return
	}
	lost := func(x *item) bool {
		return x.is(action, Off, "outage") || x.is(quantity, "loss") && strings.EqualFold(x.Text, "loss") || x.is(analysis, "contingency")
	}
	splits := s.index(state, "islanding")
	if splits < 0 && slices.ContainsFunc(s, lost) && !s.has(kind, "load") {
		splits = s.index(state, "unsupplied")
	}
	if splits < 0 || s.has(asking, "whether") && !s.has(asking, "which") || slices.ContainsFunc(s, func(x *item) bool { return x.is(quantity) && !lost(x) }) {
		return
	}
	if cannot := s.index(negation, "not"); cannot >= 0 != s.has(negation, "without") { // "cannot be lost without" is two negations
		return
	}
	for _, x := range s {
		x.used = x.used || lost(x) || x.is(refer) || x.is(link, "if", "when", "then") || x.is(asking, "each", "any") || x.is(negation, "not", "without") || x.is(kind) && x != it || x.is(mark, ",")
	}
	s[splits].Meaning = "islanding"
	p.outagesOf(it, Selection{Kind: it.Meaning})
	it.Class, it.Meaning, p.sweeps = asking, "outages", true
}

// ifTripped reads "which lines split the system if they trip?" as "which line outages split the system?".
func (p *parser) ifTripped(s items, i int) {
	verb, after := s.at(i+1), s.at(i+2)
	k := s[:i].index(kind)
	if !s[i].is(link, "if", "when") || s[i].chinese() || !verb.is(action, "outage", Off) || k < 1 || !IsBranch(s[k].Meaning) || !s[k-1].is(asking, "which", "count") || s.has(element) {
		return
	}
	if i+2 < len(s) && !after.is(mark) && !after.is(asking, "each") {
		return
	}
	s[i].used, verb.Meaning, verb.gap = true, "outage", false
	after.used = after.is(asking, "each")
	copy(s[k+2:i+2], s[k+1:i+1])
	s[k+1] = verb
}

// overloadsOne refuses "which outages overload line 9?", which would read as the outage of line 9.
func overloadsOne(s items, i int) {
	if it, before := s[i], s.at(i-1); it.is(state, "overloaded") && before.is(action, "outage") && before.Plural && s.at(i+1).is(element) && s.at(i+1).plain() && s[:i].has(asking, "which", "count") {
		it.Class = unknown
	}
}

// weighsOutages tells "which line, when out, gives the lowest voltage" from "which lines are out".
func (p *parser) weighsOutages(c *clause) bool {
	return slices.ContainsFunc(p.clauses, func(other *clause) bool {
		return other.sentence == c.sentence && (other.has(order) || other.has(filter) || other.has(state))
	})
}

// ranksOutages reports whether the question picks among outages, rather than making one.
func (p *parser) ranksOutages(s items) bool {
	for i, it := range s {
		if it.is(asking, "which") && (s.at(i+1).is(action, "outage") || s.at(i+1).is(kind) && s.at(i+2).is(action, "outage")) {
			return true
		}
	}
	return s.has(analysis, "contingency") || s.has(action, "outage", Off) && s.has(asking, "which") && !s.has(element) && len(p.lastEdits) == 0
}

// amongOutages reads "of lines 4, 15 and 23, which outage is worst?" as those outages, and not as the lines to watch.
func (p *parser) amongOutages(a *Ask) {
	if at := a.Of.At; p.sweeps && a.Outage && at != nil && at.Rank != nil && len(at.Refs) == 0 && IsBranch(a.Of.Kind) && !a.Of.Named() {
		a.Of = *at // "…the lowest voltage? Give the line."
	}
	if rank := a.Of.Rank; p.sweeps && rank != nil && IsBranch(a.Of.Kind) && !a.Of.Named() && a.Of.At == nil && (rank.By == "voltage" || rank.By == "loss" && (a.Which || a.Outage)) && p.outages != nil && len(p.outages.Refs) != 1 {
		a.Of.Kind, a.Outage = "", true // "the highest losses, and for which line?"
	}
	if a.Change == "compare" && p.outages != nil && len(p.outages.Refs) > 1 && !p.hasEdits() {
		a.Change = "" // a ranking sets them side by side
	}
	if a.Outage && a.Of.Rank != nil && cmp.Or(a.Of.Rank.By, a.Quantity) == "loss" && (a.Change == "up" || a.Change == "change") && !p.hasEdits() {
		a.Change = "" // the outage that raises them most is the one that leaves them highest
	}
	if !a.Outage || len(a.Of.Refs) < 2 || !IsBranch(a.Of.Kind) || a.Of.Rank == nil || len(a.Runs) != 1 || a.Runs[0].Outages != nil && a.Runs[0].Outages.Narrowed() {
		return
	}
	a.Runs = []Run{a.Runs[0]}
	a.Runs[0].Outages, a.Of.Refs = &Selection{Kind: a.Of.Kind, Refs: a.Of.Refs}, nil
	if a.Of.Rank.By != "loading" {
		a.Of.Kind = ""
	}
}

// absorbOutage reads "N-1: line 11 trips" as one outage rather than an edit and then every outage.
func (p *parser) absorbOutage(steps []placed) []placed {
	if !p.sweeps || p.outages != nil {
		return steps
	}
	outage := func(s placed) bool {
		if s.Edit == nil || s.Edit.Action != Off || s.Edit.Target.Kind == "switch" {
			return false
		}
		trips := slices.ContainsFunc(s.clause.items, func(it *item) bool { return it.is(action, "outage") })
		after := slices.ContainsFunc(p.clauses, func(c *clause) bool {
			return slices.ContainsFunc(c.items, func(it *item) bool { return it.is(analysis, "contingency") && it.says("post") })
		})
		return trips || after || p.mentioned("restoration") || s.clause.lead == "colon" && s.clause.at > 0 && len(p.clauses[s.clause.at-1].settings) > 0
	}
	i := slices.IndexFunc(steps, outage)
	if i < 0 || slices.ContainsFunc(steps[i+1:], outage) {
		return steps
	}
	p.outages = &steps[i].Edit.Target
	for _, step := range steps {
		for j := 0; step.Ask != nil && j < len(step.Ask.Runs); j++ {
			if run := &step.Ask.Runs[j]; run.Analysis == "contingency" || run.Analysis == "restoration" {
				run.Outages = p.outages
			}
		}
	}
	steps[i].Edit = nil
	return steps
}
