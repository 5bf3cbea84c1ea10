package grammar

import (
	"slices"
	"strings"
)

// derived settles the phrases for values that are worked out from others, such as a margin or a spread.
func (p *parser) derived(s items, i int) {
	for _, rule := range []func(items, int){p.mostChanged, p.across, spreadOf, connections, headroom, slackBus, farthest, shareOfWhole, equipped, bareRatio, switchOf} {
		if !s[i].used {
			rule(s, i)
		}
	}
}

// changesNetwork reports whether anything but one item changes the network, in this turn or the last.
func (p *parser) changesNetwork(s items, except *item) bool {
	return len(p.edited) > 0 || slices.ContainsFunc(s, func(it *item) bool {
		return it != except && (it.is(action) || it.is(negation, "without") || it.is(number) && it.number.Unit != "")
	})
}

// mostChanged reads "which voltage falls the most" and "the largest increase in loading".
func (p *parser) mostChanged(s items, i int) {
	verb, next := s[i], s.at(i+1)
	if !verb.is(asking, "change") && !verb.is(action, "up", "down") && (!verb.is(action, Set) || !verb.says("move")) || verb.says("gap", "spread") {
		return
	}
	j := i - 1
	for j > i-3 && (s.at(j).is(kind) || s.at(j).is(quantity)) {
		j--
	}
	noun := s.at(j).is(order, Max) && (s.at(j).says("largest", "biggest", "greatest") || j == i-1 && !s[j].chinese() || s.has(asking, "which") && verb.plain() && !s[j].chinese()) &&
		!s[:j].has(asking, "amount", "whether") && !s.at(j-1).is(auxiliary) && verb.prep == "" && !verb.gap && !next.is(number) && !s.at(i-1).is(kind, "load", "gen") && !next.is(relation)
	noun = noun || (s.at(i-1).is(quantity) && s.at(i-1).prep == "by" && verb.plain() || verb.prep == "by" && next.is(quantity)) && s[:i].has(order, Max) // "the top three by voltage change"
	k := i + 1
	for s.has(asking, "which") && i > 0 && (s.at(k).is(refer, It, Them) || s.at(k).is(quantity) && s.at(k).prep == "" || s.at(k).is(asking, "total") || s.at(k).is(element) && s.at(k-1).is(quantity)) && !verb.chinese() {
		k++ // "… raises its output the most"
	}
	next, after := s.at(k), s.at(k+1)
	adverb := next.is(order, Max, Min) && (next.says("most", "least") || next.Start == verb.Start) && !after.is(quantity) && !after.is(kind) && next.prep == "" ||
		next.is(order, Max, Min) && next.chinese() && next.plain() && (!after.plain() || !after.is(quantity) && !after.is(kind)) && (verb.is(asking) || s.at(i-1).is(quantity) || s[:i].has(asking, "which"))
	sweeps := s.has(analysis, "contingency") || s.has(action, "outage", Off) && !s.has(element) && len(p.edited) == 0 && s.has(asking, "which")
	for j := range s {
		sweeps = sweeps || s[j].is(asking, "which") && (s.at(j+1).is(action, "outage") || s.at(j+1).is(kind) && s.at(j+2).is(action, "outage"))
	}
	// Every outage starts from the same value, so the one that moves it most gives its extreme.
	single := s.has(quantity, "loss") || s.has(element) && s.has(quantity, "loading", "voltage")
	switch {
	case !noun && !adverb:
	case sweeps && single && verb.is(action, "down") && adverb:
		verb.used, next.Meaning = true, Min
	case sweeps && single && !verb.is(action, "down") && (verb.is(action) || !s.has(quantity, "voltage")):
		verb.used = true
	case !sweeps && (p.changesNetwork(s, verb) || s.has(method) || len(p.previous) > 0 && adverb):
		s.at(i + 1).used = adverb && s.at(i+1).is(refer)
		verb.Class, verb.Meaning = asking, "moves_"+strings.Replace(verb.Meaning, Set, "change", 1)
	}
}

// across reads the "voltage drop" or "angle difference" of a branch, when no edit makes it a change.
func (p *parser) across(s items, i int) {
	it, next := s[i], s.at(i+1)
	differs := next.is(action, "down") && next.says("drop") || next.is(asking, "change", "spread") && next.says("diff", "spread", "separation", "差")
	ofBranch := slices.ContainsFunc(s, func(x *item) bool { return (x.is(kind) || x.is(element)) && IsBranch(x.Meaning) })
	// After an edit it is a change, unless it is plainly a branch's.
	edited := slices.ContainsFunc(s, func(x *item) bool { return x.is(action) && x != next })
	owned := IsBranch(s.at(i+2).Meaning) && (s.at(i+2).prep == "of" || s.at(i+2).prep == "at") || s.at(s.index(asking, "which")+1).is(kind, "line", "trafo", "branch") && !s.has(action, "outage")
	buses := 0
	for _, x := range s {
		if x.is(element, "bus") || x.is(kind, "ext_grid", "source") {
			buses += max(len(x.refs), 1)
		}
	}
	ofFeeder := it.Meaning == "voltage" && strings.EqualFold(next.Text, "drop") && buses < 2 && !p.changesNetwork(s, next) && !s.has(analysis, "contingency") && !s.has(asking, "whether")
	if !it.is(quantity, "voltage", "angle") || !differs || !next.plain() || !ofBranch && !ofFeeder || ofBranch && s.has(element, "bus") && !owned || edited && !owned {
		return
	}
	it.Meaning += "_drop"
	it.absorb(next)
	for _, x := range s {
		x.used = x.used || x.is(relation, "ends") || x.is(refer, It) && x.gap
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

// watches reports whether the words after an element range over many outages, as "under N-1" does.
func watches(rest string) bool {
	first, _, _ := strings.Cut(strings.ToLower(rest), ",")
	return slices.ContainsFunc([]string{" over ", " under ", " across ", " in any ", " after any ", " in all "}, func(word string) bool { return strings.Contains(first, word) })
}
