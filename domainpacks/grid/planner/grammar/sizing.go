package grammar

import (
	"math"
	"slices"
	"strings"
)

// label returns the quantity that the number at i is a value of, and marks the word for it used.
func (p *parser) label(s items, i int, of string) string {
	given := s[i].number.Unit
	fits := func(it *item) string {
		id := it.Meaning
		if it.is(order) {
			id = p.bound(it)
		} else if !it.is(quantity) {
			return ""
		}
		q, known := p.words.Quantities[id]
		if it.used || !known || given != "" && baseUnit(q.Unit) != baseUnit(given) && (id != "capacity" || baseUnit(given) == "var") || q.Settable(of) == "" && of != "" && id != "power_factor" {
			return ""
		}
		it.used = true
		return id
	}
	if s.at(i+1).is(quantity, "parallel") {
		return fits(s[i+1])
	}
	for j := i - 1; j >= 0 && (!s[j].is(number) || s[j].prep == "from"); j-- {
		if id := fits(s[j]); id != "" {
			return id
		}
	}
	if after := s.at(i + 1); !s.at(i+2).is(number) && !s.at(i+2).is(negation, "unchanged") {
		if id := fits(after); id != "" {
			return id
		}
	}
	if nearOne(s[i].number) && (of == "gen" || of == "ext_grid") {
		return "voltage"
	}
	return map[string]string{"W": "p", "var": "q", "p.u.": "voltage", "step": "tap", "m": "length", "A": "rating", "VA": "capacity"}[baseUnit(given)]
}

// baseUnit returns a unit without its SI prefix.
func baseUnit(unit string) string {
	if len(unit) > 1 && strings.ContainsRune("kMG", rune(unit[0])) || unit == "ms" {
		return unit[1:]
	}
	return unit
}

// sizing reads the edits that change a value: "set … to", "raise … by", "scale".
func (p *parser) sizing(c *clause, i int) {
	s, verb := c.items, c.items[i]
	value := slices.IndexFunc(s[i:], func(it *item) bool { return looseNumber(it) && !it.counts && !s.at(slices.Index(s, it)+1).is(order) })
	if value >= 0 {
		value += i
	} else {
		value = slices.IndexFunc(s, looseNumber)
	}
	if p.reports && s.at(i-1).is(quantity, "voltage") && !slices.ContainsFunc(s, isSubject) {
		verb.Class = asking // "a voltage rise of 3%"
		return
	}
	if size := s.at(value); value > i && size.prep == "" && size.gap && verb.says("shorter", "longer", "smaller", "larger", "bigger", "higher", "lighter", "heavier") {
		p.fail(NoSign, s...) // "make it shorter, only 2 km" may give the new value
	}
	factor, worded := map[string]float64{"double": 2, "triple": 3, "halve": 0.5}[verb.Meaning]
	oneMore := value < 0 && verb.Meaning == "up" && s.has(quantity, "parallel")
	if value < 0 && !worded && !oneMore {
		p.unsized(c, verb)
		return
	}
	if verb.used = true; oneMore || worded {
		value = i
	}
	at := subjectOf(s, i, value)
	var targets []Selection
	if at >= 0 {
		from, to := phraseAround(s, at)
		// In "set the maximum voltage of bus 3", the maximum is what is set.
		phrase := slices.DeleteFunc(slices.Clone(s[from:to]), func(it *item) bool {
			return it.is(order) && (s[from:to].has(element) || s[from:to].has(asking, "all"))
		})
		if at > value && verb.is(action, Set) && isPower(s[value]) && s[value].prep != "to" || s[at].is(element) && s[at].prep == "from" && s.at(at+1).prep == "to" {
			p.fail(Unread, s...) // "move 20 MW from one to another"
		}
		indefinite := s[at].an && s[at].is(kind) && value > at
		if targets = p.selections(phrase); indefinite && !targets[0].Narrowed() {
			p.fail(NoTarget, s...)
		}
	} else if s.has(quantity, "generation") {
		targets = []Selection{{Kind: "generation", All: true}}
		s.first(quantity, "generation").used = s.has(quantity, "scaling")
	} else if s.has(quantity, "tap") {
		targets = []Selection{{Kind: "trafo"}}
	} else if target, ok := p.unsaidTarget(c, s[value]); ok {
		targets = []Selection{target}
	} else {
		p.fail(NoTarget, s...)
	}
	var settings []Setting
	var how string
	total := s.has(asking, "total")
	if n := len(targets) - 1; n > 0 && strings.HasPrefix(targets[0].Kind, "gen") { // generators have fewer settings than the others
		targets[0], targets[n] = targets[n], targets[0]
	}
	for n, target := range targets {
		switch of := strings.Replace(target.Kind, "generation", "gen", 1); {
		case n > 0 && of == "gen" && how == Scale && len(settings) == 2 && settings[1].Quantity == "q":
			settings = settings[:1]
		case n > 0:
		case worded:
			how, settings = Scale, p.scaled(s, of, Number{Value: factor, Text: verb.Text})
		case oneMore:
			for s.has(quantity, "parallel") {
				s.first(quantity, "parallel").used = true
			}
			how, settings = Shift, []Setting{{"parallel", Number{Value: 1}}}
		default:
			how, settings = p.settings(s, verb, value, of)
		}
		c.edits = append(c.edits, &Edit{Action: how, Target: target, Settings: settings, Total: total,
			Relative: how == Scale && len(settings) > 0 && s[value].number.Unit == "percent" && math.Abs(settings[0].Value.Value*100-s[value].number.Value) > 1e-9})
	}
	p.takeUntouched(s, settings)
	for _, it := range s[:value] {
		it.used = it.used || it.is(asking, "limit", "total", "all")
	}
}

