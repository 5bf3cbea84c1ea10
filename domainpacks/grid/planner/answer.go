package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
	"capstone/kernel/claim"
)

// finding is the answer to one ask on one state of the network.
type finding struct {
	text   string
	tables []claim.Table
	// values are its single numbers, which another finding's can be subtracted from.
	values []measured
	// verdict is the answer to a yes-or-no ask, and question the words for what it decides.
	verdict  fact
	question string
}

type measured struct {
	label string
	value fact
	// where words the element that holds an extreme.
	where string
}

func (f *finding) add(other finding, separator string) {
	if f.text != "" && other.text != "" {
		f.text += separator
	}
	f.text += other.text
	f.tables, f.values = append(f.tables, other.tables...), append(f.values, other.values...)
}

// answer adds the answer to an ask, or to several yes-or-no asks joined by "or".
// It returns them as a later turn should remember them.
func (s *session) answer(group []grammar.Ask) []grammar.Ask {
	for i := range group {
		a := &group[i]
		a.Runs = slices.Clone(a.Runs)
		if len(a.Runs) == 0 {
			a.Runs = []grammar.Run{{}}
		}
		for j, run := range a.Runs {
			a.Runs[j] = s.choose(*a, run)
		}
		s.pin(a)
	}
	a := group[0]
	if a.Optional && len(s.Layers) > s.start { // "it" stays what was just edited
		defer func(focus [][]element) { s.Focus = focus }(s.Focus)
	}
	var found finding
	switch last := a.Runs[len(a.Runs)-1]; {
	case a.Optional && last.Method == "dc" && (slices.Contains(needsAC, subjectOf(a)) || subjectOf(a) == "loss"):
		return group
	case a.Change != "" && a.Form != grammar.Report:
		found = s.change(a)
	case len(group) > 1:
		found = s.either(group)
	default:
		for _, run := range a.Runs {
			one := s.find(a, s.when(a), run)
			if one.verdict.known() {
				one.text = s.say("%s. %s", "%s。%s", one.verdict, one.text)
			}
			if len(a.Runs) > 1 {
				one.text = s.say("%s (%s).", "%s（%s）。", strings.TrimRight(one.text, ".。"), s.variant(a.Runs, run))
			}
			found.add(one, s.say(" ", ""))
		}
	}
	once(&s.sentences, found.text)
	s.tables = append(s.tables, found.tables...)
	if last := a.Runs[len(a.Runs)-1]; a.Form != grammar.Report && (last.Analysis != "" || s.supplies("powerflow", subjectOf(a)) && len(s.runs) > 0) {
		s.Run = last
	}
	return group
}

// pin replaces "it" and "the critical lines" by the elements that they now stand for,
// so that a later turn which repeats the ask means the same ones.
func (s *session) pin(a *grammar.Ask) {
	refs := func(elements []element) (refs []grammar.Ref) {
		for _, e := range elements {
			refs = append(refs, grammar.Ref{Kind: e.Kind, Index: e.Index})
		}
		return refs
	}
	if a.Of.Prior != "" && a.Of.Rank == nil && len(a.Of.Refs) == 0 {
		elements := s.recall(a.Of, subjectOf(*a))
		a.Of.Kind, a.Of.Prior, a.Of.Refs = elements[0].Kind, "", refs(elements)
	}
	for i, run := range a.Runs {
		if run.Outages != nil && run.Outages.Narrowed() && len(run.Outages.Refs) == 0 {
			elements := s.outageElements(run, s.now())
			a.Runs[i].Outages = &grammar.Selection{Kind: elements[0].Kind, Refs: refs(elements)}
			s.outages[encode(a.Runs[i].Outages)] = elements
		}
	}
}

// when returns the state that an ask is about.
func (s *session) when(a grammar.Ask) state {
	switch {
	case !a.Earlier || len(s.Layers) == 0:
		return s.now()
	case a.FromBase:
		once(&s.conditions, s.say("base values are without the edits", "基态值不含上述修改"))
		return unedited
	}
	once(&s.conditions, s.say("earlier values are without the last edits", "之前的值不含最近的修改"))
	return s.lastTurn()
}

// variant words what sets a run apart from the others.
func (s *session) variant(runs []grammar.Run, run grammar.Run) string {
	var words []string
	if slices.ContainsFunc(runs, func(other grammar.Run) bool { return other.Analysis != run.Analysis || other.Method != run.Method }) {
		words = append(words, s.analysisName(run))
	}
	for _, id := range run.Options {
		if rule := optionRules[id]; slices.ContainsFunc(runs, func(other grammar.Run) bool { return !slices.Contains(other.Options, id) }) {
			once(&words, s.own(rule.words))
		}
	}
	if len(words) == 0 {
		return s.list(s.defaults(grammar.Run{Analysis: cmp.Or(run.Analysis, "powerflow")}, nil))
	}
	return s.list(words)
}

