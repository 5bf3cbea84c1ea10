package grammar

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// takeEdits moves the edits out of a clause.
func (p *parser) takeEdits(c *clause) {
	if p.reports && p.reportsIn(c) {
		return // its verbs describe the study: "the LODF for the outage of line 5"
	}
	p.settleVerbs(c)
	for i, it := range c.items {
		switch {
		case it.used || !it.is(action):
		case it.is(action, Off, On, "outage"):
			p.switching(c, i)
		case it.is(action, Add):
			p.adding(c, i)
		default:
			p.sizing(c, i)
		}
	}
}

func free(it *item) bool { return it.is(number) && !it.used }

// asks reports whether a clause has the marks of a question.
func (c *clause) asks() bool {
	return c.has(asking, "which", "count", "amount", "whether", "change", "compare", "any")
}

// settleVerbs decides what the words that can be several things are in this clause.
func (p *parser) settleVerbs(c *clause) {
	s := c.items
	for i, it := range s {
		if free(it) && it.prep == "from" && free(s.at(i+1)) && s.at(i+1).prep == "to" {
			it.used = true // the old value of "from 100 MW to 120 MW"
		}
	}
	measure := slices.IndexFunc(s, func(it *item) bool {
		return free(it) && (it.number.Unit != "" || it.prep == "to" || it.prep == "by" || it.prep == "at")
	})
	value := s.at(measure)
	for i, it := range s {
		before, after := s.at(i-1), s.at(i+1)
		others := slices.ContainsFunc(s, func(x *item) bool {
			return x != it && !x.used && x.is(action) && !x.is(action, Set, Scale) && (measure < 0 || !x.is(action, Off, On, "outage"))
		})
		switch {
		case it.is(action, Set, Scale) && others, it.is(action, Set) && (s.has(action, Scale) || s[:i].has(action, Set)):
			it.used = true // "set out of service", "scale up"
		case it.is(action, Set) && (after.an && (after == value || after.is(kind, addable...))) && s.has(kind, addable...):
			it.Meaning = Add // "put a capacitor on bus 3"
		case it.is(action, Off) && cutsOff(it) && !s[i:].has(element) && s.has(kind, "bus", "load") && c.asks() && p.switchesBefore(c, i):
			it.Class, it.Meaning = state, "unsupplied" // "… de-energises which buses?"
		case it.is(action, Set) && s.has(asking, "limit") && !s.has(element) && !s.has(kind) && !s.has(quantity):
			it.used = true
		case it.is(kind, "switch") && !it.Plural && !it.chinese() && i == 0 && (after.is(element) && after.refs[0].Kind != "" || after.is(refer)):
			it.used = true // "switch line 3 off"
		case it.is(asking, "change") && measure >= 0 && (value.prep == "to" || s.at(measure-1).prep == "to" || signed(value)):
			it.Class, it.Meaning = action, Set
		case it.is(relation, "connect", "feeds") && !s.has(action) && !s.has(asking, "whether", "which", "count") && s.has(kind, addable...) && (measure >= 0 || after.an):
			it.Class, it.Meaning = action, Add
		case it.is(quantity, "scaling") && it.Text == "scaling" && !s.has(action) && measure >= 0 && value.prep == "by":
			it.Class, it.Meaning = action, Scale
		case it.is(action, Add) && strings.EqualFold(it.Text, "inject") && measure < 0:
			it.used, p.yields = true, true
		case it.is(action, Add) && s.has(quantity, "parallel"), it.is(action, "reinforce") && s.has(quantity, "parallel"):
			if it.Meaning = "up"; s[:i].has(action, "up") {
				it.used = true
			}
		case it.is(action, Add) && (value.number.Unit == "percent" || slices.ContainsFunc(s, func(x *item) bool { return x.is(element) && !isBus(x) && x.refs[0].Kind != "" })):
			it.Meaning = "up" // "add 10 MW to load 3"
		case it.is(action, "up") && it.chinese() && after == value && isPower(value) && s[i:].has(kind, addable...) && slices.ContainsFunc(s, isBus):
			it.Meaning = Add
		case it.is(action, Add) && before.is(action, Add), it.is(action, "up", "down") && s[:i].has(action, it.Meaning) && !slices.ContainsFunc(s[:i], free):
			it.used = true
		case it.is(action, "outage") && s.has(kind, "load") && !s.has(element) && c.asks(), it.is(action, "down", Off) && before.is(kind, "load") && measure < 0 && s.has(asking, "amount", "count") && s.has(unit):
			it.Class, it.Meaning = state, "unsupplied" // "how much load is lost"
		case it.is(action, "outage") && (s.has(asking, "amount") || s.has(unit)) && !slices.ContainsFunc(s, isSubject) && !p.sweeps:
			it.Class, it.Meaning = quantity, "loss"
		case it.is(action, "outage") && it.chinese() && p.faults:
			it.used = true
		case it.is(negation, "without") && after.is(element):
			it.Class, it.Meaning = action, Off
		case it.is(state, "in_service") && (s.has(action, Set) || before.is(action, Set) || c.subordinate() && before.is(element)):
			it.Class, it.Meaning = action, On
			if verb := s.index(action, Set); verb >= 0 {
				s[verb].used = true
			}
		}
	}
	if !s.has(action) && measure >= 0 && !s.has(asking, "whether", "limit", "count", "which") && !p.reports {
		p.supplyVerb(c, measure)
	}
}