// takeUntouched drops the "Q as it is" of an edit that does not set it.
func (p *parser) takeUntouched(s items, settings []Setting) {
	i := s.index(negation, "unchanged")
	if held := s.at(i - 1); i > 0 && held.is(quantity) && !slices.ContainsFunc(settings, func(x Setting) bool { return x.Quantity == held.Meaning }) {
		held.used, s[i].used = true, true
	}
}

// subjectOf returns the subject of the verb at i whose value is at value, or -1.
func subjectOf(s items, i, value int) int {
	low, high := min(i, value), max(i, value)
	if j := slices.IndexFunc(s[low:high], isSubject); j >= 0 {
		return low + j
	}
	// "10% more load" and "5% load growth" put the subject after the number.
	if next := high + 1; isSubject(s.at(next)) && s[next].is(kind) && (value < i || s[next].plain()) && !slices.ContainsFunc(s[:low], func(it *item) bool { return !it.used && it.is(kind, "load", "gen") }) {
		return next
	}
	for j := low - 1; j >= 0; j-- {
		if isSubject(s[j]) {
			return j
		}
	}
	if j := slices.IndexFunc(s[high:], isSubject); j >= 0 {
		return high + j
	}
	return -1
}

// unsized handles "increase" with no number: it asks about a change, or lacks its size.
func (p *parser) unsized(c *clause, verb *item) {
	if p.asksSetting(c, verb) {
		return
	}
	computed := slices.ContainsFunc(c.items, func(it *item) bool {
		id := map[class]string{quantity: it.Meaning, order: it.by}[it.Class]
		return id == "loss" || id == "reactive_loss" || id == "loading" || id == "cost" || id == "ikss" || id == "current" ||
			id == "voltage" && !c.has(element) || id == "voltage" && slices.ContainsFunc(c.items, isBus)
	})
	at := slices.Index(c.items, verb)
	imperative := c.unused()[0] == verb && !c.asks() || verb.chinese() && c.items.at(at-1).is(kind, "load", "gen", "sgen") // "负荷调高看网损"
	if next := c.items.at(at + 1); next.prep == "to" && next.is(asking, "amount") {                                        // "提高到多少" asks for the new value
		verb.used = true
		return
	}
	if verb.is(action, "up", "down") && (c.asks() || p.reports && c.has(quantity, "voltage") || computed && !imperative) {
		verb.Class = asking
		return
	}
	p.fail(NoSize, c.items...)
}

