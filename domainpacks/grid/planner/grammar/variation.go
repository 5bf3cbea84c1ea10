package grammar

import (
	"math"
	"reflect"
	"slices"
	"strings"
)

// fragment is the start of a question that gives only a new element or number for the last
// turn: "what about 20?", "try bus 12 instead", "make it 20 MW", "再加5%".
type fragment struct {
	items
	value *item
	// direction is 1 or -1 if a verb or a sign says which way a size goes.
	direction float64
	// replaces is set by "instead" and its like, and alone if the question ends with the fragment.
	replaces, alone bool
	// said is its words, fillers and all, in lower case.
	said string
}

// Words that are otherwise fillers, but say how a variation stands to the edits so far.
var (
	furtherWords = []string{"another", "further", "more", "extra", "too", "also", "as well", "on top", "in addition", "再", "又", "也", "还有", "继续", "同时", "基础上"}
	onlyWords    = []string{"only", "just", "alone", "只", "仅"}
)

// modifiedBy reports whether a text has one of those words.
func modifiedBy(text string, words []string) bool {
	text = strings.NewReplacer("再试", "", "再看", "", "再算", "", "once more", "", "too much", "", "too little", "", "too high", "", "too low", "", "too big", "").Replace(text) // these add nothing
	return mentions(text, words...)
}

// takeVariation reads a fragment as the last turn again, with one thing changed.
func (p *parser) takeVariation(s items) items {
	f := p.fragment(s)
	if f == nil && len(s) > 3 && s[0].is(action, On) && s[1].is(refer, It) && s[2].is(link) && s[3].is(element) && !s.has(quantity) && !s[1:].has(action) && s.has(refer, "instead") {
		p.fail(Unread, s[3:]...) // "put it back and try line 3 instead", when the last turn took nothing out
	}
	if f == nil || len(p.study.Networks) > 0 {
		return s
	}
	bare := f.value.isInteger() && f.alone && f.direction == 0
	if bare && !f.has(asking, "first") {
		p.nameLikeBefore(f)
	}
	if f.value.is(element) && p.moveEdit(f) || f.value.is(number) && (bare && p.varyCount(f) || p.varyArgument(f) || p.varyNumber(f)) {
		for _, it := range f.items {
			it.used = true
		}
	}
	return s.unused()
}

func (p *parser) fragment(s items) *fragment {
	f := &fragment{said: p.text}
	for i, it := range s {
		if f.value != nil && (it.is(link) || it.is(mark)) {
			f.said = p.text[:it.Start]
			break
		}
		switch f.items = append(f.items, it); {
		case (it.is(number) || it.is(element)) && f.value == nil:
			f.value = it
		case it.is(quantity, "tap") && s.at(i+1).is(number) && p.setTap():
		case it.is(asking, "limit") && !s.has(state), p.justAdded(it) && (s.has(action, Set) || s.has(refer, "instead")):
		case it.is(action, "up", Add):
			f.direction = 1
		case it.is(action, "down"):
			f.direction = -1
		case it.is(refer, "instead"), it.is(action, Set), it.is(asking, "change"), it.is(refer, "same") && strings.ContainsAny(it.Text, "换改"):
			f.replaces = true
		case f.value == nil && (it.is(refer, "undo") || it.is(action, On) && (s.at(i+1).is(refer, It) || s.at(i-1).is(refer, It)) && len(p.lastEdits) == 1 && p.lastEdits[0].Action == Off):
			f.replaces = true // "put it back and try line 3"
		case !it.is(link, "and", "then", "when", "if", "with") && !it.is(mark, ",") && !it.is(refer, "same", "keep", It, "that") && !it.is(asking, "index", "name", "first"):
			return nil
		}
	}
	if f.value == nil {
		return nil
	}
	f.said = strings.ToLower(f.said)
	f.alone = !slices.ContainsFunc(s[len(f.items):], func(it *item) bool { return !it.is(mark) && !it.is(link) && !it.is(refer, "same") })
	return f
}

// place returns the elements that say where an edit is made.
func (e *Edit) place() *Selection {
	if e.Target.At != nil {
		return e.Target.At
	}
	return &e.Target
}

// nameLikeBefore makes a bare number an element of the one kind that the last turn named.
func (p *parser) nameLikeBefore(f *fragment) {
	var kinds []string
	for _, a := range p.previous {
		if a.Of.Filter != nil || a.Of.Rank != nil && a.Of.Rank.Count > 0 || !f.has(asking, "index", "name") && slices.ContainsFunc(a.Of.Refs, func(r Ref) bool { return r.Name != "" }) {
			return // it could be a limit, a count or a name
		} else if len(a.Of.Refs) == 1 {
			kinds = append(kinds, a.Of.Kind)
		}
	}
	for _, e := range p.lastEdits {
		if len(e.Settings) > 0 && !f.has(asking, "index") {
			return // it could be a size
		} else if len(e.place().Refs) == 1 {
			kinds = append(kinds, e.place().Kind)
		}
	}
	if kinds = slices.Compact(kinds); len(kinds) == 1 && f.value.Text == f.value.Meaning {
		it := f.value
		it.Class, it.Meaning, it.refs = element, kinds[0], []Ref{{Kind: kinds[0], Index: int(it.number.Value)}}
		if f.has(asking, "name") {
			it.refs[0] = Ref{Kind: kinds[0], Name: it.Text}
		}
		if i := f.index(asking, "index", "name"); i >= 0 {
			it.absorb(f.items[i])
		}
	}
}

