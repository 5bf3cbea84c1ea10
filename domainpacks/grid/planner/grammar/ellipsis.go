package grammar

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// unsaidTarget finds what an edit with no subject changes: that of the edit before it, as in
// "set load 2 to 60 MW and set Q to 10 Mvar", or else what the last turn changed or asked about.
func (p *parser) unsaidTarget(c *clause, size *item) (Selection, bool) {
	named := c.first(quantity).Meaning
	// The quantity must be one that the target has, and is its active power if none is named.
	fits := func(of Selection, before string) bool {
		if named == "" {
			return before == "p" && (size.number.Unit == "" || size.number.Unit == "percent" || size.number.Unit == "times" || isPower(size) && of.Narrowed())
		}
		return p.words.Quantities[named].Settable(of.Kind) != "" && (of.Narrowed() || !isPower(size))
	}
	resized := func(edits []*Edit) (Selection, bool) {
		last := edits[len(edits)-1]
		return last.Target, last.Action != Add && len(last.Settings) > 0 && last.Target.Rank == nil && last.Target.Filter == nil && fits(last.Target, last.Settings[0].Quantity)
	}
	switch {
	case c.at > 0 && len(p.clauses[c.at-1].edits) > 0 && (named != "" || c.lead == "else"):
		return resized(p.clauses[c.at-1].edits)
	case c.at > 0 || len(p.study.Networks) > 0:
	case len(p.lastEdits) == 1:
		return resized([]*Edit{&p.lastEdits[0]})
	case len(p.lastEdits) == 0 && len(p.previous) == 1:
		a := p.previous[0]
		whole := a.Of.Rank == nil && a.Of.Filter == nil && a.Of.State == "" && (a.Of.Narrowed() || a.Reduce == "total")
		a.Of.All = !a.Of.Narrowed()
		return a.Of, a.Form == Value && whole && slices.Contains(addable, a.Of.Kind) && fits(a.Of, a.Quantity)
	}
	return Selection{}, false
}

// ofLastList reads "how many?" and "which is the highest?" after a question that named elements or listed those past a limit.
func (p *parser) ofLastList(f *frame, a Ask) (Ask, bool) {
	if len(p.previous) != 1 || len(p.study.Networks) > 0 || f.has(element) || f.has(quantity) || f.has(state) {
		return a, false
	}
	again := p.previous[0]
	if again.Form == Value && again.Quantity != "" && len(again.Of.Refs) > 1 && a.Of.Rank != nil && a.Of.Prior == "" && a.Which && !a.Outage && !f.subject() { // "which is the highest?"
		rank := *a.Of.Rank
		if rank.By = cmp.Or(rank.By, again.Quantity); p.words.Quantities[rank.By].Describes(again.Of.Kind) {
			again.Quantity, again.Unit, again.Which, again.Of.Rank = rank.By, ifElse(rank.By == again.Quantity, cmp.Or(a.Unit, again.Unit), a.Unit), true, &rank
			return again, true
		}
	}
	if old := again.Of.Filter; old != nil && a.Of.Filter != nil && a.Of.Filter.Quantity == old.Quantity && a.Form == Value && !f.subject() && !a.Which {
		again.Of.Filter = a.Of.Filter // "and below 0.9 pu?"
		return again, true
	} else if f.about() != "" {
		return a, false
	}
	if again.Form == Count && !again.Of.Narrowed() && a.Of.Kind == "" && a.Of.Rank != nil { // "how many generators?", "which is the largest?"
		a.Of.Kind, a.Of.Prior = again.Of.Kind, ""
		return a, true
	}
	if again.Of.Filter == nil && again.Of.State == "" || again.Of.Rank != nil || again.Of.Named() || a.Of.Kind != "" && a.Of.Kind != again.Of.Kind {
		return a, false
	}
	switch {
	case a.Form == Count && !f.subject():
		again.Form, again.Which, again.None = Count, false, false
	case a.Form == Value && a.Of.Rank != nil && again.Of.Filter != nil && again.Form != Whether:
		rank := *a.Of.Rank
		rank.By = again.Of.Filter.Quantity
		again.Form, again.Which, again.Of.Rank = Value, true, &rank
	default:
		return a, false
	}
	return again, true
}

