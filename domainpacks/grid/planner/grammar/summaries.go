package grammar

import (
	"cmp"
	"slices"
)

// complete adds the asks that a question leaves unsaid: the summary of an analysis that
// nothing is asked of, or the last asks again after an edit or on another network.
func (p *parser) complete(steps []placed) []placed {
	var used []string
	var last []Ask
	pending := true // nothing has been asked since the last edit
	for _, step := range steps {
		if step.asks() {
			for _, run := range step.Ask.Runs {
				used = append(used, run.Analysis)
			}
			if pending {
				last = nil
			}
			last, pending = append(last, *step.Ask), false
		}
		pending = pending || step.Edit != nil
	}
	add := func(c *clause, asks []Ask, runs []Run) {
		for _, a := range asks {
			if a.Runs = p.inherit(runs, a.Runs); !p.onlyChangesCase() {
				a.Change, a.FromBase, a.Earlier = "", false, false
			}
			steps = append(steps, placed{Step{Ask: &a, If: c.guard}, c})
		}
	}
	repeatable := len(p.previous) > 0 && (len(p.study.Networks) == 0 || p.study.Carry) && p.study.Described == nil
	for _, step := range slices.Backward(slices.Clone(steps)) {
		if step.Edit != nil || step.Ask != nil || step.Baseline {
			continue
		}
		runs := p.runsFor(step.clause, false)
		id := runs[0].Analysis
		if id == "" || slices.Contains(used, id) || id == "powerflow" && len(used) > 0 && !slices.ContainsFunc(last, func(a Ask) bool { return a.Form == Count && a.Of.Filter == nil }) || p.reports {
			continue
		}
		used, pending = append(used, id), false
		same := repeatable && len(last) == 0 && !p.previous[0].Optional && len(p.previous[0].Runs) > 0 && p.previous[0].Runs[0].Analysis == id && (p.outages == nil || p.outages.Named())
		if same {
			add(step.clause, p.previous, runs)
		} else {
			add(step.clause, p.summary(runs[0], Ask{}), runs)
		}
	}
	if !pending {
		return steps
	}
	c := &clause{}
	runs := []Run{{}}
	if len(p.clauses) > 0 {
		c = &clause{at: len(p.clauses) - 1, stage: p.clauses[len(p.clauses)-1].stage}
		runs = p.runsFor(p.clauses[c.at], false)
	}
	said := len(steps)+len(p.study.Steps) > 0 || p.repeats || p.study.BothCases || p.study.Undo || p.study.Reset || len(runs[0].Options)+len(runs[0].Values) > 0 || runs[0].Method != "" || runs[0].Analysis != ""
	switch named := len(p.study.Networks) > 0; {
	case len(last) > 0:
		add(c, last, runs)
	case repeatable && (said || named) && !slices.ContainsFunc(p.previous, func(a Ask) bool { return a.Form == Ends || a.Form == Details || a.Form == Help || a.Form == Catalog }) || repeatable && named:
		p.study.Carry = true
		add(c, p.previous, runs)
	case p.study.Carry && len(steps)+len(p.study.Steps) == 0 && len(p.previous) == 0 && p.study.Described == nil: // "the same in DC" needs something to repeat
		p.fail(NoAsk)
	case said || p.study.Described != nil:
		add(c, p.summary(runs[0], Ask{}), runs)
	case named:
		add(c, []Ask{{Form: Details}}, runs)
	default:
		p.fail(NoAsk)
	}
	return steps
}

// summary returns what an analysis answers when nothing in particular is asked.
func (p *parser) summary(run Run, like Ask) (asks []Ask) {
	id := cmp.Or(run.Analysis, "powerflow")
	if id == "powerflow" && (slices.Contains(run.Options, "three_phase") || slices.Contains(run.Options, "unbalanced")) {
		id = "three_phase"
	}
	study, _ := Parse(p.words.Analyses[id].Summary, nil) // a test reads every summary
	for _, step := range study.Steps {
		a := *step.Ask
		if a.Optional, a.Runs, a.Change, a.FromBase = true, nil, like.Change, like.FromBase; a.Change == "" || a.Form == Value {
			asks = append(asks, a)
		}
	}
	return asks
}