// cutsOff reports whether a verb can be said of what loses supply, as "out of service" cannot.
func cutsOff(verb *item) bool {
	text := strings.ToLower(verb.Text)
	return strings.HasPrefix(text, "de") || strings.HasPrefix(text, "isolat") || strings.HasPrefix(text, "disconnect") || text == "shed" || text == "切除"
}

// switchesBefore reports whether something else than the verb at i switches elements.
func (p *parser) switchesBefore(c *clause, i int) bool {
	return slices.ContainsFunc(p.all, func(other *clause) bool {
		return slices.ContainsFunc(other.items, func(it *item) bool { return it != c.items[i] && it.is(action, Off, "outage") })
	})
}

var addable = []string{"load", "gen", "sgen", "shunt", "capacitor", "reactor", "storage"}

func signed(it *item) bool {
	return strings.HasPrefix(it.Meaning, "+") || strings.HasPrefix(it.Meaning, "-")
}

func isPower(it *item) bool { return base(it.number.Unit) == "W" || base(it.number.Unit) == "var" }

// supplyVerb completes "loads x1.3", "gen 2 at 50 MW" and "2 MW of PV at bus 11".
func (p *parser) supplyVerb(c *clause, i int) {
	value, after := c.items[i], c.items.at(i+1)
	verb := &item{Token: value.Token}
	verb.Class, verb.Meaning, verb.End = action, Set, value.Start
	switch {
	case value.number.Unit == "kV" || value.number.Unit == "hop" || !slices.ContainsFunc(c.items, isSubject) && !c.has(quantity, "generation"):
		return
	case isPower(value) && after.is(kind, addable...) && (value.an || value.prep != "to"):
		verb.Meaning = Add
	}
	c.items = slices.Insert(c.items, i, verb)
}

// subjectNear returns the subject that the verb at i is about, or -1.
func subjectNear(s items, i int) int {
	before := i - 1
	for s.at(before).used || s.at(before).is(asking, "all", "each") || s.at(before).is(order) && before > 0 || s.at(before).is(filter) {
		before--
	}
	after := i + 1
	for after < len(s) && !isSubject(s[after]) && (inPhrase(s[after]) || s[after].used || s[after].whole()) {
		after++
	}
	switch hasBefore, hasAfter := isSubject(s.at(before)), isSubject(s.at(after)); {
	case hasAfter && (!hasBefore || s.at(i+1).prep == "of" || s[:before].has(quantity) && s.at(after).is(element)):
		return after
	case hasBefore:
		return before
	}
	return -1
}

