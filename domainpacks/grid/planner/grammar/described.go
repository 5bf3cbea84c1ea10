package grammar

import (
	"slices"
	"strings"
)

// takeDescribed reads a radial network that the question spells out, such as "a 20 kV
// source feeding a 3 MW load through 8 km of line". Each number finds its part by its
// unit and label, so the order of the words does not matter.
func (p *parser) takeDescribed(s items) items {
	for i, it := range s {
		if it.is(number) && it.number.Unit == "" && s.at(i-1).is(quantity, "rated_voltage") {
			it.number.Unit = "kV"
		}
	}
	rated := func(it *item) bool { return it.is(number) && base(it.number.Unit) == "V" }
	first := slices.IndexFunc(s, rated)
	powered := s.has(kind, "source", "ext_grid") || s.has(quantity, "skss", "rx", "xr") || s.has(relation, "feeds") || s.has(quantity, "r") && s.has(quantity, "x")
	if first < 0 || !powered || len(p.study.Networks) > 0 || s.has(element) || s.has(action, Set, "up", "down", Scale) {
		return s
	}
	parts := map[string]*Part{}
	var order []string
	put := func(it *item, part, key string, label *item) {
		if parts[part] == nil {
			parts[part], order = &Part{Kind: part, Values: map[string]Number{}}, append(order, part)
		}
		if _, twice := parts[part].Values[key]; twice {
			p.fail(Unread, it)
		}
		if parts[part].Values[key], it.used = it.number, true; label.is(quantity) {
			label.used = true
		}
	}
	end, place := 0, ""
	for i, it := range s {
		if it.is(filter) && base(it.filter.Value.Unit) == "m" { // "over 200 m of cable"
			it.Class, it.number = number, it.filter.Value
		}
		if !it.is(number) || it.used {
			continue
		}
		label, given, none := s.at(i-1), base(it.number.Unit), &item{}
		if next := s.at(i + 1); (!label.is(quantity) || label.used) && next.is(quantity) && !s.at(i+2).is(number) {
			label = next
		}
		if own := p.words.Quantities[label.Meaning].Unit; given == "" && label.is(quantity) && label == s.at(i-1) && own != "ohm/km" {
			it.number.Unit, given = own, base(own) // "s_sc_max_mva=5000"
		}
		winding := s[i+1:min(len(s), i+4)].has(kind, "trafo")
		switch {
		case given == "V" && s.at(i+1).is(link, "and") && rated(s.at(i+2)), given == "V" && rated(s.at(i+1)):
			low := s[slices.IndexFunc(s[i+1:], rated)+i+1]
			put(it, "trafo", "hv", none)
			put(low, "trafo", "lv", none)
			s[i+1].used = true
		case given == "V" && i == first:
			put(it, "source", "rated_voltage", only(s.at(i-1), "rated_voltage", "voltage"))
		case given == "V":
			if it.used = true; parts["trafo"] != nil && it.number.Value == parts["trafo"].Values["hv"].Value {
				place = "hv"
			} else if parts["trafo"] != nil && it.number.Value == parts["trafo"].Values["lv"].Value {
				place = "lv"
			} else if it.number.Value != s[first].number.Value {
				p.fail(Unread, it)
			}
			continue
		case given == "VA" && !label.is(quantity, "skss") && (winding || label.is(quantity, "capacity") || s[max(0, i-3):i].has(kind, "trafo") || parts["source"] != nil && parts["source"].Values["skss"].Text != ""):
			put(it, "trafo", "capacity", only(label, "capacity"))
		case given == "VA":
			put(it, "source", "skss", only(label, "skss", "ikss"))
		case label.is(quantity, "rx", "xr") && given == "":
			put(it, "source", label.Meaning, label)
		case given == "p.u.":
			put(it, "source", "voltage", only(s.at(i-1), "voltage", "setpoint"))
		case label.is(quantity, "vk", "vkr") && given == "percent", label.is(quantity, "iron_loss") && given == "W":
			put(it, "trafo", label.Meaning, label)
		case given == "m":
			put(it, "line", "length", only(label, "length"))
		case label.is(quantity, "r", "x") && (given == "ohm/km" || given == "ohm"), given == "nF/km" || given == "A" && label.is(quantity, "rating"):
			key := map[bool]string{true: "c", false: label.Meaning}[given == "nF/km"]
			put(it, "line", key, only(label, key))
		case given == "W" || given == "var":
			put(it, "load", byUnit[given], only(s.at(i-1), "p", "q"))
		case label.is(quantity, "power_factor") && given == "":
			put(it, "load", "power_factor", label)
		default:
			p.fail(Unread, it)
		}
		end = i
	}
	p.study.Described = p.assemble(parts, order)
	return p.placeAsks(s, end, place)
}