// moveEdit makes the last turn's edit at another element. Without "instead", an element
// that the last ask could be about is left to that ask.
func (p *parser) moveEdit(f *fragment) bool {
	refs := f.value.refs
	of := tableOf(refs[0].Kind)
	if len(p.lastEdits) != 1 || p.lastEdits[0].place().Kind != of || !p.lastEdits[0].place().Narrowed() || len(refs) != 1 || f.direction != 0 {
		return false
	}
	edit := p.lastEdits[0]
	asked := slices.ContainsFunc(p.previous, func(a Ask) bool {
		likewise := a.Of.Kind != "" && !IsBranch(of) && p.words.Quantities[a.Quantity].Describes(of) // the slack's power, then a generator's
		return !a.Optional && (a.Of.Kind == of || likewise || a.Of.Kind == "" && a.Of.Rank != nil && p.words.Quantities[a.Of.Rank.By].Describes(of))
	})
	if modifiedBy(f.said, furtherWords) && !slices.ContainsFunc(p.previous, func(a Ask) bool { return a.Of.Named() }) {
		asked = false // "line 9 too" adds nothing to an ask about all lines
	}
	if !f.replaces && (asked || !f.alone) || len(edit.place().Refs) > 1 || !f.alone && f.has(action) {
		return false
	}
	place := Selection{Kind: of, Refs: []Ref{{Kind: of, Index: refs[0].Index, Name: refs[0].Name}}}
	p.previous = slices.Clone(p.previous)
	for i, a := range p.previous {
		if a.Of.Kind == of && slices.Equal(a.Of.Refs, edit.place().Refs) && a.Of.Named() {
			p.previous[i].Of.Refs = place.Refs
		} else if a.Of.Kind == of && a.Of.Named() {
			p.fail(Several, f.items...) // it could stand for either element
		}
	}
	if edit.Target.At != nil {
		edit.Target.At = &place
	} else {
		edit.Target = place
	}
	p.study.Undo, p.study.Reset = f.replaces || !modifiedBy(f.said, furtherWords), edit.Action == Off && modifiedBy(f.said, onlyWords)
	p.study.Steps = append(p.study.Steps, Step{Edit: &edit})
	return true
}

// varyCount makes the last ranking longer or shorter: "make that five", "前五条呢".
func (p *parser) varyCount(f *fragment) bool {
	if len(p.previous) != 1 || p.previous[0].Of.Rank == nil || f.value.number.Value == 0 || f.has(asking, "index") || modifiedBy(f.said, furtherWords) {
		return false
	}
	again, rank := p.previous[0], *p.previous[0].Of.Rank
	if !f.has(asking, "first") && (rank.Count < 2 || rank.Nth || len(p.lastEdits) > 0) {
		return false
	}
	rank.Count, rank.Nth = int(f.value.number.Value), false
	again.Of.Rank = &rank
	p.previous, p.repeats = []Ask{again}, true
	return true
}

// varyArgument gives a report its number anew: "can bus 7 take 5 MW?", "what about 20 MW?".
func (p *parser) varyArgument(f *fragment) bool {
	if len(p.previous) != 1 || len(p.lastEdits) > 0 || !f.alone || f.direction != 0 || !isPower(f.value) {
		return false
	}
	again := p.previous[0]
	i := slices.IndexFunc(again.Arguments, func(a Argument) bool {
		return a.Number != nil && baseUnit(a.Number.Unit) == baseUnit(f.value.number.Unit)
	})
	if i < 0 {
		return false
	}
	again.Arguments = slices.Clone(again.Arguments)
	again.Arguments[i].Number = &f.value.number
	p.previous, p.repeats = []Ask{again}, true
	return true
}

// resizesAgain reports whether "what about loads up 20%?" offers another size for the last turn's edit.
func (p *parser) resizesAgain() bool {
	var edits []*Edit
	for _, step := range p.study.Steps {
		if step.Edit != nil {
			edits = append(edits, step.Edit)
		}
	}
	said := strings.ToLower(p.text)
	if len(edits) != 1 || len(p.lastEdits) != 1 || len(p.study.Networks) > 0 || !p.study.Carry && !strings.HasPrefix(said, "and for ") || modifiedBy(said, furtherWords) {
		return false
	}
	now, old := *edits[0], p.lastEdits[0]
	if now.Action == Off && old.Action == Off && now.Target.Kind == old.Target.Kind && len(now.Target.Refs) > 0 { // "what about line 21 out?"
		return strings.Contains(said, " about ") || strings.HasPrefix(said, "and for ") || strings.HasPrefix(said, "same ")
	}
	now.Target.All = old.Target.All
	return now.Action == old.Action && len(now.Settings) > 0 && reflect.DeepEqual(now.Target, old.Target) &&
		slices.EqualFunc(now.Settings, old.Settings, func(a, b Setting) bool { return a.Quantity == b.Quantity })
}

