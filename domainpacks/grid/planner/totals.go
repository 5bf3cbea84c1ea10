package planner

import (
	"cmp"
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// systemValue gives a figure of the whole network, from an analysis's summary.
func (s *session) systemValue(a grammar.Ask, at state, run grammar.Run) finding {
	q, field := s.words.Quantities[a.Quantity], ""
	for from := range strings.FieldsSeq(s.words.Analyses[cmp.Or(run.Analysis, "powerflow")].Sources) {
		field = cmp.Or(field, q.Column(from, "system"))
	}
	if field == "" || len(a.Phases) > 0 || a.Side != "" {
		s.notProvided(s.quantity(a.Quantity), s.say("the network", "全网"), s.analysisName(run))
	}
	if a.Quantity == "cost" && s.count(at, "poly_cost").integer()+s.count(at, "pwl_cost").integer() == 0 {
		s.decline("This network has no cost data, so its optimum has no cost.", "该网络没有成本数据，因此没有发电成本。")
	}
	solved := s.solveFor(a.Quantity, at, run, scope{})
	for _, kind := range []string{"impedance", "dcline"} {
		if q.Adds && solved.size("result.res_"+kind) > 0 {
			s.caveat(s.say("That leaves out what is lost in the network's %s.", "其中不含%s的损耗。", s.kinds(kind)))
		}
	}
	value := solved.summary(field)
	if !value.known() {
		s.decline("This study (%s) gives no %s.", "该分析（%s）没有给出%s。", s.analysisName(run), s.quantity(a.Quantity))
	}
	label := s.quantity(a.Quantity)
	if q.Adds {
		label = s.say("total %s of lines and transformers", "线路和变压器的总%s", label)
	}
	found := s.figure(label, s.express(value, q.Unit, a.Unit))
	if a.Of.Kind == "branch" && run.Analysis != "three_phase" {
		for _, a.Of.Kind = range []string{"line", "trafo"} {
			if s.count(at, a.Of.Kind).integer() > 0 {
				found.add(s.reduced(a, at, run))
			}
		}
	}
	return found
}

func (s *session) figure(label string, value fact) finding {
	return finding{text: s.say("The %s is %s.", "%s为 %s。", label, value), values: []measured{{label: label, value: value}}}
}

// reduced gives the total or the mean of a quantity over a selection.
func (s *session) reduced(a grammar.Ask, at state, run grammar.Run) finding {
	id := a.Quantity
	if id == "generation" {
		id = "p"
	}
	if a.Of.Filter != nil || a.Of.Rank != nil || a.Of.State == "overloaded" {
		elements := s.resolve(a.Of, at, run, id)
		s.attend(elements)
		a.Of = grammar.Selection{Prior: grammar.Them}
	}
	a.Quantity = id
	s.keyOf(&a, run)
	sc := s.settle(a.Of, at, run, id)
	operation, words := "sum", s.say("total", "总")
	if isStatistic(a.Reduce) {
		operation, words = strings.Replace(a.Reduce, "mean", "avg", 1), s.own(map[string][2]string{"mean": {"mean", "平均"}, "median": {"median", "中位"}}[a.Reduce])
	}
	var parts []fact
	var last source
	var phases []string
	var idle string
	for _, kind := range sc.tables() {
		if n := s.count(at, kind, sc.rows[kind]...).integer(); n == 0 && a.Of.Construction == "" {
			continue
		} else if n == 1 && len(sc.rows) == 1 && kind == "ext_grid" {
			words, sc.words = "", s.say("the external grid (slack)", "外部电网（平衡机）")
		} else if n == 1 && len(sc.named) == 1 {
			words = ""
		}
		for _, last = range s.sources(a, id, kind, at, run, sc) {
			rows := sc.rows[kind]
			if operation == "sum" {
				idle += s.idleShare(a, last, rows, at)
			} else {
				rows = s.running(a.Of, last, rows, at)
			}
			if parts = append(parts, s.aggregate(at, last, rows, operation)); last.part != "" {
				phases = append(phases, s.withPart(s.express(parts[len(parts)-1], s.unitOf(id, last.field), a.Unit).String(), last.part))
			}
		}
	}
	switch {
	case len(parts) == 0:
		s.hasNo(sc.words)
	case len(parts) > 1 && (operation != "sum" || a.Side == "both"), slices.ContainsFunc(parts, func(f fact) bool { return !f.known() }):
		s.decline("I cannot give one %s %s for the %s.", "无法给出%[3]s的%[1]s%[2]s。", words, s.quantity(id), sc.words)
	}
	unit := s.unitOf(id, last.field)
	label := strings.TrimSpace(s.say("%s %s of %s", "%[3]s的%[1]s%[2]s", words, s.withPart(s.quantity(id), ifElse(len(parts) == 1, last.part, "")), sc.words))
	found := s.figure(label, s.express(s.total(parts...), unit, a.Unit))
	if found.text += idle; a.Of.Kind == "load" && !a.Of.Narrowed() && operation == "sum" {
		s.noteOthers(at, "asymmetric_load", "motor", "storage", "ward", "xward")
	}
	if a.Of.Kind == "gen" && !a.Of.Narrowed() && operation == "sum" && len(parts) == 1 && s.count(at, "ext_grid").integer() > 0 && s.words.Quantities[id].Describes("ext_grid") {
		if slack, ok := s.slackTotal(a, id, at, run); ok {
			found = s.withSlack(a, found, s.express(slack, unit, a.Unit))
		}
	}
	if len(phases) > 1 {
		found.text += s.say(" That is %s.", "其中%s。", s.series(phases))
	}
	if entered, scaled := strings.CutPrefix(last.field, "scaled_"); scaled && len(parts) == 1 {
		if !a.Of.Narrowed() && last.kind != "shunt" {
			s.noteUnsupplied(at)
		}
		last.field = entered
		if nominal := s.aggregate(at, last, sc.rows[last.kind], operation); nominal.number() != parts[0].number() {
			found.text += s.asEntered(s.express(nominal, unit, a.Unit))
		}
	}
	if n := s.count(at, last.kind, sc.rows[last.kind]...).integer(); a.Reduce == "" && a.Of.Construction == "" && len(parts) == 1 && n > 1 && n <= inlineRows && last.kind != "load" {
		a.Reduce = "each" // the question may have meant either
		found.add(finding{text: s.present(a, s.pick(a, at, run)).text})
	}
	return found
}

func (s *session) asEntered(value fact) string {
	return s.say(" That is with scaling and service state applied; as entered it is %s.", "该值已计入缩放系数和投运状态；按录入值为 %s。", value)
}

// slackTotal returns the external grids' total of a quantity, if the model gives it.
func (s *session) slackTotal(a grammar.Ask, id string, at state, run grammar.Run) (fact, bool) {
	c := s.sources(a, id, "ext_grid", at, run, scope{})[0]
	if c.solution == nil && !slices.ContainsFunc(s.call("model.dataset.describe", protocol.ModelDataset{InContext: s.context(at), Dataset: c.dataset}).at("fields").items(),
		func(f fact) bool { return f.at("name").text() == c.field }) {
		return fact{}, false
	}
	sum := s.aggregate(at, c, nil, "sum")
	return sum, sum.known()
}

// withSlack completes a figure of the generators, whose table does not hold the slack.
func (s *session) withSlack(a grammar.Ask, generators finding, slack fact) finding {
	own := generators.values[0]
	both := s.total(own.value, slack)
	if !a.WithSlack {
		generators.text += s.say(" That leaves out the slack, an external grid here; with its %s it is %s.", "其中不含平衡机（外部电网）；加上它的 %s，共 %s。", slack, both)
		return generators
	}
	found := s.figure(s.say("%s, with the slack,", "%s（含平衡机）", own.label), both)
	found.text += s.say(" Without it, it is %s.", "不含平衡机为 %s。", own.value)
	return found
}

// generation gives what is generated. The slack is in a table of its own, so the parts are given too.
func (s *session) generation(a grammar.Ask, at state, run grammar.Run) finding {
	run.Analysis = cmp.Or(run.Analysis, "powerflow")
	var parts []fact
	var words []string
	for _, kind := range []string{"gen", "sgen", "ext_grid"} {
		if s.count(at, kind).integer() > 0 || kind == a.Of.Kind {
			sum := fact{}
			for _, c := range s.sources(a, "p", kind, at, run, scope{}) {
				if sum = s.aggregate(at, c, nil, "sum"); c.part != "" {
					s.decline("Ask for the power of the slack or of the loads, phase by phase.", "三相潮流请分别询问平衡机或负荷各相的功率。")
				}
			}
			parts, words = append(parts, sum), append(words, s.say("%s from %s", "%[2]s %[1]s", s.express(sum, "MW", a.Unit), s.kinds(kind)))
		}
	}
	all := s.express(s.total(parts...), "MW", a.Unit)
	if a.Of.Kind == "gen" && !a.WithSlack {
		found := s.figure(s.say("total active power of the generators, without the slack,", "发电机（不含平衡机）的总有功出力"), s.express(parts[0], "MW", a.Unit))
		if len(parts) > 1 {
			found.text += s.say(" With %s, all sources give %s.", "加上%s，全部电源共 %s。", s.series(words[1:]), all)
		}
		return found
	}
	s.noteOthers(at, "storage", "ward", "xward")
	found := s.figure(s.say("total generation", "总发电出力"), all)
	found.text += s.say(" It is made up of %s.", "其中%s。", s.series(words))
	return found
}