// only returns the label if it is one of these quantities.
func only(label *item, quantities ...string) *item {
	if label.is(quantity, quantities...) {
		return label
	}
	return &item{}
}

var required = map[string][]string{"source": {"rated_voltage"}, "line": {"r", "x"}, "trafo": {"capacity", "vk", "vkr", "lv"}, "load": {"p"}}

// assemble puts the source first and the load last, and checks that each part is whole.
func (p *parser) assemble(parts map[string]*Part, order []string) *Described {
	if parts["source"] == nil {
		parts["source"] = &Part{Kind: "source", Values: map[string]Number{}}
	}
	if source, trafo := parts["source"].Values, parts["trafo"]; source["rated_voltage"].Text == "" && trafo != nil {
		source["rated_voltage"] = trafo.Values["hv"]
	}
	order = slices.DeleteFunc(order, func(k string) bool { return k == "source" || k == "load" })
	d := &Described{}
	for _, k := range slices.Concat([]string{"source"}, order, []string{"load"}) {
		part := parts[k]
		if part == nil {
			continue
		}
		needs := slices.Clone(required[k])
		if k == "line" && part.Values["r"].Unit != "ohm" {
			needs = append(needs, "length")
		}
		if k == "source" && p.faults {
			needs = append(needs, "skss", map[bool]string{true: "rx", false: "xr"}[part.Values["xr"].Text == ""])
		}
		for _, key := range needs {
			if part.Values[key].Text == "" {
				p.fail(NoValue).Hints = []string{table(k), strings.Replace(key, "lv", "rated_voltage", 1)}
			}
		}
		d.Parts = append(d.Parts, *part)
	}
	return d
}

// placeAsks drops the words of the description, which ends about the item at end,
// and points the asks at the bus that they mean: the last, unless they say otherwise.
func (p *parser) placeAsks(s items, end int, place string) items {
	parts := p.study.Described.Parts
	buses := len(slices.DeleteFunc(slices.Clone(parts), func(part Part) bool { return part.Kind == "load" }))
	bus := buses - 1
	trafo := slices.IndexFunc(parts, func(part Part) bool { return part.Kind == "trafo" })
	for end+1 < len(s) && (s[end+1].used || s[end+1].is(kind) || s[end+1].is(relation) || s[end+1].is(option, "no_capacitance") || joins(s[end+1])) {
		end++
	}
	asked := s[end+1:].unused()
	atBus := !asked.has(quantity, "loss", "reactive_loss", "loading", "p", "q") && (!asked.has(quantity, "current") || p.faults)
	for i, it := range s {
		describes := it.is(kind) || it.is(relation) || it.is(side) || it.is(refer, It, "that") || it.is(action, Add)
		switch {
		case it.is(option, "no_capacitance"), i <= end && (describes || it.is(link) || it.is(mark) || it.is(asking, "each")):
			it.used = true
		case i > end && atBus && describes:
			if it.used = true; it.is(side, "hv", "lv") {
				place = it.Meaning
			} else if it.is(kind, "source", "ext_grid") || it.is(side, "from") {
				bus = 0
			}
		}
	}
	if offset, ok := map[string]int{"hv": -1, "lv": 0}[place]; ok && trafo > 0 && (place == "hv" || !asked.has(side, "to")) {
		bus = trafo + offset
	}
	if s = s.unused(); atBus {
		at := &item{refs: []Ref{{Kind: "bus", Index: bus}}}
		at.Class = element
		s = slices.Insert(s, slices.IndexFunc(s, func(it *item) bool { return it.is(quantity) || it.is(order) })+1, at)
	}
	return s
}
