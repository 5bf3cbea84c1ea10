package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// setting is a mention of an analysis, a method or an option. Settings on one
// axis exclude each other, so several of them ask for as many runs.
type setting struct{ axis, value string }

var axes = map[string]string{
	"no_q_limits": "q_limits",
	"three_phase": "fault", "2ph": "fault", "1ph": "fault", "2ph_earth": "fault",
	"max_case": "case", "min_case": "case",
	"high_load": "scenario", "high_generation": "scenario",
	"ward": "equivalent", "xward": "equivalent", "rei": "equivalent",
}

// maxRuns is the most runs that one ask may set side by side.
const maxRuns = 8

func takesOutages(it *item) bool {
	return it.is(analysis, "contingency", "double_contingency", "restoration")
}

// survey notes what the whole question is about, which decides how some words are read.
func (p *parser) survey(s items) {
	for _, it := range s {
		p.faults = p.faults || it.is(analysis, "short_circuit") || it.is(quantity, faultQuantities...) || it.is(order) && slices.Contains(faultQuantities, it.by)
		p.sweeps = p.sweeps || takesOutages(it)
		p.reports = p.reports || it.is(analysis) && p.words.Analyses[it.Meaning].About != ""
	}
	p.consumes = p.consumedInBranch(s)
	p.faults = p.faults || s.has(action, "outage") && s.has(option, "three_phase", "2ph", "1ph", "2ph_earth")
}

// takeSettings moves the analyses, methods and options out of a clause.
func (p *parser) takeSettings(c *clause) {
	s := c.items
	for i, it := range s {
		switch {
		case it.used:
		case it.is(analysis, "powerflow") && isFlow(s, i):
			it.Class, it.Meaning = quantity, "p"
		case it.is(analysis):
			c.settings, it.used = append(c.settings, setting{"analysis", it.Meaning}), true
			if takesOutages(it) {
				p.claimOutages(c, i)
			}
		case it.is(method):
			c.settings, it.used = append(c.settings, setting{"method", it.Meaning}), true
		case it.is(option, "seed", "boundary", "internal", "constant_pf", "unity_pf", "support", "no_capacitance"):
		case it.is(option, "scaled", "ac_state"):
			it.used = true
		case it.is(option):
			c.settings, it.used = append(c.settings, setting{cmp.Or(axes[it.Meaning], it.Meaning), it.Meaning}), true
		}
	}
}

