package planner

import (
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// counted answers "how many".
func (s *session) counted(a grammar.Ask, at state, run grammar.Run) finding {
	of := a.Of
	switch {
	case a.ShareOf != "":
		a.ShareOf = ""
		return s.percentage(s.counted(a, at, run), s.counted(grammar.Ask{Of: grammar.Selection{Kind: of.Kind}}, at, run))
	case a.Quantity == "rated_voltage" && !of.Narrowed() && (of.Kind == "" || of.Kind == "bus"):
		return s.voltageLevels(a, at)
	}
	if of.Filter == nil && of.State != "overloaded" {
		s.uses(a, selecting)
		if of.Kind == "" || of.Rank != nil {
			s.decline("How many of what? Name a kind of element.", "请指明要统计哪类元件。")
		}
		sc := s.settle(of, at, run, "")
		if !of.Narrowed() && len(sc.rows) > 1 { // as the tables count them, with a word on the rest below
			delete(sc.rows, "trafo3w")
		}
		var counts []fact
		var parts []string
		for _, kind := range sc.tables() {
			counts = append(counts, s.count(at, kind, sc.rows[kind]...))
			parts = append(parts, s.say("%s %s", "%[2]s %[1]s", counts[len(counts)-1], s.kindName(kind, ifElse(counts[len(counts)-1].integer() == 1, 0, 1))))
		}
		found := s.figure(s.say("number of %s", "%s的数量", sc.words), s.total(counts...))
		if len(counts) > 1 {
			found.text += s.say(" That is %s.", "其中%s。", s.series(parts))
		}
		var state []protocol.Filter
		if of.State == "in_service" {
			state, of.State = []protocol.Filter{inService}, ""
		}
		if of.Kind == "gen" && !of.Narrowed() && s.count(at, "ext_grid", state...).integer() > 0 {
			found = s.withSlack(a, found, s.count(at, "ext_grid", state...))
		}
		others := map[string]string{"trafo": "trafo3w", "branch": "trafo3w impedance", "gen": "sgen"}[of.Kind]
		for other := range strings.FieldsSeq(others) {
			if _, counted := sc.rows[other]; !counted && !of.Narrowed() && s.count(at, other, state...).integer() > 0 {
				found.text += s.say(" Not counted in that: %s, of which there are %s.", "另有%s %s 个，未计入。", s.kinds(other), s.count(at, other, state...))
			}
		}
		return found
	}
	a.Quantity = ""
	p := s.pick(a, at, run)
	if len(p.rows) > 0 && p.rows[0].part != "" && run.Analysis == "three_phase" && len(a.Phases) != 1 {
		s.decline("In which phase? Each has its own count.", "请指明是哪一相，各相的数量不同。")
	}
	s.attend(p.elements())
	found := s.figure(s.say("number of %s", "%s的数量", p.words), s.matches(p))
	if n := len(p.rows); n > 0 && (n <= inlineRows || a.Which) {
		found.add(s.listing(a, p))
	}
	return found
}

// whether answers yes or no about a selection, or about one figure.
func (s *session) whether(a grammar.Ask, at state, run grammar.Run) finding {
	f := a.Of.Filter
	if f != nil && (f.Op == "eq" || a.Of.Rank != nil || !a.Of.Named() && !a.None && (a.Reduce == "total" || isStatistic(a.Reduce) || a.ShareOf != "" || s.words.Quantities[f.Quantity].Describes("system") && a.Of.Kind == "" || f.Quantity == "generation" && a.Of.Kind == "")) {
		return s.compared(a, at, run)
	}
	if s.uses(a, selecting+"quantity side phases"); f == nil && a.Of.State != "overloaded" {
		s.uses(a, selecting)
	}
	a.Quantity = ""
	p := s.pick(a, at, run)
	s.attend(p.elements())
	count := s.matches(p)
	found := finding{verdict: s.anyOrNone(a.None, count)}
	if a.None && p.key == "voltage" && f != nil && !a.Of.Named() && f.Op[0] != 'g' && p.cut.integer() > 0 { // a dead bus is above no limit
		found.verdict = s.calculate("none", count, p.cut)
		s.caveat(s.say("A bus without supply counts as failing this test.", "失电的母线按不合格计。"))
	}
	found.question = s.say("%s %s", "%s%s", ifElse(a.None, s.say("no", "没有"), s.say("any", "存在")), p.words)
	switch {
	case f != nil && (a.Of.Named() || a.Of.Kind == "ext_grid"):
		plain := a
		plain.Form, plain.Quantity, plain.Of.Filter, plain.Reduce = grammar.Value, f.Quantity, nil, "each"
		found.text = s.value(plain, at, run).text
	case len(p.named) == 1 && strings.HasSuffix(a.Of.State, "_service"):
		found.text = s.serviceState(p.named[0], (count.integer() > 0) == (a.Of.State == "in_service"))
		if s.switchedOpen(p.kind, indices(p.named, p.kind), at) {
			s.caveat(s.say("A switch of it is open.", "其开关处于断开状态。"))
		}
	case a.Of.Named():
		found.text = s.say("The number of them that are so is %s.", "其中符合条件的有 %s 个。", count)
	case len(p.rows) > 0 && (len(p.rows) <= inlineRows || a.Which):
		found.add(s.listing(a, p))
		s.beside(&found, a, p, at, run)
	default:
		found.text = s.figure(s.say("number of %s", "%s的数量", p.words), count).text
		if f != nil && f.Op != "within" && f.Op != "outside" && !strings.HasSuffix(p.key, "_margin") && p.key != "p" && p.key != "q" {
			focus, nearest := s.Focus, grammar.Ask{Form: grammar.Value, Of: a.Of, Phases: a.Phases, Side: a.Side, Optional: true}
			nearest.Of.Filter, nearest.Of.Rank = nil, &grammar.Rank{Order: map[byte]string{'g': grammar.Max, 'l': grammar.Min}[f.Op[0]], By: f.Quantity}
			found.add(finding{text: s.value(nearest, at, run).text})
			s.Focus = focus
		}
	}
	return found
}

// compared tests one figure against a number of the question: "are the losses above 50 MW?"
func (s *session) compared(a grammar.Ask, at state, run grammar.Run) finding {
	f := a.Of.Filter
	a.Form, a.Of.Filter = grammar.Value, nil
	if a.Of.Rank == nil {
		a.Quantity = f.Quantity
	}
	found := s.find(a, at, run)
	if len(found.values) == 0 || f.High.Text != "" || a.None || len(found.values) > 1 && a.Of.Rank == nil && a.Of.Kind != "branch" {
		s.decline("I can compare one value with one number. Ask for the values instead.", "只能把一个值与一个数比较，请改为直接询问数值。")
	}
	value := found.values[0]
	for _, other := range found.values[1:] {
		if a.Of.Rank != nil && (other.value.number() > value.value.number()) == (a.Of.Rank.Order != grammar.Min) {
			value = other
		}
	}
	found.verdict = s.holdsAgainst(value.value, f.Op, f.Value)
	found.question = s.test(f)
	return found
}

// serviceState says that an element is in or out of service, or a switch closed or open.
func (s *session) serviceState(e element, on bool) string {
	state := &grammar.Edit{Action: ifElse(on, grammar.On, grammar.Off)}
	return capital(s.editWords(state, e.Kind, s.say("%s is", "%s 已", e.Label))) + s.say(".", "。")
}

func (s *session) convergence(a grammar.Ask, at state, run grammar.Run) finding {
	s.uses(a, "")
	r := s.attempt(at, run, nil)
	summary := r.at("summary")
	if r.fault != nil {
		summary = r.at("details")
	}
	converged := summary.at("converged")
	if !converged.known() || a.Optional && !converged.yes() {
		s.solve(at, run, nil)
		s.decline("This study (%s) has no iteration that could converge.", "该分析（%s）不涉及收敛。", s.analysisName(run))
	}
	found := finding{verdict: converged, question: s.say("it converges", "收敛"), text: s.say("It does not converge.", "计算不收敛。") + s.divergence(summary)}
	if converged.yes() {
		s.warn(r, "", "")
		found.text = s.say("It converges.", "计算收敛。")
	}
	if a.Optional {
		return finding{}
	}
	if (a.Of.State == "diverged") != a.None {
		found.verdict, found.question = s.calculate("none", converged), s.say("it diverges", "不收敛")
	}
	return found
}
