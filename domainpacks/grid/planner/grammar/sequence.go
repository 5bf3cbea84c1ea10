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
	for _, c := range p.all {
		if report := p.takeReport(c); report != nil {
			asked[c] = append(asked[c], report)
		}
	}
	for _, c := range p.all {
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
	for _, c := range p.all {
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

// takeConditions finds the clauses that test something, and what each one guards.
func (p *parser) takeConditions() {
	var last *Condition
	for i, c := range p.all {
		tested := c
		if c.lead == "if_so" || c.lead == "else" && last == nil {
			for j := i - 1; j >= 0 && (tested == c || len(tested.frames) == 0); j-- {
				tested = p.all[j]
			}
		}
		tests := len(tested.frames) == 1 && (tested.frames[0].has(filter) || tested.frames[0].has(state)) && len(tested.edits) == 0
		if c.lead == "unless" || c.lead == "when" && tests && (c.frames[0].has(asking, "any") || i+1 < len(p.all) && len(p.all[i+1].edits) > 0) {
			c.lead, c.negated = "if", c.lead == "unless"
		}
		switch {
		case c.lead == "else" && last != nil:
			p.guard(i, &Condition{Ask: last.Ask, Want: !last.Want})
		case (c.lead == "if_so" || c.lead == "else") && !slices.ContainsFunc(p.all[i:], func(o *clause) bool { return len(o.edits)+len(o.settings) > 0 }) && c.lead == "if_so":
		case c.lead == "if_so" || c.lead == "else":
			if !tests || tested == c {
				p.fail(Unread, c.items...)
				continue
			}
			last = p.condition(tested)
			p.guard(i, &Condition{Ask: last.Ask, Want: c.lead == "if_so"})
		case c.negated && !tests, c.lead == "if" && !tests && len(c.edits)+len(c.settings) == 0 && slices.ContainsFunc(c.frames, func(f *frame) bool { return f.headed() || f.subject() }):
			p.fail(Unread, c.items...)
		case c.lead == "if" && tests:
			ahead := i+1 < len(p.all) && p.all[i+1].sentence == c.sentence
			behind := i > 0 && p.all[i-1].sentence == c.sentence && len(p.all[i-1].edits)+len(p.all[i-1].settings) > 0 && len(p.all[i-1].frames) == 0
			switch {
			case ahead && (len(p.all[i+1].edits) > 0 || !behind || len(p.all[i+1].frames) == 0):
				last = p.condition(c)
				p.guard(i+1, last)
			case behind:
				last = p.condition(c)
				p.all[i-1].guard = last
			case c.negated:
				p.fail(Unread, c.items...)
			default:
				c.frames[0].items = append(c.frames[0].items, whether())
			}
		}
	}
}

// checkAlternatives refuses "with line 3 out, and with line 5 out", which may be two studies or one.
func (p *parser) checkAlternatives() {
	var first *clause
	for _, c := range p.all {
		if c.lead == "or" && len(c.edits) > 0 && c.at > 0 && len(p.all[c.at-1].edits) > 0 {
			p.fail(Several, p.all[c.at-1].items[0], c.items[len(c.items)-1])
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

func whether() *item {
	it := &item{}
	it.Class, it.Meaning = asking, "whether"
	return it
}

func (p *parser) condition(c *clause) *Condition {
	f := c.frames[0]
	f.items = append(f.items, whether())
	asks := p.asks(f)
	if len(asks) != 1 || asks[0].Form != Whether {
		p.fail(Unread, c.items...)
	}
	a := &asks[0]
	a.Runs = []Run{{Method: p.methodBefore(c)}}
	c.condition = &Condition{Ask: a, Want: !c.negated}
	return c.condition
}

// guard puts the clause at i under a condition, and the edits that follow it in the sentence.
// Once an edit is guarded, what is asked after it is asked either way.
func (p *parser) guard(i int, condition *Condition) {
	edited := false
	for _, c := range p.all[i:] {
		if c != p.all[i] && (c.sentence != p.all[i].sentence || c.lead == "if" || c.lead == "else") {
			return
		}
		if edited = edited || len(c.edits) > 0; len(c.edits) > 0 || !edited {
			c.guard = condition
		}
	}
}

// methodBefore returns the method of the power flow that was last run before a clause.
func (p *parser) methodBefore(c *clause) (method string) {
	if slices.ContainsFunc(p.all[max(0, c.at-1):c.at+1], func(o *clause) bool {
		return slices.ContainsFunc(o.items, func(it *item) bool { return it.is(option, "ac_state") })
	}) {
		return "ac"
	}
	for _, earlier := range p.all[:c.at] {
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
		case later || p.all[step.clause.at].lead == "then" && !slices.ContainsFunc(waiting, func(s placed) bool { return s.asks() && s.Ask.Change != "" }):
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
		after := slices.ContainsFunc(p.all, func(c *clause) bool {
			return slices.ContainsFunc(c.items, func(it *item) bool { return it.is(analysis, "contingency") && it.says("post") })
		})
		return trips || after || p.mentioned("restoration") || s.clause.lead == "colon" && s.clause.at > 0 && len(p.all[s.clause.at-1].settings) > 0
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

// carryWhether makes "would adding X bring the voltage above 0.9 pu?" a yes-or-no question, although it opens with the edit.
func (p *parser) carryWhether() {
	text := strings.ToLower(p.text)
	opens := slices.ContainsFunc([]string{"would ", "will ", "does "}, func(word string) bool { return strings.HasPrefix(text, word) })
	if opens && len(p.frames) == 1 && p.frames[0].clause.sentence == 0 && (p.frames[0].has(filter) || p.frames[0].has(state)) && !p.frames[0].has(asking, "which", "count", "amount") {
		p.frames[0].items = append(p.frames[0].items, whether())
	}
}