// scaled lists what a factor applies to: the quantities named, or else the kind's power.
func (p *parser) scaled(s items, of string, factor Number) (settings []Setting) {
	held := ""
	if i := s.index(negation, "unchanged"); s.at(i-1).is(quantity, "p", "q") && i > 0 {
		held, s[i].used, s[i-1].used = s[i-1].Meaning, true, true
	}
	both := false
	for i, it := range s {
		if it.is(option, "constant_pf") {
			it.used, both = true, true
		}
		// A quantity at the far end, as in "slack power for loads x1.3", is what is asked for.
		near := s.at(i-1).used && (it.prep == "" || it.chinese() || it.prep == "in") || s.at(i+1).used || s.at(i+1).is(quantity) && s.at(i+2).used
		if it.is(quantity) && !it.used && near && (of == "" || p.words.Quantities[it.Meaning].Settable(of) != "") && (of == "ext_grid" || !s.at(i-1).is(kind, "ext_grid")) {
			it.used = true
			settings = append(settings, Setting{strings.Replace(it.Meaning, "generation", "p", 1), factor})
		}
	}
	if len(settings) == 0 || both && len(settings) == 1 && settings[0].Quantity == "p" {
		settings = []Setting{{"p", factor}, {"q", factor}}
		switch of {
		case "gen":
			settings = settings[:1]
		case "shunt":
			settings = settings[1:]
		}
	}
	return slices.DeleteFunc(settings, func(s Setting) bool { return s.Quantity == held })
}

// settings reads the numbers of a sizing edit, the first of which is at value.
func (p *parser) settings(s items, verb *item, value int, of string) (how string, settings []Setting) {
	first := s[value]
	absolute := first.prep == "to" || first.prep == "at" || first.prep == "" && slices.ContainsFunc(s[max(0, value-2):value], func(it *item) bool { return (it.prep == "to" || it.prep == "at") && it.is(quantity) }) || verb.is(action, Set) && first.prep != "by" && !signed(first)
	if verb.is(action, Set) && signed(first) && first.prep == "" && s.has(quantity) && first.number.Unit != "percent" && verb.End > verb.Start {
		absolute = true // "set the tap -2"
	}
	if verb.says("调") && verb.is(action, Set) && first.prep == "" && !signed(first) {
		absolute = false // 调一档 says neither "to" nor which way
	}
	sign := map[string]float64{"up": 1, "down": -1}[verb.Meaning]
	if sign == 0 && signed(first) {
		sign = 1
	}
	n := first.number
	direct := s.has(quantity, "scaling") || n.Unit == "percent" && (s.has(quantity, "vk", "vkr", "max_loading") || s.has(order))
	if relative := n.Unit == "percent" || n.Unit == "times" || n.Unit == "" && verb.is(action, Scale); relative && (!direct || !absolute) {
		switch first.used = true; {
		case n.Unit == "percent" && absolute:
			n.Value /= 100
		case n.Unit == "percent" && sign != 0 && (verb.Meaning != "down" || n.Value > 0):
			n.Value = 1 + sign*n.Value/100
		case n.Unit == "percent", !absolute && (verb.is(action, "down") && n.Value > 1 || verb.is(action, "up") && verb.chinese()):
			p.fail(NoSign, s...)
		}
		if n.Value < 0 {
			p.fail(Unread, first)
		}
		n.Unit = ""
		return Scale, p.scaled(s, of, n)
	}
	if how = Set; !absolute {
		if how = Shift; sign == 0 {
			p.fail(NoSign, s...)
		}
	}
	for j := value; j < len(s); j++ {
		if !looseNumber(s[j]) {
			continue
		}
		n, label := s[j].number, strings.Replace(p.label(s, j, of), "generation", "p", 1)
		if label == "" || slices.ContainsFunc(settings, func(s Setting) bool { return s.Quantity == label }) {
			p.fail(Unread, s...)
		}
		if s[j].used = true; how == Shift {
			n.Value *= sign
		}
		if n.Unit == "percent" && label == "scaling" {
			n.Value, n.Unit = n.Value/100, ""
		}
		settings = append(settings, Setting{label, n})
	}
	return how, settings
}
