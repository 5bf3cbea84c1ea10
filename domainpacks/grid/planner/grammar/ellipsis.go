package grammar

import "slices"

// unsaidTarget finds what an edit with no subject changes: that of the edit before it, as in
// "set load 2 to 60 MW and set Q to 10 Mvar", or else what the last turn changed or asked about.
func (p *parser) unsaidTarget(c *clause, size *item) (Selection, bool) {
	named := c.items.at(c.index(quantity)).Meaning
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
	case c.at > 0 && len(p.all[c.at-1].edits) > 0 && (named != "" || c.lead == "else"):
		return resized(p.all[c.at-1].edits)
	case c.at > 0 || len(p.study.Networks) > 0:
	case len(p.edited) == 1:
		return resized([]*Edit{&p.edited[0]})
	case len(p.edited) == 0 && len(p.previous) == 1:
		a := p.previous[0]
		whole := a.Of.Rank == nil && a.Of.Filter == nil && a.Of.State == "" && (a.Of.Narrowed() || a.Reduce == "total")
		a.Of.All = !a.Of.Narrowed()
		return a.Of, a.Form == Value && whole && slices.Contains(addable, a.Of.Kind) && fits(a.Of, a.Quantity)
	}
	return Selection{}, false
}

// ofLastList reads "how many?" and "which is the highest?" after a question that listed elements past a limit.
func (p *parser) ofLastList(f *frame, a Ask) (Ask, bool) {
	if len(p.previous) != 1 || len(p.study.Networks) > 0 || f.has(element) || f.about() != "" || f.has(state) {
		return a, false
	}
	again := p.previous[0]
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
