package grammar

import (
	"slices"
	"strings"
)

// clause is the items between two links or marks.
type clause struct {
	items
	// lead is the link that opens it: and, or, comma, colon, then, when, with, if, if_so, else, or "" for a sentence.
	lead     string
	sentence int
	// stage counts the sentence ends and the "then"s before it.
	stage int
	at    int // its place among the clauses

	negated   bool // it opened with "unless"
	edits     []*Edit
	condition *Condition // that it states
	guard     *Condition // that it is subject to
	frames    []*frame
	settings  []setting
}

// subordinate reports whether the clause qualifies its neighbour: "with line 3 out".
func (c *clause) subordinate() bool { return c.lead == "when" || c.lead == "with" || c.lead == "if" }

// splitClauses cuts the items at links and marks.
func (p *parser) splitClauses(s items) (out []*clause) {
	c := &clause{}
	for i, it := range s {
		if !it.is(link) && !it.is(mark, ",", ".", ";", ":", "?", "!") {
			c.items = append(c.items, it)
			continue
		}
		if holdsTogether(c.items, it, s[i+1:]) {
			continue
		}
		next := &clause{lead: it.Meaning, sentence: c.sentence, stage: c.stage}
		switch {
		case it.is(mark, ",", ":"):
			next.lead = map[string]string{",": "comma", ":": "colon"}[it.Meaning]
		case it.is(link, "and") && (strings.EqualFold(it.Text, "or") || it.Text == "或"):
			next.lead = "or"
		case it.is(mark):
			next.lead, next.sentence, next.stage = "", c.sentence+1, c.stage+1
		case it.is(link, "then"):
			next.stage++
		case it.is(link, "when") && it.chinese() && len(c.items) > 0:
			next.lead = "comma" // "…后" closes the clause that it qualifies
		}
		if len(c.items) > 0 {
			out = append(out, c)
		} else if next.sentence == c.sentence && slices.Contains([]string{"if", "if_so", "else", "when", "then", "unless"}, c.lead) && next.lead != "if" && next.lead != "unless" && next.lead != "if_so" && next.lead != "else" {
			next.lead = c.lead
		}
		c = next
	}
	if len(c.items) > 0 {
		out = append(out, c)
	}
	out = p.mend(out)
	for i, c := range out {
		c.at = i
	}
	return out
}

// holdsTogether reports whether a link joins words of one clause rather than two clauses.
func holdsTogether(left items, it *item, rest items) bool {
	end := slices.IndexFunc(rest, func(x *item) bool { return x.is(link) || x.is(mark) })
	if end >= 0 {
		rest = rest[:end]
	}
	last, next := left.at(len(left)-1), rest.at(0)
	busy := func(s items) bool {
		return s.has(action) || s.has(quantity) || s.has(number) || s.has(order) || s.has(filter) || s.has(relation, "ends", "neighbours")
	}
	switch {
	case it.is(link, "with"):
		describes := last.is(kind) || last.is(refer) || last.is(analysis) || last.is(asking, "compare") || last.is(relation) || last.is(action, "outage")
		describes = describes && (left.has(action) && !left.has(asking, "amount", "count") || !slices.ContainsFunc(rest, func(x *item) bool {
			return x.is(number) && (isPower(x) || signed(x) || x.number.Unit == "times" || x.number.Unit == "percent" && (x.prep == "at" || next.an || x == next) || x.prep == "of")
		}))
		return describes && !next.is(element) && !next.is(asking, "all") && (!rest.has(action) || left.has(action) || next.is(order) || next.is(filter)) ||
			left.has(kind, addable...) && left.at(len(left)-1).is(kind) && next.is(number) && !left.has(quantity) && !left.has(asking) ||
			left.has(action) && !left.has(quantity, "loss") && !left.has(asking, "amount", "count") && (next.is(number) || next.is(quantity) || next.is(option))
	case it.is(link, "and") && next.is(relation) && !next.is(relation, "ends"), it.is(link, "and") && last.is(element) && next.is(asking, "which") && it.chinese():
		return it.chinese() && len(left) > 0 // "母线3与哪些母线相连"
	case !joins(it):
		return false
	case last.is(element) && next.is(element):
		next.listed = next.prep == "" && isBus(next) != isBus(last)
		return (!busy(left) || !busy(rest)) && !next.verb && (!it.is(mark) || !left.has(quantity) && !left.has(unit) || !rest.has(action))
	case it.is(mark):
		return last.is(letter) && next.is(letter) || last.is(number) && next.is(number) && len(rest) == 1
	}
	return last.Class == next.Class && (!next.verb || next.is(method)) && (!next.gap || !next.is(quantity)) && slices.Contains([]class{quantity, number, letter, unit, method, option}, last.Class) ||
		last.is(number) && next.is(quantity) && rest.at(1).is(number)
}

