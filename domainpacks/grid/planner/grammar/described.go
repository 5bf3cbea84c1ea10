package grammar

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// detail is the class of the words that only a description uses. See senses.yaml.
const detail class = "detail"

// description is a radial network that is being read from a question.
type description struct {
	*parser
	s items
	// parts are in the order of their first value.
	parts []*Part
	// lineLevel is "hv" or "lv" if a line is given the voltage of that side of the transformer.
	lineLevel string
	// voltages holds those of the source and of the transformer, by kind.
	voltages map[string]map[string]Number
}

// takeDescribed reads a radial network that the question spells out, such as "a 20 kV
// source feeding a 3 MW load through 8 km of line". Each number finds its part by its
// unit and label, so the order of the words does not matter.
func (p *parser) takeDescribed(s items) items {
	for i, it := range s {
		switch before := s.at(i - 1); {
		case it.is(number) && it.number.Unit == "" && before.is(quantity, "rated_voltage"):
			it.number.Unit = "kV"
		case it.is(number) && it.number.Unit == "" && s.at(i+1).says("v") && s.at(i+1).is(quantity, "voltage") && len(s.at(i+1).Text) == 1:
			it.number.Unit, it.number.Text, s[i+1].used = "V", it.number.Text+" V", true
		}
	}
	foreign := func(it *item) bool { // an element of a network that exists already
		return it.is(element) && (!isBus(it) || it.refs[0].Name != "" || !s.has(kind, "source", "ext_grid") || s.has(action, Add))
	}
	powered := p.describes || s.has(kind, "source", "ext_grid") || s.has(quantity, "skss", "rx", "xr", "vk") || s.has(relation, "feeds") || s.has(quantity, "r") && s.has(quantity, "x")
	if !slices.ContainsFunc(s, isVoltage) || !powered || len(p.study.Networks) > 0 || slices.ContainsFunc(s, foreign) {
		return s.unused()
	}
	d := &description{parser: p, s: s.unused()}
	first, last := d.numberedBuses()
	d.prepare()
	d.takeVoltages()
	for i, it := range d.s {
		if looseNumber(it) {
			d.take(i)
		}
	}
	d.derive()
	d.arrange()
	d.checkWhole()
	if last > first && last-first != d.busAt(nil) {
		p.fail(Unread, s...)
	}
	p.study.Described = &Described{FirstBus: first}
	for _, part := range d.parts {
		p.study.Described.Parts = append(p.study.Described.Parts, *part)
	}
	return d.placeAsks()
}

// numberedBuses reads "bus 1 is the slack, and bus 2 has the load" as the two ends of the chain,
// and returns their numbers.
func (d *description) numberedBuses() (first, last int) {
	var numbers []int
	for _, it := range d.s {
		for _, ref := range it.refs {
			numbers = append(numbers, ref.Index)
		}
	}
	if len(numbers) == 0 {
		return 0, 0
	}
	first, last = slices.Min(numbers), slices.Max(numbers)
	for i, it := range d.s {
		if !it.is(element) {
			continue
		}
		own := d.near(i, func(x *item) bool { return x.is(kind, "source", "ext_grid", "load") && !x.used })
		switch index := it.refs[0].Index; {
		case len(it.refs) == 2 && index == first && it.refs[1].Index == last && it.prep == "between":
			it.used = true
		case len(it.refs) > 1 || first == last || index != first && index != last || own.is(kind) && own.is(kind, "load") != (index == last):
			d.fail(Unread, it)
		case index == first:
			it.Class, it.Meaning = kind, "source"
		default:
			it.Class, it.Meaning = side, "to"
		}
	}
	return first, last
}

func isVoltage(it *item) bool { return it.is(number) && baseUnit(it.number.Unit) == "V" }

func kilovolts(n Number) float64 {
	if n.Unit == "V" {
		return n.Value / 1000
	}
	return n.Value
}

// mega returns a power in MW, Mvar or MVA.
func mega(n Number) float64 {
	return n.Value * map[byte]float64{'G': 1000, 'M': 1, 'k': 1e-3, 'W': 1e-6}[n.Unit[0]]
}

