package grammar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// homonym settles "the current loading", and "the voltage level" of a solved network.
func (p *parser) homonym(s items, i int) {
	it, next := s[i], s.at(i+1)
	if it.is(quantity, "current") && strings.EqualFold(it.Text, "current") && next.plain() && !next.says("flows") && (next.is(quantity) || next.is(order) || next.is(analysis) || next.is(asking, "total") || next.is(kind) && !s.at(i+2).isInteger()) {
		it.used, next.prep, next.gap = true, it.prep, it.gap
	}
	switch before := s.at(i - 1); {
	case it.is(quantity, "c") && before.is(unit, "Mvar", "kvar"): // "0.5Mvar电容"
		it.Class, it.Meaning, it.kinds = kind, "capacitor", []string{"capacitor"}
	case it.is(quantity, "p") && strings.HasPrefix(it.Text, "flow") && before.is(quantity, "current", "ikss"):
		it.used = true
	case it.is(quantity, "loading") && it.Text == "重载" && !s.has(compare): // utilities differ on where it starts
		it.Class = unknown
	case it.is(state, "secure") && i == 0 && strings.EqualFold(it.Text, "ok") && len(s) > 1 && !next.is(mark, "?"): // "OK, and the losses?"
		it.used = true
	case it.is(negation, "except_after") && next.is(kind) && (before.is(mark) || !before.is(kind) && !before.is(state) && !before.is(number)): // "不算线路"
		it.Meaning = "except"
	case it.is(asking, "why") && s.has(state, "diverged"):
		it.Class, it.Meaning = analysis, "diagnosis"
	case it.is(asking, "why"):
		it.Class = unknown
	case it.is(analysis, "short_circuit") && (s.has(analysis, "restoration") || it.says("fault") && s.has(state, "unsupplied")):
		it.Class, it.Meaning = action, "outage"
	case it.is(negation, "without") && (next.is(state, "overloaded", "violated") || next.is(asking, "any")) && s.has(state, "secure"): // "survive it without overloads"
		survives := s.first(state, "secure")
		survives.Class, survives.Meaning, it.Class, it.Meaning = asking, "whether", asking, "none"
	}
	if next.is(order) && (it.is(ordinal) || it.is(unit, "s") && strings.EqualFold(it.Text, "second")) {
		next.nth, _ = strconv.Atoi(strings.Replace(it.Meaning, "s", "2", 1))
		next.absorb(it)
	}
	if it.is(quantity, "rated_voltage") && strings.Contains(it.Text, "level") && (s.has(analysis) || s.has(order) || s.has(unit, "p.u.") || s.has(action)) {
		it.Meaning = "voltage"
	}
}

// jargon settles the words of the trade that mean something else elsewhere.
func (p *parser) jargon(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	fraction := func(x *item) bool { return x.is(number) && x.number.Value > 0 && x.number.Value < 1 }
	optimises := s.has(analysis, "opf", "secure_opf") || p.follows(s, "opf") && !s.has(analysis)
	switch {
	case it.is(refer, It) && it.says("unit") && next.isInteger() && next.plain() && !before.is(kind): // "unit 1"
		it.Class, it.Meaning, it.kinds = kind, "gen", []string{"gen"}
	case it.is(analysis, "powerflow") && it.says("pf") && (fraction(before) && it.plain() || fraction(next) && !s.at(i+2).is(unit)):
		it.Class, it.Meaning = quantity, "power_factor"
	case it.is(state, "overloaded") && it.says("congest", "阻塞", "拥塞") && (s.has(analysis, "opf") || p.follows(s, "opf") && !s.has(analysis)): // an optimum overloads nothing
		it.Class, it.Meaning = analysis, "binding"
	case optimises && (it.is(kind, "capacitor") && it.says("cap") || it.is(asking, "limit") && it.says("limit")) && (next.is(kind, "gen") || next.says("unit")) && next.plain() && s.at(i+3).is(number) && s.at(i+4).is(unit, "MW", "kW"):
		it.Class, it.Meaning = action, "cap"
	case it.is(action, "outage") && it.says("lost", "lose") && next.is(kind) && IsBranch(next.Meaning) && next.prep == "in" && !s[i+1:].has(action) && (s[:i].has(asking, "amount") || before.is(unit)): // "how much is lost in the lines"
		it.Class, it.Meaning = quantity, "loss"
	case it.is(quantity, "r", "x") && s.has(quantity, "rk", "xk"): // "Thevenin resistance and reactance"
		it.Meaning += "k"
	case it.is(relation, "feeds") && it.says("feeding", "supplying") && before.is(kind, "line", "trafo", "branch") && next.is(kind, "bus") && s.has(action, Off, "outage"):
		it.Meaning = "connect"
	case it.is(quantity, "ikss") && it.says("fault level", "short circuit level", "short-circuit level") && s.has(unit, "MVA") && s.has(compare):
		it.Meaning = "skss"
	case it.is(quantity, "generation") && it.says("generation", "发电") && (joins(before) && s.at(i-2).is(kind, "load") && resizes(s, i-2, i) || joins(next) && s.at(i+2).is(kind, "load") && resizes(s, i, i+2)):
		it.Class, it.kinds = kind, []string{it.Meaning}
	case it.is(state, "converged") && it.prep == "to" && s.has(quantity, "iterations"):
		it.used = true
	case it.is(quantity, "setpoint") && optimises && !s.has(action) && !s.has(unit, "p.u."): // the optimum's, and not the model's
		it.Meaning = ifElse(it.says("set"), "p", "voltage")
	case it.is(refer, It) && it.says("units") && before.is(asking, "which", "count") && !next.is(kind):
		it.Class, it.Meaning, it.kinds = kind, "gen", []string{"gen"}
	case it.is(quantity, "generation") && it.says("generation") && joins(before) && next.is(number) && next.prep == "by" && s[:i].has(action, "up", "down", Scale): // "…, and generation by 5%"
		it.Class, it.kinds = kind, []string{it.Meaning}
	case it.is(order, Min) && it.says("cheapest") && s.has(kind, "gen") && !s.has(quantity): // no table ranks generators by cost
		it.Class = unknown
	case it.is(state, "charging", "discharging"):
		p.battery(s, it)
	}
}

