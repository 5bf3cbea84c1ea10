package grammar

import (
	"slices"
	"strings"
)

// derived settles the phrases for values that are worked out from others, such as a margin or a spread.
func (p *parser) derived(s items, i int) {
	for _, rule := range []func(items, int){p.mostChanged, p.across, spreadOf, connections, headroom, slackBus, farthest, shareOfWhole, equipped, bareRatio, switchOf, overloadsOne} {
		if !s[i].used {
			rule(s, i)
		}
	}
}

// headroom tells the room left on a branch or a generator from the hosting capacity of a bus.
func headroom(s items, i int) {
	equipment := func(x *item) bool {
		return isSubject(x) && (IsBranch(x.Meaning) || x.Meaning == "gen" || x.Meaning == "ext_grid")
	}
	if it := s[i]; it.is(analysis, "hosting") && it.says("headroom", "spare", "remaining") && slices.ContainsFunc(s, equipment) && !s.has(element, "bus") {
		it.Class, it.Meaning = quantity, "headroom"
	} else if it.is(quantity, "headroom") && slices.ContainsFunc(s, isBus) && !slices.ContainsFunc(s, equipment) && !s.has(quantity, "voltage") && !it.says("margin") {
		it.Class, it.Meaning = analysis, "hosting"
	}
}

// shareOfWhole reads "what percentage of the losses" and "what fraction of the lines".
func shareOfWhole(s items, i int) {
	it, next := s[i], s.at(i+1)
	if next.is(network) || next.is(asking, "total", "all") {
		next = s.at(i + 2)
	}
	if !it.is(asking, "share") && (!it.is(unit, "percent") || !it.gap || s.at(i+1).prep != "of") {
		return
	}
	if next.is(quantity, "loss", "reactive_loss", "length") || next.is(kind) && next.Plural {
		it.Class, it.Meaning = asking, "share_of_whole"
	}
}

// equipped reads "buses with no load" and "buses with both a load and a generator".
func equipped(s items, i int) {
	bus, j, lacks, both := s[i], i+1, false, false
	if !bus.is(kind, "bus") || bus.host != "" {
		return
	}
	for ; s.at(j).is(link, "with") || s.at(j).is(negation, "not", "without") || s.at(j).is(asking, "all", "any") || s.at(j).is(relation, "connect") || s.at(j).is(network); j++ {
		lacks, both = lacks || s[j].is(negation), both || s[j].is(asking, "all")
	}
	hosted := func(it *item) bool { return it.is(kind, addable...) }
	end, kinds := j+1, []string{tableOf(s.at(j).Meaning)}
	if s.at(end).is(link, "and") && hosted(s.at(end+1)) && (both || lacks) {
		end, kinds = end+2, append(kinds, tableOf(s[end+1].Meaning))
	}
	if rest := s.at(end); !hosted(s.at(j)) || !lacks && len(kinds) < 2 || rest.is(quantity) || rest.is(state) || rest.is(action) || rest.is(filter) {
		return
	}
	for k := range kinds {
		if lacks {
			kinds[k] = Lacking + kinds[k]
		}
	}
	bus.host = strings.Join(kinds, " ")
	for k, it := range s[i+1:] {
		it.used = it.used || i+1+k < end && !it.is(network) || i+1+k == end && it.is(relation, "connect")
	}
}

// bareRatio tells "the ratio of A to B" from that of a transformer.
func bareRatio(s items, i int) {
	if it := s[i]; it.is(quantity, "ratio") && strings.EqualFold(it.Text, "ratio") && (s.at(i+1).prep == "between" || s.at(i+1).prep == "of" && !s.at(i+1).is(kind, "trafo") && !s.at(i+1).is(element, "trafo")) {
		it.Class = contest
	}
}