// varyNumber gives a new value to the last ask's limit or the last edit's size, if only one fits.
func (p *parser) varyNumber(f *fragment) bool {
	n := f.value.number
	limit := slices.IndexFunc(p.previous, func(a Ask) bool {
		return a.Of.Filter != nil && a.Of.Filter.High.Text == "" && (a.Of.Filter.Value.Unit == n.Unit || a.Of.Filter.Value.Unit == "p.u." && n.Unit == "")
	})
	edit, further := p.resized(f)
	if f.has(asking, "limit") { // "raise the limit to 90%"
		if edit = nil; f.value.prep == "to" {
			f.direction = 0
		}
	}
	switch {
	case edit != nil && (limit < 0 || further):
		p.study.Undo, p.study.Steps = !further, append(p.study.Steps, Step{Edit: edit})
	case edit == nil && limit >= 0 && f.alone && f.direction == 0 && len(p.previous) == 1 && (n.Unit != "" || !f.value.isInteger()):
		again, changed := p.previous[0], *p.previous[0].Of.Filter
		changed.Value, again.Of.Filter = Number{n.Value, changed.Value.Unit, n.Text}, &changed
		p.previous, p.repeats = []Ask{again}, true
	default:
		return false
	}
	return true
}

// resized returns the last turn's edit with the fragment's size, and whether that comes on top of it.
func (p *parser) resized(f *fragment) (_ *Edit, further bool) {
	if p.setTap() && f.direction == 0 && f.value.number.Unit == "" && (signed(f.value) || f.has(quantity, "tap")) {
		edit := p.lastEdits[0]
		edit.Settings = []Setting{{"tap", f.value.number}}
		return &edit, false
	}
	// "Make it 120%" may be the new level rather than the new rise.
	const largestRise = 50
	// "Now 2" may be another element.
	const largestIndex = 30
	if len(p.lastEdits) != 1 || len(p.lastEdits[0].Settings) == 0 || signed(f.value) || f.direction != 0 && f.value.prep == "to" {
		return nil, false
	}
	edit, n, direction := p.lastEdits[0], f.value.number, f.direction
	old := edit.Settings[0].Value
	if n.Unit == "" && (strings.Contains(f.said, "make ") || f.replaces && !f.value.isInteger() || f.replaces && f.value.prep == "to" && n.Value > largestIndex || edit.Action == Set && min(n.Value, old.Value) > largestIndex && max(n.Value, old.Value) < 3*min(n.Value, old.Value)) { // "make it 120"
		n.Unit = ifElse(edit.Relative, "percent", old.Unit)
		n.Text = strings.TrimSpace(n.Text + ifElse(edit.Relative, "%", " "+old.Unit))
	}
	further = !f.replaces && (modifiedBy(f.said, furtherWords) || direction != 0 && !f.has(refer, "same"))
	switch {
	case edit.Action == Scale && edit.Relative && n.Unit == "percent" && n.Value <= largestRise:
		if direction == 0 {
			direction = math.Copysign(1, old.Value-1)
		}
		n.Value, n.Unit = 1+direction*n.Value/100, ""
	case edit.Action == Scale && !further && !edit.Relative && n.Unit == "percent" && n.Value > largestRise:
		n.Value, n.Unit = n.Value/100, ""
	case edit.Action == Scale && !further && n.Unit == "times":
		n.Unit, edit.Relative = "", false
	case edit.Action == Scale, len(edit.Settings) > 1, n.Unit == "" || baseUnit(n.Unit) != baseUnit(old.Unit):
		return nil, false
	case direction != 0 && (edit.Action == Shift || edit.Action == Set && further):
		edit.Action, n.Value = Shift, n.Value*direction
	case direction < 0, edit.Action == Set && (further || direction != 0):
		return nil, false
	case edit.Action != Set:
		n.Value = math.Copysign(n.Value, old.Value)
	}
	edit.Settings = slices.Clone(edit.Settings)
	for i := range edit.Settings {
		edit.Settings[i].Value = n
	}
	return &edit, further
}

// setTap reports whether the last turn did nothing but set a tap.
func (p *parser) setTap() bool {
	return len(p.lastEdits) == 1 && p.lastEdits[0].Action == Set && len(p.lastEdits[0].Settings) == 1 && p.lastEdits[0].Settings[0].Quantity == "tap"
}
