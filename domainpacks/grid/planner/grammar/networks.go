package grammar

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"capstone/domainpacks/grid/planner/vocabulary"
)

// mention joins the words that name a network, such as "RTE 1888-bus French", into one item.
func (p *parser) mention(s items, i int) {
	var ids, tags []string
	size, j := 0, i
scan:
	for ; j < len(s); j++ {
		switch it := s[j]; {
		case j > i && it.prep != "" && it.prep != "of":
			break scan
		case it.is(network) && (len(ids) == 0 || ids[0] == it.Meaning):
			if ids = append(ids, it.Meaning); strings.HasPrefix(strings.ToLower(it.Text), "ieee") && endsSize(s, j+1) {
				j++
			}
		case it.is(tag) && (j == i || it.Meaning != "unregistered" || s[j-1].is(network)):
			tags = append(tags, it.Meaning)
		case j > i && (it.is(side, "lv") && len(ids) > 0 || it.is(sized)):
		case it.isInteger() && size == 0 && (s.at(j-1).is(tag) && j > i || sizesNetwork(s, j) || j > i && p.restatesSize(s, j, ids)):
			size = int(it.number.Value)
			if endsSize(s, j+1) {
				j++
			}
		default:
			break scan
		}
	}
	if j == i {
		if s[i].is(sized) {
			s[i].Class, s[i].Meaning, s[i].kinds = kind, "bus", []string{"bus"}
		}
		return
	}
	it := s[i]
	it.absorb(s[i+1 : j]...)
	it.Class, it.Meaning = network, p.pickNetwork(it, ids, tags, size)
	// "Load case14" and "open case14" only say which network is meant.
	verb := s.at(i - 1)
	opens := i == 1 || s.at(i-2).is(mark) || s.at(i-2).is(link)
	if it.prep == "" && opens && !verb.Plural && (verb.is(kind, "load") && !verb.chinese() || verb.is(quantity, "loading") && it.gap || verb.is(action, Off) && slices.Contains([]string{"open", "打开"}, strings.ToLower(verb.Text))) {
		verb.used = true
	}
}

// endsSize tells the "bus" of "IEEE 14-bus" from that of "IEEE 14 bus 3".
func endsSize(s items, i int) bool {
	it, next := s.at(i), s.at(i+1)
	identified := next.plain() && (next.isInteger() || next.is(asking, "index", "name", "count"))
	return it.is(sized) || it.is(kind, "bus") && it.plain() && !it.Plural && !identified
}

// restatesSize reports whether the number at i belongs to the name before it, as in "RTS-24" and "RTS-96".
func (p *parser) restatesSize(s items, i int, ids []string) bool {
	own := slices.ContainsFunc(p.words.Networks, func(n vocabulary.Network) bool {
		return slices.Contains(ids, n.ID) && n.Buses == int(s[i].number.Value)
	})
	return s[i-1].is(network) && s[i].plain() && (own && !s.at(i+1).says("号") || p.text[s[i-1].End:s[i].Start] == "-")
}

// sizesNetwork tells the 39 of "39-bus" from that of "line 39" or "top 39 buses".
func sizesNetwork(s items, i int) bool {
	before, next := s.at(i-1), s.at(i+1)
	if next.is(sized) || next.is(tag) && next.plain() && (next.Start == s[i].End || !next.is(tag, "ieee") && s[i].number.Value > 80 && !before.is(kind) && !before.is(asking)) {
		return true // "1354pegase"
	}
	return next.is(kind, "bus") && next.plain() && !next.Plural && !next.chinese() &&
		(!s[i].plain() || !before.is(kind) && !before.is(order) && !before.is(asking, "index", "name", "first"))
}

func (p *parser) pickNetwork(it *item, ids, tags []string, size int) string {
	fits := func(n vocabulary.Network) bool {
		return (size == 0 || n.Buses == size) && (len(ids) == 0 || n.ID == ids[0]) &&
			!slices.ContainsFunc(tags, func(tag string) bool {
				return (len(ids) == 0 || tag == "unregistered") && !strings.Contains(n.Tags, tag)
			})
	}
	var found []string
	for _, n := range p.words.Networks {
		if fits(n) {
			found = append(found, n.ID)
		}
	}
	if len(found) > 0 && size+len(ids) > 0 { // "PJM" alone is a real grid, and not its test case
		return found[0]
	}
	if len(found) == 0 && size > 0 {
		found = append(ids, p.nearestInSize(size)...)
	}
	if len(found) == 0 {
		found = ids
	}
	p.fail(UnknownNetwork, it).Hints = found[:min(len(found), 6)]
	return ""
}

func (p *parser) nearestInSize(size int) []string {
	near := slices.DeleteFunc(slices.Clone(p.words.Networks), func(n vocabulary.Network) bool { return n.Buses == 0 })
	slices.SortStableFunc(near, func(a, b vocabulary.Network) int {
		return cmp.Compare(max(a.Buses-size, size-a.Buses), max(b.Buses-size, size-b.Buses))
	})
	return []string{near[0].ID, near[1].ID, near[2].ID}
}

// blameUnknownCase explains a failed reading by a word such as "case119", which
// has the form of a network's id and names none.
func (p *parser) blameUnknownCase() {
	for _, match := range regexp.MustCompile(`(?i)\bcase_?(\d{1,9})\w*`).FindAllStringSubmatch(p.text, -1) {
		if tokens := p.words.Lex(match[0]); len(tokens) > 1 {
			size, _ := strconv.Atoi(match[1]) // digits
			p.problems = append(p.problems, &Problem{Reason: UnknownNetwork, Text: match[0], Hints: p.nearestInSize(size)})
		}
	}
}

// takeNetworks moves the networks from the items to the study.
func (p *parser) takeNetworks(s items) items {
	last := -1
	for i, it := range s {
		if !it.is(network) {
			continue
		}
		if it.used = true; !slices.Contains(p.study.Networks, it.Meaning) {
			// Several networks must form a list, so that each gets the same study.
			if last >= 0 && slices.ContainsFunc(s[last+1:i], func(x *item) bool { return !joins(x) && !x.is(asking, "compare") && !x.is(link, "with") }) {
				p.fail(Several, s[last], it)
			}
			for j := last + 1; last >= 0 && j < i; j++ {
				s[j].used = true
			}
			p.study.Networks = append(p.study.Networks, it.Meaning)
		}
		// What follows is no longer next to what came before.
		last, s.at(i+1).gap = i, true
	}
	return s.unused()
}