// switching reads "open line 3", "with S1 closed" and "if the largest generator trips".
func (p *parser) switching(c *clause, i int) {
	verb, s := c.items[i], c.items
	at := subjectNear(s, i)
	if before := s.at(i - 1); verb.is(action, "outage") && (before.is(asking, "which", "count", "each", "any", "rank") || before.is(order) && before.by == "" || at > i && s[i+1].prep != "of" && (s[i+1].gap || s[i+1].is(order))) && (at < 0 || at > i && (s[i+1].prep != "of" || before.is(order) && len(s[at].refs) == 1)) {
		at, p.sweeps = -1, p.sweeps || before.is(asking) || before.is(order) // "which outage gives the highest line loading"
	}
	if at < 0 {
		switch {
		case verb.is(action, "outage") || p.sweeps && verb.is(action, Off): // frames read it as the subject "outage"
		case slices.ContainsFunc(c.edits, func(e *Edit) bool { return e.Action == verb.Meaning }):
			verb.used = true // "switched off and out of service"
		default:
			p.fail(NoTarget, verb)
		}
		return
	}
	from, to := phraseAround(s, at)
	if from < i && i < to {
		return
	}
	phrase := s[from:to]
	generic := !phrase.has(element) && !phrase.has(refer) && (!phrase.has(order) || at < i && phrase[0].is(kind) && s.has(asking, "which")) && !phrase.has(filter)
	generic = generic || verb.is(action, "outage") && verb.Plural && s[at].is(kind) && at == i-1 // "the worst line outages"
	switch {
	case generic && (verb.is(action, "outage") || p.sweeps || s.has(asking, "each") || s.has(asking, "which") && p.weighsOutages(c)):
		verb.Meaning, p.sweeps = "outage", true
		p.outagesOf(s[at], Selection{Kind: s[at].Meaning})
		s[at].used = true
		return
	case generic && c.asks() || s.has(asking, "whether") && len(s.unused()) == len(phrase)+2:
		verb.Class, verb.Meaning = state, map[string]string{Off: "out_of_service", "outage": "out_of_service", On: "in_service"}[verb.Meaning]
		return
	}
	each := s.has(asking, "each")
	if verb.used = true; each {
		s[s.index(asking, "each")].used = true
	}
	names := strings.ToLower(p.text[phrase[0].Start:max(phrase[0].Start, phrase[len(phrase)-1].End)])
	each = each || strings.Contains(names, " or ") || strings.Contains(names, "或") || s.at(from-1).is(asking, "which") && s[from].prep == "of" // "which of lines 3 and 7 is the worst to lose"
	for _, target := range p.selections(phrase) {
		if each && verb.Meaning != On {
			verb.used, verb.Meaning, p.sweeps = false, "outage", true
			p.outagesOf(verb, target)
			continue
		}
		if !target.Narrowed() && (s[at].an || target.Kind == "") {
			p.fail(NoTarget, s[min(from, i):max(to, i+1)]...)
		}
		edit := &Edit{Action: strings.Replace(verb.Meaning, "outage", Off, 1), Target: target}
		// "Disconnect line 3 (take it out of service)" says one thing twice.
		if n := len(c.edits); n == 0 || c.edits[n-1].Action != edit.Action || target.Prior == "" {
			c.edits = append(c.edits, edit)
		}
	}
}

// weighsOutages tells "which line, when out, gives the lowest voltage" from "which lines are out".
func (p *parser) weighsOutages(c *clause) bool {
	return slices.ContainsFunc(p.all, func(other *clause) bool {
		return other.sentence == c.sentence && (other.has(order) || other.has(filter) || other.has(state))
	})
}