// mend joins or completes the clauses that cannot stand alone.
func (p *parser) mend(in []*clause) (out []*clause) {
	only := func(c *clause, classes ...class) bool {
		return !slices.ContainsFunc(c.items, func(it *item) bool { return !slices.Contains(classes, it.Class) && !it.is(asking, "all") })
	}
	for i, c := range in {
		previous := &clause{}
		if len(out) > 0 && out[len(out)-1].sentence == c.sentence {
			previous = out[len(out)-1]
		}
		verb := previous.index(action)
		powers := only(c, quantity) && !slices.ContainsFunc(c.items, func(it *item) bool { return it.is(quantity) && !it.is(quantity, "p", "q") })
		switch {
		case verb >= 0 && (only(c, number, quantity, option) && c.has(number) || powers && previous.has(number) && i+1 < len(in)),
			verb >= 0 && only(c, element) && c.items[0].prep == "at" && !previous.has(element),
			verb >= 0 && previous.items[verb].is(action, Add) && only(c, number, quantity, option, element) && !previous.has(number),
			len(previous.items) > 0 && only(previous, kind, action) && previous.has(kind, addable...) && !previous.items[0].Plural && only(c, number, quantity, option, element) && c.has(number), // "a new consumer, 35 MW, at bus 4"
			verb >= 0 && previous.items[verb].is(action, Add) && previous.has(number) && !previous.has(kind, addable...) && c.has(kind, addable...) && c.items[0].is(number) && !c.has(action),    // "add a 3 MW, 1 Mvar load"
			lacksPlace(previous) && only(c, number, quantity, option, element, relation) && !c.has(relation, "ends", "neighbours", "path", "distance") && (c.has(number) || c.has(option) || c.has(element, "bus")) && !c.has(quantity, "voltage", "loss", "loading", "ikss") && !slices.ContainsFunc(c.items, func(it *item) bool { return it.is(element) && !isBus(it) }),
			c.lead == "comma" && len(previous.items) > 0 && len(c.items) == 1 && c.items[0].is(asking, "count"), // "open switches, how many?"
			previous.has(number) && c.has(negation, "unchanged") && only(c, negation, quantity) && c.has(quantity, "p", "q"):
			previous.items = append(previous.items, c.items...)
			continue
		case len(previous.items) > 0 && only(previous, element) && c.has(action) && !c.has(element) && !c.has(refer),
			len(previous.items) > 0 && previous.items[0].is(negation, "except") && only(previous, negation, kind, element) && c.has(action),
			len(previous.items) > 0 && only(previous, element, kind) && previous.lead != "when" && only(c, quantity, action, number) && c.has(action):
			previous.items = append(previous.items, c.items...)
			continue
		case verb >= 0 && c.has(negation, "except") && only(c, negation, kind, element),
			previous.has(action, Off, "outage") && len(c.items) == 1 && c.has(asking, "each"): // "trip lines 3 and 5, one at a time"
			previous.items = append(previous.items, c.items...)
			continue
		case verb >= 0 && !previous.items[verb].is(action, Off, On, "outage") && !signedPercent(c.items) && !c.subordinate() && c.lead != "colon" && !previous.asks() && (previous.has(number) || !previous.items[verb].is(action, "up", "down")) && c.has(number) && only(c, element, kind, number, quantity, option) && (c.has(element) || c.has(kind)):
			copied := *previous.items[verb] // "set gen 1 to 50 MW and gen 2 to 60 MW"
			copied.Start, copied.End = c.items[0].Start, c.items[0].Start
			if !c.has(quantity) && previous.has(quantity) {
				label := *previous.first(quantity)
				label.Start, label.End = copied.Start, copied.End
				c.items = append(items{&label}, c.items...)
			}
			if k := previous.index(kind, addable...); k >= 0 && !c.has(kind) && c.has(element, "bus") && previous.has(element, "bus") { // "…, and at bus 7 by 20%"
				subject := *previous.items[k]
				subject.Start, subject.End = copied.Start, copied.End
				c.items = append(items{&subject}, c.items...)
			}
			c.items = append(items{&copied}, c.items...)
		}
		out = append(out, splitCondition(c)...)
	}
	return out
}

// lacksPlace reports whether a clause gives a new element and its size, and has yet to say where it goes.
func lacksPlace(c *clause) bool {
	sized := slices.ContainsFunc(c.items, func(it *item) bool { return it.is(number) && isPower(it) })
	return sized && c.has(kind, addable...) && !c.has(element) && !c.has(refer) && !c.has(kind, "bus") && !c.has(action, "up", "down", Scale)
}

// signedPercent reports whether the items have a size that says its own direction, as "loads +10%" does.
func signedPercent(s items) bool {
	return slices.ContainsFunc(s, func(it *item) bool { return signed(it) && it.number.Unit == "percent" })
}