// prepare gives each number the unit that the question states once for several.
func (d *description) prepare() {
	s := d.s
	perKm := s.has(unit, "ohm/km") || d.saying("per k", "每公里", "每千米", "每km", "单位长度", "单位电", "单位阻")
	shared := s.at(slices.IndexFunc(s, func(it *item) bool { return strings.HasPrefix(it.number.Unit, "ohm") })).number.Unit
	for i, it := range s {
		before, n := s.at(i-1), &it.number
		if it.is(filter) && baseUnit(it.filter.Value.Unit) == "m" { // "over 200 m of cable"
			it.Class, *n = number, it.filter.Value
		}
		impedance := n.Unit == "" && (before.is(quantity, "r", "x") || s.at(i+1).is(quantity, "r", "x") && !before.is(quantity) && !s.at(i+2).is(number))
		switch {
		case it.is(unit, "ohm/km"), it.is(order, Max) && it.by != "skss" && it.by != "ikss" && s.at(i+1).is(number) && baseUnit(s[i+1].number.Unit) == "A":
			it.used = true
		case it.is(quantity, "q") && strings.HasPrefix(before.number.Unit, "ohm") && it.plain() && !s.at(i+1).is(number): // "0.1 ohm/km reactive"
			it.Meaning = "x"
		case !it.is(number):
		case perKm && (n.Unit == "ohm" || impedance):
			n.Unit = "ohm/km"
		case impedance:
			n.Unit = cmp.Or(shared, ifElse(strings.Contains(before.Text, "km"), "ohm/km", ""))
		case n.Unit == "" && before.is(quantity) && strings.Contains(before.Text, "_"), n.Unit == "" && before.is(quantity, "c", "vk", "vkr"): // "s_sc_max_mva=5000"
			n.Unit = cmp.Or(d.words.Quantities[before.Meaning].Unit, "MVA")
			if before.is(quantity, "rx") || before.is(quantity, "c") && d.faults && n.Value > 0 {
				n.Unit = ""
			}
		}
	}
}

// last returns the latest part of a kind, or an empty one.
func (d *description) last(kind string) *Part {
	for _, part := range slices.Backward(d.parts) {
		if part.Kind == kind {
			return part
		}
	}
	return &Part{}
}

// put gives a part the number of an item. A line's value that is given again starts the next line.
func (d *description) put(it *item, kind, key string) {
	part := d.last(kind)
	_, twice := part.Values[key]
	if part.Kind == "" || twice && kind == "line" {
		part = &Part{Kind: kind, Values: map[string]Number{}}
		d.parts = append(d.parts, part)
	} else if twice {
		d.fail(Unread, it)
	}
	part.Values[key], it.used = it.number, true
}

// near returns the first item that passes a test among the few before the number at i, or else the two after it.
func (d *description) near(i int, test func(*item) bool) *item {
	for _, j := range []int{-1, 1} {
		for k := i + j; k >= max(i-3, 0) && k <= min(i+2, len(d.s)-1); k += j {
			it := d.s[k]
			if it.is(number) || it.is(mark) && !it.is(mark, ":") || it.is(link, "and") {
				break
			}
			if labelsNext := j > 0 && it.is(quantity) && d.s.at(k+1).is(number) && (d.s[k+1].number.Unit == "" || baseUnit(d.s[k+1].number.Unit) == baseUnit(d.s[i].number.Unit)); test(it) && !labelsNext {
				return it
			}
		}
	}
	return &item{}
}

// labelled returns which of some quantities names the number at i, and uses up that word.
func (d *description) labelled(i int, ids ...string) string {
	it := d.near(i, func(it *item) bool {
		return !it.used && (it.is(quantity, ids...) || it.is(detail, ids...) || it == d.s.at(i-1) && it.is(order, Max) && slices.Contains(ids, it.by))
	})
	it.used = true
	return cmp.Or(it.by, it.Meaning)
}

// owner returns which of some kinds the number at i stands next to, and uses up that word.
func (d *description) owner(i int, kinds ...string) string {
	it := d.near(i, func(it *item) bool { return it.is(kind) })
	if next := d.s.at(i + 1); next.is(kind) && !next.an && !d.s.at(i+2).is(number) {
		it = next // "2 MW of PV"
	}
	if !it.is(kind, kinds...) {
		return ""
	}
	it.used = true
	return it.Meaning
}

