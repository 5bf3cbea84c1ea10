package grammar

import (
	"cmp"
	"slices"
	"strings"
)

// tables gives the table behind each kind that is only a manner of speaking.
var tables = map[string]string{"capacitor": "shunt", "reactor": "shunt", "source": "ext_grid"}

func tableOf(kind string) string {
	if t, ok := tables[kind]; ok {
		return t
	}
	return kind
}

// IsBranch reports whether elements of a kind join two buses.
func IsBranch(kind string) bool {
	return kind == "line" || kind == "trafo" || kind == "trafo3w" || kind == "branch"
}

// inPhrase reports whether an item can be part of a phrase that picks elements.
func inPhrase(it *item) bool {
	return !it.used && (slices.Contains([]class{element, kind, order, filter}, it.Class) || it.is(refer, It, Them, "that", "same") ||
		it.is(asking, "all", "each", "first") || it.is(negation, "except", "except_after") || it.is(relation, "connect") ||
		it.is(state, "in_service", "overloaded"))
}

func isSubject(it *item) bool {
	return !it.used && (it.is(element) || it.is(kind) || it.is(refer, It, Them))
}

func isBus(it *item) bool { return it.is(kind, "bus") || it.is(element) && it.refs[0].Kind == "bus" }

// phraseAround returns the bounds of the phrase that the subject at i belongs to.
func phraseAround(s items, i int) (from, to int) {
	named := s[i].is(element) && !isBus(s[i])
	fits := func(j int) bool {
		it := s.at(j)
		switch {
		case it.isInteger() && !it.used:
			return s.at(j-1).is(order) && s.at(j+1).is(kind) || s.at(j+1).is(order) || s.at(j-1).is(asking, "first")
		case !inPhrase(it):
			return false
		case named:
			return it.is(element) && !isBus(it) && !it.verb || it.is(asking, "all", "each")
		case it.is(element) && !isBus(it):
			return s.has(negation, "except", "except_after")
		}
		return true
	}
	for from = i; fits(from - 1); from-- {
	}
	for to = i + 1; fits(to); to++ {
	}
	return from, to
}