// adding reads "add a 20 MW, 5 Mvar load at bus 13".
func (p *parser) adding(c *clause, i int) {
	s := c.items
	s[i].used = true
	what := s.index(kind, append(addable, "line")...)
	if later := s[i:].index(kind, addable...); later >= 0 {
		what = i + later
	}
	if what < 0 && slices.ContainsFunc(s, func(it *item) bool { return it.is(quantity, "generation", "p", "q") || free(it) && isPower(it) }) && !strings.HasPrefix(strings.ToLower(s[i].Text), "add") {
		what = len(s) // "inject 5 MW at bus 3"
	}
	if generation := s.index(quantity, "generation"); what < 0 && generation >= 0 {
		what = len(s)
	}
	if what < 0 {
		p.fail(Unread, s...)
		return
	}
	noun := cmp.Or(s.at(what).Meaning, "sgen")
	s.at(what).used = true
	edit := &Edit{Action: Add, Target: Selection{Kind: table(noun)}}
	for j, it := range s {
		if it.is(option, "unity_pf", "support", "no_capacitance") || it.is(relation, "connect") || it.is(kind, "shunt") && noun != "load" ||
			it.is(quantity, "generation", "capacity") || it.is(quantity, "p", "q") && it.prep == "of" || it.is(asking, "which") && j > i && s[j:].has(order) {
			it.used = true
		}
	}
	at := slices.IndexFunc(s, func(it *item) bool {
		return !it.used && (isBus(it) || it.is(element) || it.is(refer, It) || it.is(order) && it.by == "voltage")
	})
	if at < 0 {
		p.fail(NoPlace, s...)
	} else {
		from, to := phraseAround(s, at)
		place := p.selections(s[from:to])[0]
		if place.At != nil && place.Kind == "" {
			place = *place.At
		}
		if place.Kind == "" {
			place.Kind = "bus"
		}
		if earlier := p.all[max(c.at-1, 0)]; place.Prior != "" && earlier.stage == c.stage { // "the voltage at bus 3 if one is added there"
			if j := slices.IndexFunc(earlier.items, func(it *item) bool { return it.is(element) && isBus(it) }); j >= 0 {
				place = Selection{Kind: "bus", Refs: earlier.items[j].refs}
			}
		}
		if edit.Target.At = &place; place.Kind != "bus" || !place.Narrowed() {
			p.fail(NoPlace, s...)
		}
	}
	var size *item
	for j, it := range s {
		if free(it) {
			label := p.label(s, j, edit.Target.Kind)
			if label == "" {
				p.fail(Unread, it)
			}
			it.used, size = true, cmp.Or(size, it)
			edit.Settings = append(edit.Settings, Setting{label, it.number})
		}
	}
	if size == nil {
		p.fail(NoSize, s...)
		return
	}
	if edit.Target.Kind == "shunt" {
		p.signShunt(c, edit, noun, size)
	}
	c.edits = append(c.edits, edit)
}

// signShunt makes a capacitor's reactive power negative, as a shunt's table has it.
func (p *parser) signShunt(c *clause, edit *Edit, noun string, size *item) {
	q := &edit.Settings[0].Value
	var rank Rank
	if at := edit.Target.At; at != nil {
		rank = *cmp.Or(at.Rank, &rank)
	}
	low := rank.Order == Min || rank.Order == Worst || slices.ContainsFunc(c.items, func(it *item) bool { return it.is(option, "support") }) || p.lowVoltage(c)
	switch {
	case edit.Settings[0].Quantity != "q":
		p.fail(Unread, size)
	case noun == "capacitor", noun == "shunt" && !signed(size) && low:
		q.Value = -math.Abs(q.Value)
	case noun == "reactor", !signed(size) && rank.Order == Max:
		q.Value = math.Abs(q.Value)
	case !signed(size):
		p.fail(NoSign, c.items...)
	}
}

// lowVoltage reports whether a clause follows talk of a voltage that is too low.
func (p *parser) lowVoltage(c *clause) bool {
	for _, earlier := range p.all[:c.at] {
		if slices.ContainsFunc(earlier.items, func(it *item) bool {
			return it.is(filter) && it.filter.Op == "lt" && it.filter.Value.Unit == "p.u." || it.is(order, Min) && it.by == "voltage" && earlier.at == c.at-1 || it.is(state, "undervoltage")
		}) {
			return true
		}
	}
	return slices.ContainsFunc(p.previous, func(a Ask) bool { return a.Of.Rank != nil && a.Of.Rank.Order == Min && a.Of.Rank.By == "voltage" })
}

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
		if it.used || !known || given != "" && base(q.Unit) != base(given) && (id != "capacity" || base(given) == "var") || q.Settable(of) == "" && of != "" && id != "power_factor" {
			return ""
		}
		it.used = true
		return id
	}
	if s.at(i+1).is(quantity, "parallel") {
		return fits(s[i+1])
	}
	for j := i - 1; j >= 0 && !s[j].is(number); j-- {
		if id := fits(s[j]); id != "" {
			return id
		}
	}
	if after := s.at(i + 1); !s.at(i + 2).is(number) {
		if id := fits(after); id != "" {
			return id
		}
	}
	return map[string]string{"W": "p", "var": "q", "p.u.": "voltage", "step": "tap", "m": "length", "A": "rating"}[base(given)]
}

// base returns a unit without its SI prefix.
func base(unit string) string {
	if len(unit) > 1 && strings.ContainsRune("kMG", rune(unit[0])) || unit == "ms" {
		return unit[1:]
	}
	return unit
}