// take finds the part that the number at i belongs to.
func (d *description) take(i int) {
	it := d.s[i]
	switch given := baseUnit(it.number.Unit); given {
	case "VA":
		d.takeApparent(i)
	case "W", "var":
		d.takePower(i, byUnit[given])
	case "m":
		d.put(it, "line", "length")
	case "nF/km":
		d.put(it, "line", "c")
	case "ohm", "ohm/km":
		if first := d.s[:i].at(d.s[:i].index(quantity, "r", "x")); first.is(quantity) { // "r and x are 0.3 and 0.4 ohm/km"
			first.used = true
			d.put(it, "line", first.Meaning)
		} else {
			unnamed := d.last("line").Values["r"].Text == "" && !d.s.has(quantity, "r") && d.s[i:].has(quantity, "x") // "0.2 ohm/km, 0.3 ohm/km reactance"
			d.putAs(it, "line", cmp.Or(d.labelled(i, "r", "x"), ifElse(unnamed, "r", "")))
		}
	case "p.u.":
		if d.near(i, func(x *item) bool { return x.is(kind) || x.is(side) || x.is(relation, "ends") }).atFarEnd() {
			d.fail(Unread, it) // a power flow is given the voltage of its source
		}
		d.labelled(i, "voltage", "setpoint")
		d.put(it, "source", "voltage")
	case "percent":
		key := d.labelled(i, "vk", "vkr", "r", "impedance", "i0")
		d.putAs(it, "trafo", cmp.Or(map[string]string{"r": "vkr", "impedance": "vk"}[key], key))
	case "A":
		if d.labelled(i, "ikss", "skss") != "" {
			d.put(it, "source", "ikss")
		} else {
			d.putAs(it, "line", ifElse(d.labelled(i, "rating", "capacity") != "" || !d.faults && slices.ContainsFunc(d.s, isPower), "rating", ""))
		}
	default:
		d.takePlain(i)
	}
}

func (it *item) atFarEnd() bool {
	return it.is(kind, "load") || it.is(side, "to", "lv") || it.is(relation, "ends")
}

// putAs is put, for a key that may not have been found.
func (d *description) putAs(it *item, kind, key string) {
	if key == "" {
		d.fail(Unread, it)
		it.used = true
		return
	}
	d.put(it, kind, key)
}

// takePlain reads a number that has no unit of a part.
func (d *description) takePlain(i int) {
	it, n := d.s[i], d.s[i].number
	switch key := d.labelled(i, "rx", "xr", "power_factor", "c", "parallel"); {
	case n.Unit == "degree" && n.Value == 0:
		d.labelled(i, "angle")
		it.used = true
	case n.Unit != "":
		d.putAs(it, "", "")
	case key == "rx" || key == "xr":
		d.put(it, "source", key)
	case key == "parallel" && it.isInteger():
		d.put(it, ifElse(d.parallelTrafos(i), "trafo", "line"), key)
	case key == "power_factor", key == "" && d.s.at(i+1).is(detail, "leading", "lagging"):
		key = "power_factor"
		d.put(it, ifElse(d.parts != nil && d.parts[len(d.parts)-1].Kind == "sgen", "sgen", "load"), key)
	case key == "c" && d.faults && n.Value == 1.1 && !d.s.has(order, Min) && !d.s.has(option, "min_case"):
		it.used = true // the voltage factor of the maximum case
	case key == "" && n.Value == 2 && it.Text != it.Meaning && d.s[i+1:min(i+3, len(d.s))].has(kind, "bus"):
		it.used = true // "a two-bus network"
	default:
		d.putAs(it, "", "")
	}
}

// parallelTrafos reports whether the count at i is one of transformers, and not of lines.
func (d *description) parallelTrafos(i int) bool {
	rest := d.s[i+1:]
	if text := strings.ToLower(rest.at(0).Text); strings.Contains(text, " ") && rest[0].is(quantity, "parallel") {
		return strings.Contains(text, "transformer") || strings.Contains(text, "unit")
	}
	return rest.first(kind, "line", "trafo").is(kind, "trafo")
}

// takeApparent tells a source's short-circuit power from the rating of a transformer and the size of a load.
func (d *description) takeApparent(i int) {
	it := d.s[i]
	larger := slices.ContainsFunc(d.s, func(x *item) bool { return baseUnit(x.number.Unit) == "VA" && mega(x.number) > mega(it.number) })
	switch {
	case d.labelled(i, "skss", "ikss") != "":
		d.put(it, "source", "skss")
	case !d.faults && d.owner(i, "load") != "":
		d.labelled(i, "s")
		d.put(it, "load", "s")
	case d.hasTrafo() && d.last("trafo").Values["capacity"].Text == "" && (larger || !d.faults || d.last("source").Values["skss"].Text+d.last("source").Values["ikss"].Text != "" || d.owner(i, "trafo") != ""):
		d.put(it, "trafo", "capacity")
	case d.faults:
		d.put(it, "source", "skss")
	default:
		d.put(it, "load", "s")
	}
}