// selections reads a phrase such as "the most loaded line" or "all loads at bus 3
// except load 7", and marks its items used. There is one for each kind named.
func (p *parser) selections(phrase items) []Selection {
	var of, bus Selection
	var kinds []string
	var rank *item
	var demonstrative, hasBus bool
	excepted := exceptions(phrase)
	for i, it := range phrase {
		it.used = true
		switch {
		case excepted[i] && it.is(element):
			of.Except = append(of.Except, it.refs...)
		case excepted[i] && it.is(kind, "ext_grid"): // the slack is in a table of its own
		case excepted[i] && !it.is(negation):
			p.fail(Unread, phrase...)
		case it.listed && i > 0:
			p.fail(Several, phrase...)
		case it.is(element) && isBus(it):
			bus.Refs, hasBus = append(bus.Refs, it.refs...), true
			of.Between = of.Between || it.prep == "between" || it.prep == "from" || it.prep == "to" && len(bus.Refs) == 2
		case it.is(element) && it.prep == "to" && phrase.at(i-1).is(element, it.Meaning): // a range, or a move
			p.fail(Unread, phrase[i-1], it)
		case it.is(element):
			of.Refs = append(of.Refs, it.refs...)
		case it.is(kind, "bus") && len(it.kinds) == 1:
			if hasBus, bus.Hosting = true, it.host; demonstrative {
				bus.Prior, demonstrative = It, false
			}
		case it.is(kind):
			// In "the line with the highest load", load means loading.
			if it.Meaning == "load" && rank != nil && rank.by == "" && (len(kinds) > 0 && IsBranch(kinds[0]) || of.Prior != "") {
				rank.by = "loading"
				continue
			}
			if kinds = append(kinds, it.kinds...); demonstrative {
				of.Prior, demonstrative = ifElse(it.Plural, Them, It), false
			}
			of.All = of.All || it.Plural
		case it.is(refer, It, Them):
			if next := phrase.at(i + 1); next.is(kind) && it.chinese() && !possessive(it) {
				demonstrative = it.Meaning == It
			} else if it.prep == "at" && (len(phrase) > 1 || it.chinese()) || it.Text == "there" {
				bus.Prior, hasBus = It, true
			} else {
				of.Prior = it.Meaning
			}
			if it.Meaning == Them {
				of.Prior = Them
			}
		case it.is(refer, "same") && strings.HasSuffix(strings.ToLower(it.Text), "about"): // "what about loads up 20%?"
		case it.is(refer):
			demonstrative = true
		case it.is(order):
			if rank != nil && (rank.Meaning != it.Meaning && rank.Meaning != Worst && it.Meaning != Worst || it.by != "" && rank.by != "" && it.by != rank.by) {
				p.fail(Unread, rank, it)
			}
			if rank != nil { // "the worst-case minimum voltage"
				it.by = cmp.Or(it.by, rank.by)
				if it.Meaning == Worst {
					it.Meaning = rank.Meaning
				}
			}
			rank = it
		case it.is(filter):
			of.Filter = it.filter
		case it.is(level):
			of.Level = &it.number
		case it.is(state):
			if of.State != "" && of.State != it.Meaning && of.State != "violated" && of.State != "risk" && it.Meaning != "violated" && it.Meaning != "risk" {
				p.fail(Unread, phrase...)
			}
			if of.State != "" && (it.Meaning == "violated" || it.Meaning == "risk") {
				continue
			}
			of.State = it.Meaning
		case it.is(asking, "all", "each"):
			of.All = true
		}
	}
	if demonstrative {
		of.Prior = It
	}
	kinds = slices.Compact(kinds)
	if rank == nil && slices.ContainsFunc(phrase, (*item).isInteger) {
		p.fail(Unread, phrase...)
	}
	if rank != nil {
		r := &Rank{Order: rank.Meaning, By: cmp.Or(rank.by, ifElse(rank.says("top") && slices.Contains(kinds, "trafo") && !p.saying(" by "), "loading", ""))}
		for _, it := range phrase {
			if it.isInteger() {
				r.Count = int(it.number.Value)
			}
			r.Many = r.Many || it.is(kind) && it.Plural || it.is(asking, "each", "all")
		}
		if rank.nth > 0 {
			r.Count, r.Nth, r.Many = rank.nth, true, false
		}
		if last := p.lastMeasure(r.Order); r.By == "" && of.Prior != "" && r.Order != Listed && last != "" && !hasBus {
			r.By, r.Many, of.Prior, of.Rank = last, false, Them, r // "the lowest one", after a list
		} else if ofBuses := r.By == "voltage" || r.By == "ikss" || r.By == "" && len(kinds) == 0; ofBuses && (hasBus || r.By == "voltage" && len(kinds)+len(of.Refs) == 0) && len(bus.Refs) == 0 {
			bus.Rank, hasBus = r, true
		} else {
			of.Rank = r
		}
	}
	if first := phrase.at(slices.IndexFunc(phrase, func(it *item) bool { return it.is(kind) })); bus.Rank != nil && first.is(kind, "bus") && len(kinds) == 1 && !IsBranch(kinds[0]) && of.Prior == "" {
		bus.Hosting, kinds = kinds[0], nil // "the lowest-voltage bus that has load"
	}
	for _, ref := range of.Refs {
		if slices.ContainsFunc(kinds, func(k string) bool { return ref.Kind != "" && tableOf(k) != tableOf(ref.Kind) && k != "branch" }) {
			p.fail(Unread, phrase...)
		}
	}
	if bus.Kind = "bus"; hasBus && len(kinds)+len(of.Refs) == 0 && of.Prior == "" {
		bus.All, bus.Filter, bus.Except, bus.State, bus.Level = of.All, of.Filter, of.Except, of.State, of.Level
		bus.Rank = cmp.Or(bus.Rank, of.Rank)
		return []Selection{bus}
	} else if hasBus {
		of.At = &bus
	}
	if len(of.Refs) > 0 || len(kinds) == 0 {
		return splitByKind(of, kinds)
	}
	var out []Selection
	for _, k := range kinds {
		of.Kind = tableOf(k)
		out = append(out, of)
	}
	return out
}

// splitByKind returns one selection for each kind among the named elements.
func splitByKind(of Selection, kinds []string) (out []Selection) {
	refs := of.Refs
	if len(refs) == 0 {
		return []Selection{of}
	}
	for _, ref := range refs {
		if ref.Kind == "" && len(kinds) == 1 {
			ref.Kind = kinds[0]
		}
		ref.Kind = tableOf(ref.Kind)
		if n := len(out); n > 0 && out[n-1].Kind == ref.Kind {
			out[n-1].Refs = append(out[n-1].Refs, ref)
			continue
		}
		of.Kind, of.Refs = ref.Kind, []Ref{ref}
		out = append(out, of)
	}
	return out
}

// exceptions marks the items that "except" or "除外" leaves out.
func exceptions(phrase items) map[int]bool {
	marked := map[int]bool{}
	for i, it := range phrase {
		step := map[string]int{"except": 1, "except_after": -1}[it.Meaning]
		if !it.is(negation) || step == 0 {
			continue
		}
		marked[i], marked[i+step] = true, true
		for j := i + 2*step; phrase.at(j).is(element); j += step {
			marked[j] = true
		}
	}
	return marked
}
