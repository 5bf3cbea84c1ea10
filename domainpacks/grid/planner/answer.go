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
	// owner words its element, with slots.
	owner string
	// flow is set if its sign is only a direction.
	flow bool
}

// add appends another finding. A Chinese full stop needs no space after it.
func (f *finding) add(other finding) {
	if f.text != "" && other.text != "" && !strings.HasSuffix(f.text, "。") {
		f.text += " "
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
		a.Runs = s.inCases(*a)
		for j, run := range a.Runs {
			if a.Runs[j] = s.choose(*a, run); len(a.Runs) > 1 && run.Analysis == "powerflow" && a.Runs[j].Analysis == "opf" {
				s.decline("A plain power flow has no costs or prices to compare.", "普通潮流不计算成本和电价，无法比较。")
			}
		}
		s.pin(a)
		s.atAdded(a)
		s.atTerminal(a, s.now(), a.Runs[0])
		if a.Form == grammar.Value && (a.Of.Kind == "" || a.Of.Kind == "bus" && !a.Of.All) && !a.Of.Narrowed() && a.Reduce == "" && len(s.Layers) > s.start {
			s.atAddition(a)
		}
	}
	a := group[0]
	if a.Optional && len(s.Layers) > s.start { // "it" stays what was just edited
		defer func(focus [][]element) { s.Focus = focus }(s.Focus)
	}
	s.noteCases(a.Runs)
	var found finding
	switch last := a.Runs[len(a.Runs)-1]; {
	case a.Optional && last.Method == "dc" && (slices.Contains(needsAC, a.Subject()) || a.Subject() == "loss"):
		return group
	case a.Moves != "", a.Change != "" && (a.Form != grammar.Report || len(a.Runs) == 1 && len(s.Layers) > 0):
		found = s.change(a)
	case len(group) > 1:
		found = s.either(group)
	default:
		for _, run := range a.Runs {
			one := s.find(a, s.when(a), run)
			if one.verdict.known() && a.Optional && a.Of.State == "secure" { // no question was put that a bare "No" would answer
				secure := ifElse(one.verdict.yes(), s.say("it is secure", "满足安全要求"), s.say("it is not secure", "不满足安全要求"))
				one.text = s.say("%s, %s. %s", "%s，%s。%s", one.verdict, secure, one.text)
			} else if one.verdict.known() {
				one.text = s.say("%s. %s", "%s。%s", one.verdict, one.text)
			}
			variant := ""
			if len(a.Runs) > 1 {
				variant = s.variant(a.Runs, run)
				s.mark(&one, variant)
			}
			if variant == "" && run.Method != "" {
				variant = s.analysisName(run)
			}
			s.enter(one, variant)
			found.add(one)
		}
	}
	if !s.hasSaid(found.text) {
		once(&s.sentences, found.text)
	}
	s.tables = append(s.tables, found.tables...)
	if last := a.Runs[len(a.Runs)-1]; a.Form != grammar.Report && (last.Analysis != "" || s.supplies("powerflow", a.Subject()) && len(s.runs) > 0) {
		old := s.Run
		if s.Run, s.Former = last, nil; s.continued && len(s.Layers) == s.start && old.Analysis == last.Analysis && !isSweep(last) && encode(old) != encode(last) && a.Change == "" {
			s.Former = &old
		}
	}
	return group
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
	if a := group[0]; len(group) == 2 && grammar.Opposite(a.Of.State, group[1].Of.State) { // one of them always holds
		found = s.find(a, s.now(), a.Runs[0])
		return finding{text: found.text, tables: found.tables}
	}
	var verdicts []fact
	for _, a := range group {
		one := s.find(a, s.now(), a.Runs[0])
		verdicts = append(verdicts, one.verdict)
		found.add(one)
	}
	found.text = s.say("%s. %s", "%s。%s", s.calculate("any", verdicts...), found.text)
	return found
}

// find answers an ask on one state of the network, with one run.
func (s *session) find(a grammar.Ask, at state, run grammar.Run) finding {
	if a.Form != grammar.Value && a.Form != grammar.Report {
		s.uses(a, formUses[a.Form])
	}
	s.onlyRunning(&a, at)
	switch a.Form {
	case grammar.Attached:
		return s.attached(a, at, run)
	case grammar.Farthest:
		return s.farthest(a, at)
	case grammar.Help, grammar.Catalog:
		s.decline("Ask what I can do in a turn of its own.", "请单独询问我能做什么。")
	case grammar.Edits:
		return s.editsSoFar()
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
	s.unrated = fact{}
	asOverload(&a.Of)
	if a.Of.Kind == "load" && !a.Of.Named() {
		a.Of.Kind = s.loadKind(at)
	}
	if found, ok := s.byPhase(a, at, run); ok {
		return found
	}
	if a.WithSlack && a.Of.Kind == "gen" && (a.Of.Rank != nil || a.Of.Filter != nil) {
		s.decline("The slack is an external grid here, and is not ranked with the generators. Ask for it separately.", "平衡机在这里是外部电网，不与发电机一起比较，请单独询问。")
	}
	switch {
	case a.Of.Construction == grammar.Both, a.Of.Construction == grammar.CableAndAll:
		return s.byConstruction(a, at, run)
	case a.Of.Filter != nil && a.Of.Filter.Quantity == "any_margin":
		return s.bothPowers(a, at, run)
	case a.Of.State == "converged" && a.Quantity != "": // "the converged voltage"
		a.Form, a.Of.State = grammar.Value, ""
	case a.Of.State == "islanding" && !isSweep(run) && (a.Of.Kind == "bus" || a.Of.Kind == "load" || a.Quantity != ""):
		a.Of.State = "unsupplied"
	}
	if isSweep(run) && !s.single(run, at) && (s.supplies("powerflow", a.Subject()) || a.Outage || a.Subject() == "" && (a.Of.Rank != nil || a.Of.State != "" && !strings.HasSuffix(a.Of.State, "_service"))) {
		return s.sweep(a, at, run)
	}
	switch state := a.Of.State; {
	case a.Of.Kind == "island", state == "connected", state == "radial", state == "meshed", state == "loops", state == "islanding":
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