// takePower reads an active or a reactive power: a transformer's loss, or that of something at the far end.
func (d *description) takePower(i int, id string) {
	it := d.s[i]
	if loss := d.labelled(i, "iron_loss", "copper_loss"); loss != "" {
		d.put(it, "trafo", loss)
		return
	}
	d.labelled(i, id, "generation")
	switch owner := d.owner(i, "load", "sgen", "capacitor", "reactor"); {
	case owner == "capacitor" && id == "q":
		it.number.Value = -math.Abs(it.number.Value)
		fallthrough
	case owner == "reactor":
		d.put(it, "shunt", id)
	case owner == "sgen", owner == "" && id == "q" && d.parts != nil && d.parts[len(d.parts)-1].Kind == "sgen":
		if id == "q" && it.number.Value != 0 { // its sign is anybody's guess
			d.fail(NoSign, it)
		}
		d.put(it, "sgen", id)
	default:
		d.put(it, "load", id)
	}
}

func (d *description) hasTrafo() bool {
	return d.s.has(quantity, "vk") || slices.ContainsFunc(d.s, func(it *item) bool { return it.is(kind, "trafo") }) || d.last("trafo").Kind != ""
}

// takeVoltages finds the transformer's ratio and the source's voltage. A voltage that is given
// again only names a side of the transformer.
func (d *description) takeVoltages() {
	s := d.s
	var hv, lv *item
	for i, it := range s {
		next := s.at(i + 1)
		if joins(next) && !next.is(mark) || next.is(mark, "~") {
			next = s.at(i + 2)
		}
		if isVoltage(it) && isVoltage(next) && hv == nil && d.hasTrafo() && kilovolts(it.number) > 1.3*kilovolts(next.number) {
			hv, lv = it, next
		}
	}
	voltages := slices.DeleteFunc(slices.Clone(s), func(it *item) bool { return !isVoltage(it) })
	byValue := func(a, b *item) int { return cmp.Compare(kilovolts(a.number), kilovolts(b.number)) }
	trafo := map[string]Number{}
	if hv != nil {
		hv.used, lv.used = true, true
	} else if hv, lv = slices.MaxFunc(voltages, byValue), slices.MinFunc(voltages, byValue); !d.hasTrafo() || byValue(hv, lv) == 0 {
		hv, lv = voltages[0], &item{}
	}
	if lv.is(number) {
		trafo["hv"], trafo["lv"] = hv.number, lv.number
	}
	source := map[string]Number{}
	like := func(it, rated *item) bool {
		return rated.is(number) && math.Abs(kilovolts(it.number)/kilovolts(rated.number)-1) < 0.12
	}
	for i, it := range s {
		if !isVoltage(it) || it.used {
			continue
		}
		label := d.labelled(i, "rated_voltage", ifElse(s.at(i-1).is(quantity, "voltage") && (it.prep == "to" || it.prep == "of" && !it.an || it.prep == "" && !it.an) && !s.at(i+1).is(kind, "bus"), "voltage", ""))
		level, old := ifElse(like(it, lv), "lv", "hv"), source["rated_voltage"]
		switch {
		case level == "lv":
			if kilovolts(it.number) != kilovolts(lv.number) {
				trafo["bus"] = it.number // a 110/21 kV transformer on a 20 kV bus
			}
		case !like(it, hv):
			d.fail(Unread, it)
		case old.Text == "":
			source["rated_voltage"] = it.number
		case kilovolts(old) != kilovolts(it.number) && !d.faults && label == "rated_voltage":
			source["rated_voltage"], source["voltage"] = it.number, Number{kilovolts(old) / kilovolts(it.number), "p.u.", old.Text}
		case kilovolts(old) != kilovolts(it.number) && !d.faults && d.near(i, func(x *item) bool { return x.is(kind, "source", "ext_grid") || x.is(side, "from") }).Class != "":
			source["voltage"] = Number{kilovolts(it.number) / kilovolts(old), "p.u.", it.number.Text}
		case kilovolts(old) != kilovolts(it.number):
			d.fail(Unread, it)
		}
		next := s.at(i + 1)
		if next.is(kind, "line") && next.plain() {
			d.lineLevel = level
		}
		if names := next.is(kind, "bus") || next.is(detail, "side") || next.is(relation, "ends") || it.prep == "at"; names && !it.an && lv.is(number) {
			it.Class, it.Meaning = side, level
		} else if names && !it.an && old.Text != "" {
			it.Class, it.Meaning = detail, "side"
		} else {
			it.used = true
		}
	}
	if source["rated_voltage"].Text == "" {
		source["rated_voltage"] = hv.number
	}
	d.voltages = map[string]map[string]Number{"source": source, "trafo": trafo}
}
