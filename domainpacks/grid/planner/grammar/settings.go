package grammar

import (
	"cmp"
	"slices"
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

// survey notes what the whole question is about, which decides how some words are read.
func (p *parser) survey(s items) items {
	for _, it := range s {
		p.faults = p.faults || it.is(analysis, "short_circuit") || it.is(quantity, faultQuantities...) || it.is(order) && slices.Contains(faultQuantities, it.by)
		p.sweeps = p.sweeps || takesOutages(it)
		p.reports = p.reports || it.is(analysis) && p.words.Analyses[it.Meaning].About != ""
	}
	p.consumes = p.consumedInBranch(s)
	p.faults = p.faults || s.has(action, "outage") && s.has(option, faultTypes...)
	return s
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

// valuesOn returns the values that apply on an axis to an ask in clause c: those of
// the clause itself, else the last before it, else the first after it.
func (p *parser) valuesOn(c *clause, axis string) (values []string) {
	of := func(c *clause) (values []string) {
		for _, s := range c.settings {
			if s.axis == axis && (axis != "analysis" || p.words.Analyses[s.value].About == "") {
				values = append(values, s.value)
			}
		}
		return values
	}
	at := c.at
	for at >= 0 && len(of(p.clauses[at])) == 0 {
		at--
	}
	// "…, in the high-load case" at the end of a sentence outranks an earlier sentence.
	for next := c.at + 1; next < len(p.clauses) && (at < 0 || p.clauses[at].stage < c.stage && p.clauses[next].stage == c.stage); next++ {
		if len(of(p.clauses[next])) == 0 {
			continue
		}
		later := slices.ContainsFunc(p.clauses[next:], func(c *clause) bool { return len(c.frames) > 0 && c.frames[0].headed() })
		if later && p.clauses[next].stage > c.stage || len(p.clauses[next].frames) > 0 && axis == "analysis" && (at >= 0 || of(p.clauses[next])[0] == "short_circuit" && c.frames != nil && c.frames[0].about() != "") {
			break
		}
		at = next
	}
	if at < 0 {
		return nil
	}
	from, to := at, at+1
	bare := func(i, j int) bool {
		return i >= 0 && i < len(p.clauses) && p.clauses[i].stage == p.clauses[j].stage && len(p.clauses[i].edits) == 0 && len(of(p.clauses[i])) > 0 &&
			!slices.ContainsFunc(p.clauses[i].frames, (*frame).headed)
	}
	for bare(from-1, from) {
		from--
	}
	for bare(to, to-1) {
		to++
	}
	for _, other := range p.clauses[from:to] {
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
	for _, other := range p.clauses {
		for _, s := range other.settings {
			if slices.Contains(seen, s.axis) {
				continue
			}
			seen = append(seen, s.axis)
			values := p.valuesOn(c, s.axis)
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
		if slices.Sort(run.Options); p.sweeps && (run.Analysis == "" || run.Analysis == "powerflow") && (!p.mentioned("contingency") || run.Analysis == "" && len(p.valuesOn(c, "analysis")) == 0 && c.has(action, "outage")) && !p.mentioned("restoration") {
			run.Analysis = "contingency"
		}
		if run.Analysis == "contingency" || run.Analysis == "double_contingency" || run.Analysis == "secure_opf" {
			run.Outages = p.outages
		}
	}
	return runs
}

func (p *parser) mentioned(id string) bool {
	return slices.ContainsFunc(p.clauses, func(c *clause) bool { return slices.Contains(c.settings, setting{"analysis", id}) })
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
