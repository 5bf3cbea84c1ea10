package planner

import (
	"slices"

	"capstone/domainpacks/grid/planner/grammar"
)

// attend makes elements the ones that "it" and "them" stand for.
func (s *session) attend(elements []element) {
	if len(elements) == 0 {
		return
	}
	others := slices.DeleteFunc(slices.Clone(s.Focus), func(group []element) bool { return group[0].Kind == elements[0].Kind })
	group := slices.Clone(elements[:min(len(elements), maxFocus)])
	group[0].Cut = len(elements) > maxFocus
	s.Focus = append([][]element{group}, others...)
}

// recall returns the elements that a selection refers back to.
func (s *session) recall(of grammar.Selection, quantity string) []element {
	if s.atConnection && of.Kind == "bus" {
		for _, l := range slices.Backward(s.Layers) {
			if bus, added := l.addedAt(); added {
				return s.pointed(bus, s.now(), quantity)
			}
		}
	}
	for _, group := range s.Focus {
		kind := group[0].Kind
		if group[0].New && of.Kind == "" && s.words.Quantities[quantity].Describes("bus") && !s.words.Quantities[quantity].Adds {
			continue
		}
		if of.Kind != "" && of.Kind != kind && (of.Kind != "branch" || !grammar.IsBranch(kind)) || of.Kind == "" && quantity != "" && !s.words.Quantities[quantity].Describes(kind) {
			continue
		}
		switch {
		case of.Rank != nil && of.Rank.Order == grammar.Listed:
			if n := of.Rank.Count; n > 0 && n <= len(group) {
				return group[n-1 : n]
			}
			continue
		case of.Rank != nil && of.Rank.By == "" && len(group) == 1 && len(s.Asks) > 1 && s.Asks[0].Of.Kind == kind && s.Asks[1].Of.Kind == kind: // of the lowest and the highest, only the last is kept
			s.severalMentioned(kind)
		case of.Rank != nil && of.Rank.By == "" && of.Rank.Order != grammar.Min && group[0].Ranked:
			if group = group[:min(len(group), max(of.Rank.Count, 1))]; !of.Rank.Nth { // "the worst one"
				return group
			} else if len(group) == of.Rank.Count {
				return group[len(group)-1:]
			}
			continue
		case of.Prior == grammar.It && len(group) > 1 && (of.Rank == nil || of.Rank.By == "" && of.Rank.Count == 0), group[0].Cut:
			s.severalMentioned(kind)
		}
		return group
	}
	s.decline("Which %s do you mean? None has been mentioned yet.", "之前没有提到相应的%s，请指明。", s.kind(of.Kind))
	return nil
}

// pin replaces "it" and "the critical lines" by the elements that they now stand for,
// so that a later turn which repeats the ask means the same ones.
func (s *session) pin(a *grammar.Ask) {
	if a.Of.Prior != "" && (a.Of.Rank == nil || a.Of.Rank.Order == grammar.Listed) && len(a.Of.Refs) == 0 {
		elements := s.recall(a.Of, a.Subject())
		a.Of.Kind, a.Of.Prior, a.Of.Refs, a.Of.Rank = elements[0].Kind, "", selectionOf(elements...).Refs, nil
	}
	for i, run := range a.Runs {
		if run.Outages != nil && run.Outages.Narrowed() && len(run.Outages.Refs) == 0 {
			elements := s.outageElements(run, s.now())
			a.Runs[i].Outages = new(selectionOf(elements...))
			s.outages[encode(a.Runs[i].Outages)] = elements
		}
	}
}

// atAddition points an ask about "the voltage" at the bus where the last edit added something.
func (s *session) atAddition(a *grammar.Ask) bool {
	if len(s.Layers) == 0 || a.Quantity != "voltage" && a.Quantity != "voltage_kv" && a.Quantity != "ikss" {
		return false
	}
	bus, added := s.Layers[len(s.Layers)-1].addedAt()
	if added {
		a.Of.Kind, a.Of.Refs = bus.Kind, bus.Refs
	}
	return added
}

func (s *session) severalMentioned(kind string) {
	s.decline("Several %s were just mentioned. Which do you mean?", "刚才提到了多个%s，请指明是哪一个。", s.kinds(kind))
}

// atAdded points "the voltage at the heat pump" at the one element of that kind which an edit added.
func (s *session) atAdded(a *grammar.Ask) {
	added := slices.DeleteFunc(slices.Clone(s.Layers), func(l layer) bool { return l.Edit.Action != grammar.Add || l.Edit.Target.Kind != a.Of.Kind })
	if len(added) == 1 && len(added[0].Patches) == 1 && a.Of.Kind != "line" && !a.Of.All && !a.Of.Narrowed() && a.Reduce == "" && !s.words.Quantities[a.Quantity].Adds && s.words.Quantities[a.Quantity].Describes("bus") {
		a.Of, _ = added[0].addedAt()
	}
}