// isFlow tells "the power flow on line 3" and "how much power flows" from the name of the study.
func isFlow(s items, i int) bool {
	before, next := s.at(i-1), s.at(i+1)
	if next.is(relation, "feeds") {
		next = s.at(i + 2)
	}
	along := next.is(element) && (IsBranch(next.Meaning) && (next.prep != "" || next.gap || s.at(i+1).is(relation)) || next.prep == "from" || next.prep == "between")
	return before.is(asking, "amount") || before.is(element) && s[i].prep == "of" && s[i].chinese() || along && !s.has(action) && !s.has(quantity) && !s.has(order)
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
	if s.at(j).is(order) && s.at(j).prep != "" && s.at(j+1).is(kind) && (s.at(j).by == "" || s.at(j).names) || s.at(j).whole() {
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
	case isSubject(before) && !isBus(before) && !slices.ContainsFunc(s[:i], func(it *item) bool {
		return measured(it) && (!it.is(order) || it.by != "" && !it.names) && !it.whole() || it.is(action) || it.is(asking, "which", "count")
	}) &&
		(before.is(element) || s[i].plain() || before.chinese()):
		if before.is(element) && s[:i].has(order) && watches(p.text[before.End:]) {
			return // "the highest loading of line 5 under N-1" watches that line
		}
		target = i - 1
	case i == len(s)-1 && c.at+1 < len(p.all) && p.all[c.at+1].sentence == c.sentence && !slices.ContainsFunc(p.all[c.at+1].items, func(it *item) bool {
		return !it.is(kind) && !it.is(asking, "all", "each") && (!it.is(element) || isBus(it))
	}):
		s = p.all[c.at+1].items // "N-1, lines only"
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

// mentions returns the values that apply on an axis to an ask in clause c: those of
// the clause itself, else the last before it, else the first after it.
func (p *parser) mentions(c *clause, axis string) (values []string) {
	of := func(c *clause) (values []string) {
		for _, s := range c.settings {
			if s.axis == axis && (axis != "analysis" || p.words.Analyses[s.value].About == "") {
				values = append(values, s.value)
			}
		}
		return values
	}
	at := c.at
	for at >= 0 && len(of(p.all[at])) == 0 {
		at--
	}
	// "…, in the high-load case" at the end of a sentence outranks an earlier sentence.
	for next := c.at + 1; next < len(p.all) && (at < 0 || p.all[at].stage < c.stage && p.all[next].stage == c.stage); next++ {
		if len(of(p.all[next])) == 0 {
			continue
		}
		later := slices.ContainsFunc(p.all[next:], func(c *clause) bool { return len(c.frames) > 0 && c.frames[0].headed() })
		if later && p.all[next].stage > c.stage || len(p.all[next].frames) > 0 && axis == "analysis" && (at >= 0 || of(p.all[next])[0] == "short_circuit" && c.frames != nil && c.frames[0].about() != "") {
			break
		}
		at = next
	}
	if at < 0 {
		return nil
	}
	from, to := at, at+1
	bare := func(i, j int) bool {
		return i >= 0 && i < len(p.all) && p.all[i].stage == p.all[j].stage && len(p.all[i].edits) == 0 && len(of(p.all[i])) > 0 &&
			!slices.ContainsFunc(p.all[i].frames, (*frame).headed)
	}
	for bare(from-1, from) {
		from--
	}
	for bare(to, to-1) {
		to++
	}
	for _, other := range p.all[from:to] {
		for _, value := range of(other) {
			if !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// runsFor returns the runs that an ask in clause c is about.
func (p *parser) runsFor(c *clause, compares bool) []Run {
	runs := []Run{{}}
	var seen []string
	for _, other := range p.all {
		for _, s := range other.settings {
			if slices.Contains(seen, s.axis) {
				continue
			}
			seen = append(seen, s.axis)
			values := p.mentions(c, s.axis)
			if s.axis == "analysis" && len(values) > 1 && !compares {
				values = slices.DeleteFunc(values, func(v string) bool { return v == "powerflow" })
			}
			runs = vary(runs, s.axis, values)
		}
	}
	if len(runs) > maxRuns {
		p.fail(Several, c.items...)
	}
	for i := range runs {
		run := &runs[i]
		run.Values = p.values
		if slices.Sort(run.Options); p.sweeps && (run.Analysis == "" || run.Analysis == "powerflow") && (!p.mentioned("contingency") || run.Analysis == "" && len(p.mentions(c, "analysis")) == 0 && c.has(action, "outage")) && !p.mentioned("restoration") {
			run.Analysis = "contingency"
		}
		if run.Analysis == "contingency" || run.Analysis == "double_contingency" || run.Analysis == "secure_opf" {
			run.Outages = p.outages
		}
	}
	return runs
}

func (p *parser) mentioned(id string) bool {
	return slices.ContainsFunc(p.all, func(c *clause) bool { return slices.Contains(c.settings, setting{"analysis", id}) })
}

// vary returns each run with each of the values.
func vary(runs []Run, axis string, values []string) (out []Run) {
	if len(values) == 0 || len(runs) > maxRuns {
		return runs
	}
	for _, run := range runs {
		for _, value := range values {
			varied := run
			switch axis {
			case "analysis":
				varied.Analysis = value
			case "method":
				varied.Method = value
			default:
				varied.Options = append(slices.Clone(run.Options), value)
			}
			out = append(out, varied)
		}
	}
	return out
}

// amongOutages reads "of lines 4, 15 and 23, which outage is worst?" as those outages, and not as the lines to watch.
func (p *parser) amongOutages(a *Ask) {
	if at := a.Of.At; p.sweeps && a.Outage && at != nil && at.Rank != nil && len(at.Refs) == 0 && IsBranch(a.Of.Kind) && !a.Of.Named() {
		a.Of = *at // "…the lowest voltage? Give the line."
	}
	if rank := a.Of.Rank; p.sweeps && rank != nil && IsBranch(a.Of.Kind) && !a.Of.Named() && a.Of.At == nil && (rank.By == "voltage" || rank.By == "loss" && (a.Which || a.Outage)) && p.outages != nil && len(p.outages.Refs) != 1 {
		a.Of.Kind, a.Outage = "", true // "the highest losses, and for which line?"
	}
	if a.Change == "compare" && p.outages != nil && len(p.outages.Refs) > 1 && !p.edits() {
		a.Change = "" // a ranking sets them side by side
	}
	if a.Outage && a.Of.Rank != nil && cmp.Or(a.Of.Rank.By, a.Quantity) == "loss" && (a.Change == "up" || a.Change == "change") && !p.edits() {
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
