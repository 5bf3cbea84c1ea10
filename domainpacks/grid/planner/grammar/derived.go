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

// spreadOf reads "the difference between the highest and the lowest voltage".
func spreadOf(s items, i int) {
	it, high, low := s[i], s.index(order, Max), s.index(order, Min)
	differs := it.is(asking, "spread") || it.is(asking, "change") && it.says("diff", "gap", "差", "相差", "之差")
	if !differs || high < 0 || low < 0 || s[min(high, low):max(high, low)].has(mark) || i < high && s[min(high, low)].prep != "between" && !it.is(asking, "spread") || s.has(action) && it.chinese() {
		return
	}
	it.Meaning = "spread"
	for j := min(high, low); j <= max(high, low); j++ {
		s[j].used = s[j].is(order) || s[j].is(link, "and")
	}
}

// connections reads "the bus with the most lines" and "the best connected bus".
func connections(s items, i int) {
	it := s[i]
	if next := s.at(i + 1); it.is(filter) && it.filter.Value.Unit == "" && next.plain() && s[:i].has(kind, "bus") && !s.has(element) { // "more than 3 branches"
		if id := map[string]string{"line": "line_count", "branch": "branch_count", "connect": "branch_count", "neighbours": "neighbor_count"}[next.Meaning]; id != "" {
			next.Class, next.Meaning = quantity, id
			s.at(i + 2).used = s.at(i+2).is(relation, "connect")
		}
	}
	if !it.is(order, Max, Min) || !s.has(kind, "bus") || s.has(element) || s.has(relation, "path", "distance") {
		return
	}
	counted := s.at(i + 1)
	switch {
	case it.says("最多", "最少") && s.at(i-1).is(asking, "count"):
		counted = s.at(i - 2)
	case it.says("最多", "最少"):
		counted = s.at(i - 1)
	case counted.is(asking, "count") && s.at(i+2).is(relation, "connect") && s.at(i+3).is(kind):
		counted = s.at(i + 3)
	case counted.is(asking, "count"):
		counted = s.at(i + 2)
	case !it.says("most", "fewest", "least", "best") || counted.is(kind) && !counted.Plural:
		return
	}
	switch {
	case counted.is(kind, "line") && len(counted.kinds) == 1 && !counted.says("circuit", "出线"):
		counted.Meaning = "line_count"
	case counted.is(kind, "line", "branch"), counted.is(relation, "connect") && (!s.at(i+2).is(kind) || s.at(i+2).is(kind, "bus")):
		counted.Meaning = "branch_count"
	case counted.is(relation, "neighbours"), counted.is(kind, "bus") && s.has(relation):
		counted.Meaning = "neighbor_count"
	default:
		return
	}
	counted.Class, counted.Plural, it.by, counted.used = quantity, false, counted.Meaning, true
	it.names = true
	for _, x := range s {
		x.used = x.used || x.is(relation, "connect", "neighbours") || x.is(asking, "count") || x.is(refer, It, "that")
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

// slackBus reads the slack as its bus, where only a bus makes sense: "the path from the slack to bus 9".
func slackBus(s items, i int) {
	it, before, next := s[i], s.at(i-1), s.at(i+1)
	if !it.is(kind, "ext_grid", "source") {
		return
	}
	from, to := clauseAround(s, i)
	if s, i = s[from:to], i-from; s.has(number) || slices.ContainsFunc(s, func(x *item) bool { return x.is(action) && !x.says("drop") }) {
		return
	}
	apart := s.has(relation, "path", "distance", "farthest") || s.has(unit, "hop") || (s.has(asking, "change") || s.has(action, "down")) && s.has(quantity, "angle", "voltage")
	paired := it.prep == "from" || it.prep == "to" || it.prep == "between" || joins(before) || joins(next) || it.chinese()
	attached := s.has(relation, "connect") && s.has(kind, "line", "trafo", "branch") && !s.has(element)
	attached = attached || before.is(relation, "connect") && it.prep == "to" && !s[:i].has(kind) && !s.has(element) && !s.has(quantity) // "what is connected to the slack?"
	attached = attached || it.prep == "at" && (strings.HasSuffix(it.Text, "bus") || strings.HasSuffix(it.Text, "node")) && slices.ContainsFunc(s[:i], func(x *item) bool { return x.is(kind) && !isBus(x) })
	if apart && paired && (s.has(element, "bus") || s.has(relation, "farthest")) || attached && !s.has(kind, "bus") || s.has(relation, "neighbours") {
		it.Class, it.Meaning, it.refs = element, "bus", []Ref{{Kind: "bus", Slack: true}}
	}
}

// farthest drops what "the farthest bus" implies: "how far is it, along the cables?".
func farthest(s items, i int) {
	if !s[i].is(relation, "farthest") {
		return
	}
	for _, it := range s {
		it.used = it.used || it.is(relation, "distance") || it.is(quantity, "length") || it.is(kind, "line") && it.gap || it.is(refer, It)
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
	end, kinds := j+1, []string{table(s.at(j).Meaning)}
	if s.at(end).is(link, "and") && hosted(s.at(end+1)) && (both || lacks) {
		end, kinds = end+2, append(kinds, table(s[end+1].Meaning))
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

// switchOf reads "on which line is switch 4?" as a question about its place.
func switchOf(s items, i int) {
	if it := s[i]; it.is(kind, "line", "branch") && s.at(i-1).is(asking, "which") && s.has(element, "switch") && !s.has(action) && !s.has(quantity) && !s.has(state) && !s.has(order) && !s.has(filter) {
		it.Class, it.Meaning = relation, "connect"
	}
}

// overloadsOne refuses "which outages overload line 9?", which would read as the outage of line 9.
func overloadsOne(s items, i int) {
	if it, before := s[i], s.at(i-1); it.is(state, "overloaded") && before.is(action, "outage") && before.Plural && s.at(i+1).is(element) && s.at(i+1).plain() && s[:i].has(asking, "which", "count") {
		it.Class = unknown
	}
}

// watches reports whether the words after an element range over many outages, as "under N-1" does.
func watches(rest string) bool {
	first, _, _ := strings.Cut(strings.ToLower(rest), ",")
	return mentions(first, " over ", " under ", " across ", " in any ", " after any ", " in all ")
}

// mentions reports whether a text holds any of the words.
func mentions(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