// sizing reads the edits that change a value: "set … to", "raise … by", "scale".
func (p *parser) sizing(c *clause, i int) {
	s, verb := c.items, c.items[i]
	value := slices.IndexFunc(s[i:], func(it *item) bool { return free(it) && !s.at(slices.Index(s, it)+1).is(order) })
	if value >= 0 {
		value += i
	} else {
		value = slices.IndexFunc(s, free)
	}
	if p.reports && s.at(i-1).is(quantity, "voltage") && !slices.ContainsFunc(s, isSubject) {
		verb.Class = asking // "a voltage rise of 3%"
		return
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
		targets = []Selection{{Kind: "gen", All: true}, {Kind: "sgen", All: true}}
	} else if s.has(quantity, "tap") {
		targets = []Selection{{Kind: "trafo"}}
	} else {
		p.fail(NoTarget, s...)
	}
	var settings []Setting
	var how string
	total := s.has(asking, "total")
	for n, target := range targets {
		switch target.Kind = table(target.Kind); {
		case n > 0:
		case worded:
			how, settings = Scale, p.scaled(s, target.Kind, Number{Value: factor, Text: verb.Text})
		case oneMore:
			for s.has(quantity, "parallel") {
				s[s.index(quantity, "parallel")].used = true
			}
			how, settings = Shift, []Setting{{"parallel", Number{Value: 1}}}
		default:
			how, settings = p.settings(s, verb, value, target.Kind)
		}
		c.edits = append(c.edits, &Edit{Action: how, Target: target, Settings: settings, Total: total,
			Relative: how == Scale && len(settings) > 0 && s[value].number.Unit == "percent" && math.Abs(settings[0].Value.Value*100-s[value].number.Value) > 1e-9})
	}
	for _, it := range s[:value] {
		it.used = it.used || it.is(asking, "limit", "total", "all")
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
	computed := slices.ContainsFunc(c.items, func(it *item) bool {
		id := map[class]string{quantity: it.Meaning, order: it.by}[it.Class]
		return id == "loss" || id == "reactive_loss" || id == "loading" || id == "cost" || id == "ikss" || id == "current" ||
			id == "voltage" && !c.has(element) || id == "voltage" && slices.ContainsFunc(c.items, isBus)
	})
	imperative := c.items.unused()[0] == verb && !c.asks()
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
		if it.is(quantity) && !it.used && near && (of == "" || p.words.Quantities[it.Meaning].Settable(of) != "") && !s.at(i-1).is(kind, "ext_grid") {
			it.used = true
			settings = append(settings, Setting{strings.Replace(it.Meaning, "generation", "p", 1), factor})
		}
	}
	if len(settings) == 0 || both && len(settings) == 1 && settings[0].Quantity == "p" {
		settings = []Setting{{"p", factor}, {"q", factor}}
		if of == "gen" {
			settings = settings[:1]
		}
	}
	return slices.DeleteFunc(settings, func(s Setting) bool { return s.Quantity == held })
}

// settings reads the numbers of a sizing edit, the first of which is at value.
func (p *parser) settings(s items, verb *item, value int, of string) (how string, settings []Setting) {
	first := s[value]
	absolute := first.prep == "to" || first.prep == "at" || s.at(value-1).prep == "to" && s.at(value-1).is(quantity) || verb.is(action, Set) && first.prep != "by" && !signed(first)
	if verb.is(action, Set) && signed(first) && first.prep == "" && s.has(quantity) && first.number.Unit != "percent" && verb.End > verb.Start {
		absolute = true // "set the tap -2"
	}
	sign := map[string]float64{"up": 1, "down": -1}[verb.Meaning]
	if sign == 0 && signed(first) {
		sign = 1
	}
	n := first.number
	direct := s.has(quantity, "scaling") || n.Unit == "percent" && (s.has(quantity, "vk", "vkr", "max_loading") || s.has(order))
	if relative := n.Unit == "percent" || n.Unit == "times" || n.Unit == "" && verb.is(action, Scale); relative && !(direct && absolute) {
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
		if !free(s[j]) {
			continue
		}
		n, label := s[j].number, strings.Replace(p.label(s, j, of), "generation", "p", 1)
		if label == "" {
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
