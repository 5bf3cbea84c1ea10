package grammar

import (
	"slices"

	"capstone/domainpacks/grid/planner/vocabulary"
)

var (
	faultQuantities = []string{"ikss", "ip", "ith", "ib", "skss"}
	faultTypes      = []string{"three_phase", "2ph", "1ph", "2ph_earth"}
)

// faultCases reads the "maximum" of "maximum fault current at bus 3" as IEC 60909's case.
func (p *parser) faultCases(s items) items {
	again := len(p.previous) > 0 && slices.Contains(faultQuantities, p.previous[0].Quantity) && p.previous[0].Of.Named() && !s.has(kind)
	placed := slices.ContainsFunc(s, func(it *item) bool { return it.is(element) && isBus(it) || it.is(refer, It, "that", "same") }) || p.study.Described != nil
	s = p.faultCurrent(s)
	buses := s.at(slices.IndexFunc(s, func(it *item) bool { return it.is(element) && isBus(it) })).refs
	if !again && (!p.faults || !placed) || s.has(asking, "which", "rank") && (len(buses) != 1 || s.has(kind)) {
		return s
	}
	for i := 0; i < len(s); i++ {
		if it := s[i]; it.is(order, Max, Min) && (it.by == "" || it.by == "current" || slices.Contains(faultQuantities, it.by)) {
			if asked := *it; it.by != "" {
				asked.Class, asked.Meaning = quantity, it.by
				s = slices.Insert(s, i+1, &asked)
			}
			it.Class, it.Meaning = option, it.Meaning+"_case"
		}
	}
	return s
}

// faultCurrent makes plain that "the three-phase current at bus 3" and "how many kA" are a fault's.
func (p *parser) faultCurrent(s items) items {
	if s.at(0).is(unit, "MVA") && (len(s) == 1 || len(s) == 2 && s[1].is(mark)) && p.aboutFaults() { // "in MVA?"
		return items{{Token: vocabulary.Token{Class: quantity, Meaning: "skss"}}}
	}
	if !p.faults || s.has(analysis, "powerflow") || slices.ContainsFunc(s, func(it *item) bool { return isSubject(it) && IsBranch(it.Meaning) }) {
		return s
	}
	named, purpose := false, s.has(element, "bus") && !s.has(action) && (!s.has(state) || s.has(state, "secure") && !s.has(number)) && !p.saying("select", "选择性", "动作", "配合") && (s.has(quantity, faultQuantities...) || s.has(order))
	s = slices.DeleteFunc(s, func(it *item) bool { // "Ik'' at bus 3, for the relay" and "the duty of a breaker at bus 3"
		return purpose && (it.is(analysis, "protection") || it.is(kind, "switch") || it.is(state, "secure"))
	})
	for _, it := range s {
		if it.is(quantity, "current") {
			it.Meaning = "ikss"
		} else if it.is(order) && it.by == "" && it.says("peak", "峰值") && !s.has(quantity, "ip") && !s.has(asking, "which") { // "the initial current and the peak"
			it.Class, it.Meaning = quantity, "ip"
		} else if it.is(order) && it.by == "current" {
			it.by = ifElse(it.says("peak", "峰值"), "ip", "ikss")
		}
		named = named || it.is(quantity) || it.by != "" || it.is(filter)
	}
	if i := s.index(unit, "kA", "A"); i >= 0 && !named {
		s = slices.Insert(s, i, &item{Token: vocabulary.Token{Class: quantity, Meaning: "ikss", Start: s[i].Start, End: s[i].Start}})
	}
	return s
}

// aboutFaults reports whether this question or the last is a short-circuit study.
func (p *parser) aboutFaults() bool {
	return p.faults || len(p.previous) > 0 && slices.Contains(faultQuantities, p.previous[0].Quantity)
}

// labelOf returns the word for one of some quantities next to the number at i, and marks it used.
func labelOf(s items, i int, quantities ...string) string {
	for _, it := range []*item{s.at(i - 1), s.at(i + 1)} {
		if it.is(quantity, quantities...) && !it.used && (it == s.at(i-1) || (it.plain() || it.prep == "of") && !s.at(i+2).is(number)) {
			it.used = true
			return it.Meaning
		}
	}
	return ""
}

// takeValues reads a fault's duration and impedance, an emergency rating, and the seed of simulated measurements.
func (p *parser) takeValues(s items) items {
	for i, it := range s {
		id := ""
		if it.is(number) && p.aboutFaults() && baseUnit(it.number.Unit) == "s" {
			labelOf(s, i, "duration")
			id = "duration"
		} else if it.is(number) && it.number.Unit == "ohm" {
			id = labelOf(s, i, "fault_r", "fault_x")
		} else if it.is(number) && it.number.Unit == "percent" {
			id = labelOf(s, i, "emergency_rating")
		} else if before := s.at(i - 1); it.isInteger() && before.is(option, "seed") {
			id, before.used = "seed", true
		}
		if id == "" {
			continue
		}
		if _, twice := p.values[id]; twice {
			p.fail(Several, it)
		} else if p.values == nil {
			p.values = map[string]Number{}
		}
		p.values[id], it.used = it.number, true
	}
	return s.unused()
}

// takeFaultData reads the data that a question supplies for a short circuit, "the grid has
// 1000 MVA and R/X 0.1", as edits of every external grid or line.
func (p *parser) takeFaultData(s items) items {
	if !p.aboutFaults() || p.study.Described != nil || s.has(action, Add) {
		return s
	}
	for i, it := range s {
		// With an element or a trafo named, it is an edit like any other.
		if !it.is(number) || slices.ContainsFunc(s[max(0, i-3):i], func(x *item) bool { return x.is(element) && !isBus(x) || x.is(kind, "trafo") }) {
			continue
		}
		n, id, of := it.number, "", "ext_grid"
		switch {
		case baseUnit(n.Unit) == "VA":
			if s.at(i - 1).is(action) {
				labelOf(s, i-1, "skss", "capacity", "ikss")
			}
			labelOf(s, i, "skss", "capacity", "ikss") // "a fault level of 2000 MVA"
			id = "skss"
		case n.Unit == "degree" && labelOf(s, i, "end_temperature") != "":
			id, of = "end_temperature", "line"
		case n.Unit == "":
			if id = labelOf(s, i, "rx", "xr"); id == "xr" {
				id, n.Value, n.Text = "rx", 1/n.Value, "X/R "+n.Text
			}
		}
		if id == "" || it.prep == "by" {
			continue
		}
		if of == "ext_grid" && s.has(option, "min_case") {
			id = "min_" + id
		}
		it.used = true
		for _, near := range s[max(0, i-3):min(len(s), i+3)] {
			near.used = near.used || near.is(kind) && tableOf(near.Meaning) == of || near.is(action, Set) || near.is(action, "up", "down") && it.prep == "to"
		}
		if left := s[:i].unused(); left.at(len(left)-1).is(link, "if") && s[i:].unused().at(0).is(mark) {
			left[len(left)-1].used = true // its clause is now empty
		}
		p.study.Steps = append(p.study.Steps, Step{Edit: &Edit{Action: Set, Target: Selection{Kind: of, All: true}, Settings: []Setting{{id, n}}}})
	}
	return s.unused()
}