func (s *session) either(group []grammar.Ask) (found finding) {
	var verdicts []fact
	for _, a := range group {
		one := s.find(a, s.now(), a.Runs[0])
		verdicts = append(verdicts, one.verdict)
		found.add(one, s.say(" ", ""))
	}
	found.text = s.say("%s. %s", "%s。%s", s.calculate("any", "", verdicts...), found.text)
	return found
}

// find answers an ask on one state of the network, with one run.
func (s *session) find(a grammar.Ask, at state, run grammar.Run) finding {
	switch a.Form {
	case grammar.Help, grammar.Catalog:
		s.decline("Ask what I can do in a turn of its own.", "请单独询问我能做什么。")
	case grammar.Report:
		return s.report(a, at, run)
	case grammar.Ends:
		return s.ends(a, at, run)
	case grammar.Neighbours:
		return s.neighbours(a, at, run)
	case grammar.Path, grammar.Distance:
		return s.path(a, at)
	case grammar.Details:
		return s.details(a, at, run)
	case grammar.Limits:
		return s.limits(a, at, run)
	}
	asOverload(&a.Of)
	if isSweep(run) && !s.single(run, at) && (s.supplies("powerflow", subjectOf(a)) || a.Outage || subjectOf(a) == "" && (a.Of.Rank != nil || a.Of.State != "" && !strings.HasSuffix(a.Of.State, "_service"))) {
		return s.sweep(a, at, run)
	}
	switch state := a.Of.State; {
	case a.Of.Kind == "island", state == "connected", state == "radial", state == "meshed", state == "islanding":
		return s.islands(a, at, run)
	case state == "supplied", state == "unsupplied":
		return s.supply(a, at, run)
	case state == "converged", state == "diverged":
		return s.convergence(a, at, run)
	case state == "violated", state == "secure", state == "undervoltage", state == "overvoltage", state == "risk":
		return s.violations(a, at, run)
	case a.Form == grammar.Count:
		return s.counted(a, at, run)
	case a.Form == grammar.Whether:
		return s.whether(a, at, run)
	}
	return s.value(a, at, run)
}

// change answers how something differs between two states, or else between two runs.
func (s *session) change(a grammar.Ask) (found finding) {
	before := s.lastTurn()
	switch {
	case a.FromBase:
		before = unedited
	case s.baseline >= 0:
		before = state(s.baseline)
	}
	runs := a.Runs
	if old := s.Run; len(s.Layers) == s.start && len(runs) == 1 && s.continued && encode(old) != encode(runs[0]) && s.supplies(cmp.Or(old.Analysis, "powerflow"), subjectOf(a)) && (len(runs[0].Options) != len(old.Options) || runs[0].Method != old.Method) {
		runs = []grammar.Run{old, runs[0]}
	}
	// "The voltage rise in both cases" is that of the last edit, in each case.
	inCases := a.Change != "compare" && len(s.Layers) > 0 && len(a.Runs) == 2 && slices.Contains(slices.Concat(runs[0].Options, runs[1].Options), "high_load")
	plain := a
	plain.Change, plain.Form = "", map[bool]grammar.Form{true: grammar.Value, false: a.Form}[a.Form == grammar.Whether]
	if a.Unit == "percent" && s.words.Quantities[subjectOf(a)].Unit != "percent" {
		plain.Unit = ""
	}
	switch {
	case len(runs) == 2 && len(s.Layers) == s.start && !inCases:
		s.sharpen(&plain, s.now())
		if len(a.Runs) == 2 && (a.Change == "up" || a.Change == "down") { // "how much more is A than B"
			runs = []grammar.Run{runs[1], runs[0]}
		}
		once(&s.conditions, s.say("the change is from %s to %s", "变化量为从%s到%s", s.variant(runs, runs[0]), s.variant(runs, runs[1])))
		return s.difference(a, s.find(plain, s.now(), runs[0]), s.find(plain, s.now(), runs[1]))
	case len(a.Of.Refs) > 1 && len(s.Layers) == s.start:
		found = s.find(plain, s.now(), runs[0])
		if v := found.values; len(v) == 2 {
			found.text = s.say("The difference is %s. ", "相差 %s。", s.calculate("difference", "", v[0].value, v[1].value)) + found.text
		}
		return found
	case isSweep(runs[0]) && s.single(runs[0], s.now()):
		return s.difference(a, s.find(plain, s.now(), grammar.Run{Method: runs[0].Method, Options: runs[0].Options}), s.find(plain, s.now(), runs[0]))
	case len(s.Layers) == 0 && a.Change == "compare":
		return s.find(plain, s.now(), runs[0]) // networks or quantities side by side
	case len(s.Layers) == 0, s.baseline == len(s.Layers):
		if len(s.verdicts) == 0 {
			s.decline("Compared with what? The network has not been edited. State a change, such as a line out of service.", "与什么比较？网络尚未修改。请说明一项改动，例如某条线路停运。")
		}
		before = s.now()
	}
	if before > 0 && int(before) < len(s.Layers) {
		once(&s.conditions, s.say("the change is from the state before \"%s\"", "变化量相对于“%s”之前的状态", s.Layers[before].Said[0]))
	}
	s.sharpen(&plain, before)
	for _, run := range runs {
		one := s.difference(a, s.find(plain, before, run), s.find(plain, s.now(), run))
		if len(runs) > 1 {
			one.text = s.say("%s (%s).", "%s（%s）。", strings.TrimRight(one.text, ".。"), s.variant(runs, run))
		}
		found.add(one, s.say(" ", ""))
	}
	return found
}

