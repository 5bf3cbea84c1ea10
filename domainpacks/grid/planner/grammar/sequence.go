package grammar

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// placed is a step and the clause that it comes from.
type placed struct {
	Step
	clause *clause
}

// sequence turns the clauses into steps, in the order that they take effect.
func (p *parser) sequence() {
	asked := map[*clause][]*Ask{}
	for _, c := range p.clauses {
		if report := p.takeReport(c); report != nil {
			asked[c] = append(asked[c], report)
		}
	}
	for _, c := range p.clauses {
		c.cut()
	}
	p.takeConditions()
	p.checkAlternatives()
	p.frames = p.gather()
	p.carryWhether()
	p.spread(p.frames)
	for _, f := range p.frames {
		for _, a := range p.followUp(f, p.asks(f)) {
			a.Runs = p.inherit(p.runsFor(f.clause, a.Change != ""), a.Runs)
			p.amongOutages(&a)
			if !slices.ContainsFunc(asked[f.clause], func(b *Ask) bool { return reflect.DeepEqual(a, *b) }) {
				asked[f.clause] = append(asked[f.clause], &a)
			}
		}
	}
	var steps []placed
	for _, c := range p.clauses {
		for _, edit := range c.edits {
			edit.Method = p.methodBefore(c)
			steps = append(steps, placed{Step{Edit: edit, If: c.guard}, c})
		}
		for _, a := range asked[c] {
			steps = append(steps, placed{Step{Ask: a, If: c.guard}, c})
		}
		if len(asked[c]) == 0 && slices.ContainsFunc(c.settings, func(s setting) bool { return s.axis == "analysis" }) {
			steps = append(steps, placed{Step{If: c.guard}, c}) // a bare "run a power flow"
		}
	}
	steps = p.absorbOutage(steps)
	steps = p.complete(markBaseline(p.hoist(silence(steps))))
	for _, step := range steps {
		if step.Edit != nil || step.Ask != nil || step.Baseline {
			p.study.Steps = append(p.study.Steps, step.Step)
		}
	}
}

// checkAlternatives refuses "with line 3 out, and with line 5 out", which may be two studies or one.
func (p *parser) checkAlternatives() {
	var first *clause
	for _, c := range p.clauses {
		if c.lead == "or" && len(c.edits) > 0 && c.at > 0 && len(p.clauses[c.at-1].edits) > 0 {
			p.fail(Several, p.clauses[c.at-1].items[0], c.items[len(c.items)-1])
		}
		if !c.subordinate() || len(c.edits) == 0 {
			continue
		}
		reverses := first != nil && c.edits[0].Action == On && reflect.DeepEqual(c.edits[0].Target, first.edits[0].Target) // "…, and with it in"
		if c.edits[0].Action != Off && !reverses {
			continue
		}
		if first != nil && first.stage == c.stage {
			p.fail(Several, first.items[0], c.items[len(c.items)-1])
		}
		first = c
	}
}

// methodBefore returns the method of the power flow that was last run before a clause.
func (p *parser) methodBefore(c *clause) (method string) {
	if slices.ContainsFunc(p.clauses[max(0, c.at-1):c.at+1], func(o *clause) bool {
		return slices.ContainsFunc(o.items, func(it *item) bool { return it.is(option, "ac_state") })
	}) {
		return "ac"
	}
	for _, earlier := range p.clauses[:c.at] {
		if slices.Contains(earlier.settings, setting{"analysis", "powerflow"}) {
			for _, s := range earlier.settings {
				if s.axis == "method" {
					method = s.value
				}
			}
		}
	}
	return method
}

// silence marks "find the most loaded line" as only the first half of "… and open it".
func silence(steps []placed) []placed {
	for i, step := range steps {
		if a := step.Ask; a != nil && a.Form == Value && a.Of.Rank != nil && a.Quantity == "" && a.Which && i+1 < len(steps) {
			if next := steps[i+1].Edit; next != nil && (next.Target.Prior != "" || next.Target.At != nil && next.Target.At.Prior != "") {
				a.Silent, a.Runs = true, []Run{{Method: next.Method}}
			}
		}
	}
	return steps
}

func (s placed) asks() bool { return s.Ask != nil && !s.Ask.Silent }

// hoist moves each ask behind the edits that were meant for it although they come later:
// "the losses with line 3 out", or edits after the only question.
func (p *parser) hoist(steps []placed) []placed {
	var out, waiting []placed
	trailing := 0
	for i, step := range steps {
		later := slices.ContainsFunc(steps[i:], func(s placed) bool { return s.asks() })
		switch {
		case step.asks():
			waiting = append(waiting, step)
			continue
		case len(waiting) == 0:
		case step.Edit == nil && step.Ask == nil:
			waiting = append(waiting, step)
			continue
		case step.clause.subordinate() && step.clause.stage == waiting[0].clause.stage || step.clause == waiting[0].clause:
			if before := steps[i-1]; before.asks() {
				if trailing++; trailing > 1 && !before.Ask.Earlier {
					p.fail(Several, waiting[0].clause.items[0], step.clause.items[len(step.clause.items)-1])
				}
			}
		case later || p.clauses[step.clause.at].lead == "then" && !slices.ContainsFunc(waiting, func(s placed) bool { return s.asks() && s.Ask.Change != "" }):
			out, waiting, trailing = append(out, waiting...), nil, 0
		}
		out = append(out, step)
	}
	return append(out, waiting...)
}

// markBaseline finds the state that a change is measured from: that of the last run or
// ask before the last edits. An ask there for the same thing is answered by the change.
func markBaseline(steps []placed) []placed {
	change := len(steps) - 1
	for change >= 0 && (!steps[change].asks() || steps[change].Ask.Change == "") {
		change--
	}
	if change < 0 {
		return steps
	}
	i := change
	for i >= 0 && steps[i].Edit == nil {
		i--
	}
	last := i
	for i >= 0 && (steps[i].Edit != nil || steps[i].Ask != nil && steps[i].Ask.Silent) {
		i--
	}
	if i < 0 {
		return steps
	}
	// Edits in the same breath as that run belong to it: "run it with X, then do Y".
	mark := i + 1
	for mark < last && steps[mark].clause.stage == steps[i].clause.stage && steps[last].clause.stage > steps[i].clause.stage {
		mark++
	}
	for j := i; j >= 0 && steps[j].Edit == nil; j-- {
		if a, b := steps[j].Ask, steps[change].Ask; a != nil && a.Quantity == b.Quantity && (a.Of.Rank == nil) == (b.Of.Rank == nil) && (a.Of.Rank == nil || a.Of.Rank.By == b.Of.Rank.By && a.Of.Rank.Order == b.Of.Rank.Order) {
			steps[j].Ask, b.Unit = nil, cmp.Or(b.Unit, a.Unit)
		}
	}
	return slices.Insert(steps, mark, placed{Step{Baseline: true}, steps[i].clause})
}

// carryWhether makes "would adding X bring the voltage above 0.9 pu?" a yes-or-no question, although it opens with the edit.
func (p *parser) carryWhether() {
	text := strings.ToLower(p.text)
	opens := slices.ContainsFunc([]string{"would ", "will ", "does "}, func(word string) bool { return strings.HasPrefix(text, word) })
	if opens && len(p.frames) == 1 && p.frames[0].clause.sentence == 0 && (p.frames[0].has(filter) || p.frames[0].has(state)) && !p.frames[0].has(asking, "which", "count", "amount") {
		p.frames[0].items = append(p.frames[0].items, whether())
	}
}