// restated settles the words that only repeat or introduce what the rest of the question says.
func (p *parser) restated(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	opens := i == 0 || before.is(mark) || before.is(link) || before.is(network)
	switch {
	case it.is(state, "islanding") && it.says("split") && opens && slices.ContainsFunc(s[i+1:min(len(s), i+4)], func(x *item) bool { return x.is(quantity, "loss", "reactive_loss") }):
		it.used = true // "split the losses into …"
	case it.is(action) && strings.HasSuffix(it.Text, "前后") && opens && (s[:i].has(action) || len(p.lastEdits) > 0 && !s[i+1:].has(action) && !it.is(action, Off)):
		it.used = true // "接入…，给出接入前后的电压"
	case it.is(action, "up", "down") && next.is(quantity, "cost") && next.Start == it.Start && before.is(unit, "percent"):
		it.Class = unknown // no edit makes a generator "10% dearer"
	}
}

// locative drops the words that compare only when a number follows: "N-1 over lines",
// and the "before" of "before rerunning the power flow".
func (p *parser) locative(s items, i int) {
	it, next := s[i], s.at(i+1)
	if it.is(compare) && slices.Contains([]string{"over", "under", "within", "inside", "处于"}, strings.ToLower(it.Text)) && !next.is(number) && !next.is(asking, "limit") && !next.is(quantity) {
		it.used, next.prep = true, cmp.Or(next.prep, "at")
	}
	if before := s.at(i - 1); it.is(compare, "within_after") && (before.is(element) || before.is(kind)) {
		it.used, before.prep = true, "between"
	} else if it.is(refer, "before") && it.chinese() && before.is(element) {
		p.fail(Unread, before, it) // "线路9停运前" hides an edit
	}
	if it.is(refer, "before") && strings.EqualFold(it.Text, "before") && next.gap && next.is(analysis) {
		it.used = true
	}
}

// lossOf tells "the loss of line 5: which lines overload?" from "the loss of line 5 in MW".
func (p *parser) lossOf(s items, i int) {
	it, next := s[i], s.at(i+1)
	if !it.is(quantity, "loss") || !strings.EqualFold(it.Text, "loss") || next.prep != "of" || !isSubject(next) && !next.is(order) && !next.is(asking, "any", "each") {
		return
	}
	asked := slices.ContainsFunc(s, func(x *item) bool {
		return x != it && x != next && (x.is(quantity) || x.is(order) || x.is(state) || x.is(filter) || x.is(analysis, "contingency"))
	})
	if s.at(i-1).is(link, "when", "with") || asked && !s.at(i-1).is(link, "and") && !s.at(i+2).is(link, "and") && !s.at(i+2).is(unit) {
		it.Class, it.Meaning = action, "outage"
	}
}

// resizes reports whether the items from first to last share a verb and its size: "raise load and generation by 10%".
func resizes(s items, first, last int) bool {
	verb := func(it *item) bool { return it.is(action, "up", "down", Scale, Set) }
	if s.at(first-1).is(asking, "all") {
		first--
	}
	for s.at(last+1).is(asking, "all") || s.at(last+1).is(network) {
		last++
	}
	return verb(s.at(first-1)) && s.at(last+1).is(number) || verb(s.at(last+1)) && s.at(last+2).is(number) && !s[:first].has(action)
}

// battery reads a new battery as the load or the generator that it is while it charges or discharges.
func (p *parser) battery(s items, mode *item) {
	i := s.index(kind, "storage")
	if i < 0 || !s.has(action, Add) && !slices.ContainsFunc(s[max(0, i-2):i+1], func(it *item) bool { return it.an }) {
		mode.Class = unknown
		return
	}
	s[i].Meaning = map[string]string{"charging": "load", "discharging": "sgen"}[mode.Meaning]
	s[i].kinds, mode.used = []string{s[i].Meaning}, true
}