// sharpen gives "the voltage rise" or "the change in loading" one value to be about.
func (s *session) sharpen(a *grammar.Ask, before state) {
	of := &a.Of
	if a.Quantity == "voltage" && grammar.IsBranch(of.Kind) {
		s.decline("The voltage at which bus? A branch has two.", "请指明是哪个母线的电压，支路有两端。")
	}
	if of.Narrowed() || a.Reduce != "" || s.words.Quantities[a.Quantity].Adds || a.Quantity == "cost" || a.Form != grammar.Value {
		return
	}
	if n := len(s.Layers); n > 0 && int(before) < n && s.Layers[n-1].Edit.Action == grammar.Add && s.words.Quantities[a.Quantity].Describes("bus") && a.Quantity != "loading" {
		if bus, ok := s.Layers[n-1].Patches[0].Arguments["bus"].(float64); ok {
			of.Kind, of.Refs = "bus", []grammar.Ref{{Kind: "bus", Index: int(bus)}}
			return
		}
	}
	of.Rank, a.Quantity = &grammar.Rank{Order: grammar.Worst, By: a.Quantity}, ""
}

// difference sets two findings side by side.
func (s *session) difference(a grammar.Ask, before, after finding) (found finding) {
	if len(before.values) == 0 || len(before.values) != len(after.values) {
		found.text = s.say("Before: %s After: %s", "之前：%s之后：%s", before.text, after.text)
		found.tables = append(before.tables, after.tables...)
		return found
	}
	for i, now := range after.values {
		old := before.values[i]
		if !old.value.known() || !now.value.known() {
			s.decline("There is no %s to compare, as it has no value in one of the two states.", "%s在其中一个状态下没有值，无法比较。", now.label)
		}
		operation, from, to := "difference", old.value.String()+old.where, now.value.String()+now.where
		if a.Unit == "percent" && s.words.Quantities[subjectOf(a)].Unit != "percent" {
			operation = "percent_change"
		}
		delta := s.calculate(operation, "", now.value, old.value)
		var text string
		switch {
		case a.Change == "compare":
			text = s.say("The %s goes from %s to %s, a change of %s.", "%s从 %s 变为 %s，变化量为 %s。", now.label, from, to, delta)
		case delta.number() < 0 && a.Change == "down":
			text = s.say("The %s falls by %s (a change of %s), from %s to %s.", "%s减少 %s（变化量 %s），从 %s 变为 %s。", now.label, s.calculate("abs", "", delta), delta, from, to)
		case delta.number() < 0:
			text = s.say("The %s changes by %s: it falls by %s, from %s to %s.", "%s变化 %s，即减少 %s，从 %s 变为 %s。", now.label, delta, s.calculate("abs", "", delta), from, to)
		case delta.number() > 0:
			text = s.say("The %s rises by %s, from %s to %s.", "%s增加 %s，从 %s 变为 %s。", now.label, delta, from, to)
		default:
			text = s.say("The %s changes by %s: it stays at %s.", "%s变化 %s，仍为 %s。", now.label, delta, to)
		}
		if a.Form == grammar.Whether && i == 0 {
			text = s.say("%s. %s", "%s。%s", s.calculate(map[string]string{"up": "gt", "down": "lt"}[a.Change], "", now.value, old.value), text)
		}
		found.add(finding{text: text}, s.say(" ", ""))
	}
	return found
}