// unsaidSubject gives a bare quantity the one element that the question has just changed or found:
// "set generator 1 to 1.03 pu: reactive power?", "which line joins buses 3 and 4? Loading?".
func (p *parser) unsaidSubject(f *frame, a *Ask) {
	q := p.words.Quantities[a.Quantity]
	if a.Form != Value || a.Quantity == "" || a.Quantity == "generation" || a.Of.Kind != "" || a.Of.Narrowed() || a.Of.All || a.Reduce != "" || a.Which || q.Describes("system") || p.sweeps {
		return
	}
	edits := p.allEdits()
	if i := slices.Index(p.frames, f); i > 0 {
		found := p.frames[i-1]
		if of := found.first(kind).Meaning; len(edits) == 0 && found.has(element) && found.about() == "" && found.has(asking, "which", "index", "name") && q.Describes(of) {
			a.Of.Prior = Them
		}
	} else if len(edits) == 1 && len(p.previous) == 0 && len(edits[0].Settings) > 0 && !f.first(quantity).Plural {
		if place := edits[0].place(); len(place.Refs) == 1 && q.Describes(place.Kind) && (place.Kind != "bus" || !q.Adds) {
			a.Of = Selection{Kind: place.Kind, Refs: place.Refs}
		}
	}
}

// loadThere reads "how much load is that?" and "and the load there?" as the load at the buses just spoken of.
func (p *parser) loadThere(f *frame, a *Ask) {
	if len(p.previous) == 0 || len(p.study.Networks) > 0 || a.Of.Kind != "load" || a.Of.Narrowed() || a.Of.All || a.Reduce != "" {
		return
	}
	last := p.previous[len(p.previous)-1].Of
	words := strings.FieldsFunc(strings.ToLower(p.text), func(r rune) bool { return !unicode.IsLetter(r) })
	points := slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"that", "this", "there", "it", "its", "they", "them", "their"}, word)
	})
	switch {
	case f.first(kind).chinese() && last.State != "unsupplied":
	case last.State == "unsupplied" && !last.Named() && (points || !p.hasEdits()):
		a.Of.State = last.State
	case last.Kind == "bus" && last.Narrowed() && (points || words[0] == "and"):
		a.Of.At = &Selection{Kind: "bus", Prior: Them}
	}
}

// allCounted reads "are they all supplied?", after a count of a whole kind, as being about that kind.
func (p *parser) allCounted(a *Ask) {
	if len(p.previous) != 1 || p.previous[0].Form != Count || len(p.frames) != 1 || len(p.study.Networks) > 0 || p.hasEdits() || a.Of.Prior == "" || a.Form != Whether && a.Form != Count {
		return
	}
	counted := p.previous[0].Of
	if counted.State == "in_service" && strings.HasSuffix(a.Of.State, "supplied") { // only those can have supply
		counted.State = ""
	}
	if !counted.Narrowed() && (a.Of.Kind == "" || a.Of.Kind == counted.Kind) {
		a.Of.Kind, a.Of.Prior, p.repeats = counted.Kind, "", true
	}
}

// onlyChangesCase reports whether a follow-up moves the last question to another operating case,
// where a rise is still a rise.
func (p *parser) onlyChangesCase() bool {
	moves := p.study.BothCases || slices.ContainsFunc(p.clauses, func(c *clause) bool {
		return slices.ContainsFunc(c.settings, func(s setting) bool { return s.axis == "scenario" })
	})
	return moves && !p.hasEdits() && !p.study.Undo && !p.study.Reset && len(p.study.Networks) == 0
}

// lastMeasure returns the quantity by which the last turn listed several elements, or "".
func (p *parser) lastMeasure(order string) string {
	if len(p.previous) != 1 || p.previous[0].Outage || len(p.study.Networks) > 0 {
		return ""
	}
	switch of := p.previous[0].Of; {
	case of.Rank != nil && (of.Rank.Count > 1 || of.Rank.Many) && order == Min: // the worst of a ranking is its first
		return of.Rank.By
	case of.Rank == nil && of.Filter != nil:
		return of.Filter.Quantity
	}
	return ""
}

// unsaidValue reads "is that above 5 kA?" as a test of the value that the last turn gave.
func (p *parser) unsaidValue(f *frame, a *Ask) {
	test := a.Of.Filter
	if a.Form != Whether || test == nil || f != p.frames[0] || f.subject() || f.has(quantity) || f.has(order) || f.has(asking, "all", "any") || len(p.study.Networks) > 0 || p.hasEdits() ||
		!p.saying("is that", "is this", "is it ", "这个", "那个") {
		return
	}
	if len(p.previous) == 1 {
		last := p.previous[0]
		id := last.Subject()
		if last.Form == Value && last.Change == "" && last.Of.Filter == nil && (test.Value.Unit == "" || baseUnit(test.Value.Unit) == baseUnit(p.words.Quantities[id].Unit)) {
			test.Quantity, last.Form, last.Which, last.Of.Filter, p.repeats = id, Whether, false, test, true
			*a = last
			return
		}
	}
	if a.Of.Prior == "" {
		p.fail(NoTarget, f.items...)
	}
}
